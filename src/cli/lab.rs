//! `blinkstep lab`

use std::path::PathBuf;

use blinkstep::assets::Assets;
use blinkstep::lab::TestCourse;

use super::source::{Source, TuningArguments};
use super::{Answer, Outcome};
use crate::app::lab::{Files, Lab};
use crate::app::play::Reloader;
use crate::app::window;

/// Tune, measure, rewind and compare the movement while playing
#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a built-in room's name, or a share code or link [default: the test course]
    level: Option<PathBuf>,
    #[command(flatten)]
    tuning: TuningArguments,
}

pub fn run(Arguments { level, tuning }: Arguments, assets: Assets) -> Outcome {
    let preset = tuning.preset.clone();
    let (mut reloader, game) = Reloader::open(level.clone(), move || match &level {
        Some(level) => tuning.game(Source::open(level)?.level),
        None => tuning.game(TestCourse::get().level.clone()),
    })?;
    reloader.preset = preset;
    let files = Files { level: Some(reloader), ..Files::default() };
    window::run(assets, |cx| Box::new(Lab::on(cx, game, files)));
    Ok(Answer::Yes)
}
