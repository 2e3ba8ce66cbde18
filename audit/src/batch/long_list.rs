//! Checks a long list in pieces, so that neither its text nor its rows are ever all in memory.

use std::cell::LazyCell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::iter;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use patvox_codec::Text;

use super::ledger::{Ledger, Seen};
use super::ordered::Workers;
use super::{Found, MAX_FILE_BYTES, State, catching, read};
use crate::check::{Form, Guess, Repeats, Request, list, repeat_of};
use crate::{Asset, Error};

/// A list is long if it has more bytes than this, or more lines.
const LONG_BYTES: u64 = 1 << 20;
const LONG_LINES: usize = 4096;
const PIECE_BYTES: usize = 128 << 10;
/// What the row of a failing line comes to in memory.
const ROW_BYTES: u64 = 512;

pub(super) enum LongList {
    OnDisk,
    /// It had to be read whole, to be identified or because it came through a pipe.
    InMemory(Vec<u8>),
}

/// Whole lines of a list.
struct Piece {
    bytes: Vec<u8>,
    first_line: u32,
}

impl LongList {
    /// Whether a file's size and its first bytes show that it is a long list.
    pub fn is_on_disk(found: &Found, request: Request<'_>) -> bool {
        let head = || File::open(&found.path).and_then(|file| read::read_head(&file));
        matches!(found.state, State::File { len } if len > LONG_BYTES && len <= MAX_FILE_BYTES)
            && head().is_ok_and(|head| {
                matches!(Guess::of(&head, request), Ok(Guess::Certain(Form::List)))
            })
    }

    pub fn has_many_lines(bytes: &[u8]) -> bool {
        list::split_lines(bytes).nth(LONG_LINES).is_some()
    }

    /// Calls `take` with the assets of each piece, in order.
    pub fn check(
        &self,
        path: &Path,
        workers: &Workers,
        ledger: &mut Ledger,
        keep_content: bool,
        mut take: impl FnMut(Vec<Asset>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let source: Box<dyn Read> = match self {
            Self::InMemory(bytes) => Box::new(&bytes[..]),
            Self::OnDisk => match File::open(path) {
                Ok(file) => Box::new(file),
                Err(error) => return take(vec![read::unreadable(&error)]),
            },
        };
        let mut failure = None;
        let pieces =
            pieces(source).map_while(|piece| piece.map_err(|error| failure = Some(error)).ok());
        let check_piece = |piece: Piece| {
            let text = Text::decode(&piece.bytes).content;
            let check = |line: list::Line<'_>| {
                catching(|| line.check(keep_content)).unwrap_or_else(|asset| *asset)
            };
            let mut assets = Vec::with_capacity(text.len() / 256);
            assets.extend(list::lines(&text, piece.first_line).map(check));
            drop(text);
            (assets, piece)
        };

        ledger.start_file(path);
        // The ledger answers for every pattern that is new to the batch, which is nearly all.
        let (mut from_earlier_files, mut is_empty) = (Repeats::with_capacity(0), true);
        workers.in_order(pieces, check_piece, |(mut assets, piece)| {
            let text = LazyCell::new(|| Text::decode(&piece.bytes).content);
            let lines = iter::once(()).flat_map(|()| list::lines(&text, piece.first_line));
            list::report_repeats(lines, &mut assets, |asset| match ledger.enter(asset) {
                Seen::Never => None,
                Seen::InThisFile(first) => Some(repeat_of(first)),
                Seen::InAnEarlierFile => from_earlier_files.see(asset),
            });
            is_empty &= assets.is_empty();
            if assets.is_empty() { Ok(()) } else { take(assets) }
        })?;
        match failure {
            Some(error) => take(vec![read::unreadable(&error)]),
            None if is_empty => take(vec![list::empty()]),
            None => Ok(()),
        }
    }
}

/// Cuts a stream into UTF-8 pieces, each with what it and its rows will weigh.
fn pieces(source: impl Read) -> impl Iterator<Item = io::Result<(Piece, u64)>> {
    let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let (mut reader, mut next_line) = (BufReader::with_capacity(2048, utf8), 1);
    let mut read_piece = move || {
        let mut bytes = Vec::with_capacity(PIECE_BYTES + 2048);
        reader.by_ref().take(PIECE_BYTES as u64).read_to_end(&mut bytes)?;
        read_to_line_end(&mut reader, &mut bytes)?;
        let (first_line, lines) = (next_line, list::split_lines(&bytes).count() as u32);
        next_line += lines;
        let weight = bytes.len() as u64 + u64::from(lines) * ROW_BYTES;
        Ok((lines > 0).then_some((Piece { bytes, first_line }, weight)))
    };
    iter::from_fn(move || read_piece().transpose())
}

/// Appends the rest of a line that ends in LF, CRLF or CR.
fn read_to_line_end(reader: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<()> {
    loop {
        let next = reader.fill_buf()?;
        let len = match (bytes.last(), next.first()) {
            (Some(b'\r'), Some(b'\n')) => 1,
            (Some(b'\n' | b'\r'), _) | (_, None) => return Ok(()),
            _ => memchr::memchr2(b'\n', b'\r', next).map_or(next.len(), |end| end + 1),
        };
        bytes.extend_from_slice(&next[..len]);
        reader.consume(len);
    }
}
