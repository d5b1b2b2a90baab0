//! The burst dash: windup, launch, flight and end.

use super::fixed::{DIAGONAL, Fx, mul};
use super::step::Tick;
use super::{Cause, Event, Mode};
use crate::tuning::unit::{CooldownFrom, DashAim, DashStyle};

impl Tick<'_> {
    pub(super) fn start_dash(&mut self) {
        let player = &self.state.player;
        if player.timers.dash_buffer > 0
            && self.rules.dash_style == DashStyle::Burst
            && player.can_dash(self.rules)
        {
            self.wind_up();
        }
        if self.state.player.mode == Mode::Windup && self.state.player.timers.mode == 0 {
            self.launch();
        }
    }

    fn wind_up(&mut self) {
        if !self.has_headroom() {
            return;
        }
        self.transition(Cause::DashPressed);
        let player = &mut self.state.player;
        player.end_jump();
        (player.vx, player.vy) = (0, 0);
        player.timers.dash_buffer = 0;
        player.timers.mode = self.rules.dash_windup;
        player.dashes_used = player.dashes_used.saturating_add(1);
        self.face();
    }

    fn launch(&mut self) {
        self.transition(Cause::Launched);
        let rules = self.rules;
        let player = &mut self.state.player;
        player.aim = match (self.input.x() as i8, self.input.y() as i8) {
            (x, y) if y != 0 && rules.dash_aim == DashAim::EightWay => (x, y),
            _ => (player.facing, 0),
        };
        if player.aim.1 == -player.gravity {
            player.lift_off();
        }
        let wait = if rules.dash_cooldown_from == CooldownFrom::End { rules.dash_time } else { 0 };
        player.timers.cooldown = rules.dash_cooldown + wait;
        player.timers.mode = rules.dash_time;
        player.timers.invincible = rules.dash_iframes;
        player.dash_age = 1;
        self.events.emit(Event::Dash);
        self.swap_shutters();
    }

    /// The velocity along the aim, the same speed in all eight directions.
    pub(super) fn dash_speeds(&self) -> (Fx, Fx) {
        let (x, y) = self.state.player.aim;
        let speed =
            if self.stage.runner { self.rules.dash_speed.max(self.pace()) } else { self.rules.dash_speed };
        let speed = if self.is_in_veil() { speed.max(self.rules.veil_speed) } else { speed };
        let speed = if x != 0 && y != 0 { mul(speed, DIAGONAL) } else { speed };
        (speed * Fx::from(x), speed * Fx::from(y))
    }

    pub(super) fn dash_velocity(&mut self) -> (Fx, Fx) {
        let (vx, vy) = self.dash_speeds();
        let weight = if self.is_in_veil() { 0 } else { self.rules.dash_gravity };
        let player = &mut self.state.player;
        let sag = mul(self.rules.gravity, weight) * Fx::from(player.gravity);
        (player.vx, player.vy) = (vx, vy + sag);
        (player.vx, player.vy)
    }

    pub(super) fn end_dash(&mut self) {
        let rules = self.rules;
        let direction = self.steering();
        let player = &mut self.state.player;
        if player.mode != Mode::Dash || player.timers.mode > 0 {
            return;
        }
        player.vx = if player.vx * direction > 0 { mul(player.vx, rules.dash_keep) } else { 0 };
        player.vy = mul(player.vy, rules.dash_keep);
        player.timers.long_jump = rules.jump_buffer + 1;
        // Down was pressed to aim, not to slide.
        player.timers.slide_buffer *= u16::from(player.aim.1 != player.gravity);
        let cause = if player.grounded { Cause::DashEndedOnGround } else { Cause::DashEndedInAir };
        self.transition(cause);
    }
}
