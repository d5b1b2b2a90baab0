//! The buttons that hand the game over, beside a warning of the rooms that are not proven.

use macroquad::color::Color;
use macroquad::math::Rect;

use super::GameScreen;
use super::commands::{Action, COMMANDS};
use super::reviews::Verdict;
use crate::app::publish::Format;
use crate::draw::review::TRAP;
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Ui};

const EXPORTS: [Action; 3] =
    [Action::Publish(Format::Page), Action::Publish(Format::Itch), Action::ExportFiles];

/// Up to three names, and how many more there are.
fn listed(names: &[&str]) -> String {
    const MOST: usize = 3;
    match names.len().saturating_sub(MOST) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..MOST].join(", ")),
    }
}

impl GameScreen {
    /// What a maker should know before the game goes out.
    pub(super) fn export_warning(&self) -> Option<String> {
        let names = |test: &dyn Fn(&Verdict, &String) -> bool| {
            let rooms = self.outline.rooms().filter(|room| test(&self.reviews.of(room).verdict, &room.name));
            rooms.map(|room| room.level.name.as_str()).collect::<Vec<_>>()
        };
        let warnings = [
            ("Not playable, so left out", names(&|verdict, _| *verdict == Verdict::Unplayable)),
            ("Not proven", names(&|verdict, _| !verdict.has_route() && *verdict != Verdict::Unplayable)),
            ("With a trap or a shortcut", names(&|verdict, _| matches!(verdict, Verdict::Faults(_)))),
            ("With unsaved changes", names(&|_, name| self.drafted.contains(name))),
        ];
        let found = warnings.iter().filter(|(_, names)| !names.is_empty());
        let sentences: Vec<String> =
            found.map(|(what, names)| format!("{what}: {}.", listed(names))).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn readiness(&self) -> (Icon, Color, String) {
        match self.export_warning() {
            Some(warning) => (Icon::Warning, TRAP, warning),
            None => (Icon::Check, GOOD, "Every room has a route.".into()),
        }
    }

    /// Along the foot of a large window.
    pub(super) fn export_strip(&self, ui: &mut Ui, rect: Rect) -> Option<Action> {
        let mut area = ui.panel(rect);
        let widths = EXPORTS.map(|action| COMMANDS.get(action).button().width(ROW));
        let mut buttons = area.cut_right(widths.iter().sum::<f32>() + 2.0 * GAP);
        ui.label(area.cut_right_spaced(72.0, GAP), "EXPORT", CAPTION);
        let (icon, color, words) = self.readiness();
        ui.canvas.icon(icon, area.column(20.0).center(), 16.0, color);
        ui.label(area, &words, BODY.color(color));
        let mut chosen = None;
        for (action, width) in EXPORTS.into_iter().zip(widths) {
            chosen = chosen.or(COMMANDS.get(action).show(ui, buttons.column(width)));
        }
        chosen
    }

    pub(super) fn export_page(&self, ui: &mut Ui, rect: Rect) -> Option<Action> {
        let area = ui.panel(rect);
        ui.scroll(area.centered(560.0, area.h), "export", |ui, column| {
            let (_, color, words) = self.readiness();
            ui.paragraph(column, &words, BODY.color(color));
            let mut chosen = None;
            for command in EXPORTS.map(|action| COMMANDS.get(action)) {
                column.cut_top(GAP);
                chosen = chosen.or(command.show(ui, column.cut_top_spaced(MENU_ROW, TIGHT)));
                ui.paragraph(column, command.help, SMALL.centered().color(MUTED));
            }
            chosen
        })
    }
}
