//! The text files built into the binary, under a game's own files, under a person's folder of replacements.

mod name;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
pub use name::Name;

use crate::text::{self, Problems};

/// A folder of `assets/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Preset,
    Theme,
    Clip,
    Sound,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Preset, Self::Theme, Self::Clip, Self::Sound];

    /// Of the files in those folders.
    pub const EXTENSIONS: [&str; 6] = ["tuning", "theme", "clips", "shapes", "sound", "music"];

    /// The kind that a folder of this name holds, in any letter case.
    pub fn of_folder(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.folder().eq_ignore_ascii_case(name))
    }

    /// What one of its named files is called in a message, and their extension.
    const fn named(self) -> (&'static str, &'static str) {
        match self {
            Self::Preset => ("preset", "tuning"),
            Self::Theme => ("theme", "theme"),
            Self::Clip => ("rig", "clips"),
            Self::Sound => ("music", "music"),
        }
    }

    /// The file of a name, such as `dusk.theme`.
    pub fn file(self, name: Name) -> String {
        format!("{name}.{}", self.named().1)
    }

    pub const fn folder(self) -> &'static str {
        match self {
            Self::Preset => "presets",
            Self::Theme => "themes",
            Self::Clip => "clips",
            Self::Sound => "sounds",
        }
    }

    /// The name and text of each built-in file, in order of name.
    pub fn files(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        static PRESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");
        static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/themes");
        static CLIPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/clips");
        static SOUNDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sounds");
        let folder = [&PRESETS, &THEMES, &CLIPS, &SOUNDS][self as usize];
        folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)))
    }
}

/// A file's name in the form in which names are compared, since systems differ on whether its case matters.
fn folded(file: &str) -> String {
    text::plain(file).to_lowercase()
}

/// A file of a game.
#[derive(Debug, PartialEq, Eq)]
struct Held {
    kind: Kind,
    /// Its [`folded`] name.
    file: String,
    path: String,
    text: String,
}

/// Where themes, clips, sounds and presets come from. A file replaces one of the same name in a lower layer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assets {
    folder: Option<PathBuf>,
    held: Arc<[Held]>,
    default_preset: Option<Name>,
}

impl Assets {
    /// The largest asset in a game. A preset or a base theme is read again for each file that names it.
    pub const MAX_GAME_FILE_BYTES: usize = 64 << 10;

    /// The built-in files under those of a folder that is laid out like `assets/`. It is read at each use.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// With a game's files, each a path such as `themes/pond.theme` and its text, in place of any other game's.
    /// Paths that are not directly in the folder of a [`Kind`] are left out.
    pub fn with_files(
        &self,
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let held = files.into_iter().filter_map(|(path, text)| {
            let path: String = path.into();
            let (folder, file) = path.split_once('/').filter(|(_, file)| !file.contains('/'))?;
            Some(Held { kind: Kind::of_folder(folder)?, file: folded(file), path, text: text.into() })
        });
        Self { folder: self.folder.clone(), held: held.collect(), default_preset: None }
    }

    /// With the preset of every level that names none.
    pub fn with_default_preset(self, name: Name) -> Self {
        Self { default_preset: Some(name), ..self }
    }

    pub fn default_preset(&self) -> Name {
        self.default_preset.unwrap_or(Name::of("default"))
    }

    pub fn has_game_files(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The folder's files of a kind, each with its [`folded`] name.
    fn on_disk(&self, kind: Kind) -> Vec<(String, PathBuf)> {
        let Some(Ok(entries)) = self.folder().map(|folder| folder.join(kind.folder()).read_dir()) else {
            return Vec::new();
        };
        entries.flatten().map(|entry| (folded(&entry.file_name().to_string_lossy()), entry.path())).collect()
    }

    fn held(&self, kind: Kind) -> impl Iterator<Item = &Held> {
        self.held.iter().filter(move |held| held.kind == kind)
    }

    /// The names of every theme, song or preset, in order.
    pub fn names(&self, kind: Kind) -> Vec<Name> {
        let mut names = Vec::new();
        let mut add = |file: &str| {
            let stem = file.rsplit_once('.').filter(|(_, extension)| *extension == kind.named().1);
            if let Some(Ok(name)) = stem.map(|(stem, _)| Name::parse(stem))
                && let Err(place) = names.binary_search(&name)
            {
                names.insert(place, name);
            }
        };
        kind.files().for_each(|(file, _)| add(file));
        self.held(kind).for_each(|held| add(&held.file));
        self.on_disk(kind).iter().for_each(|(file, _)| add(file));
        names
    }

    /// Whether the folder or the game has this file, such as `dusk.theme`.
    pub fn is_own(&self, kind: Kind, file: &str) -> bool {
        self.held(kind).any(|held| held.file == file)
            || self.on_disk(kind).iter().any(|(name, _)| name == file)
    }

    pub fn has(&self, kind: Kind, name: Name) -> bool {
        let file = kind.file(name);
        kind.files().any(|(other, _)| other == file) || self.is_own(kind, &file)
    }

    /// The theme, song or preset that was typed. The error gives the likely fix.
    pub fn find(&self, kind: Kind, typed: &str) -> Result<Name, String> {
        Name::parse(typed).ok().filter(|&name| self.has(kind, name)).ok_or_else(|| {
            text::unknown(kind.named().0, &text::plain(typed), self.names(kind).iter().map(Name::as_str))
        })
    }

    /// Reads one file, such as `dusk.theme`, with `parse`. The error is ready to show.
    pub fn load<T>(
        &self,
        kind: Kind,
        file: &str,
        parse: impl FnOnce(&str) -> Result<T, Problems>,
    ) -> Result<T, String> {
        let (path, source) = self.read(kind, file)?;
        parse(&source).map_err(|problems| problems.render(&path))
    }

    /// A file's path, for messages, and its text.
    fn read(&self, kind: Kind, file: &str) -> Result<(String, Cow<'_, str>), String> {
        if let Some((_, path)) = self.on_disk(kind).into_iter().find(|(name, _)| name == file) {
            return Ok((path.to_string_lossy().into(), text::read(&path)?.into()));
        }
        if let Some(held) = self.held(kind).find(|held| held.file == file) {
            if held.text.len() > Self::MAX_GAME_FILE_BYTES {
                let limit = Self::MAX_GAME_FILE_BYTES >> 10;
                return Err(format!(
                    "{}: the file is over the limit of {limit} KiB",
                    text::printable(&held.path)
                ));
            }
            return Ok((held.path.clone(), held.text.as_str().into()));
        }
        let path = format!("{}/{file}", kind.folder());
        match kind.files().find(|(name, _)| *name == file) {
            Some((_, text)) => Ok((path, text.into())),
            None => Err(format!("there is no {path}")),
        }
    }
}
