//! Small curves and smoothers that the cosmetic code shares.

use crate::sim::TICK_RATE;

/// One tick, in seconds.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;

/// 0 to 1, starting and ending gently.
pub fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 0 to 1, starting at once and ending gently.
pub fn out(t: f32) -> f32 {
    1.0 - (1.0 - t.clamp(0.0, 1.0)).powi(2)
}

/// `value` moved by at most `step` towards `target`.
pub fn toward(value: f32, target: f32, step: f32) -> f32 {
    target.clamp(value - step, value + step)
}

/// The share of something that takes `seconds` which passes in one tick. No time means all at once.
pub fn per_tick(seconds: f32) -> f32 {
    TICK / seconds.max(TICK)
}

/// The share of a gap to close each tick so that 95% of it is gone after `seconds`.
pub fn closing(seconds: f32) -> f32 {
    1.0 - (-3.0 * TICK / seconds.max(1e-6)).exp()
}
