//! Finds the tiles that the player touches, and runs their rules.

use super::fixed::{ONE, Rect};
use super::pieces::{self, Touch, touch_box};
use super::stage::flag;
use super::step::Tick;
use super::{Cause, Event};

impl Tick<'_> {
    /// False if a death, a launch or the exit has ended this tick's motion.
    pub(super) fn touch_tiles(&mut self, body: Rect) -> bool {
        self.state.player.on_hazard = false;
        if body.top >= self.stage.grid.height() * ONE {
            self.die(Cause::Fell);
            return false;
        }

        self.stage.flags(body.cell()) & flag::TOUCHABLE == 0 || self.touch_closely(body)
    }

    fn touch_closely(&mut self, body: Rect) -> bool {
        let hurt = self.state.player.hurt_box();
        let gravity = self.state.player.gravity;
        let mut death = None;
        let mut launcher = None;
        let mut exit = false;
        for cell in body.cells() {
            let tile = self.stage.grid.at(cell);
            let reach = if tile.is_hazard() { hurt } else { body };
            if !touch_box(tile, cell, gravity).is_some_and(|area| area.overlaps(reach)) {
                continue;
            }
            // The assist would be no help on a long bed of spikes if it left the dash spent.
            self.state.player.on_hazard |= tile.is_hazard() && !self.rules.invincible;
            match (pieces::of(tile).touch)(self, cell) {
                Touch::Kills(cause) => death = death.or(Some(cause)),
                Touch::Finishes => exit = true,
                Touch::Launches(launch) => launcher = Some((launch, cell)),
                Touch::Nothing => {}
            }
        }
        if let Touch::Kills(cause) = self.touch_drones(body).or(self.touch_bolts(body)) {
            death = death.or(Some(cause));
        }
        if let Some(cause) = death {
            self.die(cause);
        } else if exit {
            self.state.finished = true;
            self.events.emit(Event::Exit);
        } else {
            // A launch would end the dash, and leave the body inside the veil.
            return !launcher.is_some_and(|(launch, cell)| !self.is_in_veil() && launch(self, cell));
        }
        false
    }

    pub(super) fn is_shielded(&self) -> bool {
        self.state.player.invincible() || self.rules.invincible
    }
}
