//! The tide: lava, or one pink wave after another, crossing the room from behind the place where the player appeared.

use super::Touch;
use crate::level::{Tide, Tile};
use crate::sim::fixed::per_tick;
use crate::sim::step::Tick;
use crate::sim::{Cause, Fx, ONE, Rect, Rules, State};

/// Past any map, and well within fixed point.
const FAR: i64 = 4200 * ONE as i64;

/// Where a tide is at one moment. Its distances run the way that it travels: x for `right`, and minus y for `up`.
#[derive(Clone, Copy, Debug)]
pub struct TideFront {
    pub tide: Tide,
    /// The edge of the lava, or of the first wave.
    front: i64,
    gap: i64,
}

impl TideFront {
    /// The depth of a wave.
    pub const WAVE: Fx = ONE;

    pub fn of(tide: Tide, state: &State, rules: &Rules) -> Self {
        let start = Fx::from(state.props.room.tide_start) * ONE - rules.tide_lead;
        let gone = i64::from(state.clock) * i64::from(per_tick(rules.tide_speed));
        Self { tide, front: i64::from(start) + gone, gap: rules.tide_gap.into() }
    }

    /// The distances of a box's rear and front edges.
    pub fn span(&self, area: Rect) -> (Fx, Fx) {
        if self.tide.rises() { (-area.bottom, -area.top) } else { (area.left, area.right) }
    }

    /// The edge of the lava, or of the last wave whose edge is past `distance`. If none is, of the first wave.
    pub fn edge_past(&self, distance: Fx) -> Fx {
        let beyond = self.front - i64::from(distance) - 1;
        let waves = if self.tide.is_lava() || beyond < 0 { 0 } else { beyond / self.gap };
        (self.front - waves * self.gap).min(FAR) as Fx
    }

    /// The part of the tide that lies level with `area`: the lava, or the nearest wave that has reached it.
    pub fn hazard_box(&self, area: Rect) -> Rect {
        let (rear, _) = self.span(area);
        let edge = self.edge_past(rear);
        let back = if self.tide.is_lava() { rear.min(edge) - ONE } else { edge - Self::WAVE };
        if self.tide.rises() {
            Rect { top: -edge, bottom: -back, ..area }
        } else {
            Rect { left: back, right: edge, ..area }
        }
    }
}

impl Tick<'_> {
    pub fn restart_tide(&mut self) {
        let Some(tide) = self.stage.fixtures.tide else { return };
        let checkpoint = self.state.checkpoint;
        self.state.props.room.tide_start = if tide.rises() { -checkpoint.y - 1 } else { checkpoint.x } as i16;
    }

    pub(in crate::sim) fn touch_tide(&mut self) -> Touch {
        let Some(tide) = self.stage.fixtures.tide else { return Touch::Nothing };
        let hurt = self.state.player.hurt_box();
        let danger = TideFront::of(tide, self.state, self.rules).hazard_box(hurt);
        if !tide.is_lava() {
            self.meet_danger(Tile::Barrier, danger, Cause::Swept)
        } else if danger.overlaps(hurt) {
            Touch::Kills(Cause::Burnt)
        } else {
            Touch::Nothing
        }
    }
}
