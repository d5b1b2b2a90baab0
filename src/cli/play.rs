//! `blinkstep play`, and `blinkstep` alone.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use blinkstep::assets::Assets;

use super::output::{self, Kind};
use super::source::{Source, TuningArguments};
use super::{Answer, Outcome};
use crate::app::play::{Play, Race, Reloader, Workbench};
use crate::app::{self, window};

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
    let files = [Some(level.clone()), tuning.file().map(PathBuf::from)].into_iter().flatten();
    let ghost = Rc::new(Cell::new(None));
    let found = ghost.clone();
    let preset = tuning.preset.clone();
    let (mut reloader, game) = Reloader::open(files, move || {
        let source = Source::open(&level)?;
        found.set(source.run);
        tuning.game(source.level)
    })?;
    reloader.preset = preset;
    if let Some(path) = &record {
        output::check(path, Kind::Replay, &[])?;
    }
    window::run(assets, move |cx| {
        let race = Race::new(cx, &game, ghost.take());
        Box::new(Play::new(cx, game, Workbench::new(reloader, record).racing(race)))
    });
    Ok(Answer::Yes)
}

pub fn home(assets: Assets) -> Outcome {
    window::run(assets, app::home);
    Ok(Answer::Yes)
}
