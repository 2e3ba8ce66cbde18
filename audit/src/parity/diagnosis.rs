//! The faults that explain a wrong answer.

/// A likely fault. Of two that explain as many answers, the earlier is the more telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Diagnosis {
    BitOrder,
    Inverted,
    Transposed,
    Header,
    Padding,
    Alphabet,
    TrailingBits,
    Slack,
    NoLimits,
    Lenient,
    Refused,
    NotCanonical,
    LayersLost,
    Unknown,
    Nonsense,
    Dies,
    Hangs,
    Floods,
    Unanswered,
}

impl Diagnosis {
    /// The word in reports.
    pub fn as_str(self) -> &'static str {
        self.into()
    }

    /// What the program does wrong, and what is right.
    pub fn advice(self) -> &'static str {
        match self {
            Self::BitOrder => "each byte is mirrored; the first cell is its lowest bit, 0x01",
            Self::Inverted => "the colours are swapped; a 0 bit is the primary colour",
            Self::Transposed => "the cells go column by column; they must go row by row",
            Self::Header => "the sides or the scale are wrong; the header holds each side less 2",
            Self::Padding => "it writes or wants \"=\"; a pattern string has no padding",
            Self::Alphabet => "it uses \"+\" and \"/\"; base64url has \"-\" and \"_\"",
            Self::TrailingBits => "bits after the last cell are set; they must be zero",
            Self::Slack => "bytes follow the bitmap; it must end with the last cell's byte",
            Self::NoLimits => "it encodes what is outside 2x2 to 129x65, or scale 0 to 7",
            Self::Lenient => "it accepts input that must be refused",
            Self::Refused => "it refuses valid input",
            Self::NotCanonical => {
                "the source is right, but runs are split or a duration is not 100"
            }
            Self::LayersLost => "the frames look right, but their layers differ",
            Self::Unknown => "no common fault explains the answer",
            Self::Nonsense => "the line is not an answer to the request",
            Self::Dies => "the program ended before it answered",
            Self::Hangs => "the program did not answer in time",
            Self::Floods => "the line is longer than any answer can be",
            Self::Unanswered => "the program had stopped answering",
        }
    }
}
