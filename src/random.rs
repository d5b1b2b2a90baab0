//! Seeded randomness. The simulation uses none; each user owns its stream.

/// Scrambles a number so that every bit of it affects every bit of the result (SplitMix64's finaliser).
#[inline]
pub const fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// Stands for a text. It is the same on every system and in every version, since drafts and saves keep it.
pub fn digest(text: &str) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
    text.as_bytes().chunks(7).fold(0, |digest, bytes| mix(digest ^ word(bytes)))
}

/// Folds small numbers into one, more cheaply than [`mix`] would and less evenly.
#[inline]
pub fn fold<const N: usize>(start: u64, parts: [i32; N]) -> u64 {
    parts.into_iter().fold(start, |sum, part| sum.wrapping_mul(0x0001_0003).wrapping_add(part as u64))
}

/// A stream of random numbers that is the same on every platform.
#[derive(Clone, Debug, Default)]
pub struct Random(u64);

impl Random {
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A stream that belongs to one place, for detail that must not change between frames.
    pub const fn at(x: i32, y: i32, salt: u64) -> Self {
        Self(mix(((x as u32 as u64) << 32 | y as u32 as u64) ^ mix(salt)))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    /// A whole number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        (((self.bits() >> 32) * count as u64) >> 32) as usize
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }
}
