//! What a save has opened and won in a game.

use std::cell::OnceCell;

use super::{Campaign, Entry, Rule};
use crate::random::digest;
use crate::save::{Progress, Save};

/// Sums over some rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub rooms: usize,
    pub cleared: usize,
    pub gems: u32,
    pub gems_available: u32,
    pub deaths: u32,
    /// The sum of the best times, once every room has one.
    pub best: Option<u32>,
}

impl Entry {
    pub fn progress(&self, save: &Save) -> Progress {
        save.progress(&self.name, || self.key())
    }
}

impl Campaign {
    /// A room that was once played stays open, even if a new one is put before it.
    pub fn is_open(&self, save: &Save, index: usize) -> bool {
        self.is_open_with(save, index, &OnceCell::new())
    }

    /// `gems` keeps the count of the whole game's, so that asking about many rooms counts them once.
    fn is_open_with(&self, save: &Save, index: usize, gems: &OnceCell<u32>) -> bool {
        let passed = |index: usize| self.entries[index].progress(save).is_passed();
        let by_rule = || match self.entries[index].rule {
            None => !self.is_in_story(index) && self.is_finished(save),
            Some(Rule::AtOnce) => true,
            Some(Rule::After(room)) => passed(room),
            Some(Rule::Gems(count)) => {
                *gems.get_or_init(|| self.totals(save, self.everything()).gems) >= count
            }
            Some(Rule::GemsOf(room)) => {
                passed(room) && self.entries[room].progress(save).gems >= self.entries[room].gems
            }
        };
        let by_story = match self.story.binary_search(&index) {
            Ok(0) => true,
            Ok(place) => passed(self.story[place - 1]),
            Err(_) => false,
        };
        by_story || passed(index) || by_rule()
    }

    /// The first open room that has been neither cleared nor skipped. The story's come before the others.
    pub fn next(&self, save: &Save) -> Option<usize> {
        let is_waiting = |index: &usize| !self.entries[*index].progress(save).is_passed();
        let mut waiting = self.story.iter().copied().chain(self.everything()).filter(is_waiting);
        let gems = OnceCell::new();
        waiting.find(|&index| self.is_open_with(save, index, &gems))
    }

    /// Whether the story's last room has been passed.
    pub fn is_finished(&self, save: &Save) -> bool {
        self.story.last().is_some_and(|&last| self.entries[last].progress(save).is_passed())
    }

    /// How many hidden rooms are open.
    pub fn secrets_found(&self, save: &Save) -> usize {
        let gems = OnceCell::new();
        self.everything()
            .filter(|&index| self.entries[index].hidden && self.is_open_with(save, index, &gems))
            .count()
    }

    pub fn totals(&self, save: &Save, entries: impl IntoIterator<Item = usize>) -> Totals {
        let add = |sum: Totals, index: usize| {
            let entry = &self.entries[index];
            let progress = entry.progress(save);
            Totals {
                rooms: sum.rooms + 1,
                cleared: sum.cleared + usize::from(progress.cleared),
                gems: sum.gems + progress.gems.min(entry.gems),
                gems_available: sum.gems_available + entry.gems,
                deaths: sum.deaths.saturating_add(progress.deaths),
                best: sum.best.zip(progress.best).map(|(sum, best)| sum.saturating_add(best)),
            }
        };
        entries.into_iter().fold(Totals { best: Some(0), ..Totals::default() }, add)
    }

    /// What a save keeps the splits of a run through the whole story under. It changes with any of the story's maps.
    pub fn story_key(&self) -> String {
        let keys: Vec<&str> = self.story.iter().map(|&index| self.entries[index].key()).collect();
        format!("{:016x}", digest(&keys.join("\n")))
    }
}
