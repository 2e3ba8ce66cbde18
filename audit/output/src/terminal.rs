//! Standard output, and text that is safe to print on it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::{self, Write as _};
use std::io::{self, BufWriter, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::rc::Rc;
use std::str::Utf8Chunk;

use anstream::AutoStream;

/// The argument, and the path in reports, that means standard input.
pub const STDIN: &str = "-";

pub mod style {
    use anstyle::{AnsiColor, Style};

    pub const BOLD: Style = Style::new().bold();
    pub const DIM: Style = Style::new().dimmed();
    pub const BAD: Style = AnsiColor::Red.on_default().bold();
    pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
    pub const GOOD: Style = AnsiColor::Green.on_default().bold();
    pub const NOTE: Style = AnsiColor::Cyan.on_default().bold();
}

/// Buffered standard output that goes quiet once its reader has left, as `head` does, so that the
/// job still finishes and keeps its verdict.
pub struct Stdout(Option<BufWriter<Box<dyn Write>>>);

#[derive(Clone, Default)]
struct Capture(Rc<RefCell<Vec<u8>>>);

thread_local! {
    static CAPTURE: RefCell<Option<Capture>> = const { RefCell::new(None) };
}

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stdout {
    /// For people: styles are dropped unless a terminal wants them.
    pub fn styled() -> Self {
        match CAPTURE.with_borrow(Clone::clone) {
            Some(capture) => Self::over(AutoStream::never(Box::new(capture) as Box<dyn Write>)),
            None => Self::over(AutoStream::auto(io::stdout())),
        }
    }

    /// For programs: bytes pass unchanged.
    pub fn raw() -> Self {
        CAPTURE.with_borrow(Clone::clone).map_or_else(|| Self::over(io::stdout()), Self::over)
    }

    /// Runs `print`, and returns what it wrote to any `Stdout` that it opened on this thread.
    pub fn capture<T>(print: impl FnOnce() -> T) -> (T, Vec<u8>) {
        let capture = Capture::default();
        let outer = CAPTURE.replace(Some(capture.clone()));
        let result = print();
        CAPTURE.set(outer);
        (result, capture.0.take())
    }

    fn over(stream: impl Write + 'static) -> Self {
        Self(Some(BufWriter::with_capacity(64 << 10, Box::new(stream))))
    }

    fn attempt(
        &mut self,
        action: impl FnOnce(&mut BufWriter<Box<dyn Write>>) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), action) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.0 = None,
            result => return result,
        }
        Ok(())
    }
}

impl fmt::Debug for Stdout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stdout").field("is_open", &self.0.is_some()).finish()
    }
}

impl Write for Stdout {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.attempt(|out| out.write_all(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}

/// Displays a user's text with the characters that would control a terminal spelled out.
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a> {
    text: &'a str,
    keep_lines: bool,
}

impl<'a> Printable<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, keep_lines: false }
    }

    /// Leaves line ends and tabs as they are.
    pub fn keeping_lines(text: &'a str) -> Self {
        Self { text, keep_lines: true }
    }
}

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A CI runner may take `##[` for a command anywhere in a line of its log.
        if let Some((before, after)) = self.text.split_once("##[").filter(|_| !self.keep_lines) {
            return write!(
                f,
                "{}##\\[{}",
                Self::new(before),
                Printable::new(&after.replace("##[", "##\\["))
            );
        }
        if is_plain_ascii(self.text) {
            return f.write_str(self.text);
        }
        self.text.chars().try_for_each(|c| match c {
            '\n' | '\r' | '\t' if self.keep_lines => f.write_char(c),
            _ if controls_terminal(c) => write!(f, "{}", c.escape_default()),
            _ => f.write_char(c),
        })
    }
}

pub(super) fn is_plain_ascii(text: &str) -> bool {
    text.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte))
}

/// Controls, line separators, and the overrides that reorder the text around them.
pub(super) fn controls_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// How people are shown a path of the reports.
pub fn path_label(path: &str) -> &str {
    if path == STDIN { "<stdin>" } else { path }
}

/// A path as text, with forward slashes on every system. Bytes that are not UTF-8 are spelled `\xff`.
pub fn path_text(path: &Path) -> Cow<'_, str> {
    if let Some(text) = path.to_str().filter(|_| MAIN_SEPARATOR == '/') {
        return text.into();
    }
    let spelled = |chunk: Utf8Chunk<'_>| {
        format!("{}{}", chunk.valid().replace(MAIN_SEPARATOR, "/"), chunk.invalid().escape_ascii())
    };
    path.as_os_str().as_encoded_bytes().utf8_chunks().map(spelled).collect()
}

/// At most `chars` characters of `text`, with dots if there were more.
pub fn shortened(text: &str, chars: usize) -> Cow<'_, str> {
    match (text.len() > chars).then(|| text.char_indices().nth(chars)).flatten() {
        Some((cut, _)) => format!("{}...", &text[..cut]).into(),
        None => text.into(),
    }
}

/// Displays a number with its noun: `1 file`, `2 files`.
#[derive(Clone, Copy, Debug)]
pub struct Counted<N>(pub N, pub &'static str);

impl<N: fmt::Display + PartialEq + From<u8>> fmt::Display for Counted<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1.into() { "" } else { "s" })
    }
}
