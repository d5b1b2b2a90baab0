//! Veils: solid to everything but a dash, which goes on for as long as it is inside one.

use super::{INERT, Piece, Touch};
use crate::level::Tile;
use crate::sim::step::Tick;
use crate::sim::{Cause, Cell, Event, Fx, Mode, Rect, Stage};

pub(super) const VEIL: Piece = Piece { is_solid: |solids, _| !solids.dashing, ..INERT };

impl Stage {
    /// A tile of veil that the box reaches into.
    pub fn veil_at(&self, body: Rect) -> Option<Cell> {
        if !self.fixtures.has_veils {
            return None;
        }
        body.cells().find(|&cell| self.grid.at(cell) == Tile::Veil)
    }
}

impl Tick<'_> {
    #[inline]
    pub fn is_in_veil(&self) -> bool {
        self.stage.fixtures.has_veils && self.stage.veil_at(self.state.player.body()).is_some()
    }

    /// Follows a stride that began at `from` and was meant to go `dy` down.
    pub(in crate::sim) fn cross_veil(&mut self, from: Rect, dy: Fx) -> Touch {
        if self.state.player.mode != Mode::Dash {
            // A moving platform can cut a dash short, and the veil is then solid round the body.
            return if self.is_in_veil() { Touch::Kills(Cause::Crushed) } else { Touch::Nothing };
        }
        let player = &mut self.state.player;
        let body = player.body();
        let stopped_across = player.aim.0 != 0 && player.blocked != 0;
        let fell_short = (body.top - from.top) * dy.signum() < dy.abs();
        let was_nudged = player.aim.0 == 0 && body.left != from.left;
        let stopped_upright = player.aim.1 != 0 && fell_short && !was_nudged;
        match (self.stage.veil_at(from), self.stage.veil_at(body)) {
            (None, None) => {}
            (Some(cell), None) => self.leave_veil(cell),
            (Some(_), Some(_)) if stopped_across || stopped_upright => return Touch::Kills(Cause::Shattered),
            (Some(_), Some(cell)) => self.prolong_dash(cell),
            (None, Some(cell)) => {
                // A slanting dash that is already skimming a floor or a wall goes on along it.
                if player.aim.0 != 0 && player.aim.1 != 0 {
                    if stopped_upright {
                        player.aim.1 = 0;
                    } else if stopped_across {
                        player.aim.0 = 0;
                    }
                }
                self.prolong_dash(cell);
            }
        }
        Touch::Nothing
    }

    /// Holds the timers where they stand just before the end of a dash.
    fn prolong_dash(&mut self, cell: Cell) {
        let timers = &mut self.state.player.timers;
        timers.mode = timers.mode.max(2);
        let shield = self.rules.dash_iframes.saturating_sub(self.rules.dash_time);
        timers.invincible = timers.invincible.max(shield);
        self.passes_through(Tile::Veil, Rect::of(cell));
    }

    /// The dash ends here, and a jump is allowed as it is from a ledge, which makes it a long jump.
    fn leave_veil(&mut self, cell: Cell) {
        let player = &mut self.state.player;
        player.refill();
        player.timers.mode = 0;
        player.timers.cooldown = 0;
        player.timers.coyote = self.rules.coyote_time + 2;
        self.events.emit(Event::Veil(cell));
    }
}
