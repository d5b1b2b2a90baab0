//! `blinkstep review`

mod json;
mod picture;
mod words;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use blinkstep::assets::Assets;
use blinkstep::level::Level;
use blinkstep::replay::Replay;
use blinkstep::review::{Report, Review};
use blinkstep::sim::{Game, Input};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{self, Kind};
use super::source::{Source, TuningArguments, has_extension, shown};
use super::{Outcome, check, tell};

/// A review that ends sooner than this shows no progress.
const QUICK: Duration = Duration::from_millis(400);

/// Playtest a level: traps, shortcuts, deaths and difficulty
#[derive(clap::Args)]
pub struct Arguments {
    /// A file, a built-in room, a share code or link, or a folder of levels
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
    if arguments.level.is_dir() {
        review_folder(arguments, assets, out)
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

fn review_folder(arguments: &Arguments, assets: &Assets, out: &mut impl Write) -> Outcome {
    let folder = &arguments.level;
    if arguments.output.is_some() || arguments.routes.is_some() {
        return Err(format!("{}: -o and --routes take one level, not a folder", shown(folder)).into());
    }
    let files = levels_in(folder)?;
    let open = |file: &PathBuf| arguments.tuning.game(Source::open(file, assets)?.level, assets);
    let reports = review_all(&files.iter().map(open).collect::<Result<Vec<_>, _>>()?);
    let name = |file: &PathBuf| shown(file.strip_prefix(folder).unwrap_or(file));
    let rooms: Vec<(String, Report)> = files.iter().map(name).zip(reports).collect();
    if arguments.json {
        writeln!(out, "{}", json::game(&rooms))?;
    } else {
        write!(out, "{}", words::game(&rooms))?;
    }
    Ok(rooms.iter().all(|(_, report)| report.passes()).into())
}

/// In and below `folder`, in the natural order of their names: `2` comes before `10`.
fn levels_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut found = Vec::new();
    check::gather(folder, &mut found);
    let mut files: Vec<PathBuf> = found.into_iter().collect::<Result<_, _>>()?;
    files.retain(|file| has_extension(file, Level::EXTENSION));
    files.sort_by_cached_key(|file| {
        file.with_extension("").iter().map(|name| natural(&name.to_string_lossy())).collect::<Vec<_>>()
    });
    if files.is_empty() { Err(format!("{}: this folder holds no level", shown(folder))) } else { Ok(files) }
}

/// A name in lower case, with each number padded so that numbers sort by value.
fn natural(name: &str) -> String {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let runs =
        letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(String::from_iter);
    runs.map(|run| if run.starts_with(|it: char| it.is_ascii_digit()) { format!("{run:0>32}") } else { run })
        .collect()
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
