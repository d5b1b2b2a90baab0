//! A drawing board: the city as an elevation, on squared paper that measures the map.

use macroquad::math::{Rect, vec2};

use super::Layer;
use crate::draw::canvas::{Canvas, fade};
use crate::draw::view::span;
use crate::draw::world::World;

pub fn draw(layer: &mut Layer) {
    layer.flat_land();
    let scale = 1.0 + 0.4 * layer.depth as f32;
    let pencil = fade(layer.palette.cloud, 0.14 + 0.05 * layer.depth as f32);
    for (x, mut random) in layer.slots(3.4 * scale, 4.0) {
        let half = random.between(0.9, 1.4) * scale;
        let eaves = random.between(2.5, 7.5 - layer.depth as f32);
        let ridge = eaves + if random.unit() < 0.5 { 0.7 * half } else { 0.0 };
        let outline = [(-half, 0.0), (-half, eaves), (0.0, ridge), (half, eaves), (half, 0.0)];
        layer.shape(x, outline);
        layer.canvas.stroke(&outline.map(|(along, up)| vec2(x + along, -up)), 0.04, pencil);
        if random.unit() < 0.4 {
            let y = -ridge - 0.6;
            layer.canvas.line(vec2(x - half - 0.2, y), vec2(x + half + 0.2, y), 0.03, pencil);
            for end in [x - half, x + half] {
                layer.canvas.line(vec2(end - 0.12, y + 0.16), vec2(end + 0.12, y - 0.16), 0.04, pencil);
            }
        }
    }
}

/// A line for every tile, and a stronger one for every fifth, so that a jump can be measured by eye.
pub fn paper(canvas: &mut Canvas, world: &World) {
    let seen = world.seen;
    let pixel = canvas.pixel();
    if pixel > 0.25 {
        return;
    }
    let width = pixel * (0.03 / pixel).round().max(1.0);
    let color = |line: i32| fade(world.palette.mote, if line % 5 == 0 { 0.2 } else { 0.07 });
    let (columns, rows) = span(seen, 0);
    columns.for_each(|x| canvas.block(Rect { x: x as f32, w: width, ..seen }, color(x)));
    rows.for_each(|y| canvas.block(Rect { y: y as f32, h: width, ..seen }, color(y)));
}
