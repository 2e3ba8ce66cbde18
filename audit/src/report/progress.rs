//! A progress bar on standard error, for long runs in a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::input::Walk;
use crate::output::Counted;

/// A run that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const TEMPLATE: &str = "{bar:30} {human_pos}/{human_len} files, {msg}, {elapsed}";

/// The bar is cleared when this is dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// Dropping it tells the thread that waits to show the bar that there is no need.
    _running: Sender<()>,
}

impl Progress {
    pub fn start(walk: &Walk) -> Option<Self> {
        io::stderr().is_terminal().then_some(())?;
        let bar = ProgressBar::hidden().with_style(ProgressStyle::with_template(TEMPLATE).ok()?);
        let (running, stopped) = mpsc::channel();
        let (walk, shown) = (walk.clone(), bar.clone());
        // The audit walks only as fast as it checks, so the total takes a walk of its own.
        let show = move || {
            if stopped.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                shown.set_length(walk.files().take_while(|_| !shown.is_finished()).count() as u64);
                if !shown.is_finished() {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                }
            }
        };
        thread::Builder::new().spawn(show).ok()?;
        Some(Self { bar, _running: running })
    }

    pub fn advance(&self, files: u64, assets: u64) {
        self.bar.inc(files);
        if !self.bar.is_hidden() {
            self.bar.set_message(Counted(assets, "asset").to_string());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
