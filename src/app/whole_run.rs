//! The timer of a run through the whole story, with a split at the end of each chapter.

use blinkstep::campaign::Campaign;
use blinkstep::save::Save;
use macroquad::color::Color;

use super::attempt::Standing;
use super::hud::time;
use crate::ui::look::MUTED;
use crate::ui::menu::GOLD;

#[derive(Clone)]
pub struct WholeRun {
    /// In play, restarts and all. Menus and the wipes between rooms do not count.
    pub ticks: u32,
    /// The worst of its rooms'.
    pub standing: Standing,
    /// `ticks` at the end of each chapter so far.
    pub splits: Vec<u32>,
    /// It was chosen as a timed run, so the timer shows whatever the options say.
    pub is_shown: bool,
    /// The room that it is in, or must enter next; any other ends it. `None` once the last is cleared.
    pub entry: Option<usize>,
    /// The splits of the best run before it.
    best: Vec<u32>,
}

impl WholeRun {
    pub fn new(campaign: &Campaign, save: &Save, is_shown: bool) -> Self {
        let best = save.splits(&campaign.story_key()).unwrap_or_default().into();
        Self {
            ticks: 0,
            standing: Standing::Record,
            splits: Vec::new(),
            is_shown,
            entry: Some(campaign.story[0]),
            best,
        }
    }

    /// How a split compares with the best run's, as `−1.20` or `+3.05`.
    pub fn difference(&self, split: usize) -> Option<(String, Color)> {
        let ticks = *self.splits.get(split)?;
        let best = *self.best.get(split)?;
        let (sign, color) = if ticks < best { ('−', GOLD) } else { ('+', MUTED) };
        Some((format!("{sign}{}", time(ticks.abs_diff(best))), color))
    }
}
