//! What the review has found, in one line.

use blinkstep::review::{Report, Stage};
use macroquad::color::Color;

use super::commands::Action;
use super::proof::{Progress, Proof};
use crate::app::hud;
use crate::draw::review::TRAP;
use crate::ui::look::{ACCENT, BAD, GOOD, MUTED};
use crate::ui::{Icon, sentence};

const DOTS: &str = "The dots show what can be reached.";

pub struct Summary {
    pub icon: Icon,
    pub color: Color,
    pub headline: String,
    pub detail: String,
    pub action: Option<(&'static str, Action)>,
}

fn says(
    icon: Icon,
    color: Color,
    headline: &str,
    detail: &str,
    action: Option<(&'static str, Action)>,
) -> Summary {
    Summary { icon, color, headline: headline.into(), detail: detail.into(), action }
}

impl Proof {
    pub fn summary(&self) -> Summary {
        match &self.progress {
            Progress::Due(_) => says(Icon::Search, ACCENT, "Looking for a route", "", None),
            Progress::OnRequest => {
                let check = Some(("Check now", Action::Check));
                says(Icon::Info, MUTED, "Not checked", "A map this big is checked when you ask.", check)
            }
            Progress::Unplayable(lack) => says(Icon::Warning, BAD, "Not playable", lack, None),
            Progress::Started(_, review) => {
                let report = review.report();
                match &report.route {
                    Some(route) => self.with_route(&report, route.len()),
                    None => self.without_route(&report),
                }
            }
        }
    }

    fn without_route(&self, report: &Report) -> Summary {
        let closest = report.reach.as_ref().and_then(|reach| reach.closest());
        let show = closest.map(|cell| ("Show where", Action::PointOut(cell)));
        match self.stage() {
            _ if report.is_sealed() => {
                says(Icon::Close, BAD, "Cannot be beaten", "The exit is walled off.", show)
            }
            Stage::Route if show.is_none() => says(Icon::Search, ACCENT, "Looking for a route", "", None),
            Stage::Route => says(Icon::Search, ACCENT, "No route so far", DOTS, show),
            _ => says(Icon::Close, BAD, "No route found", DOTS, show),
        }
    }

    fn with_route(&self, report: &Report, ticks: usize) -> Summary {
        let open = Some(("Review", Action::ToggleReview));
        let doing = self.is_working().then(|| sentence(self.stage().doing()));
        let rating = report.difficulty.as_ref().map(|it| format!("Difficulty {:.1} of 10.", it.rating));
        if let Some(faults) = report.faults() {
            says(Icon::Warning, TRAP, &format!("Has {faults}"), &rating.or(doing).unwrap_or_default(), open)
        } else if report.passes() {
            let headline = format!("Beatable in {}", hud::duration(ticks as u32));
            says(Icon::Check, GOOD, &headline, &rating.or(doing).unwrap_or_default(), open)
        } else {
            says(
                Icon::Search,
                ACCENT,
                "Route found",
                &doing.unwrap_or("A limit cut the review short.".into()),
                open,
            )
        }
    }
}
