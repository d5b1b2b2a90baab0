//! Sideways motion: running, sprinting, crouching and sliding, and the outside forces that add to it.

use super::fixed::{Fx, approach};
use super::step::Tick;
use super::{Cause, Event, Input, Mode};
use crate::level::{Tile, Zone};
use crate::tuning::unit::DashStyle;

impl Tick<'_> {
    /// The direction that the player is steering in.
    pub(super) fn steering(&self) -> i32 {
        if self.rules.allow_move { self.input.x() } else { 0 }
    }

    pub(super) fn face(&mut self) {
        let player = &mut self.state.player;
        let committed =
            player.timers.lock > 0 || matches!(player.mode, Mode::Dash | Mode::Slide | Mode::Climb);
        if self.input.x() != 0 && !committed {
            player.facing = self.input.x() as i8;
        }
    }

    /// The runner's present speed.
    pub(super) fn pace(&self) -> Fx {
        self.rules.pace(self.state.player.x - self.stage.start_x)
    }

    fn top_speed(&self) -> Fx {
        let rules = self.rules;
        let sprinting =
            rules.dash_style == DashStyle::Sprint && rules.allow_dash && self.input.has(Input::DASH);
        match (self.stage.runner, sprinting) {
            (true, true) => self.pace().max(rules.dash_speed),
            (true, false) => self.pace(),
            (false, _) if self.state.player.low => rules.crawl_speed,
            (false, true) => rules.dash_speed,
            (false, false) => rules.run_speed,
        }
    }

    pub(super) fn steer(&mut self) {
        let rules = self.rules;
        let direction = self.steering();
        let top = self.top_speed();
        let player = &mut self.state.player;
        if player.timers.lock > 0 {
            player.vx = player.locked_vx;
            return;
        }
        if player.mode == Mode::Slide && !self.stage.runner {
            let share = i64::from(player.timers.mode.min(rules.slide_time));
            let extra = i64::from(rules.slide_speed - rules.slide_end_speed) * share
                / i64::from(rules.slide_time.max(1));
            player.vx = (rules.slide_end_speed + extra as Fx) * Fx::from(player.facing);
            return;
        }
        let grip = match player.floor {
            Tile::Air => &rules.air,
            Tile::Ice => &rules.ice,
            _ => &rules.ground,
        };
        let speed = player.vx * direction;
        player.vx = if direction == 0 {
            approach(player.vx, 0, grip.decel)
        } else if speed < 0 {
            approach(player.vx, 0, grip.turn)
        } else if speed < top {
            top.min(speed + rules.eased(grip.accel, top - speed)) * direction
        } else {
            top.max(speed - if player.low { grip.decel } else { rules.overspeed_decel }) * direction
        };
        if player.drift * direction < 0 {
            player.drift = approach(player.drift, 0, grip.accel);
        }
    }

    /// The velocity that wind and a conveyor add on this tick.
    pub(super) fn outside_forces(&mut self, zone: Zone) -> (Fx, Fx) {
        let belt = self.belt_speed();
        let wind = self.rules.wind_speed;
        let player = &mut self.state.player;
        let (x, y) = match zone {
            Zone::None | Zone::Flip => (belt, 0),
            Zone::WindLeft => (belt - wind, 0),
            Zone::WindRight => (belt + wind, 0),
            // Lifting a standing or wall-sliding body would only make it hop on the spot.
            Zone::WindUp => (belt, if player.grounded || player.mode == Mode::WallSlide { 0 } else { -wind }),
        };
        player.push = (player.push.0 + x, player.push.1 + y);
        (x, y)
    }

    pub(super) fn belt_speed(&self) -> Fx {
        let floor = self.state.player.floor;
        (Fx::from(floor == Tile::BeltRight) - Fx::from(floor == Tile::BeltLeft)) * self.rules.conveyor_speed
    }

    pub(super) fn crouch_or_slide(&mut self) {
        let player = &self.state.player;
        if player.low
            || (player.mode == Mode::Ground && (player.timers.slide_buffer > 0 || self.holds_down()))
        {
            self.change_posture();
        }
    }

    fn change_posture(&mut self) {
        let rules = self.rules;
        let down = self.holds_down();
        let player = self.state.player;
        let running =
            player.vx != 0 && player.vx.abs() >= rules.run_speed / 2 && player.vx * self.input.x() >= 0;
        // The runner cannot slow to a crawl, so landing with Down held is a slide too.
        let asked = player.timers.slide_buffer > 0 || (self.stage.runner && down);
        match player.mode {
            Mode::Ground if !player.grounded => {}
            Mode::Ground if asked && running && rules.allow_slide => {
                self.transition(Cause::Slid);
                let player = &mut self.state.player;
                player.timers.slide_buffer = 0;
                player.timers.mode = rules.slide_time;
                player.facing = player.vx.signum() as i8;
                self.events.emit(Event::Slide);
            }
            Mode::Ground if down => self.transition(Cause::Crouched),
            Mode::Slide => {
                // The runner's slide lasts as long as they are down.
                let kept = player.timers.mode > 0 || (self.stage.runner && (down || !self.has_headroom()));
                if !kept
                    || !player.grounded
                    || player.blocked != 0
                    || self.input.x() == -i32::from(player.facing)
                {
                    self.transition(Cause::SlideEnded);
                    self.stand_up();
                }
            }
            Mode::Crouch => self.stand_up(),
            _ => {}
        }
    }

    fn stand_up(&mut self) {
        let grounded = self.state.player.grounded;
        if !(grounded && self.holds_down()) && self.has_headroom() {
            self.transition(if grounded { Cause::Stood } else { Cause::StoodInAir });
        }
    }
}
