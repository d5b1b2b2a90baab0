//! `blinkstep replay`

use std::io::Write;
use std::path::PathBuf;

use blinkstep::assets::Assets;
use blinkstep::replay::{Log, Playback, Recorder, Verdict};
use blinkstep::sim::seconds;
use blinkstep::trace::Trace;
use nanoserde::SerJson;

use super::output::{self, Kind};
use super::printable_lines;
use super::source::TuningArguments;
use super::{Answer, Outcome, tell, windows};

/// Run a replay without a window, until its inputs end or it reaches the exit
#[derive(clap::Args)]
pub struct Arguments {
    /// A recording, or inputs written by hand
    file: PathBuf,
    /// Play on this level: a file, a built-in room, or a share code or link
    #[arg(long)]
    level: Option<PathBuf>,
    /// Print the state after each tick, one JSON object a line
    #[arg(long, group = "view")]
    trace: bool,
    /// Print each change of input and of state, with its reason
    #[arg(long, group = "view")]
    log: bool,
    /// Print how far each change of input may move with the run still finishing
    #[arg(long, group = "view")]
    slack: bool,
    /// Write the run here as a self-contained recording
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long, conflicts_with = "trace")]
    json: bool,
    #[command(flatten)]
    tuning: TuningArguments,
}

#[derive(SerJson)]
struct Summary {
    ticks: u32,
    finished: bool,
    deaths: u32,
    gems: usize,
    hash: String,
    /// The first second whose hash differs from the recording's.
    diverged_at: Option<u32>,
    /// True for a recording that lacks its end, and otherwise absent.
    cut_short: Option<bool>,
    log: Option<Vec<String>>,
}

pub fn run(arguments: &Arguments, assets: &Assets, out: &mut impl Write) -> Outcome {
    let mut playback = arguments.tuning.playback(&arguments.file, arguments.level.as_deref(), assets)?;
    if let Some(path) = &arguments.output {
        output::check(
            path,
            Kind::Replay,
            &[Some(&arguments.file), arguments.level.as_deref(), arguments.tuning.file()],
        )?;
        output::write(
            path,
            Kind::Replay,
            printable_lines(&Recorder::of(playback.clone()).0.replay().to_string()),
        )?;
    }
    if arguments.slack {
        let answer = windows::run(playback.clone(), arguments.json, out)?;
        playback.finish();
        playback.verdict.notice().inspect(|notice| tell(notice));
        return Ok((answer == Answer::Yes && !playback.verdict.is_failure()).into());
    }
    let mut lines = Vec::new();
    if arguments.trace || arguments.log {
        let mut trace = Trace::new(&playback.game);
        let mut log = Log::new(&playback.game);
        let mut events = Vec::new();
        while let Some(input) = playback.tick(&mut events) {
            if arguments.trace {
                trace.write(&playback.game, &events, out)?;
            } else {
                lines.extend(log.lines(&playback.game, input, &events));
            }
            if !arguments.json {
                lines.drain(..).try_for_each(|line| writeln!(out, "{line}"))?;
            }
            events.clear();
        }
    }
    playback.finish();
    let summary = summary(&playback, arguments.log.then_some(lines));
    if arguments.json {
        writeln!(out, "{}", summary.serialize_json())?;
    } else if !arguments.trace && !arguments.log {
        let Summary { ticks, deaths, gems, hash, .. } = &summary;
        let end = if summary.finished { "Reached the exit" } else { "Ended short of the exit" };
        let time = seconds(*ticks);
        let all = playback.game.stage.gems;
        writeln!(
            out,
            "{end} after {time:.3} s ({ticks} ticks). Deaths: {deaths}. Gems: {gems} of {all}. Hash: {hash}"
        )?;
    }
    playback.verdict.notice().inspect(|notice| tell(notice));
    Ok((!playback.verdict.is_failure()).into())
}

fn summary(playback: &Playback, log: Option<Vec<String>>) -> Summary {
    let state = &playback.game.state;
    Summary {
        ticks: state.tick,
        finished: state.finished,
        deaths: state.deaths,
        gems: state.props.gems(),
        hash: format!("{:016x}", state.hash()),
        diverged_at: if let Verdict::Diverged(second) = playback.verdict { Some(second) } else { None },
        cut_short: (playback.verdict == Verdict::CutShort).then_some(true),
        log,
    }
}
