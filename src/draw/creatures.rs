//! The walker and the bat. Both are hot pink and pointed: dangers that a dash passes through.

use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use blinkstep::anim::{Creature, Show};
use blinkstep::level::Tile;

use super::canvas::{Canvas, fade, mix, rgb};
use super::particles::{DANGER, INK, LIGHT};

/// Draws the creatures in `view`, in tiles.
pub fn draw(canvas: &mut Canvas, show: &Show, blend: f32, view: Rect) {
    for creature in show.creatures(view.point() - 1.5, view.point() + view.size() + 1.5, blend) {
        one(canvas, &creature);
    }
}

pub fn one(canvas: &mut Canvas, creature: &Creature) {
    canvas.glow(creature.at, 1.1, fade(DANGER, 0.2));
    let place = Affine2::from_angle_translation(creature.tilt, creature.at);
    canvas.transformed(place, |canvas| match creature.kind {
        Tile::Bat => bat(canvas, creature),
        _ => walker(canvas, creature),
    });
}

fn shaded(share: f32) -> Color {
    mix(DANGER, rgb(0x3a0d3c), share)
}

/// A spiked beetle with a dark visor.
fn walker(canvas: &mut Canvas, creature: &Creature) {
    const FLOOR: f32 = 0.375;
    let ([lift, lean, near_x, near_y, far_x, far_y, squash, ..], turn) = (creature.pose, creature.turn);
    for (side, x, y, shade) in [(0.07, far_x, far_y, 0.55), (-0.07, near_x, near_y, 0.25)] {
        let foot = vec2((x + side) * turn, FLOOR - y);
        canvas.line(vec2(side * turn, 0.1), foot - Vec2::Y * 0.05, 0.09, shaded(0.6));
        canvas.dome(foot + Vec2::X * 0.03 * turn, vec2(0.13, 0.11), -3.15, 3.15, shaded(shade));
    }
    let scale = vec2(1.0 + squash, 1.0 - squash);
    let shell = Affine2::from_scale_angle_translation(scale, lean * turn, vec2(0.0, 0.12 - lift));
    canvas.transformed(shell, |canvas| {
        for spike in -2..=2 {
            let way = Vec2::from_angle(spike as f32 * 0.56 - 0.16 * turn).rotate(Vec2::NEG_Y);
            let (root, side) = (way * 0.35, way.perp() * 0.11);
            canvas.polygon(&[root - side, way * 0.6, root + side], mix(DANGER, LIGHT, 0.45));
        }
        canvas.dome(Vec2::ZERO, vec2(0.42, 0.42), -3.35, 3.56, DANGER);
        canvas.capsule(vec2(-0.37, 0.07), 0.06, vec2(0.37, 0.07), 0.06, shaded(0.35));
        let face = vec2(0.14 * turn, -0.13);
        canvas.capsule(face - Vec2::X * 0.11, 0.115, face + Vec2::X * 0.11, 0.115, INK);
        eyes(canvas, face + Vec2::X * 0.02 * turn, 1.0);
    });
}

fn bat(canvas: &mut Canvas, creature: &Creature) {
    let ([lift, roll, raise, spread, open, alarm, ..], turn) = (creature.pose, creature.turn);
    canvas.transformed(Affine2::from_angle_translation(roll, vec2(0.0, -lift)), |canvas| {
        for side in [-1.0, 1.0] {
            let shoulder = Affine2::from_scale(vec2(side, 1.0))
                * Affine2::from_scale_angle_translation(vec2(spread, 1.0), -raise, vec2(0.14, -0.02));
            canvas.transformed(shoulder, |canvas| {
                let edge = [
                    (0.0, -0.1),
                    (0.3, -0.22),
                    (0.68, 0.03),
                    (0.46, 0.04),
                    (0.39, 0.22),
                    (0.24, 0.11),
                    (0.1, 0.25),
                    (-0.05, 0.1),
                ];
                let edge = edge.map(Vec2::from);
                canvas.polygon(&edge, shaded(0.3));
                canvas.stroke(&edge[..3], 0.055, DANGER);
            });
            let ear = [vec2(0.03, -0.2), vec2(0.21, -0.44), vec2(0.24, -0.08)];
            canvas.polygon(&ear.map(|point| point * vec2(side, 1.0)), DANGER);
            canvas.line(vec2(0.07 * side, 0.2), vec2(0.08 * side, 0.38), 0.05, shaded(0.3));
        }
        canvas.ellipse(Vec2::ZERO, vec2(0.25, 0.27), DANGER);
        let face = vec2(0.04 * turn, -0.03);
        canvas.capsule(
            face - Vec2::X * 0.1,
            0.03 + 0.07 * open,
            face + Vec2::X * 0.1,
            0.03 + 0.07 * open,
            INK,
        );
        eyes(canvas, face, open);
    });
    if alarm > 0.02 {
        let mark = Affine2::from_scale_angle_translation(Vec2::splat(alarm), 0.15, vec2(0.0, 0.95));
        canvas.transformed(mark, |canvas| {
            for (grow, color) in [(0.04, DANGER), (0.0, LIGHT)] {
                canvas.capsule(vec2(0.0, -0.22), 0.075 + grow, vec2(0.0, 0.04), 0.04 + grow, color);
                canvas.circle(vec2(0.0, 0.23), 0.06 + grow, color);
            }
        });
    }
}

/// A scowling pair.
fn eyes(canvas: &mut Canvas, between: Vec2, open: f32) {
    for side in [-1.0, 1.0] {
        let eye = [vec2(0.03, 0.0), vec2(0.165, -0.065), vec2(0.15, 0.04), vec2(0.06, 0.055)];
        canvas.polygon(&eye.map(|point| between + point * vec2(side, open)), LIGHT);
    }
}
