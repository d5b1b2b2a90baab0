//! The colours and small widgets that the lab's parts share.

use blinkstep::sim::{Stance, seconds};
use blinkstep::theme::DASH;
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::commands::{Action, COMMANDS};
use crate::draw::canvas::{Canvas, fade, mix, rgb};
use crate::ui::look::*;
use crate::ui::{Cut, Feedback, Style, Ui};

pub const TINY: Style = Style::new(12.0);
pub const GROUND: Color = Color { a: 1.0, ..PANEL };
/// The ground of a graph.
pub const WELL: Color = rgb(0x131123);
/// The tuning that is not being played.
pub const GHOST: Color = rgb(0xf7c9b8);
pub const CYAN: Color = rgb(DASH);
pub const CHIP: f32 = 22.0;

pub const fn stance_color(stance: Stance) -> Color {
    match stance {
        Stance::Idle => rgb(0x8c87ad),
        Stance::Run => rgb(0xe6e1f7),
        Stance::Jump => GOOD,
        Stance::Fall => ACCENT,
        Stance::Windup => rgb(0x3aa9ba),
        Stance::Dash => CYAN,
        Stance::Crouch | Stance::Slide => rgb(0xd9bfa0),
        Stance::WallSlide | Stance::Climb => rgb(0x8fb4ff),
        Stance::Dead => BAD,
    }
}

/// `1:02.350`, or `2.350` under a minute.
pub fn clock(tick: u32) -> String {
    match (seconds(tick) as u32 / 60, seconds(tick) % 60.0) {
        (0, seconds) => format!("{seconds:.3}"),
        (minutes, seconds) => format!("{minutes}:{seconds:06.3}"),
    }
}

/// Without the zeros that say nothing, and never `-0`.
pub fn trimmed(value: f64, decimals: i32) -> String {
    let scale = 10f64.powi(decimals);
    ((value * scale).round() / scale + 0.0).to_string()
}

/// The ground of one of the lab's parts, with a rule along its top and left. False if the part has no room.
pub fn background(ui: &mut Ui, rect: Rect) -> bool {
    if rect.w * rect.h > 0.0 {
        ui.block_pointer(rect);
        ui.canvas.opaque(|canvas| {
            canvas.block(rect, GROUND);
            canvas.block(Rect { h: 1.0, ..rect }, RAISED);
            canvas.block(Rect { w: 1.0, ..rect }, RAISED);
        });
    }
    rect.w * rect.h > 0.0
}

/// A small switch with a word on it. Gives whether it was pressed.
#[track_caller]
pub fn chip(ui: &mut Ui, rect: Rect, label: &str, on: bool) -> bool {
    let response = ui.interact(rect, label);
    let fill =
        if on { mix(ACCENT, INK, response.lit * 0.6) } else { mix(RAISED, ACCENT, response.lit * 0.45) };
    ui.canvas.rounded_rect(rect, 6.0, fill);
    ui.label(rect.inset(2.0, 0.0), label, TINY.bold().centered().color(if on { NIGHT } else { INK }));
    ui.sound_if(response.clicked, Feedback::Move)
}

/// A chip that gives a command.
#[track_caller]
pub fn command_chip(ui: &mut Ui, rect: Rect, label: &str, action: Action, on: bool) -> Option<Action> {
    let clicked = chip(ui, rect, label, on);
    ui.tooltip(&COMMANDS.get(action).tooltip());
    clicked.then_some(action)
}

/// A switch that is plain enough to lie over the room. It is cut from the right of `row`.
pub fn overlay_switch(ui: &mut Ui, row: &mut Rect, label: &str, on: bool) -> bool {
    let mut rect = row.cut_right_spaced(TINY.width(label) + 26.0, 3.0);
    let response = ui.interact(rect, label);
    ui.canvas.rounded_rect(rect, 7.0, mix(fade(NIGHT, 0.8), LINE, response.lit));
    let light = rect.cut_left(19.0).center() + vec2(1.5, 0.0);
    if on {
        ui.canvas.circle(light, 3.5, GOOD)
    } else {
        ui.canvas.ring(light, 3.0, 1.0, MUTED)
    }
    ui.label(rect, label, TINY.color(if on { INK } else { MUTED }));
    ui.sound_if(response.clicked, Feedback::Move)
}

/// Words on a dark pill, readable over any room.
pub fn tag(canvas: &mut Canvas, text: &str, center: Vec2, color: Color) {
    canvas.rounded_rect(tag_rect(text, center), 5.0, fade(NIGHT, 0.88));
    canvas.text(text, center, TINY.bold().centered().color(color));
}

pub fn tag_rect(text: &str, center: Vec2) -> Rect {
    let size = vec2(TINY.bold().width(text) + 10.0, 18.0);
    Rect::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
}

/// A stroke through `points`, without those that would not change its look.
pub fn curve(canvas: &mut Canvas, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) {
    const TOLERANCE: f32 = 0.2;
    let mut kept = Vec::<Vec2>::new();
    let mut heading = Vec2::ZERO;
    for point in points {
        match &mut kept[..] {
            [.., last] if last.distance_squared(point) < 0.25 => {}
            [.., start, last]
                if heading.perp_dot(point - *start).abs() < TOLERANCE && heading.dot(point - *last) > 0.0 =>
            {
                *last = point
            }
            others => {
                heading = others.last().map_or(Vec2::ZERO, |last| (point - *last).normalize());
                kept.push(point);
            }
        }
    }
    if kept.len() > 1 {
        canvas.stroke(&kept, width, color);
    }
}

/// A square of this width: a fraction of a circle's cost, where there are hundreds.
pub fn dot(canvas: &mut Canvas, at: Vec2, width: f32, color: Color) {
    canvas.block(Rect::new(at.x - width / 2.0, at.y - width / 2.0, width, width), color);
}
