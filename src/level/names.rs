//! The theme and the music that a level names.

use crate::assets::{Assets, Kind, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThemeName(pub Name);

impl ThemeName {
    pub const DUSK: Self = Self(Name::of("dusk"));
    pub const GARDEN: Self = Self(Name::of("garden"));
    pub const FOUNDRY: Self = Self(Name::of("foundry"));
    pub const FROST: Self = Self(Name::of("frost"));
    pub const BLUEPRINT: Self = Self(Name::of("blueprint"));
    pub const HARBOUR: Self = Self(Name::of("harbour"));
    pub const BUILT_IN: [Self; 6] =
        [Self::DUSK, Self::GARDEN, Self::FOUNDRY, Self::FROST, Self::BLUEPRINT, Self::HARBOUR];

    pub fn name(&self) -> &str {
        self.0.as_str()
    }
}

impl Default for ThemeName {
    fn default() -> Self {
        Self::DUSK
    }
}

/// The music that is asked for: the song, if there is one of that name, and otherwise the theme's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    pub song: Option<Name>,
    pub theme: ThemeName,
}

impl From<ThemeName> for Music {
    fn from(theme: ThemeName) -> Self {
        Self { song: None, theme }
    }
}

/// What the names in a level's header are looked up in.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub assets: &'a Assets,
    /// A theme or a song that the assets lack is kept, since the level plays the same without it.
    pub allows_missing_looks: bool,
}

impl<'a> Context<'a> {
    pub fn strict(assets: &'a Assets) -> Self {
        Self { assets, allows_missing_looks: false }
    }

    pub fn lenient(assets: &'a Assets) -> Self {
        Self { assets, allows_missing_looks: true }
    }

    /// The name of a theme or a song.
    pub fn look(self, kind: Kind, typed: &str) -> Result<Name, String> {
        match Name::parse(typed) {
            Ok(name) if self.allows_missing_looks => Ok(name),
            _ => self.assets.find(kind, typed),
        }
    }
}
