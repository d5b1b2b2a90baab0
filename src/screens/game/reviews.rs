//! The verdict on every room, worked out in slices of each frame.

use std::collections::HashMap;

use blinkstep::campaign::{Outline, Room};
use blinkstep::level::Level;
use blinkstep::review::{Report, Review, Stage};
use blinkstep::sim::Game;
use macroquad::color::Color;

use crate::app::FrameInput;
use crate::app::background::{AUTOMATIC_TILES, Allowance, SLICE};
use crate::app::documents::{Digest, digest};
use crate::draw::review::TRAP;
use crate::ui::Icon;
use crate::ui::look::{ACCENT, BAD, GOOD, MUTED};

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Waiting,
    TooBig,
    Unplayable,
    Sealed,
    NoRoute,
    /// The rest of the review is still to come, or a limit cut it short.
    RouteFound,
    /// As in "1 trap".
    Faults(String),
    Beatable,
}

impl Verdict {
    pub fn has_route(&self) -> bool {
        matches!(self, Self::RouteFound | Self::Faults(_) | Self::Beatable)
    }

    pub fn look(&self) -> (Icon, Color) {
        match self {
            Self::Waiting => (Icon::Clock, MUTED),
            Self::TooBig => (Icon::Info, MUTED),
            Self::Unplayable => (Icon::Warning, BAD),
            Self::Sealed | Self::NoRoute => (Icon::Close, BAD),
            Self::RouteFound => (Icon::Search, ACCENT),
            Self::Faults(_) => (Icon::Warning, TRAP),
            Self::Beatable => (Icon::Check, GOOD),
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Waiting => "Not reviewed yet",
            Self::TooBig => "Too big to check here",
            Self::Unplayable => "Not playable",
            Self::Sealed => "Cannot be beaten",
            Self::NoRoute => "No route found",
            Self::RouteFound => "Route found",
            Self::Faults(faults) => return format!("Has {faults}"),
            Self::Beatable => "Beatable",
        }
        .into()
    }

    fn of(report: &Report) -> Self {
        match report.faults() {
            _ if report.route.is_none() && report.is_sealed() => Self::Sealed,
            _ if report.route.is_none() => Self::NoRoute,
            Some(faults) => Self::Faults(faults),
            None if report.passes() => Self::Beatable,
            None => Self::RouteFound,
        }
    }
}

pub struct Finding {
    pub verdict: Verdict,
    /// From 1 to 10.
    pub rating: Option<f64>,
    /// The quick look for a route is over.
    is_glanced_at: bool,
    is_final: bool,
}

impl Finding {
    fn new(room: &Room) -> Self {
        let grid = &room.level.grid;
        let verdict = match room.error {
            Some(_) => Verdict::Unplayable,
            None if grid.width() * grid.height() > AUTOMATIC_TILES => Verdict::TooBig,
            None => Verdict::Waiting,
        };
        Self { is_final: verdict != Verdict::Waiting, verdict, rating: None, is_glanced_at: false }
    }
}

/// A room that is renamed or moved keeps its key, and so its finding.
fn key(room: &Room) -> Digest {
    let level = Level { name: String::new(), ..Level::clone(&room.level) };
    digest(&format!("{}{level}", room.error.is_some()))
}

#[derive(Default)]
pub struct Reviews {
    /// Of each room, by its path.
    keys: HashMap<String, Digest>,
    findings: HashMap<Digest, Finding>,
    running: Option<(Digest, Review)>,
}

impl Reviews {
    pub fn follow(&mut self, outline: &Outline) {
        self.keys.clear();
        for room in outline.rooms() {
            let key = key(room);
            self.keys.insert(room.path.clone(), key);
            self.findings.entry(key).or_insert_with(|| Finding::new(room));
        }
        // A changed room should not have to wait for the long review of another.
        self.running.take_if(|(running, _)| {
            let is_new =
                |key| key != running && !self.findings[key].is_final && !self.findings[key].is_glanced_at;
            self.keys.values().any(is_new) || !self.keys.values().any(|key| key == running)
        });
    }

    /// `room` is of the outline that was last followed.
    pub fn of(&self, room: &Room) -> &Finding {
        &self.findings[&self.keys[&room.path]]
    }

    pub fn is_working(&self) -> bool {
        self.keys.values().any(|key| !self.findings[key].is_final)
    }

    /// Takes a quick look for a route through every room first, and then reviews each in full.
    pub fn work(&mut self, outline: &Outline, chosen: Option<&Room>, input: &FrameInput) {
        /// In simulated ticks.
        const GLANCE: u64 = 1_000_000;
        let allowance = Allowance::of_frame(input);
        if self.running.is_none() {
            let unfinished = chosen.into_iter().chain(outline.rooms()).filter(|room| !self.of(room).is_final);
            let Some(room) = unfinished.min_by_key(|room| self.of(room).is_glanced_at) else { return };
            self.running = Some((self.keys[&room.path], Review::new(&Game::of(Level::clone(&room.level)))));
        }
        let Some((key, review)) = &mut self.running else { return };
        let Some(finding) = self.findings.get_mut(key) else { return };
        let has_route = |review: &Review| review.report().route.is_some();
        let ends_glance = |review: &Review| {
            !finding.is_glanced_at && (has_route(review) || review.simulated_ticks() > GLANCE)
        };
        while !review.work(SLICE) && !ends_glance(review) && !allowance.is_spent() {}
        let is_final = review.stage() == Stage::Done;
        if is_final || ends_glance(review) {
            let verdict = match has_route(review) {
                _ if is_final => Verdict::of(&review.report()),
                true => Verdict::RouteFound,
                false => Verdict::Waiting,
            };
            let rating = review.report().difficulty.as_ref().map(|difficulty| difficulty.rating);
            *finding = Finding { verdict, rating, is_glanced_at: true, is_final };
            self.running = None;
        }
    }
}
