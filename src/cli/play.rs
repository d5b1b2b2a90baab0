//! `blinkstep play`, and `blinkstep` alone.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use blinkstep::assets::Assets;

use super::output::{self, Kind};
use super::source::{Source, TuningArguments};
use super::{Answer, Outcome};
use crate::app::Route;
use crate::app::documents::{Followed, RecordFile};
use crate::app::route::{Files, LevelToPlay};
use crate::screens;

/// Play a level, reloading it and its tuning file whenever they are saved
#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a built-in room's name, or a share code or link
    level: PathBuf,
    /// Write the run as a replay, on reaching the exit or quitting
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    tuning: TuningArguments,
}

pub fn run(Arguments { level, record, tuning }: Arguments, assets: Assets) -> Outcome {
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

pub fn home(assets: Assets) -> Outcome {
    screens::run(assets, Route::Title);
    Ok(Answer::Yes)
}
