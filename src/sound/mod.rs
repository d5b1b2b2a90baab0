//! The synthesiser and mixer: cues in, samples out, and no device.

mod cues;
mod effects;
mod mixer;
mod output;
mod recipe;
mod song;
#[cfg(test)]
mod tests;
mod voice;

pub use cues::cues;
pub use effects::{Effects, Sound};
pub use mixer::Mixer;
pub use song::Song;

use crate::assets::{Assets, Kind};
use crate::level::ThemeName;

/// Everything that the [`Mixer`] can be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Plays a sound once. `strength` is from 0 to 1, `pan` from -1 (left) to 1.
    Play {
        sound: Sound,
        strength: f32,
        pan: f32,
    },
    /// Plays a sound once, `steps` notes of the scale higher than its recipe says.
    Raised {
        sound: Sound,
        steps: u8,
    },
    /// Keeps a sound going for as long as this is sent every tick.
    Hold {
        sound: Sound,
        strength: f32,
    },
    /// A room's beat falls now, and the next in `seconds`. The music falls into step with it.
    Beat {
        seconds: f32,
    },
    /// Cross-fades to a theme's music, or to none. Effects take its key. Repeating it changes nothing.
    Music(Option<ThemeName>),
    Volumes(Volumes),
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self::Play { sound, strength: 1.0, pan: 0.0 }
    }
}

/// Each from 0 to 1, as its slider shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 0.8, effects: 1.0 }
    }
}

/// The recipes of every effect and song.
#[derive(Clone, Debug)]
pub struct Bank {
    effects: Effects,
    /// In the order of [`ThemeName::ALL`].
    songs: Vec<Song>,
}

impl Bank {
    /// The error is ready to show.
    pub fn load(assets: &Assets) -> Result<Self, String> {
        let song =
            |theme: ThemeName| assets.load(Kind::Sound, &format!("{}.music", theme.name()), Song::parse);
        let effects = |assets: &Assets| assets.load(Kind::Sound, Effects::FILE, Effects::parse);
        Ok(Self {
            effects: effects(assets)?.or(effects(&Assets::default())?),
            songs: ThemeName::ALL.into_iter().map(song).collect::<Result<_, _>>()?,
        })
    }
}
