//! One room of a game, with its routes and medals.

use std::sync::{Arc, OnceLock};

use super::Rule;
use crate::level::{Level, Tile};
use crate::random::{digest, fold, mix};
use crate::replay::{Replay, Step};
use crate::share::finishing_tick;
use crate::sim::{Command, Game, TICK_RATE};
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const fn name(self) -> &'static str {
        ["Bronze", "Silver", "Gold"][self as usize]
    }
}

/// A replay file beside a room. It is read and played only when it is first wanted.
#[derive(Default)]
pub(super) struct RouteFile {
    text: Option<String>,
    /// Its inputs, and the tick at which they reach the exit if they do.
    played: OnceLock<(Replay, Option<u32>)>,
}

impl RouteFile {
    pub fn new(text: Option<&String>) -> Self {
        Self { text: text.cloned(), played: OnceLock::new() }
    }

    fn played(&self, entry: &Entry) -> &(Replay, Option<u32>) {
        self.played.get_or_init(|| {
            let Some(Ok(Replay { mut steps, .. })) = self.text.as_deref().map(Replay::parse) else {
                return Default::default();
            };
            // A command could change the tuning or move the player, and so would prove nothing.
            steps.retain(|step| matches!(step, Step::Hold(..) | Step::Command(Command::Restart)));
            let inputs = Replay { steps, recording: None };
            let ticks = finishing_tick(&entry.game(), &inputs);
            (inputs, ticks)
        })
    }

    fn finishing(&self, entry: &Entry) -> Option<(&Replay, u32)> {
        let (inputs, ticks) = self.played(entry);
        Some((inputs, (*ticks)?))
    }
}

pub struct Entry {
    /// The file's name without its number and extension. Records are kept by it.
    pub name: String,
    /// Within the game's folder.
    pub path: String,
    pub level: Arc<Level>,
    pub chapter: usize,
    /// How many it holds.
    pub gems: u32,
    /// It is outside the story, and nameless until its rule opens it.
    pub hidden: bool,
    /// What opens it, apart from the room before it in the story.
    pub rule: Option<Rule<usize>>,
    /// The file has errors now, and `level` is its last good version.
    pub errors: Option<String>,
    pub(super) route: RouteFile,
    pub(super) fast_route: RouteFile,
    pub(super) first_map: Option<String>,
    pub(super) key: OnceLock<String>,
}

impl Entry {
    pub fn game(&self) -> Game {
        Game::new(self.level.clone(), self.level.tuning())
    }

    /// The inputs of `NAME.replay`, if they reach the exit.
    pub fn route(&self) -> Option<&Replay> {
        self.route.finishing(self).map(|(inputs, _)| inputs)
    }

    /// The inputs of `NAME.replay` wherever they lead, for a scene.
    pub fn script(&self) -> &Replay {
        &self.route.played(self).0
    }

    /// The inputs of `NAME.fast.replay` and their time, if they reach the exit.
    pub fn fast_route(&self) -> Option<(&Replay, u32)> {
        self.fast_route.finishing(self)
    }

    /// In ticks.
    pub fn par(&self) -> Option<u32> {
        self.level.par.map(|seconds| (seconds * f64::from(TICK_RATE)).round() as u32)
    }

    /// The time that each medal takes, the slowest first. Bronze is par. Gold leaves a person a quarter more than the
    /// fast route takes, and silver lies halfway.
    pub fn medals(&self) -> Vec<(Medal, u32)> {
        let rounded = |ticks: u32| ticks.next_multiple_of(TICK_RATE / 10);
        let par = self.par();
        let gold = self.fast_route().map(|(_, ticks)| rounded(ticks + ticks / 4));
        let gold = gold.map(|gold| gold.min(par.unwrap_or(gold)));
        let silver = par.zip(gold).map(|(par, gold)| rounded(par.midpoint(gold)).min(par));
        let times = [(Medal::Bronze, par), (Medal::Silver, silver), (Medal::Gold, gold)];
        times.into_iter().filter_map(|(medal, ticks)| Some((medal, ticks?))).collect()
    }

    pub fn medal_for(&self, ticks: u32) -> Option<Medal> {
        self.medals().into_iter().rev().find(|(_, limit)| ticks <= *limit).map(|(medal, _)| medal)
    }

    /// The slowest medal that this time does not win, and the time that does.
    pub fn next_medal(&self, ticks: u32) -> Option<(Medal, u32)> {
        self.medals().into_iter().find(|(_, limit)| ticks > *limit)
    }

    /// Stands for all that decides how the room plays.
    pub fn map_digest(&self) -> String {
        let level = &self.level;
        let glyph = |tile: &Tile| match tile {
            Tile::Indoors | Tile::Sign => Tile::Air.glyph() as i32,
            _ => tile.glyph() as i32,
        };
        let row = |sum: u64, row: &[Tile]| row.iter().fold(mix(sum), |sum, tile| fold(sum, [glyph(tile)]));
        let changes = level.tuning().changes_from(&Tuning::default());
        let physics = changes.iter().filter(|it| !it.id().is_cosmetic());
        let physics: String =
            physics.map(|it| format!("{}={};", it.id().parameter().name, it.value())).collect();
        let rules = format!("{physics}{}{}", level.runner, level.tide.map_or("", |tide| tide.name()));
        format!("{:08x}", mix(level.grid.rows().fold(digest(&rules), row)) as u32)
    }

    /// What a save keeps this map's times and ghost under, so that they are never mixed with another map's.
    pub fn key(&self) -> &str {
        self.key.get_or_init(|| match self.map_digest() {
            map if self.first_map.as_ref() == Some(&map) => self.name.clone(),
            map => format!("{}@{map}", self.name),
        })
    }
}
