//! A game made of a folder of levels: its chapters, its rooms in playing order, and which of them a save has opened.
//! The built-in campaign is one.

mod about;
mod bundle;
mod change;
mod entry;
pub mod export;
mod outline;
mod progress;
mod read;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

pub use about::{About, Menu, Rule};
pub use bundle::Bundle;
pub use change::{Change, Conflict, Step};
pub use entry::{Entry, Medal};
pub use outline::{Group, Outline, Place, Room};
pub use progress::Totals;
pub use read::{assets_of, check_about, is_stray_text, title_of};

use crate::assets::Assets;
use crate::random::digest;
use crate::text;

pub struct Chapter {
    /// Its folder's, without the number.
    pub name: String,
    pub title: String,
    pub entries: Range<usize>,
    /// It is not on the way to the ending.
    pub optional: bool,
}

pub struct Campaign {
    pub bundle: Bundle,
    /// Its `title` is never empty.
    pub about: About,
    pub assets: Assets,
    /// Never empty.
    pub entries: Vec<Entry>,
    pub chapters: Vec<Chapter>,
    /// The entries that lead to the ending, in order. Never empty.
    pub story: Vec<usize>,
    pub ending_scene: Option<Entry>,
    /// What is wrong with `about.game` and with each room that was left out, ready to show.
    pub errors: Option<String>,
}

/// `2-garden` without the number that orders it. A name that is only a number keeps it.
pub fn unnumbered(name: &str) -> &str {
    let after_digits = name.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['-', '_', ' ', '.']);
    let is_numbered = rest.len() < after_digits.len() && after_digits.len() < name.len();
    if is_numbered && !rest.is_empty() { rest } else { name }
}

/// What a room or chapter is called in `about.game` and in a save, given its file's or folder's name or its title.
fn name_of(typed: &str) -> String {
    let lower = text::plain(typed).trim().to_lowercase();
    unnumbered(lower.strip_suffix(".txt").unwrap_or(&lower)).replace([' ', '_'], "-")
}

impl Campaign {
    pub const MAX_ROOMS: usize = 4096;
    /// In all rooms together. A short file can hold a large map, so the limit on bytes does not bound this.
    const MAX_TILES: usize = 64 << 20;

    pub fn built_in() -> &'static Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Campaign>> = LazyLock::new(|| {
            Arc::new(Campaign::new(Bundle::built_in()).expect("the built-in campaign is tested"))
        });
        &BUILT_IN
    }

    pub fn is_built_in(&self) -> bool {
        self.about.id == BUILT_IN_ID && std::ptr::eq(self, &**Self::built_in())
    }

    /// What tells this game's save from others'. It is safe as a file name.
    pub fn save_name(&self) -> String {
        format!("game-{:016x}", digest(&self.about.identity()))
    }

    fn within_limits(rooms: usize, tiles: usize) -> Result<(), String> {
        if rooms > Self::MAX_ROOMS {
            return Err("a game may hold at most 4,096 rooms".into());
        }
        if tiles > Self::MAX_TILES {
            return Err("a game's maps may hold at most 67 million tiles in all".into());
        }
        Ok(())
    }

    /// The room with this name, file name or title, in any letter case.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        let name = name_of(name);
        self.entries.iter().find(|entry| entry.name == name)
    }

    /// The level's text, as its maker typed it.
    pub fn text(&self, entry: &Entry) -> &str {
        &self.bundle.files[&entry.path]
    }

    /// The game's assets, under the `--assets` folder that `base` has, if any. The built-in game gives way to another
    /// whose room was opened alone.
    pub fn assets_over(&self, base: &Assets) -> Assets {
        if self.is_built_in() && base.has_game_files() { base.clone() } else { assets_of(&self.bundle, base) }
    }

    pub fn offers(&self, menu: Menu) -> bool {
        self.about.menus.contains(&menu)
    }

    pub fn everything(&self) -> Range<usize> {
        0..self.entries.len()
    }

    pub fn is_in_story(&self, index: usize) -> bool {
        self.story.binary_search(&index).is_ok()
    }

    pub fn ends_story(&self, index: usize) -> bool {
        self.story.last() == Some(&index)
    }

    /// The room that comes next: in the story, or in an optional chapter. A hidden room leads nowhere.
    pub fn after(&self, index: usize) -> Option<usize> {
        if let Ok(place) = self.story.binary_search(&index) {
            return self.story.get(place + 1).copied();
        }
        let entry = &self.entries[index];
        let mut later = index + 1..self.chapters[entry.chapter].entries.end;
        later.find(|&next| !entry.hidden && !self.entries[next].hidden)
    }

    /// Whether it is the last room of its chapter that the story passes through.
    pub fn ends_chapter(&self, index: usize) -> bool {
        let is_in_same_chapter = |next: usize| self.entries[next].chapter == self.entries[index].chapter;
        self.is_in_story(index) && !self.after(index).is_some_and(is_in_same_chapter)
    }

    /// The rooms of a chapter that are not hidden.
    pub fn plain_rooms(&self, chapter: usize) -> impl Iterator<Item = usize> {
        self.chapters[chapter].entries.clone().filter(|&index| !self.entries[index].hidden)
    }
}

/// Looked at first, so that playing another game does not read the built-in one.
const BUILT_IN_ID: &str = "blinkstep";
