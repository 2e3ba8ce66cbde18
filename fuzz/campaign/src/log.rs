//! Reads what a libFuzzer process printed.

use patvox_output::{Printable, shortened};
use rustix::process::Signal;

use crate::failure::{Failure, Kind};
use crate::process::Ending;

/// A failed comparison of two grids can print megabytes.
const MAX_MESSAGE_CHARS: usize = 400;

/// Text that gives a failure away, with its kind and signature.
const SYMPTOMS: &[(&str, Kind, &str)] = &[
    ("allocation cap exceeded", Kind::OutOfMemory, "allocation cap"),
    ("memory allocation of ", Kind::OutOfMemory, "memory limit"),
    ("libFuzzer: out-of-memory", Kind::OutOfMemory, "memory limit"),
    ("AddressSanitizer: out-of-memory", Kind::OutOfMemory, "memory limit"),
    ("AddressSanitizer: allocation-size-too-big", Kind::OutOfMemory, "memory limit"),
    ("libFuzzer: timeout", Kind::Timeout, "timeout"),
    ("AddressSanitizer: stack-overflow", Kind::StackOverflow, "stack overflow"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub executions: u64,
    /// The edges that the starting corpus reached.
    pub edges_before: Option<u64>,
    pub edges: Option<u64>,
}

impl Stats {
    /// Adds a process that ran after this one, or beside it.
    pub fn add(&mut self, other: Self) {
        self.executions += other.executions;
        self.edges_before = self.edges_before.into_iter().chain(other.edges_before).min();
        self.edges = self.edges.max(other.edges);
    }
}

/// A process that has ended.
#[derive(Debug)]
pub struct Log {
    pub text: String,
    pub ending: Ending,
}

impl Log {
    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        for line in self.text.lines() {
            // A process that is killed prints no totals, so the progress lines count as well.
            if let Some(edges) = number_after(line, " cov: ").filter(|_| line.starts_with('#')) {
                stats.executions = number_after(line, "#").unwrap_or(stats.executions);
                stats.edges = Some(edges);
                if line.contains("INITED") {
                    stats.edges_before = Some(edges);
                }
            } else if let Some(total) = number_after(line, "stat::number_of_executed_units:") {
                stats.executions = total;
            }
        }
        stats
    }

    /// How many of the files on its command line the process began to replay.
    pub fn files_begun(&self) -> usize {
        self.text.lines().filter(|line| line.starts_with("Running: ")).count()
    }

    /// Why the process gave up. libFuzzer's complaints take up to two lines.
    pub fn last_words(&self) -> String {
        let lines: Vec<_> = self.text.lines().map(str::trim).collect();
        excerpt(&lines[lines.len().saturating_sub(2)..].join(" "))
    }

    /// How the target failed. An unsuccessful exit alone is no failure: a bad dictionary gives one.
    pub fn failure(&self) -> Option<Failure> {
        self.panic()
            .or_else(|| self.symptom())
            .or_else(|| self.summary())
            .or_else(|| self.silence())
    }

    fn panic(&self) -> Option<Failure> {
        let (_, rest) = self.text.split_once(" panicked at ")?;
        let (place, rest) = rest.split_once(":\n")?;
        let ends = |line: &str| {
            ["note: ", "==", "stack backtrace"].iter().any(|end| line.starts_with(end))
        };
        let mut lines = rest.lines();
        let first = lines.next();
        let lines = first.into_iter().chain(lines.take_while(|line| !ends(line)));
        let message = lines.map(str::trim).collect::<Vec<_>>().join(" ");
        Some(failure(Kind::Crash, place, &message))
    }

    fn symptom(&self) -> Option<Failure> {
        self.reports().find_map(|report| {
            let &(_, kind, signature) =
                SYMPTOMS.iter().find(|(text, ..)| report.starts_with(text))?;
            Some(failure(kind, signature, report))
        })
    }

    /// Any other report ends in a summary, such as `libFuzzer: deadly signal`.
    fn summary(&self) -> Option<Failure> {
        let summary = self.text.lines().find_map(|line| line.strip_prefix("SUMMARY: "))?;
        // The rest of a leak's summary counts bytes, which differ from input to input.
        let signature = if summary.contains(" leaked in ") { "memory leak" } else { summary };
        Some(failure(Kind::Crash, signature, summary))
    }

    /// The process died without a word.
    fn silence(&self) -> Option<Failure> {
        let Ending::Signalled(signal) = self.ending else {
            let overran = self.ending == Ending::Overran;
            return overran
                .then(|| failure(Kind::Timeout, "timeout", "the fuzzer stopped responding"));
        };
        let message = format!("ended by signal {signal}");
        Some(match Signal::from_named_raw(signal) {
            // libFuzzer reports every other segfault: this one left its handler no stack to run on.
            Some(Signal::SEGV) => failure(Kind::StackOverflow, "stack overflow", &message),
            // This is how the kernel takes memory back.
            Some(Signal::KILL) => failure(Kind::OutOfMemory, "memory limit", &message),
            _ => failure(Kind::Crash, &format!("signal {signal}"), &message),
        })
    }

    /// Each line, without a prefix such as `==17== ERROR: `.
    fn reports(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(|line| match line.split_once("ERROR: ") {
            Some((_, report)) if line.starts_with("==") => report,
            _ => line.strip_prefix("SUMMARY: ").unwrap_or(line),
        })
    }
}

fn failure(kind: Kind, signature: &str, message: &str) -> Failure {
    Failure { kind, signature: excerpt(signature), message: excerpt(message) }
}

fn excerpt(text: &str) -> String {
    Printable::new(&shortened(text, MAX_MESSAGE_CHARS)).to_string()
}

fn number_after(line: &str, label: &str) -> Option<u64> {
    line.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRESS: &str = "\
#2\tINITED cov: 9 ft: 10 corp: 1/1b exec/s: 0 rss: 27Mb
#15\tNEW    cov: 11 ft: 12 corp: 3/8b lim: 4 exec/s: 0 rss: 27Mb L: 4/4 MS: 1 ChangeBit-
";
    const ABORT: &str =
        "==34== ERROR: libFuzzer: deadly signal\nSUMMARY: libFuzzer: deadly signal\n";

    fn log(tail: &str, ending: Ending) -> Log {
        Log { text: format!("{PROGRESS}{tail}"), ending }
    }

    fn failure_in(tail: &str) -> Option<Failure> {
        log(tail, Ending::Unsuccessful).failure()
    }

    #[test]
    fn executions_come_from_the_total_or_else_from_the_last_progress_line() {
        let mut stats = log("stat::number_of_executed_units: 582\n", Ending::Success).stats();
        assert_eq!(stats, Stats { executions: 582, edges_before: Some(9), edges: Some(11) });
        stats.add(log("#20\tNEW cov: 14 ft: 15\n", Ending::Signalled(11)).stats());
        assert_eq!(stats, Stats { executions: 602, edges_before: Some(9), edges: Some(14) });
    }

    #[test]
    fn a_panic_is_known_by_its_place_and_its_message_is_made_printable() {
        let panic = "thread '<unnamed>' (34) panicked at codec/src/rle.rs:12:5:\n\
                     differ\n  left: \x1b[2J\nnote: run with `RUST_BACKTRACE=1`\n";
        let found = failure_in(&format!("{panic}{ABORT}")).unwrap();
        assert_eq!((found.kind, &*found.signature), (Kind::Crash, "codec/src/rle.rs:12:5"));
        assert_eq!(found.message, r"differ left: \u{1b}[2J");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        let found = failure_in(&format!("x panicked at a.rs:1:1:\n{}", "\u{E9}".repeat(999)));
        assert_eq!(found.unwrap().message, "\u{E9}".repeat(MAX_MESSAGE_CHARS) + "...");
    }

    #[test]
    fn each_report_has_its_kind() {
        for (report, kind) in [
            ("allocation cap exceeded: 9 bytes", Kind::OutOfMemory),
            ("==34== ERROR: libFuzzer: out-of-memory (malloc(4294967296))", Kind::OutOfMemory),
            ("==34== ERROR: libFuzzer: timeout after 2 seconds", Kind::Timeout),
            ("==34==ERROR: AddressSanitizer: stack-overflow on address 0x7f", Kind::StackOverflow),
            ("an input that says libFuzzer: timeout", Kind::Crash),
        ] {
            assert_eq!(failure_in(&format!("{report}\n{ABORT}")).unwrap().kind, kind, "{report}");
        }
    }

    #[test]
    fn a_silent_death_is_judged_by_how_it_came() {
        let kind = |ending| log("", ending).failure().map(|failure| failure.kind);
        assert_eq!(kind(Ending::Signalled(11)), Some(Kind::StackOverflow));
        assert_eq!(kind(Ending::Signalled(9)), Some(Kind::OutOfMemory));
        assert_eq!(kind(Ending::Overran), Some(Kind::Timeout));
        assert_eq!(kind(Ending::Interrupted), None);
    }

    #[test]
    fn a_bad_dictionary_is_not_the_targets_failure() {
        let log = log("ParseDictionaryFile: error in line 1\n\t\tbad\n", Ending::Unsuccessful);
        assert_eq!(log.failure(), None);
        assert_eq!(log.last_words(), "ParseDictionaryFile: error in line 1 bad");
    }
}
