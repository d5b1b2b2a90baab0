//! Tuning files, and the ones built in.

use std::borrow::Cow;

use super::{Id, Setting, Tuning};
use crate::assets::{Assets, Kind, Name};
use crate::text::{self, Problems};

/// What a tuning file changes from the defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preset(pub Vec<Setting>);

impl Preset {
    pub const EXTENSION: &str = "tuning";

    pub fn parse(source: &str) -> Result<Self, Problems> {
        let source = &Self::unfenced(source);
        let mut problems = Problems::default();
        let mut found: Vec<(Setting, usize)> = Vec::new();
        for line in text::lines(source).filter(|line| !line.content().is_empty()) {
            match Setting::read(line, line.content()) {
                Ok(setting) => match found.iter().find(|(other, _)| other.id == setting.id) {
                    Some(&(_, first)) => {
                        problems.push(line.error(line.content(), text::repeated(setting.id.name, first)));
                    }
                    None => found.push((setting, line.number)),
                },
                Err(problem) => problems.push(problem),
            }
            if problems.is_full() {
                break;
            }
        }
        problems.or(Self(found.into_iter().map(|(setting, _)| setting).collect()))
    }

    pub(super) fn unfenced(source: &str) -> Cow<'_, str> {
        text::unfenced(source, |line| text::entry(line).is_some_and(|(name, _)| Id::named(name).is_some()))
    }

    fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
        Kind::Preset.files().filter_map(|(file, source)| Some((file.strip_suffix(".tuning")?, source)))
    }

    /// The built-in presets' names, in order.
    pub fn names() -> Vec<&'static str> {
        Self::files().map(|(name, _)| name).collect()
    }

    /// The error is ready to show.
    pub fn load(assets: &Assets, name: Name) -> Result<Self, String> {
        assets.load(Kind::Preset, &Kind::Preset.file(name), Self::parse)
    }

    /// The name of the preset that was typed, if `assets` have it and it reads. The error is ready to show.
    pub fn named(assets: &Assets, typed: &str) -> Result<Name, String> {
        let name = assets.find(Kind::Preset, typed)?;
        Self::load(assets, name).map(|_| name)
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let (_, source) = Self::files().find(|(other, _)| other.eq_ignore_ascii_case(&text::plain(name)))?;
        Self::parse(source).ok()
    }

    pub fn tuning(&self) -> Tuning {
        Tuning::default().with(&self.0)
    }
}
