//! The built-in rooms in playing order: their chapters, and which rooms a save has opened.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::level::{Level, Tile};
use crate::rooms::{self, Room};
use crate::save::Save;
use crate::sim::TICK_RATE;

/// The chapter whose rooms are opened by gems.
const EXPERT: &str = "expert";

/// A room's place in the campaign.
pub struct Entry {
    pub room: Room,
    pub level: Arc<Level>,
    pub chapter: usize,
    /// How many it holds.
    pub gems: u32,
    /// How many open it, if it is an expert room.
    pub gems_needed: Option<u32>,
}

impl Entry {
    /// In ticks.
    pub fn par(&self) -> Option<u32> {
        self.level.par.map(|seconds| (seconds * f64::from(TICK_RATE)).round() as u32)
    }
}

pub struct Chapter {
    pub title: String,
    pub entries: Range<usize>,
    pub expert: bool,
}

/// Sums over some rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub cleared: usize,
    pub gems: u32,
    pub gems_available: u32,
    pub deaths: u32,
    /// The sum of the best times, once every room has one.
    pub best: Option<u32>,
}

pub struct Campaign {
    pub entries: Vec<Entry>,
    pub chapters: Vec<Chapter>,
}

impl Campaign {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Campaign> = LazyLock::new(|| Campaign::new(rooms::all()));
        &BUILT_IN
    }

    /// The expert rooms come last.
    fn new(rooms: impl Iterator<Item = Room>) -> Self {
        let mut entries = Vec::<Entry>::new();
        let mut chapters = Vec::<Chapter>::new();
        for (index, room) in rooms.enumerate() {
            if entries.last().is_none_or(|last| last.room.chapter != room.chapter) {
                let (initial, rest) = room.chapter.split_at(room.chapter.ceil_char_boundary(1));
                let title = initial.to_uppercase() + &rest.replace('-', " ");
                chapters.push(Chapter { title, entries: index..index, expert: room.chapter == EXPERT });
            }
            let chapter = chapters.len() - 1;
            let level = Arc::new(room.level());
            let place = (index - chapters[chapter].entries.start) as u32;
            let expert = chapters[chapter].expert;
            // Each expert room asks for another tenth of the story's gems.
            let story: u32 =
                entries.iter().filter(|stop| stop.gems_needed.is_none()).map(|stop| stop.gems).sum();
            let gems_needed = expert.then(|| (story * (place + 1)).div_ceil(10).min(story));
            chapters[chapter].entries.end = index + 1;
            entries.push(Entry {
                room,
                chapter,
                gems: level.grid.find(Tile::Gem).count() as u32,
                gems_needed,
                level,
            });
        }
        Self { entries, chapters }
    }

    /// The rooms that lead to the ending.
    pub fn story(&self) -> Range<usize> {
        0..self.entries.iter().take_while(|stop| stop.gems_needed.is_none()).count()
    }

    pub fn everything(&self) -> Range<usize> {
        0..self.entries.len()
    }

    /// A room that was once played stays open, even if a new one is put before it.
    pub fn is_open(&self, save: &Save, index: usize) -> bool {
        let passed = |index: usize| save.record(self.entries[index].room.name).is_passed();
        match self.entries.get(index).map(|stop| stop.gems_needed) {
            None => false,
            Some(None) => index == 0 || passed(index - 1) || passed(index),
            Some(Some(gems_needed)) => {
                passed(index) || self.totals(save, self.everything()).gems >= gems_needed
            }
        }
    }

    /// The first open room that has been neither cleared nor skipped.
    pub fn next(&self, save: &Save) -> Option<usize> {
        let waiting = |index: usize| !save.record(self.entries[index].room.name).is_passed();
        self.everything().find(|&index| waiting(index) && self.is_open(save, index))
    }

    pub fn totals(&self, save: &Save, entries: Range<usize>) -> Totals {
        self.entries[entries].iter().fold(Totals { best: Some(0), ..Totals::default() }, |sum, stop| {
            let record = save.record(stop.room.name);
            Totals {
                cleared: sum.cleared + usize::from(record.is_cleared()),
                gems: sum.gems + record.gems.min(stop.gems),
                gems_available: sum.gems_available + stop.gems,
                deaths: sum.deaths.saturating_add(record.deaths),
                best: sum.best.zip(record.best).map(|(sum, best)| sum.saturating_add(best)),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::Change;

    #[test]
    fn rooms_open_in_order_and_expert_rooms_by_gems() {
        let room = |(name, chapter)| Room { name, chapter, path: "", text: "P*****E\n#######" };
        let rooms = [("a", "one"), ("b", "two"), ("x", "expert"), ("y", "expert")];
        let campaign = Campaign::new(rooms.into_iter().map(room));
        let mut save = Save::default();
        let open = |save: &Save| [0, 1, 2, 3, 4].map(|index| campaign.is_open(save, index));
        assert_eq!((campaign.story(), open(&save)), (0..2, [true, false, false, false, false]));
        save.apply(&Change::Skipped("a"));
        assert_eq!((campaign.next(&save), open(&save)), (Some(1), [true, true, false, false, false]));
        save.apply(&Change::Finished { room: "b", ticks: 9, gems: 1, assisted: true });
        assert_eq!((campaign.next(&save), open(&save)), (Some(2), [true, true, true, false, false]));
    }
}
