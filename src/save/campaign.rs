//! The built-in rooms as a journey: its chapters, and which rooms a save has opened.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::Save;
use crate::level::rooms::{self, Room};
use crate::level::{Level, Tile};
use crate::sim::TICK_RATE;

/// The chapter whose rooms are opened by gems.
const EXPERT: &str = "expert";

/// A room on the way.
pub struct Stop {
    pub room: Room,
    pub level: Arc<Level>,
    pub chapter: usize,
    /// How many it holds.
    pub gems: u32,
    /// How many open it, if it is an expert room.
    pub price: Option<u32>,
}

impl Stop {
    /// In ticks.
    pub fn par(&self) -> Option<u32> {
        self.level.par.map(|seconds| (seconds * f64::from(TICK_RATE)).round() as u32)
    }
}

pub struct Chapter {
    pub title: String,
    pub stops: Range<usize>,
    pub expert: bool,
}

/// Sums over some rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub cleared: usize,
    pub gems: u32,
    pub gems_there: u32,
    pub deaths: u32,
    /// The sum of the best times, once every room has one.
    pub best: Option<u32>,
}

pub struct Campaign {
    pub stops: Vec<Stop>,
    pub chapters: Vec<Chapter>,
}

impl Campaign {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Campaign> = LazyLock::new(|| Campaign::new(rooms::all()));
        &BUILT_IN
    }

    /// The expert rooms come last.
    pub(super) fn new(rooms: impl Iterator<Item = Room>) -> Self {
        let (mut stops, mut chapters) = (Vec::<Stop>::new(), Vec::<Chapter>::new());
        for (index, room) in rooms.enumerate() {
            if stops.last().is_none_or(|last| last.room.chapter != room.chapter) {
                let (initial, rest) = room.chapter.split_at(room.chapter.ceil_char_boundary(1));
                let title = initial.to_uppercase() + &rest.replace('-', " ");
                chapters.push(Chapter { title, stops: index..index, expert: room.chapter == EXPERT });
            }
            let (chapter, level) = (chapters.len() - 1, Arc::new(room.level()));
            let (place, expert) = ((index - chapters[chapter].stops.start) as u32, chapters[chapter].expert);
            // Each expert room asks for another tenth of the story's gems.
            let story: u32 = stops.iter().filter(|stop| stop.price.is_none()).map(|stop| stop.gems).sum();
            let price = expert.then(|| (story * (place + 1)).div_ceil(10).min(story));
            chapters[chapter].stops.end = index + 1;
            stops.push(Stop { room, chapter, gems: level.grid.find(Tile::Gem).count() as u32, price, level });
        }
        Self { stops, chapters }
    }

    /// The rooms that lead to the ending.
    pub fn story(&self) -> Range<usize> {
        0..self.stops.iter().take_while(|stop| stop.price.is_none()).count()
    }

    pub fn everything(&self) -> Range<usize> {
        0..self.stops.len()
    }

    /// A room that was once played stays open, even if a new one is put before it.
    pub fn is_open(&self, save: &Save, index: usize) -> bool {
        let passed = |index: usize| save.record(self.stops[index].room.name).is_passed();
        match self.stops.get(index).map(|stop| stop.price) {
            None => false,
            Some(None) => index == 0 || passed(index - 1) || passed(index),
            Some(Some(price)) => passed(index) || self.totals(save, self.everything()).gems >= price,
        }
    }

    /// The first open room that has been neither cleared nor skipped.
    pub fn next(&self, save: &Save) -> Option<usize> {
        let waiting = |index: usize| !save.record(self.stops[index].room.name).is_passed();
        self.everything().find(|&index| waiting(index) && self.is_open(save, index))
    }

    pub fn totals(&self, save: &Save, stops: Range<usize>) -> Totals {
        self.stops[stops].iter().fold(Totals { best: Some(0), ..Totals::default() }, |sum, stop| {
            let record = save.record(stop.room.name);
            Totals {
                cleared: sum.cleared + usize::from(record.is_cleared()),
                gems: sum.gems + record.gems.min(stop.gems),
                gems_there: sum.gems_there + stop.gems,
                deaths: sum.deaths.saturating_add(record.deaths),
                best: sum.best.zip(record.best).map(|(sum, best)| sum.saturating_add(best)),
            }
        })
    }
}
