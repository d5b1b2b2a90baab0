//! Keys and doors. Both are silver, since gold is for gems and the exit.

use blinkstep::anim::{ease, middle};
use blinkstep::level::Cell;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::{edges, joins, since, square};
use crate::draw::canvas::{Canvas, fade, mix, rgb};
use crate::draw::particles::{INK, LIGHT, star};
use crate::draw::world::World;

const SILVER: Color = rgb(0xdfe4f5);
const OPENING_SECONDS: f32 = 0.3;

pub fn key_in_place(canvas: &mut Canvas, world: &World, cell: Cell) {
    if !world.play.is_some_and(|play| play.game.state.props.is_gone(cell)) && !world.is_hidden(cell) {
        key(canvas, middle(cell), 1.0, world.time + (cell.x + world.dropped()) as f32);
    }
}

pub fn carried_keys(canvas: &mut Canvas, world: &World) {
    let Some(play) = world.play else { return };
    for (number, at) in play.animation.keys(play.blend).enumerate() {
        key(canvas, at, 0.75, world.time - 0.4 * number as f32);
    }
}

fn key(canvas: &mut Canvas, at: Vec2, size: f32, seconds: f32) {
    let at = at + Vec2::Y * 0.07 * (seconds * 2.6).sin();
    let tilt = -0.7 + 0.12 * (seconds * 1.7).sin();
    canvas.glow(at, 1.2 * size, fade(SILVER, 0.22));
    canvas.transformed(Affine2::from_scale_angle_translation(Vec2::splat(size), tilt, at), |canvas| {
        for (grow, color) in [(0.12, INK), (0.0, SILVER)] {
            let width = 0.12 + grow;
            canvas.ring(vec2(0.0, -0.27), 0.19, width, color);
            canvas.line(vec2(0.0, -0.08), vec2(0.0, 0.5 + grow / 2.0), width, color);
            for y in [0.25, 0.44] {
                canvas.line(vec2(0.0, y), vec2(0.24 + grow / 2.0, y), width - 0.02, color);
            }
        }
        star(canvas, vec2(-0.14, -0.42), 0.25 * ((seconds * 2.0).sin() * 3.0 - 2.0).max(0.0), LIGHT);
    });
}

/// Planks in a silver frame, with a lock in the middle of each upright stretch. Open, only the frame's trace is left.
pub fn door(canvas: &mut Canvas, world: &World, cell: Cell) {
    let palette = &world.palette;
    let first =
        world.play.map(|play| (play.game.stage.fixtures.first_of_group(cell), &play.game.state.props));
    let opened = first.filter(|(first, props)| props.is_gone(*first));
    let shut = opened.map_or(1.0, |(first, _)| 1.0 - ease::out(since(world, first) / OPENING_SECONDS));
    let area = square(cell);
    canvas.block(area, fade(palette.deep, 0.25 + 0.75 * shut));
    for plank in (0..3).filter(|_| shut > 0.0) {
        let tone = mix(palette.wood, palette.deep, 0.42 + 0.18 * world.chance(cell.x, plank, 34));
        let width = 0.29 * shut;
        canvas.block(Rect { x: area.x + (plank as f32 + 0.5) / 3.0 - width / 2.0, w: width, ..area }, tone);
    }
    for (ends, inward) in edges(world, cell) {
        let [from, to] = ends.map(|at| at + inward * 0.05);
        let overlap = (to - from) * canvas.pixel() / 2.0;
        let metal = mix(SILVER, palette.deep, if inward.y > 0.0 { 0.05 } else { 0.4 });
        canvas.line(from - overlap, to + overlap, 0.1, fade(metal, 0.2 + 0.8 * shut));
    }
    if let Some(at) = lock_place(world, cell).filter(|_| shut > 0.0) {
        canvas.transformed(
            Affine2::from_scale_angle_translation(Vec2::splat(shut), 3.0 * (1.0 - shut), at),
            |canvas| {
                canvas.circle(Vec2::ZERO, 0.39, INK);
                canvas.circle(Vec2::ZERO, 0.33, SILVER);
                canvas.circle(vec2(0.0, -0.07), 0.11, INK);
                canvas.polygon(&[vec2(0.0, -0.14), vec2(0.1, 0.21), vec2(-0.1, 0.21)], INK);
            },
        );
    }
}

/// The middle of a rectangular door, if this is the last of its tiles to be drawn.
fn lock_place(world: &World, cell: Cell) -> Option<Vec2> {
    let [_, right, below, _] = joins(world, cell);
    if right || below {
        return None;
    }
    let tile = world.grid.at(cell);
    let run = |x: i32, y: i32| {
        (1..).take_while(|&far| world.grid.at(cell.shifted(x * far, y * far)) == tile).count()
    };
    let (left, up) = (run(-1, 0) as i32, run(0, -1) as i32);
    let is_rectangle = world.grid.at(cell.shifted(-(left + 1) / 2, -(up + 1) / 2)) == tile;
    Some(middle(cell) - vec2(left as f32, up as f32) * if is_rectangle { 0.5 } else { 0.0 })
}
