//! Text in Markdown, as GitHub renders it.

use crate::terminal::Printable;

/// Keeps text from becoming markup, a link, a mention or an emoji.
pub fn escape(text: &str) -> String {
    /// GitHub looks for its own links after it has undone any backslash. This it leaves in.
    const JOINER: &str = "&#8288;";
    let text = Printable::new(text).to_string();
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text.as_bytes()[..at], &text[at + c.len_utf8()..]);
        let follows = |word: &str| {
            before
                .len()
                .checked_sub(word.len())
                .is_some_and(|start| before[start..].eq_ignore_ascii_case(word.as_bytes()))
        };
        let joins = match c {
            '@' | '#' => true,
            ':' => !after.is_empty() && !after.starts_with(' '),
            '-' => follows("gh"),
            _ => false,
        };
        match c {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '.' if follows("www") => escaped.extend([JOINER, "."]),
            '\\' | '`' | '*' | '_' | '~' | '[' | ']' | '|' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
        escaped += if joins { JOINER } else { "" };
    }
    escaped
}

/// A code span that text cannot break out of, nor out of its table cell. It can be copied as it is.
pub fn code(text: &str) -> String {
    let text = Printable::new(text).to_string().replace('|', r"\|");
    match text.split(|character| character != '`').map(str::len).max() {
        _ if text.is_empty() => text,
        None | Some(0) => format!("`{text}`"),
        Some(backticks) => format!("{fence} {text} {fence}", fence = "`".repeat(backticks + 1)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_that_github_would_link_or_draw_survives() {
        let escaped = super::escape("GH-12 #3 @me :tada: https://a.org www.a.org <b> *a* a|b");
        for trigger in ["GH-1", "#3", "@m", ":t", "://", "www.", "<b", " *a", "a|"] {
            assert!(!escaped.contains(trigger), "{trigger} in {escaped}");
        }
        assert_eq!(super::escape("size: 4x4 - done"), "size: 4x4 - done");
    }
}
