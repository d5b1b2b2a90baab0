//! `blinkstep export`

use std::io::Write;
use std::path::{Path, PathBuf};

use blinkstep::assets::Assets;
use blinkstep::campaign::{Campaign, export};
use blinkstep::text::printable;

use super::output::{self, Kind};
use super::source::{has_extension, shown};
use super::{Answer, Outcome, counted, tell};
use crate::platform::{self, NoRuntime};

/// Publish a game as one file: a web page, a zip for itch.io, or a program
#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of levels, or a zip of one
    game: PathBuf,
    /// NAME.html or NAME.zip; with --desktop, the program's name
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Make a program for this system
    #[arg(long)]
    desktop: bool,
    /// The browser build to use, in place of web/ beside this program or the checkout's dist/web
    #[arg(long, value_name = "DIR", conflicts_with = "desktop")]
    runtime: Option<PathBuf>,
}

impl Arguments {
    fn target(&self) -> Result<(Kind, PathBuf), String> {
        let path = self.output.clone();
        let kind = [("html", Kind::Page), ("htm", Kind::Page), ("zip", Kind::ItchZip)];
        match (kind.into_iter().find(|(extension, _)| has_extension(&path, extension)), self.desktop) {
            (Some((_, kind)), false) => Ok((kind, path)),
            (None, true) if cfg!(windows) && !has_extension(&path, "exe") => {
                Ok((Kind::Program, path.with_added_extension("exe")))
            }
            (None, true) => Ok((Kind::Program, path)),
            (Some(_), true) => {
                Err(format!("{}: --desktop makes a program; leave the extension out", shown(&path)))
            }
            (None, false) => {
                Err(format!("{}: the name must end in .html or .zip, or add --desktop", shown(&path)))
            }
        }
    }

    fn page(&self, campaign: &Campaign) -> Result<Vec<u8>, String> {
        let runtime = match &self.runtime {
            Some(folder) => platform::web_runtime_in(folder)?,
            None => platform::web_runtime().map_err(|error| match error {
                NoRuntime::Missing(error) => format!("{error}; or name one with --runtime DIR"),
                NoRuntime::Loading => unreachable!("only a browser fetches it"),
            })?,
        };
        export::page(campaign, &runtime)
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let (kind, path) = arguments.target()?;
    let campaign = Campaign::open(&arguments.game, &Assets::default(), None)?;
    output::check(&path, kind, &[Some(&arguments.game)])?;
    let contents = match kind {
        Kind::Program => {
            let program = std::env::current_exe().and_then(std::fs::read);
            export::program(
                &campaign,
                &program.map_err(|error| format!("cannot copy this program: {error}"))?,
            )
        }
        Kind::ItchZip => export::itch_zip(&arguments.page(&campaign)?),
        _ => arguments.page(&campaign)?,
    };
    warn(&campaign, &arguments.game);
    output::write(&path, kind, &contents)?;
    let rooms = counted(campaign.entries.len(), "room");
    let megabytes = contents.len() as f64 / 1e6;
    writeln!(out, "Wrote {}: {}, {rooms}, {megabytes:.1} MB", shown(&path), campaign.about.title)?;
    Ok(Answer::Yes)
}

fn warn(campaign: &Campaign, game: &Path) {
    const MOST_NAMED: usize = 20;
    if let Some(errors) = &campaign.errors {
        tell(format_args!("{errors}\nwarning: players will see these errors; a broken room is left out"));
    }
    let unproven = export::unproven(campaign);
    for entry in unproven.iter().take(MOST_NAMED) {
        tell(format_args!("warning: {} is not proven", printable(&entry.path)));
    }
    if !unproven.is_empty() {
        let count = counted(unproven.len(), "room");
        tell(format_args!(
            "A short search found no route through {count}. `blinkstep review {}` looks harder, and a NAME.replay \
             beside a room proves it.",
            shown(game)
        ));
    }
}
