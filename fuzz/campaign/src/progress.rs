//! Everything that the campaign says on standard error.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use patvox_output::Printable;

/// Draws only on a terminal.
static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints a line that stays.
pub fn say(line: &str) {
    // A terminal that has gone away is no reason to lose the report.
    let _ = SPINNERS.suspend(|| writeln!(io::stderr(), "{}", Printable::new(line)));
}

/// Shows what a target is doing, and for how long, until the result is dropped.
pub fn spinner(target: &str, activity: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {prefix}: {msg}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    let spinner = SPINNERS
        .add(spinner.with_prefix(Printable::new(target).to_string()).with_message(activity));
    spinner.enable_steady_tick(Duration::from_millis(250));
    spinner
}
