//! Times the `patvox` binary on inputs that it makes itself, and prints Markdown tables.
//!
//! `cargo bench --bench speed -- [--scale N] [NAME]...`, where a name is a workload or `commands`.

mod baseline;
mod commands;
mod measure;
#[path = "../../../fuzz/src/reference/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the fuzzers use more of it")]
mod reference;
mod shapes;
mod workloads;

use std::path::Path;

use clap::Parser;

use self::measure::{Run, best_of};
use self::workloads::{WORKLOADS, Workload};

#[derive(Parser)]
struct Arguments {
    /// Makes each workload this many times as large, and leaves the naive reference out
    #[arg(long, default_value_t = 1)]
    scale: usize,
    /// Keeps the inputs in this folder, for profiling
    #[arg(long)]
    keep: Option<std::path::PathBuf>,
    /// Cargo adds this
    #[arg(long, hide = true)]
    bench: bool,
    names: Vec<String>,
}

fn main() {
    let arguments = Arguments::parse();
    if !arguments.bench {
        return;
    }
    let is_wanted = |name: &str| {
        arguments.names.is_empty() || arguments.names.iter().any(|wanted| wanted == name)
    };
    let in_folder = |name: &str, work: &dyn Fn(&Path)| match &arguments.keep {
        Some(folder) => work(&folder.join(name)),
        None => work(tempfile::tempdir().unwrap().path()),
    };
    println!(
        "| Workload | MB | Assets | Reading ms | Naive ms | `-j 1` ms | patvox ms | vs naive | Peak MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for workload in WORKLOADS.iter().filter(|workload| is_wanted(workload.name)) {
        in_folder(workload.name, &|folder| time(workload, arguments.scale, folder));
    }
    if is_wanted("commands") {
        in_folder("commands", &commands::time);
    }
}

fn time(workload: &Workload, scale: usize, folder: &Path) {
    let inputs = folder.join("in");
    workload.write(&inputs, scale);
    let audit = |options: &str| {
        Run::time(folder, &format!("audit in --out out {options}"), workload.fails.into())
    };
    let (alone, together) = (audit("-j 1"), audit(""));
    let assets = csv::Reader::from_path(folder.join("out/assets.csv")).unwrap().records().count();

    let (bytes, reading) = best_of(3, || baseline::read(&inputs));
    let naive =
        (scale == 1 && !workload.fails).then(|| best_of(1, || baseline::check_naively(&inputs)).1);
    let or_blank = |figure: Option<f64>, unit| {
        figure.map(|figure| format!("{figure:.0}{unit}")).unwrap_or_default()
    };
    println!(
        "| {} | {:.0} | {assets} | {reading:.0} | {} | {:.1} | {:.1} | {} | {} |",
        workload.name,
        bytes as f64 / 1e6,
        or_blank(naive, ""),
        alone.ms,
        together.ms,
        or_blank(naive.map(|naive| naive / together.ms), "x"),
        or_blank(together.peak_mib, ""),
    );
}
