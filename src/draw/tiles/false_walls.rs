//! False walls. The terrain draws one as ground; here are its tell, its fading, and the recess that it leaves.

use blinkstep::anim::middle;
use blinkstep::level::{Cell, Tile};
use macroquad::math::{Vec2, vec2};

use super::{edges, since, square, stretches};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::terrain::Terrain;
use crate::draw::world::World;

const FADE_SECONDS: f32 = 0.35;

pub fn recess(canvas: &mut Canvas, world: &World, cell: Cell) {
    if !world.is_hidden(cell) {
        canvas.block(square(cell), fade(mix(world.palette.deep, world.palette.stone, 0.6), 0.5));
    }
}

/// A crack where it meets the air. A map that is not being played also outlines it, for its maker.
pub fn crack(canvas: &mut Canvas, world: &World, cell: Cell) {
    if !world.is_hidden(cell) {
        return;
    }
    let lit = mix(world.palette.stone, world.palette.stone_top, 0.4);
    for ([from, to], inward) in edges(world, cell) {
        if world.play.is_none() {
            for (start, end) in [(0.1, 0.4), (0.6, 0.9)] {
                canvas.line(
                    from.lerp(to, start) + inward * 0.1,
                    from.lerp(to, end) + inward * 0.1,
                    0.06,
                    world.palette.stone_top,
                );
            }
        }
        let beyond = world.ground(cell.x - inward.x as i32, cell.y - inward.y as i32);
        // A long side has a crack at its start and in every third tile.
        let is_first = world.grid.at(cell.shifted(-(inward.y.abs() as i32), -(inward.x.abs() as i32)))
            != Tile::FalseWall;
        if !beyond.is_fixed() && (is_first || (cell.x + cell.y) % 3 == 0) {
            let turn = if world.chance(cell.x, cell.y, 35) < 0.5 { -1.0 } else { 1.0 };
            let path = [
                vec2(-0.48, 0.1),
                vec2(-0.27, -0.04),
                vec2(-0.14, 0.12),
                vec2(0.05, -0.08),
                vec2(0.24, -0.03),
            ];
            let points =
                path.map(|point: Vec2| middle(cell) + inward * point.x + inward.perp() * point.y * turn);
            canvas.ribbon(&points, |index| (0.07 - 0.012 * index as f32, lit));
        }
    }
}

/// Draws the ground once more as it was, ever fainter, while a false wall in view is fading.
pub fn fading(canvas: &mut Canvas, world: &World) {
    let Some(play) = world.play else { return };
    let walls = stretches(world).filter(|stretch| stretch.tile == Tile::FalseWall);
    let ages = walls.map(|stretch| since(world, play.game.stage.fixtures.first_of_group(stretch.first)));
    let youngest = ages.fold(FADE_SECONDS, f32::min);
    if youngest < FADE_SECONDS {
        World { keeps_walls: FADE_SECONDS, ..*world }.unshifted(canvas, |canvas, before| {
            let terrain = Terrain::new(before);
            canvas.faded(1.0 - youngest / FADE_SECONDS, |canvas| {
                terrain.body(canvas);
                terrain.surface(canvas);
            });
        });
    }
}
