//! The pairs of colours that patterns are drawn in.

use patvox_codec::Scope;
use patvox_codec::json::Node;

use crate::rules;

/// A named pair of colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    pub name: String,
    /// The primary and the secondary colour, as written.
    pub colours: [String; 2],
}

/// Checks a palette, and returns its two colours as written.
pub(super) fn check<'v>(node: Node<'v, '_>) -> Option<[&'v str; 2]> {
    node.problems().checking(Scope::Palette);
    let palette = node.under(&rules::PALETTE_SHAPE).object()?;
    palette.field("name", |name| name.string());
    let [primary, secondary] = ["primaryColor", "secondaryColor"].map(|key| {
        palette.field(key, |node| {
            let colour = node.string()?;
            if parse_colour(colour).is_none() {
                let expected =
                    "written like #ff0000, rgb(...) or hsl(...), as the game draws anything else black";
                node.under(&rules::PALETTE_COLOUR).unexpected::<()>(expected);
            }
            Some(colour)
        })
    });
    Some([primary?, secondary?])
}

/// Reads the colours that the game can draw, as red, green and blue. Alpha is ignored.
pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let text = text.trim();
    match text.strip_prefix('#') {
        Some(digits) => parse_hex(digits),
        None => parse_function(&text.to_ascii_lowercase()),
    }
}

fn parse_hex(digits: &str) -> Option<[u8; 3]> {
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    digits.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some(())?;
    let channel = |at: usize| u8::from_str_radix(&digits[at * width..][..width], 16).ok();
    Some(
        [channel(0)?, channel(1)?, channel(2)?]
            .map(|value| if width == 1 { value * 0x11 } else { value }),
    )
}

fn parse_function(text: &str) -> Option<[u8; 3]> {
    let (function, arguments) = text.strip_suffix(')')?.split_once('(')?;
    let arguments: Vec<_> =
        arguments.split([',', '/', ' ']).filter(|argument| !argument.is_empty()).collect();
    let (&[first, second, third], alpha @ ([] | [_])) = arguments.split_first_chunk()? else {
        return None;
    };
    alpha.iter().try_for_each(|alpha| fraction(alpha, 1.0).map(drop))?;
    let channels = match function {
        "rgb" | "rgba" => {
            [fraction(first, 255.0)?, fraction(second, 255.0)?, fraction(third, 255.0)?]
        }
        "hsl" | "hsla" => {
            from_hsl(turns(first)?, fraction(second, 100.0)?, fraction(third, 100.0)?)
        }
        _ => return None,
    };
    Some(channels.map(|channel| (channel * 255.0).round() as u8))
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A percentage, or a number out of `whole`.
fn fraction(text: &str, whole: f64) -> Option<f64> {
    let (text, whole) = text.strip_suffix('%').map_or((text, whole), |percent| (percent, 100.0));
    Some((number(text)? / whole).clamp(0.0, 1.0))
}

fn turns(hue: &str) -> Option<f64> {
    let units = [
        ("deg", 360.0),
        ("grad", 400.0),
        ("rad", std::f64::consts::TAU),
        ("turn", 1.0),
        ("", 360.0),
    ];
    units.into_iter().find_map(|(unit, turn)| Some(number(hue.strip_suffix(unit)?)? / turn))
}

fn from_hsl(turns: f64, saturation: f64, lightness: f64) -> [f64; 3] {
    let reach = saturation * lightness.min(1.0 - lightness);
    [0.0, 8.0, 4.0].map(|phase: f64| {
        let hour = (phase + turns * 12.0).rem_euclid(12.0);
        lightness - reach * (hour - 3.0).min(9.0 - hour).clamp(-1.0, 1.0)
    })
}

#[cfg(test)]
mod tests {
    use super::parse_colour;

    #[test]
    fn every_notation_reads_as_the_same_orange() {
        for text in [
            "#f80",
            "#F80c",
            "#ff8800",
            "#ff880080",
            "rgb(255, 136, 0)",
            "RGBA(100% 53.3% 0% / .5)",
            "hsl(32, 100%, 50%)",
            "hsla(392deg 100% 50% / 50%)",
        ] {
            assert_eq!(parse_colour(text), Some([255, 136, 0]), "{text}");
        }
    }

    #[test]
    fn what_the_game_draws_black_is_refused() {
        for text in [
            "red",
            "ff0000",
            "#ff000",
            "#+f+f+f",
            "rgb(1, 2)",
            "rgb(a, b, c)",
            "rgb(1,2,3,4,5)",
            "",
        ] {
            assert_eq!(parse_colour(text), None, "{text}");
        }
    }
}
