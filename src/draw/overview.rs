//! A map from so far away that a tile is a few pixels or less: flat runs of colour, sampled on a bounded lattice.

use blinkstep::level::Tile;
use blinkstep::theme::{DANGER, DASH, DEADLY, GOAL};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

use super::canvas::{Canvas, fade, mix, rgb};
use super::view::span;
use super::world::{Palette, World};

/// The most tiles that are looked at, however many are in view.
const SAMPLES: f32 = 60_000.0;

pub fn draw(canvas: &mut Canvas, world: &World) {
    let World { grid, seen, .. } = *world;
    let map = Rect::new(0.0, 0.0, grid.width() as f32, grid.height() as f32);
    let Some(shown) = seen.intersect(map) else { return };
    canvas.block(shown, fade(world.palette.sky_middle, 0.8));
    // The lattice is fixed to the map, so that panning does not make it sparkle.
    let step = (shown.w * shown.h / SAMPLES).sqrt().max(canvas.pixel()).ceil() as i32;
    let (columns, rows) = span(shown, 0);
    let colors: Vec<Option<Color>> = Tile::ALL.iter().map(|&tile| color(tile, &world.palette)).collect();
    for y in (rows.start / step * step..rows.end).step_by(step as usize) {
        let mut x = columns.start / step * step;
        while x < columns.end {
            let start = x;
            let tile = grid.get(x, y);
            while x < columns.end && grid.get(x, y) == tile {
                x += step;
            }
            if let Some(color) = colors[tile as usize] {
                let (width, height) = (x.min(grid.width()) - start, step.min(grid.height() - y));
                canvas.block(Rect::new(start as f32, y as f32, width as f32, height as f32), color);
            }
        }
    }
}

fn color(tile: Tile, palette: &Palette) -> Option<Color> {
    use Tile::*;
    Some(match tile {
        Air => return None,
        Stone | SlopeLeft | SlopeRight => mix(palette.stone, palette.deep, 0.5),
        Grass => mix(palette.grass, palette.grass_top, 0.3),
        Metal => palette.metal,
        Ice => palette.ice,
        OneWay | Crumble | Breakable => palette.wood,
        Platform | BeltLeft | BeltRight => palette.metal_top,
        RailAcross | RailUpright => palette.decor,
        Start | Checkpoint => WHITE,
        Exit | Gem => rgb(GOAL),
        Walker | Bat | Barrier | SpikesUp | SpikesDown | SpikesLeft | SpikesRight => rgb(DANGER),
        Lava => rgb(DEADLY),
        Spring | Crystal => rgb(DASH),
        WindLeft | WindRight | WindUp => fade(palette.wind, 0.25),
        Flip => fade(palette.flip, 0.4),
    })
}
