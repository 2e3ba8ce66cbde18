//! Turns a sighting into a small reproducer, in bounded time.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::failure::{Kind, Sighting};
use crate::fuzzer::{Fuzzer, Stack};
use crate::{files, process};

/// For each way of shrinking.
const SHRINK_TIME: Duration = Duration::from_secs(5);
const RECOVERY_TIME: Duration = Duration::from_secs(20);
/// While shrinking a hang, this long is taken for forever. The result is then timed in full.
const SHORT_PATIENCE: Duration = Duration::from_millis(250);

/// Shrinks the sighting's input, as far as it still shows the same bug.
///
/// `finds` holds the inputs that the fuzzer had reached, in case it has to find this one again.
pub fn minimise(fuzzer: &Fuzzer, finds: &Path, sighting: &mut Sighting) -> Result<()> {
    let kind = sighting.failure.kind;
    if kind == Kind::StackOverflow && sighting.input.is_none() {
        sighting.input = recover_overflow(fuzzer, finds)?;
    }
    let Some(input) = &sighting.input else { return Ok(()) };

    let patience = if kind == Kind::Timeout { SHORT_PATIENCE } else { fuzzer.timeout() };
    let deadline = Instant::now() + SHRINK_TIME;
    let cut = cut_down(
        input,
        || Instant::now() >= deadline || process::interrupted(),
        |candidate| {
            let failure = fuzzer.try_input(candidate, patience)?;
            Ok(failure.is_some_and(|failure| failure.is_same_bug(&sighting.failure)))
        },
    )?;
    adopt(fuzzer, sighting, cut)?;

    // libFuzzer can also change bytes and use the target's own mutator, but it tells no bug from
    // another, cannot save an overflow, and sits out every hang.
    if let (Kind::Crash, Some(input)) = (kind, &sighting.input) {
        let shrunk = fuzzer.shrink(input, SHRINK_TIME)?;
        adopt(fuzzer, sighting, shrunk)?;
    }
    Ok(())
}

/// Takes `candidate` if it is smaller and fails in the same way.
fn adopt(fuzzer: &Fuzzer, sighting: &mut Sighting, candidate: Vec<u8>) -> Result<()> {
    if sighting.input.as_ref().is_some_and(|input| candidate.len() < input.len())
        // libFuzzer looks at its clock every half timeout.
        && let Some(failure) = fuzzer.try_input(&candidate, fuzzer.timeout() * 2 + SHRINK_TIME)?
        && failure.is_same_bug(&sighting.failure)
    {
        sighting.failure = failure;
        sighting.input = Some(candidate);
    }
    Ok(())
}

/// Looks for an input that overflows the stack, which libFuzzer cannot save without a sanitizer.
///
/// On a vast stack, endless recursion runs out of memory instead, and that input is saved. Deep
/// recursion survives, but depth counts as coverage, so that input is saved as a find.
fn recover_overflow(fuzzer: &Fuzzer, finds: &Path) -> Result<Option<Vec<u8>>> {
    let (_, sighting) = fuzzer.fuzz(finds, RECOVERY_TIME, Stack::Vast)?;
    if let Some(input) = sighting.and_then(|sighting| sighting.input) {
        files::write_whole(&finds.join("suspect"), &input)?;
    }
    let failing = fuzzer.first_failing(&files::under(finds)?)?;
    let overflow = failing.filter(|(.., sighting)| sighting.failure.kind == Kind::StackOverflow);
    Ok(overflow.and_then(|(.., sighting)| sighting.input))
}

/// Cuts out ever smaller pieces, and keeps each cut after which the input still fails.
fn cut_down(
    input: &[u8],
    out_of_time: impl Fn() -> bool,
    mut still_fails: impl FnMut(&[u8]) -> Result<bool>,
) -> Result<Vec<u8>> {
    let mut input = input.to_vec();
    let mut piece = input.len().next_power_of_two() / 2;
    while piece > 0 {
        let mut start = 0;
        while start < input.len() && !out_of_time() {
            let rest = input.get(start + piece..).unwrap_or_default();
            let candidate = [&input[..start], rest].concat();
            if still_fails(&candidate)? {
                input = candidate;
            } else {
                start += piece;
            }
        }
        piece /= 2;
    }
    Ok(input)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn only_the_bytes_that_matter_remain() {
        let fails = |input: &[u8]| Ok(input.contains(&b'[') && input.contains(&b']'));
        assert_eq!(cut_down(b"before [ between ] after", || false, fails).unwrap(), b"[]");
    }

    #[test]
    fn when_time_is_up_the_best_input_so_far_is_returned() {
        let tries = Cell::new(0);
        let fails = |_: &[u8]| {
            tries.set(tries.get() + 1);
            Ok(true)
        };
        assert_eq!(cut_down(b"abcdefgh", || tries.get() == 1, fails).unwrap(), b"efgh");
    }
}
