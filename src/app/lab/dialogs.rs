//! The lab's questions, and its sheet of keys.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::Lab;
use super::acts::SHORTCUTS;
use super::slot::Origin;
use crate::app::Context;
use crate::ui::look::*;
use crate::ui::{Cut, Piece, Ui};

const POINTER: [(&str, &str); 8] = [
    ("Drag", "in the room: measure a distance"),
    ("Right-click", "in the room: put the player there"),
    ("Wheel", "zoom the room or the graphs"),
    ("Click", "a line of the log: go to that tick"),
    ("Click", "a number: type it"),
    ("Shift", "while dragging a slider: finer"),
    ("Drop", "a tuning file: import it"),
    ("Page Down", "The panel's next tab"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Help,
    Leave,
    Replace(Origin),
    Delete(Origin),
}

impl Lab {
    pub(super) fn dialogs(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(dialog) = self.dialog.clone() else { return };
        let mut ask =
            |title: &str, text, verb| ui.question(title, text, &[verb, "Cancel"]).map(|answer| answer == 0);
        let agreed = match &dialog {
            Dialog::Leave => {
                ask("Leave the lab?", "Changes that you have not saved are kept among your presets.", "Leave")
            }
            Dialog::Replace(origin) => {
                ask(&format!("Replace {}?", origin.name()), "Its comments are kept.", "Replace")
            }
            Dialog::Delete(origin) => {
                ask(&format!("Delete {}?", origin.name()), "This cannot be undone.", "Delete")
            }
            Dialog::Help => help(ui, cx).then_some(false),
        };
        let Some(agreed) = agreed else { return };
        self.dialog = None;
        cx.controls.settle();
        match dialog {
            Dialog::Leave if agreed => self.closing = true,
            Dialog::Replace(origin) if agreed => self.write_preset(cx, origin),
            Dialog::Delete(origin) if agreed => {
                let outcome = origin.remove(&cx.storage).map(|()| format!("Deleted {}", origin.name()));
                cx.report(outcome);
                self.panel.list_again();
            }
            _ => {}
        }
    }
}

/// Gives whether it was dismissed.
fn help(ui: &mut Ui, cx: &Context) -> bool {
    const LINE_HEIGHT: f32 = 26.0;
    let lines: Vec<(&str, &str)> = SHORTCUTS.iter().map(|it| (it.cap, it.help)).chain(POINTER).collect();
    ui.modal(760.0, 610.0, |ui, mut area| {
        let mut top = area.row(ROW);
        let done = ui.button(top.cut_right(80.0), "Done");
        ui.label(top, "Keys and mouse", HEADING);
        ui.scroll(area, "keys", |ui, column| {
            let count = if column.w > 600.0 { 2 } else { 1 };
            let rows = lines.len().div_ceil(count);
            for (mut place, lines) in
                column.row(rows as f32 * LINE_HEIGHT).columns(count, PAD).zip(lines.chunks(rows))
            {
                for (cap, help) in lines {
                    let mut row: Rect = place.cut_top(LINE_HEIGHT);
                    let key = row.column(92.0);
                    ui.canvas.prompt(&[Piece::Key(cap)], vec2(key.right(), key.center().y), BODY.right());
                    ui.label(row, help, SMALL.sized(14.0));
                }
            }
        });
        done || ui.back() || (ui.is_live() && cx.devices.pressed(KeyCode::F1))
    })
}
