//! Wall slides, wall jumps and climbing.

use super::fixed::{Fx, ONE, Rect};
use super::step::Tick;
use super::{Cause, Input, Mode, Player};

/// How far from a wall Grab still catches it.
const GRAB_REACH: Fx = ONE / 4;
/// Climbing up tires this many times as fast as hanging.
const CLIMB_EFFORT: u16 = 4;
/// Sideways speed of the hop over the top.
const HOP_SPEED: Fx = 6 * ONE;

impl Player {
    /// The body without its lowest half tile, so that a wall beside the feet alone cannot be held.
    pub fn grip_box(&self) -> Rect {
        self.body().inset(0, ONE / 4).shifted(0, -ONE / 4 * Fx::from(self.gravity))
    }

    /// The share of stamina that is left, from 0 to 1.
    pub fn stamina(&self, rules: &super::Rules) -> f32 {
        (1.0 - f32::from(self.fatigue) / f32::from((rules.climb_stamina * CLIMB_EFFORT).max(1))).max(0.0)
    }
}

impl Tick<'_> {
    /// The side with a wall near enough to jump from, the side faced first.
    pub(super) fn wall_to_jump_from(&self) -> Option<i32> {
        let player = &self.state.player;
        let allowed = self.rules.allow_wall_jump && !self.stage.runner && !player.grounded;
        let facing = i32::from(player.facing);
        let is_near = |side| self.solids().wall(player.body(), side, self.rules.wall_jump_reach).is_some();
        [facing, -facing].into_iter().find(|&side| allowed && is_near(side))
    }

    pub(super) fn hold_walls(&mut self) {
        let player = &self.state.player;
        let on_wall = matches!(player.mode, Mode::WallSlide | Mode::Climb);
        if on_wall || (player.blocked != 0 && !player.grounded) || self.input.has(Input::GRAB) {
            self.change_hold();
        }
    }

    fn change_hold(&mut self) {
        let rules = self.rules;
        let player = self.state.player;
        let side = i32::from(player.facing);
        let grabbing = rules.allow_climb && self.input.has(Input::GRAB);
        let tired = player.fatigue >= rules.climb_stamina * CLIMB_EFFORT;
        let up = self.input.y() == -i32::from(player.gravity);
        let wall = |reach| self.solids().wall(player.grip_box(), side, reach);
        if player.mode == Mode::Climb {
            match wall(GRAB_REACH) {
                _ if player.grounded && !up => self.transition(Cause::Landed),
                _ if !grabbing => self.transition(Cause::LeftWall),
                None if up && self.solids().can_move(player.grip_box(), side * GRAB_REACH, 0) => {
                    self.hop(side)
                }
                None => self.transition(Cause::LeftWall),
                Some(_) if tired => self.transition(Cause::Tired),
                Some(_) => {}
            }
            return;
        }
        let free = !player.low && player.timers.lock == 0;
        let steady = if player.grounded { up } else { player.fall_speed() >= -rules.climb_speed };
        if let Some(gap) = (grabbing && free && steady && !tired).then(|| wall(GRAB_REACH)).flatten() {
            let body = self.solids().moved(player.body(), (gap * side, 0));
            self.state.player.place(body);
            self.state.player.end_jump();
            self.state.player.timers.coyote = 0;
            return self.transition(Cause::Grabbed);
        }
        let pushing = self.steering() == side && player.fall_speed() >= 0 && !player.grounded;
        let sliding = rules.allow_wall_jump && !self.stage.runner && pushing && wall(0).is_some();
        match player.mode {
            Mode::Air if sliding => self.transition(Cause::PushedWall),
            Mode::WallSlide if !sliding => self.transition(Cause::LeftWall),
            _ => {}
        }
    }

    fn hop(&mut self, side: i32) {
        self.transition(Cause::Hopped);
        self.state.player.lift_off();
        self.state.player.set_fall_speed(-self.rules.hop_speed);
        let (rising, _) = self.rules.rise(self.rules.hop_speed, false, 0);
        self.launch_sideways(side, HOP_SPEED, (rising * 3 / 2).min(60) as u16);
    }

    pub(super) fn climb_velocity(&mut self) -> (Fx, Fx) {
        let player = &mut self.state.player;
        (player.vx, player.vy) = (0, self.input.y() * self.rules.climb_speed);
        player.fatigue += if player.fall_speed() < 0 { CLIMB_EFFORT } else { 1 };
        player.timers.coyote = 0;
        (0, player.vy)
    }
}
