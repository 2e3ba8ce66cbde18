//! The colours that the game can read. CSS libraries accept many more, which it draws black.

/// Reads a colour as red, green and blue. Alpha is checked, and then ignored.
///
/// ```
/// use patvox_codec::catalogue::parse_colour;
///
/// assert_eq!(parse_colour("rgb(100% 0% 0% / .5)"), Some([255, 0, 0]));
/// assert_eq!(parse_colour("red"), None);
/// ```
pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let text = text.trim_matches(is_space);
    match text.strip_prefix('#') {
        Some(digits) => parse_hex(digits),
        None => parse_function(&text.to_ascii_lowercase()),
    }
}

/// White space, as JavaScript has it.
fn is_space(c: char) -> bool {
    c == '\u{feff}' || c.is_whitespace() && c != '\u{85}'
}

fn parse_hex(digits: &str) -> Option<[u8; 3]> {
    let value =
        digits.chars().try_fold(0_u32, |value, digit| Some(value << 4 | digit.to_digit(16)?))?;
    match digits.len() {
        len @ (3 | 4) => {
            Some([1, 2, 3].map(|place| (value >> (4 * (len - place)) & 0xf) as u8 * 0x11))
        }
        len @ (6 | 8) => Some([2, 4, 6].map(|place| (value >> (4 * (len - place))) as u8)),
        _ => None,
    }
}

fn parse_function(text: &str) -> Option<[u8; 3]> {
    let (function, inside) = text.strip_suffix(')')?.split_once('(')?;
    let has_commas = inside.contains(',');
    let [first, second, third] = arguments(inside, has_commas)?;
    let is_percent = [first, second, third].map(|argument| argument.ends_with('%'));
    let channels = match (function, is_percent) {
        ("rgb" | "rgba", [true, true, true] | [false, false, false]) => {
            [fraction(first, 255.0)?, fraction(second, 255.0)?, fraction(third, 255.0)?]
        }
        ("hsl" | "hsla", [false, true, true]) => {
            from_hsl(turns(first)?, fraction(second, 100.0)?, fraction(third, 100.0)?)
        }
        ("lch", [true, false, false]) if !has_commas => {
            from_lch(fraction(first, 100.0)? * 100.0, number(second)?.max(0.0), turns(third)?)
        }
        _ => return None,
    };
    Some(channels.map(|channel| (channel * 255.0).round() as u8))
}

/// The three channels. They have commas throughout, or white space and a slash before any alpha.
fn arguments(inside: &str, has_commas: bool) -> Option<[&str; 3]> {
    let (channels, alpha): (Vec<_>, _) = if has_commas {
        let mut parts = inside.splitn(4, ',').map(|part| part.trim_matches(is_space));
        (parts.by_ref().take(3).collect(), parts.next())
    } else {
        let (channels, alpha) =
            inside.split_once('/').map_or((inside, None), |(rest, alpha)| (rest, Some(alpha)));
        (channels.split(is_space).filter(|part| !part.is_empty()).take(4).collect(), alpha)
    };
    alpha.map_or(Some(1.0), |alpha| fraction(alpha.trim_matches(is_space), 1.0))?;
    channels.try_into().ok()
}

/// A number has an optional sign and fraction, but no exponent and no trailing dot.
fn number(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.".contains(&byte));
    text.parse().ok().filter(|_| is_plain && !text.ends_with('.'))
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

/// By way of CIE Lab and XYZ under D50, as CSS defines it.
fn from_lch(lightness: f64, chroma: f64, turns: f64) -> [f64; 3] {
    const WHITE: [f64; 3] = [0.96422, 1.0, 0.82521];
    const TO_LINEAR: [[f64; 3]; 3] = [
        [3.133_856, -1.616_867, -0.490_615],
        [-0.978_768, 1.916_142, 0.033_454],
        [0.071_945, -0.228_991, 1.405_243],
    ];
    let (b, a) = (turns * std::f64::consts::TAU).sin_cos();
    let y = (lightness + 16.0) / 116.0;
    let xyz = [y + chroma * a / 500.0, y, y - chroma * b / 200.0].map(|root| {
        if root > 6.0 / 29.0 { root.powi(3) } else { (116.0 * root - 16.0) * 27.0 / 24389.0 }
    });
    TO_LINEAR.map(|row| {
        let linear =
            (0..3).map(|axis| row[axis] * xyz[axis] * WHITE[axis]).sum::<f64>().clamp(0.0, 1.0);
        if linear > 0.003_130_8 { 1.055 * linear.powf(1.0 / 2.4) - 0.055 } else { 12.92 * linear }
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
            "\u{feff}rgb(255\t136\t0)",
            "lch(69.40% 86.39 61.13)",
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
            "rgb(1, 2 3)",
            "rgb(1 2 3 0.5)",
            "rgb(1%, 2, 3)",
            "rgb(1e1, 2, 3)",
            "rgb(1., 2, 3)",
            "hsl(32, 100, 50)",
            "rgb(a, b, c)",
            "rgb(1,2,3,4,5)",
            "",
        ] {
            assert_eq!(parse_colour(text), None, "{text}");
        }
    }
}
