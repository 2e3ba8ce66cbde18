//! Self-contained pages: `report.html` for an audit, and `changes.html` and `history.html`.
//!
//! The markup, the style sheets and the scripts are in `templates/`. A page holds a bounded number
//! of cards, the worst first, and only those are ever drawn. The rest are lines of an index.

mod audit;
mod card;
mod changes;
mod contents;
mod index;
mod reel;
mod region;
mod shortlist;
mod thumbnail;

use std::io::{BufWriter, Write};

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

pub(crate) use self::audit::Html;
pub(crate) use self::changes::write_changes_page;
use crate::Error;
use crate::digest::Digest;
use crate::output::{AtomicFile, Printable, WriteError, shortened};

/// A style sheet or a script, which the page's security policy admits by its digest.
struct Inline(&'static str);

const STYLE: Inline = Inline(concat!(
    include_str!("../../../templates/page.css"),
    include_str!("../../../templates/cards.css"),
    include_str!("../../../templates/viewer.css"),
    include_str!("../../../templates/print.css"),
));
const SCRIPTS: [Inline; 2] = [
    Inline(include_str!("../../../templates/search.js")),
    Inline(include_str!("../../../templates/viewer.js")),
];

impl Inline {
    /// With the line ends that a browser hashes, whichever the checkout has.
    fn text(&self) -> String {
        self.0.replace('\r', "")
    }

    fn digest(&self) -> String {
        BASE64_STANDARD.encode(Digest::of(self.text().as_bytes()).0)
    }
}

fn write_page(mut file: AtomicFile, page: &impl Template) -> Result<AtomicFile, Error> {
    let mut buffered = BufWriter::with_capacity(64 << 10, &mut file);
    let written = Template::write_into(page, &mut buffered).and_then(|()| buffered.flush());
    drop(buffered);
    written.map_err(WriteError::at(file.path()))?;
    Ok(file)
}

/// A user's text, with control characters spelled out, and cut so that it cannot swamp the page.
/// The templates escape it.
fn legible(text: &str) -> String {
    const MOST_CHARS: usize = 1500;
    Printable::new(&shortened(text, MOST_CHARS)).to_string()
}

/// JSON that no text in it can end the script element that holds it.
fn embedded(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).expect("a page's data has only strings for keys");
    json.replace('<', "\\u003c")
}

/// `1234567` as `1,234,567`.
fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}

/// One of the counts at the top of a page, which is also a value of its first filter.
struct Tally {
    value: &'static str,
    label: &'static str,
    count: u64,
}

/// A menu that keeps the cards whose `data-{name}` attribute, and the lines whose facet, holds the chosen word.
struct Filter {
    name: &'static str,
    options: Vec<&'static str>,
}

impl Filter {
    fn new(name: &'static str, words: impl IntoIterator<Item = &'static str>) -> Self {
        let mut options = Vec::new();
        for word in words {
            if !options.contains(&word) {
                options.push(word);
            }
        }
        Self { name, options }
    }
}
