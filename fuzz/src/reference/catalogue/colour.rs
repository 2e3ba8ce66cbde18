//! The colours that the game can read.

use crate::reference::json::is_blank;

pub fn is_colour(text: &str) -> bool {
    let text = text.trim_matches(is_blank).to_ascii_lowercase();
    if let Some(digits) = text.strip_prefix('#') {
        return [3, 4, 6, 8].contains(&digits.len())
            && digits.bytes().all(|b| b.is_ascii_hexdigit());
    }
    let Some((name, inside)) = text.strip_suffix(')').and_then(|text| text.split_once('(')) else {
        return false;
    };
    let Some([first, second, third]) = channels(inside) else { return false };
    match name {
        "rgb" | "rgba" => {
            [is_number, is_percentage].iter().any(|is| [first, second, third].into_iter().all(is))
        }
        "hsl" | "hsla" => is_angle(first) && is_percentage(second) && is_percentage(third),
        "lch" => {
            !inside.contains(',') && is_percentage(first) && is_number(second) && is_angle(third)
        }
        _ => false,
    }
}

/// The three channels of `1, 2, 3, 0.5` or `1 2 3 / 50%`, if the alpha is sound or absent.
fn channels(inside: &str) -> Option<[&str; 3]> {
    let (mut parts, alpha): (Vec<_>, _) = if inside.contains(',') {
        let mut parts = Vec::from_iter(inside.split(','));
        let alpha = if parts.len() == 4 { parts.pop() } else { None };
        (parts, alpha)
    } else {
        let (opaque, alpha) =
            inside.split_once('/').map_or((inside, None), |(it, a)| (it, Some(a)));
        (opaque.split(is_blank).filter(|part| !part.is_empty()).collect(), alpha)
    };
    parts.iter_mut().for_each(|part| *part = part.trim_matches(is_blank));
    let alpha = alpha.map(|alpha| alpha.trim_matches(is_blank));
    parts.try_into().ok().filter(|_| alpha.is_none_or(|it| is_number(it) || is_percentage(it)))
}

fn is_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (whole, last) = unsigned.split_once('.').unwrap_or(("", unsigned));
    !last.is_empty() && whole.bytes().chain(last.bytes()).all(|byte| byte.is_ascii_digit())
}

fn is_percentage(text: &str) -> bool {
    text.strip_suffix('%').is_some_and(is_number)
}

fn is_angle(text: &str) -> bool {
    ["", "deg", "rad", "grad", "turn"]
        .iter()
        .any(|unit| text.strip_suffix(unit).is_some_and(is_number))
}
