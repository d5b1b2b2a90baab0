//! Blocks that shiver when stood on, crumble, and return after a while.

use super::{Change, Expiry, INERT, Lasts, Piece};
use crate::sim::step::Tick;
use crate::sim::{Cell, Event, Rect};

pub(super) const CRUMBLE: Piece =
    Piece { stand_on: Some(shiver), is_solid: |solids, cell| !solids.props.is_gone(cell), ..INERT };

pub(super) const SHIVERING: Lasts = Lasts::Timed { ticks: |rules| rules.crumble_time, expire: crumble };
pub(super) const CRUMBLED: Lasts = Lasts::Timed { ticks: |rules| rules.crumble_return, expire: come_back };

fn shiver(tick: &mut Tick, cell: Cell) {
    if tick.mark(cell, Change::Shivering) {
        tick.events.emit(Event::Shiver(cell));
    }
}

fn crumble(tick: &mut Tick, cell: Cell) -> Expiry {
    tick.note_opening();
    tick.events.emit(Event::Crumble(cell));
    Expiry::Becomes(Change::Crumbled)
}

/// It waits while the player is in its place, who would otherwise be inside a solid.
fn come_back(tick: &mut Tick, cell: Cell) -> Expiry {
    if tick.state.player.body().overlaps(Rect::of(cell)) {
        return Expiry::Waits;
    }
    tick.events.emit(Event::Return(cell));
    Expiry::Ends
}
