//! Where a document lives.

use std::cell::Cell;
use std::path::PathBuf;

use blinkstep::level::Level;
use blinkstep::text::printable;
use blinkstep::tuning::Preset;

use crate::platform::storage::file_name;
use crate::platform::{self, Date};

/// Each has a folder of the game's storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Level,
    Game,
    Preset,
    Draft,
    Export,
}

impl Kind {
    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Level => "levels",
            Self::Game => "games",
            Self::Preset => "presets",
            Self::Draft => "drafts",
            Self::Export => "exports",
        }
    }

    /// An export keeps the one that it came with.
    fn extension(self) -> Option<&'static str> {
        match self {
            Self::Level => Some(Level::EXTENSION),
            Self::Game => Some("zip"),
            Self::Preset => Some(Preset::EXTENSION),
            Self::Draft => Some("draft"),
            Self::Export => None,
        }
    }

    pub(super) fn entry(self, file: &str) -> String {
        format!("{}/{file}", self.folder())
    }

    pub(super) fn accepts(self, file: &str) -> bool {
        let found = file.rsplit_once('.').map(|(_, extension)| extension).unwrap_or_default();
        self.extension().is_none_or(|wanted| found.eq_ignore_ascii_case(wanted))
    }

    /// A harmless file name for a document with this title, short enough for a number to be added.
    pub fn file_name(self, title: &str) -> String {
        const LONGEST: usize = 100;
        let stem = file_name(&title[..title.floor_char_boundary(LONGEST)]);
        self.extension().map(|extension| file_name(&format!("{stem}.{extension}"))).unwrap_or(stem)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// Outside the game's storage.
    File(PathBuf),
    /// By file name.
    Stored(Kind, String),
    /// A game, and the name of one of its rooms. Unlike the room's path, that outlasts a change of order.
    Room(Box<Location>, String),
    /// A level that was never saved. The text tells such levels apart.
    Unsaved(String),
}

impl Location {
    pub fn unsaved() -> Self {
        thread_local!(static MADE: Cell<u32> = const { Cell::new(0) });
        Self::Unsaved(format!("{} {} {}", Date::now(), platform::now(), MADE.replace(MADE.get() + 1)))
    }

    /// Without its folder.
    pub fn file_name(&self) -> Option<String> {
        match self {
            Self::File(path) => Some(printable(&path.file_name().unwrap_or_default().to_string_lossy())),
            Self::Stored(_, file) => Some(file.clone()),
            Self::Room(_, name) => Some(Kind::Level.file_name(name)),
            Self::Unsaved(_) => None,
        }
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> String {
        let file = self.file_name().unwrap_or_default();
        file.rsplit_once('.').map_or(&*file, |(stem, _)| stem).into()
    }

    /// A level's place, in a few words.
    pub fn label(&self) -> String {
        match self {
            Self::Stored(Kind::Level | Kind::Game, file) => format!("{file} in My levels"),
            Self::Room(game, _) => format!("{} in {}", self.stem(), game.stem()),
            _ => self.file_name().unwrap_or("not saved yet".into()),
        }
    }

    /// A level's location as drafts store it. The names of runs are made from it too.
    pub(super) fn to_line(&self) -> String {
        match self {
            Self::File(path) => format!("file {}", printable(&path.to_string_lossy())),
            Self::Stored(Kind::Game, file) => format!("game {file}"),
            Self::Room(game, name) => format!("room {}\t{}", printable(name), game.to_line()),
            Self::Stored(_, file) => format!("shelf {file}"),
            Self::Unsaved(id) => format!("new {id}"),
        }
    }

    pub(super) fn from_line(line: &str) -> Option<Self> {
        Some(match line.split_once(' ')? {
            ("file", path) => Self::File(path.into()),
            ("shelf", file) => Self::Stored(Kind::Level, file.into()),
            ("game", file) => Self::Stored(Kind::Game, file.into()),
            ("room", rest) => {
                let (name, game) = rest.split_once('\t').filter(|(_, game)| !game.contains('\t'))?;
                Self::Room(Box::new(Self::from_line(game)?), name.into())
            }
            (_, id) => Self::Unsaved(id.into()),
        })
    }
}
