//! Gems, which are taken on touch.

use super::{Change, INERT, Piece, Touch, WHOLE_TILE};
use crate::sim::step::Tick;
use crate::sim::{Cell, Event};

pub(super) const GEM: Piece = Piece { area: Some(WHOLE_TILE), touch: take, ..INERT };

fn take(tick: &mut Tick, cell: Cell) -> Touch {
    if tick.mark(cell, Change::Carried) {
        tick.events.emit(Event::Gem(cell));
    }
    Touch::Nothing
}
