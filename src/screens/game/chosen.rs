//! The chosen room or chapter: its picture, its verdict, and what can be done with it.

use blinkstep::campaign::Room;
use macroquad::math::Rect;

use super::GameScreen;
use super::commands::{Action, COMMANDS};
use crate::app::skin::Skin;
use crate::draw::scene;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Ui};

impl GameScreen {
    pub(super) fn chosen_panel(&self, ui: &mut Ui, rect: Rect, skin: &Skin) -> Option<Action> {
        let mut area = ui.panel(rect).inset(-TIGHT, -TIGHT);
        let buttons = area.row_from_bottom(ROW);
        let mut words = area.row_from_bottom(2.0 * WIDE + TIGHT);
        ui.label(words.cut_top(DENSE_ROW), self.outline.title_at(self.chosen), LARGE.bold());
        let rooms = self.outline.groups.get(self.chosen.group).map_or(&[][..], |group| &group.rooms);
        let shown = match self.outline.room(self.chosen) {
            Some(room) => {
                self.verdict(ui, words, room);
                std::slice::from_ref(room)
            }
            None => {
                let count =
                    if rooms.len() == 1 { "one room".into() } else { format!("{} rooms", rooms.len()) };
                ui.label(words, &format!("A chapter of {count}"), BODY.color(MUTED));
                &rooms[..rooms.len().min(3)]
            }
        };
        for (picture, room) in area.columns(shown.len(), GAP).zip(shown) {
            if ui.shows(picture) && picture.h > ROW {
                scene::preview(ui.canvas, picture, &room.level, skin.theme(room.level.theme), &skin.clips);
            }
        }
        self.buttons(ui, buttons)
    }

    fn verdict(&self, ui: &mut Ui, mut area: Rect, room: &Room) {
        let finding = self.reviews.of(room);
        let headline = finding.verdict.words();
        let style = BODY.bold().color(finding.verdict.look().1);
        ui.label(area.column(style.width(&headline) + TIGHT), &headline, style);
        let detail = match (&room.error, finding.rating) {
            (Some(error), _) => error.split_once(": ").map_or(&**error, |(_, message)| message).into(),
            _ if self.drafted.contains(&room.name) => "Edit it to see its unsaved changes.".into(),
            (_, Some(rating)) => format!("Difficulty {rating:.1} of 10."),
            _ => String::new(),
        };
        ui.label(area, &detail, BODY.color(MUTED));
    }

    fn buttons(&self, ui: &mut Ui, mut row: Rect) -> Option<Action> {
        let mut icons = row.cut_right(3.0 * (ROW + TIGHT));
        let mut chosen = None;
        let labelled = [Action::Edit, Action::PlayFromRoom, Action::Rename];
        let spare =
            row.w - labelled.iter().map(|&it| COMMANDS.get(it).button().width(ROW) + TIGHT).sum::<f32>();
        for action in labelled {
            let command = COMMANDS.get(action);
            let button = if spare < 0.0 { Button::new(command.label) } else { command.button() };
            let button = if action == Action::Edit { button.primary() } else { button };
            let place = row.cut_left_spaced(button.width(ROW), TIGHT);
            chosen = chosen.or(ui.enabled(self.can(action), |ui| command.show_as(ui, place, button)));
        }
        for action in [Action::Earlier, Action::Later, Action::Remove] {
            icons.cut_left(TIGHT);
            let place = icons.cut_left(ROW);
            chosen = chosen
                .or(ui.enabled(self.can(action), |ui| COMMANDS.get(action).show_icon(ui, place, false)));
        }
        chosen
    }
}
