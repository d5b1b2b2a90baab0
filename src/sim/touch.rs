//! What the player touches: hazards, pickups, springs, checkpoints and the exit.

use super::fixed::{Fx, ONE, Rect};
use super::stage::flag;
use super::step::Tick;
use super::{Cause, Change, Event, Mark};
use crate::level::{Cell, Tile};

/// The part of a tile that acts on the player, if any does. A hazard's is smaller than its picture, but never
/// leaves a gap between two tiles that a body fits through.
#[inline]
pub fn touch_box(tile: Tile, cell: Cell, gravity: i8) -> Option<Rect> {
    // In sixteenths of a tile.
    let [left, top, right, bottom] = match tile {
        Tile::SpikesUp => [2, 10, 14, 16],
        Tile::SpikesDown => [2, 0, 14, 6],
        Tile::SpikesLeft => [10, 2, 16, 14],
        Tile::SpikesRight => [0, 2, 6, 14],
        Tile::Barrier => [3, 3, 13, 13],
        Tile::Lava => [2, 4, 14, 14],
        Tile::Spring if gravity < 0 => [1, 0, 15, 7],
        Tile::Spring => [1, 9, 15, 16],
        Tile::Exit => [3, 0, 13, 16],
        Tile::Gem | Tile::Crystal | Tile::Checkpoint => [0, 0, 16, 16],
        _ => return None,
    }
    .map(|sixteenths: Fx| sixteenths * (ONE / 16));
    Some(Rect { left, top, right, bottom }.shifted(cell.x * ONE, cell.y * ONE))
}

impl Tick<'_> {
    /// False if a death, a spring or the exit has ended this tick's motion.
    #[inline(always)]
    pub(super) fn touch_tiles(&mut self, body: Rect) -> bool {
        self.state.player.on_hazard = false;
        if body.top >= self.stage.grid.height() * ONE {
            self.die(Cause::Fell);
            return false;
        }
        self.stage.flags(body.cell()) & flag::TOUCHABLE == 0 || self.touch_closely(body)
    }

    #[inline(never)]
    fn touch_closely(&mut self, body: Rect) -> bool {
        let hurt = self.state.player.hurt_box();
        let gravity = self.state.player.gravity;
        let mut death = None;
        let mut spring = None;
        let mut exit = false;
        for cell in body.cells() {
            let tile = self.stage.grid.at(cell);
            let Some(area) = touch_box(tile, cell, gravity) else { continue };
            match tile {
                _ if !area.overlaps(if tile.is_hazard() { hurt } else { body }) => {}
                Tile::Gem => self.take_gem(cell),
                Tile::Crystal => self.take_crystal(cell),
                Tile::Checkpoint => self.reach_checkpoint(cell),
                Tile::Spring => spring = Some(cell),
                Tile::Exit => exit = true,
                _ => death = death.or(self.touch_hazard(tile)),
            }
        }
        if let Some(cause) = death {
            self.die(cause);
        } else if exit {
            self.state.finished = true;
            self.events.emit(Event::Exit);
        } else {
            return !spring.is_some_and(|cell| self.spring(cell));
        }
        false
    }

    #[inline]
    pub(super) fn is_shielded(&self) -> bool {
        self.state.player.invincible() || self.rules.invincible
    }

    /// How the hazard kills, if it does.
    fn touch_hazard(&mut self, tile: Tile) -> Option<Cause> {
        // The assist would be no help on a long bed of spikes if it left the dash spent.
        self.state.player.on_hazard = !self.rules.invincible;
        let (vx, vy) = self.state.player.velocity();
        match tile.spikes() {
            _ if tile == Tile::Lava => Some(Cause::Burnt),
            _ if self.is_shielded() => None,
            Some((x, y)) => (x * vx + y * vy <= 0).then_some(Cause::Spiked),
            None => Some(Cause::Zapped),
        }
    }

    fn take_gem(&mut self, cell: Cell) {
        if self.state.props.mark(cell, Change::Carried, Mark::NEVER) {
            self.events.emit(Event::Gem(cell));
        }
    }

    /// A crystal that has nothing to give stays.
    fn take_crystal(&mut self, cell: Cell) {
        let player = &mut self.state.player;
        let wanted = player.dashes_used > 0 || player.timers.cooldown > 0;
        if wanted
            && self.state.props.mark(
                cell,
                Change::Spent,
                self.state.clock + u32::from(self.rules.crystal_return),
            )
        {
            player.refill();
            player.timers.cooldown = 0;
            self.events.emit(Event::Crystal(cell));
        }
    }

    fn reach_checkpoint(&mut self, cell: Cell) {
        self.state.props.bank_gems();
        if std::mem::replace(&mut self.state.checkpoint, cell) != cell {
            self.events.emit(Event::Checkpoint(cell));
        }
    }

    /// Launches against gravity, unless the body is already leaving about as fast.
    fn spring(&mut self, cell: Cell) -> bool {
        let speed = self.rules.spring_speed;
        let player = self.state.player;
        if player.fall_speed() < -speed / 2 && !player.mode.is_dashing() && !player.can_cut {
            return false;
        }
        if self.has_headroom() {
            self.transition(Cause::Sprung);
        } else if player.mode == super::Mode::Slide {
            self.transition(Cause::SlideEnded);
        }
        let top = if self.stage.runner { self.pace() } else { self.rules.run_speed };
        let player = &mut self.state.player;
        player.lift_off();
        player.end_jump();
        player.refill();
        player.set_fall_speed(-speed);
        player.vx = player.vx.clamp(-top, top);
        player.timers.cooldown = 0;
        player.fatigue = 0;
        self.events.emit(Event::Spring(cell));
        true
    }
}
