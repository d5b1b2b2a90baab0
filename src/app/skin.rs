//! The themes, clips and sounds in use, read again whenever a file in `--assets DIR` is saved.

use std::sync::Arc;

use blinkstep::anim::Clips;
use blinkstep::assets::Assets;
use blinkstep::level::ThemeName;
use blinkstep::sound::Bank;
use blinkstep::theme::Theme;

use crate::platform::Watcher;

pub struct Skin {
    assets: Assets,
    watcher: Watcher,
    /// Each as it is, and in high contrast.
    themes: [[Theme; 2]; ThemeName::ALL.len()],
    pub(super) high_contrast: bool,
    pub clips: Arc<Clips>,
    pub bank: Bank,
    /// What is wrong with the files now. The last good version of each stays in use.
    pub errors: Option<String>,
}

fn with_contrast(theme: Theme) -> [Theme; 2] {
    [theme, theme.high_contrast()]
}

impl Skin {
    pub fn new(assets: Assets) -> Self {
        let watcher = Watcher::new(assets.folder.clone());
        let themes = ThemeName::ALL.map(Theme::built_in).map(with_contrast);
        let bank = Bank::load(&Assets::default()).expect("the built-in sounds are tested");
        let mut skin = Self {
            assets,
            watcher,
            themes,
            high_contrast: false,
            clips: Clips::built_in(),
            bank,
            errors: None,
        };
        if skin.assets.folder.is_some() {
            skin.load();
        }
        skin
    }

    pub fn theme(&self, name: ThemeName) -> &Theme {
        &self.themes[name as usize][usize::from(self.high_contrast)]
    }

    /// Whether anything was read again.
    pub(super) fn poll(&mut self, now: f64) -> bool {
        let changed = self.watcher.changed(now);
        if changed {
            self.load();
        }
        changed
    }

    fn load(&mut self) {
        let mut errors = Vec::new();
        for (name, theme) in ThemeName::ALL.into_iter().zip(&mut self.themes) {
            errors.extend(Theme::load(&self.assets, name).map(|new| *theme = with_contrast(new)).err());
        }
        errors.extend(Clips::load(&self.assets).map(|new| self.clips = new.into()).err());
        errors.extend(Bank::load(&self.assets).map(|new| self.bank = new).err());
        self.errors = (!errors.is_empty()).then(|| errors.join("\n"));
    }
}
