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

use crate::assets::{Assets, Kind, Name};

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
    /// Cross-fades to a song, or to none. Effects take its key. Repeating it changes nothing.
    Music(Option<Name>),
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
    /// In order of name. Only the mixer makes samples of one, as it plays.
    songs: Vec<(Name, Song)>,
}

impl Bank {
    pub fn built_in() -> Self {
        let mut bank = Self { effects: Self::built_in_effects(), songs: Vec::new() };
        bank.reload(&Assets::default());
        bank
    }

    fn built_in_effects() -> Effects {
        Assets::default()
            .load(Kind::Sound, Effects::FILE, Effects::parse)
            .expect("the built-in sounds are tested")
    }

    /// Takes the recipes of `assets`, but keeps its own where a file is broken. The errors are ready to show.
    pub fn reload(&mut self, assets: &Assets) -> Vec<String> {
        let mut errors = Vec::new();
        match assets.load(Kind::Sound, Effects::FILE, Effects::parse) {
            Ok(effects) => self.effects = effects.or(Self::built_in_effects()),
            Err(error) => errors.push(error),
        }
        let mut songs = Vec::new();
        for name in assets.names(Kind::Sound) {
            match assets.load(Kind::Sound, &Kind::Sound.file(name), Song::parse) {
                Ok(song) => songs.push((name, song)),
                Err(error) => {
                    errors.push(error);
                    songs.extend(self.song(name).map(|last_good| (name, last_good.clone())));
                }
            }
        }
        self.songs = songs;
        errors
    }

    pub fn has_song(&self, name: Name) -> bool {
        self.song(name).is_some()
    }

    fn song(&self, name: Name) -> Option<&Song> {
        let index = self.songs.binary_search_by_key(&name, |(name, _)| *name).ok()?;
        Some(&self.songs[index].1)
    }
}
