//! The tiles that play has changed. Only the changes are kept, and copies share the lasting ones, so a state stays
//! small however big its level is and however much has been collected.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::cell_map::{CellMap, allocated, scrambled};
use super::pieces::{Expiry, Lasts};
use super::step::Tick;
use super::{Change, Matters, Rules};
use crate::level::Cell;
use crate::random::mix;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub cell: Cell,
    pub change: Change,
    /// The clock when it changes again, or [`Mark::NEVER`].
    pub until: u32,
}

impl Mark {
    pub const NEVER: u32 = u32::MAX;

    fn new(cell: Cell, change: Change, clock: u32, rules: &Rules) -> Self {
        let until = match change.lasts() {
            Lasts::Timed { ticks, .. } => clock + u32::from(ticks(rules)),
            Lasts::UntilReset | Lasts::UntilResetUnlessBanked => Self::NEVER,
        };
        Self { cell, change, until }
    }
}

/// Changes with no timer, and sums over them that would be slow to work out each time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Changes {
    counts: [u32; Change::COUNT],
    /// A hash of those that affect movement.
    affecting_play: u64,
    /// A hash of those that matter everywhere.
    far_reaching: u64,
    map: CellMap,
}

impl Changes {
    fn insert(&mut self, cell: Cell, change: Change) {
        self.map.insert(cell, change);
        self.counts[change as usize] += 1;
        if change.matters() != Matters::ToScore {
            self.affecting_play ^= hash_of(cell, change);
        }
        if change.matters() == Matters::Everywhere {
            self.far_reaching ^= hash_of(cell, change);
        }
    }

    /// The same in a map that lacks the first `dropped` columns.
    fn carried(&self, dropped: i32) -> Self {
        let mut carried = Self::default();
        self.map
            .visit(dropped, i32::MAX, &mut |cell, change| carried.insert(cell.shifted(-dropped, 0), change));
        carried
    }
}

pub(super) fn hash_of(cell: Cell, change: Change) -> u64 {
    mix(scrambled(cell).wrapping_add(change as u64 + 1))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Lasting {
    until_reset: Changes,
    /// What a checkpoint banks, whether or not one has yet.
    bankable: Changes,
    /// `bankable` as it was at the last checkpoint.
    banked: Changes,
}

impl Lasting {
    fn shown(&self, cell: Cell, change: Change) -> Mark {
        let change = if self.banked.map.get(cell).is_some() { Change::Banked } else { change };
        Mark { cell, change, until: Mark::NEVER }
    }
}

/// What play has changed in the room as a whole. Each field stays at its default in a room without its piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct RoomState {
    /// Shutter B is out, and A is not.
    pub swapped: bool,
    /// The tide started behind this line of tiles, counted the way that it travels.
    pub tide_start: i16,
    /// The clock when a solid tile last went away, for turrets.
    pub opened_at: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Props {
    pub(super) room: RoomState,
    /// Keys taken less doors opened in the columns that a course has dropped. A course is never recorded, so no
    /// hash needs it.
    pub(super) keys_behind: i32,
    /// In the order of their cells.
    timed: Vec<Mark>,
    /// The earliest `until`.
    due: u32,
    /// `None` while there are none, which spares most copies an atomic count.
    lasting: Option<Arc<Lasting>>,
}

impl Default for Props {
    fn default() -> Self {
        Self {
            room: RoomState::default(),
            keys_behind: 0,
            timed: Vec::new(),
            due: Mark::NEVER,
            lasting: None,
        }
    }
}

/// Recordings hold these hashes, so they are of one list of every mark, however the marks are stored.
impl Hash for Props {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut marks = Vec::new();
        self.visit(i32::MIN, i32::MAX, |mark| marks.push(mark));
        marks.sort_by_key(|mark| mark.cell);
        marks.hash(hasher);
        self.due.hash(hasher);
        // Left out at its default, so that recordings from before there was one keep their hashes.
        if self.room != RoomState::default() {
            self.room.hash(hasher);
        }
    }
}

impl Props {
    pub fn get(&self, cell: Cell) -> Option<Mark> {
        if let Ok(index) = self.timed_index(cell) {
            return Some(self.timed[index]);
        }
        let lasting = self.lasting.as_ref()?;
        let change = self.untimed().find_map(|changes| changes.map.get(cell))?;
        Some(lasting.shown(cell, change))
    }

    /// The pickup, block or spark in this tile is not there now.
    pub fn is_gone(&self, cell: Cell) -> bool {
        self.get(cell).is_some_and(|mark| mark.change != Change::Shivering)
    }

    /// What is happening to the tile, and how far through it is from 0 to 1 (1 if it lasts).
    pub fn phase(&self, cell: Cell, clock: u32, rules: &Rules) -> Option<(Change, f32)> {
        let Mark { change, until, .. } = self.get(cell)?;
        let Lasts::Timed { ticks, .. } = change.lasts() else { return Some((change, 1.0)) };
        Some((change, (1.0 - until.saturating_sub(clock) as f32 / f32::from(ticks(rules).max(1))).max(0.0)))
    }

    /// How many tiles were marked with `change` and still are, banked or not.
    pub fn count(&self, change: Change) -> usize {
        match change.lasts() {
            Lasts::Timed { .. } => self.timed.iter().filter(|mark| mark.change == change).count(),
            _ => self.untimed().map(|changes| changes.counts[change as usize] as usize).sum(),
        }
    }

    pub fn gems(&self) -> usize {
        self.count(Change::Carried)
    }

    /// How many tiles have changed in any way.
    pub fn total(&self) -> usize {
        self.timed.len() + self.untimed().flat_map(|changes| changes.counts).sum::<u32>() as usize
    }

    /// Visits the marks in the columns from `left` to `right`, in no particular order.
    pub(super) fn visit(&self, left: i32, right: i32, mut visitor: impl FnMut(Mark)) {
        self.timed
            .iter()
            .filter(|mark| (left..=right).contains(&mark.cell.x))
            .for_each(|&mark| visitor(mark));
        let Some(lasting) = &self.lasting else { return };
        for changes in self.untimed() {
            changes.map.visit(left, right, &mut |cell, change| visitor(lasting.shown(cell, change)));
        }
    }

    pub(super) fn timed(&self) -> &[Mark] {
        &self.timed
    }

    /// A hash of the changes with no timer that affect movement.
    pub(super) fn affecting_play(&self) -> u64 {
        self.untimed().fold(0, |hash, changes| hash ^ changes.affecting_play)
    }

    /// A hash of the changes with no timer that matter everywhere.
    pub(super) fn far_reaching(&self) -> u64 {
        self.untimed().fold(0, |hash, changes| hash ^ changes.far_reaching)
    }

    fn untimed(&self) -> impl Iterator<Item = &Changes> {
        self.lasting.iter().flat_map(|lasting| [&lasting.until_reset, &lasting.bankable])
    }

    fn timed_index(&self, cell: Cell) -> Result<usize, usize> {
        self.timed.binary_search_by_key(&cell, |mark| mark.cell)
    }

    fn lasting_mut(&mut self) -> &mut Lasting {
        Arc::make_mut(self.lasting.get_or_insert_default())
    }

    /// The tile has no mark yet.
    fn insert(&mut self, mark: Mark) {
        match mark.change.lasts() {
            Lasts::Timed { .. } => {
                self.timed.insert(self.timed.partition_point(|other| other.cell < mark.cell), mark);
                self.due = self.due.min(mark.until);
            }
            Lasts::UntilReset => self.lasting_mut().until_reset.insert(mark.cell, mark.change),
            Lasts::UntilResetUnlessBanked => self.lasting_mut().bankable.insert(mark.cell, mark.change),
        }
    }

    /// Makes what is being carried outlast a reset.
    pub(super) fn bank(&mut self) {
        if self.lasting.as_ref().is_some_and(|lasting| lasting.banked.counts != lasting.bankable.counts) {
            let lasting = self.lasting_mut();
            lasting.banked = lasting.bankable.clone();
        }
    }

    /// Into a map that lacks the first `dropped` columns.
    pub(super) fn carry(&mut self, dropped: i32) {
        let balance = self.key_balance();
        self.timed.retain_mut(|mark| {
            mark.cell.x -= dropped;
            mark.cell.x >= 0
        });
        self.rebuild_lasting(|old| Lasting {
            until_reset: old.until_reset.carried(dropped),
            bankable: old.bankable.carried(dropped),
            banked: old.banked.carried(dropped),
        });
        self.keys_behind += balance - self.key_balance();
    }

    pub(super) fn reset(&mut self) {
        self.room = RoomState::default();
        self.keys_behind = 0;
        self.timed.clear();
        self.due = Mark::NEVER;
        self.rebuild_lasting(|old| Lasting {
            until_reset: Changes::default(),
            bankable: old.banked.clone(),
            banked: old.banked.clone(),
        });
    }

    fn rebuild_lasting(&mut self, rebuild: impl FnOnce(&Lasting) -> Lasting) {
        let rebuilt = self.lasting.as_deref().map(rebuild);
        self.lasting = rebuilt.filter(|lasting| *lasting != Lasting::default()).map(Arc::new);
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.timed.clone_from(&other.timed);
        self.room = other.room;
        self.keys_behind = other.keys_behind;
        self.due = other.due;
        // Threads that copy from related states would otherwise contend for one count.
        if self.lasting.as_ref().map(Arc::as_ptr) != other.lasting.as_ref().map(Arc::as_ptr) {
            self.lasting.clone_from(&other.lasting);
        }
    }

    /// The memory that it shares with no copy.
    pub(super) fn own_bytes(&self) -> usize {
        let own = self.lasting.as_ref().filter(|lasting| Arc::strong_count(lasting) == 1);
        let lasting = own.map_or(0, |lasting| {
            let Lasting { until_reset, bankable, banked } = &**lasting;
            allocated::<Lasting>()
                + [until_reset, bankable, banked].iter().map(|it| it.map.own_bytes()).sum::<usize>()
        });
        self.timed.capacity() * size_of::<Mark>() + lasting
    }
}

impl Tick<'_> {
    /// Records a change to a tile. False if it already has one, which then stays.
    pub(super) fn mark(&mut self, cell: Cell, change: Change) -> bool {
        let is_new = self.state.props.get(cell).is_none();
        if is_new {
            self.state.props.insert(Mark::new(cell, change, self.state.clock, self.rules));
        }
        is_new
    }

    /// Runs the rules of the timed changes whose time is up.
    pub(super) fn expire_marks(&mut self) {
        let clock = self.state.clock;
        if clock < self.state.props.due {
            return;
        }
        let due: Vec<Mark> =
            self.state.props.timed.iter().copied().filter(|mark| mark.until <= clock).collect();
        for Mark { cell, change, .. } in due {
            let Lasts::Timed { expire, .. } = change.lasts() else { continue };
            let next = match expire(self, cell) {
                Expiry::Waits => continue,
                Expiry::Ends => None,
                Expiry::Becomes(next) => Some(next),
            };
            self.state.props.timed.retain(|mark| mark.cell != cell);
            if let Some(next) = next {
                self.mark(cell, next);
            }
        }
        let props = &mut self.state.props;
        props.due = props.timed.iter().map(|mark| mark.until).fold(Mark::NEVER, u32::min);
    }
}
