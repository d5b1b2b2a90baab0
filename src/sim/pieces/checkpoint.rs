//! Checkpoints, which bank the gems and become the place to return to.

use super::{INERT, Piece, Touch, WHOLE_TILE};
use crate::sim::step::Tick;
use crate::sim::{Cell, Event};

pub(super) const CHECKPOINT: Piece = Piece { area: Some(WHOLE_TILE), touch: reach, ..INERT };

fn reach(tick: &mut Tick, cell: Cell) -> Touch {
    tick.state.props.bank();
    if tick.state.checkpoint != cell {
        tick.state.checkpoint = cell;
        tick.events.emit(Event::Checkpoint(cell));
    }
    Touch::Nothing
}
