//! Tells a commented settings file, such as a `tsconfig.json`, from damaged JSON.

/// `text` without its comments and trailing commas, if it has any comments.
pub(super) fn strip(text: &str) -> Option<String> {
    let (mut plain, mut rest, mut commented) = (String::with_capacity(text.len()), text, false);
    while let Some(at) = rest.find(['"', '/', ']', '}']) {
        plain.push_str(&rest[..at]);
        rest = &rest[at..];
        if let Some(comment) = rest.strip_prefix("//") {
            (rest, commented) = (comment.split_once('\n').map_or("", |(_, rest)| rest), true);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            (rest, commented) = (comment.split_once("*/")?.1, true);
        } else {
            if rest.starts_with([']', '}']) {
                let kept = plain.trim_ascii_end();
                plain.truncate(kept.strip_suffix(',').unwrap_or(kept).len());
            }
            let (token, after) =
                rest.split_at(if rest.starts_with('"') { string_len(rest)? } else { 1 });
            plain.push_str(token);
            rest = after;
        }
    }
    commented.then(|| plain + rest)
}

fn string_len(text: &str) -> Option<usize> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    strings.next()?.ok().map(|_| strings.byte_offset())
}

#[cfg(test)]
mod tests {
    use super::strip;

    #[test]
    fn comments_and_trailing_commas_go_but_strings_stay() {
        let text = "{ // one\n \"a\\\"//\": [1, /* two */ ], }";
        assert_eq!(strip(text).as_deref(), Some("{  \"a\\\"//\": [1]}"));
    }

    #[test]
    fn a_trailing_comma_alone_is_damage() {
        assert_eq!(strip("[1,]"), None);
    }
}
