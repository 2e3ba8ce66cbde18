//! A file for the auditor, and how the auditor came by it.

use std::path::Path;

use patvox::form::Form;
use patvox::input::{self, Parsed};

const FORMS: [(&str, Form); 7] = [
    ("list", Form::List),
    ("catalogue", Form::Catalogue),
    ("record", Form::Record),
    ("document", Form::Document),
    ("payload", Form::Payload),
    ("source", Form::Source),
    ("json", Form::Json),
];

#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    pub path: &'a Path,
    /// Whether the user named it, or a walk met it.
    pub named: bool,
    pub form: Option<Form>,
    pub bytes: &'a [u8],
}

impl<'a> File<'a> {
    /// The first line of `input` is `named NAME`, `walked NAME`, or a value of `--as` and a name.
    /// The rest is the file.
    pub fn generate(input: &'a [u8]) -> Self {
        let (line, bytes) = super::first_line(input);
        let line = str::from_utf8(line).unwrap_or_default();
        let (way, name) = line.split_once(' ').unwrap_or_default();
        let form = FORMS.into_iter().find(|&(word, _)| word == way).map(|(_, form)| form);
        Self { path: Path::new(name), named: way != "walked", form, bytes }
    }

    /// Parses other bytes as this file would be.
    pub fn parse<'b>(&self, bytes: &'b [u8]) -> Parsed<'b> {
        input::identify(bytes.into(), self.path, self.form)
    }

    /// A name that is safe to create, and that the auditor takes in the same way.
    pub fn safe_name(&self) -> String {
        let extension = self.path.extension().and_then(|extension| extension.to_str());
        match extension.filter(|text| text.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
            Some(extension) => format!("case.{extension}"),
            None => "case".to_owned(),
        }
    }
}
