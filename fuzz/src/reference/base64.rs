//! Base64, by way of a list of bits.

const STANDARD: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const URL_SAFE: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Encodes with the URL-safe alphabet and no padding, as patterns do.
pub fn encode_url(bytes: &[u8]) -> String {
    encode(bytes, URL_SAFE)
}

/// Decodes the URL-safe alphabet without padding, whatever the last character's spare bits hold.
pub fn decode_url(text: &str) -> Option<Vec<u8>> {
    decode(text, URL_SAFE)
}

/// Encodes with the standard alphabet and padding, as blueprints do.
pub fn encode_standard(bytes: &[u8]) -> String {
    let mut text = encode(bytes, STANDARD);
    while !text.len().is_multiple_of(4) {
        text.push('=');
    }
    text
}

/// Decodes only what [`encode_standard`] could have written.
pub fn decode_standard(text: &str) -> Option<Vec<u8>> {
    decode_padded(text).filter(|bytes| encode_standard(bytes) == text)
}

/// As [`decode_standard`], whatever the last character's spare bits hold.
pub fn decode_padded(text: &str) -> Option<Vec<u8>> {
    let digits = text.trim_end_matches('=');
    decode(digits, STANDARD).filter(|_| text.len() == digits.len().next_multiple_of(4))
}

fn encode(bytes: &[u8], alphabet: &[u8; 64]) -> String {
    let mut bits: Vec<bool> = bytes.iter().flat_map(|&byte| bits_of(byte.into(), 8)).collect();
    bits.resize(bits.len().next_multiple_of(6), false);
    bits.chunks(6).map(|digit| char::from(alphabet[usize::from(number(digit))])).collect()
}

fn decode(text: &str, alphabet: &[u8; 64]) -> Option<Vec<u8>> {
    if text.len() % 4 == 1 {
        return None;
    }
    let mut bits = Vec::new();
    for character in text.bytes() {
        bits.extend(bits_of(alphabet.iter().position(|&digit| digit == character)?, 6));
    }
    Some(bits.as_chunks::<8>().0.iter().map(|byte| number(byte)).collect())
}

/// The low `count` bits of `value`, highest first.
fn bits_of(value: usize, count: usize) -> impl Iterator<Item = bool> {
    (0..count).rev().map(move |bit| (value >> bit) & 1 == 1)
}

fn number(bits: &[bool]) -> u8 {
    bits.iter().fold(0, |value, &bit| value * 2 + u8::from(bit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_form_is_padded() {
        for (plain, text) in [("", ""), ("f", "Zg=="), ("fo", "Zm8="), ("foobar", "Zm9vYmFy")] {
            assert_eq!(encode_standard(plain.as_bytes()), text);
            assert_eq!(decode_standard(text).as_deref(), Some(plain.as_bytes()));
        }
    }

    #[test]
    fn any_other_spelling_of_the_standard_form_is_refused() {
        for text in ["Zg", "Zg=", "Zg===", "Zh==", "Zg==\n", "-_-_", "===="] {
            assert_eq!(decode_standard(text), None, "{text:?}");
        }
    }
}
