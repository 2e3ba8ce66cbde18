//! Everything that the campaign says on standard error.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

/// Draws only on a terminal.
static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints a line that stays.
pub fn say(line: &str) {
    // A terminal that has gone away is no reason to lose the report.
    let _ = SPINNERS.suspend(|| writeln!(io::stderr(), "{}", printable(line)));
}

/// Shows what a target is doing, and for how long, until the result is dropped.
pub fn spinner(target: &str, activity: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {prefix}: {msg}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    let spinner = SPINNERS.add(spinner.with_prefix(printable(target)).with_message(activity));
    spinner.enable_steady_tick(Duration::from_millis(250));
    spinner
}

/// Escapes whatever could steer a terminal: fuzzed bytes end up in panic messages.
pub fn printable(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => escaped.push(character),
            _ => escaped.extend(character.escape_debug()),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_once() {
        let escaped = printable("\x1b[2J\r\u{9b}\u{202e} \"\u{E9}\"");
        assert_eq!(escaped, "\\u{1b}[2J\\r\\u{9b}\\u{202e} \"\u{E9}\"");
        assert_eq!(printable(&escaped), escaped);
    }
}
