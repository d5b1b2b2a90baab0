//! The line at the foot of the map that says what can be done now. For a finger, its keys are buttons.

use blinkstep::controls::Device;
use macroquad::math::Rect;

use super::commands::{Action, COMMANDS};
use super::map::Map;
use super::tools::Tool;
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Cut, Piece, Ui};

const SPACER: &str = "     ";

/// What the pointer does, and the commands worth offering.
fn contents(map: &Map) -> (String, &'static [Action]) {
    let tools = map.tools;
    let grid = map.document.grid();
    if tools.carried.is_some() {
        ("Click to place".into(), &[Action::Escape])
    } else if tools.resized(grid).is_some() || tools.pointed_side(map.camera, grid).is_some() {
        ("Drag to resize the map".into(), &[])
    } else if tools.selection.is_some() {
        ("Drag it to move".into(), &[Action::Copy, Action::Paste, Action::Clear])
    } else if tools.tool.paints() {
        (
            format!("{}: {}", tools.tool.instructions(), tools.tile.name()),
            &[Action::Play, Action::PlayFromCursor],
        )
    } else {
        (tools.tool.instructions().into(), &[Action::Play, Action::PlayFromCursor])
    }
}

/// Where a finger's buttons are, at the foot of `area`, and what they do.
fn touch_buttons(mut area: Rect, map: &Map) -> (Rect, &'static [Action]) {
    let actions: &[Action] = match map.tools.tool {
        _ if map.tools.carried.is_some() => &[Action::Escape],
        _ if map.tools.selection.is_some() => &[Action::Copy, Action::Cut, Action::Paste, Action::Clear],
        Tool::Select => &[Action::SelectAll, Action::Paste],
        // Any other tool would change the tile that was touched.
        Tool::Pan => &[Action::PlayFromCursor],
        _ => &[],
    };
    let widest = actions.iter().map(|&action| COMMANDS.get(action).button().width(ROW)).fold(0.0, f32::max);
    let row = area.cut_bottom(ROW + PAD).inset(GAP, GAP);
    (row.centered((widest + TIGHT) * actions.len() as f32, ROW), actions)
}

pub fn show(ui: &mut Ui, area: Rect, map: &Map, device: Device) -> Option<Action> {
    let (row, actions) = touch_buttons(area, map);
    if device != Device::Touch || actions.is_empty() {
        line(ui, area, map, device);
        return None;
    }
    let buttons = row.columns(actions.len(), TIGHT).zip(actions);
    buttons.fold(None, |chosen, (place, &action)| {
        ui.button(place, COMMANDS.get(action).label).then_some(action).or(chosen)
    })
}

fn line(ui: &mut Ui, mut area: Rect, map: &Map, device: Device) {
    let (instructions, actions) = contents(map);
    let labels: Vec<String> =
        actions.iter().map(|&it| format!(" {}", COMMANDS.get(it).label.to_lowercase())).collect();
    let mut pieces = vec![Piece::Text(&instructions)];
    if map.tools.tool.paints() && actions.contains(&Action::Play) {
        pieces.extend([Piece::Text(SPACER), Piece::Text("Right button erases")]);
    }
    for (&action, label) in actions.iter().zip(&labels) {
        pieces.extend([Piece::Text(SPACER), Piece::Key(COMMANDS.get(action).keys), Piece::Text(label)]);
    }
    let style = SMALL.centered().color(INK);
    if device == Device::Touch || style.prompt_width(&pieces) > area.w - 3.0 * PAD {
        pieces.truncate(1);
    }
    let width = style.prompt_width(&pieces) + 2.0 * PAD;
    if width > area.w {
        return;
    }
    let rect = area.cut_bottom(DENSE_ROW + PAD).centered(width, DENSE_ROW + 2.0);
    let in_the_way = rect.inset(-GAP, -GAP).contains(map.tools.at / map.camera.scale);
    let opacity = ui.ease("hint", if in_the_way { 0.15 } else { 1.0 });
    ui.canvas.faded(opacity, |canvas| {
        canvas.rounded_rect(rect, ROW, fade(NIGHT, 0.8));
        canvas.prompt(&pieces, rect.center(), style);
    });
}
