//! Every fuzz target: what it checks, and how to show one of its inputs to `patvox audit`.

use std::process::ExitCode;
use std::{env, fs};

use crate::generate::config::Settings;
use crate::generate::{
    self, Borderline, Choices, Draft, File, Hostile, LayeredSource, Revision, Rewrite, Runs, Sheet,
    Slipped, Specimen, Splice, Stack, canvases,
};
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
    Target {
        name: "metadata",
        check: |input| drop(oracle::blueprint::bytes(generate::edited_blueprint(input).as_bytes())),
        export: |input| ("case.json".into(), generate::edited_blueprint(input).into()),
    },
    Target {
        name: "limits",
        check: |input| oracle::limits::borderline(&Borderline::generate(input)),
        export: |input| ("case".into(), Borderline::generate(input).bytes),
    },
    Target {
        name: "catalogue_json",
        check: oracle::catalogue::bytes,
        export: |input| ("cosmetics.json".into(), input.to_vec()),
    },
    Target {
        name: "catalogue_draft",
        check: |input| oracle::catalogue::bytes(generate::edited_catalogue(input).as_bytes()),
        export: |input| ("cosmetics.json".into(), generate::edited_catalogue(input).into()),
    },
    Target {
        name: "files",
        check: |input| oracle::files::sheet(&Sheet::generate(input)),
        export: |input| {
            let sheet = Sheet::generate(input);
            (sheet.file.into(), sheet.bytes)
        },
    },
    Target {
        name: "changes",
        check: |input| oracle::changes::revision(&Revision::generate(input)),
        export: |input| {
            (
                "versions.jsonl".into(),
                Revision::generate(input).versions.map(|it| format!("{it}\n")).concat().into(),
            )
        },
    },
    Target {
        name: "reports",
        check: |input| oracle::reports::folder(&Hostile::generate(input)),
        export: |input| ("case.json".into(), Hostile::generate(input).versions[1].clone().into()),
    },
    Target {
        name: "config",
        check: |input| oracle::config::settings(&Settings::generate(input)),
        export: |input| ("patvox.toml".into(), Settings::generate(input).to_toml().into()),
    },
    Target {
        name: "frame",
        check: |input| oracle::frame::edit(&Splice::generate(input)),
        export: |input| ("case.json".into(), Splice::generate(input).text.into()),
    },
    Target {
        name: "drawing",
        check: |input| oracle::drawing::pictures(&mut Choices::new(input)),
        export: export_small_model,
    },
    Target {
        name: "parity",
        check: |input| oracle::parity::answers(&mut Choices::new(input)),
        export: export_small_model,
    },
    Target {
        name: "rewrites",
        check: |input| oracle::changes::rewrite(&Rewrite::generate(input)),
        export: |input| ("versions.txt".into(), Rewrite::generate(input).texts.join("\n\n").into()),
    },
    Target {
        name: "standing",
        check: |input| oracle::standing::specimen(&Specimen::generate(input)),
        export: |input| {
            let specimen = Specimen::generate(input);
            (specimen.files[0].into(), specimen.bytes)
        },
    },
    Target {
        name: "slips",
        check: |input| oracle::slips::slipped(&Slipped::generate(input)),
        export: |input| {
            let Slipped { slip, text, .. } = Slipped::generate(input);
            (slip.file.into(), text.into())
        },
    },
];

/// The blueprint that an input starts with. The patterns that follow it are in the panic's message.
fn export_small_model(input: &[u8]) -> (String, Vec<u8>) {
    ("case.bin".into(), reference::source::encode(&generate::small_model(&mut Choices::new(input))))
}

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
