//! The review and the warnings, run again in slices of each frame after every edit.

use std::cell::Ref;

use blinkstep::level::edit::Document;
use blinkstep::level::{Level, Need};
use blinkstep::lint::{self, Warning};
use blinkstep::replay::{Playback, Replay, Step};
use blinkstep::review::{Hint, Report, Review, Stage};
use blinkstep::sim::{Game, Input};
use blinkstep::solve::Reach;

use super::trail::Trail;
use crate::app::FrameInput;
use crate::app::background::{AUTOMATIC_TILES, Allowance, SLICE};
use crate::app::sharing::playable;

/// Seconds without an edit before the work starts.
const SETTLE: f64 = 0.05;

pub enum Progress {
    /// It starts at this time.
    Due(f64),
    OnRequest,
    Unplayable(String),
    Started(Box<Game>, Review),
}

pub struct Proof {
    pub progress: Progress,
    /// Of the review's route.
    pub trail: Option<Trail>,
    pub warnings: Vec<Warning>,
    /// The last route that was found. It outlives an edit, since it often still works.
    hint: Option<Hint>,
    version: Option<u64>,
}

impl Default for Proof {
    fn default() -> Self {
        Self { progress: Progress::OnRequest, trail: None, warnings: Vec::new(), hint: None, version: None }
    }
}

/// Whether they differ in no more than their words and looks.
fn plays_alike(old: &Level, new: &Level) -> bool {
    let [name, author, hint] = [&old.name, &old.author, &old.hint].map(String::clone);
    old.grid == new.grid
        && *old == Level { name, author, hint, theme: old.theme, par: old.par, ..new.clone() }
}

/// A route, ready to play.
fn playback(game: &Game, inputs: &[Input]) -> Playback {
    let holds = inputs.chunk_by(Input::eq).map(|hold| Step::Hold(hold.len() as u32, hold[0]));
    Playback::on(game.clone(), Replay { steps: holds.collect(), recording: None })
}

impl Proof {
    /// Starts afresh if the document has changed in a way that matters.
    pub fn follow(&mut self, document: &Document, now: f64) {
        let version = Some(document.version());
        let has_changed = std::mem::replace(&mut self.version, version) != version;
        if has_changed && !self.game().is_some_and(|game| plays_alike(&game.level, document.level())) {
            let is_small = document.grid().width() * document.grid().height() <= AUTOMATIC_TILES;
            self.progress = if is_small { Progress::Due(now + SETTLE) } else { Progress::OnRequest };
            self.trail = None;
            self.warnings.clear();
        }
    }

    /// Checks a big map.
    pub fn request(&mut self) {
        self.progress = Progress::Due(0.0);
    }

    fn game(&self) -> Option<&Game> {
        if let Progress::Started(game, _) = &self.progress { Some(game) } else { None }
    }

    fn review(&self) -> Option<&Review> {
        if let Progress::Started(_, review) = &self.progress { Some(review) } else { None }
    }

    pub fn report(&self) -> Option<Ref<'_, Report>> {
        self.review().map(Review::report)
    }

    pub fn stage(&self) -> Stage {
        match &self.progress {
            Progress::Due(_) => Stage::Route,
            Progress::Started(_, review) => review.stage(),
            Progress::OnRequest | Progress::Unplayable(_) => Stage::Done,
        }
    }

    pub fn is_working(&self) -> bool {
        self.stage() != Stage::Done
    }

    /// Where the search has been, if it has been looking for long or has failed.
    pub fn reach(&self) -> Option<Ref<'_, Reach>> {
        Ref::filter_map(self.report()?, |report| report.reach.as_ref().filter(|_| report.route.is_none()))
            .ok()
    }

    pub fn way_into_trap(&self, index: usize) -> Option<Playback> {
        Some(playback(self.game()?, &self.report()?.traps().get(index)?.route))
    }

    pub fn route_without(&self, need: Need) -> Option<Playback> {
        let report = self.report()?;
        let shortcut = report.broken_needs().iter().chain(&report.optional).find(|it| it.need == need)?;
        Some(playback(&shortcut.game, &shortcut.inputs))
    }

    pub fn work(&mut self, level: &Level, input: &FrameInput) {
        let allowance = Allowance::of_frame(input);
        if matches!(self.progress, Progress::Due(due) if due <= input.time) {
            self.progress = playable(level).map_or_else(Progress::Unplayable, |game| {
                self.warnings = lint::warnings(&game);
                let review = Review::with_hint(&game, self.hint.clone());
                Progress::Started(Box::new(game), review)
            });
        }
        let Progress::Started(game, review) = &mut self.progress else { return };
        while !review.work(SLICE) && !allowance.is_spent() {}
        if let Some(route) = &review.report().route
            && (self.trail.is_none() || self.hint.as_ref().is_none_or(|hint| hint.route != *route))
        {
            self.trail = Some(Trail::of(playback(game, route)));
            self.hint = Some(Hint { game: Game::clone(game), route: route.clone() });
        }
    }
}
