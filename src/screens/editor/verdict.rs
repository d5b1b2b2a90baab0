//! What the solver has found, in words.

use blinkstep::level::Cell;
use blinkstep::sim::Input;
use blinkstep::sim::fixed::tile;
use blinkstep::solve::Failure;
use blinkstep::solve::slack::{FURTHEST, Window};
use macroquad::color::Color;

use super::commands::Action;
use super::proof::{Proof, Verdict};
use crate::app::hud;
use crate::ui::Icon;
use crate::ui::look::{ACCENT, BAD, GOOD, MUTED};

pub struct Summary {
    pub icon: Icon,
    pub color: Color,
    pub headline: String,
    pub detail: String,
    pub action: Option<(&'static str, Action)>,
}

/// What the player does at a change of input.
pub fn input_name(window: Window) -> &'static str {
    let (pressed, released) = (window.to.without(window.from), window.from.without(window.to));
    match () {
        () if pressed.has(Input::DASH) => "dash",
        () if pressed.has(Input::JUMP) => "jump",
        () if pressed.has(Input::GRAB) => "grab",
        () if released.has(Input::JUMP) => "end the jump",
        () if pressed == Input::NONE => "let go",
        () => "steer",
    }
}

pub fn cell_of(window: Window) -> Cell {
    Cell::new(tile(window.place.0), tile(window.place.1 - 1))
}

impl Proof {
    /// The tightest window, if it is narrow enough to speak of.
    pub fn tightest(&self) -> Option<Window> {
        self.route.as_ref()?.tightest.filter(|window| window.ticks() < FURTHEST)
    }

    pub fn summary(&self) -> Summary {
        let says = |icon, color, headline: &str, detail: &str, action| Summary {
            icon,
            color,
            headline: headline.into(),
            detail: detail.into(),
            action,
        };
        let closest = self.reach().and_then(|reach| reach.closest());
        let show_closest = closest.map(|cell| ("Show where", Action::PointOut(cell)));
        match &self.verdict {
            Verdict::Searching if closest.is_some() => says(
                Icon::Search,
                ACCENT,
                "No route so far",
                "The dots show what can be reached.",
                show_closest,
            ),
            Verdict::Searching => says(Icon::Search, ACCENT, "Looking for a route", "", None),
            Verdict::OnRequest => {
                let check = Some(("Check now", Action::Check));
                says(Icon::Info, MUTED, "Not checked", "A map this big is checked when you ask.", check)
            }
            Verdict::Unplayable(lack) => says(Icon::Warning, BAD, "Not playable", lack, None),
            Verdict::Stuck(Failure::ExitSealed | Failure::GemSealed(_)) => {
                says(Icon::Close, BAD, "Cannot be beaten", "The exit is walled off.", show_closest)
            }
            Verdict::Stuck(Failure::OutOfTime) => {
                let more = Some(("Keep looking", Action::Check));
                says(Icon::Close, BAD, "No route found in time", "The dots show what can be reached.", more)
            }
            Verdict::Stuck(Failure::RanDry | Failure::OutOfMemory) => {
                says(Icon::Close, BAD, "No route found", "The dots show what can be reached.", show_closest)
            }
            Verdict::Beatable => {
                let time = hud::duration(self.route.as_ref().map_or(0, |route| route.ticks));
                let so_far = if self.is_working() { " so far" } else { "" };
                let detail = self.tightest().map_or("Nothing needs timing.".into(), |window| {
                    format!(
                        "Tightest window{so_far}: {:.0} ms, to {}.",
                        window.milliseconds(),
                        input_name(window)
                    )
                });
                let show = self.tightest().map(|window| ("Show where", Action::PointOut(cell_of(window))));
                says(Icon::Check, GOOD, &format!("Beatable in {time}"), &detail, show)
            }
        }
    }
}
