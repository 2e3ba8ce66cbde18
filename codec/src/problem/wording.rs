//! The small pieces that messages are made of.

use std::fmt::{self, Write as _};

/// Shows text from a file inside a message: in quotes, with control characters escaped, and cut
/// short if it is long.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 48;
        f.write_char('"')?;
        for (index, c) in self.0.chars().enumerate() {
            match c {
                _ if index == SHOWN => return f.write_str("...\""),
                '\'' => f.write_char(c)?,
                _ => write!(f, "{}", c.escape_debug())?,
            }
        }
        f.write_char('"')
    }
}

pub(crate) fn plural(count: usize, one: &'static str, many: &'static str) -> &'static str {
    if count == 1 { one } else { many }
}

/// Lists names in quotes, with a conjunction before the last.
pub(crate) struct Listed<'a>(pub &'a [&'a str], pub &'static str);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(names, conjunction) = self;
        let Some((first, rest)) = names.split_first() else { return f.write_str("none") };
        write!(f, "{first:?}")?;
        let Some((last, middle)) = rest.split_last() else { return Ok(()) };
        middle.iter().try_for_each(|name| write!(f, ", {name:?}"))?;
        write!(f, " {conjunction} {last:?}")
    }
}

/// Displays a double as JavaScript does: `1` for `1.0`, and `1e20` with all its digits.
#[derive(Clone, Copy, Debug)]
pub struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(ryu_js::Buffer::new().format(self.0))
    }
}
