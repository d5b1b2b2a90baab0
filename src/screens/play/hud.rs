//! What is drawn over a room in play: its name, its hint and the prompts.

use std::f32::consts::TAU;

use blinkstep::controls::Device;
use blinkstep::lab::position;
use macroquad::math::vec2;

use crate::app::FrameInput;
use crate::app::commands::Command;
use crate::app::hud::{Edge, banner, pieces};
use crate::app::session::Session;
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Cut, Piece, Ui};

/// `age` is the seconds spent in the room.
pub fn draw(ui: &mut Ui, session: &Session, age: f32, input: &FrameInput) {
    const NAME_SECONDS: f32 = 3.5;
    let level = &session.game().level;
    let shown = ((age - 0.15) * 4.0).min((NAME_SECONDS - age) * 1.5);
    if shown > 0.0 {
        let mut area = ui.screen().inset(WIDE + GAP, WIDE);
        area.cut_right(if input.controls.device() == Device::Touch { 56.0 } else { 0.0 });
        let name = area.cut_top(ROW);
        let author = area.cut_top(WIDE);
        let by = if level.author.is_empty() { String::new() } else { format!("by {}", level.author) };
        ui.faded(shown, |ui| {
            for (rect, text, style) in [(name, &level.name, HEADING), (author, &by, BODY)] {
                ui.label(rect.offset(vec2(0.0, 1.5)), text, style.color(fade(NIGHT, 0.5)));
                ui.label(rect, text, style);
            }
        });
    }
    if !level.hint.is_empty() {
        // It thins as the player comes near, so that it never hides them.
        let player = session.presenter.view(input.window()).to_screen(position(&session.game().state.player));
        let opacity = ((0.93 - player.y / input.size.y) * 14.0).clamp(0.3, 1.0);
        let hint = pieces(&level.hint, &input.controls);
        let edge =
            if input.controls.device() == Device::Touch { Edge::BottomBetweenThumbs } else { Edge::Bottom };
        ui.faded(((age - 0.4) * 3.0).min(opacity), |ui| banner(ui, &hint, edge));
    }
}

pub fn waiting(ui: &mut Ui) {
    banner(ui, &[Piece::Text("The clock starts when you move")], Edge::UnderNotices);
}

pub fn stuck(ui: &mut Ui, input: &FrameInput) {
    let words = match input.controls.device() {
        Device::Touch => "Stuck? Pause, and choose Retry",
        _ => "Stuck? {restart} goes back. Hold it to restart the room",
    };
    banner(ui, &pieces(words, &input.controls), Edge::UnderNotices);
}

/// Restart has been held for this share of the time that restarts the whole room.
pub fn restarting(ui: &mut Ui, share: f32) {
    let words = if share < 1.0 { "Hold to restart the room" } else { "Let go to start" };
    let middle = vec2(ui.screen().center().x, 2.0 * ROW + WIDE + GAP);
    ui.faded((share - 0.3) * 6.0, |ui| {
        banner(ui, &[Piece::Text(words)], Edge::Top);
        ui.canvas.circle(middle, 22.0, fade(NIGHT, 0.72));
        ui.canvas.arc(middle, 13.0, -TAU / 4.0, TAU * share.min(1.0), 4.0, INK);
    });
}

/// A quiet button at the top right, with the command's key on it.
pub fn corner_button<A: Copy>(ui: &mut Ui, command: &Command<A>) -> Option<A> {
    let pieces = [Piece::Key(command.keys), Piece::Text("  "), Piece::Text(command.label)];
    let style = BODY.centered();
    let rect = ui.screen().inset(PAD, PAD).cut_top(ROW).cut_right(style.prompt_width(&pieces) + 2.0 * PAD);
    let response = ui.interact(rect, command.label);
    ui.canvas.rounded_rect(rect, ROW, fade(NIGHT, 0.6 + 0.3 * response.lit));
    ui.canvas.prompt(&pieces, rect.center(), style);
    response.clicked.then_some(command.action)
}
