//! A counting allocator, which caps the memory of one call.
//!
//! Without a sanitizer, libFuzzer sees only resident memory, and so misses a huge buffer that is
//! never touched. It would also accept a gigabyte spent on a file of 300 bytes.

#![allow(unsafe_code, reason = "a global allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, Write as _};
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most memory that a call may hold at once: a constant, plus a multiple of its input.
#[derive(Clone, Copy, Debug)]
pub struct Cap {
    constant: usize,
    per_input_byte: usize,
}

impl Cap {
    /// For a pattern or a grid, where the constant is a window of cells and one empty grid.
    pub const FLAT: Self = Self { constant: 128 << 10, per_input_byte: 8 };
    /// For a binary source, where the constant is the bookkeeping of 500 faulty frames.
    pub const SOURCE: Self = Self { constant: 1 << 20, per_input_byte: 8 };
    /// For JSON, where the two bytes of `0,` can become a node in two trees and a typed value.
    pub const JSON: Self = Self { constant: 2 << 20, per_input_byte: 128 };
    /// For an audit, where a line of two bytes becomes a row with a finding.
    pub const REPORT: Self = Self { constant: 2 << 20, per_input_byte: 512 };
    /// For a whole command on a few small files, with its buffers, pictures and pages.
    pub const COMMAND: Self = Self { constant: 32 << 20, per_input_byte: 0 };

    /// Runs `call`, and aborts the process if it goes over the cap for `input_bytes`.
    ///
    /// What `call` allocates on rayon's threads counts too, and what other threads do does not.
    pub fn around<T>(self, input_bytes: usize, call: impl FnOnce() -> T) -> T {
        let meter = CREW.with(|crew| crew.meter);
        meter.held.store(0, Relaxed);
        meter.cap.store((self.constant + self.per_input_byte * input_bytes) as isize, Relaxed);
        let _lifted_even_by_a_panic = Lift(meter);
        call()
    }
}

struct Lift(&'static Meter);

impl Drop for Lift {
    fn drop(&mut self) {
        self.0.cap.store(isize::MAX, Relaxed);
    }
}

struct Meter {
    /// Below zero when a call frees what was allocated before it.
    held: AtomicIsize,
    cap: AtomicIsize,
}

/// A calling thread and a rayon worker of its own, which share a meter. With rayon's global pool,
/// tests that run side by side would be charged for each other.
struct Crew {
    meter: &'static Meter,
    _pool: ThreadPool,
}

thread_local! {
    static METER: Cell<Option<&'static Meter>> = const { Cell::new(None) };
    static CREW: Crew = Crew::assemble();
}

impl Crew {
    fn assemble() -> Self {
        let meter = &*Box::leak(Box::new(Meter { held: 0.into(), cap: isize::MAX.into() }));
        METER.set(Some(meter));
        // As a member of the pool, the caller pays for no hand-over unless its call goes parallel.
        let pool = ThreadPoolBuilder::new()
            .num_threads(2)
            .use_current_thread()
            .start_handler(move |_| METER.set(Some(meter)))
            .build()
            .expect("a capped call starts outside any rayon pool");
        Self { meter, _pool: pool }
    }
}

fn charge(bytes: isize) {
    let Some(meter) = METER.get() else { return };
    let held = meter.held.fetch_add(bytes, Relaxed).saturating_add(bytes);
    if held > meter.cap.load(Relaxed) {
        // An allocator must not unwind, and `eprintln!` would be captured by the test runner.
        let cap = meter.cap.swap(isize::MAX, Relaxed);
        writeln!(io::stderr(), "allocation cap exceeded: {held} bytes held, {cap} allowed").ok();
        std::process::abort();
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request is passed on to `System` unchanged, and `charge` never unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        charge(layout.size() as isize);
        // SAFETY: the caller keeps the same contract with us.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        charge(layout.size() as isize);
        // SAFETY: the caller keeps the same contract with us.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        charge(size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the same contract with us, and `block` came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        charge(-(layout.size() as isize));
        // SAFETY: the caller keeps the same contract with us, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
