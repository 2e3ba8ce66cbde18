//! The two base64 dialects, on the vectorised engine where there is one.

use std::sync::LazyLock;

use base64::engine::general_purpose::{NO_PAD, PAD};
use base64::engine::{Engine as _, GeneralPurposeConfig};
use base64::{DecodeError, DecodeSliceError};

use crate::Base64Error;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod engine {
    pub use base64::engine::Simd as Engine;
    pub const STANDARD: fn(super::GeneralPurposeConfig) -> Engine = Engine::standard;
    pub const URL_SAFE: fn(super::GeneralPurposeConfig) -> Engine = Engine::url_safe;
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod engine {
    use base64::alphabet;
    pub use base64::engine::GeneralPurpose as Engine;
    type New = fn(super::GeneralPurposeConfig) -> Engine;
    pub const STANDARD: New = |config| Engine::new(&alphabet::STANDARD, config);
    pub const URL_SAFE: New = |config| Engine::new(&alphabet::URL_SAFE, config);
}

/// Blueprints: the standard alphabet, padded.
pub(crate) static STANDARD: LazyLock<Dialect> =
    LazyLock::new(|| Dialect::new(engine::STANDARD, PAD));

/// Patterns: the URL alphabet, unpadded.
pub(crate) static URL: LazyLock<Dialect> = LazyLock::new(|| Dialect::new(engine::URL_SAFE, NO_PAD));

pub(crate) struct Dialect {
    strict: engine::Engine,
    ignoring_spare_bits: engine::Engine,
}

pub(crate) struct Decoded {
    pub len: usize,
    /// The last character has bits set that belong to no byte.
    pub spare_bits: bool,
}

impl Dialect {
    fn new(
        engine: fn(GeneralPurposeConfig) -> engine::Engine,
        config: GeneralPurposeConfig,
    ) -> Self {
        let ignoring_spare_bits = engine(config.with_decode_allow_trailing_bits(true));
        Self { strict: engine(config), ignoring_spare_bits }
    }

    /// Room for whatever `chars` characters decode to.
    pub fn capacity(chars: usize) -> usize {
        base64::decoded_len_estimate(chars)
    }

    /// Decodes the part of `text` in `range` into `out`, which has at least its
    /// [`capacity`](Self::capacity).
    pub fn decode(
        &self,
        text: &str,
        range: std::ops::Range<usize>,
        out: &mut [u8],
    ) -> Result<Decoded, Base64Error> {
        let (start, part) = (range.start, &text.as_bytes()[range]);
        let mut result = self.strict.decode_slice(part, out);
        let spare_bits = matches!(
            result,
            Err(DecodeSliceError::DecodeError(DecodeError::InvalidLastSymbol { .. }))
        );
        if spare_bits {
            result = self.ignoring_spare_bits.decode_slice(part, out);
        }
        match result {
            Ok(len) => Ok(Decoded { len, spare_bits }),
            Err(DecodeSliceError::DecodeError(DecodeError::InvalidByte(at, _))) => {
                Err(Base64Error::character(text, start + at))
            }
            Err(DecodeSliceError::DecodeError(DecodeError::InvalidPadding)) => {
                Err(Base64Error::Padding)
            }
            Err(_) => Err(Base64Error::Length),
        }
    }

    pub fn decode_to_vec(&self, text: &str) -> Result<(Vec<u8>, bool), Base64Error> {
        let mut bytes = vec![0; Self::capacity(text.len())];
        let decoded = self.decode(text, 0..text.len(), &mut bytes)?;
        bytes.truncate(decoded.len);
        Ok((bytes, decoded.spare_bits))
    }

    /// Encodes into `out`, if that has room.
    pub fn encode_into<'o>(&self, bytes: &[u8], out: &'o mut [u8]) -> Option<&'o [u8]> {
        self.strict.encode_slice(bytes, out).ok().map(|len| &out[..len])
    }

    pub fn encode(&self, bytes: &[u8]) -> String {
        self.strict.encode(bytes)
    }
}
