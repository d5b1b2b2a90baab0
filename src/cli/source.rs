//! What the commands' arguments name: levels, tunings and replays.

use std::path::{Path, PathBuf};

use blinkstep::assets::{Assets, Kind};
use blinkstep::campaign::{self, About, Bundle, Campaign};
use blinkstep::level::Level;
use blinkstep::replay::{Playback, Replay};

use blinkstep::share;
use blinkstep::sim::Game;
use blinkstep::text::{self, Problems, printable};
use blinkstep::tuning::{Overrides, Preset, Setting};

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Reads a file with `parse`. The error is ready to show.
pub fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Problems>) -> Result<T, String> {
    parse(&text::read(path)?).map_err(|problems| problems.render(&shown(path)))
}

/// A file wins over a built-in thing of the same name; a folder does not.
fn is_file(path: &Path) -> bool {
    path.exists() && !path.is_dir()
}

/// What `--assets` names.
pub fn assets(folder: Option<PathBuf>) -> Result<Assets, String> {
    match folder {
        Some(path) if !path.is_dir() => Err(format!(
            "{}: --assets needs a folder that holds themes/, clips/, sounds/ or presets/",
            shown(&path)
        )),
        folder => Ok(folder.map(Assets::in_folder).unwrap_or_default()),
    }
}

/// Whether a `LEVEL|GAME` argument names a game. A built-in room wins over a folder of the same name, unless that is
/// written as a path or has an `about.game`.
pub fn is_game(path: &Path) -> bool {
    let is_room = || Campaign::built_in().find(&path.to_string_lossy()).is_some();
    (path.is_dir() && (path.join(About::FILE).exists() || !is_room())) || has_extension(path, "zip")
}

/// The folder of the game that a file belongs to: the nearest that has an `about.game` or a folder of assets. Without
/// `about.game` it looks only as far up as a chapter's rooms lie.
pub fn game_round(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok().filter(|file| !file.is_dir())?;
    let has_assets = |folder: &Path| Kind::ALL.iter().any(|kind| folder.join(kind.folder()).is_dir());
    let is_root = |(depth, folder): &(usize, &Path)| {
        folder.join(About::FILE).is_file() || (*depth < 2 && has_assets(folder))
    };
    file.ancestors().skip(1).take(4).enumerate().find(is_root).map(|(_, folder)| folder.into())
}

/// The assets and the preset of the game in `folder`, under any that `--assets` names.
pub fn assets_of_game(folder: &Path, given: &Assets) -> Assets {
    // As a folder of assets, it is read again whenever a file is saved.
    let base = if given.folder().is_some() { given.clone() } else { Assets::in_folder(folder) };
    // A folder that is too large to be a game is none, and must not keep a level in it from being opened.
    campaign::assets_of(&Bundle::without_rooms(folder).unwrap_or_default(), &base)
}

/// The built-in room that a word is nearly the name of.
pub fn nearest_room(name: &str) -> Option<&'static str> {
    text::nearest(name, Campaign::built_in().entries.iter().map(|room| room.name.as_str()))
}

/// What a `LEVEL` argument names.
pub struct Source {
    pub level: Level,
    /// The author's, from a share code.
    pub run: Option<Replay>,
    /// The share code that it came as.
    pub code: Option<String>,
}

impl Source {
    pub fn open(argument: &Path, assets: &Assets) -> Result<Self, String> {
        let name = argument.to_string_lossy();
        if !is_file(argument) {
            if let Some(room) = Campaign::built_in().find(&name) {
                return Ok(Self { level: Level::clone(&room.level), run: None, code: None });
            }
            if share::is_code(&name) || name.contains("://") {
                return Self::unpack(&name);
            }
            if !argument.exists() && !name.contains(['.', '/', '\\']) {
                let fix = match nearest_room(&name) {
                    Some(room) => format!("did you mean `{room}`?"),
                    None => "`blinkstep levels` lists the rooms".into(),
                };
                return Err(format!("{}: no such file or built-in room; {fix}", shown(argument)));
            }
        }
        let source = text::read(argument)?;
        match Level::parse_with(&source, assets) {
            Ok(level) => Ok(Self { level, run: None, code: None }),
            // The code of a big map is too long for a command line.
            Err(_) if share::is_code(&source) => Self::unpack(&source),
            Err(problems) => Err(problems.render(&shown(argument))),
        }
    }

    fn unpack(code: &str) -> Result<Self, String> {
        let shared = share::unpack(code)?;
        if shared.other_rules {
            super::tell(share::OTHER_RULES);
        }
        Ok(Self { level: shared.level, run: shared.run, code: Some(code.into()) })
    }
}

#[derive(clap::Args, Default)]
pub struct TuningArguments {
    /// A preset's name or a tuning file, in place of the level's own preset
    #[arg(long, value_name = "NAME|FILE")]
    pub preset: Option<PathBuf>,
    /// Set one tuning parameter; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
}

impl TuningArguments {
    pub fn is_empty(&self) -> bool {
        self.preset.is_none() && self.settings.is_empty()
    }

    /// The tuning file that `--preset` names, unless it names a built-in preset.
    pub fn file(&self) -> Option<&Path> {
        self.preset.as_deref().filter(|path| Preset::built_in(&path.to_string_lossy()).is_none())
    }

    pub fn overrides(&self, assets: &Assets) -> Result<Overrides, String> {
        let preset = match (self.file(), &self.preset) {
            (Some(path), _) if path.exists() || path.extension().is_some() => {
                Some(load(path, Preset::parse)?)
            }
            (_, Some(name)) => Some(Preset::load(assets, assets.find(Kind::Preset, &shown(name))?)?),
            (_, None) => None,
        };
        let read = |typed: &String| typed.parse::<Setting>().map_err(|error| format!("--set: {error}"));
        Ok(Overrides { preset, settings: self.settings.iter().map(read).collect::<Result<_, _>>()? })
    }

    pub fn game(&self, level: Level, assets: &Assets) -> Result<Game, String> {
        let tuning = level.tuning_with(&self.overrides(assets)?);
        Ok(Game::new(level, tuning))
    }

    /// The replay in `file`, ready to play on `level` or else on the level that it holds.
    pub fn playback(&self, file: &Path, level: Option<&Path>, assets: &Assets) -> Result<Playback, String> {
        let replay = load(file, Replay::parse)?;
        let level = level.map(|level| Source::open(level, assets)).transpose()?.map(|source| source.level);
        Playback::new(replay, level, &self.overrides(assets)?)
            .ok_or_else(|| format!("{}: these inputs hold no level; name one with --level", shown(file)))
    }
}
