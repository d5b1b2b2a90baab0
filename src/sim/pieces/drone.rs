//! Drones: barriers that shuttle on a rail. Each is a function of the room's clock, as a platform is.

use super::Touch;
use crate::level::Tile;
use crate::sim::step::Tick;
use crate::sim::{Cause, ONE, Platform, Rect, Rules};

impl Platform {
    /// The part of a drone that hurts.
    pub fn hazard_box(&self, clock: u32, rules: &Rules) -> Rect {
        self.rect(clock, rules).inset(ONE * 3 / 16, ONE * 3 / 16)
    }
}

impl Tick<'_> {
    pub(in crate::sim) fn touch_drones(&mut self, body: Rect) -> Touch {
        let mut outcome = Touch::Nothing;
        for drone in self.stage.fixtures.drones.by(body.cell()).filter(|drone| drone.bounds.overlaps(body)) {
            let area = drone.hazard_box(self.state.clock, self.rules);
            outcome = outcome.or(self.meet_danger(Tile::Drone, area, Cause::Rammed));
        }
        outcome
    }
}
