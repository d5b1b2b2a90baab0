//! Sparks, which kill on touch, but give the dash back to a dash that goes through them.

use super::{Change, Expiry, INERT, Lasts, Piece, Touch, WHOLE_TILE};
use crate::level::Tile;
use crate::sim::step::Tick;
use crate::sim::{Cause, Cell, Event, Mode, ONE, Rect};

pub(super) const SPARK: Piece = Piece { area: Some(WHOLE_TILE), touch, ..INERT };

pub(super) const BURST: Lasts = Lasts::Timed { ticks: |rules| rules.spark_return, expire: come_back };

/// A dash takes it from anywhere in its tile, and only its core hurts.
fn touch(tick: &mut Tick, cell: Cell) -> Touch {
    if tick.state.props.is_gone(cell) {
        return Touch::Nothing;
    }
    let player = &mut tick.state.player;
    if player.mode == Mode::Dash || player.timers.invincible > 0 {
        player.refill();
        player.timers.cooldown = 0;
        tick.mark(cell, Change::Burst);
        tick.passes_through(Tile::Spark, Rect::of(cell).inset(ONE / 2, ONE / 2));
        tick.events.emit(Event::Spark(cell));
        return Touch::Nothing;
    }
    tick.meet_danger(Tile::Spark, Rect::of(cell).inset(ONE / 4, ONE / 4), Cause::Sparked)
}

/// It waits while the player is in its place, who would otherwise die with no warning.
fn come_back(tick: &mut Tick, cell: Cell) -> Expiry {
    if tick.state.player.body().overlaps(Rect::of(cell)) {
        return Expiry::Waits;
    }
    tick.events.emit(Event::Return(cell));
    Expiry::Ends
}
