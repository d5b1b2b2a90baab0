//! What outlives a screen.

use std::sync::Arc;

use blinkstep::assets::Assets;
use blinkstep::campaign::Campaign;
use blinkstep::save::Save;
use blinkstep::sound::Cue;

use super::audio::Audio;
use super::current_game::CurrentGame;
use super::documents::{Documents, Kind};
use super::publish::{Format, Publication};
use super::saves::Saves;
use super::skin::Skin;
use crate::platform::{self, Date, Durability, Storage};
use crate::ui::{Notices, Tone};

pub const SAVE_EXPORT_STEM: &str = "blinkstep-save";

pub struct Services {
    pub game: CurrentGame,
    pub audio: Audio,
    pub skin: Skin,
    /// Progress and options.
    pub saves: Saves,
    /// Levels, presets, runs and exports.
    pub documents: Documents,
    pub notices: Notices,
    pub durability: Durability,
    /// What the command line named, without any game's own.
    assets: Assets,
    publication: Option<Publication>,
    /// The skin has a screen's assets, and not the current game's.
    has_borrowed_assets: bool,
}

impl Services {
    pub fn new(storage: Storage, mut documents: Documents, game: CurrentGame, assets: Assets) -> Self {
        documents.assets = assets.clone();
        let mut saves = Saves::open(storage);
        saves.choose_game(&game.campaign);
        let mut skin = Skin::new(game.campaign.assets_over(&assets));
        skin.high_contrast = saves.settings().high_contrast;
        Self {
            game,
            assets,
            publication: None,
            has_borrowed_assets: false,
            audio: Audio::default(),
            skin,
            saves,
            documents,
            notices: Notices::default(),
            durability: platform::storage_durability(),
        }
    }

    pub fn campaign(&self) -> &Arc<Campaign> {
        &self.game.campaign
    }

    /// Plays another game, with its own save and skin. Gives the one that it replaces.
    pub(super) fn replace_game(&mut self, game: CurrentGame) -> CurrentGame {
        let previous = std::mem::replace(&mut self.game, game);
        self.take_up_campaign();
        previous
    }

    fn take_up_campaign(&mut self) {
        self.saves.choose_game(&self.game.campaign);
        self.skin.set_assets(self.game.campaign.assets_over(&self.assets));
    }

    /// Shows the assets that a screen asks for, or else the current game's again.
    pub(super) fn borrow_assets(&mut self, wanted: Option<&Assets>) {
        match wanted {
            Some(assets) if assets != self.skin.assets() => self.skin.set_assets(assets.clone()),
            None if self.has_borrowed_assets => {
                self.skin.set_assets(self.game.campaign.assets_over(&self.assets));
            }
            _ => {}
        }
        self.has_borrowed_assets = wanted.is_some();
    }

    /// Reads the game's files again if one was saved. Gives the campaign as it was until now.
    pub(super) fn reload_game(&mut self, time: f64) -> Option<Arc<Campaign>> {
        let campaign = self.game.files.as_mut()?.poll(time)?;
        let previous = std::mem::replace(&mut self.game.campaign, campaign);
        self.game.whole_run = None;
        self.take_up_campaign();
        Some(previous)
    }

    /// Exports a game for the web, and says how that went in a notice.
    pub fn publish(&mut self, campaign: Arc<Campaign>, format: Format) {
        self.publication = Some(Publication { campaign, format });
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
        let campaign = self.campaign();
        let stem = if campaign.is_built_in() {
            SAVE_EXPORT_STEM.into()
        } else {
            format!("{} save", campaign.about.title)
        };
        let name = format!("{}-{}.{}", Kind::Export.file_name(&stem), Date::now(), Save::EXTENSION);
        self.notices.report(self.documents.export(&name, &self.saves.export()));
    }

    /// Reports a failure that the person must learn of even if the window is closing.
    pub fn fail(&mut self, error: String) {
        platform::failed(&error);
        self.notices.push(Tone::Bad, error);
    }

    /// Once a frame. `time` is in seconds.
    pub(super) fn update(&mut self, time: f64) {
        if let Some(outcome) = self.publication.as_ref().and_then(|it| it.attempt(&self.documents)) {
            self.publication = None;
            self.notices.report(outcome);
        }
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
