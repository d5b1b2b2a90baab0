//! Air that does something: wind streams the way it blows, and in flipped gravity things fall upwards.

use blinkstep::anim::middle;
use blinkstep::level::{Cell, Tile, Zone};
use blinkstep::random::Random;
use macroquad::math::{Rect, Vec2, vec2};

use super::{chevron, square};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::particles::INK;
use crate::draw::view::span;
use crate::draw::world::{World, chance};

pub fn draw(canvas: &mut Canvas, world: &World) {
    let (columns, rows) = span(world.seen, 0);
    let zone = |x, y| match world.grid.get(x, y) {
        Tile::Air | Tile::Indoors | Tile::Lava => Zone::None,
        _ => world.grid.zone(x, y),
    };
    for y in rows {
        let mut x = columns.start;
        while let Some(start) = (x..columns.end).find(|&x| zone(x, y) != Zone::None) {
            let kind = zone(start, y);
            x = (start..columns.end).find(|&x| zone(x, y) != kind).unwrap_or(columns.end);
            let cells = (start..x).map(|x| Cell::new(x, y));
            let area = Rect::new(start as f32, y as f32, (x - start) as f32, 1.0);
            let way = match kind {
                Zone::WindLeft => Vec2::NEG_X,
                Zone::WindRight => Vec2::X,
                _ => Vec2::NEG_Y,
            };
            if kind == Zone::Flip {
                canvas.block(area, fade(mix(world.palette.flip, INK, 0.42), 0.38));
                cells.for_each(|cell| flipped(canvas, world, cell));
            } else {
                canvas.block(area, fade(mix(world.palette.sky_middle, world.palette.wind, 0.22), 0.26));
                cells.for_each(|cell| wind(canvas, world, cell, way));
            }
        }
    }
}

/// The part of its lane's gust that is in this tile now.
fn wind(canvas: &mut Canvas, world: &World, cell: Cell, way: Vec2) {
    const TAIL: f32 = 2.8;
    const SPACING: f32 = 4.0;
    let at = middle(cell);
    let across = way.perp();
    let color = world.palette.wind;
    if !world.endless {
        canvas.line(at - way * 0.38, at + way * 0.3, 0.08, color);
        return chevron(canvas, at + way * 0.33, way * 0.22, 0.08, color);
    }
    let lane = if way.x == 0.0 { world.dropped() + cell.x } else { cell.y };
    let near = world.place(at).dot(way) - 0.5;
    let travelled = world.time * (6.0 + 3.0 * chance(lane, 0, 25)) + SPACING * chance(lane, 0, 26) - near;
    // How far ahead of the tile's near edge the next gust's head is, and which gust that is.
    let head = travelled.rem_euclid(SPACING);
    let mut random = Random::at(lane, travelled.div_euclid(SPACING) as i32, 27);
    // A wide zone needs few gusts to show it, and a narrow one all of them.
    let beside = |side: f32| world.grid.get((at.x + across.x * side) as i32, (at.y + across.y * side) as i32);
    let is_wide = [-2.0, 2.0].into_iter().all(|side| beside(side).air() != Some(Zone::None));
    let strength = random.unit();
    let phase = random.between(0.0, 6.3);
    let (from, to) = ((head - TAIL).max(0.0), head.min(1.0));
    if to <= from || (is_wide && strength < 0.5) {
        return;
    }
    let color = fade(color, if is_wide { 0.7 * strength } else { 0.5 + 0.35 * strength });
    let point = |along: f32| at + way * (along - 0.5) + across * 0.2 * ((near + along) * 1.1 + phase).sin();
    let pixel = canvas.pixel();
    canvas.sheet([from, from.midpoint(to), to].map(|along| {
        let body = 1.0 - (head - along) / TAIL;
        let half = (0.045 * body + 0.7 * pixel).max(pixel);
        [(-half, 0.0), (0.0, body), (half, 0.0)]
            .map(|(out, share)| (point(along) + across * out, fade(color, 1.3 * share)))
    }));
    if head < 1.0 && (strength > 0.8 || !is_wide) {
        chevron(canvas, point(head), (point(head) - point(head - 0.3)) * 0.42, 0.055, color);
    }
}

fn flipped(canvas: &mut Canvas, world: &World, cell: Cell) {
    let at = middle(cell);
    let color = world.palette.flip;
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
    let risen = -world.time * (0.9 + 0.7 * world.chance(cell.x, 0, 28))
        - 3.0 * world.chance(cell.x, 1, 28)
        - cell.y as f32;
    let (y, size) = match world.endless {
        true => (risen.rem_euclid(3.0), 0.3 + 0.9 * world.chance(cell.x, risen.div_euclid(3.0) as i32, 29)),
        false => (0.3, 1.5),
    };
    if y < 1.0 && size > 0.55 {
        // Each fades in and out at the zone's ends.
        let goes_on = |step| !world.endless || super::is_flipped(world, cell.shifted(0, step));
        let opacity = if goes_on(-1) { 1.0 } else { y } * if goes_on(1) { 1.0 } else { 1.0 - y };
        let color = fade(mix(color, world.palette.wind, 0.4), 0.7 * size * opacity);
        for drop in [-0.1, -0.1 + 0.2 * size] {
            chevron(canvas, vec2(at.x, square(cell).y + y + drop), Vec2::NEG_Y * 0.18 * size, 0.06, color);
        }
    }
}
