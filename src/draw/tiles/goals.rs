//! The exit and the checkpoints.

use std::f32::consts::{FRAC_PI_2, PI};

use blinkstep::anim::ease;
use blinkstep::level::{Cell, Tile};
use blinkstep::random::Random;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::{Stretch, inset, is_flipped, since, upright};
use crate::draw::canvas::{Canvas, Paint, fade, mix, rgb, turn};
use crate::draw::particles::{GOLD, LIGHT, star};
use crate::draw::view::span;
use crate::draw::world::World;

const REACHED: Color = rgb(0x8cf59a);

/// A doorway full of gold light. Equal rows of exits that lie on one another make one.
pub fn exit(canvas: &mut Canvas, world: &World, stretch: Stretch) {
    let first = stretch.first;
    let rows = span(world.seen, super::REACH).1;
    let is_exit = |x, y| world.grid.at(first.shifted(x, y)) == Tile::Exit;
    let repeats = |y: i32| {
        rows.contains(&(first.y + y))
            && (0..stretch.length).all(|x| is_exit(x, y))
            && !is_exit(-1, y)
            && !is_exit(stretch.length, y)
    };
    if repeats(-1) {
        return;
    }
    let height = (1..).find(|&y| !repeats(y)).unwrap_or(1);
    let (down, floor, roof) = if is_flipped(world, first) { (-1.0, -1, height) } else { (1.0, height, -1) };
    let ground = world.tile(first.x, first.y + floor);
    let stands = ground.is_solid() || ground == Tile::OneWay || !world.endless;
    // One tile is lower than the player, so a lone exit is drawn up into the air above it.
    let extra =
        if height == 1 && stretch.length < 3 && world.is_open(first.x, first.y + roof) { 0.8 } else { 0.0 };
    let size = vec2(stretch.length as f32, height as f32);
    let door = Rect::new(
        -size.x / 2.0 - 0.08,
        -size.y / 2.0 - extra * if stands { 1.0 } else { 0.5 },
        size.x + 0.16,
        size.y + extra,
    );
    let center = stretch.rect().point() + size / 2.0;
    canvas.transformed(Affine2::from_cols(Vec2::X, Vec2::Y * down, center), |canvas| {
        let pulse = (world.time * 2.2).sin();
        if world.endless {
            canvas.glow(door.center(), 2.6, fade(GOLD, 0.3 + 0.04 * pulse));
        }
        let light = |from, to| Paint::vertical(door.y, from, door.bottom(), to);
        arch(canvas, door, -0.07, stands, world.palette.deep.into());
        arch(canvas, door, 0.0, stands, light(GOLD, mix(GOLD, world.palette.deep, 0.25)));
        arch(canvas, door, 0.1, stands, mix(GOLD, world.palette.deep, 0.75).into());
        arch(canvas, door, 0.16, stands, light(mix(GOLD, world.palette.deep, 0.3), mix(GOLD, LIGHT, 0.45)));
        arch(canvas, door, 0.3 + 0.015 * pulse, stands, light(fade(GOLD, 0.4), fade(LIGHT, 0.85)));
        for spark in 0..4 {
            let time = world.time * 0.4 + spark as f32 / 4.0;
            let age = time.fract();
            let mut random = Random::at(spark, time as i32, 24);
            let at = vec2(random.between(-0.62, 0.62) * door.w, door.bottom() - 0.2 - door.h * age);
            star(canvas, at, 0.55 * age * (1.0 - age), mix(GOLD, LIGHT, 0.6));
        }
    });
}

/// A shape with a round top, `depth` inside `door`. If it does not stand on a floor its bottom is round too.
fn arch(canvas: &mut Canvas, door: Rect, depth: f32, stands: bool, paint: Paint) {
    const STEPS: usize = 6;
    let area = inset(door, depth);
    let radius = (0.499 * area.w.min(area.h)).min(0.7 - depth);
    if !stands {
        return canvas.rounded_rect(area, radius, paint);
    }
    let shoulders = [(area.x + radius, PI), (area.right() - radius, -FRAC_PI_2)];
    let top = shoulders.into_iter().flat_map(|(x, start)| {
        turn(start, FRAC_PI_2, STEPS).map(move |way| vec2(x, area.y + radius) + way * radius)
    });
    let feet = [vec2(area.right(), door.bottom()), vec2(area.x, door.bottom())];
    canvas.polygon(&top.chain(feet).collect::<Vec<_>>(), paint);
}

/// A flag that hangs low and grey until it is reached, and then runs up its pole and flies.
pub fn checkpoint(canvas: &mut Canvas, world: &World, cell: Cell) {
    let palette = &world.palette;
    let reached = world.play.is_none_or(|play| play.game.state.checkpoint == cell);
    let raised = if reached { ease::out(since(world, cell) / 0.35) } else { 0.0 };
    let above = cell.y + if is_flipped(world, cell) { 1 } else { -1 };
    let top: f32 = if world.tile(cell.x, above).is_solid() { -0.4 } else { -1.15 };
    upright(canvas, world, cell, |canvas| {
        let x = -0.25;
        let cloth = mix(mix(palette.metal_top, palette.metal, 0.15), REACHED, raised);
        let hoist = top + 0.38 + (-0.45 - top).max(0.0) * 0.6 * (1.0 - raised);
        let flag: [Vec2; 7] = std::array::from_fn(|index| {
            let along = index as f32 / 6.0;
            let wave = (world.time * (2.0 + 5.0 * f32::from(reached)) - along * 5.0).sin()
                * along
                * (0.03 + 0.05 * raised);
            vec2(x + along * (0.62 + 0.25 * raised), hoist + wave + 0.25 * along * along * (1.0 - raised))
        });
        if raised > 0.0 {
            canvas.glow(vec2(0.0, hoist), 1.3, fade(REACHED, 0.2 * raised));
        }
        for (grow, color) in [(0.09, palette.deep), (0.0, cloth)] {
            canvas.ribbon(&flag, |index| (0.52 * (1.0 - index as f32 / 6.0) + grow, color));
        }
        for (grow, color) in [(0.04, palette.deep), (0.0, palette.metal_top)] {
            canvas.line(vec2(x, 0.45), vec2(x, top), 0.06 + 2.0 * grow, color);
            canvas.circle(vec2(x, top), 0.08 + grow, color);
        }
        let foot = [vec2(-0.26, 0.5), vec2(-0.14, 0.3), vec2(0.14, 0.3), vec2(0.26, 0.5)];
        canvas.polygon(&foot.map(|point| point + Vec2::X * x), mix(palette.metal, palette.metal_top, 0.3));
    });
}
