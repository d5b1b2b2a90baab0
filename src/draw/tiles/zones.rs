//! Air that does something: wind streams the way it blows, and in flipped gravity things fall upwards.

use blinkstep::anim::middle;
use blinkstep::level::{Cell, Tile, Zone};
use macroquad::math::{Rect, Vec2, vec2};

use super::{chevron, square};
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::view::span;
use crate::draw::world::{World, chance};

pub fn draw(canvas: &mut Canvas, world: &World) {
    let (columns, rows) = span(world.seen, 0);
    let zone = |x, y| match world.grid.get(x, y) {
        Tile::Air | Tile::Lava => Zone::None,
        _ => world.grid.zone(x, y),
    };
    for y in rows {
        let mut x = columns.start;
        while let Some(start) = (x..columns.end).find(|&x| zone(x, y) != Zone::None) {
            let kind = zone(start, y);
            x = (start..columns.end).find(|&x| zone(x, y) != kind).unwrap_or(columns.end);
            let (cells, area) = (
                (start..x).map(|x| Cell::new(x, y)),
                Rect::new(start as f32, y as f32, (x - start) as f32, 1.0),
            );
            let way = match kind {
                Zone::WindLeft => Vec2::NEG_X,
                Zone::WindRight => Vec2::X,
                _ => Vec2::NEG_Y,
            };
            if kind == Zone::Flip {
                canvas.block(area, fade(mix(world.ink.flip, world.ink.deep, 0.42), 0.45));
                cells.for_each(|cell| flipped(canvas, world, cell));
            } else {
                canvas.block(area, fade(mix(world.ink.wind, world.ink.sky_top, 0.72), 0.24));
                cells.for_each(|cell| wind(canvas, world, cell, way));
            }
        }
    }
}

/// The part of its lane's gust that is in this tile now.
fn wind(canvas: &mut Canvas, world: &World, cell: Cell, way: Vec2) {
    const TAIL: f32 = 1.8;
    const SPACING: f32 = 3.7;
    let (at, color) = (middle(cell), world.ink.wind);
    if !world.endless {
        canvas.line(at - way * 0.38, at + way * 0.3, 0.08, color);
        return chevron(canvas, at + way * 0.33, way * 0.22, 0.08, color);
    }
    let lane = if way.x == 0.0 { world.dropped() + cell.x } else { cell.y };
    let lot = |salt| chance(lane, 0, salt);
    let travelled = world.time * (6.0 + 3.0 * lot(25)) + lane as f32 * 1.9 + lot(26);
    // How far ahead of the tile's near edge the next gust's head is.
    let head = (travelled - world.place(at).dot(way)).rem_euclid(SPACING);
    let start = at - way * 0.5 + way.perp() * (lot(27) - 0.5) * 0.5;
    let (from, to) = ((head - TAIL).max(0.0), head.min(1.0));
    if to - from > 0.02 {
        let paint = Paint::linear(
            start + way * (head - TAIL),
            fade(color, 0.0),
            start + way * head,
            fade(color, 0.8),
        );
        canvas.line(start + way * from, start + way * to, 0.065, paint);
    }
    if head < 1.0 {
        chevron(canvas, start + way * head, way * 0.13, 0.065, fade(color, 0.85));
    }
}

fn flipped(canvas: &mut Canvas, world: &World, cell: Cell) {
    let (at, color) = (middle(cell), world.ink.flip);
    for (x, y) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
        let beyond = cell.shifted(x, y);
        if !world.tile(beyond.x, beyond.y).is_solid() && !super::is_flipped(world, beyond) {
            let out = vec2(x as f32, y as f32);
            let [from, to] = [-0.5, 0.5].map(|along| at + out * 0.5 + out.perp() * along);
            canvas
                .sheet([from, to].map(|end| [(end, fade(color, 0.4)), (end - out * 0.5, fade(color, 0.0))]));
            canvas.line(from, to, 0.06, color);
        }
    }
    let risen = world.time * 1.1 + world.chance(cell.x, 0, 28) * 0.6 + (cell.x & 1) as f32 * 1.5;
    let y = if world.endless { (-risen - square(cell).y).rem_euclid(3.0) } else { 0.3 };
    if y < 1.0 {
        // Each fades in and out at the zone's ends.
        let goes_on = |step| !world.endless || super::is_flipped(world, cell.shifted(0, step));
        let opacity = if goes_on(-1) { 1.0 } else { y } * if goes_on(1) { 1.0 } else { 1.0 - y };
        let (tip, half) = (vec2(at.x, square(cell).y + y - 0.1), if world.endless { 0.2 } else { 0.3 });
        let arrow = [tip, tip + vec2(half, 1.5 * half), tip + vec2(-half, 1.5 * half)];
        canvas.polygon(&arrow, fade(mix(color, world.ink.wind, 0.4), 0.7 * opacity));
    }
}
