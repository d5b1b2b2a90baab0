//! The chapters and rooms in playing order, each room with its verdict.

use blinkstep::campaign::{Place, unnumbered};
use macroquad::math::{Rect, vec2};

use super::GameScreen;
use super::commands::{Action, COMMANDS};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Ui};

impl GameScreen {
    pub(super) fn list(&mut self, ui: &mut Ui, rect: Rect) -> Option<Action> {
        // Both wait for a dialog to have gone.
        let reveal = ui.is_live() && std::mem::take(&mut self.reveal);
        let refocus = ui.is_live() && std::mem::take(&mut self.refocus);
        let mut area = ui.panel(rect).inset(-GAP, -GAP);
        let buttons = area.row_from_bottom(ROW);
        let mut action = ui.scroll(area, "rooms", |ui, column| {
            let mut action = None;
            for place in self.outline.places() {
                let name =
                    self.outline.room(place).map_or(unnumbered(self.outline.path(place)), |room| &room.name);
                action = ui.scoped(name, |ui| self.row(ui, column.cut_top(ROW), place)).or(action);
                if place == self.chosen {
                    ui.prefer_last();
                    if reveal {
                        ui.reveal_last();
                    }
                    if refocus {
                        ui.focus_last();
                    }
                }
            }
            column.cut_top(GAP);
            action
        });
        for (place, add) in buttons.columns(2, GAP).zip([Action::AddRoom, Action::AddChapter]) {
            action = action.or(COMMANDS.get(add).show(ui, place));
        }
        action
    }

    fn row(&self, ui: &mut Ui, mut rect: Rect, place: Place) -> Option<Action> {
        let is_chosen = place == self.chosen;
        let title = self.outline.title_at(place);
        let room = self.outline.room(place);
        let mut note = String::new();
        if let Some(room) = room {
            let finding = self.reviews.of(room);
            let (icon, color) = finding.verdict.look();
            let badge = rect.cut_left(DENSE_ROW).center() + vec2(1.0, 0.0);
            if ui.shows(rect) {
                ui.canvas.icon(icon, badge, 15.0, color);
            }
            note = match finding.rating {
                _ if self.drafted.contains(&room.name) => "unsaved".into(),
                Some(rating) => format!("{rating:.1}"),
                None => note,
            };
        }
        let button = Button::new(title).row(&note).selected(is_chosen);
        let clicked = ui.button(rect, if room.is_some() { button } else { button.icon(Icon::Folder) });
        match (clicked, is_chosen) {
            (true, true) if room.is_some() => Some(Action::Edit),
            (_, false) if clicked || ui.has_moved_to_last() => Some(Action::Choose(place)),
            _ => None,
        }
    }
}
