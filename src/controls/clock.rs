//! Turns uneven frames into whole ticks.

use crate::sim::TICK_RATE;

/// The most that is caught up after a stall, in seconds.
const LONGEST_FRAME: f64 = 0.1;

/// The part of a frame's wall-clock `seconds` that counts: a stall is cut short, and time never runs backwards.
pub fn elapsed(seconds: f64) -> f64 {
    if seconds > 0.0 { seconds.min(LONGEST_FRAME) } else { 0.0 }
}

/// The accumulator.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// 1 is real time. It changes how often ticks run, never their length.
    pub speed: f64,
    /// The part of a tick that has passed since the last one.
    remainder: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { speed: 1.0, remainder: 0.0 }
    }
}

impl Clock {
    /// How many ticks to run for a frame that took `seconds`.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        // Without this, rounding would turn an exact 60 Hz into frames of one tick and of three.
        const ROUNDING: f64 = 1e-6;
        self.remainder += elapsed(seconds) * self.speed.max(0.0) * TICK_RATE as f64;
        let ticks = (self.remainder + ROUNDING).floor();
        self.remainder -= ticks;
        ticks as u32
    }

    /// How far to draw between the last two ticks, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.remainder.max(0.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_is_120_ticks_at_any_frame_rate() {
        for rate in [24, 30, 60, 75, 144, 240, 1000] {
            let mut clock = Clock::default();
            let ticks: u32 = (0..rate * 60).map(|_| clock.advance(1.0 / f64::from(rate))).sum();
            assert_eq!(ticks, 120 * 60, "{rate} fps");
        }
    }

    #[test]
    fn a_stall_is_clamped_and_a_backwards_clock_counts_as_nothing() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(2.0), 12);
        assert_eq!(clock.advance(f64::INFINITY), 12);
        assert_eq!(clock.advance(-3600.0), 0);
        assert_eq!(clock.advance(f64::NAN), 0);
        assert_eq!(clock.advance(1.0 / 60.0), 2);
    }

    #[test]
    fn slow_motion_runs_fewer_ticks_and_blends_between_them() {
        let mut clock = Clock { speed: 0.2, ..Clock::default() };
        let frames = [(); 5].map(|()| (clock.advance(1.0 / 60.0), (clock.blend() * 10.0).round() as u32));
        assert_eq!(frames, [(0, 4), (0, 8), (1, 2), (0, 6), (1, 0)]);
    }
}
