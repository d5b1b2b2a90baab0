//! Progress and settings: what is kept, how it changes, and how it is stored so that nothing is lost.
//!
//! A window never writes its own copy of the [`Save`]. It applies its [`Change`]s to what is stored at that moment,
//! so two windows add to each other's progress.
#![expect(clippy::question_mark, reason = "nanoserde's derive writes it for an optional field")]

mod ghost;
mod settings;
mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use nanoserde::{DeRon, SerRon};

use crate::controls::Rebinding;
pub use ghost::{Ghost, GhostPlayback};
pub use settings::{Assists, Dashes, Settings};
pub use store::{Store, Stored, load_ghost, store, unsaved, with_ghosts};

/// Goes up with any change to the fields below that is more than a new optional one.
pub const VERSION: u32 = 1;

/// What is stored of a room, or of one map that it has had. Times are in ticks.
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
    fn is_cleared(&self) -> bool {
        self.best.is_some() || self.assisted_best.is_some()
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

/// A room's records, over all the maps that it has had. Times are in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub gems: u32,
    pub deaths: u32,
    pub skipped: bool,
    pub cleared: bool,
    /// These two were made on the map as it is.
    pub best: Option<u32>,
    pub assisted_best: Option<u32>,
    /// The best on any other map, and an assisted one only if there is no other.
    pub old_best: Option<u32>,
}

impl Progress {
    /// Whether the room after it is open.
    pub fn is_passed(&self) -> bool {
        self.cleared || self.skipped
    }
}

/// The runner's best scores.
#[derive(Clone, Debug, Default, PartialEq, SerRon, DeRon)]
pub struct Scores {
    pub best: u32,
    /// The latest day whose course was run, counted from 1970, and the best score on it.
    day: u32,
    daily: u32,
    /// The best scores that were made on a day before that one, while it was already stored. It takes a clock that was
    /// wrong, or a save from a machine whose clock is.
    earlier: Option<BTreeMap<u32, u32>>,
}

impl Scores {
    pub fn daily(&self, day: u32) -> u32 {
        let earlier = self.earlier.as_ref().and_then(|scores| scores.get(&day)).copied().unwrap_or(0);
        if day == self.day { self.daily.max(earlier) } else { earlier }
    }

    fn add_daily(&mut self, day: u32, score: u32) {
        if day < self.day {
            self.add_earlier(day, score);
        } else {
            (self.day, self.daily) = (self.day, self.daily).max((day, score));
        }
    }

    fn add_earlier(&mut self, day: u32, score: u32) {
        let best = self.earlier.get_or_insert_default().entry(day).or_default();
        *best = score.max(*best);
    }

    fn merge(&mut self, other: &Self) {
        self.best = self.best.max(other.best);
        (self.day, self.daily) = (self.day, self.daily).max((other.day, other.daily));
        other.earlier.iter().flatten().for_each(|(&day, &score)| self.add_earlier(day, score));
    }

    /// As [`Self::merge`], but the other's clock may be ahead, so neither daily score displaces the other.
    fn import(&mut self, other: &Self) {
        let dailies = [(self.day, self.daily), (other.day, other.daily)];
        self.merge(other);
        for (day, score) in dailies.into_iter().filter(|(_, score)| *score > 0) {
            self.add_daily(day, score);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, SerRon, DeRon)]
pub struct Save {
    version: u32,
    /// By a room's name, and for times by `NAME@MAP`. Rooms that this version lacks are kept.
    rooms: BTreeMap<String, Record>,
    pub runner: Scores,
    /// Those that were ever changed, as [`Settings`] names them.
    settings: BTreeMap<String, String>,
    /// Only an export holds these. In storage each has an entry of its own, so that a death rewrites little.
    ghosts: BTreeMap<String, Ghost>,
    /// The best run through the whole story, for each set of maps that it has had: the time at each chapter's end.
    splits: Option<BTreeMap<String, Vec<u32>>>,
    /// Which game an export is of, unless it is the built-in one.
    pub game: Option<String>,
}

/// Something to remember.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Died(String),
    Skipped(String),
    Finished {
        /// With its map, as in [`Save::progress`].
        room: String,
        ticks: u32,
        gems: u32,
        assisted: bool,
    },
    /// It is kept if it is quicker than the room's ghost so far.
    Ghost(String, Ghost),
    /// A run through the whole story. It is kept if it is the quickest on those maps.
    Splits(String, Vec<u32>),
    /// A run of the runner; `day` is given if it was that day's course.
    Ran {
        score: u32,
        day: Option<u32>,
    },
    Setting(String, String),
    /// It is made to the bindings that are stored, so that two windows can change different ones.
    Rebind(Rebinding),
    /// The better of each record is kept. Its settings are left out: [`Settings::changes_from`] gives those.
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

    /// A save of any version starts with that version, whatever shape the rest has.
    fn stated_version(text: &str) -> Option<u64> {
        let head: String = text.chars().filter(|letter| !letter.is_whitespace()).take(24).collect();
        head.strip_prefix("(version:")?.split([',', ')']).next()?.parse().ok()
    }

    /// Whether `text` is meant as a save, whole or not.
    pub fn resembles(text: &str) -> bool {
        Self::stated_version(text).is_some()
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let text = text.trim_start_matches('\u{feff}');
        if Self::stated_version(text).is_some_and(|version| version > VERSION.into()) {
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

    /// `key` gives what the room's present map is stored under: its name, or that with `@` and the map's digest. It is
    /// not called for a room that has no record, since it reads the whole map.
    pub fn progress<'a>(&self, room: &str, key: impl Fn() -> &'a str) -> Progress {
        let maps = self.rooms.range(format!("{room}@")..format!("{room}A"));
        let mut all = Record::default();
        let mut present = Record::default();
        let mut others = Record::default();
        for (name, record) in self.rooms.get_key_value(room).into_iter().chain(maps) {
            all.merge(record);
            if name == key() { &mut present } else { &mut others }.merge(record);
        }
        Progress {
            gems: all.gems,
            deaths: all.deaths,
            skipped: all.skipped,
            cleared: all.is_cleared(),
            best: present.best,
            assisted_best: present.assisted_best,
            old_best: others.best.or(others.assisted_best),
        }
    }

    pub fn splits(&self, story: &str) -> Option<&[u32]> {
        self.splits.as_ref()?.get(story).map(Vec::as_slice)
    }

    fn add_splits(&mut self, story: &str, splits: &[u32]) {
        if self.splits(story).is_none_or(|best| (splits.last(), splits) < (best.last(), best)) {
            self.splits.get_or_insert_default().insert(story.into(), splits.into());
        }
    }

    /// Drops the ghosts of rooms that are not wanted, so that an import cannot fill the storage with files.
    pub fn keep_ghosts(&mut self, is_wanted: impl Fn(&str) -> bool) {
        self.ghosts.retain(|key, _| is_wanted(key));
    }

    pub fn settings(&self) -> Settings {
        Settings::read(&self.settings)
    }

    pub fn apply(&mut self, change: &Change) {
        let mut merge =
            |room: &str, record: Record| self.rooms.entry(room.into()).or_default().merge(&record);
        match *change {
            Change::Died(ref room) => {
                let deaths = &mut self.rooms.entry(room.clone()).or_default().deaths;
                *deaths = deaths.saturating_add(1);
            }
            Change::Skipped(ref room) => merge(room, Record { skipped: true, ..Record::default() }),
            Change::Finished { ref room, ticks, gems, assisted } => {
                let best = (!assisted).then_some(ticks);
                let assisted_best = assisted.then_some(ticks);
                merge(room, Record { gems, best, assisted_best, ..Record::default() });
            }
            Change::Ghost(..) => {}
            Change::Splits(ref story, ref splits) => self.add_splits(story, splits),
            Change::Ran { score, day } => {
                self.runner.best = self.runner.best.max(score);
                if let Some(day) = day {
                    self.runner.add_daily(day, score);
                }
            }
            Change::Setting(ref name, ref value) => _ = self.settings.insert(name.clone(), value.clone()),
            Change::Rebind(ref rebinding) => {
                let before = self.settings();
                let mut after = before.clone();
                after.bindings.apply(rebinding);
                after.changes_from(&before).iter().for_each(|change| self.apply(change));
            }
            Change::Import(ref other) => {
                self.merge_rooms(other);
                self.runner.import(&other.runner);
            }
        }
    }

    /// Keeps the better of each record and takes `other`'s settings. Doing it twice changes nothing.
    pub fn merge(&mut self, other: &Self) {
        self.merge_rooms(other);
        self.runner.merge(&other.runner);
        self.settings.extend(other.settings.clone());
    }

    fn merge_rooms(&mut self, other: &Self) {
        for (room, record) in &other.rooms {
            self.rooms.entry(room.clone()).or_default().merge(record);
        }
        for (story, splits) in other.splits.iter().flatten() {
            self.add_splits(story, splits);
        }
    }
}
