//! The tiles that play has changed. Only the changes are kept, so a big level's state is as small as a room's.

use super::fixed::Rect;
use super::{Event, Events, Rules};
use crate::level::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Change {
    /// A gem that a death would put back.
    Carried,
    /// A gem that has reached a checkpoint.
    Banked,
    Broken,
    /// A crumbling block that still holds.
    Shivering,
    Crumbled,
    /// A used crystal.
    Spent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub cell: Cell,
    pub change: Change,
    /// The clock when it changes again, or [`Mark::NEVER`].
    pub until: u32,
}

impl Mark {
    pub const NEVER: u32 = u32::MAX;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Props {
    /// In the order of their cells.
    marks: Vec<Mark>,
    /// The earliest `until`.
    due: u32,
}

impl Default for Props {
    fn default() -> Self {
        Self { marks: Vec::new(), due: Mark::NEVER }
    }
}

impl Props {
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Mark> {
        self.marks.binary_search_by_key(&cell, |mark| mark.cell).ok().map(|index| self.marks[index])
    }

    /// The gem, block or crystal in this tile is not there now.
    #[inline]
    pub fn is_gone(&self, cell: Cell) -> bool {
        self.get(cell).is_some_and(|mark| mark.change != Change::Shivering)
    }

    /// What is happening to the tile, and how far through it is from 0 to 1 (1 if it lasts).
    pub fn phase(&self, cell: Cell, clock: u32, rules: &Rules) -> Option<(Change, f32)> {
        let Mark { change, until, .. } = self.get(cell)?;
        let length = match change {
            Change::Shivering => rules.crumble_time,
            Change::Crumbled => rules.crumble_return,
            Change::Spent => rules.crystal_return,
            Change::Carried | Change::Banked | Change::Broken => return Some((change, 1.0)),
        };
        Some((change, (1.0 - until.saturating_sub(clock) as f32 / f32::from(length.max(1))).max(0.0)))
    }

    pub fn gems(&self) -> usize {
        self.marks.iter().filter(|mark| matches!(mark.change, Change::Carried | Change::Banked)).count()
    }

    /// Records a change, unless the tile already has one.
    pub(super) fn mark(&mut self, cell: Cell, change: Change, until: u32) -> bool {
        let Err(index) = self.marks.binary_search_by_key(&cell, |mark| mark.cell) else { return false };
        self.marks.insert(index, Mark { cell, change, until });
        self.due = self.due.min(until);
        true
    }

    pub(super) fn bank_gems(&mut self) {
        for mark in self.marks.iter_mut().filter(|mark| mark.change == Change::Carried) {
            mark.change = Change::Banked;
        }
    }

    /// Into a map that lacks the first `dropped` columns.
    pub(super) fn carry(&mut self, dropped: i32) {
        self.marks.retain_mut(|mark| {
            mark.cell.x -= dropped;
            mark.cell.x >= 0
        });
    }

    pub(super) fn reset(&mut self) {
        self.marks.retain(|mark| mark.change == Change::Banked);
        self.due = Mark::NEVER;
    }

    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        super::state::copy_list(&mut self.marks, &other.marks);
        self.due = other.due;
    }

    #[inline]
    pub(super) fn is_due(&self, clock: u32) -> bool {
        clock >= self.due
    }

    /// Crumbles and brings back whatever is due. A block waits until `body` is out of its way.
    pub(super) fn update(&mut self, clock: u32, body: Rect, rules: &Rules, events: &mut dyn Events) {
        self.marks.retain_mut(|mark| match mark.change {
            _ if mark.until > clock => true,
            Change::Shivering => {
                mark.change = Change::Crumbled;
                mark.until = clock + u32::from(rules.crumble_return);
                events.emit(Event::Crumble(mark.cell));
                true
            }
            Change::Crumbled if body.overlaps(Rect::of(mark.cell)) => true,
            _ => {
                events.emit(Event::Return(mark.cell));
                false
            }
        });
        self.due = self.marks.iter().map(|mark| mark.until).fold(Mark::NEVER, u32::min);
    }
}
