//! Sparks: pink and spiked like any danger, round a core in the dash's colour.

use std::f32::consts::{FRAC_PI_2, TAU};

use blinkstep::anim::{ease, middle};
use blinkstep::level::Cell;
use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use super::since;
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::particles::{DANGER, DASH, INK, LIGHT};
use crate::draw::parting;
use crate::draw::world::World;

const POINTS: usize = 8;
const BURST_SECONDS: f32 = 0.22;

pub fn draw(canvas: &mut Canvas, world: &World, cell: Cell) {
    let at = middle(cell);
    let gone = world
        .play
        .and_then(|play| play.game.state.props.phase(cell, play.game.state.clock, play.game.rules()));
    if let Some((_, returned)) = gone {
        canvas.ring(at, 0.3, 0.04, fade(DANGER, 0.3));
        canvas.arc(at, 0.3, -FRAC_PI_2, TAU * returned, 0.06, fade(DANGER, 0.75));
        // Its halves fly apart, and are gone before they would join again.
        let left = 1.0 - (since(world, cell) / BURST_SECONDS).powi(3);
        if left > 0.0 {
            canvas.faded(left, |canvas| {
                parting::split(canvas, world, at, |canvas| orb(canvas, world, at, 1.0))
            });
        }
        return;
    }
    let wave = world.time * 3.0 - 0.7 * (world.place(at).x + at.y);
    let size = (0.4 + 0.6 * ease::out(since(world, cell) / 0.2)) * (1.0 + 0.05 * wave.sin());
    canvas.glow(at, 1.25, fade(DANGER, 0.3));
    parting::split(canvas, world, at, |canvas| orb(canvas, world, at, size));
}

pub fn light(world: &World, cell: Cell) -> Color {
    let is_gone = world.play.is_some_and(|play| play.game.state.props.is_gone(cell));
    fade(DANGER, if is_gone { 0.0 } else { 0.55 })
}

fn orb(canvas: &mut Canvas, world: &World, at: Vec2, size: f32) {
    canvas.transformed(Affine2::from_scale_angle_translation(Vec2::splat(size), 0.0, at), |canvas| {
        for (grow, color) in [(0.07, INK), (0.0, DANGER)] {
            canvas.circle(Vec2::ZERO, 0.38 + grow, color);
            for spike in 0..POINTS {
                let way = Vec2::from_angle(world.time * 1.2 + spike as f32 * TAU / POINTS as f32);
                let half = way.perp() * (0.08 + grow);
                canvas.polygon(&[way * 0.33 - half, way * (0.52 + 1.3 * grow), way * 0.33 + half], color);
            }
        }
        canvas.circle(Vec2::ZERO, 0.38, Paint::vertical(-0.3, mix(DANGER, LIGHT, 0.45), 0.25, DANGER));
        for (reach, color) in [(0.27, mix(DANGER, INK, 0.75)), (0.19, mix(DASH, LIGHT, 0.25))] {
            let corners = [vec2(0.0, -1.0), vec2(0.8, 0.0), vec2(0.0, 1.0), vec2(-0.8, 0.0)];
            canvas.polygon(&corners.map(|corner| corner * reach), color);
        }
    });
}
