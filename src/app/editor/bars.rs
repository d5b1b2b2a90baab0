//! The buttons above the map, and the solver's verdict below it.

use std::f32::consts::TAU;

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::command::Command;
use super::hand::TOOLS;
use super::{Editor, Places};
use crate::app::Context;
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Ui};

/// The ground of a bar or a side panel.
pub fn ground(ui: &mut Ui, area: Rect) -> Rect {
    ui.canvas.opaque(|canvas| canvas.block(area, Color { a: 1.0, ..PANEL }));
    ui.canvas.frame(area.inset(-0.5, -0.5), 0.0, 1.0, fade(LINE, 0.6));
    area
}

impl Editor {
    pub(super) fn top_bar(&self, ui: &mut Ui, places: &Places) -> Option<Command> {
        let mut area = ground(ui, places.top).inset(GAP, GAP);
        let (document, mut chosen) = (&self.work.document, None);
        let mut first = area.row(ROW);
        let mut icon = |ui: &mut Ui, row: &mut Rect, icon, label: &str, selected, command| {
            if ui.icon_button(row.cut_left(ROW), icon, label, selected) {
                chosen = Some(command);
            }
            row.cut_left(TIGHT);
        };
        icon(ui, &mut first, Icon::Menu, "Menu", false, Command::Menu);
        let unsaved = self.work.is_unsaved();
        let main = [
            (Icon::Play, "Play", "Enter plays from the start; Shift+Enter from the cursor", Command::Play),
            (Icon::Share, "Share", "Copy the level, and your run, for a friend", Command::Share),
            (Icon::Save, "Save", "Ctrl+S", Command::Save(None)),
            (Icon::Sliders, "Level", "Name, theme, size and tuning", Command::ToggleDetails),
        ];
        let mut pressed = None;
        for (picture, label, help, command) in main {
            let selected = command == Command::ToggleDetails && self.details.is_some();
            let button = Button::new(label).icon(picture).selected(selected);
            let button = if command == Command::Play { button.primary() } else { button };
            let clicked = match places.narrow {
                true => ui.icon_button(first.cut_right(ROW), picture, label, selected),
                false => ui.button(first.cut_right(92.0), button),
            };
            ui.tooltip(help);
            first.cut_right(TIGHT);
            pressed = clicked.then_some(command).or(pressed);
        }

        let mut title = first.cut_left(if places.narrow {
            first.w - 2.0 * (ROW + TIGHT)
        } else {
            places.map.x - first.x
        });
        title = title.inset(GAP, 0.0);
        let name = &document.level().name;
        ui.label(title.cut_top(20.0), if name.is_empty() { "Untitled" } else { name }, BODY.bold());
        if unsaved {
            ui.canvas.circle(title.cut_left(11.0).center() - vec2(2.0, 0.0), 3.0, ACCENT);
        }
        ui.label(title, &self.work.home().label(), SMALL.sized(12.0).color(MUTED));

        let tools = if places.narrow { &mut area } else { &mut first };
        for (&(tool, picture, name, _), number) in TOOLS.iter().zip(1..) {
            icon(
                ui,
                tools,
                picture,
                &format!("{name} ({number})"),
                self.hand.tool == tool,
                Command::Tool(tool),
            );
        }
        tools.cut_left(PAD);
        for (can, picture, label, command) in [
            (document.can_undo(), Icon::Undo, "Undo (Ctrl+Z)", Command::Undo),
            (document.can_redo(), Icon::Redo, "Redo (Ctrl+Y)", Command::Redo),
        ] {
            ui.enabled(can, |ui| icon(ui, &mut first, picture, label, false, command));
        }
        let rest = if places.narrow { &mut area } else { &mut first };
        rest.cut_left(PAD);
        for (label, help, shown, command) in [
            (
                "Route",
                "Show the solver's route, or what it can reach",
                self.shows_route,
                Command::ToggleRoute,
            ),
            (
                "Reach",
                "Show how far a running jump goes from the cursor, and with a dash",
                self.shows_reach,
                Command::ToggleReach,
            ),
        ] {
            let place = rest.cut_left(if places.narrow { 60.0 } else { 64.0 }).inset(0.0, 3.0);
            pressed = ui.button(place, Button::new(label).selected(shown)).then_some(command).or(pressed);
            ui.tooltip(help);
            rest.cut_left(TIGHT);
        }
        pressed.or(chosen)
    }

    pub(super) fn bottom_bar(&self, ui: &mut Ui, cx: &Context, places: &Places) -> Option<Command> {
        let mut area = ground(ui, places.bottom).inset(GAP, GAP);
        let (grid, mut chosen) = (self.work.document.grid(), None);
        for (icon, label, command) in [
            (Icon::Info, "Keys (F1)", Command::Keys),
            (Icon::Plus, "Zoom in", Command::Zoom(1.4)),
            (Icon::Search, "Fit the map (0)", Command::Fit),
            (Icon::Minus, "Zoom out", Command::Zoom(1.0 / 1.4)),
        ] {
            chosen =
                ui.icon_button(area.cut_right(DENSE_ROW), icon, label, false).then_some(command).or(chosen);
            area.cut_right(TIGHT);
        }
        if !places.narrow {
            let cell = self.hand.pointed(&self.camera).filter(|cell| grid.contains(cell.x, cell.y));
            let text = match cell {
                Some(cell) => format!("{}, {}", cell.x, cell.y),
                None => format!("{} × {}", grid.width(), grid.height()),
            };
            ui.label(area.cut_right(104.0).inset(GAP, 0.0), &text, SMALL.right().color(MUTED));
        }
        let summary = self.summary();
        let count = self.proof.warnings.len();
        let warnings = format!("{count} {}", if count == 1 { "warning" } else { "warnings" });
        let warnings =
            (count > 0).then(|| (Button::new(&warnings).icon(Icon::Warning), Command::NextWarning));
        let action = summary.action.map(|(label, command)| (Button::new(label), command));
        let mut press = |ui: &mut Ui, place: Rect, (button, command): (Button, Command)| {
            chosen = ui.button(place, button).then_some(command).or(chosen.take());
        };
        if let Some(warnings) = warnings {
            press(ui, area.cut_right(warnings.0.width(DENSE_ROW)), warnings);
        }

        let badge = area.cut_left(DENSE_ROW + TIGHT).center();
        ui.canvas.icon(summary.icon, badge, if self.proof.is_working() { 12.0 } else { 18.0 }, summary.color);
        if self.proof.is_working() {
            ui.canvas.ring(badge, 12.0, 2.0, fade(summary.color, 0.2));
            ui.canvas.arc(badge, 12.0, (cx.time * 5.0) as f32 % TAU, TAU * 0.3, 2.0, summary.color);
        }
        area.cut_left(TIGHT);
        let bold = BODY.bold().color(summary.color);
        ui.label(area.column(bold.width(&summary.headline) + TIGHT), &summary.headline, bold);
        let room = area.w - action.as_ref().map_or(0.0, |it| it.0.width(DENSE_ROW) + 2.0 * GAP);
        ui.label(
            area.column((BODY.width(&summary.detail) + TIGHT).min(room.max(0.0))),
            &summary.detail,
            BODY.color(MUTED),
        );
        if let Some(action) = action {
            press(ui, area.cut_left(action.0.width(DENSE_ROW)), action);
        }
        chosen
    }
}
