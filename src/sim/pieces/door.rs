//! Keys and doors. Any key opens any door, and a checkpoint banks both as it does gems.

use super::{Change, INERT, Piece, Touch, WHOLE_TILE};
use crate::level::Tile;
use crate::sim::step::Tick;
use crate::sim::{Cell, Event, Props};

pub(super) const KEY: Piece = Piece { area: Some(WHOLE_TILE), touch: take, unlocks: true, ..INERT };

/// Only the first tile of a door is marked, so that a big door costs no more than a small one.
pub(super) const DOOR: Piece = Piece {
    is_solid: |solids, cell| !solids.props.is_gone(solids.stage.fixtures.first_of_group(cell)),
    ..INERT
};

impl Props {
    /// The keys that follow the player.
    pub fn keys(&self) -> usize {
        self.key_balance().max(0) as usize
    }

    /// Keys taken less doors opened, those that a course has left behind included.
    pub(in crate::sim) fn key_balance(&self) -> i32 {
        self.keys_behind + self.count(Change::KeyTaken) as i32 - self.count(Change::Unlocked) as i32
    }
}

fn take(tick: &mut Tick, cell: Cell) -> Touch {
    if tick.mark(cell, Change::KeyTaken) {
        tick.events.emit(Event::Key(cell));
    }
    Touch::Nothing
}

impl Tick<'_> {
    /// A door opens a little ahead of the player, so that a run or a dash is not stopped by it.
    pub fn unlock_doors(&mut self) {
        if self.state.props.keys() == 0 {
            return;
        }
        let reach = self.rules.door_reach + 1;
        for cell in self.state.player.body().inset(-reach, -reach).cells() {
            if self.stage.grid.at(cell) != Tile::Door || self.state.props.keys() == 0 {
                continue;
            }
            let door = self.stage.fixtures.first_of_group(cell);
            if self.mark(door, Change::Unlocked) {
                self.note_opening();
                self.events.emit(Event::Door(door));
            }
        }
    }
}
