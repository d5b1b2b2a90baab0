//! Progress and settings: what is kept, how it changes, and how it is stored so that nothing is lost.
//!
//! A window never writes its own copy of the [`Save`]. It applies its [`Change`]s to what is stored at that moment,
//! so two windows add to each other's progress.
#![expect(clippy::question_mark, reason = "nanoserde's derive writes it for an optional field")]

mod ghost;
mod settings;
mod shelf;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use nanoserde::{DeRon, SerRon};

pub use ghost::{Ghost, GhostPlayback};
pub use settings::{Assists, Dashes, Settings};
pub use shelf::{Shelf, Stored, export, load_ghost, store, unsaved};

/// Goes up with any change to the fields below.
pub const VERSION: u32 = 1;

/// One room's progress. Times are in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, SerRon, DeRon)]
pub struct Record {
    /// The most carried to the exit in one run.
    pub gems: u32,
    pub deaths: u32,
    pub skipped: bool,
    pub best: Option<u32>,
    pub assisted_best: Option<u32>,
}

impl Record {
    pub fn is_cleared(&self) -> bool {
        self.best.is_some() || self.assisted_best.is_some()
    }

    /// Whether the room after it is open.
    pub fn is_passed(&self) -> bool {
        self.is_cleared() || self.skipped
    }

    fn merge(&mut self, other: &Self) {
        let least = |a: Option<u32>, b: Option<u32>| a.into_iter().chain(b).min();
        *self = Self {
            gems: self.gems.max(other.gems),
            deaths: self.deaths.max(other.deaths),
            skipped: self.skipped || other.skipped,
            best: least(self.best, other.best),
            assisted_best: least(self.assisted_best, other.assisted_best),
        };
    }
}

/// The runner's best scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, SerRon, DeRon)]
pub struct Scores {
    pub best: u32,
    /// The latest day whose course was run, counted from 1970, and the best score on it.
    day: u32,
    daily: u32,
}

impl Scores {
    pub fn daily(&self, day: u32) -> u32 {
        if day == self.day { self.daily } else { 0 }
    }

    fn merge(&mut self, other: &Self) {
        self.best = self.best.max(other.best);
        (self.day, self.daily) = (self.day, self.daily).max((other.day, other.daily));
    }
}

#[derive(Clone, Debug, Default, PartialEq, SerRon, DeRon)]
pub struct Save {
    version: u32,
    /// By a room's stable name. Rooms that this version lacks are kept.
    rooms: BTreeMap<String, Record>,
    pub runner: Scores,
    /// Those that were ever changed, as [`Settings`] names them.
    settings: BTreeMap<String, String>,
    /// Only an export holds these. In storage each has an entry of its own, so that a death rewrites little.
    ghosts: BTreeMap<String, Ghost>,
}

/// Something to remember.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Died(&'static str),
    Skipped(&'static str),
    Finished {
        room: &'static str,
        ticks: u32,
        gems: u32,
        assisted: bool,
    },
    /// It is kept if it is quicker than the room's ghost so far.
    Ghost(&'static str, Ghost),
    /// A run of the runner; `day` is given if it was that day's course.
    Ran {
        score: u32,
        day: Option<u32>,
    },
    Setting(String, String),
    /// The better of each record is kept, and its settings are taken.
    Import(Box<Save>),
}

/// Why a text is not a usable save.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Newer,
    Damaged,
}

impl Save {
    pub const EXTENSION: &str = "ron";

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let text = text.trim_start_matches('\u{feff}');
        // A newer save may have any shape, apart from starting with its version.
        let head: String = text.chars().filter(|letter| !letter.is_whitespace()).take(24).collect();
        let version =
            head.strip_prefix("(version:").and_then(|rest| rest.split([',', ')']).next()?.parse().ok());
        if version.is_some_and(|version: u64| version > VERSION.into()) {
            return Err(Fault::Newer);
        }
        Self::deserialize_ron(text).ok().filter(|save| save.version == VERSION).ok_or(Fault::Damaged)
    }

    pub fn text(&self) -> String {
        Self { version: VERSION, ..self.clone() }.serialize_ron() + "\n"
    }

    pub fn record(&self, room: &str) -> Record {
        self.rooms.get(room).copied().unwrap_or_default()
    }

    pub fn settings(&self) -> Settings {
        Settings::read(&self.settings)
    }

    pub fn apply(&mut self, change: &Change) {
        let mut merge =
            |room: &str, record: Record| self.rooms.entry(room.into()).or_default().merge(&record);
        match *change {
            Change::Died(room) => {
                let deaths = &mut self.rooms.entry(room.into()).or_default().deaths;
                *deaths = deaths.saturating_add(1);
            }
            Change::Skipped(room) => merge(room, Record { skipped: true, ..Record::default() }),
            Change::Finished { room, ticks, gems, assisted } => {
                let (best, assisted_best) = ((!assisted).then_some(ticks), assisted.then_some(ticks));
                merge(room, Record { gems, best, assisted_best, ..Record::default() });
            }
            Change::Ghost(..) => {}
            Change::Ran { score, day } => {
                let (day, daily) = day.map_or((0, 0), |day| (day, score));
                self.runner.merge(&Scores { best: score, day, daily });
            }
            Change::Setting(ref name, ref value) => _ = self.settings.insert(name.clone(), value.clone()),
            Change::Import(ref other) => self.merge(other),
        }
    }

    /// Keeps the better of each record and takes `other`'s settings. Doing it twice changes nothing.
    pub fn merge(&mut self, other: &Self) {
        for (room, record) in &other.rooms {
            self.rooms.entry(room.clone()).or_default().merge(record);
        }
        self.runner.merge(&other.runner);
        self.settings.extend(other.settings.clone());
    }
}
