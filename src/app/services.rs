//! What outlives a screen.

use blinkstep::assets::Assets;
use blinkstep::sound::Cue;

use super::audio::Audio;
use super::documents::Documents;
use super::saves::Saves;
use super::skin::Skin;
use crate::platform::{self, Storage};
use crate::ui::{Notices, Tone};

pub struct Services {
    pub audio: Audio,
    pub skin: Skin,
    /// Progress and options.
    pub saves: Saves,
    /// Levels, presets, runs and exports.
    pub documents: Documents,
    pub notices: Notices,
}

impl Services {
    pub fn new(storage: Storage, documents: Documents, assets: Assets) -> Self {
        let saves = Saves::open(storage);
        let mut skin = Skin::new(assets);
        skin.high_contrast = saves.settings().high_contrast;
        Self { audio: Audio::default(), skin, saves, documents, notices: Notices::default() }
    }

    /// Reports a failure that the person must learn of even if the window is closing.
    pub fn fail(&mut self, error: String) {
        platform::failed(&error);
        self.notices.push(Tone::Bad, error);
    }

    /// Once a frame. `time` is in seconds.
    pub(super) fn update(&mut self, time: f64) {
        for notice in self.saves.poll() {
            self.notices.push(Tone::Bad, notice);
        }
        if self.skin.poll(time) {
            self.audio.set_bank(self.skin.bank.clone());
        }
        self.skin.high_contrast = self.saves.settings().high_contrast;
        self.audio.cue(Cue::Volumes(self.saves.settings().volumes));
    }
}
