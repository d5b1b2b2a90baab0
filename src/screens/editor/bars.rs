//! The buttons above the map, and the review's verdict below it.

use std::f32::consts::TAU;

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::commands::{Action, COMMANDS};
use super::layout::Layout;
use super::map::Map;
use super::proof::Proof;
use super::tools::Tool;
use crate::app::documents::LevelFile;
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Ui};

/// Fills a bar or a side panel.
pub fn background(ui: &mut Ui, area: Rect) -> Rect {
    ui.canvas.opaque(|canvas| canvas.block(area, Color { a: 1.0, ..PANEL }));
    ui.canvas.frame(area.inset(-0.5, -0.5), 0.0, 1.0, fade(LINE, 0.6));
    area
}

/// Cut from the left of `row`.
#[track_caller]
fn icon(ui: &mut Ui, row: &mut Rect, action: Action, selected: bool) -> Option<Action> {
    COMMANDS.get(action).show_icon(ui, row.cut_left_spaced(ROW, TIGHT), selected)
}

pub fn top(ui: &mut Ui, layout: &Layout, file: &LevelFile, map: &Map, details_open: bool) -> Vec<Action> {
    let mut second_row = background(ui, layout.top).inset(GAP, GAP);
    let mut first_row = second_row.row(ROW);
    let mut actions = Vec::from_iter(icon(ui, &mut first_row, Action::Menu, false));
    for action in [Action::Play, Action::Share, Action::Save(None), Action::ToggleDetails] {
        let command = COMMANDS.get(action);
        let selected = action == Action::ToggleDetails && details_open;
        let button = if action == Action::Play {
            command.button().primary()
        } else {
            command.button().selected(selected)
        };
        actions.extend(match layout.narrow {
            true => command.show_icon(ui, first_row.cut_right_spaced(ROW, TIGHT), selected),
            false => command.show_as(ui, first_row.cut_right_spaced(92.0, TIGHT), button),
        });
    }
    let title_width =
        if layout.narrow { first_row.w - 2.0 * (ROW + TIGHT) } else { layout.map.x - first_row.x };
    title(ui, first_row.cut_left(title_width).inset(GAP, 0.0), file);

    let row = if layout.narrow { &mut second_row } else { &mut first_row };
    for tool in Tool::ALL {
        actions.extend(icon(ui, row, Action::Tool(tool), map.tools.tool == tool));
    }
    row.cut_left(PAD);
    for (possible, action) in
        [(file.document.can_undo(), Action::Undo), (file.document.can_redo(), Action::Redo)]
    {
        actions.extend(ui.enabled(possible, |ui| icon(ui, &mut first_row, action, false)));
    }

    let row = if layout.narrow { &mut second_row } else { &mut first_row };
    row.cut_left(if row.w > 140.0 { PAD } else { 0.0 });
    for (action, shown) in
        [(Action::ToggleRoute, map.marks.shows_route), (Action::ToggleReach, map.marks.shows_reach)]
    {
        let place = row.cut_left_spaced(if layout.narrow { 60.0 } else { 64.0 }, TIGHT).inset(0.0, 3.0);
        let command = COMMANDS.get(action);
        actions.extend(command.show_as(ui, place, command.button().selected(shown)));
    }
    actions
}

fn title(ui: &mut Ui, mut area: Rect, file: &LevelFile) {
    let name = &file.document.level().name;
    ui.label(area.cut_top(20.0), if name.is_empty() { "Untitled" } else { name }, BODY.bold());
    if file.is_unsaved() {
        ui.canvas.circle(area.cut_left(11.0).center() - vec2(2.0, 0.0), 3.0, ACCENT);
    }
    ui.label(area, &file.location().label(), SMALL.sized(12.0).color(MUTED));
}

/// `now` is in seconds.
pub fn bottom(ui: &mut Ui, layout: &Layout, map: &Map, now: f64) -> Vec<Action> {
    let mut area = background(ui, layout.bottom).inset(GAP, GAP);
    let mut actions = Vec::new();
    // Where there is no room for the rest, there is a pinch to zoom with, and the menu has the keys.
    let buttons: &[Action] = if area.w < 480.0 {
        &[Action::Fit]
    } else {
        &[Action::Help, Action::ZoomIn, Action::Fit, Action::ZoomOut]
    };
    for &action in buttons {
        actions.extend(COMMANDS.get(action).show_icon(ui, area.cut_right_spaced(DENSE_ROW, TIGHT), false));
    }
    if !layout.narrow {
        let grid = map.document.grid();
        let text = match map.tools.pointed(map.camera).filter(|cell| grid.contains(cell.x, cell.y)) {
            Some(cell) => format!("{}, {}", cell.x, cell.y),
            None => format!("{} × {}", grid.width(), grid.height()),
        };
        ui.label(area.cut_right(104.0).inset(GAP, 0.0), &text, SMALL.right().color(MUTED));
    }
    let count = map.proof.warnings.len();
    if count > 0 {
        let label = format!("{count} {}", if count == 1 { "warning" } else { "warnings" });
        let button = Button::new(&label).icon(Icon::Warning);
        actions.extend(
            ui.button(area.cut_right(button.width(DENSE_ROW)), button).then_some(Action::NextWarning),
        );
    }
    actions.extend(verdict(ui, area, map.proof, now));
    actions
}

fn verdict(ui: &mut Ui, mut area: Rect, proof: &Proof, now: f64) -> Option<Action> {
    let summary = proof.summary();
    let badge = area.cut_left_spaced(DENSE_ROW + TIGHT, TIGHT).center();
    ui.canvas.icon(summary.icon, badge, if proof.is_working() { 12.0 } else { 18.0 }, summary.color);
    if proof.is_working() {
        ui.canvas.ring(badge, 12.0, 2.0, fade(summary.color, 0.2));
        ui.canvas.arc(badge, 12.0, (now * 5.0) as f32 % TAU, TAU * 0.3, 2.0, summary.color);
    }
    let bold = BODY.bold().color(summary.color);
    ui.label(area.column(bold.width(&summary.headline) + TIGHT), &summary.headline, bold);
    let button = summary.action.map(|(label, action)| (Button::new(label), action));
    let room = area.w - button.map_or(0.0, |(button, _)| button.width(DENSE_ROW) + 2.0 * GAP);
    if room > BODY.width(&summary.detail).min(6.0 * ROW) + TIGHT {
        ui.label(
            area.column((BODY.width(&summary.detail) + TIGHT).min(room)),
            &summary.detail,
            BODY.color(MUTED),
        );
    }
    let (button, action) = button?;
    ui.button(area.cut_left(button.width(DENSE_ROW)), button).then_some(action)
}
