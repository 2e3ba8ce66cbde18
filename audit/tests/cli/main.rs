//! The `patvox` binary, used as people use it.

mod authoring;
mod config;
mod convert;
mod diff;
mod diff_sides;
mod evidence;
#[cfg(unix)]
mod faults;
mod fix;
mod formats;
mod forms;
mod grading;
mod history;
mod html;
mod inputs;
mod pages;
#[cfg(unix)]
mod parity;
mod pictures;
mod random_history;
mod safety;
mod show;
mod support;
mod walk;
