//! `blinkstep solve`

use std::io::{IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use blinkstep::assets::Assets;
use blinkstep::replay::Replay;
use blinkstep::sim::seconds;
use blinkstep::solve::slack::Window;
use blinkstep::solve::{Failure, Options, Solver};
use indicatif::{ProgressBar, ProgressStyle};
use nanoserde::SerJson;

use super::output::{self, Kind};
use super::source::{Source, TuningArguments, shown};
use super::{Outcome, counted, printable_lines, tell, windows};

/// A search that ends sooner than this shows no progress bar.
const QUICK: Duration = Duration::from_millis(400);

/// Search for a route through a level
#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a built-in room, or a share code or link
    level: PathBuf,
    /// Write the route here as a self-contained replay
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Collect every gem
    #[arg(long)]
    gems: bool,
    /// Look for the route a person would take, and report its tightest window
    #[arg(long)]
    forgiving: bool,
    /// Look for the quickest route, however tight: the one to race
    #[arg(long, conflicts_with = "forgiving")]
    fast: bool,
    /// Answer within this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = budget)]
    budget: Duration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tuning: TuningArguments,
}

fn budget(typed: &str) -> Result<Duration, String> {
    let budget = Duration::try_from_secs_f64(blinkstep::text::number(typed)?).ok().filter(|it| !it.is_zero());
    budget.ok_or_else(|| "use a number of seconds above 0".into())
}

#[derive(Default, SerJson)]
struct Report {
    solved: bool,
    /// False if a budget cut the search short, so that a better route or a wider window may exist.
    complete: bool,
    ticks: u32,
    simulated_ticks: u64,
    seconds: f64,
    tightest_ms: Option<f64>,
    /// `sealed`, `dry` or `budget`.
    reason: Option<String>,
    /// Column and row.
    closest: Option<Vec<i32>>,
}

/// False if the budget, which counts from `started`, ran out first.
fn search(solver: &mut Solver, started: Instant, budget: Duration) -> bool {
    let interrupt = solver.interrupt();
    let timer = interrupt.clone();
    // If the thread cannot be had, the check between slices still ends the search.
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(budget.saturating_sub(started.elapsed()));
        timer.raise();
    });
    let mut bar = None;
    let ended = loop {
        if solver.work(100_000) {
            break true;
        } else if interrupt.is_raised() || started.elapsed() >= budget {
            break false;
        } else if started.elapsed() > QUICK {
            let style = || ProgressStyle::with_template("searching {bar:30} {msg}");
            let bar = bar
                .get_or_insert_with(|| ProgressBar::new(1000).with_style(style().expect("a valid template")));
            bar.set_position((started.elapsed().div_duration_f64(budget) * 1000.0) as u64);
            bar.set_message(format!("{} million ticks", solver.simulated_ticks() / 1_000_000));
        }
    };
    bar.inspect(ProgressBar::finish_and_clear);
    ended
}

pub fn run(arguments: &Arguments, assets: &Assets, out: &mut impl Write) -> Outcome {
    let started = Instant::now();
    let Arguments { gems, forgiving, fast, json, .. } = *arguments;
    let game = arguments.tuning.game(Source::open(&arguments.level, assets)?.level, assets)?;
    if let Some(path) = &arguments.output {
        output::check(path, Kind::Replay, &[Some(&arguments.level), arguments.tuning.file()])?;
    }
    // Freeing a large search would take time out of the budget, and the process is about to end.
    let mut solver =
        ManuallyDrop::new(Solver::new(&game, Options { gems, forgiving, fast, ..Options::default() }));
    let ended = search(&mut solver, started, arguments.budget);
    let answer = solver.answer().map(|inputs| Replay::record(&game, inputs));
    let mut report = Report {
        complete: ended && answer != Err(Failure::OutOfMemory),
        simulated_ticks: solver.simulated_ticks(),
        seconds: started.elapsed().as_secs_f64(),
        ..Report::default()
    };
    match answer {
        Ok(replay) => {
            report.solved = true;
            report.ticks = replay.ticks();
            report.tightest_ms = solver.tightest().map(windows::milliseconds);
            if !ended {
                tell(
                    "The budget ran out while the route was being improved; a larger one may find a better route.",
                );
            }
            present(arguments, &replay, verdict(&replay, &report, forgiving, solver.tightest()), out)?;
        }
        Err(failure) => {
            let reach = solver.reach();
            report.reason = Some(failure.name().into());
            report.closest = reach.closest().map(|cell| vec![cell.x, cell.y]);
            let account = format!("No route found. {failure}\n\n{}", reach.draw(&game.stage.grid));
            if json { tell(account) } else { writeln!(out, "{account}")? }
        }
    }
    if json {
        writeln!(out, "{}", report.serialize_json())?;
    }
    Ok(report.solved.into())
}

/// The lines that describe a route.
fn verdict(replay: &Replay, report: &Report, forgiving: bool, tightest: Option<Window>) -> Vec<String> {
    let changes = replay.steps.len().saturating_sub(1);
    let mut lines = vec![format!(
        "Solved: a route of {:.2} s with {} of input, found in {:.2} s.",
        seconds(report.ticks),
        counted(changes, "change"),
        report.seconds
    )];
    if forgiving {
        lines.push(match tightest {
            _ if report.complete || changes == 0 => windows::verdict(windows::TIGHTEST, tightest),
            Some(_) => {
                let so_far = windows::verdict("Tightest window so far", tightest);
                format!("{so_far} The room may be far easier than that.")
            }
            None => "The budget ran out before the route's windows were measured.".into(),
        });
    }
    lines
}

/// With no file to write to, a pipe gets the replay, and the verdict is comments in it.
fn present(
    arguments: &Arguments,
    replay: &Replay,
    mut verdict: Vec<String>,
    out: &mut impl Write,
) -> Result<(), super::Failure> {
    match &arguments.output {
        Some(path) => {
            // The path may be a terminal's.
            output::write(path, Kind::Replay, printable_lines(&replay.to_string()))?;
            verdict.push(format!("Watch it: blinkstep watch {}", shown(path)));
        }
        None if arguments.json => {}
        None if std::io::stdout().is_terminal() => {
            verdict.push("Add -o FILE to keep it and watch it.".into())
        }
        None => {
            writeln!(out, "{}", printable_lines(&replay.to_string()))?;
            verdict.iter_mut().for_each(|line| line.insert_str(0, "; "));
        }
    }
    if !arguments.json {
        writeln!(out, "{}", verdict.join("\n"))?;
    }
    Ok(())
}
