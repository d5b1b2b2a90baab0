//! The acceleration curve and the jump's arc, which follow a slider as it moves.

use blinkstep::lab::Curves;
use blinkstep::solve::measure::Trials;
use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::Memo;
use crate::draw::canvas::{Paint, fade};
use crate::screens::lab::tunings::Tunings;
use crate::screens::lab::widgets::*;
use crate::ui::look::*;
use crate::ui::{Cut, Ui};

pub const HEIGHT: f32 = 100.0;

#[derive(Default)]
pub struct CurveCards {
    trials: Trials,
    playing: Memo<Curves>,
    preset: Memo<Curves>,
    other: Memo<Curves>,
}

impl CurveCards {
    pub fn follow(&mut self, tunings: &Tunings) {
        let memos = [&mut self.playing, &mut self.preset, &mut self.other];
        for (memo, tuning) in
            memos.into_iter().zip([tunings.tuning(), &tunings.slot().base, &tunings.other().tuning])
        {
            memo.get(tuning, || Curves::of(self.trials.standing(tuning)));
        }
    }

    pub fn predicted_height(&self) -> Option<f32> {
        self.playing.0.as_ref().map(|(_, curves)| curves.reach().y)
    }

    /// Behind them lie those of the other tuning if `compared`, and else the preset's.
    pub fn show(&self, ui: &mut Ui, rect: Rect, compared: bool) {
        let background = if compared { &self.other } else { &self.preset };
        let (Some((_, own)), Some((_, other))) = (&self.playing.0, &background.0) else { return };
        let behind = if compared { GHOST } else { fade(MUTED, 0.8) };
        let time = |seconds: Option<f64>| seconds.map_or("–".into(), |it| trimmed(it, 3));
        let mut cards = rect.columns(2, GAP);
        let mut card = |title, figures: String, even, lines: &[(&[Vec2], Color)]| {
            plot(ui, cards.next().unwrap_or_default(), title, &figures, even, lines);
        };
        let run = format!("top {} s, stop {} s", time(own.to_top), time(own.to_stop));
        card("ACCELERATION", run, false, &[(&other.run, behind), (&own.run, ACCENT)]);
        let tiles = |tiles: Option<f64>| tiles.map_or("–".into(), |it| format!("{it:.2}"));
        let jump = format!("{} high, {} far", tiles(own.jump_height), tiles(own.jump_distance));
        card(
            "RUNNING JUMP",
            jump,
            true,
            &[(&other.jump, behind), (&own.tap, fade(GOOD, 0.5)), (&own.jump, GOOD)],
        );
    }
}

/// The last line is the subject, and is filled. If `even`, both axes have one scale.
fn plot(ui: &mut Ui, rect: Rect, title: &str, figures: &str, even: bool, lines: &[(&[Vec2], Color)]) {
    ui.canvas.rounded_rect(rect, RADIUS, WELL);
    let mut area = rect.inset(GAP, TIGHT);
    ui.label(area.cut_top(18.0), title, CAPTION);
    let line = area.cut_bottom(20.0).inset(-TIGHT, 0.0);
    ui.label(
        line,
        figures,
        TINY.sized(TINY.size * ((line.w - 1.0) / TINY.width(figures)).clamp(0.8, 1.0)).centered(),
    );
    area = area.inset(0.0, 2.0);
    let reach =
        lines.iter().flat_map(|(points, _)| points.iter().copied()).fold(Vec2::splat(0.05), Vec2::max);
    let scale = if even { Vec2::splat((area.size() / reach).min_element()) } else { area.size() / reach };
    let origin = vec2(area.center().x - reach.x * scale.x / 2.0, area.bottom());
    let place = |point: &Vec2| origin + *point * scale * vec2(1.0, -1.0);
    ui.canvas.block(Rect { y: area.bottom(), h: 1.0, ..area }, LINE);
    for (index, &(points, color)) in lines.iter().enumerate() {
        let subject = index + 1 == lines.len();
        if subject && points.len() > 1 {
            let fill = Paint::vertical(area.y, fade(color, 0.28), area.bottom(), fade(color, 0.04));
            ui.canvas.ridge(&points.iter().map(place).collect::<Vec<_>>(), area.bottom(), fill);
        }
        curve(ui.canvas, points.iter().map(place), if subject { 2.0 } else { 1.2 }, color);
    }
}
