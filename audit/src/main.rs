use std::process::ExitCode;

use clap::Parser;

// It reuses freed buffers and asks for huge pages, and page faults are most of the cost of reading.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Outside a batch, a panic is a job that could not be done.
    std::panic::catch_unwind(|| patvox::commands::Cli::parse().run()).unwrap_or(ExitCode::from(2))
}
