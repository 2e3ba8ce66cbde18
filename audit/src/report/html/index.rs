//! What has no room for a card, as data that `search.js` finds and shows as rows.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::output::{Printable, shortened};

/// One asset or change, in a few words.
pub(super) struct Line {
    /// Its title, its path, and what there is to say of it.
    texts: [String; 3],
    /// Its words for each of the page's filters, with spaces between them.
    facets: Vec<Cow<'static, str>>,
}

/// Paths and messages repeat, so each text is stored once and a row has their positions.
#[derive(serde::Serialize)]
pub(super) struct Index<'a> {
    texts: Vec<&'a str>,
    rows: Vec<Vec<usize>>,
}

impl Line {
    pub fn new(texts: [&str; 3], facets: Vec<Cow<'static, str>>) -> Self {
        const MOST_CHARS: usize = 300;
        let brief = |text| Printable::new(&shortened(text, MOST_CHARS)).to_string();
        Self { texts: texts.map(brief), facets }
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(String::as_str).chain(self.facets.iter().map(AsRef::as_ref))
    }
}

impl<'a> Index<'a> {
    pub fn of(lines: &'a [Line]) -> Self {
        let (mut texts, mut positions) = (Vec::new(), HashMap::default());
        let mut position = |text| {
            *positions.entry(text).or_insert_with(|| {
                texts.push(text);
                texts.len() - 1
            })
        };
        let rows = lines.iter().map(|line| line.cells().map(&mut position).collect()).collect();
        Self { texts, rows }
    }
}
