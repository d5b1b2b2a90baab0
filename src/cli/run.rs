//! `blinkstep run`

use blinkstep::assets::Assets;

use super::{Answer, Outcome};
use crate::app::Route;
use crate::app::route::RunnerCourse;
use crate::screens;

/// Play the endless runner, on a new course each time
#[derive(clap::Args)]
pub struct Arguments {
    /// Run the course with this number every time
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Run today's course, which is the same for everyone until midnight UTC
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
}

pub fn run(arguments: &Arguments, assets: Assets) -> Outcome {
    let course = match arguments.seed {
        Some(seed) => RunnerCourse::Seeded(seed),
        None if arguments.daily => RunnerCourse::Daily,
        None => RunnerCourse::Endless,
    };
    screens::run(assets, Route::Runner(Some(course)));
    Ok(Answer::Yes)
}
