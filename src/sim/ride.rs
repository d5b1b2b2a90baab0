//! What moving platforms do to the player: carry, push, squeeze and crush.

use super::fixed::{Fx, ONE, Rect, per_tick};
use super::step::Tick;
use super::{Cause, Mode, Solids, TICK_RATE};

/// How far a squeezed body is nudged to get it free.
const NUDGE: Fx = ONE / 2;

impl Tick<'_> {
    pub(super) fn ride_platforms(&mut self) {
        self.state.player.push = (0, 0);
        if !self.stage.platforms.is_empty() && self.solids().is_detailed(self.state.player.body()) {
            self.be_carried();
            self.be_pushed();
        }
    }

    fn be_carried(&mut self) {
        let player = &self.state.player;
        let body = player.body();
        let contact = match player.mode {
            _ if player.grounded => body.beneath(player.gravity.into()),
            Mode::Climb | Mode::WallSlide => body.beside(player.facing.into()),
            _ => return,
        };
        if let Some((x, y)) = self.solids().carried(body, contact) {
            let moved = self.solids().moved(body, (x, y));
            self.state.player.place(moved);
            self.state.player.push = (x * TICK_RATE as Fx, y * TICK_RATE as Fx);
        }
    }

    fn be_pushed(&mut self) {
        let mut free = self.solids().pushed_clear(self.state.player.body());
        if free.is_none() && !self.state.player.low {
            self.transition(Cause::Squeezed);
            free = self.solids().pushed_clear(self.state.player.body());
        }
        match free {
            Some(body) => self.state.player.place(body),
            None => self.die(Cause::Crushed),
        }
    }
}

impl Solids<'_> {
    /// The box moved the shortest way out of any platform that has run into it, or `None` if there is no way.
    pub(super) fn pushed_clear(&self, body: Rect) -> Option<Rect> {
        let Some(platform) = self.platforms(body, body).next() else { return Some(body) };
        let reach = NUDGE + per_tick(self.rules.platform_speed);
        let ways = body.ways_clear(platform).into_iter().map(|(x, y)| ((x + y).abs(), (x, y)));
        let near = ways.filter(|way| way.0 <= reach).map(|(length, way)| (length, self.moved(body, way)));
        let clear = near.filter(|&(_, moved)| self.platforms(moved, moved).next().is_none());
        clear.min_by_key(|way| way.0).map(|way| way.1)
    }
}
