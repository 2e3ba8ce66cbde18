//! Each guard that makes `fix` back out of a mending, tripped on purpose.

use patvox::config::Config;
use patvox::fix::{self, Reason};
use patvox::input::identify;

/// Mends a file whose mended form is read back as `read_back`. Returns why that was abandoned.
fn refusal(name: &str, bytes: &[u8], read_back: &'static str) -> Option<Reason> {
    let (config, path) = (Config::default(), name.as_ref());
    let parse: fix::Parse<'_> = &|_| identify(read_back.as_bytes().into(), path, None);
    let mut mending = fix::mend(&identify(bytes.into(), path, None), parse, &config.policy(path));
    let reason = mending.plan.left_alone.pop().map(|(_, reason)| reason);
    assert_eq!([mending.bytes.is_none(), mending.plan.fixes.is_empty()], [reason.is_some(); 2]);
    reason
}

#[test]
fn a_mending_that_reads_back_as_planned_is_kept() {
    assert_eq!(refusal("a.txt", b"ABMIVVUA\nABMIDw8", "ABMIVVU\nABMIDw8"), None);
}

#[test]
fn another_picture_or_a_lost_entry_is_abandoned() {
    for read_back in ["ABMIpaU\nABMIDw8", "ABMIVVU\nABMIpaU", "ABMIVVU"] {
        assert_eq!(refusal("a.txt", b"ABMIVVUA\nABMIDw8", read_back), Some(Reason::NotTheSame));
    }
}

#[test]
fn the_same_picture_with_a_new_error_is_abandoned() {
    assert_eq!(refusal("a.txt", b"ABMIVVUA", "ABMIVVU="), Some(Reason::NotTheSame));
}

#[test]
fn a_file_with_invalid_bytes_is_abandoned() {
    assert_eq!(refusal("a.txt", b"caf\xe9 ABMIVVUA", "ABMIVVU"), Some(Reason::InvalidText));
}

#[test]
fn a_file_that_may_be_a_strangers_is_abandoned() {
    assert_eq!(refusal("a.dat", b"ABMIVVUA", "ABMIVVU"), Some(Reason::PerhapsNoAsset));
}
