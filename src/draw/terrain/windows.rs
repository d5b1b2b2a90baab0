//! Windows deep in stone, some of them lit, which make a mass of tiles look like a building.

use std::f32::consts::PI;

use blinkstep::theme::Scenery;
use macroquad::math::{Rect, Vec2, ivec2, vec2};

use super::patch::{FULL, Material, Patch};
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::view::span;
use crate::draw::world::{Palette, World, chance, noise};

pub fn draw(canvas: &mut Canvas, world: &World, patch: &Patch) {
    type Window = fn(&mut Canvas, &Palette, Vec2, Paint);
    let (window, share, lit_share): (Window, f32, f32) = match world.parts.ground {
        Scenery::City => (sash, 0.55, 0.3),
        Scenery::Garden => (niche, 0.22, 0.0),
        Scenery::Works => (grate, 0.26, 0.6),
        Scenery::Peaks => (porthole, 0.22, 0.5),
        Scenery::Sea => (hatch, 0.3, 0.4),
        Scenery::Plan | Scenery::Depths => return,
    };
    let (columns, rows) = span(world.seen, 2);
    let palette = &world.palette;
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
            let (top, bottom) = if chance(x, y, 9) < lit_share {
                canvas.glow(at, 1.0, fade(palette.lamp, 0.16));
                (
                    mix(palette.stone, mix(palette.sky_low, palette.lamp, 0.4), 0.5),
                    mix(palette.stone, palette.lamp, 0.72),
                )
            } else {
                (mix(palette.deep, palette.near, 0.55), mix(palette.deep, palette.near, 0.25))
            };
            window(canvas, palette, at, Paint::vertical(at.y - 0.45, top, at.y + 0.45, bottom));
        }
    }
}

fn about(at: Vec2, width: f32, height: f32) -> Rect {
    Rect::new(at.x - width / 2.0, at.y - height / 2.0, width, height)
}

fn sill(canvas: &mut Canvas, palette: &Palette, at: Vec2) {
    canvas.block(about(at + Vec2::Y * 0.55, 0.88, 0.08), fade(palette.stone_top, 0.16));
}

fn sash(canvas: &mut Canvas, palette: &Palette, at: Vec2, glass: Paint) {
    canvas.block(about(at, 0.74, 1.04), palette.deep);
    canvas.block(about(at, 0.6, 0.9), glass);
    canvas.block(about(at, 0.0625, 0.9), palette.deep);
    canvas.block(about(at - Vec2::Y * 0.12, 0.6, 0.0625), palette.deep);
    sill(canvas, palette, at);
}

fn niche(canvas: &mut Canvas, palette: &Palette, at: Vec2, _: Paint) {
    let spring = at - Vec2::Y * 0.15;
    for (half, color) in [(0.44, mix(palette.deep, palette.stone, 0.9)), (0.3, palette.deep)] {
        canvas.dome(spring + Vec2::Y * 0.03, Vec2::splat(half), PI, PI, color);
        canvas.block(Rect::new(at.x - half, spring.y, 2.0 * half, 0.67), color);
    }
    sill(canvas, palette, at);
}

fn grate(canvas: &mut Canvas, palette: &Palette, at: Vec2, fire: Paint) {
    canvas.block(about(at, 1.2, 0.8), mix(palette.deep, palette.metal, 0.8));
    for slot in [-0.375, -0.125, 0.125, 0.375] {
        canvas.block(about(at + Vec2::X * slot, 0.125, 0.56), fire);
    }
}

/// A small window between two storm shutters.
fn hatch(canvas: &mut Canvas, palette: &Palette, at: Vec2, glass: Paint) {
    canvas.block(about(at, 0.62, 0.82), palette.deep);
    canvas.block(about(at, 0.5, 0.7), glass);
    canvas.block(about(at, 0.5, 0.0625), palette.deep);
    for slat in [-0.6, -0.42, 0.42, 0.6] {
        canvas.block(about(at + Vec2::X * slat, 0.15, 0.82), mix(palette.deep, palette.wood, 0.2));
    }
}

fn porthole(canvas: &mut Canvas, palette: &Palette, at: Vec2, glass: Paint) {
    canvas.circle(at, 0.48, palette.stone);
    canvas.circle(at, 0.36, glass);
    canvas.block(about(at, 0.0625, 0.76), palette.stone);
    canvas.block(about(at, 0.76, 0.0625), palette.stone);
}
