//! `blinkstep check`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use blinkstep::anim::Clips;
use blinkstep::anim::shapes::Shapes;
use blinkstep::assets::Assets;
use blinkstep::campaign::{self, About, Bundle};
use blinkstep::level::Level;
use blinkstep::lint;
use blinkstep::replay::Replay;
use blinkstep::sound::{Effects, Song};
use blinkstep::text::{self, Problems, Severity};
use blinkstep::theme::Theme;
use blinkstep::tuning::Preset;
use nanoserde::SerJson;

use super::source::{self, has_extension, shown};
use super::{Outcome, counted, tell};

/// Check levels, tuning files, replays, themes, clips and sounds, folders of them, or a game
#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders or games' zips
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Finds the problems in a file from its text.
type Checker = fn(&str, &Assets) -> Problems;

/// By extension. A file that is named on the command line and has none of these is taken for a level.
const CHECKERS: &[(&str, Checker)] = &[
    (Level::EXTENSION, lint::check_with),
    (Preset::EXTENSION, |source, _| Preset::parse(source).err().unwrap_or_default()),
    (Replay::EXTENSION, |source, _| Replay::check(source)),
    (Clips::EXTENSION, |source, _| Clips::check(source).err().unwrap_or_default()),
    (Shapes::EXTENSION, |source, _| Shapes::parse(source).err().unwrap_or_default()),
    (Theme::EXTENSION, |source, assets| Theme::parse(source, assets).err().unwrap_or_default()),
    ("sound", |source, _| Effects::parse(source).err().unwrap_or_default()),
    ("music", |source, _| Song::parse(source).err().unwrap_or_default()),
];

fn checker(path: &Path) -> Option<Checker> {
    CHECKERS.iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, checker)| *checker)
}

/// What is wrong with a file, or why it cannot be read.
type Finding = Result<(PathBuf, Problems), String>;

/// `None` for a text that was found among the rooms and is plainly no level.
fn check_text(
    path: &Path,
    source: Result<&str, String>,
    assets: &Assets,
    was_named: bool,
) -> Option<Finding> {
    let problems = source.clone().map(|source| checker(path).unwrap_or(CHECKERS[0].1)(source, assets));
    let has_errors = problems.as_ref().map_or(true, |it| it.iter().any(|it| it.severity == Severity::Error));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_stray = || has_extension(path, Level::EXTENSION) && campaign::is_stray_text(&name, source.ok());
    (was_named || !has_errors || !is_stray()).then(|| problems.map(|problems| (path.into(), problems)))
}

/// The files of a game are checked with its themes, music and presets.
fn check_files(path: &Path, given: &Assets) -> Vec<Finding> {
    let mut files = Vec::new();
    if path.is_dir() {
        gather(path, &mut files)
    } else {
        files.push(Ok(path.into()))
    }
    let mut games = BTreeMap::new();
    let mut check = |file: PathBuf| {
        if has_extension(&file, About::EXTENSION) {
            let bundle = Bundle::from_folder(&file.with_file_name("."));
            let read = text::read(&file).and(bundle);
            return Some(read.map(|bundle| (file, campaign::check_about(&bundle, given))));
        }
        let of_game = |folder: &PathBuf| source::assets_of_game(folder, given);
        let assets =
            source::game_round(&file).map_or(given, |folder| games.entry(folder).or_insert_with_key(of_game));
        check_text(&file, text::read(&file).as_deref().map_err(String::clone), assets, file == path)
    };
    files.into_iter().filter_map(|file| file.map_or_else(|error| Some(Err(error)), &mut check)).collect()
}

fn check_zip(zip: &Path, given: &Assets) -> Vec<Finding> {
    let bundle = match Bundle::open(zip) {
        Ok(bundle) => bundle,
        Err(error) => return vec![Err(error)],
    };
    let assets = campaign::assets_of(&bundle, given);
    let check = |(path, text): (&String, &String)| match zip.join(path) {
        file if path.eq_ignore_ascii_case(About::FILE) => {
            Some(Ok((file, campaign::check_about(&bundle, given))))
        }
        file => checker(&file).and_then(|_| check_text(&file, Ok(text), &assets, false)),
    };
    let unreadable =
        bundle.lost_files().map(|(path, error)| Err(format!("{}: {error}", shown(&zip.join(path)))));
    bundle.files.iter().filter_map(check).chain(unreadable).collect()
}

#[derive(Default, SerJson)]
struct Report {
    files: usize,
    errors: usize,
    warnings: usize,
    problems: Vec<Entry>,
}

#[derive(SerJson)]
struct Entry {
    file: String,
    line: usize,
    column: usize,
    severity: String,
    message: String,
}

/// The files of known kinds in and below `folder`, in order of name. Links to folders are not followed.
fn gather(folder: &Path, files: &mut Vec<Result<PathBuf, String>>) {
    let mut entries = match folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(entries) => entries,
        Err(error) => return files.push(Err(format!("{}: {error}", shown(folder)))),
    };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for (entry, path) in entries.iter().map(|entry| (entry, entry.path())) {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            gather(&path, files);
        } else if path.is_file()
            && (checker(&path).is_some() || entry.file_name().eq_ignore_ascii_case(About::FILE))
        {
            files.push(Ok(path));
        }
    }
}

pub fn run(Arguments { paths, json }: &Arguments, assets: &Assets, out: &mut impl Write) -> Outcome {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        let is_zip = has_extension(path, "zip") && !path.is_dir();
        files.extend(if is_zip { check_zip(path, assets) } else { check_files(path, assets) });
        if files.len() == before {
            files.push(Err(format!("{}: this folder holds nothing to check", shown(path))));
        }
    }
    let mut report = Report::default();
    let mut unread = Vec::new();
    for file in files {
        let (path, problems) = match file {
            Ok(read) => read,
            Err(message) => {
                unread.push(message);
                continue;
            }
        };
        report.files += 1;
        for problem in problems.iter() {
            let (count, severity) = match problem.severity {
                Severity::Error => (&mut report.errors, "error".into()),
                Severity::Warning => (&mut report.warnings, "warning".into()),
            };
            *count += 1;
            let file = shown(&path);
            let line = problem.line;
            let column = problem.column;
            match json {
                true => report.problems.push(Entry {
                    file,
                    line,
                    column,
                    severity,
                    message: problem.message.clone(),
                }),
                false => writeln!(out, "{}", problem.render(&file))?,
            }
        }
    }
    if *json {
        writeln!(out, "{}", report.serialize_json())?;
    } else if report.files > 0 {
        out.flush()?;
        let found = format!("{}, {}", counted(report.errors, "error"), counted(report.warnings, "warning"));
        tell(format_args!("{}: {found}", counted(report.files, "file")));
    }
    if unread.is_empty() { Ok((report.errors == 0).into()) } else { Err(unread.join("\n").into()) }
}
