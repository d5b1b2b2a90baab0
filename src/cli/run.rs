//! `blinkstep run`

use blinkstep::assets::Assets;

use super::{Answer, Outcome};
use crate::app::runner::{Kind, Runner};
use crate::app::window;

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
    let kind = if arguments.daily { Kind::Daily } else { arguments.seed.map_or(Kind::Endless, Kind::Seeded) };
    window::run(assets, move |cx| Box::new(Runner::new(cx, kind)));
    Ok(Answer::Yes)
}
