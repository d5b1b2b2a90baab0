//! False walls, which are air. Entering one is recorded only so that it stays faded, also after a rewind.

use super::{Change, INERT, Piece, Touch};
use crate::sim::step::Tick;
use crate::sim::{Cell, Event};

/// Brushing past it does not give it away.
pub(super) const FALSE_WALL: Piece = Piece { area: Some([2, 2, 14, 14]), touch: enter, ..INERT };

fn enter(tick: &mut Tick, cell: Cell) -> Touch {
    let wall = tick.stage.fixtures.first_of_group(cell);
    if tick.mark(wall, Change::Revealed) {
        tick.events.emit(Event::Reveal(wall));
    }
    Touch::Nothing
}
