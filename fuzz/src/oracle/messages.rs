//! A message states the figures and names of its defect, and the file bears them out.

use patvox_codec::blueprint::Oddity;
use patvox_codec::pattern::DecodeError;
use patvox_codec::{Defect, Location, Problem};
use serde_json::Value;

use crate::reference::json::{items, members};

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// A name as a message shows it, unless it would need escapes or be cut.
pub fn quoted(name: &str) -> String {
    let is_plain = name.len() <= 48 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_plain { format!("\"{name}\"") } else { "\"".to_owned() }
}

fn between(least: i64, most: i64) -> String {
    if least == most { format!("be {least}") } else { format!("from {least} to {most}") }
}

fn amount(allowed: &std::ops::RangeInclusive<usize>) -> String {
    match (*allowed.start(), *allowed.end()) {
        (least, most) if least == most => format!("exactly {least}"),
        (0, most) => format!("at most {most}"),
        (least, usize::MAX) => format!("at least {least}"),
        (least, most) => format!("{least} to {most}"),
    }
}

/// What a user cannot mend the fault without.
fn essentials(defect: &Defect) -> Vec<String> {
    let whole = |number: f64| {
        let is_short = number.fract() == 0.0 && number.abs() < 1e15;
        if is_short { format!("is {}", number as i64) } else { "is ".to_owned() }
    };
    match defect {
        Defect::Unexpected { found, expected, .. } => {
            assert!(!found.is_empty() && !expected.is_empty(), "{defect:?}");
            vec![found.clone(), expected.clone()]
        }
        Defect::OutOfRange { found, allowed, .. } => {
            vec![whole(*found), between(*allowed.start(), *allowed.end())]
        }
        Defect::NoSuchIndex { found, len, what, .. } => {
            vec![
                whole(*found),
                counted(*len, what, &format!("{what}s")),
                between(0, *len as i64 - 1),
            ]
        }
        Defect::Count { found, allowed, .. } => {
            vec![counted(*found, "entry", "entries"), amount(allowed)]
        }
        Defect::TextLength { found, allowed, .. } => {
            vec![counted(*found, "character", "characters"), amount(allowed)]
        }
        Defect::UnknownKey { key, allowed, .. } => {
            // Either the nearest key is offered, or all are.
            let (message, typed) = (defect.to_string(), quoted(key));
            let offered = allowed.iter().filter(|key| message.contains(&quoted(key))).count();
            assert!(
                offered == allowed.len() || offered == 1 && message.ends_with('?') || typed == "\"",
                "{message}"
            );
            let is_slip = allowed
                .iter()
                .any(|known| known.len() > 2 && key.get(..key.len().max(1) - 1) == Some(known));
            vec![typed, if is_slip { "did you mean" } else { "" }.to_owned()]
        }
        Defect::Alternatives { found, keys, .. } => {
            found.iter().chain(*keys).map(|key| quoted(key)).collect()
        }
        Defect::RepeatedKey(name) | Defect::Dangling { name, .. } | Defect::Unreachable(name) => {
            vec![quoted(name)]
        }
        Defect::Misspelt { name, nearest, .. } => {
            assert!(nearest.chars().count() <= 2 * name.chars().count() + 8, "{defect:?}");
            vec![quoted(name), quoted(nearest)]
        }
        Defect::OverBudget { budget, found, cause } => {
            assert!(*found > budget.limit() && cause.contains(' '), "{defect:?}");
            vec![
                found.to_string(),
                budget.limit().to_string(),
                format!("{budget:?}").to_lowercase(),
            ]
        }
        &Defect::TrailingBits { bitmap, base64 } => {
            let places = [(bitmap, "bitmap"), (base64, "base64")];
            places.into_iter().filter(|place| place.0).map(|place| place.1.to_owned()).collect()
        }
        Defect::Slack { bytes, fits } => vec![
            counted(*bytes, "byte follows", "bytes follow"),
            fits.map_or("slack".to_owned(), |(width, height)| format!("{width}x{height}")),
        ],
        &Defect::Pattern(DecodeError::TruncatedPayload { width, height, found }) => {
            vec![
                counted(found, "byte;", "bytes;"),
                format!("needs {}", (width * height).div_ceil(8)),
            ]
        }
        Defect::PaletteIndex { index, colours } => {
            vec![index.to_string(), format!("at index {}", colours - 1)]
        }
        Defect::Schema(0x8003) => vec!["0x8003".to_owned()],
        Defect::Schema(schema) => vec![format!("is {schema};")],
        Defect::Encoding(encoding) | Defect::InvalidText(encoding) => {
            vec![if encoding.encode("a").contains(&0) { " UTF-16" } else { " UTF-8" }.to_owned()]
        }
        _ => Vec::new(),
    }
}

pub fn states_its_defect(problem: &Problem) {
    for (defect, location) in problem.clone().into_places() {
        let message = location.describe(&defect);
        super::is_one_printable_line(&message);
        for part in essentials(&defect) {
            assert!(message.contains(&part), "{message:?} lacks {part:?}");
        }
    }
}

/// Each problem that points into `root` tells the truth about the value there.
pub fn are_borne_out(problems: &[Problem], root: &Value) {
    for (defect, location) in problems.iter().cloned().flat_map(Problem::into_places) {
        let pointer = location.pointer.as_deref().filter(|_| location.offset.is_none());
        // A repeated key may be in a value that a later one replaces.
        if let Some((pointer, value)) = pointer.and_then(|at| Some((at, root.pointer(at)?)))
            && !matches!(defect, Defect::RepeatedKey(_))
        {
            assert!(is_true_of(&defect, pointer, value), "{defect:?} is not true of {pointer}");
            names_its_owner(&location, pointer, root);
        }
    }
}

fn is_true_of(defect: &Defect, pointer: &str, value: &Value) -> bool {
    let last = pointer.rsplit('/').next().unwrap_or_default();
    let is_named = |field: &str| match last {
        _ if pointer.is_empty() => field == "the file",
        "x" | "y" | "z" => field.ends_with(&format!(".{last}")),
        _ if last.len() > 32 || quoted(last) == "\"" || last.is_empty() => field.starts_with('"'),
        _ => field == last || field.ends_with(&format!("[{last}]")),
    };
    let is_named_by_key = |field: &str| field == "name" && last != "name";
    match defect {
        Defect::Unexpected { field, found, .. }
            if field.starts_with("a key") || is_named_by_key(field) =>
        {
            found.starts_with(&quoted(last))
        }
        Defect::Unexpected { found, .. } => match value {
            // A name or a number may be put in other words.
            Value::String(_) | Value::Number(_) => true,
            Value::Array(_) => found.starts_with("an array"),
            Value::Object(_) => found.starts_with("an object"),
            plain => found.parse::<Value>().is_ok_and(|said| said == *plain),
        },
        Defect::OutOfRange { found, allowed, .. } => {
            value.as_f64() == Some(*found)
                && !(found.fract() == 0.0 && allowed.contains(&(*found as i64)))
        }
        Defect::NoSuchIndex { found, .. } => value.as_f64() == Some(*found),
        Defect::Count { field, found, allowed } => {
            is_named(field) && *found == items(value).len() && !allowed.contains(found)
        }
        Defect::OneForEach { found, needed, .. } => *found == items(value).len() && found != needed,
        Defect::TextLength { field, found, allowed } => {
            let key = last.replace("~1", "/").replace("~0", "~");
            let text = if is_named_by_key(field) { Some(&*key) } else { value.as_str() };
            text.is_none_or(|text| text.chars().count() == *found) && !allowed.contains(found)
        }
        Defect::MissingKey { field, key } => is_named(field) && value.get(key).is_none(),
        Defect::UnknownKey { key, allowed, .. } => {
            pointer.ends_with(&crate::reference::json::step(key)) && !allowed.contains(&&**key)
        }
        Defect::Alternatives { found, .. } => {
            found.len() != 1 && found.iter().all(|key| members(value).any(|(has, _)| has == *key))
        }
        Defect::RepeatedCell(cell) => {
            (0..3).all(|axis| value[axis].as_f64() == Some(cell[axis].into()))
        }
        Defect::Oddity(Oddity::Buried { cut, top }) => {
            value.as_f64() == Some(*cut as f64) && top < cut
        }
        _ => true,
    }
}

/// A message starts with its frame, clip, state, bone or zone, since a file may be one line.
fn names_its_owner(location: &Location, pointer: &str, root: &Value) {
    let lists = [
        ("/frames/", "frame"),
        ("/behavior/clips/", "clip"),
        ("/behavior/states/", "state"),
        ("/skeleton/bones/", "bone"),
        ("/zones/zones/", "zone"),
    ];
    for (list, noun) in lists {
        let inside = pointer.strip_prefix(list).and_then(|rest| rest.split_once('/'));
        let Some(((position, _), owner)) = inside.zip(location.owner.as_deref()) else { continue };
        let entry = root.pointer(&[list, position].concat()).unwrap_or_default();
        let label = ["name", "id"]
            .into_iter()
            .find_map(|key| entry[key].as_str().filter(|it| !it.is_empty()));
        let label = label.filter(|_| noun != "frame").map_or(position.to_owned(), quoted);
        assert!(owner.starts_with(&format!("{noun} {label}")), "{pointer} is not in {owner}");
    }
    let is_in_a_frame = pointer.starts_with("/frames/") && pointer.matches('/').count() > 2;
    assert!(
        location.owner.is_some() || !is_in_a_frame || !root["frames"].is_array(),
        "{pointer} has no frame"
    );
}
