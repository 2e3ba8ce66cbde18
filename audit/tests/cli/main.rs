//! The `patvox` binary, used as people use it.

mod config;
mod convert;
mod diff;
#[cfg(unix)]
mod faults;
mod fix;
mod formats;
mod history;
mod inputs;
mod pages;
mod support;
mod walk;
