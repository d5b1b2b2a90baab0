//! The lab's questions, and its sheet of keys.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::Lab;
use super::acts::{SECTIONS, SHORTCUTS};
use super::slot::Origin;
use crate::app::Context;
use crate::ui::look::*;
use crate::ui::{Cut, Piece, Ui};

const POINTER: [(&str, &str); 7] = [
    ("Drag", "Measure a distance in the room"),
    ("Right-click", "Put the player there"),
    ("Wheel", "Zoom the room or the graphs"),
    ("Click", "Go to a line of the log"),
    ("Click", "Type over a slider's number"),
    ("Shift+drag", "Move a slider finely"),
    ("Drop", "Open a tuning file or a replay"),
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
    const COLUMN: f32 = 320.0;
    let groups = SHORTCUTS.chunk_by(|_, next| SECTIONS.iter().all(|section| section.1 != next.act));
    let keys = SECTIONS
        .iter()
        .zip(groups)
        .map(|(section, group)| (section.0, group.iter().map(|it| (it.cap, it.help)).collect()));
    let sections: Vec<(&str, Vec<_>)> = keys.chain([("Mouse", POINTER.into())]).collect();
    ui.modal(1100.0, 530.0, |ui, mut area| {
        let mut top = area.row(ROW);
        let done = ui.button(top.cut_right(80.0), "Done");
        ui.label(top, "Keys and mouse", HEADING);
        ui.scroll(area, "keys", |ui, whole| {
            let mut columns: Vec<Rect> = whole.columns(((whole.w / COLUMN) as usize).max(1), WIDE).collect();
            for (title, lines) in &sections {
                let Some(column) = columns.iter_mut().min_by(|a, b| a.y.total_cmp(&b.y)) else { continue };
                ui.caption(column, title);
                for (cap, help) in lines {
                    let mut row = column.cut_top(LINE_HEIGHT);
                    let key = row.column(84.0);
                    ui.canvas.prompt(&[Piece::Key(cap)], vec2(key.right(), key.center().y), BODY.right());
                    ui.label(row, help, SMALL);
                }
                column.cut_top(GAP);
            }
            whole.y = columns.iter().map(|column| column.y).fold(whole.y, f32::max);
        });
        done || ui.back() || (ui.is_live() && cx.devices.pressed(KeyCode::F1))
    })
}
