//! `blinkstep watch`

use std::path::PathBuf;

use blinkstep::assets::Assets;

use super::source::TuningArguments;
use super::{Answer, Outcome};
use crate::app::Route;
use crate::app::documents::Followed;
use crate::app::route::{Files, LabSubject};
use crate::screens;

/// Watch a replay on a timeline, and take over at any tick; saving the file reloads it
#[derive(clap::Args)]
pub struct Arguments {
    /// A recording, or inputs written as text
    replay: PathBuf,
    /// Play the inputs on this level, in place of the one that the replay holds
    #[arg(long)]
    level: Option<PathBuf>,
    #[command(flatten)]
    tuning: TuningArguments,
}

pub fn run(Arguments { replay, level, tuning }: Arguments, assets: Assets) -> Outcome {
    let preset = tuning.preset.clone();
    let own_assets = assets.clone();
    let paths = [Some(replay.clone()), level.clone(), tuning.file().map(PathBuf::from)].into_iter().flatten();
    let (followed, playback) =
        Followed::open(paths, move || tuning.playback(&replay, level.as_deref(), &own_assets))?;
    let files = Files { replay: Some(followed), preset, ..Files::default() };
    screens::run(assets, Route::lab(LabSubject::Replay(playback), files));
    Ok(Answer::Yes)
}
