//! A map from so far away that a tile is a few pixels or less: flat runs of colour, sampled on a bounded lattice.

use blinkstep::level::{FarColor, Tile};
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
    let colors: Vec<Option<Color>> =
        Tile::ALL.iter().map(|&tile| color(tile.far_color(), &world.palette)).collect();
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

fn color(far: FarColor, palette: &Palette) -> Option<Color> {
    Some(match far {
        FarColor::None => return None,
        FarColor::Stone => mix(palette.stone, palette.deep, 0.5),
        FarColor::Grass => mix(palette.grass, palette.grass_top, 0.3),
        FarColor::Metal => palette.metal,
        FarColor::Ice => palette.ice,
        FarColor::Wood => palette.wood,
        FarColor::Machine => palette.metal_top,
        FarColor::Rail => palette.decor,
        FarColor::White => WHITE,
        FarColor::Goal => rgb(GOAL),
        FarColor::Danger => rgb(DANGER),
        FarColor::Deadly => rgb(DEADLY),
        FarColor::Dash => rgb(DASH),
        FarColor::Wall => palette.near,
        FarColor::Wind => fade(palette.wind, 0.25),
        FarColor::Flip => fade(palette.flip, 0.4),
    })
}
