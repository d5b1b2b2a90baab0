//! Moving platforms. Each is a function of the room's clock, so they hold no state and far ones cost nothing.

use super::Rules;
use super::fixed::{Fx, ONE, Rect, per_tick};
use crate::level::Track;

#[derive(Clone, Copy, Debug)]
pub struct Platform {
    pub track: Track,
    /// Everywhere that it ever is.
    pub bounds: Rect,
    /// A drone travels in the same way, at a pace of its own.
    is_drone: bool,
}

impl Platform {
    pub(super) fn new(track: Track) -> Self {
        let bounds = Self::along(track, -track.back * ONE).union(Self::along(track, track.ahead * ONE));
        Self { track, bounds, is_drone: false }
    }

    pub(super) fn drone(track: Track) -> Self {
        Self { is_drone: true, ..Self::new(track) }
    }

    /// The distance that it covers in a tick.
    fn pace(&self, rules: &Rules) -> i64 {
        per_tick(if self.is_drone { rules.drone_speed } else { rules.platform_speed }).into()
    }

    fn along(track: Track, offset: Fx) -> Rect {
        let home = Rect::tiles(track.corner, track.width, track.height);
        if track.upright { home.shifted(0, offset) } else { home.shifted(offset, 0) }
    }

    /// The rail's length and the length of a lap, with each pause counted as distance.
    fn lap(&self, rules: &Rules) -> (i64, i64) {
        let length = i64::from((self.track.back + self.track.ahead) * ONE);
        let pause = if self.is_drone { rules.drone_pause } else { rules.platform_pause };
        (length, 2 * (length + i64::from(pause) * self.pace(rules)))
    }

    /// How far round its lap it is when the room's clock reads `clock`.
    pub fn progress(&self, clock: u32, rules: &Rules) -> i64 {
        let gone = i64::from(clock) * self.pace(rules);
        (i64::from(self.track.back * ONE) + gone) % self.lap(rules).1.max(1)
    }

    /// Where it is when the room's clock reads `clock`. It sets off right or down from where it was typed.
    pub fn rect(&self, clock: u32, rules: &Rules) -> Rect {
        let (length, lap) = self.lap(rules);
        let back = i64::from(self.track.back * ONE);
        let gone = self.progress(clock, rules);
        let place = if gone < lap / 2 { gone.min(length) } else { (length + lap / 2 - gone).max(0) };
        Self::along(self.track, (place - back) as Fx)
    }
}
