//! What a back wall is built of: boards, masonry or panels, with a post between each pair of windows.
//!
//! All of it is see-through, so that the wall's light and shadow show on it.

use blinkstep::random::Random;
use blinkstep::theme::Scenery;
use macroquad::color::Color;
use macroquad::math::{IVec2, Rect, Vec2, ivec2, vec2};

use super::windows::BAY;
use super::{Interior, Site, runs};
use crate::draw::canvas::{Canvas, fade};
use crate::draw::view::span;
use crate::draw::world::{chance, noise};

pub fn draw(canvas: &mut Canvas, interior: &Interior) {
    let palette = &interior.world.palette;
    let mut wall = Wall { canvas, interior, dark: palette.decor, pale: palette.haze };
    match interior.world.parts.wall {
        Scenery::City => wall.boards(IVec2::Y),
        Scenery::Sea => wall.boards(IVec2::X),
        Scenery::Garden => wall.masonry(2),
        Scenery::Depths => wall.masonry(1),
        Scenery::Works => wall.masonry(3),
        Scenery::Peaks => wall.star_chart(),
        Scenery::Plan => wall.hatching(),
    }
    wall.posts();
    wall.open_ends();
}

struct Wall<'a> {
    canvas: &'a mut Canvas,
    interior: &'a Interior<'a>,
    dark: Color,
    pale: Color,
}

impl<'a> Wall<'a> {
    /// The tiles of bare wall in view.
    fn tiles(&self) -> impl Iterator<Item = IVec2> + use<'a> {
        let interior = self.interior;
        let (columns, rows) = span(interior.world.seen, 1);
        rows.flat_map(move |y| columns.clone().map(move |x| ivec2(x, y)))
            .filter(|&tile| interior.covers(tile))
    }

    /// Two boards to a tile, running this way.
    fn boards(&mut self, way: IVec2) {
        let across = IVec2::ONE - way;
        let (columns, rows) = span(self.interior.world.seen, 0);
        let (lines, length) = if way == IVec2::Y { (columns, rows) } else { (rows, columns) };
        for line in lines {
            for run in runs(length.clone(), |along| self.interior.covers(across * line + way * along)) {
                for board in 0..2 {
                    let corner =
                        across.as_vec2() * (line as f32 + 0.5 * board as f32) + (way * run.start).as_vec2();
                    let strip = |width: f32| {
                        let size = across.as_vec2() * width + way.as_vec2() * run.len() as f32;
                        Rect::new(corner.x, corner.y, size.x, size.y)
                    };
                    if chance(line, board, 60) < 0.35 {
                        self.canvas.block(strip(0.5), fade(self.pale, 0.045));
                    }
                    self.canvas.rect(strip(0.04), fade(self.dark, 0.3));
                }
            }
        }
    }

    /// Patches of blocks in a running bond, `courses` to a tile.
    fn masonry(&mut self, courses: i32) {
        let height = 1.0 / courses as f32;
        for tile in self.tiles() {
            let mut random = Random::at(tile.x, tile.y, 61);
            let cover = 1.5 * noise(tile.as_vec2() * 0.3, 62) - 0.3;
            for course in 0..courses {
                let is_shifted = (tile.y * courses + course) % 2 != 0;
                let color = if random.unit() < 0.5 { fade(self.pale, 0.07) } else { fade(self.dark, 0.2) };
                if random.unit() < cover && (!is_shifted || self.interior.covers(tile + IVec2::X)) {
                    let at = tile.as_vec2()
                        + vec2(if is_shifted { 0.5 } else { 0.0 }, course as f32 * height)
                        + 0.03;
                    self.canvas.block(Rect::new(at.x, at.y, 0.94, height - 0.06), color);
                }
            }
        }
    }

    /// Constellations painted on the plaster.
    fn star_chart(&mut self) {
        let star = |tile: IVec2| {
            let mut random = Random::at(tile.x, tile.y, 63);
            let at = tile.as_vec2() + vec2(random.between(0.2, 0.8), random.between(0.2, 0.8));
            (self.interior.covers(tile) && random.unit() < 1.6 * noise(tile.as_vec2() * 0.4, 64) - 0.65)
                .then_some(at)
        };
        let paint = self.interior.world.palette.mote;
        for tile in self.tiles() {
            let Some(at) = star(tile) else { continue };
            self.canvas.speck(at, 0.06, fade(paint, 0.3));
            if let Some(next) =
                [ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)].into_iter().find_map(|step| star(tile + step))
            {
                self.canvas.line(at, next, 0.03, fade(paint, 0.12));
            }
        }
    }

    fn hatching(&mut self) {
        for tile in self.tiles() {
            self.canvas.line(
                tile.as_vec2(),
                tile.as_vec2() + 1.0,
                0.03,
                fade(self.interior.world.palette.mote, 0.14),
            );
        }
    }

    fn posts(&mut self) {
        let interior = self.interior;
        let scenery = interior.world.parts.wall;
        let (columns, rows) = span(interior.world.seen, 2);
        let color = fade(self.dark, 0.55);
        for x in columns.filter(|x| x.rem_euclid(BAY) == BAY / 2 && scenery != Scenery::Plan) {
            for run in
                runs(rows.clone(), |y| interior.covers(ivec2(x - 1, y)) && interior.covers(ivec2(x, y)))
            {
                let top = vec2(x as f32, run.start as f32);
                let height = run.len() as f32;
                if scenery == Scenery::Works {
                    self.girder(top, run.len(), color);
                    continue;
                }
                self.canvas.rect(Rect::new(top.x - 0.2, top.y, 0.4, height), color);
                self.canvas.rect(Rect::new(top.x + 0.2, top.y, 0.05, height), fade(self.pale, 0.1));
                let has_ceiling =
                    [x - 1, x].iter().all(|&x| interior.site(ivec2(x, run.start - 1)) == Site::Ground);
                if has_ceiling && height > 1.0 {
                    self.brackets(top, color);
                }
            }
        }
    }

    /// Where a post meets a ceiling: braces on timber, and the spring of a vault on stone.
    fn brackets(&mut self, top: Vec2, color: Color) {
        let is_timber = matches!(self.interior.world.parts.wall, Scenery::City | Scenery::Sea);
        for side in [-1.0, 1.0] {
            let at = |(x, y): (f32, f32)| top + vec2(x * side, y);
            if is_timber {
                self.canvas.polygon(&[(0.2, 0.75), (0.75, 0.0), (1.0, 0.0), (0.2, 1.08)].map(at), color);
            } else {
                let vault = [(0.2, 0.0), (1.0, 0.0), (0.68, 0.18), (0.43, 0.45), (0.27, 0.8), (0.2, 1.3)];
                self.canvas.polygon(&vault.map(at), color);
            }
        }
    }

    fn girder(&mut self, top: Vec2, rows: usize, color: Color) {
        for side in [-0.36, 0.24] {
            self.canvas.rect(Rect::new(top.x + side, top.y, 0.12, rows as f32), color);
        }
        let zigzag = (0..=2 * rows)
            .map(|step| top + vec2(if step % 2 == 0 { -0.22 } else { 0.22 }, step as f32 / 2.0));
        self.canvas.stroke(&zigzag.collect::<Vec<_>>(), 0.07, color);
    }

    /// A frame wherever the wall stops at open air.
    fn open_ends(&mut self) {
        const WIDTH: f32 = 0.2;
        for tile in self.tiles() {
            let at = tile.as_vec2();
            for (step, edge) in [
                (IVec2::NEG_X, Rect::new(at.x, at.y, WIDTH, 1.0)),
                (IVec2::X, Rect::new(at.x + 1.0 - WIDTH, at.y, WIDTH, 1.0)),
                (IVec2::NEG_Y, Rect::new(at.x, at.y, 1.0, WIDTH)),
                (IVec2::Y, Rect::new(at.x, at.y + 1.0 - WIDTH, 1.0, WIDTH)),
            ] {
                if self.interior.site(tile + step) == Site::Outdoors {
                    self.canvas.block(edge, fade(self.dark, 0.45));
                }
            }
        }
    }
}
