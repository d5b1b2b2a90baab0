//! The side panel with all that the review has found.

use blinkstep::level::Need;
use blinkstep::review::{Difficulty, Report, Skill};
use macroquad::math::Rect;

use super::commands::Action;
use super::proof::Proof;
use crate::draw::review::{SHORTCUT, TRAP, skill_color};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Style, Ui, sentence};

const INDENT: f32 = GAP + TIGHT;
/// The most rows in one list.
const MOST: usize = 30;

pub fn show(ui: &mut Ui, area: Rect, proof: &Proof, crowd_is_playing: bool) -> Vec<Action> {
    ui.scroll(area.inset(INDENT, TIGHT), "review", |ui, column| {
        let mut panel = Panel { ui, column, actions: Vec::new() };
        panel.title(proof);
        if let Some(report) = proof.report() {
            panel.faults(&report);
            if let Some(difficulty) = &report.difficulty {
                panel.difficulty(difficulty, !report.crowd.is_empty(), crowd_is_playing);
            }
            panel.uses(&report);
            if !proof.is_working() && !report.complete {
                panel.words(
                    "A limit cut the review short, so it may have missed something.",
                    SMALL.color(MUTED),
                );
            }
        }
        panel.actions
    })
}

struct Panel<'a, 'ui> {
    ui: &'a mut Ui<'ui>,
    column: &'a mut Rect,
    actions: Vec<Action>,
}

impl Panel<'_, '_> {
    fn title(&mut self, proof: &Proof) {
        self.column.cut_top(TIGHT);
        let mut row = self.column.cut_top(ROW);
        if self.ui.icon_button(row.cut_right(ROW), Icon::Close, "Close the review", false) {
            self.actions.push(Action::ToggleReview);
        }
        let summary = proof.summary();
        self.ui.label(row.inset(INDENT, 0.0), &summary.headline, BODY.bold().color(summary.color));
        // The line is always there, so that nothing moves when the work ends.
        self.words(&sentence(proof.stage().doing()), SMALL.color(MUTED));
    }

    fn words(&mut self, text: &str, style: Style) {
        let height = style.height(text, self.column.w - 2.0 * INDENT);
        self.ui.canvas.paragraph(text, self.column.row(height).inset(INDENT, 0.0), style);
    }

    /// A line with buttons at its right.
    fn finding(&mut self, text: &str, style: Style, buttons: &[(Icon, &str, Action)]) {
        let mut row = self.column.cut_top(DENSE_ROW + TIGHT).inset(0.0, TIGHT / 2.0);
        for &(icon, label, action) in buttons {
            let place = row.cut_right_spaced(DENSE_ROW, TIGHT);
            if self.ui.scoped((text, label), |ui| ui.icon_button(place, icon, label, false)) {
                self.actions.push(action);
            }
        }
        row.cut_left(INDENT);
        self.ui.label(row, text, style);
    }

    fn faults(&mut self, report: &Report) {
        for (index, trap) in report.traps().iter().enumerate().take(MOST) {
            let watch = (Icon::Play, "Watch the way in", Action::WatchTrap(index));
            let show = (Icon::Search, "Show the trap", Action::PointOut(trap.cell));
            self.finding(
                &format!("Trap at {}, {}", trap.cell.x, trap.cell.y),
                BODY.color(TRAP),
                &[watch, show],
            );
            self.words(&sentence(trap.kind.explanation()), SMALL);
        }
        for need in report.broken_needs().iter().map(|shortcut| shortcut.need) {
            let watch = (Icon::Play, "Watch the shortcut", Action::WatchWithout(need));
            self.finding(&format!("Shortcut: no {}", need.name()), BODY.color(SHORTCUT), &[watch]);
            self.words("The level needs it, and a route does without.", SMALL);
        }
    }

    fn difficulty(&mut self, difficulty: &Difficulty, has_crowd: bool, crowd_is_playing: bool) {
        self.ui.caption(self.column, &format!("Difficulty  {:.1} of 10", difficulty.rating));
        self.figures(["", "No death", "Deaths"], SMALL.color(MUTED), SMALL.color(MUTED));
        for skill in Skill::ALL {
            let clears = format!("{:.0}%", difficulty.clear_rate[skill as usize] * 100.0);
            let deaths = format!("{:.2}", difficulty.deaths_to_clear[skill as usize]);
            let name = ["Novice", "Practised", "Expert"][skill as usize];
            self.figures([name, &clears, &deaths], BODY.color(skill_color(skill)), BODY);
        }
        self.column.cut_top(GAP);
        let button = match crowd_is_playing {
            true => Button::new("Stop the crowd").icon(Icon::Pause),
            false => Button::new("Watch the crowd").icon(Icon::Play),
        };
        let place = self.column.row(ROW - TIGHT);
        if self.ui.enabled(has_crowd, |ui| ui.button(place, button)) {
            self.actions.push(Action::ToggleCrowd);
        }
        self.words(
            "The players are simulated. Red marks show where the practised one dies.",
            SMALL.color(MUTED),
        );
    }

    fn figures(&mut self, [name, clears, deaths]: [&str; 3], name_style: Style, style: Style) {
        let mut row = self.column.cut_top(WIDE).inset(INDENT, 0.0);
        for figure in [deaths, clears] {
            self.ui.label(row.cut_right(76.0), figure, style.right());
        }
        self.ui.label(row, name, name_style);
    }

    fn uses(&mut self, report: &Report) {
        if !report.needs.is_empty() {
            self.ui.caption(self.column, "No route found without");
            self.words(&Need::list(report.needs.iter().copied()), BODY);
        }
        if !report.optional.is_empty() {
            self.ui.caption(self.column, "Can be done without");
        }
        for need in report.optional.iter().map(|shortcut| shortcut.need) {
            self.finding(
                need.name(),
                BODY,
                &[(Icon::Play, "Watch a route without it", Action::WatchWithout(need))],
            );
        }
        if !report.unused.is_empty() {
            self.ui.caption(self.column, "No harder without");
        }
        for &(tile, cell) in report.unused.iter().take(MOST) {
            let show = (Icon::Search, "Show the helper", Action::PointOut(cell));
            self.finding(&format!("{} at {}, {}", tile.name(), cell.x, cell.y), BODY, &[show]);
        }
    }
}
