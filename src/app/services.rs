//! What outlives a screen.

use blinkstep::assets::Assets;
use blinkstep::save::Save;
use blinkstep::sound::Cue;

use super::audio::Audio;
use super::documents::Documents;
use super::saves::Saves;
use super::skin::Skin;
use crate::platform::{self, Date, Durability, Storage};
use crate::ui::{Notices, Tone};

pub const SAVE_EXPORT_STEM: &str = "blinkstep-save";

pub struct Services {
    pub audio: Audio,
    pub skin: Skin,
    /// Progress and options.
    pub saves: Saves,
    /// Levels, presets, runs and exports.
    pub documents: Documents,
    pub notices: Notices,
    pub durability: Durability,
}

impl Services {
    pub fn new(storage: Storage, mut documents: Documents, assets: Assets) -> Self {
        documents.assets = assets.clone();
        let saves = Saves::open(storage);
        let mut skin = Skin::new(assets);
        skin.high_contrast = saves.settings().high_contrast;
        Self {
            audio: Audio::default(),
            skin,
            saves,
            documents,
            notices: Notices::default(),
            durability: platform::storage_durability(),
        }
    }

    /// What a person must be told if what they store will not last.
    pub fn storage_warning(&self) -> Option<&'static str> {
        match self.durability {
            Durability::Lasting => None,
            Durability::UntilBrowserCloses => {
                Some("This browser forgets your progress and levels when it closes.")
            }
            Durability::NothingKept => Some("This browser lets the game keep nothing once the page closes."),
        }
    }

    /// Hands the person their progress, ghosts and options as one file.
    pub fn export_save(&mut self) {
        let name = format!("{SAVE_EXPORT_STEM}-{}.{}", Date::now(), Save::EXTENSION);
        self.notices.report(self.documents.export(&name, &self.saves.export()));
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
            self.documents.assets = self.skin.assets().clone();
        }
        self.skin.high_contrast = self.saves.settings().high_contrast;
        self.audio.cue(Cue::Volumes(self.saves.settings().volumes));
    }
}
