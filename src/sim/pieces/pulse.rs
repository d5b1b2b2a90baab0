//! The room's beat, and pulses: two sets of barriers that are lit by turns on it.

use super::{INERT, Piece, Touch};
use crate::level::Tile;
use crate::sim::step::Tick;
use crate::sim::{Cause, Cell, Event, ONE, Rect, Rules};

/// In sixteenths of a tile, as for a barrier.
const MARGIN: i32 = 3;

pub(super) const PULSE: Piece =
    Piece { area: Some([MARGIN, MARGIN, 16 - MARGIN, 16 - MARGIN]), touch, ..INERT };

impl Rules {
    /// The set of pulses that is lit when the room's clock reads `clock`.
    pub fn lit_pulses(&self, clock: u32) -> Tile {
        if (clock / u32::from(self.beat_time)).is_multiple_of(2) { Tile::PulseA } else { Tile::PulseB }
    }

    pub fn ticks_since_beat(&self, clock: u32) -> u32 {
        clock % u32::from(self.beat_time)
    }
}

fn touch(tick: &mut Tick, cell: Cell) -> Touch {
    let tile = tick.stage.grid.at(cell);
    if tile != tick.rules.lit_pulses(tick.state.clock) {
        return Touch::Nothing;
    }
    let margin = MARGIN * ONE / 16;
    tick.meet_danger(tile, Rect::of(cell).inset(margin, margin), Cause::Zapped)
}

impl Tick<'_> {
    pub fn keep_beat(&mut self) {
        if self.stage.fixtures.has_beat && self.rules.ticks_since_beat(self.state.clock) == 0 {
            self.events.emit(Event::Beat);
        }
    }
}
