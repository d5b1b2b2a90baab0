//! How much of a frame a review in the background may take.

use super::FrameInput;
use crate::platform;

/// Merely preparing a map of more tiles than this would drop frames, so it is checked only on request.
pub const AUTOMATIC_TILES: i32 = 100_000;
/// Work, in simulated ticks, between two looks at the clock.
pub const SLICE: u64 = 1_000;
/// The share of each frame that the work takes, and the longest frame for which that holds, in seconds.
const SHARE: f64 = 0.5;
const LONGEST_FRAME: f64 = 0.1;

pub struct Allowance {
    end: f64,
}

impl Allowance {
    /// From now on.
    pub fn of_frame(input: &FrameInput) -> Self {
        Self { end: platform::now() + input.seconds.min(LONGEST_FRAME) * SHARE }
    }

    pub fn is_spent(&self) -> bool {
        platform::now() >= self.end
    }
}
