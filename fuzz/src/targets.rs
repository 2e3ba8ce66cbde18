//! Every fuzz target: what it checks, and how to show one of its inputs to `patvox audit`.

use std::process::ExitCode;
use std::{env, fs};

use crate::generate::{Draft, File, LayeredSource, Runs, Stack, canvases};
use crate::{oracle, reference};

#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The name of its binary, and of its folders under `corpora/fuzz`.
    pub name: &'static str,
    /// Panics on a wrong answer.
    pub check: fn(&[u8]),
    /// The case that an input stands for, as a file's name and bytes.
    pub export: fn(&[u8]) -> (String, Vec<u8>),
}

pub const ALL: &[Target] = &[
    Target {
        name: "pattern_text",
        check: |input| oracle::pattern::text(&String::from_utf8_lossy(input)),
        export: |input| ("case.pattern".into(), input.to_vec()),
    },
    Target {
        name: "pattern_canvas",
        check: |input| oracle::pattern::canvases(&canvases(input)),
        export: |input| {
            let texts = canvases(input).map(|canvas| oracle::pattern::expected_text(&canvas));
            ("case.patterns".into(), Vec::from_iter(texts.into_iter().flatten()).join("\n").into())
        },
    },
    Target {
        name: "rle",
        check: |input| oracle::grid::runs(&Runs::generate(input)),
        export: |input| ("case.bin".into(), Runs::generate(input).to_source()),
    },
    Target {
        name: "composite",
        check: |input| oracle::grid::stack(&Stack::generate(input)),
        export: |input| {
            ("case.bin".into(), reference::source::encode(&Stack::generate(input).into_model()))
        },
    },
    Target {
        name: "source",
        check: |input| drop(oracle::source::bytes(input)),
        export: |input| ("case.bin".into(), input.to_vec()),
    },
    Target {
        name: "trailer",
        check: |input| oracle::source::layered(&LayeredSource::generate(input)),
        export: |input| ("case.bin".into(), LayeredSource::generate(input).bytes),
    },
    Target {
        name: "blueprint_json",
        check: |input| drop(oracle::blueprint::bytes(input)),
        export: |input| ("case.json".into(), input.to_vec()),
    },
    Target {
        name: "blueprint_draft",
        check: |input| oracle::blueprint::draft(&Draft::generate(input)),
        export: |input| ("case.json".into(), Draft::generate(input).bytes),
    },
    Target {
        name: "audit_file",
        check: |input| oracle::audit::file(&File::generate(input)),
        export: export_file,
    },
    Target {
        name: "diff_and_fix",
        check: |input| oracle::tools::diff_and_fix(&File::generate(input)),
        export: export_file,
    },
];

fn export_file(input: &[u8]) -> (String, Vec<u8>) {
    let file = File::generate(input);
    (file.safe_name(), file.bytes.to_vec())
}

impl Target {
    pub fn named(name: &str) -> Option<Self> {
        ALL.iter().copied().find(|target| target.name == name)
    }

    /// The `main` of a target that was built without libFuzzer: checks the files that it is given.
    pub fn replay_arguments(self) -> ExitCode {
        if env::args_os().len() < 2 {
            eprintln!("usage: {0} INPUT...\nTo fuzz, run: cargo campaign --target {0}", self.name);
            return ExitCode::from(2);
        }
        for path in env::args_os().skip(1) {
            match fs::read(&path) {
                Ok(input) => (self.check)(&input),
                Err(error) => {
                    eprintln!("cannot read {}: {error}", path.display());
                    return ExitCode::from(2);
                }
            }
        }
        ExitCode::SUCCESS
    }
}

/// Makes a binary the target of the same name.
///
/// libFuzzer is linked only under `cargo fuzz`, or `cargo test --all-targets` would never end.
#[macro_export]
macro_rules! fuzz_target {
    () => {
        static TARGET: std::sync::LazyLock<$crate::targets::Target> =
            std::sync::LazyLock::new(|| {
                $crate::targets::Target::named(env!("CARGO_BIN_NAME"))
                    .expect("every binary is in the table of targets")
            });

        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|input: &[u8]| (TARGET.check)(input));

        #[cfg(not(fuzzing))]
        fn main() -> std::process::ExitCode {
            TARGET.replay_arguments()
        }
    };
}
