//! Windows in a back wall: holes through which the backdrop shows.

use std::f32::consts::PI;

use blinkstep::level::Tile;
use blinkstep::theme::Scenery;
use macroquad::math::{IVec2, Vec2, ivec2, vec2};

use super::{Interior, runs};
use crate::draw::canvas::{Canvas, fade, mix};

/// Columns from one window to the next. A post stands halfway between.
pub const BAY: i32 = 6;
/// A wall is laid out this many rows at a time, so that its windows do not depend on where the view ends.
const STOREY: i32 = 64;
/// The wall that is left round the opening, within the window's tiles.
const BORDER: f32 = 0.2;
const STEPS: usize = 12;

pub struct Window {
    corner: IVec2,
    size: IVec2,
    /// Rows of bare wall below it, on which its light falls.
    below: i32,
}

/// Windows are spread evenly up each stretch of wall that has a tile to spare on both sides of them.
pub fn place(interior: &Interior) -> Vec<Window> {
    let world = interior.world;
    let half = if world.parts.wall == Scenery::Works { 2 } else { 1 };
    let mut windows = Vec::new();
    for x in interior.columns.clone().filter(|x| x.rem_euclid(BAY) == 0) {
        if !interior.rows.clone().any(|y| interior.covers(ivec2(x, y))) {
            continue;
        }
        let is_clear = |y| (x - half..x + half).all(|x| world.tile(x, y) != Tile::Lava);
        let fits = |y| (x - half - 1..=x + half).all(|x| world.is_indoors(x, y)) && is_clear(y);
        for storey in interior.rows.start.div_euclid(STOREY)..=interior.rows.end.div_euclid(STOREY) {
            let rows = storey * STOREY..((storey + 1) * STOREY).min(world.grid.height());
            for wall in runs(rows.start.max(0)..rows.end, fits).filter(|wall| wall.len() >= 3) {
                let count = ((wall.end - wall.start + 2) / 8).max(1);
                let pitch = (wall.end - wall.start) / count;
                let is_round =
                    world.parts.wall == Scenery::Sea || (world.parts.wall == Scenery::Peaks && pitch < 6);
                let height = if is_round { 2 } else { (pitch - 2).clamp(2, 4) };
                let above = (pitch - height) / 2;
                windows.extend((0..count).map(|number| Window {
                    corner: ivec2(x - half, wall.start + number * pitch + above),
                    size: ivec2(2 * half, height),
                    below: pitch - height - above,
                }));
            }
        }
    }
    windows.retain(|window| window.tiles().any(|tile| interior.index(tile).is_some()));
    windows
}

impl Window {
    pub fn tiles(&self) -> impl Iterator<Item = IVec2> + use<> {
        let Self { corner, size, .. } = *self;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + ivec2(x, y)))
    }

    /// The top and bottom of the opening, from -1 at its left to 1 at its right.
    fn opening(&self, scenery: Scenery, across: f32) -> [Vec2; 2] {
        let half = self.size.as_vec2() / 2.0 - BORDER;
        let middle = self.corner.as_vec2() + self.size.as_vec2() / 2.0;
        let round = 1.0 - (1.0 - across * across).max(0.0).sqrt();
        let (top, bottom) = match scenery {
            Scenery::City => (0.8 * round, 0.0),
            Scenery::Garden => (0.55 * round + 0.55 * across.abs(), 0.0),
            Scenery::Works => (0.4 * across * across, 0.0),
            Scenery::Peaks | Scenery::Sea | Scenery::Depths => (0.8 * round, 0.8 * round),
            Scenery::Plan => (0.0, 0.0),
        };
        [middle + vec2(across * half.x, top - half.y), middle + vec2(across * half.x, half.y - bottom)]
    }

    pub fn draw(&self, canvas: &mut Canvas, interior: &Interior) {
        let scenery = interior.world.parts.wall;
        let palette = &interior.world.palette;
        let edge: [[Vec2; 2]; STEPS + 1] =
            std::array::from_fn(|step| self.opening(scenery, -(step as f32 * PI / STEPS as f32).cos()));
        self.surround(canvas, interior, &edge);
        self.daylight(canvas, interior);
        let frame = mix(palette.decor, palette.near, 0.25);
        let panes = if scenery == Scenery::Works { 5 } else { 2 };
        for bar in (1..panes).filter(|_| scenery != Scenery::Sea) {
            let [top, bottom] = self.opening(scenery, 2.0 * bar as f32 / panes as f32 - 1.0);
            canvas.line(top, bottom, 0.07, frame);
        }
        let [left, right] = [edge[0][0].x, edge[STEPS][0].x];
        for row in (1..self.size.y).filter(|_| scenery != Scenery::Sea) {
            let y = (self.corner.y + row) as f32;
            canvas.line(vec2(left, y), vec2(right, y), 0.06, frame);
        }
        let mut outline: Vec<Vec2> =
            edge.iter().map(|it| it[0]).chain(edge.iter().rev().map(|it| it[1])).collect();
        outline.dedup_by(|one, other| one.distance(*other) < 0.01);
        outline.pop_if(|last| last.distance(edge[0][0]) < 0.01);
        canvas.outline(&outline, 0.17, frame);
        if scenery == Scenery::Sea {
            let middle = (self.corner + self.size / 2).as_vec2();
            for rivet in 0..8 {
                canvas.speck(middle + Vec2::from_angle(rivet as f32 * PI / 4.0) * 0.8, 0.04, palette.far);
            }
        }
    }

    /// The wall between the opening and the edges of the window's tiles.
    fn surround(&self, canvas: &mut Canvas, interior: &Interior, edge: &[[Vec2; 2]; STEPS + 1]) {
        let low = self.corner.as_vec2();
        let high = low + self.size.as_vec2();
        let shaded = |at: Vec2| (at, interior.color_between(at));
        canvas.sheet(edge.map(|[top, _]| [vec2(top.x, low.y), top].map(shaded)));
        canvas.sheet(edge.map(|[_, bottom]| [bottom, vec2(bottom.x, high.y)].map(shaded)));
        for left in [low.x, high.x - BORDER] {
            canvas.sheet(
                (0..=self.size.y)
                    .map(|row| [left, left + BORDER].map(|x| shaded(vec2(x, low.y + row as f32)))),
            );
        }
    }

    /// A slanting shaft of the sky's light.
    fn daylight(&self, canvas: &mut Canvas, interior: &Interior) {
        let light = mix(interior.world.palette.orb, interior.world.palette.sky_low, 0.4);
        let half = self.size.x as f32 / 2.0 - BORDER;
        let sill = self.corner.as_vec2() + self.size.as_vec2() * vec2(0.5, 1.0) - Vec2::Y * BORDER;
        let length = (self.below as f32 + BORDER).min(3.0);
        let sections = [(-0.9, 0.0), (-0.1, 0.15), (length, 0.0)].map(|(down, strength): (f32, f32)| {
            let middle = sill + vec2(-0.3 * (down + 0.5), down);
            [(-1.15, 0.0), (-0.9, 1.0), (0.9, 1.0), (1.15, 0.0)]
                .map(|(across, share)| (middle + Vec2::X * across * half, fade(light, strength * share)))
        });
        canvas.sheet(sections);
    }
}
