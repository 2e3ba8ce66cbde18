//! SHA-256, of one message or of many at once.

use std::fmt;

use sha2::{Digest as _, Sha256};

/// A SHA-256 digest. It displays as hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// The digest of one message.
    pub fn of(message: &[u8]) -> Self {
        Self(Sha256::digest(message).into())
    }

    /// The first 64 bits of the digest of some texts.
    pub(crate) fn short(parts: &[&str]) -> u64 {
        u64::from_be_bytes(Self::of(parts.join("\0").as_bytes()).0.as_chunks().0[0])
    }

    /// The digest of each message, in order.
    ///
    /// With AVX-512, messages of similar lengths are hashed sixteen at a time, so it pays to pass
    /// a hundred or more. Narrower vectors lose to the SHA instructions that `sha2` uses.
    pub fn of_each(messages: &[&[u8]]) -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        if messages.len() >= lanes::LANES
            && let Some(avx512) = fearless_simd::Level::new().as_avx512()
        {
            return lanes::hash_each(avx512, messages);
        }
        messages.iter().copied().map(Self::of).collect()
    }

    /// The digest as lowercase hex digits.
    pub fn hex(&self) -> [u8; 64] {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'a' - 10 };
        let mut hex = [0; 64];
        for (pair, byte) in hex.as_chunks_mut().0.iter_mut().zip(self.0) {
            *pair = [digit(byte >> 4), digit(byte & 15)];
        }
        hex
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.hex()))
    }
}

/// SHA-256 as in FIPS 180-4, with one message in each lane of a vector.
#[cfg(target_arch = "x86_64")]
mod lanes {
    use std::array;

    use fearless_simd::prelude::*;
    use fearless_simd::{u8x64, u32x16};

    use super::Digest;

    pub const LANES: usize = 16;
    const BLOCK: usize = 64;

    const INITIAL_STATE: [u32; 8] = [
        0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab,
        0x5be0cd19,
    ];

    const ROUND_CONSTANTS: [u32; 64] = [
        0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4,
        0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe,
        0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f,
        0x4a7484aa, 0x5cb0a9dc, 0x76f988da, 0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7,
        0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc,
        0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
        0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070, 0x19a4c116,
        0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
        0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7,
        0xc67178f2,
    ];

    pub fn hash_each(simd: impl Simd, messages: &[&[u8]]) -> Vec<Digest> {
        // A group takes as long as its longest message, so like is put with like.
        let blocks = |at: usize| block_count(messages[at]);
        let mut order = Vec::from_iter(0..messages.len());
        order.sort_unstable_by_key(|&at| blocks(at));

        let mut digests = vec![Digest([0; 32]); messages.len()];
        for group in order.rchunks(LANES) {
            let work: usize = group.iter().copied().map(blocks).sum();
            let capacity = LANES * blocks(group[group.len() - 1]);
            // Lanes that are idle a third of the time are no faster than `sha2`.
            if 3 * work <= 2 * capacity {
                group.iter().for_each(|&at| digests[at] = Digest::of(messages[at]));
                continue;
            }
            let lanes = array::from_fn(|lane| group.get(lane).map_or(&[][..], |&at| messages[at]));
            let hashed = simd.vectorize(
                #[inline(always)]
                || hash_group(simd, lanes),
            );
            group.iter().zip(hashed).for_each(|(&at, digest)| digests[at] = digest);
        }
        digests
    }

    /// The blocks of a message with its padding: a set bit, zeros, and eight bytes of length.
    fn block_count(message: &[u8]) -> usize {
        (message.len() + 1 + size_of::<u64>()).div_ceil(BLOCK)
    }

    /// Writes the one or two blocks that follow the whole blocks of `message` over zeros.
    #[inline(always)]
    fn pad(message: &[u8], tail: &mut [[u8; BLOCK]; 2]) {
        let (tail, (_, rest)) = (tail.as_flattened_mut(), message.as_chunks::<BLOCK>());
        tail[..rest.len()].copy_from_slice(rest);
        tail[rest.len()] = 0x80;
        let bits = (8 * message.len() as u64).to_be_bytes();
        tail[block_count(rest) * BLOCK - bits.len()..][..bits.len()].copy_from_slice(&bits);
    }

    #[inline(always)]
    fn hash_group<S: Simd>(simd: S, messages: [&[u8]; LANES]) -> [Digest; LANES] {
        let mut tails = [[[0; BLOCK]; 2]; LANES];
        for (message, tail) in messages.iter().zip(&mut tails) {
            pad(message, tail);
        }
        let counts = u32x16::from_fn(simd, |lane| block_count(messages[lane]) as u32);
        let mut state = INITIAL_STATE.map(|word| u32x16::splat(simd, word));
        for number in 0..counts.reduce_max() {
            let mut blocks = [u32x16::splat(simd, 0); LANES];
            for ((block, message), tail) in blocks.iter_mut().zip(messages).zip(&tails) {
                let (number, (whole, _)) = (number as usize, message.as_chunks());
                let bytes =
                    whole.get(number).unwrap_or(&tail[number.wrapping_sub(whole.len()) % 2]);
                *block = u8x64::load_array_ref(simd, bytes).bitcast::<u32x16<S>>().swap_bytes();
            }
            let unfinished = counts.simd_gt(number);
            let mixed = compress(state, transpose(blocks));
            for (word, mixed) in state.iter_mut().zip(mixed) {
                *word = unfinished.select(*word + mixed, *word);
            }
        }

        let mut digests = [Digest([0; 32]); LANES];
        for (lane, Digest(bytes)) in digests.iter_mut().enumerate() {
            for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(&state) {
                *bytes = word[lane].to_be_bytes();
            }
        }
        digests
    }

    /// Turns a vector for each message into a vector for each word.
    #[inline(always)]
    fn transpose<S: Simd>(mut rows: [u32x16<S>; LANES]) -> [u32x16<S>; LANES] {
        for _ in 0..LANES.ilog2() {
            let before = rows;
            for at in 0..LANES / 2 {
                (rows[2 * at], rows[2 * at + 1]) = before[at].interleave(before[at + LANES / 2]);
            }
        }
        rows
    }

    /// The 64 rounds. The caller adds their result to the state.
    #[inline(always)]
    fn compress<S: Simd>(mut state: [u32x16<S>; 8], mut words: [u32x16<S>; 16]) -> [u32x16<S>; 8] {
        for (pass, constants) in ROUND_CONSTANTS.as_chunks::<16>().0.iter().enumerate() {
            // Written out, so that every index is a constant and the words stay in registers.
            macro_rules! rounds {
                ($($at:literal)*) => {$(
                    if pass > 0 {
                        words[$at] = next_word(&words, $at);
                    }
                    state = round(state, words[$at] + constants[$at]);
                )*};
            }
            rounds!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        }
        state
    }

    /// The word of the schedule that replaces the one `at`, in a ring of the last sixteen.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_word<S: Simd>(words: &[u32x16<S>; 16], at: usize) -> u32x16<S> {
        let (early, late) = (words[(at + 1) % 16], words[(at + 14) % 16]);
        let sigma0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >> 3);
        let sigma1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >> 10);
        words[at] + sigma0 + words[(at + 9) % 16] + sigma1
    }

    // Inlined sixteen times without optimisation, this and `next_word` take 2 MB of stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round<S: Simd>([a, b, c, d, e, f, g, h]: [u32x16<S>; 8], word: u32x16<S>) -> [u32x16<S>; 8] {
        let (choice, majority) = (g ^ (e & (f ^ g)), (a & b) | (c & (a | b)));
        let t1 = h + word + choice + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25));
        let t2 = majority + (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22));
        [t1 + t2, a, b, c, d + t1, e, f, g]
    }

    #[inline(always)]
    fn rotate<S: Simd>(words: u32x16<S>, right: u32) -> u32x16<S> {
        (words >> right) | (words << (32 - right))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_displays_as_hex() {
        let expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        assert_eq!(Digest::of(b"abc").to_string(), expected);
    }

    #[test]
    fn many_messages_hash_as_each_does_alone() {
        let mut random = fastrand::Rng::with_seed(1);
        let bytes: Vec<_> = (0..20_000).map(|_| random.u8(..)).collect();
        let mut batches = vec![Vec::from_iter(0..200), [vec![20; 31], vec![10_000]].concat()];
        for count in [0, 1, 9, 15, 16, 17, 130] {
            batches.push((0..count).map(|_| random.usize(..1100)).collect());
        }
        for lengths in batches {
            let messages: Vec<_> =
                lengths.iter().map(|&len| &bytes[random.usize(..10_000)..][..len]).collect();
            let expected: Vec<_> = messages.iter().copied().map(Digest::of).collect();
            assert_eq!(Digest::of_each(&messages), expected);
            // The lanes are portable, so a processor without AVX-512 can test them too.
            #[cfg(target_arch = "x86_64")]
            assert_eq!(
                lanes::hash_each(fearless_simd::Level::new().as_sse2().unwrap(), &messages),
                expected
            );
        }
    }
}
