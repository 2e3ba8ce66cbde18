//! Writes the case that a fuzzer's input stands for as a real file, and prints its path.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use patvox_fuzz::targets::{self, Target};

fn main() -> ExitCode {
    export().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn export() -> Result<(), Box<dyn Error>> {
    let [_, target, input, folder] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: export TARGET INPUT FOLDER".into());
    };
    let target = Target::named(target).ok_or_else(|| {
        let names = Vec::from_iter(targets::ALL.iter().map(|target| target.name));
        format!("there is no target {target}; the targets are {}", names.join(", "))
    })?;
    let input = fs::read(input).map_err(|error| format!("cannot read {input}: {error}"))?;

    let (name, bytes) = (target.export)(&input);
    let path = Path::new(folder).join(name);
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&path, bytes))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("{}", path.display());
    Ok(())
}
