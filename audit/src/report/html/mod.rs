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

use std::fs;
use std::num::NonZero;
use std::path::Path;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

pub(crate) use self::audit::Html;
pub(crate) use self::changes::write_changes_page;
use crate::Error;
use crate::asset::Digest;
use crate::batch::Workers;
use crate::output::{AtomicFile, Printable, has_mark};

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

/// Removes the page of an earlier run, which would give its old verdict beside the new reports.
pub(crate) fn remove_stale_page(path: &Path) -> Result<(), Error> {
    if has_mark(path, br#"<meta name="generator" content="patvox">"#) {
        fs::remove_file(path).map_err(Error::writing(path))?;
    }
    Ok(())
}

fn write_page(path: &Path, page: &impl Template) -> Result<(), Error> {
    AtomicFile::write_durably(path, |file| Template::write_into(page, file))
}

/// Maps `items` on as many threads as the run may use, keeping their order.
fn in_parallel<T: Send, R: Send>(
    items: impl Iterator<Item = T>,
    threads: Option<NonZero<usize>>,
    work: impl Fn(T) -> R + Sync,
) -> Result<Vec<R>, Error> {
    let mut results = Vec::new();
    Workers::new(threads)?.in_order(items.map(|item| (item, 0)), work, |result| {
        results.push(result);
        Ok(())
    })?;
    Ok(results)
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
