//! Windows deep in stone, which turn a mass into a building with a few people still awake.

use std::f32::consts::PI;

use blinkstep::theme::Scenery;
use macroquad::math::{Rect, Vec2, ivec2, vec2};

use super::patch::{FULL, Material, Patch};
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::view::span;
use crate::draw::world::{Ink, World, chance, noise};

pub fn draw(canvas: &mut Canvas, world: &World, patch: &Patch) {
    type Window = fn(&mut Canvas, &Ink, Vec2, Paint);
    let (window, share, awake): (Window, f32, f32) = match world.scenery {
        Scenery::City => (sash, 0.55, 0.3),
        Scenery::Garden => (niche, 0.22, 0.0),
        Scenery::Works => (grate, 0.26, 0.6),
        Scenery::Peaks => (porthole, 0.22, 0.5),
        Scenery::Plan => return,
    };
    let ((columns, rows), ink) = (span(world.seen, 2), &world.ink);
    for y in rows.filter(|y| y.rem_euclid(3) == 0) {
        for x in columns.clone().filter(|x| x & 1 == 0) {
            let is_wall = |dx, dy| {
                let site = patch.at(ivec2(x + dx, y + dy));
                site.covers == FULL && site.material == Material::Stone
            };
            let walled = (-1..=1).all(|dy| is_wall(-1, dy) && is_wall(0, dy));
            // They thin out beyond the map, where they would only distract.
            let share = if world.grid.contains(x - world.origin, y) { share } else { share * 0.6 };
            if !walled || noise(vec2(x as f32, y as f32) * 0.23, 8) > share {
                continue;
            }
            let at = vec2(x as f32, y as f32 + 0.6);
            let (top, bottom) = if chance(x, y, 9) < awake {
                canvas.glow(at, 1.0, fade(ink.lamp, 0.16));
                (mix(ink.stone, mix(ink.sky_low, ink.lamp, 0.4), 0.5), mix(ink.stone, ink.lamp, 0.72))
            } else {
                (mix(ink.deep, ink.near, 0.55), mix(ink.deep, ink.near, 0.25))
            };
            window(canvas, ink, at, Paint::vertical(at.y - 0.45, top, at.y + 0.45, bottom));
        }
    }
}

fn about(at: Vec2, width: f32, height: f32) -> Rect {
    Rect::new(at.x - width / 2.0, at.y - height / 2.0, width, height)
}

fn sill(canvas: &mut Canvas, ink: &Ink, at: Vec2) {
    canvas.block(about(at + Vec2::Y * 0.55, 0.88, 0.08), fade(ink.stone_top, 0.16));
}

fn sash(canvas: &mut Canvas, ink: &Ink, at: Vec2, glass: Paint) {
    canvas.block(about(at, 0.74, 1.04), ink.deep);
    canvas.block(about(at, 0.6, 0.9), glass);
    canvas.block(about(at, 0.0625, 0.9), ink.deep);
    canvas.block(about(at - Vec2::Y * 0.12, 0.6, 0.0625), ink.deep);
    sill(canvas, ink, at);
}

fn niche(canvas: &mut Canvas, ink: &Ink, at: Vec2, _: Paint) {
    let spring = at - Vec2::Y * 0.15;
    for (half, color) in [(0.44, mix(ink.deep, ink.stone, 0.9)), (0.3, ink.deep)] {
        canvas.dome(spring + Vec2::Y * 0.03, Vec2::splat(half), PI, PI, color);
        canvas.block(Rect::new(at.x - half, spring.y, 2.0 * half, 0.67), color);
    }
    sill(canvas, ink, at);
}

fn grate(canvas: &mut Canvas, ink: &Ink, at: Vec2, fire: Paint) {
    canvas.block(about(at, 1.2, 0.8), mix(ink.deep, ink.metal, 0.8));
    for slot in [-0.375, -0.125, 0.125, 0.375] {
        canvas.block(about(at + Vec2::X * slot, 0.125, 0.56), fire);
    }
}

fn porthole(canvas: &mut Canvas, ink: &Ink, at: Vec2, glass: Paint) {
    canvas.circle(at, 0.48, ink.stone);
    canvas.circle(at, 0.36, glass);
    canvas.block(about(at, 0.0625, 0.76), ink.stone);
    canvas.block(about(at, 0.76, 0.0625), ink.stone);
}
