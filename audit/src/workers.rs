//! Runs jobs in parallel, with their results in order and their memory bounded.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::thread::available_parallelism;

use rayon::ThreadPoolBuilder;

use crate::Error;

/// The most that jobs in flight may weigh together, whatever the number of threads. A job that
/// weighs more runs alone.
const MAX_WEIGHT: u64 = 9 << 20;
/// The most that two jobs alone may weigh.
const MAX_PAIR: u64 = 20 << 20;
/// Enough for the workers to run on while one slow job holds up the results, and few enough for
/// a result to be still in the cache when it is taken.
const JOBS_A_THREAD: usize = 6;

/// Each thread holds a file open and some memory, and one writer cannot keep up with more.
const MAX_THREADS: usize = 16;

/// Starts the threads that every command shares: one for each core, unless a number is given.
/// A caller that is in a pool already keeps that one.
pub(crate) fn start(threads: Option<NonZero<usize>>) -> Result<(), Error> {
    if rayon::current_thread_index().is_some() {
        return Ok(());
    }
    let threads =
        threads.or_else(|| available_parallelism().ok()).map_or(1, NonZero::get).min(MAX_THREADS);
    // Huge pages make large files much faster to read, but round the heap of every thread up by
    // megabytes. More threads share the page faults instead.
    #[cfg(target_os = "linux")]
    if threads > 2 {
        rustix::thread::disable_transparent_huge_pages(true).ok();
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads);
    Ok(if threads == 1 { pool.use_current_thread() } else { pool }.build_global()?)
}

/// Calls `work` on the pool for each job, and `take` on this thread for each result. A job comes
/// with its weight: the bytes that it will hold.
///
/// Only this thread ever waits: a worker that blocked could deadlock with the work that it had
/// shared out.
pub(crate) fn in_order<J: Send, R: Send>(
    jobs: impl Iterator<Item = (J, u64)>,
    work: impl Fn(J) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), Error>,
) -> Result<(), Error> {
    if rayon::current_thread_index().is_some() {
        return jobs.into_iter().try_for_each(|(job, _)| take(work(job)));
    }
    rayon::in_place_scope_fifo(|scope| {
        let most_jobs = JOBS_A_THREAD * rayon::current_num_threads();
        let mut in_flight = InFlight { results: VecDeque::new(), weight: 0, most_jobs };
        for (job, weight) in jobs {
            while let Some(result) = in_flight.pop(|in_flight| in_flight.is_too_full_for(weight)) {
                take(result)?;
            }
            let (sender, receiver) = mpsc::sync_channel(1);
            let work = &work;
            // The receiver is gone only if `take` has failed, and then nobody wants the result.
            scope.spawn_fifo(move |_| drop(sender.send(work(job))));
            in_flight.results.push_back((receiver, weight));
            in_flight.weight += weight;
        }
        while let Some(result) = in_flight.pop(|_| true) {
            take(result)?;
        }
        Ok(())
    })
}

struct InFlight<R> {
    results: VecDeque<(Receiver<R>, u64)>,
    weight: u64,
    most_jobs: usize,
}

impl<R> InFlight<R> {
    fn is_too_full_for(&self, weight: u64) -> bool {
        let is_second = self.results.len() == 1 && self.weight + weight <= MAX_PAIR;
        self.results.len() == self.most_jobs || self.weight + weight > MAX_WEIGHT && !is_second
    }

    /// The oldest result, if it is ready or `must_wait` says so.
    fn pop(&mut self, must_wait: impl FnOnce(&Self) -> bool) -> Option<R> {
        let (receiver, weight) = self.results.front()?;
        let result = if must_wait(self) { receiver.recv().ok() } else { receiver.try_recv().ok() }?;
        self.weight -= weight;
        self.results.pop_front();
        Some(result)
    }
}
