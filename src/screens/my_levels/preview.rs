//! The picture of the chosen level or game, and the words under it.

use blinkstep::assets::Assets;
use blinkstep::campaign::Outline;
use blinkstep::level::Level;
use blinkstep::level::edit::Document;
use blinkstep::theme::Theme;
use macroquad::math::Rect;

use super::list::{Row, Source};
use crate::app::documents::{Documents, Location, first_error};
use crate::app::skin::Skin;
use crate::draw::scene;
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

pub struct Preview {
    /// Of a game, its first room.
    pub level: Level,
    /// The skin does not hold a game's themes until that game is opened.
    theme: Option<Theme>,
    title: String,
    facts: String,
}

fn by(author: &str) -> String {
    if author.is_empty() { String::new() } else { format!("by {author}  ·  ") }
}

impl Preview {
    pub fn of(row: &Row, documents: &Documents) -> Result<Self, String> {
        let is_of_game =
            matches!(row.source, Source::Game(..)) || matches!(row.location(), Some(Location::Room(..)));
        let own_theme = |level: &Level, assets: &Assets| {
            is_of_game.then(|| Theme::load(assets, level.theme).ok()).flatten()
        };
        if let Source::Game(_, bundle) = &row.source {
            let outline = Outline::new(bundle.clone()?, &documents.assets)?;
            let level = Level::clone(&outline.rooms().next().ok_or("This game has no rooms")?.level);
            let count = outline.rooms().count();
            let facts = format!(
                "{}a game of {count} room{}",
                by(&outline.about.author),
                if count == 1 { "" } else { "s" }
            );
            return Ok(Self {
                theme: own_theme(&level, &outline.assets),
                level,
                title: row.title.clone(),
                facts,
            });
        }
        let assets = row.location().map_or_else(|| documents.assets.clone(), |it| documents.assets_for(it));
        let document =
            Document::open_with(row.text()?, &assets).map_err(|found| first_error(&found, &row.title))?;
        let level = document.level().clone();
        let Level { name, author, grid, theme, .. } = &level;
        Ok(Self {
            theme: own_theme(&level, &assets),
            title: if name.is_empty() { &row.title } else { name }.clone(),
            facts: format!("{}{} × {}  ·  {}", by(author), grid.width(), grid.height(), theme.name()),
            level,
        })
    }

    pub fn show(&self, ui: &mut Ui, picture: Rect, mut words: Rect, skin: &Skin) {
        if ui.shows(picture) {
            let theme = self.theme.as_ref().unwrap_or(skin.theme(self.level.theme));
            scene::preview(ui.canvas, picture, &self.level, theme, &skin.clips);
        }
        ui.label(words.cut_top(ROW), &self.title, HEADING);
        ui.label(words, &self.facts, BODY.color(MUTED));
    }
}
