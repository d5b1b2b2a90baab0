//! Spikes and barriers, which are pink and jagged, and lava, which is orange and smooth.

use blinkstep::anim::middle;
use blinkstep::level::{Cell, Tile};
use blinkstep::random::Random;
use blinkstep::theme;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::Stretch;
use crate::draw::canvas::{Canvas, Paint, fade, mix, rgb};
use crate::draw::particles::{DANGER, LIGHT};
use crate::draw::world::{World, chance};

const LAVA: Color = rgb(theme::DEADLY);
const LAVA_CREST: Color = rgb(0xffc27a);
const LAVA_DEPTHS: Color = rgb(0xb8300e);

pub fn spikes(canvas: &mut Canvas, world: &World, cell: Cell) {
    let Some((x, y)) = world.grid.at(cell).spikes() else { return };
    let (way, across) = (vec2(x as f32, y as f32), vec2(y.abs() as f32, x.abs() as f32));
    // A glint runs along a bed now and then.
    let glint = ((world.time * 1.7 - (cell.x + cell.y) as f32 * 0.35).sin() * 8.0 - 7.0).max(0.0);
    let height = 0.68;
    let (shade, facet) = (mix(DANGER, world.ink.deep, 0.2), mix(DANGER, LIGHT, 0.35 + 0.35 * glint));
    canvas.transformed(Affine2::from_cols(across, way, middle(cell) - way * 0.5), |canvas| {
        for x in [-0.25, 0.25] {
            let tooth = |reach: f32, top: f32| [vec2(x, top), vec2(x - reach, 0.0), vec2(x + reach, 0.0)];
            canvas.polygon(&tooth(0.29, height + 0.1), fade(world.ink.deep, 0.75));
            canvas.polygon(&tooth(0.24, height), Paint::vertical(0.0, shade, height, DANGER));
            canvas.polygon(&[vec2(x, height), vec2(x + 0.03, 0.0), vec2(x + 0.24, 0.0)], facet);
        }
        canvas.rect(Rect::new(-0.5, -0.02, 1.0, 0.11), mix(DANGER, world.ink.deep, 0.55));
    });
}

/// A curtain of lightning between two emitters.
pub fn barrier(canvas: &mut Canvas, world: &World, cell: Cell) {
    let joins = |x: i32, y: i32| world.grid.at(cell.shifted(x, y)) == Tile::Barrier;
    let level = (joins(-1, 0) || joins(1, 0)) && !joins(0, -1) && !joins(0, 1);
    // Drawn as if upright: x across the curtain and y along it.
    let (across, along) = if level { (Vec2::Y, Vec2::X) } else { (Vec2::X, Vec2::Y) };
    let open = |way: Vec2| !joins(way.x as i32, way.y as i32);
    let edge = |way: Vec2| if open(way) { 0.36 } else { 0.5 };
    let (left, right, place) = (-edge(-across), edge(across), middle(cell).dot(along));
    canvas.transformed(Affine2::from_cols(across, along, middle(cell)), |canvas| {
        canvas.block(Rect::new(left, -0.5, right - left, 1.0), fade(mix(DANGER, world.ink.deep, 0.55), 0.5));
        for (side, x) in [(-1.0, left), (1.0, right)].into_iter().filter(|&(side, _)| open(across * side)) {
            let lanes = [(-0.22, 0.0), (0.0, 0.55), (0.1, 0.22), (0.45, 0.0)];
            canvas.sheet(
                [-0.5, 0.5].map(|y| lanes.map(|(out, light)| (vec2(x + side * out, y), fade(DANGER, light)))),
            );
            // The edge is a saw whose teeth run along it, which no wall does.
            let shift = (world.time * 2.5 * side).rem_euclid(1.0);
            let tooth = |y: f32| {
                vec2(x + side * (0.07 - 0.14 * ((y * 4.0 - 2.0 * shift).rem_euclid(2.0) - 1.0).abs()), y)
            };
            let corner = |count: f32| (-0.5 + (count + (2.0 * shift).fract()) / 4.0).clamp(-0.499, 0.499);
            let saw = [-0.51, corner(0.0), corner(1.0), corner(2.0), corner(3.0), 0.51].map(tooth);
            canvas.stroke(&saw, 0.08, DANGER);
        }
        {
            let (speed, reach, width, color) = (7.0, 0.16, 0.065, mix(DANGER, LIGHT, 0.7));
            let bolt = [-0.5, -0.25, 0.0, 0.25, 0.5].map(|y: f32| {
                let zig = if (y * 4.0) as i32 % 2 == 0 { reach } else { -reach };
                vec2(zig * (0.55 + 0.45 * ((place + y) * 2.3 + world.time * speed).sin()), y)
            });
            canvas.stroke(&bolt, width, color);
        }
        for end in [-1.0, 1.0].into_iter().filter(|&end| open(along * end)) {
            let (from, to) = ((left - 0.1).max(-0.5), (right + 0.1).min(0.5));
            let housing = Rect::new(from, end * 0.42 - 0.09, to - from, 0.18);
            canvas.rect(housing, mix(world.ink.metal, world.ink.metal_top, 0.2));
            canvas.line(vec2(left, end * 0.31), vec2(right, end * 0.31), 0.08, mix(DANGER, LIGHT, 0.45));
        }
    });
}

pub fn lava(canvas: &mut Canvas, world: &World, stretch: Stretch) {
    const SURFACE: f32 = 0.14;
    let pixel = canvas.pixel();
    let color = |depth: f32| mix(LAVA, LAVA_DEPTHS, depth / (depth + 1.6));
    for cell in stretch.cells() {
        let near = |x, y| world.tile(cell.x + x, cell.y + y);
        let is_open = |x, y| near(x, y) != Tile::Lava && !near(x, y).is_fixed() && near(x, y).slope() == 0;
        // It runs on under the ground's rounded corners, and up to a slope's face.
        let seep = |x: i32| match near(x, 0) {
            tile if i32::from(tile.slope()) == x => 1.0,
            tile if tile.is_fixed() => 0.25,
            _ => 0.0,
        };
        let (left, right, y) = (cell.x as f32 - seep(-1), (cell.x + 1) as f32 + seep(1), cell.y as f32);
        let is_top = near(0, -1) != Tile::Lava && !near(0, -1).is_fixed();
        // Each row takes its shade from the pool's depth at its own middle, so a pool is one gradient.
        let middle = stretch.first.x + stretch.length / 2;
        let depth = (1..6).take_while(|up| world.tile(middle, cell.y - up) == Tile::Lava).count() as f32;
        let paint = Paint::vertical(y, color(depth), y + 1.0, color((depth + 1.0).min(5.0)));
        if is_top {
            let swell = |x: f32| {
                0.045 * (x * 2.1 + world.time * 2.0).sin() + 0.03 * (x * 3.7 - world.time * 2.9).sin()
            };
            let crest = [0.0, 0.25, 0.5, 0.75, 1.0]
                .map(|share| left + (right - left) * share)
                .map(|x| vec2(x, y + SURFACE + swell(x)));
            let clear = fade(LAVA, 0.0);
            let ends = |x: f32| {
                if (x == left && near(-1, 0) != Tile::Lava) || (x == right && near(1, 0) != Tile::Lava) {
                    0.0
                } else {
                    1.0
                }
            };
            canvas.sheet(crest.map(|at| {
                let heat = ends(at.x);
                [
                    (vec2(at.x, y - 1.4), clear),
                    (vec2(at.x, y - 0.5), fade(LAVA, 0.1 * heat)),
                    (at - Vec2::Y * pixel, fade(LAVA, 0.36 * heat)),
                    (at, LAVA_CREST),
                    (at + Vec2::Y * 0.08, LAVA_CREST),
                    (at + Vec2::Y * (0.09 + pixel), color(depth)),
                    (vec2(at.x, y + 1.0), color((depth + 1.0).min(5.0))),
                ]
            }));
        } else {
            canvas.block(Rect::new(left, y, right - left, 1.0), paint);
        }
        if near(0, -1) == Tile::Lava || is_top {
            // A darker current drifts through each row.
            let (row, tint) = (y * 2.4, fade(LAVA_DEPTHS, 0.4));
            canvas.sheet([0.0, 0.5, 1.0].map(|share| {
                let x = cell.x as f32 + share;
                let at = vec2(x, y + 0.68 + 0.08 * (x * 1.3 + row + world.time * 0.9).sin());
                let half = (0.12 * (x * 1.1 + row - world.time * 0.5).sin()).max(0.0);
                let fringe = half + pixel;
                let tint = fade(tint, (half * 30.0).min(1.0));
                [(-fringe, 0.0), (-half, 1.0), (half, 1.0), (fringe, 0.0)]
                    .map(|(down, share)| (at + Vec2::Y * down, fade(tint, share)))
            }));
        }
        let top = if is_top { y + SURFACE } else { y };
        for (side, x) in [(-1, left + 0.03), (1, right - 0.03)] {
            if is_open(side, 0) {
                canvas.line(vec2(x, top - 0.01), vec2(x, y + 1.01), 0.08, LAVA_CREST);
            }
        }
        if is_open(0, 1) && cell.y + 1 < world.grid.height().max(2) {
            canvas.line(vec2(left, y + 0.97), vec2(right, y + 0.97), 0.08, LAVA_CREST);
        }
        bubble(canvas, world, cell, is_top);
    }
}

/// A bubble swells and goes; over the surface an ember rises from it.
fn bubble(canvas: &mut Canvas, world: &World, cell: Cell, is_top: bool) {
    let time = world.time * 0.45 + chance(cell.x, cell.y, 20);
    let (age, mut random) = (time.fract(), Random::at(cell.x, cell.y, time as u64));
    if random.unit() < 0.55 {
        let at = vec2(cell.x as f32 + random.between(0.2, 0.8), cell.y as f32 + 0.85 - 0.4 * age);
        let size = 4.0 * age * (1.0 - age);
        canvas.circle(at, size * random.between(0.06, 0.15), fade(LAVA_CREST, 0.55));
        if is_top && world.endless {
            canvas.circle(vec2(at.x + 0.3 * age * age, cell.y as f32 - 1.5 * age), 0.05 * size, LAVA_CREST);
        }
    }
}
