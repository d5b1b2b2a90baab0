//! What is drawn over a run: the score, the best, and at first the controls.

use blinkstep::controls::Device;
use blinkstep::sim::seconds;

use super::Kind;
use super::run::Run;
use crate::app::Context;
use crate::app::menus::parts::{self, GOLD};
use crate::app::play::hud::{banner, pieces};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Cut, Icon, Piece, Style};

const KEYS: &str = "{jump} Jump, and again in the air      {down} Slide      {dash} Dash through pink";
const GESTURES: &str = "Tap to jump, twice to go higher. Swipe down to slide, right to dash through pink.";
const HINT_SECONDS: f32 = 6.0;

pub fn draw(cx: &mut Context, run: &Run, resuming: bool) {
    let (score, age) = (run.score(), seconds(run.session.game().state.tick) as f32);
    cx.paint(|ui, controls| {
        let (touch, mut area) = (controls.device() == Device::Touch, ui.screen().inset(WIDE, WIDE));
        let (total, style) = (score.total().to_string(), Style::new(40.0).bold());
        // Its width goes by the count of digits, so that it does not tremble as they change.
        let width = style.width(&"0".repeat(total.len().max(3))) + 2.0 * WIDE;
        let plate = area.cut_left(width).cut_top(56.0);
        parts::leaning(ui.canvas, plate.center().y, |canvas| {
            canvas.rounded_rect(plate, GAP, fade(NIGHT, 0.66))
        });
        let color = if run.is_new_best() && run.best > 0 { GOLD } else { INK };
        parts::headline(ui.canvas, plate.inset(PAD + TIGHT, 0.0), &total, style.color(color));

        area.cut_right(if touch { 56.0 } else { 0.0 });
        if run.best > 0 {
            let name = if run.kind == Kind::Daily { "Today's best" } else { "Best" };
            let words = if run.is_new_best() { "New best".into() } else { format!("{name} {}", run.best) };
            parts::badge(ui, &mut area, (Icon::Star, GOLD), &words, LARGE.bold());
        }
        parts::badge(ui, &mut area, (Icon::Gem, GOLD), &score.gems.to_string(), LARGE.bold());
        if run.assisted {
            parts::badge(ui, &mut area, (Icon::Heart, ACCENT), "Assisted", SMALL);
        }
        if resuming {
            banner(ui, &[Piece::Text("Get ready")], true);
        } else if age < HINT_SECONDS {
            let hint = pieces(if touch { GESTURES } else { KEYS }, controls);
            ui.faded((HINT_SECONDS - age) * 2.0, |ui| banner(ui, &hint, false));
        }
    });
}
