//! Vertical motion: jumps of every kind, and gravity.

use super::fixed::{Fx, mul};
use super::player::any_left;
use super::step::Tick;
use super::{Cause, Event, Input, Mode};
use crate::level::Tile;

impl Tick<'_> {
    pub(super) fn jump(&mut self) {
        if self.state.player.timers.jump_buffer > 0 {
            self.spend_jump_press();
        }
    }

    /// One press is one jump: from the ground if it can be, else from a wall, else in the air.
    fn spend_jump_press(&mut self) {
        let rules = self.rules;
        let player = self.state.player;
        if self.drop_through() || !self.has_headroom() {
            return;
        }
        if rules.allow_jump && player.timers.coyote > 0 {
            self.jump_from_ground();
        } else if let Some(side) = self.wall_to_jump_from() {
            self.take_off(Cause::WallJump, rules.wall_jump_speed, Event::WallJump);
            self.launch_sideways(-side, rules.wall_jump_push, rules.wall_jump_lock.max(1));
        } else if rules.allow_jump && any_left(player.air_jumps_used, rules.air_jumps) {
            self.take_off(Cause::AirJump, rules.jump_speed, Event::AirJump);
            self.state.player.air_jumps_used = player.air_jumps_used.saturating_add(1);
            self.state.player.drift = player.drift;
        }
    }

    fn jump_from_ground(&mut self) {
        let rules = self.rules;
        let before = self.state.player;
        let cause = match before.grounded {
            false => Cause::CoyoteJump,
            true if before.timers.jump_buffer > rules.jump_buffer => Cause::Jump,
            true => Cause::BufferedJump,
        };
        // So far this tick, the push is the motion of a platform underfoot.
        let drift = before.push.0 + self.belt_speed();
        let boost = (-before.push.1 * Fx::from(before.gravity)).max(0);
        self.take_off(cause, rules.jump_speed + boost, Event::Jump);
        self.state.player.drift = drift;
        self.state.player.push = (0, 0);

        let dash = self.dash_speeds().0;
        let side = Fx::from(before.aim.0);
        let kept = mul(dash.abs(), rules.dash_jump_keep);
        if before.timers.long_jump > 0 && self.input.x() != -side && kept > (before.vx * side).max(0) {
            self.launch_sideways(side, kept, 1);
        }
    }

    fn take_off(&mut self, cause: Cause, speed: Fx, event: Event) {
        self.transition(cause);
        let player = &mut self.state.player;
        player.lift_off();
        player.end_jump();
        player.set_fall_speed(-speed);
        player.can_cut = true;
        player.timers.lift = self.rules.jump_hold_time;
        player.timers.jump_buffer = 0;
        self.events.emit(event);
    }

    /// Sends the player to one side, with steering ignored for `ticks`.
    pub(super) fn launch_sideways(&mut self, side: i32, speed: Fx, ticks: u16) {
        let player = &mut self.state.player;
        player.facing = side as i8;
        player.locked_vx = speed * side;
        player.timers.lock = ticks;
    }

    /// Down and Jump on a one-way platform. In a slide, Jump is a jump.
    fn drop_through(&mut self) -> bool {
        let player = self.state.player;
        if player.floor != Tile::OneWay || player.mode == Mode::Slide || !self.holds_down() {
            return false;
        }
        // Once it is not wholly above the platform, the body is no longer held.
        let sunk = player.body().shifted(0, player.gravity.into());
        let free = self.solids().is_free(sunk);
        if free {
            let player = &mut self.state.player;
            player.place(sunk);
            player.lift_off();
            player.timers.jump_buffer = 0;
            player.timers.slide_buffer = 0;
        }
        free
    }

    /// Applies gravity. Returns the mean of the old and new velocity, so that arcs match their closed form.
    pub(super) fn fall(&mut self) -> Fx {
        let rules = self.rules;
        let held = self.input.has(Input::JUMP);
        let down = self.holds_down();
        let player = &mut self.state.player;
        let mut speed = player.fall_speed();
        if player.can_cut && (!held || speed >= 0) {
            speed = if speed < 0 { mul(speed, rules.jump_cut) } else { speed };
            player.can_cut = false;
            player.timers.lift = 0;
        }
        let most = match player.mode {
            Mode::WallSlide => rules.wall_slide_speed,
            _ if down => rules.fast_fall,
            _ => rules.max_fall,
        };
        let next = most.min(speed + rules.pull(speed, held, player.timers.lift > 0));
        player.set_fall_speed(next);
        (speed.min(most) + next) / 2 * Fx::from(player.gravity)
    }
}
