//! Blocks that a dash breaks.

use super::{Change, INERT, Piece};
use crate::level::Tile;
use crate::sim::step::Tick;
use crate::sim::{Event, Rect};

pub(super) const BREAKABLE: Piece = Piece { is_solid: |solids, cell| !solids.props.is_gone(cell), ..INERT };

impl Tick<'_> {
    /// Breaks the blocks that a dash is about to move into.
    pub fn break_blocks(&mut self, ahead: Rect) {
        for cell in ahead.cells().filter(|&cell| self.stage.grid.at(cell) == Tile::Breakable) {
            if self.mark(cell, Change::Broken) {
                self.note_opening();
                self.events.emit(Event::Break(cell));
            }
        }
    }
}
