//! The fuzzer's bytes, read as a series of decisions.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;

/// Decisions that never fail: once the bytes run out, each takes its simplest outcome. So every
/// input is a case, and cutting an input short shrinks its case.
#[derive(Debug)]
pub struct Choices<'a>(Unstructured<'a>);

impl<'a> Choices<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self(Unstructured::new(input))
    }

    pub fn byte(&mut self) -> u8 {
        self.0.arbitrary().unwrap_or_default()
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.int_in_range(range.clone()).unwrap_or(*range.start())
    }

    /// A position in a list of `len` items.
    pub fn index(&mut self, len: usize) -> usize {
        self.within(0..=len - 1)
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.index(chances) == chances - 1
    }

    pub fn flip(&mut self) -> bool {
        self.one_in(2)
    }

    /// Usually one of the lowest three, which keeps cases small, and now and then the limit.
    pub fn few(&mut self, range: RangeInclusive<usize>) -> usize {
        match self.index(32) {
            31 => *range.end(),
            30 => self.within(range),
            low => (range.start() + low % 3).min(*range.end()),
        }
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())].clone()
    }

    /// A list of [a few](Self::few) items.
    pub fn list<T>(
        &mut self,
        len: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.few(len)).map(|_| item(self)).collect()
    }

    /// Text of `len` code points, which take 1 to 4 bytes and may mean something to JSON, to a
    /// JSON pointer or to a key of `on`. U+0085 is blank to Rust but not to JavaScript.
    pub fn text(&mut self, len: RangeInclusive<usize>) -> String {
        const CHARACTERS: [char; 12] = [
            'a',
            'Z',
            '\u{e9}',
            '\u{6c34}',
            '\u{1f95a}',
            '"',
            '\\',
            '/',
            '~',
            ':',
            '\u{1}',
            '\u{85}',
        ];
        let (len, first) = (self.few(len), self.index(CHARACTERS.len()));
        CHARACTERS.iter().cycle().skip(first).take(len).collect()
    }

    pub fn noise(&mut self) -> Noise {
        Noise(self.byte().into())
    }

    /// The bytes that no decision has used.
    pub fn rest(self) -> &'a [u8] {
        self.0.take_rest()
    }
}

/// Stretches one decision into as many as a large grid or a shuffle needs, by SplitMix64.
#[derive(Debug)]
pub struct Noise(pub u64);

impl Noise {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * limit as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
