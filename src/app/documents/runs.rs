//! The best run on each level, which goes along as a ghost when the level is shared.
//!
//! A run is stored twice. Under what decides play, it belongs to that very map and tuning, whatever the level is called
//! and wherever it is saved. Under the level's location, it outlasts edits that do not get in its way.

use blinkstep::replay::Replay;
use blinkstep::share::finishing_tick;
use blinkstep::sim::Game;

use super::{Documents, Location, digest};
use crate::app::attempt::Attempt;
use crate::platform::Date;

fn entry(key: &str) -> String {
    format!("runs/{:016x}.{}", digest(key), Replay::EXTENSION)
}

fn entries(location: &Location, game: &Game) -> [String; 2] {
    let level = game.level.portable();
    let preset = level.preset.as_ref().map_or("", |name| name.as_str());
    let settings: Vec<String> = level.settings.iter().map(ToString::to_string).collect();
    let rules = format!("{} {preset} {}", level.runner, settings.join(" "));
    [entry(&format!("{rules}\n{}", level.grid)), entry(&location.to_line())]
}

impl Documents {
    /// The quickest stored run that reaches the exit of `game`, and its ticks.
    pub fn best_run(&self, location: &Location, game: &Game) -> Option<(Replay, u32)> {
        let read = |entry: &String| {
            let run = Replay::parse(&self.storage.read(entry).ok()??).ok()?;
            finishing_tick(game, &run).map(|ticks| (run, ticks))
        };
        entries(location, game).iter().filter_map(read).min_by_key(|(_, ticks)| *ticks)
    }

    /// Keeps `run` if it reaches the exit sooner than the best so far, and gives whether it did.
    pub fn offer_run(&self, location: &Location, game: &Game, run: &Replay) -> Result<bool, String> {
        let Some(ticks) = finishing_tick(game, run) else { return Ok(false) };
        self.exclusively(|| {
            if self.best_run(location, game).is_some_and(|(_, best)| best <= ticks) {
                return Ok(false);
            }
            for entry in entries(location, game) {
                self.storage.write(&entry, &run.to_string())?;
            }
            Ok(true)
        })
    }

    /// Gives a level that was saved in a new place the run that it had in the old one, unless it has its own.
    pub(super) fn copy_run(&self, from: &Location, to: &Location) -> Result<(), String> {
        let target = entry(&to.to_line());
        match (self.storage.read(&entry(&from.to_line()))?, self.storage.read(&target)?) {
            (Some(run), None) => self.storage.write(&target, &run),
            _ => Ok(()),
        }
    }

    pub(super) fn forget_run(&self, location: &Location) -> Result<(), String> {
        self.storage.remove(&entry(&location.to_line()))
    }

    /// Hands an attempt's replay to the person, and says where it went.
    pub fn export_replay(&self, attempt: &Attempt) -> Result<String, String> {
        let name = attempt.game().level.name.to_ascii_lowercase().replace(' ', "-");
        let name: String = if name.is_empty() { "run".into() } else { name.chars().take(20).collect() };
        self.export(&format!("{name}-{}.{}", Date::now(), Replay::EXTENSION), &attempt.replay().to_string())
    }
}
