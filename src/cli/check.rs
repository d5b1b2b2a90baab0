//! `blinkstep check`

use std::io::Write;
use std::path::{Path, PathBuf};

use blinkstep::anim::Clips;
use blinkstep::assets::{Assets, Kind};
use blinkstep::level::Level;
use blinkstep::lint;
use blinkstep::replay::Replay;
use blinkstep::sound::{Effects, Song};
use blinkstep::text::{self, Problems, Severity};
use blinkstep::theme::Theme;
use blinkstep::tuning::Preset;
use nanoserde::SerJson;

use super::source::{has_extension, shown};
use super::{Outcome, counted, tell};

/// Check levels, tuning files, replays, themes, clips and sounds, or folders of them
#[derive(clap::Args)]
pub struct Arguments {
    /// Files or folders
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
    (Theme::EXTENSION, |source, assets| Theme::parse(source, assets).err().unwrap_or_default()),
    ("sound", |source, _| Effects::parse(source).err().unwrap_or_default()),
    ("music", |source, _| Song::parse(source).err().unwrap_or_default()),
];

fn checker(path: &Path) -> Option<Checker> {
    CHECKERS.iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, checker)| *checker)
}

/// A file in a folder such as `themes/` is checked with the files round it, unless `--assets` names others.
fn assets_of(path: &Path, given: &Assets) -> Assets {
    let is_kinds =
        |folder: &&Path| folder.file_name().and_then(|name| Kind::of_folder(name.to_str()?)).is_some();
    let path = std::path::absolute(path).unwrap_or_default();
    match path.parent().filter(is_kinds).and_then(Path::parent) {
        Some(root) if given.folder().is_none() => Assets::in_folder(root),
        _ => given.clone(),
    }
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
pub fn gather(folder: &Path, files: &mut Vec<Result<PathBuf, String>>) {
    let mut entries = match folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(entries) => entries,
        Err(error) => return files.push(Err(format!("{}: {error}", shown(folder)))),
    };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for (entry, path) in entries.iter().map(|entry| (entry, entry.path())) {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            gather(&path, files);
        } else if path.is_file() && checker(&path).is_some() {
            files.push(Ok(path));
        }
    }
}

pub fn run(Arguments { paths, json }: &Arguments, assets: &Assets, out: &mut impl Write) -> Outcome {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if path.is_dir() {
            gather(path, &mut files)
        } else {
            files.push(Ok(path.clone()))
        }
        if files.len() == before {
            files.push(Err(format!("{}: this folder holds nothing to check", shown(path))));
        }
    }
    let mut report = Report::default();
    let mut unread = Vec::new();
    for file in files {
        let (path, source) = match file.and_then(|path| text::read(&path).map(|source| (path, source))) {
            Ok(read) => read,
            Err(message) => {
                unread.push(message);
                continue;
            }
        };
        report.files += 1;
        for problem in checker(&path).unwrap_or(CHECKERS[0].1)(&source, &assets_of(&path, assets)).iter() {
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
