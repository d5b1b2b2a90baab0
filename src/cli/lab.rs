//! `blinkstep lab`

use std::path::PathBuf;

use blinkstep::assets::Assets;
use blinkstep::lab::TestCourse;

use super::source::{Source, TuningArguments};
use super::{Answer, Outcome};
use crate::app::Route;
use crate::app::documents::Followed;
use crate::app::route::{Files, LabSubject};
use crate::screens;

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
    let own_assets = assets.clone();
    let (followed, game) = Followed::open(level.clone(), move || match &level {
        Some(level) => tuning.game(Source::open(level, &own_assets)?.level, &own_assets),
        None => tuning.game(TestCourse::get().level.clone(), &own_assets),
    })?;
    let files = Files { level: Some(followed), preset, ..Files::default() };
    screens::run(assets, Route::lab(LabSubject::Level(game), files));
    Ok(Answer::Yes)
}
