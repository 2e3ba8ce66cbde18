//! `cargo campaign`.

use std::process::ExitCode;

fn main() -> ExitCode {
    cfg_select! {
        unix => patvox_campaign::main(),
        _ => {
            eprintln!("error: the campaign needs Unix; on Windows, run it under WSL");
            ExitCode::from(2)
        }
    }
}
