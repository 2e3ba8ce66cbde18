//! The allocation cap stops what it should, and nothing else.

use std::hint::black_box;
use std::process::Command;
use std::{env, thread};

use patvox_fuzz::allocation::Cap;

fn reserve(bytes: usize) {
    black_box(Vec::<u8>::with_capacity(bytes));
}

/// Runs the calling test again in a process of its own, where `call` must abort.
fn assert_over_the_cap(call: impl FnOnce()) {
    const IS_CHILD: &str = "PATVOX_FUZZ_EXPECTS_ABORT";
    if env::var_os(IS_CHILD).is_some() {
        return Cap::FLAT.around(0, call);
    }
    let test = thread::current().name().expect("a test's thread has its name").to_owned();
    let child = Command::new(env::current_exe().unwrap())
        .args(["--exact", &test])
        .env(IS_CHILD, "1")
        .output()
        .unwrap();
    assert!(!child.status.success());
    assert!(child.stderr.starts_with(b"allocation cap exceeded"), "{child:?}");
}

#[test]
fn a_large_buffer_aborts_even_if_it_is_never_touched() {
    assert_over_the_cap(|| reserve(1 << 20));
}

#[test]
fn small_buffers_add_up() {
    assert_over_the_cap(|| drop(black_box(vec![vec![0u8; 1 << 10]; 1 << 10])));
}

#[test]
fn rayon_workers_are_charged_to_their_caller() {
    assert_over_the_cap(|| drop(rayon::broadcast(|worker| reserve(worker.index() << 20))));
}

#[test]
fn freed_memory_is_credited() {
    Cap::FLAT.around(0, || (0..100).for_each(|_| reserve(64 << 10)));
}

#[test]
fn the_cap_grows_with_the_input_and_ends_with_the_call() {
    Cap::FLAT.around(1 << 20, || reserve(4 << 20));
    reserve(64 << 20);
}

#[test]
fn other_threads_are_not_charged_to_the_caller() {
    Cap::FLAT.around(0, || thread::spawn(|| reserve(64 << 20)).join().unwrap());
}
