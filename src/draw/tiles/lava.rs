//! Lava: orange and smooth, and always deadly.

use blinkstep::level::{Cell, Tile};
use blinkstep::random::Random;
use blinkstep::theme::DEADLY;
use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::{Stretch, square};
use crate::draw::canvas::{Canvas, Paint, fade, mix, rgb};
use crate::draw::world::{World, chance};

pub const LAVA: Color = rgb(DEADLY);
pub const CREST: Color = rgb(0xffc27a);
pub const DEPTHS: Color = rgb(0xb8300e);
/// How far below its tile's top the surface lies.
const SURFACE: f32 = 0.14;
/// Below this many tiles a pool gets no darker.
const DEEPEST: i32 = 5;

pub fn draw(canvas: &mut Canvas, world: &World, stretch: Stretch) {
    world.unshifted(canvas, |canvas, world| {
        for cell in stretch.cells().map(|cell| cell.shifted(world.origin, 0)) {
            let piece = Piece { world, cell };
            let area = piece.area();
            let is_top = piece.is_top();
            // The shade at each corner is shared with the neighbours, so that a pool of any shape is one gradient.
            let corners = [(area.x, 0, 0), (area.right(), 1, 0), (area.right(), 1, 1), (area.x, 0, 1)];
            let corners =
                corners.map(|(x, right, down)| (vec2(x, area.y + down as f32), piece.shade(right, down)));
            if is_top {
                piece.surface(canvas, [corners[3].1, corners[2].1]);
            } else {
                canvas.quad(corners);
            }
            piece.rim(canvas);
            if !is_top && piece.is_falling() {
                piece.stream(canvas);
            } else {
                piece.current(canvas);
                piece.bubble(canvas);
            }
        }
    });
}

/// It swells and fades slowly along a pool.
pub fn light(world: &World, cell: Cell) -> Color {
    let along = (world.dropped() + cell.x + cell.y) as f32;
    fade(LAVA, 0.95 + 0.1 * (along * 0.6 + world.time * 1.3).sin())
}

/// One tile of lava.
struct Piece<'a> {
    world: &'a World<'a>,
    cell: Cell,
}

impl Piece<'_> {
    fn near(&self, x: i32, y: i32) -> Tile {
        self.world.tile(self.cell.x + x, self.cell.y + y)
    }

    /// Neither lava nor ground.
    fn is_open(&self, x: i32, y: i32) -> bool {
        let tile = self.near(x, y);
        tile != Tile::Lava && !tile.is_fixed() && !tile.is_slope()
    }

    fn is_top(&self) -> bool {
        self.near(0, -1) != Tile::Lava && !self.near(0, -1).is_fixed()
    }

    /// It has air close by on one side or the other.
    fn is_falling(&self) -> bool {
        self.is_open(-1, 0) || self.is_open(1, 0)
    }

    /// It runs on under the ground's rounded corners, and up to a slope's face.
    fn area(&self) -> Rect {
        let [left, right] = [-1, 1].map(|x| match self.near(x, 0) {
            tile if i32::from(tile.slope()) == x => 1.0,
            tile if tile.is_fixed() => 0.25,
            _ => 0.0,
        });
        Rect::new(self.cell.x as f32 - left, self.cell.y as f32, 1.0 + left + right, 1.0)
    }

    /// The colour at a corner. It is darker the more lava lies over it, except by open air.
    fn shade(&self, right: i32, down: i32) -> Color {
        let is_buried = |up: &i32| [right - 1, right].into_iter().all(|x| !self.is_open(x, down - up));
        let has_lava =
            |up: &i32| [right - 1, right].into_iter().any(|x| self.near(x, down - up) == Tile::Lava);
        let depth = (1..=DEEPEST).take_while(|up| is_buried(up) && has_lava(up)).count() as f32;
        mix(LAVA, DEPTHS, depth / (depth + 2.0))
    }

    /// A bright wave, with the heat over it and the rest of the tile under it.
    fn surface(&self, canvas: &mut Canvas, [left, right]: [Color; 2]) {
        let area = self.area();
        let time = self.world.time;
        let pixel = canvas.pixel();
        canvas.sheet([0.0, 0.25, 0.5, 0.75, 1.0].map(|share: f32| {
            let x = area.x + area.w * share;
            let y =
                area.y + SURFACE + 0.045 * (x * 2.1 + time * 2.0).sin() + 0.03 * (x * 3.7 - time * 2.9).sin();
            let ends = |side: i32| self.near(side, 0) != Tile::Lava;
            let inside = if ends(-1) { share } else { 1.0 }.min(if ends(1) { 1.0 - share } else { 1.0 });
            let heat = if self.world.endless { inside } else { 0.0 };
            let lanes = [
                (area.y - 1.3, fade(LAVA, 0.0)),
                (area.y - 0.45, fade(LAVA, 0.1 * heat)),
                (y - pixel, fade(LAVA, 0.36 * heat)),
                (y, CREST),
                (y + 0.08, CREST),
                (y + 0.09 + pixel, LAVA),
                (area.bottom(), mix(left, right, share)),
            ];
            lanes.map(|(y, color)| (vec2(x, y), color))
        }));
    }

    /// A bright edge wherever it meets air at the side or below.
    fn rim(&self, canvas: &mut Canvas) {
        let area = self.area();
        let top = self.cell.y as f32 + if self.is_top() { SURFACE } else { 0.0 };
        let overlap = canvas.pixel() / 2.0;
        for (side, x) in
            [(-1, area.x), (1, area.right())].into_iter().filter(|&(side, _)| self.is_open(side, 0))
        {
            let lanes = [(0.0, 0.35), (0.15, 0.12), (0.6, 0.0)]
                .map(|(out, heat)| (x + side as f32 * out, fade(LAVA, heat)));
            if self.world.endless {
                canvas.sheet([top, area.bottom()].map(|y| lanes.map(|(x, color)| (vec2(x, y), color))));
            }
            let x = x - side as f32 * 0.03;
            canvas.line(vec2(x, top - overlap), vec2(x, area.bottom() + overlap), 0.08, CREST);
        }
        if self.is_open(0, 1) {
            let y = area.bottom() - 0.03;
            canvas.line(vec2(area.x - overlap, y), vec2(area.right() + overlap, y), 0.08, CREST);
        }
    }

    /// Streaks that pour down.
    fn stream(&self, canvas: &mut Canvas) {
        const TAIL: f32 = 1.3;
        let area = square(self.cell);
        for (lane, color) in [(0.28, fade(CREST, 0.7)), (0.5, fade(DEPTHS, 0.6)), (0.72, fade(CREST, 0.5))] {
            let fallen = self.world.time * (2.0 + 1.5 * lane) + 9.0 * (lane + chance(self.cell.x, 0, 20));
            let head = area.y + (fallen - area.y).rem_euclid(1.0 + TAIL);
            let (top, bottom) = ((head - TAIL).max(area.y), head.min(area.bottom()));
            let paint = Paint::vertical(head - TAIL, fade(color, 0.0), head, color);
            canvas.block(Rect::new(area.x + lane - 0.05, top, 0.1, bottom - top), paint);
        }
    }

    /// A darker current that drifts through the row.
    fn current(&self, canvas: &mut Canvas) {
        let area = square(self.cell);
        let time = self.world.time;
        let pixel = canvas.pixel();
        canvas.sheet([0.0, 0.5, 1.0].map(|share| {
            let x = area.x + share;
            let row = area.y * 2.4;
            let y = area.y + 0.68 + 0.08 * (x * 1.3 + row + time * 0.9).sin();
            let half = (0.12 * (x * 1.1 + row - time * 0.5).sin()).max(0.0);
            let tint = fade(DEPTHS, (half * 12.0).min(0.4));
            let lanes = [(-half - pixel, 0.0), (-half, 1.0), (half, 1.0), (half + pixel, 0.0)];
            lanes.map(|(down, share)| (vec2(x, y + down), fade(tint, share)))
        }));
    }

    /// A bubble swells and goes; over the surface an ember rises from it.
    fn bubble(&self, canvas: &mut Canvas) {
        let Cell { x, y } = self.cell;
        let time = self.world.time * 0.45 + chance(x, y, 20);
        let age = time.fract();
        let mut random = Random::at(x, y, time as u64);
        if random.unit() < 0.55 {
            let at = vec2(x as f32 + random.between(0.2, 0.8), y as f32 + 0.85 - 0.4 * age);
            let size = 4.0 * age * (1.0 - age);
            canvas.circle(at, size * random.between(0.06, 0.15), fade(CREST, 0.55));
            if self.is_top() && self.world.endless {
                canvas.speck(vec2(at.x + 0.3 * age * age, y as f32 - 1.5 * age), 0.06 * size, CREST);
            }
        }
    }
}
