//! `blinkstep solve`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use blinkstep::replay::{Replay, Step};
use blinkstep::sim::{Game, seconds};
use blinkstep::solve::slack::{self, Slack};
use blinkstep::solve::{Options, Solver};
use indicatif::{ProgressBar, ProgressStyle};
use nanoserde::SerJson;

use super::source::{Source, TuningArguments, guard_output, shown};
use super::{Outcome, counted, tell, windows};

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
    /// Stop searching after this long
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
    ticks: u32,
    simulated_ticks: u64,
    seconds: f64,
    tightest_ms: Option<f64>,
    /// `sealed`, `dry` or `budget`.
    reason: Option<String>,
    /// Column and row.
    closest: Option<Vec<i32>>,
}

/// False if the budget ran out first.
fn search(solver: &mut Solver, budget: Duration) -> bool {
    let started = Instant::now();
    let mut bar = None;
    let ended = loop {
        if solver.work(100_000) {
            break true;
        } else if started.elapsed() >= budget {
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

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let Arguments { gems, forgiving, json, .. } = *arguments;
    let game = arguments.tuning.game(Source::open(&arguments.level)?.level)?;
    arguments.output.as_deref().map(guard_output).transpose()?;
    let started = Instant::now();
    let mut solver = Solver::new(&game, Options { gems, forgiving, ..Options::default() });
    let ended = search(&mut solver, arguments.budget);
    let mut report = Report {
        simulated_ticks: solver.simulated_ticks(),
        seconds: started.elapsed().as_secs_f64(),
        ..Report::default()
    };
    match solver.answer() {
        Ok(inputs) => {
            if !ended {
                tell(
                    "The budget ran out while the route was being improved; a larger one may find a better route.",
                );
            }
            let replay = Replay::record(&game, inputs);
            present(arguments, &game, &replay, &mut report, out)?;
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

/// With no file to write to, a pipe gets the replay, and the verdict is comments in it.
fn present(
    arguments: &Arguments,
    game: &Game,
    replay: &Replay,
    report: &mut Report,
    out: &mut impl Write,
) -> Result<(), super::Failure> {
    report.solved = true;
    report.ticks = replay.ticks();
    let changes = replay.steps.iter().skip(1).filter(|step| matches!(step, Step::Hold(..))).count();
    let mut verdict = vec![format!(
        "Solved: a route of {:.2} s with {} of input, found in {:.2} s.",
        seconds(report.ticks),
        counted(changes, "change"),
        report.seconds
    )];
    if arguments.forgiving {
        let tightest = slack::tightest(
            &Slack::new(game.clone(), replay.inputs().collect()).finish().unwrap_or_default(),
        );
        report.tightest_ms = tightest.map(windows::milliseconds);
        verdict.push(windows::verdict(tightest));
    }
    match &arguments.output {
        Some(path) => {
            crate::platform::write_file(path, replay.to_string())?;
            verdict.push(format!("Watch it: blinkstep watch {}", shown(path)));
        }
        None if arguments.json => {}
        None if std::io::stdout().is_terminal() => {
            verdict.push("Add -o FILE to keep it and watch it.".into())
        }
        None => {
            writeln!(out, "{replay}")?;
            verdict.iter_mut().for_each(|line| line.insert_str(0, "; "));
        }
    }
    if !arguments.json {
        writeln!(out, "{}", verdict.join("\n"))?;
    }
    Ok(())
}
