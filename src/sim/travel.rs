//! Moves the body by its velocity: walls, ceilings, corners, slopes and landings.

use super::fixed::{Fx, ONE, Rect, per_tick};
use super::pieces::Touch;
use super::probe::along_slope;
use super::step::Tick;
use super::{Cause, Event, Mode, Solids, pieces};
use crate::level::Tile;

/// The longest move between looks at what the body touches, so that no speed skips a hazard.
const STRIDE: Fx = ONE / 2;

impl Tick<'_> {
    pub(super) fn travel(&mut self, (vx, vy): (Fx, Fx)) {
        let player = &mut self.state.player;
        player.blocked = 0;
        let (mut dx, mut dy) = (along_slope(per_tick(vx), player.slope), per_tick(vy));
        let mut strides = dx.abs().max(dy.abs()) / STRIDE + 1;
        loop {
            let (x, y) = if strides == 1 { (dx, dy) } else { (dx / strides, dy / strides) };
            let goes_on = self.stride(x, y);
            dx -= x;
            dy -= y;
            strides -= 1;
            if strides == 0 || !goes_on {
                break;
            }
        }
    }

    /// False if something has ended this tick's motion.
    fn stride(&mut self, dx: Fx, dy: Fx) -> bool {
        let mut body = self.state.player.body();
        if dx != 0 {
            body = self.move_sideways(body, dx);
        }
        body = self.move_vertically(body, dx, dy);
        if !self.stage.fixtures.are_active {
            self.state.player.place(body);
        } else if !self.move_among_fixtures(body, dy) {
            return false;
        }
        if self.stage.runner && self.state.player.blocked > 0 {
            self.die(Cause::Crashed);
            return false;
        }

        self.touch_tiles(body)
    }

    /// Puts the player at `body`, and runs the pieces that no tile's touch area covers. False if one of them killed.
    #[inline(never)]
    fn move_among_fixtures(&mut self, body: Rect, dy: Fx) -> bool {
        let from = self.state.player.body();
        self.state.player.place(body);
        if let Touch::Kills(cause) = self.cross_veil(from, dy).or(self.touch_tide()) {
            self.die(cause);
            return false;
        }
        self.unlock_doors();
        self.notice_signs(from);
        true
    }

    fn move_sideways(&mut self, body: Rect, dx: Fx) -> Rect {
        if self.state.player.mode == Mode::Dash && self.stage.has_breakables {
            self.break_blocks(body.shifted(dx, 0));
        }
        let moved = self.solids().walk(body, dx);
        if self.rules.ledge_guard && self.is_guarded(moved, dx) {
            self.state.player.vx = 0;
            return body;
        }
        match dx - (moved.left - body.left) {
            0 => moved,
            rest => self.meet_wall(moved, rest),
        }
    }

    fn is_guarded(&self, moved: Rect, dx: Fx) -> bool {
        let running =
            self.state.player.mode == Mode::Ground && self.state.player.grounded && !self.stage.runner;
        running && !self.holds_down() && self.solids().is_at_ledge(moved, dx.signum())
    }

    /// A level dash, or the runner, is nudged round a corner; anything else stops.
    fn meet_wall(&mut self, body: Rect, rest: Fx) -> Rect {
        let player = &self.state.player;
        let side = rest.signum();
        let level_dash = player.mode == Mode::Dash && player.aim.1 == 0;
        if level_dash || self.stage.runner {
            let allowed = |shift: Fx| level_dash || shift * Fx::from(player.gravity) < 0;
            if let Some((_, y)) =
                self.solids().way_round(body, (side, 0), self.rules.corner_correction, allowed)
            {
                return self.solids().walk(body.shifted(0, y), rest);
            }
        }
        let player = &mut self.state.player;
        player.blocked = side as i8;
        // Wind that presses the body to a wall must not eat the speed with which it is walking away.
        if player.vx * side > 0 {
            player.vx = 0;
        }
        player.drift = 0;
        player.push.0 = 0;
        body
    }

    fn move_vertically(&mut self, body: Rect, dx: Fx, dy: Fx) -> Rect {
        let player = &self.state.player;
        let down = Fx::from(player.gravity);
        let dashing = player.mode == Mode::Dash;
        if dashing && player.aim.1 != 0 && self.stage.has_breakables {
            self.break_blocks(body.shifted(0, dy));
        }
        let player = &self.state.player;
        // A level dash runs along the top of a veil, and does not sag into it.
        let solids = Solids { dashing: dashing && player.aim.1 != 0, ..self.solids() };
        let fall = dy * down;
        if fall < 0 {
            let moved = solids.sweep_y(body, dy);
            let body = body.shifted(0, moved);
            let body = if moved == dy { body } else { self.meet_ceiling(body, dy - moved) };
            self.leave_ground();
            return body;
        }
        // Going downhill, the ground drops away by as much as the body moved sideways.
        let follow = if player.grounded && !dashing && solids.is_detailed(body) { dx.abs() } else { 0 };
        let Some(gap) = solids.ground(body, fall + follow) else {
            self.leave_ground();
            return body.shifted(0, dy);
        };
        let body = body.shifted(0, gap * down);
        if !self.state.player.grounded {
            if let Some(beside) = self.dive_round_corner(body) {
                return beside;
            }
            self.events.emit(Event::Land {
                speed: self.state.player.fall_speed().max(0),
                floor: self.solids().floor_under(body),
            });
            self.state.player.end_jump();
        }
        self.stand_on_ground(body);
        body
    }

    /// A dash straight down that only clips a ledge slips past it.
    fn dive_round_corner(&self, body: Rect) -> Option<Rect> {
        let player = &self.state.player;
        if player.mode != Mode::Dash || player.aim != (0, player.gravity) {
            return None;
        }
        let way =
            self.solids().way_round(body, (0, player.gravity.into()), self.rules.corner_correction, |_| true);
        way.map(|(x, _)| body.shifted(x, 0))
    }

    /// A head that clips a corner is nudged round it, though never against the way it is going.
    fn meet_ceiling(&mut self, body: Rect, rest: Fx) -> Rect {
        let solids = self.solids();
        let player = &self.state.player;
        let allowed = |shift: Fx| shift.signum() * player.vx >= 0 && player.mode != Mode::Climb;
        if let Some((x, _)) =
            solids.way_round(body, (0, rest.signum()), self.rules.corner_correction, allowed)
        {
            return solids.moved(body.shifted(x, 0), (0, rest));
        }
        let player = &mut self.state.player;
        // Only the player's own rise ends; under an updraft their fall must be left to build.
        if player.fall_speed() < 0 {
            player.vy = 0;
            if player.can_cut {
                self.events.emit(Event::Bump);
            }
        }
        body
    }

    fn leave_ground(&mut self) {
        let player = &mut self.state.player;
        player.grounded = false;
        player.slope = 0;
        player.floor = Tile::Air;
        if player.mode == Mode::Ground {
            self.transition(Cause::LeftGround);
        } else if player.mode == Mode::Slide {
            self.transition(Cause::SlideEnded);
        }
    }

    pub(super) fn stand_on_ground(&mut self, body: Rect) {
        let solids = Solids { dashing: false, ..self.solids() };
        let slope = solids.slope_under(body);
        let floor = solids.floor_under(body);
        let under = solids.cells_under(body);
        let player = &mut self.state.player;
        player.grounded = true;
        player.vy = 0;
        player.slope = slope;
        player.floor = floor;
        if matches!(player.mode, Mode::Air | Mode::WallSlide) {
            self.transition(Cause::Landed);
        }
        // Only the floor's own kind acts, so a toe on a crumbling block from firm ground does not set it off.
        if let Some(stand_on) = pieces::of(floor).stand_on {
            for cell in under.into_iter().filter(|&cell| self.stage.grid.at(cell) == floor) {
                stand_on(self, cell);
            }
        }
    }
}
