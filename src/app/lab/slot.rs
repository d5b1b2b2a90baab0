//! A tuning being worked on, and the preset that it came from.

use std::path::PathBuf;

use blinkstep::assets::Kind;
use blinkstep::level::Level;
use blinkstep::text::{self, printable};
use blinkstep::tuning::{Preset, Tuning};

use crate::platform::storage::file_name;
use crate::platform::{self, Storage};

const FOLDER: &str = "presets";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(&'static str),
    /// In the game's storage, by name.
    Saved(String),
    File(PathBuf),
    /// Dropped or pasted, with the name that it came under.
    Imported(String),
}

impl Origin {
    /// Those in the game's storage, in order of name.
    pub fn saved(storage: &Storage) -> Result<Vec<Self>, String> {
        let name =
            |file: String| Some(Self::Saved(file.strip_suffix(Preset::EXTENSION)?.strip_suffix('.')?.into()));
        Ok(storage.list(FOLDER)?.into_iter().filter_map(name).collect())
    }

    /// Where a name that a person typed is saved.
    pub fn named(typed: &str) -> Result<Self, String> {
        const LONGEST: usize = 100;
        let typed = typed.trim().trim_end_matches(".tuning");
        match file_name(&typed[..typed.floor_char_boundary(LONGEST)]) {
            _ if typed.is_empty() => Err("Type a name for the preset first".into()),
            name if Preset::built_in(&name).is_some() => {
                Err(format!("`{name}` is built in; choose another name"))
            }
            name => Ok(Self::Saved(name)),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).into(),
            Self::Saved(name) | Self::Imported(name) => name.clone(),
            Self::File(path) => printable(&path.file_stem().unwrap_or_default().to_string_lossy()),
        }
    }

    fn entry(&self) -> String {
        format!("{FOLDER}/{}.{}", self.name(), Preset::EXTENSION)
    }

    fn place(&self, storage: &Storage) -> String {
        match self {
            Self::Saved(_) => storage.place(&self.entry()),
            Self::File(path) => printable(&path.to_string_lossy()),
            _ => self.name(),
        }
    }

    /// Its text as it is now, if it has one.
    pub fn read(&self, storage: &Storage) -> Result<Option<String>, String> {
        match self {
            Self::BuiltIn(_) => {
                let mut files = Kind::Preset.files();
                Ok(files
                    .find(|(file, _)| self.entry().ends_with(&format!("/{file}")))
                    .map(|(_, text)| text.into()))
            }
            Self::Saved(_) => storage.read(&self.entry()),
            Self::File(path) => path.is_file().then(|| text::read(path)).transpose(),
            Self::Imported(_) => Ok(None),
        }
    }

    pub fn remove(&self, storage: &Storage) -> Result<(), String> {
        storage.remove(&self.entry())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub origin: Origin,
    /// The preset as it was last read or saved.
    pub base: Tuning,
    pub tuning: Tuning,
    pub(super) text: String,
    /// Why the preset's file, as it is now, cannot be used.
    pub errors: Option<String>,
}

impl Slot {
    /// A built-in preset, untouched.
    pub fn built_in(name: &'static str) -> Self {
        let base = Preset::built_in(name).unwrap_or_default().tuning();
        Self { origin: Origin::BuiltIn(name), tuning: base.clone(), base, text: String::new(), errors: None }
    }

    /// The preset that a level names.
    pub fn of(level: &Level) -> Self {
        Self::built_in(level.preset.unwrap_or("default"))
    }

    pub fn load(origin: Origin, storage: &Storage) -> Result<Self, String> {
        if let Origin::BuiltIn(name) = origin {
            return Ok(Self::built_in(name));
        }
        let place = origin.place(storage);
        Self::parse(
            origin.clone(),
            origin.read(storage)?.ok_or(format!("{place}: there is no such file"))?,
            &place,
        )
    }

    pub fn parse(origin: Origin, text: String, place: &str) -> Result<Self, String> {
        let base = Preset::parse(&text).map_err(|problems| problems.render(place))?.tuning();
        Ok(Self { origin, tuning: base.clone(), base, text, errors: None })
    }

    /// How many parameters differ from the preset.
    pub fn changes(&self) -> usize {
        self.tuning.changes_from(&self.base).len()
    }

    /// Its name, with a mark if it has been changed.
    pub fn title(&self) -> String {
        format!("{}{}", self.origin.name(), if self.tuning == self.base { "" } else { " *" })
    }

    /// A name to offer for saving it.
    pub fn suggestion(&self) -> String {
        match self.origin {
            Origin::BuiltIn(name) => format!("my {name}"),
            _ => self.origin.name(),
        }
    }

    /// As a tuning file, with the comments of the one that it came from.
    pub fn to_text(&self) -> String {
        self.tuning.written_into(&self.text).unwrap_or_default()
    }

    /// Writes it to `target`, keeping the comments that are there, and makes that its preset. Says where it went.
    pub fn save(&mut self, target: Origin, storage: &Storage) -> Result<String, String> {
        let place = target.place(storage);
        let text = self.tuning.written_into(&target.read(storage)?.unwrap_or_else(|| self.text.clone()));
        let text = text.map_err(|problems| format!("Not saved: {}", problems[0].render(&place)))?;
        match &target {
            Origin::File(path) => platform::write_file(path, &text)?,
            _ => storage.write(&target.entry(), &text)?,
        }
        *self = Self::parse(target, text, &place)?;
        Ok(format!("Saved {place}"))
    }

    /// Takes over what an outside edit changed in the preset's file, and keeps the other changes made here. Gives
    /// whether there was one.
    pub fn follow(&mut self, storage: &Storage) -> bool {
        if !matches!(self.origin, Origin::Saved(_) | Origin::File(_)) {
            return false;
        }
        let place = self.origin.place(storage);
        let fresh = match self.origin.read(storage) {
            // An editor may leave it empty or gone in the middle of a save.
            Ok(Some(text)) if !text.is_empty() && text != self.text => {
                Self::parse(self.origin.clone(), text, &place)
            }
            Ok(_) => {
                self.errors = None;
                return false;
            }
            Err(error) => Err(error),
        };
        self.errors = fresh.as_ref().err().cloned();
        let Ok(fresh) = fresh else { return false };
        *self = Self { tuning: self.tuning.clone().with(&fresh.base.changes_from(&self.base)), ..fresh };
        true
    }
}
