use std::io::Write;

use patvox_codec::blueprint::json_schema;

use super::{Verdict, print};
use crate::Error;

/// Print a JSON Schema of a blueprint document, for editors
#[derive(Debug, clap::Args)]
pub(super) struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<Verdict, Error> {
        print(|out| writeln!(out, "{:#}", json_schema()))?;
        Ok(Verdict::Pass)
    }
}
