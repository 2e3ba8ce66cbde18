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

/// An entry of a list, by its name and its id, or by its position if it has neither.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub noun: &'static str,
    pub position: usize,
    pub name: Option<&'a str>,
    pub id: Option<&'a str>,
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { noun, position, name, id } = *self;
        match [name, id].map(|label| label.filter(|label| !label.is_empty())) {
            [Some(name), Some(id)] if name != id => {
                write!(f, "{noun} {} (id {})", Quoted(name), Quoted(id))
            }
            [Some(label), _] | [_, Some(label)] => write!(f, "{noun} {}", Quoted(label)),
            [None, None] => write!(f, "{noun} {position}"),
        }
    }
}

/// The one of `known` that `word` could be a slip for: another letter case, another way of
/// joining words, or a typing error in every three letters at most.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing takes the product of two lengths, and no longer text is typed by hand.
    const LONGEST: usize = 64;
    let letters = |text: &str| {
        (text.len() <= LONGEST).then(|| text.to_lowercase().replace(['_', '-', ' '], ""))
    };
    let word = letters(word)?;
    let slips = |known| Some((strsim::osa_distance(&word, &letters(known)?), known));
    let (slips, nearest) = known.into_iter().filter_map(slips).min()?;
    (slips <= word.chars().count() / 3).then_some(nearest)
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
