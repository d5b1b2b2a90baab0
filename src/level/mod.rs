//! Levels: plain text in, tiles and a few keys out.

pub mod edit;
mod flood;
mod grid;
mod indoors;
mod names;
mod needs;
mod parse;
mod sign;
mod starter;
mod tide;
mod tile;
mod title;

use std::borrow::Cow;
use std::fmt;

pub use flood::Flood;
pub use grid::{Cell, Grid, Track};
use names::Context;
pub use names::{Music, ThemeName};
pub use needs::Need;
pub use parse::Layout;
pub use sign::Sign;
pub use starter::starter;
pub use tide::Tide;
pub use tile::{FarColor, Group, Tile, Zone};

use crate::assets::{Assets, Kind, Name};
use crate::text;
use crate::tuning::{Id, Overrides, Preset, Setting, Tuning};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    pub name: String,
    pub author: String,
    pub hint: String,
    pub theme: ThemeName,
    /// In place of the theme's own music.
    pub song: Option<Name>,
    /// How far through its chapter it lies, from 0 to 1. Only the backdrop shows it.
    pub progress: Option<f64>,
    /// `mode: runner`.
    pub runner: bool,
    /// Seconds.
    pub par: Option<f64>,
    pub preset: Option<Name>,
    /// The values of its preset, where those are not what its header alone would give: the preset is a game's own
    /// file, or the game's default.
    pub own_preset: Option<Preset>,
    pub tide: Option<Tide>,
    /// The line of each of [`Sign::KEYS`], as typed. Empty if it has none.
    pub signs: [String; Sign::KEYS.len()],
    /// What the maker means every route to use.
    pub needs: Vec<Need>,
    /// The level's own tuning keys.
    pub settings: Vec<Setting>,
    pub grid: Grid,
}

impl Level {
    pub const EXTENSION: &str = "txt";
    /// The header's keys, apart from the signs' lines and the tuning parameters.
    pub const KEYS: [&str; 11] =
        ["name", "author", "hint", "theme", "music", "progress", "mode", "par", "preset", "tide", "needs"];
    const MODES: [&str; 2] = ["platformer", "runner"];
    /// The most characters in a name, an author or a hint.
    pub const MAX_TEXT: usize = 1000;

    /// The header's keys, apart from the tuning parameters.
    pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
        Self::KEYS.into_iter().chain(Sign::KEYS)
    }

    /// Sets one key of the header, given in lower case, as a file would.
    pub fn set_key(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.set_key_in(Context::strict(&Assets::default()), key, value)
    }

    fn set_key_in(&mut self, context: Context, key: &str, value: &str) -> Result<(), String> {
        let words = || match value.chars().count() {
            ..=Self::MAX_TEXT => Ok(value.replace(char::is_whitespace, " ")),
            _ => Err(format!("`{key}` is over the limit of 1,000 characters")),
        };
        if let Some(index) = Sign::KEYS.iter().position(|&sign| sign == key) {
            if value.chars().count() > Sign::MAX_TEXT {
                return Err(format!("`{key}` is over the limit of {} characters", Sign::MAX_TEXT));
            }
            self.signs[index] = words()?;
            return Ok(());
        }
        match key {
            "name" => self.name = words()?,
            "author" => self.author = words()?,
            "hint" => self.hint = words()?,
            "theme" => self.theme = ThemeName(context.look(Kind::Theme, value)?),
            "music" => self.song = Some(context.look(Kind::Sound, value)?),
            "progress" => {
                match text::number(value)? {
                    share @ 0.0..=1.0 => self.progress = Some(share),
                    _ => return Err(
                        "progress is out of range; use 0 for a chapter's first room, up to 1 for its last"
                            .into(),
                    ),
                }
            }
            "mode" => self.runner = text::choice(key, value, &Self::MODES)? == 1,
            "tide" => self.tide = Some(Tide::ALL[text::choice(key, value, &Tide::NAMES)?]),
            "par" => match text::number(value)? {
                seconds if seconds > 0.0 && seconds <= 14_400.0 => self.par = Some(seconds),
                _ => return Err("par is out of range; use seconds, above 0 and up to 14400".into()),
            },
            "needs" => self.needs = Need::parse_list(value)?,
            "preset" => {
                self.preset = Some(context.assets.find(Kind::Preset, value)?);
                self.load_preset(context.assets)?;
            }
            _ => {
                let id = Id::named(key).ok_or_else(|| Self::unknown_key(key))?;
                let setting = id.set(value)?;
                self.settings.retain(|other| other.id() != id);
                self.settings.push(setting);
            }
        }
        Ok(())
    }

    /// Takes the values of the preset that it names, or else of the assets' default one.
    fn load_preset(&mut self, assets: &Assets) -> Result<(), String> {
        let name = self.preset.unwrap_or(assets.default_preset());
        let is_implied = self.preset.is_some() || name == Assets::default().default_preset();
        self.own_preset = None;
        if !is_implied || assets.is_own(Kind::Preset, &Kind::Preset.file(name)) {
            let first_line = |error: String| error.lines().next().unwrap_or_default().to_owned();
            self.own_preset = Some(Preset::load(assets, name).map_err(first_line)?);
        }
        Ok(())
    }

    /// The same level with no need of a game's presets: their values are among its own keys.
    pub fn portable(&self) -> Cow<'_, Self> {
        let Some(Preset(values)) = &self.own_preset else { return Cow::Borrowed(self) };
        let is_kept = |value: &&Setting| self.settings.iter().all(|own| own.id() != value.id());
        let settings = values.iter().filter(is_kept).chain(&self.settings).copied().collect();
        Cow::Owned(Self { preset: None, own_preset: None, settings, ..self.clone() })
    }

    pub fn music(&self) -> Music {
        Music { song: self.song, theme: self.theme }
    }

    /// The values of its preset, without its own keys.
    pub fn preset_values(&self) -> Preset {
        self.own_preset.clone().or_else(|| Preset::built_in(self.preset?.as_str())).unwrap_or_default()
    }

    /// The tuning that the level asks for.
    pub fn tuning(&self) -> Tuning {
        self.tuning_with(&Overrides::default())
    }

    /// The defaults, then the preset, then the level's own keys, then the overriding settings.
    pub fn tuning_with(&self, overrides: &Overrides) -> Tuning {
        let preset = overrides.preset.clone().unwrap_or_else(|| self.preset_values());
        preset.tuning().with(&self.settings).with(&overrides.settings)
    }

    fn unknown_key(key: &str) -> String {
        text::unknown("key", key, Self::keys().chain(Id::names()))
    }

    /// The keys that differ from a bare grid's, with their values as [`Self::set_key`] reads them.
    pub fn header(&self) -> Vec<(&'static str, String)> {
        let values = [
            self.name.clone(),
            self.author.clone(),
            self.hint.clone(),
            if self.theme == ThemeName::default() { "" } else { self.theme.name() }.into(),
            self.song.map(|name| name.to_string()).unwrap_or_default(),
            self.progress.map(|share| share.to_string()).unwrap_or_default(),
            if self.runner { Self::MODES[1] } else { "" }.into(),
            self.par.map(|par| par.to_string()).unwrap_or_default(),
            self.preset.map(|name| name.to_string()).unwrap_or_default(),
            self.tide.map_or("", Tide::name).into(),
            Need::list(self.needs.iter().copied()),
        ];
        let settings = self.settings.iter().map(|it| (it.id().parameter().name, it.id().show(it.value())));
        let values = values.into_iter().chain(self.signs.clone());
        Self::keys().zip(values).filter(|(_, value)| !value.is_empty()).chain(settings).collect()
    }
}

/// The text plays the same wherever it is read, with [`Level::parse_portable`].
impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let header = self.portable().header();
        for (key, value) in &header {
            writeln!(out, "{key}: {value}")?;
        }
        write!(out, "{}{}", if header.is_empty() { "" } else { "\n" }, self.grid)
    }
}
