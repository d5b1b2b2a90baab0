//! `blinkstep watch`

use std::path::PathBuf;

use blinkstep::assets::Assets;

use super::source::TuningArguments;
use super::{Answer, Outcome};
use crate::app::lab::{Files, Lab};
use crate::app::play::Reloader;
use crate::app::window;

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
    let paths = [Some(replay.clone()), level.clone(), tuning.file().map(PathBuf::from)].into_iter().flatten();
    let (mut reloader, playback) = Reloader::open(paths, move || tuning.playback(&replay, level.as_deref()))?;
    reloader.preset = preset;
    let files = Files { replay: Some(reloader), ..Files::default() };
    window::run(assets, |cx| Box::new(Lab::watching(cx, playback, files)));
    Ok(Answer::Yes)
}
