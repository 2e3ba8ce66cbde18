//! Turns the pointers and offsets of findings into lines and columns.

use patvox_codec::json::{self, Span};

use crate::finding::{Excerpt, Position};
use crate::{Asset, Finding};

/// Places every finding of a JSON file. A file without findings is not read again.
pub(super) fn place(text: &str, assets: &mut [Asset]) {
    let findings: Vec<&mut Finding> =
        assets.iter_mut().flat_map(|asset| &mut asset.findings).collect();
    if findings.is_empty() {
        return;
    }
    let pointers: Vec<_> =
        findings.iter().filter_map(|finding| finding.location.pointer.as_deref()).collect();
    let mut spans = json::locate(text, &pointers).into_iter();

    let mut marked: Vec<_> = findings
        .into_iter()
        .filter_map(|finding| {
            let range = match finding.location.pointer {
                Some(_) => spans
                    .next()?
                    .map(|Span { key, value }| key.filter(|_| finding.on_key).unwrap_or(value))?,
                None => finding.location.span.clone()?,
            };
            Some((range, finding))
        })
        .collect();
    marked.sort_by_key(|(range, _)| range.start);

    let (mut offset, mut line, mut column) = (0, 1, 1);
    for (range, finding) in marked {
        let mut passed = &text[offset..range.start];
        if let Some(last_break) = memchr::memrchr(b'\n', passed.as_bytes()) {
            line += memchr::memchr_iter(b'\n', passed.as_bytes()).count() as u32;
            (passed, column) = (&passed[last_break + 1..], 1);
        }
        (offset, column) = (range.start, column + passed.chars().count() as u32);
        finding.position = Some(Position { line, column, excerpt: Excerpt::new(text, range) });
    }
}
