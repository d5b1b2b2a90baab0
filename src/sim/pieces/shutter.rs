//! Shutters: two sets of solids, of which one is out at a time. Each dash swaps them.

use super::{Change, Expiry, INERT, Lasts, Piece};
use crate::level::Tile;
use crate::sim::step::Tick;
use crate::sim::{Cell, Event, Props, Rect, Solids};

pub(super) const SHUTTER: Piece = Piece { is_solid, ..INERT };

pub(super) const HELD_OPEN: Lasts = Lasts::Timed { ticks: |_| 0, expire: close };

impl Props {
    /// The set of shutters whose turn it is to be solid.
    pub fn shutters_out(&self) -> Tile {
        if self.room.swapped { Tile::ShutterB } else { Tile::ShutterA }
    }
}

fn is_solid(solids: &Solids, cell: Cell) -> bool {
    solids.stage.grid.at(cell) == solids.props.shutters_out() && !solids.props.is_gone(cell)
}

fn close(tick: &mut Tick, cell: Cell) -> Expiry {
    if tick.state.player.body().overlaps(Rect::of(cell)) { Expiry::Waits } else { Expiry::Ends }
}

impl Tick<'_> {
    pub fn swap_shutters(&mut self) {
        let has_shutters = self.stage.fixtures.has_shutters;
        // In a course the dash also counts, unheard, for shutters that are not in the map yet.
        self.state.props.room.swapped ^= has_shutters || self.stage.in_course;
        if !has_shutters {
            return;
        }
        self.note_opening();
        let closing = self.state.props.shutters_out();
        for cell in self.state.player.body().cells().filter(|&cell| self.stage.grid.at(cell) == closing) {
            self.mark(cell, Change::HeldOpen);
        }
        self.events.emit(Event::Swap);
    }
}
