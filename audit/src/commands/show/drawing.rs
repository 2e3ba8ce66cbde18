//! What `show` draws, and what it draws on.

use std::{env, io};

use anstream::{AutoStream, ColorChoice};

use crate::draw::Field;

/// Where a picture goes.
#[derive(Clone, Copy)]
pub(super) enum Surface {
    Png,
    Terminal { columns: u32, has_colour: bool },
}

impl Surface {
    /// Standard output. `COLUMNS` overrides its width, and serves for a pipe.
    pub fn terminal() -> Self {
        let stated = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured = || terminal_size::terminal_size().map(|(width, _)| width.0);
        Self::Terminal {
            columns: stated.filter(|&columns| columns > 0).or_else(measured).unwrap_or(80).into(),
            has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        }
    }
}

/// A picture, and the fields that say what it shows.
pub(super) struct Drawing {
    pub picture: Picture,
    pub legend: Vec<Field>,
}

pub(super) enum Picture {
    Lines(Vec<String>),
    Png(Vec<u8>),
}
