//! `blinkstep play`, and `blinkstep` alone.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use blinkstep::assets::Assets;

use super::output::{self, Kind};
use super::source::{self, Source, TuningArguments, shown};
use super::{Answer, Outcome, tell};
use crate::app::Route;
use crate::app::current_game::CurrentGame;
use crate::app::documents::{Followed, RecordFile};
use crate::app::route::{Files, LevelToPlay};
use crate::screens;

/// Play a level or a game, reloading each file whenever it is saved
#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a built-in room's name, a share code or link, or a game's folder or zip
    level: PathBuf,
    /// Write the run as a replay, on reaching the exit or quitting
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    tuning: TuningArguments,
}

pub fn run(Arguments { level, record, tuning }: Arguments, assets: Assets) -> Outcome {
    if source::is_game(&level) {
        if record.is_some() || !tuning.is_empty() {
            return Err(format!(
                "{}: --record, --preset and --set take one level, not a game",
                shown(&level)
            )
            .into());
        }
        return play_game(level, assets);
    }
    let paths = [Some(level.clone()), tuning.file().map(PathBuf::from)].into_iter().flatten();
    let preset = tuning.preset.clone();
    let own_assets = assets.clone();
    // Only the first version's run is raced.
    let shared = Rc::new(Cell::new(None));
    let found = shared.clone();
    let (followed, game) = Followed::open(paths, move || {
        let source = Source::open(&level, &own_assets)?;
        found.set(Some((source.run, source.code)));
        tuning.game(source.level, &own_assets)
    })?;
    let (ghost, code) = shared.take().unwrap_or_default();
    if let Some(path) = &record {
        output::check(path, Kind::Replay, &[])?;
    }
    let files = Files { level: Some(followed), replay: None, preset, record: record.map(RecordFile::new) };
    screens::run(assets, LevelToPlay { game, ghost, code, location: None, files }.into());
    Ok(Answer::Yes)
}

fn play_game(path: PathBuf, assets: Assets) -> Outcome {
    let game = CurrentGame::following(path, assets.clone())?;
    game.campaign.errors.iter().for_each(tell);
    screens::run_game(game, assets, Route::Title);
    Ok(Answer::Yes)
}

pub fn home(assets: Assets) -> Outcome {
    screens::run(assets, Route::Title);
    Ok(Answer::Yes)
}
