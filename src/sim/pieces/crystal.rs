//! Crystals, which give the dash back and return after a while.

use super::{Change, Expiry, INERT, Lasts, Piece, Touch, WHOLE_TILE};
use crate::sim::step::Tick;
use crate::sim::{Cell, Event};

pub(super) const CRYSTAL: Piece = Piece { area: Some(WHOLE_TILE), touch: take, ..INERT };

pub(super) const SPENT: Lasts = Lasts::Timed { ticks: |rules| rules.crystal_return, expire: come_back };

/// A player who needs nothing from it leaves it in place.
fn take(tick: &mut Tick, cell: Cell) -> Touch {
    let player = &tick.state.player;
    let wanted = player.dashes_used > 0 || player.timers.cooldown > 0;
    if wanted && tick.mark(cell, Change::Spent) {
        tick.state.player.refill();
        tick.state.player.timers.cooldown = 0;
        tick.events.emit(Event::Crystal(cell));
    }
    Touch::Nothing
}

fn come_back(tick: &mut Tick, cell: Cell) -> Expiry {
    tick.events.emit(Event::Return(cell));
    Expiry::Ends
}
