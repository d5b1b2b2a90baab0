//! The way that a run went, to draw on the map.

use blinkstep::replay::Playback;
use blinkstep::sim::fixed::to_f32;
use blinkstep::sim::{Mode, TICK_RATE};
use blinkstep::theme::DASH;
use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use crate::draw::canvas::{Canvas, fade, rgb};
use crate::ui::Icon;
use crate::ui::look::{BAD, NIGHT};

/// One life: the body's centre, and whether it was dashing there.
#[derive(Default)]
struct Leg {
    points: Vec<Vec2>,
    dashing: Vec<bool>,
    died: bool,
}

#[derive(Default)]
pub struct Trail(Vec<Leg>);

impl Trail {
    /// Of a long attempt, only the end is kept.
    pub fn of(mut playback: Playback) -> Self {
        const LEGS: usize = 8;
        const TICKS: u32 = 120 * TICK_RATE;
        const SPACING: f32 = 0.2;
        let mut legs = vec![Leg::default()];
        let first = playback.replay.ticks().saturating_sub(TICKS);
        while playback.tick(&mut ()).is_some() {
            let player = &playback.game.state.player;
            let at = vec2(to_f32(player.x), to_f32(player.y - player.height() / 2));
            let Some(leg) = legs.last_mut().filter(|_| playback.game.state.tick >= first) else { continue };
            match leg.points.last().map(|last| last.distance(at)) {
                _ if player.mode == Mode::Dead => leg.died = true,
                gone if leg.died || gone > Some(2.0) => legs.push(Leg::default()),
                Some(..SPACING) => {}
                _ => {
                    leg.points.push(at);
                    leg.dashing.push(player.mode.is_dashing());
                }
            }
        }
        Self(legs.split_off(legs.len().saturating_sub(LEGS)))
    }

    /// In tiles. `unit` is a layout unit in tiles.
    pub fn draw(&self, canvas: &mut Canvas, unit: f32, color: Color) {
        for (age, leg) in self.0.iter().rev().enumerate() {
            canvas.faded(if age == 0 { 1.0 } else { 0.45 }, |canvas| {
                canvas.stroke(&leg.points, 5.5 * unit, fade(NIGHT, 0.6));
                let style = |index: usize| {
                    if leg.dashing[index] { (4.0 * unit, rgb(DASH)) } else { (2.2 * unit, color) }
                };
                canvas.ribbon(&leg.points, style);
            });
            if let Some(&end) = leg.points.last().filter(|_| leg.died) {
                canvas.circle(end, 11.0 * unit, fade(NIGHT, 0.85));
                canvas.icon(Icon::Skull, end, 14.0 * unit, BAD);
            }
        }
    }
}
