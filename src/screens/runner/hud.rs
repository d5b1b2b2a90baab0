//! What is drawn over a run: the score, the best, and at first the controls.

use blinkstep::controls::{Controls, Device};
use blinkstep::sim::seconds;

use super::run::Run;
use crate::app::hud::{Edge, banner, pieces};
use crate::app::route::RunnerCourse;
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::menu::{self, GOLD};
use crate::ui::{Cut, Icon, Piece, Style, Ui};

const KEYS: &str = "{jump} Jump, and again in the air      {down} Slide      {dash} Dash through pink";
const GESTURES: &str = "Tap to jump, twice to go higher. Swipe down to slide, right to dash through pink.";
const HINT_SECONDS: f32 = 6.0;

pub fn draw(ui: &mut Ui, controls: &Controls, run: &Run, resuming: bool) {
    let score = run.score();
    let age = seconds(run.session.game().state.tick) as f32;

    let touch = controls.device() == Device::Touch;
    let mut area = ui.screen().inset(WIDE, WIDE);
    let total = score.total().to_string();
    let style = Style::new(40.0).bold();
    // Its width goes by the count of digits, so that it stays the same as they change.
    let width = style.width(&"0".repeat(total.len().max(3))) + 2.0 * WIDE;
    let plate = area.cut_left(width).cut_top(56.0);
    menu::leaning(ui.canvas, plate.center().y, |canvas| canvas.rounded_rect(plate, GAP, fade(NIGHT, 0.66)));
    let color = if run.is_new_best() && run.best > 0 { GOLD } else { INK };
    menu::headline(ui.canvas, plate.inset(PAD + TIGHT, 0.0), &total, style.color(color));

    area.cut_right(if touch { 56.0 } else { 0.0 });
    if run.best > 0 {
        let name = if run.course == RunnerCourse::Daily { "Today's best" } else { "Best" };
        let words = if run.is_new_best() { "New best".into() } else { format!("{name} {}", run.best) };
        menu::badge(ui, &mut area, (Icon::Star, GOLD), &words, LARGE.bold());
    }
    menu::badge(ui, &mut area, (Icon::Gem, GOLD), &score.gems.to_string(), LARGE.bold());
    if run.is_assisted() {
        menu::badge(ui, &mut area, (Icon::Heart, ACCENT), "Assisted", SMALL);
    }
    if resuming {
        banner(ui, &[Piece::Text("Get ready")], Edge::Top);
    } else if age < HINT_SECONDS {
        let hint = pieces(if touch { GESTURES } else { KEYS }, controls);
        ui.faded((HINT_SECONDS - age) * 2.0, |ui| banner(ui, &hint, Edge::Bottom));
    }
}
