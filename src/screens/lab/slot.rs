//! A tuning being worked on, and the preset that it came from.

use std::path::Path;

use blinkstep::assets;
use blinkstep::sim::Game;
use blinkstep::text::MARK;
use blinkstep::tuning::{Preset, Tuning};

use crate::app::documents::{Backup, Documents, Follower, Kind, Location, WriteError, digest, first_error};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(&'static str),
    /// Among the person's presets, or a file elsewhere.
    Document(Location),
    /// Dropped or pasted, with the name that it came under.
    Imported(String),
}

impl Origin {
    /// Where a name that a person typed is saved.
    pub fn named(typed: &str) -> Result<Self, String> {
        let typed = typed.trim().trim_end_matches(".tuning");
        let location = Location::Stored(Kind::Preset, Kind::Preset.file_name(typed));
        match location.stem() {
            _ if typed.is_empty() => Err("Type a name for the preset first".into()),
            name if Preset::built_in(&name).is_some() => {
                Err(format!("`{name}` is built in; choose another name"))
            }
            _ => Ok(Self::Document(location)),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(name) => (*name).into(),
            Self::Document(location) => location.stem(),
            Self::Imported(name) => name.clone(),
        }
    }

    pub fn location(&self) -> Option<&Location> {
        if let Self::Document(location) = self { Some(location) } else { None }
    }

    /// Its text as it is now, if it has one.
    pub fn read(&self, documents: &Documents) -> Result<Option<String>, String> {
        match self {
            Self::BuiltIn(name) => {
                let file = Kind::Preset.file_name(name);
                Ok(assets::Kind::Preset
                    .files()
                    .find(|(other, _)| *other == file)
                    .map(|(_, text)| text.into()))
            }
            Self::Document(location) => documents.read(location),
            Self::Imported(_) => Ok(None),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub origin: Origin,
    /// The preset as it was last read or saved.
    pub base: Tuning,
    pub tuning: Tuning,
    /// The preset's text at that moment.
    pub text: String,
    /// Why the preset's file, as it is now, cannot be used.
    pub errors: Option<String>,
    pub follower: Follower,
    pub backup: Backup,
    /// It has been changed here since the backup was written.
    pub needs_backup: bool,
}

/// `source` with the values of `tuning`, and its comments and byte-order mark. The error is its first.
fn rewritten(source: &str, tuning: &Tuning, place: &str) -> Result<String, String> {
    let mark = if source.starts_with(MARK) { MARK } else { "" };
    let text = tuning.written_into(&source[mark.len()..]);
    text.map(|text| [mark, &text].concat()).map_err(|problems| first_error(&problems, place))
}

impl Slot {
    fn new(origin: Origin, base: Tuning, text: String) -> Self {
        Self {
            origin,
            tuning: base.clone(),
            base,
            text,
            errors: None,
            follower: Follower::default(),
            backup: Backup::default(),
            needs_backup: false,
        }
    }

    /// A built-in preset, untouched.
    pub fn built_in(name: &'static str) -> Self {
        Self::new(Origin::BuiltIn(name), Preset::built_in(name).unwrap_or_default().tuning(), String::new())
    }

    /// The game's tuning, beside the preset that `--preset` or else its level names.
    pub fn of_game(game: &Game, preset: Option<&Path>, documents: &Documents) -> Self {
        let named = preset.and_then(|path| {
            let built_in =
                Preset::names().into_iter().find(|name| path.as_os_str().eq_ignore_ascii_case(name));
            Self::load(
                built_in.map_or_else(|| Origin::Document(Location::File(path.into())), Origin::BuiltIn),
                documents,
            )
            .ok()
        });
        let own =
            Preset::names().into_iter().find(|name| game.level.preset.is_some_and(|it| it.as_str() == *name));
        let preset = named.unwrap_or_else(|| Self::built_in(own.unwrap_or("default")));
        Self { tuning: game.tuning().clone(), ..preset }
    }

    pub fn load(origin: Origin, documents: &Documents) -> Result<Self, String> {
        match &origin {
            Origin::BuiltIn(name) => Ok(Self::built_in(name)),
            Origin::Imported(name) => Err(format!("{name} has no file to read again")),
            Origin::Document(location) => {
                let follower = documents.follow(location);
                let place = documents.place(location);
                let text = documents.read(location)?.ok_or(format!("{place}: there is no such file"))?;
                Ok(Self { follower, ..Self::parse(origin, text, &place)? })
            }
        }
    }

    pub fn parse(origin: Origin, text: String, place: &str) -> Result<Self, String> {
        let preset =
            Preset::parse(text.trim_start_matches(MARK)).map_err(|problems| problems.render(place))?;
        Ok(Self::new(origin, preset.tuning(), text))
    }

    /// Its preset as it is now, if that has been edited.
    pub fn read_again(&self, documents: &Documents) -> Result<Option<Self>, String> {
        let Some(location) = self.origin.location() else { return Ok(None) };
        // An editor may leave it empty or gone in the middle of a save.
        let is_edited = documents.read(location)?.is_some_and(|text| !text.is_empty() && text != self.text);
        is_edited.then(|| Self::load(self.origin.clone(), documents)).transpose()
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
    pub fn suggested_name(&self) -> String {
        match self.origin {
            Origin::BuiltIn(name) => format!("my {name}"),
            _ => self.origin.name(),
        }
    }

    /// As a tuning file, with the comments of the one that it came from.
    pub fn to_text(&self) -> String {
        self.tuning
            .written_into(self.text.trim_start_matches(MARK))
            .expect("the text was read without errors")
    }

    /// Writes it to `target`, and gives the slot that it then is. Only if `replacing` may something be there already;
    /// the comments of that are kept.
    pub fn save(
        &self,
        target: &Location,
        replacing: bool,
        documents: &Documents,
    ) -> Result<Self, WriteError> {
        let place = documents.place(target);
        let held = documents.read(target)?;
        if held.is_some() && !replacing {
            return Err(WriteError::Conflict);
        }
        let text = rewritten(held.as_ref().unwrap_or(&self.text), &self.tuning, &place)?;
        documents.save(target, held.as_deref().map(digest), &text)?;
        let saved = Self::parse(Origin::Document(target.clone()), text, &place)?;
        Ok(Self { follower: documents.follow(target), ..saved })
    }
}
