//! The units of time and length that tunings are converted to and the simulation counts in.

/// Ticks in a second.
pub const TICK_RATE: u32 = 120;

/// A length in tiles, a speed in tiles a second, or a plain factor, times [`ONE`].
pub type Fx = i32;

/// The largest map then takes 30 bits, which leaves room for sums.
pub const SHIFT: u32 = 18;
pub const ONE: Fx = 1 << SHIFT;

pub const fn from_f64(value: f64) -> Fx {
    (value * ONE as f64).round() as Fx
}

pub const fn to_f64(value: Fx) -> f64 {
    value as f64 / ONE as f64
}

pub const fn to_f32(value: Fx) -> f32 {
    to_f64(value) as f32
}
