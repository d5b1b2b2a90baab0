//! `blinkstep share`

use std::io::Write;
use std::path::PathBuf;

use blinkstep::assets::Assets;
use blinkstep::replay::Replay;
use blinkstep::share;
use blinkstep::text::printable;

use super::source::{Source, TuningArguments, load};
use super::{Answer, Outcome};

/// Print a share code that holds a level, its tuning and, if you like, a run to race
#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a built-in room's name, or a share code or link
    level: PathBuf,
    /// Add this run, which must reach the exit, as a ghost
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Print a link to the web build at this address, with the code in it
    #[arg(long, value_name = "URL")]
    link: Option<String>,
    #[command(flatten)]
    tuning: TuningArguments,
}

pub fn run(
    Arguments { level, replay, link, tuning }: &Arguments,
    assets: &Assets,
    out: &mut impl Write,
) -> Outcome {
    let source = Source::open(level, assets)?;
    let game = tuning.game(source.level, assets)?;
    let run = match replay {
        Some(path) => Some(load(path, Replay::parse)?),
        None => source.run.filter(|run| share::finishing_tick(&game, run).is_some()),
    };
    let page =
        link.as_ref().map(|link| format!("{}#", printable(link.split('#').next().unwrap_or_default())));
    writeln!(out, "{}{}", page.unwrap_or_default(), share::pack(&game, run.as_ref())?)?;
    Ok(Answer::Yes)
}
