//! A file's bytes, kept together with the model that borrows them.

use super::Receipts;
use crate::form::Skip;
use crate::input::{File, Model, Opened, Parsed, Request, Standing};

self_cell::self_cell! {
    /// The model borrows the bytes, because a `String` of them would be validated without vector code.
    pub(super) struct Loaded {
        owner: Vec<u8>,
        #[covariant]
        dependent: Parsed,
    }
}

impl Loaded {
    pub fn of(
        file: &File,
        request: Request<'_>,
        receipts: Option<&Receipts>,
    ) -> Result<Self, Skip> {
        match file.open(request) {
            Opened::Bytes(bytes) => {
                if let Some(receipts) = receipts {
                    receipts.record(&file.path, &bytes);
                }
                Ok(Self::new(bytes, |bytes| file.parse(bytes.into(), request)))
            }
            Opened::Refused(parsed) => Ok(Self::new(Vec::new(), |_| parsed)),
            Opened::Skipped(skip) => Err(skip),
        }
    }

    pub fn model(&self) -> &Model<'_> {
        &self.borrow_dependent().model
    }

    pub fn standing(&self) -> Standing {
        self.borrow_dependent().standing
    }
}
