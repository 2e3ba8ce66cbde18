//! A walk takes each file for what it is, and never passes a damaged asset.

use patvox::asset::Status;
use patvox::check;
use patvox::input::{self, Standing};

use crate::allocation::Cap;
use crate::generate::{Specimen, Truth};

pub fn specimen(Specimen { files, bytes, truth }: &Specimen) {
    for file in files {
        assert_eq!(taken_for(file, bytes), *truth, "{file} holds {}", bytes.escape_ascii());
    }
}

fn taken_for(file: &str, bytes: &[u8]) -> Truth {
    let (standing, rows) = Cap::REPORT.around(bytes.len(), || {
        let parsed = input::identify(bytes.into(), file.as_ref(), None);
        (parsed.standing, check::rows(&parsed.model))
    });
    match standing {
        Standing::Asset if rows.iter().any(|row| row.status() == Status::Fail) => Truth::Damaged,
        Standing::Asset => Truth::Sound,
        Standing::Opaque => Truth::Opaque,
        Standing::Suspected => Truth::Suspected,
        Standing::Foreign(_) => Truth::Foreign,
    }
}
