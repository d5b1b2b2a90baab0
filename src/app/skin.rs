//! The themes, clips and sounds in use, read again whenever a file in `--assets DIR` is saved.

use std::sync::Arc;

use blinkstep::anim::Clips;
use blinkstep::assets::{Assets, Kind, Name};
use blinkstep::level::{Music, ThemeName};
use blinkstep::sound::Bank;
use blinkstep::text::Problems;
use blinkstep::theme::Theme;

use crate::platform::Watcher;

pub struct Skin {
    assets: Assets,
    watcher: Watcher,
    /// It has been read again since the last poll.
    is_new: bool,
    /// In order of name: each as it is, and in high contrast.
    themes: Vec<(Name, [Theme; 2])>,
    pub(super) high_contrast: bool,
    pub clips: Arc<Clips>,
    pub bank: Bank,
    /// What is wrong with the files now. The last good version of each stays in use.
    pub errors: Option<String>,
}

impl Skin {
    pub fn new(assets: Assets) -> Self {
        let mut skin = Self {
            assets: Assets::default(),
            watcher: Watcher::default(),
            is_new: false,
            themes: Vec::new(),
            high_contrast: false,
            clips: Clips::built_in(),
            bank: Bank::built_in(),
            errors: None,
        };
        // The built-in themes are the first good versions.
        skin.load_themes(&mut Vec::new());
        skin.set_assets(assets);
        skin
    }

    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Reads everything again from other assets.
    pub fn set_assets(&mut self, assets: Assets) {
        self.watcher = Watcher::new(assets.folder().map(Into::into));
        self.assets = assets;
        self.load();
    }

    fn find_theme(&self, name: Name) -> Option<&[Theme; 2]> {
        let index = self.themes.binary_search_by_key(&name, |(name, _)| *name).ok()?;
        Some(&self.themes[index].1)
    }

    /// The default theme stands in for one that is missing.
    pub fn theme(&self, name: ThemeName) -> &Theme {
        let found = self.find_theme(name.0).or_else(|| self.find_theme(ThemeName::default().0));
        &found.expect("the default theme is built in")[usize::from(self.high_contrast)]
    }

    pub fn song(&self, music: Music) -> Name {
        music.song.filter(|&song| self.bank.has_song(song)).unwrap_or(self.theme(music.theme).music)
    }

    /// Whether anything was read again.
    pub(super) fn poll(&mut self, now: f64) -> bool {
        if self.watcher.changed(now) {
            self.load();
        }
        std::mem::take(&mut self.is_new)
    }

    fn load(&mut self) {
        let mut errors = Vec::new();
        self.load_themes(&mut errors);
        errors.extend(Clips::load(&self.assets).map(|new| self.clips = new.into()).err());
        errors.extend(self.bank.reload(&self.assets));
        errors.truncate(Problems::MOST);
        self.errors = (!errors.is_empty()).then(|| errors.join("\n"));
        self.is_new = true;
    }

    fn load_themes(&mut self, errors: &mut Vec<String>) {
        let mut themes = Vec::new();
        for name in self.assets.names(Kind::Theme) {
            match Theme::load(&self.assets, ThemeName(name)) {
                Ok(theme) => themes.push((name, [theme, theme.high_contrast()])),
                Err(error) => {
                    errors.push(error);
                    themes.extend(self.find_theme(name).map(|last_good| (name, *last_good)));
                }
            }
        }
        self.themes = themes;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SONG: &str = "[one]\nsine\n| 1 |";

    #[test]
    fn a_games_files_add_names_and_a_broken_one_keeps_its_last_good_version() {
        let game = |theme, song| {
            Assets::default().with_files([("themes/pond.theme", theme), ("sounds/reeds.music", song)])
        };
        let pond = ThemeName(Name::of("pond"));
        let reeds = Music { song: Some(Name::of("reeds")), theme: pond };
        let mut skin = Skin::new(Assets::default());
        let assert_falls_back = |skin: &Skin| {
            assert_eq!(skin.theme(pond), skin.theme(ThemeName::DUSK));
            assert_eq!(skin.song(reeds).as_str(), "dusk");
            assert_eq!(skin.errors, None);
        };
        assert_falls_back(&skin);

        for (theme, song) in [("base = garden\nstone = #123456", SONG), ("\nstoen = red", "[one]\nsin")] {
            skin.set_assets(game(theme, song));
            assert!(skin.poll(0.0) && !skin.poll(0.0));
            assert_eq!(skin.theme(pond).colors.stone, 0x123456);
            assert_eq!(skin.song(reeds).as_str(), "reeds");
            assert_eq!(skin.song(pond.into()).as_str(), "garden");
        }
        let errors = skin.errors.clone().unwrap();
        assert!(
            errors.contains("themes/pond.theme:2:1") && errors.contains("sounds/reeds.music:2:1"),
            "{errors}"
        );

        skin.set_assets(Assets::default());
        assert_falls_back(&skin);
    }
}
