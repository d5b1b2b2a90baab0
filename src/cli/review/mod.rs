//! `blinkstep review`

mod json;
mod picture;
mod words;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use blinkstep::assets::Assets;
use blinkstep::campaign::{Campaign, Entry};
use blinkstep::level::Level;
use blinkstep::replay::Replay;
use blinkstep::review::{Report, Review};
use blinkstep::sim::{Game, Input};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{self, Kind};
use super::source::{self, Source, TuningArguments, has_extension, shown};
use super::{Outcome, tell};
use blinkstep::text::printable;

/// A review that ends sooner than this shows no progress.
const QUICK: Duration = Duration::from_millis(400);

/// Playtest a level: traps, shortcuts, deaths and difficulty
#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a built-in room, a share code or link, or a game's folder or zip
    level: PathBuf,
    /// Draw the findings on the map, as a PNG
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,
    /// Write a replay of the likeliest route, of each shortcut and of the way into each trap, in this folder
    #[arg(long, value_name = "DIR")]
    routes: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tuning: TuningArguments,
}

pub fn run(arguments: &Arguments, assets: &Assets, out: &mut impl Write) -> Outcome {
    if source::is_game(&arguments.level) {
        review_game(arguments, assets, out)
    } else {
        review_level(arguments, assets, out)
    }
}

fn review_level(arguments: &Arguments, assets: &Assets, out: &mut impl Write) -> Outcome {
    let game = arguments.tuning.game(Source::open(&arguments.level, assets)?.level, assets)?;
    if let Some(path) = &arguments.output {
        if !has_extension(path, "png") {
            return Err(format!("{}: the picture's name must end in .png", shown(path)).into());
        }
        output::check(path, Kind::Png, &[Some(&arguments.level), arguments.tuning.file()])?;
    }
    if let Some(folder) = &arguments.routes {
        std::fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", shown(folder)))?;
    }
    let report = review_all(std::slice::from_ref(&game)).remove(0);
    if arguments.json {
        writeln!(out, "{}", json::room(&report))?;
    } else {
        write!(out, "{}", words::report(&report))?;
    }
    out.flush()?;
    if let Some(path) = &arguments.output {
        output::write(path, Kind::Png, picture::draw(&game, &report, assets)?)?;
    }
    match &arguments.routes {
        Some(folder) => write_routes(folder, &game, &report)?,
        None if arguments.json || (report.traps().is_empty() && report.broken_needs().is_empty()) => {}
        None => writeln!(out, "Add --routes DIR to get a replay of each, to watch.")?,
    }
    Ok(report.passes().into())
}

fn review_game(arguments: &Arguments, assets: &Assets, out: &mut impl Write) -> Outcome {
    let folder = &arguments.level;
    if arguments.output.is_some() || arguments.routes.is_some() {
        return Err(format!("{}: -o and --routes take one level, not a game", shown(folder)).into());
    }
    let campaign = Campaign::open(folder, assets, None)?;
    campaign.errors.iter().for_each(tell);
    let open = |room: &Entry| arguments.tuning.game(Level::clone(&room.level), &campaign.assets);
    let reports = review_all(&campaign.entries.iter().map(open).collect::<Result<Vec<_>, _>>()?);
    let rooms: Vec<(String, Report)> =
        campaign.entries.iter().map(|room| printable(&room.path)).zip(reports).collect();
    if arguments.json {
        writeln!(out, "{}", json::game(&rooms))?;
    } else {
        write!(out, "{}", words::game(&rooms))?;
    }
    if campaign.errors.is_some() {
        out.flush()?;
        return Err(format!("{}: the files named above have errors, and were left out", shown(folder)).into());
    }
    Ok(rooms.iter().all(|(_, report)| report.passes()).into())
}

/// Each room has one thread to itself, so the number of threads changes no result.
fn review_all(games: &[Game]) -> Vec<Report> {
    let template =
        if games.len() > 1 { "{spinner} {pos} of {len} rooms done; {msg}" } else { "{spinner} {msg}" };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let progress = ProgressBar::new(games.len() as u64).with_style(style);
    let next = AtomicUsize::new(0);
    let reports: Vec<_> = games.iter().map(|_| std::sync::OnceLock::new()).collect();
    let work = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(game) = games.get(index) else { break };
            reports[index].get_or_init(|| review_one(game, &progress));
        }
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(games.len());
    std::thread::scope(|scope| {
        // If a thread cannot be had, the others do its share.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    progress.finish_and_clear();
    reports.into_iter().filter_map(std::sync::OnceLock::into_inner).collect()
}

fn review_one(game: &Game, progress: &ProgressBar) -> Report {
    let mut review = Review::new(game);
    while !review.work(300_000) {
        if progress.elapsed() > QUICK {
            progress.set_message(review.stage().doing());
            progress.tick();
        }
    }
    progress.inc(1);
    review.report().clone()
}

fn write_routes(folder: &Path, game: &Game, report: &Report) -> Result<(), String> {
    let write = |name: &str, game: &Game, inputs: &[Input]| {
        let path = folder.join(format!("{}.{}", name.replace([' ', '_'], "-"), Replay::EXTENSION));
        output::write(&path, Kind::Replay, Replay::record(game, inputs.iter().copied()).to_string())?;
        tell(format_args!("Watch it: blinkstep watch {}", shown(&path)));
        Ok::<(), String>(())
    };
    if let Some(route) = &report.route {
        write("route", game, route)?;
    }
    for shortcut in report.broken_needs().iter().chain(&report.optional) {
        write(&format!("without {}", shortcut.need.name()), &shortcut.game, &shortcut.inputs)?;
    }
    for trap in report.traps() {
        write(&format!("{} {} {}", trap.kind.name(), trap.cell.x, trap.cell.y), game, &trap.route)?;
    }
    Ok(())
}
