//! Self-contained pages: `report.html` for an audit and `changes.html` for a diff.
//!
//! The markup, the style sheet and the script are in `templates/`. A page holds a bounded number
//! of cards, the worst first, and only those are ever drawn.

mod audit;
mod card;
mod changes;
mod comparison;
mod shortlist;
mod thumbnail;

use std::io::{BufWriter, Write};

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

pub(crate) use self::audit::Html;
pub(crate) use self::changes::write_changes_page;
use crate::Error;
use crate::digest::Digest;
use crate::output::{AtomicFile, Printable, WriteError};

/// Room for a production catalogue twice over.
const MOST_CARDS: usize = 1000;
/// For the views of the blueprints on a page, whose pictures take about as much at worst.
const MOST_BYTES: usize = 16 << 20;

/// A style sheet or a script, which the page's security policy admits by its digest.
struct Inline(&'static str);

const STYLE: Inline = Inline(include_str!("../../../templates/page.css"));
const SCRIPT: Inline = Inline(include_str!("../../../templates/page.js"));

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
    match text.char_indices().nth(MOST_CHARS) {
        Some((cut, _)) => format!("{}...", Printable::new(&text[..cut])),
        None => Printable::new(text).to_string(),
    }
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

/// A menu that keeps the cards whose `data-{name}` attribute holds the chosen word.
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
