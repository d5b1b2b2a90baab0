//! Footing that is not fixed ground: planks, and blocks that crumble or break.

use blinkstep::anim::{ease, middle};
use blinkstep::level::{Cell, Tile};
use blinkstep::sim::Change;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::{Stretch, inset, since, square, upright};
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::particles::{DASH, LIGHT};
use crate::draw::world::World;

fn phase(world: &World, cell: Cell) -> Option<(Change, f32)> {
    let game = world.play?.game;
    game.state.props.phase(cell, game.state.clock, game.rules())
}

/// A thin deck on an open truss, so that it looks passable from below.
pub fn planks(canvas: &mut Canvas, world: &World, stretch: Stretch) {
    let palette = &world.palette;
    let beam = mix(palette.wood, palette.deep, 0.8);
    let lit = mix(palette.wood, LIGHT, 0.4);
    for cell in stretch.cells() {
        upright(canvas, world, cell, |canvas| {
            let walls = [-1, 1].map(|side| world.tile(cell.x + side, cell.y).is_fixed());
            match walls {
                [true, false] | [false, true] => {
                    let side = if walls[0] { -1.0 } else { 1.0 };
                    canvas.line(vec2(0.58 * side, 0.48), vec2(-0.25 * side, -0.3), 0.12, beam);
                }
                _ => canvas.stroke(&[vec2(-0.42, -0.28), vec2(0.0, 0.0), vec2(0.42, -0.28)], 0.075, beam),
            }
            let reach = |side: usize| match world.tile(cell.x + 2 * side as i32 - 1, cell.y) {
                _ if walls[side] => 0.7,
                Tile::OneWay => 0.5 + canvas.pixel(),
                _ => 0.5,
            };
            let deck = Rect::new(-reach(0), -0.5, reach(0) + reach(1), 0.33);
            canvas.rect(deck, beam);
            let tone = mix(palette.wood, palette.deep, 0.22 + 0.2 * world.chance(cell.x, cell.y, 21));
            canvas.rect(Rect::new(-0.47, -0.48, 0.94, 0.22), tone);
            canvas.block(Rect::new(-0.5, -0.53, 1.0, 0.05), beam);
            canvas.rect(Rect { h: 0.07, ..deck }, lit);
        });
    }
}

/// Loose stones with dark gaps between them, which shake apart.
pub fn crumbling(canvas: &mut Canvas, world: &World, cell: Cell) {
    const STONES: [[Vec2; 5]; 4] = [
        [vec2(-0.47, -0.4), vec2(-0.4, -0.49), vec2(0.1, -0.49), vec2(-0.02, -0.08), vec2(-0.47, 0.02)],
        [vec2(0.17, -0.49), vec2(0.4, -0.49), vec2(0.47, -0.4), vec2(0.47, 0.08), vec2(0.05, -0.06)],
        [vec2(-0.47, 0.09), vec2(-0.06, 0.0), vec2(-0.17, 0.46), vec2(-0.36, 0.46), vec2(-0.47, 0.34)],
        [vec2(0.02, 0.01), vec2(0.47, 0.15), vec2(0.45, 0.36), vec2(0.33, 0.47), vec2(-0.09, 0.47)],
    ];
    let palette = &world.palette;
    let (strain, size) = match phase(world, cell) {
        Some((Change::Shivering, share)) => (0.4 + 0.6 * share, 1.0),
        Some((_, returned)) => {
            for (depth, width, color) in [(0.03, 0.11, fade(palette.deep, 0.5)), (0.06, 0.05, palette.wood)] {
                canvas.frame(inset(square(cell), depth), 0.14, width, fade(color, 0.55 + 0.45 * returned));
            }
            return canvas
                .rect(inset(square(cell), 0.5 - 0.3 * returned * returned), fade(palette.wood, 0.3));
        }
        None => (0.0, 0.6 + 0.4 * ease::out(since(world, cell) / 0.15)),
    };
    let mirror = if world.chance(cell.x, cell.y, 22) < 0.5 { -size } else { size };
    canvas.transformed(
        Affine2::from_scale_angle_translation(vec2(mirror, size), 0.0, middle(cell)),
        |canvas| {
            canvas.rounded_rect(
                Rect::new(-0.5, -0.5, 1.0, 1.0),
                0.14,
                fade(palette.deep, 0.9 - 0.3 * strain),
            );
            for (number, stone) in STONES.iter().enumerate() {
                let beat = world.time * 55.0 + (number as i32 * 2 + world.dropped() + cell.x) as f32;
                let shiver = (vec2(beat.sin(), (beat * 1.3).cos()) * 0.04 + stone[3] * 0.08) * strain;
                let tone = mix(palette.wood, palette.deep, [0.12, 0.22, 0.42, 0.34][number]);
                let paint = Paint::vertical(-0.5, mix(tone, LIGHT, 0.12), 0.5, tone);
                canvas.polygon(&stone.map(|point| point + shiver), paint);
                if number < 2 {
                    let [from, to] =
                        [stone[1 - number], stone[2 - number]].map(|at| at + shiver + Vec2::Y * 0.03);
                    canvas.line(from, to, 0.07, mix(palette.wood, LIGHT, 0.45));
                }
            }
        },
    );
}

/// A dark block with the dash's colour showing through its cracks.
pub fn breakable(canvas: &mut Canvas, world: &World, cell: Cell) {
    if phase(world, cell).is_some() {
        return;
    }
    let palette = &world.palette;
    let at = middle(cell);
    let body = mix(palette.metal, DASH, 0.1);
    let face = Paint::vertical(at.y - 0.5, mix(body, palette.metal_top, 0.22), at.y + 0.5, body);
    canvas.rounded_rect(square(cell), 0.1, palette.deep);
    canvas.rect(inset(square(cell), 0.05), face);
    canvas.line(at + vec2(-0.44, -0.45), at + vec2(0.44, -0.45), 0.07, mix(palette.metal_top, DASH, 0.3));
    let light = fade(DASH, 0.75 + 0.2 * (world.time * 2.5 + world.place(at).x + at.y).sin());
    let turn =
        Vec2::from_angle((world.chance(cell.x, cell.y, 23) * 4.0).floor() * std::f32::consts::FRAC_PI_2);
    for crack in [
        [(-0.4, -0.36), (-0.12, -0.2), (0.0, 0.0), (0.24, 0.12), (0.38, 0.4)],
        [(0.38, -0.38), (0.26, -0.14), (0.0, 0.0), (-0.14, 0.24), (-0.4, 0.36)],
    ] {
        let points = crack.map(|point| at + turn.rotate(point.into()));
        canvas.ribbon(&points, |index| ([0.02, 0.055, 0.11, 0.055, 0.02][index], light));
    }
}
