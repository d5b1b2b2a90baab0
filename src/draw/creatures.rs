//! The walker and the bat. Both are hot pink and pointed: dangers that a dash passes through.

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use blinkstep::anim::Creature;
use blinkstep::level::Tile;

use super::canvas::{Canvas, fade, mix, rgb};
use super::particles::{DANGER, INK, LIGHT};
use super::parting;
use super::world::World;

/// The width of the dark edge that keeps pink readable against a warm sky.
const OUTLINE: f32 = 0.04;
/// A hazard's picture is larger than its box.
const SIZE: f32 = 1.1;

/// Draws the creatures in view, in tiles.
pub(super) fn draw(canvas: &mut Canvas, world: &World) {
    let Some(play) = world.play else { return };
    let view = world.seen;
    for creature in play.animation.creatures(view.point() - 1.5, view.point() + view.size() + 1.5, play.blend)
    {
        glow(canvas, &creature);
        parting::split(canvas, world, creature.at, |canvas| body(canvas, &creature));
    }
}

pub fn one(canvas: &mut Canvas, creature: &Creature) {
    glow(canvas, creature);
    body(canvas, creature);
}

fn glow(canvas: &mut Canvas, creature: &Creature) {
    canvas.glow(creature.at, 1.1, fade(DANGER, 0.2));
}

fn body(canvas: &mut Canvas, creature: &Creature) {
    let place = Affine2::from_scale_angle_translation(Vec2::splat(SIZE), creature.tilt, creature.at);
    canvas.transformed(place, |canvas| {
        for grow in [OUTLINE, 0.0] {
            match creature.kind {
                Tile::Bat => bat(canvas, creature, Pass { grow }),
                _ => walker(canvas, creature, Pass { grow }),
            }
        }
    });
}

/// One pass over a creature's shapes: widened and dark for its outline, or as they are.
#[derive(Clone, Copy)]
struct Pass {
    grow: f32,
}

impl Pass {
    /// The creatures' pink, from white at -1 to nearly black at 1.
    fn pink(self, shade: f32) -> Color {
        if self.grow > 0.0 {
            INK
        } else {
            mix(DANGER, if shade < 0.0 { LIGHT } else { rgb(0x3a0d3c) }, shade.abs())
        }
    }

    fn polygon(self, canvas: &mut Canvas, points: &[Vec2], shade: f32) {
        if self.grow > 0.0 {
            canvas.outline(points, 1.6 * self.grow, INK);
        } else {
            canvas.polygon(points, self.pink(shade));
        }
    }
}

/// A spiked beetle with a dark visor.
fn walker(canvas: &mut Canvas, creature: &Creature, pass: Pass) {
    const FLOOR: f32 = 0.375 / SIZE;
    let [lift, lean, near_x, near_y, far_x, far_y, squash, ..] = creature.pose;
    let turn = creature.turn;
    for (side, x, y, shade) in [(0.07, far_x, far_y, 0.45), (-0.07, near_x, near_y, 0.1)] {
        let foot = vec2((x + side) * turn, FLOOR - y);
        canvas.line(vec2(side * turn, 0.1), foot - Vec2::Y * 0.05, 0.09, pass.pink(0.6));
        canvas.dome(
            foot + Vec2::X * 0.03 * turn,
            vec2(0.13, 0.11) + pass.grow,
            -3.15,
            3.15,
            pass.pink(shade),
        );
    }
    let scale = vec2(1.0 + squash, 1.0 - squash);
    let shell = Affine2::from_scale_angle_translation(scale, lean * turn, vec2(0.0, 0.07 - lift));
    canvas.transformed(shell, |canvas| {
        for spike in -2..=2 {
            let way = Vec2::from_angle(spike as f32 * 0.54 - 0.16 * turn).rotate(Vec2::NEG_Y);
            let root = way * 0.33;
            let side = way.perp() * 0.12;
            pass.polygon(canvas, &[root - side, way * 0.56, root + side], -0.4);
        }
        canvas.dome(Vec2::ZERO, Vec2::splat(0.4 + pass.grow), -3.35, 3.56, pass.pink(0.0));
        let hem = 0.06 + pass.grow;
        canvas.capsule(vec2(-0.36, 0.07), hem, vec2(0.36, 0.07), hem, pass.pink(0.35));
        if pass.grow == 0.0 {
            face(canvas, vec2(0.12 * turn, -0.13), 1.0);
        }
    });
}

fn bat(canvas: &mut Canvas, creature: &Creature, pass: Pass) {
    const WING: [Vec2; 8] = [
        vec2(0.0, -0.1),
        vec2(0.3, -0.22),
        vec2(0.68, 0.03),
        vec2(0.46, 0.06),
        vec2(0.39, 0.22),
        vec2(0.24, 0.13),
        vec2(0.1, 0.25),
        vec2(-0.05, 0.1),
    ];
    const EAR: [Vec2; 3] = [vec2(0.03, -0.2), vec2(0.21, -0.44), vec2(0.24, -0.08)];
    let [lift, roll, raise, spread, open, alarm, ..] = creature.pose;
    let turn = creature.turn;
    canvas.transformed(Affine2::from_angle_translation(roll, vec2(0.0, -lift)), |canvas| {
        for side in [-1.0, 1.0] {
            let mirror = Affine2::from_scale(vec2(side, 1.0));
            let shoulder =
                Affine2::from_scale_angle_translation(vec2(spread, 1.0), -raise, vec2(0.14, -0.02));
            let wing = WING.map(|point| (mirror * shoulder).transform_point2(point));
            canvas.line(vec2(0.07 * side, 0.2), vec2(0.08 * side, 0.42), 0.05 + pass.grow, pass.pink(0.3));
            pass.polygon(canvas, &wing, 0.3);
            canvas.stroke(&wing[..3], 0.04, pass.pink(0.0));
            pass.polygon(canvas, &EAR.map(|point| mirror.transform_point2(point)), 0.0);
        }
        canvas.ellipse(Vec2::ZERO, vec2(0.26, 0.27) + pass.grow, pass.pink(0.0));
        if pass.grow == 0.0 {
            face(canvas, vec2(0.03 * turn, -0.03), open);
        }
    });
    if alarm > 0.02 {
        let mark = Affine2::from_scale_angle_translation(Vec2::splat(alarm), 0.15, vec2(0.0, 0.9));
        canvas.transformed(mark, |canvas| {
            let grow = pass.grow;
            let color = pass.pink(-0.85);
            canvas.capsule(vec2(0.0, -0.22), 0.085 + grow, vec2(0.0, 0.04), 0.05 + grow, color);
            canvas.circle(vec2(0.0, 0.23), 0.07 + grow, color);
        });
    }
}

/// A dark visor with a scowling pair of eyes, which narrow to slits as they shut.
fn face(canvas: &mut Canvas, at: Vec2, open: f32) {
    const EYE: [Vec2; 4] = [vec2(0.03, 0.0), vec2(0.165, -0.065), vec2(0.15, 0.04), vec2(0.06, 0.055)];
    let half = Vec2::X * 0.11;
    let radius = 0.06 + 0.05 * open;
    canvas.capsule(at - half, radius, at + half, radius, INK);
    for side in [-1.0, 1.0] {
        canvas.polygon(&EYE.map(|point| at + point * vec2(side, open.max(0.25))), LIGHT);
    }
}
