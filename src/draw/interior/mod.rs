//! The back wall of whatever is indoors. It is lighter than the ground and has no lit edge, so it never looks solid.

mod pattern;
mod windows;

use std::ops::Range;

use blinkstep::level::{Grid, Tile};
use blinkstep::theme::Scenery;
use macroquad::color::Color;
use macroquad::math::{IVec2, Rect, Vec2, ivec2};

use super::canvas::{Canvas, mix};
use super::light::Lights;
use super::view::span;
use super::world::World;
pub use windows::BAY;
use windows::Window;

/// The share of a light that the wall takes up.
const SHEEN: f32 = 0.42;
/// No window or its light reaches further than this from one of its tiles.
const MARGIN: i32 = 3;
const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    Outdoors,
    Ground,
    Wall,
    Window,
}

pub struct Interior<'a> {
    world: &'a World<'a>,
    lights: &'a Lights,
    columns: Range<i32>,
    rows: Range<i32>,
    /// Empty if nothing in view is indoors.
    sites: Vec<Site>,
    windows: Vec<Window>,
}

impl<'a> Interior<'a> {
    pub fn new(world: &'a World, lights: &'a Lights) -> Self {
        let (columns, rows) = span(world.seen, MARGIN);
        let mut interior = Self { world, lights, columns, rows, sites: Vec::new(), windows: Vec::new() };
        if has_indoor_air(world) {
            let columns = &interior.columns;
            let tiles = interior.rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
            interior.sites = tiles.map(|(x, y)| site(world, x, y)).collect();
            interior.windows = windows::place(&interior);
            interior.cut_windows();
        }
        interior
    }

    fn cut_windows(&mut self) {
        for tile in self.windows.iter().flat_map(Window::tiles) {
            if let Some(index) = self.index(tile) {
                self.sites[index] = Site::Window;
            }
        }
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        let is_inside =
            !self.sites.is_empty() && self.columns.contains(&tile.x) && self.rows.contains(&tile.y);
        is_inside.then(|| {
            (tile.y - self.rows.start) as usize * self.columns.len() + (tile.x - self.columns.start) as usize
        })
    }

    fn site(&self, tile: IVec2) -> Site {
        self.index(tile).map_or(Site::Outdoors, |index| self.sites[index])
    }

    fn is_indoors(&self, tile: IVec2) -> bool {
        matches!(self.site(tile), Site::Wall | Site::Window)
    }

    /// Whether nothing of the backdrop shows in this tile.
    pub fn covers(&self, tile: IVec2) -> bool {
        self.site(tile) == Site::Wall
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if self.sites.is_empty() {
            return;
        }
        self.wall(canvas);
        if self.world.is_close(canvas) || !self.world.endless {
            pattern::draw(canvas, self);
        }
        for window in &self.windows {
            window.draw(canvas, self);
        }
    }

    fn wall(&self, canvas: &mut Canvas) {
        let (columns, rows) = span(self.world.seen, 0);
        for y in rows {
            for run in runs(columns.clone(), |x| self.covers(ivec2(x, y))) {
                let section =
                    |x| [ivec2(x, y), ivec2(x, y + 1)].map(|corner| (corner.as_vec2(), self.color(corner)));
                canvas.sheet((run.start..=run.end).map(section));
            }
            for tile in columns.clone().map(|x| ivec2(x, y)).filter(|&tile| self.site(tile) == Site::Ground) {
                self.behind_corners(canvas, tile);
            }
        }
    }

    /// The wall shows past the ground's rounded corners.
    fn behind_corners(&self, canvas: &mut Canvas, tile: IVec2) {
        const SIZE: f32 = 0.25;
        for corner in CORNERS {
            let out = corner * 2 - 1;
            if self.is_indoors(tile + out * IVec2::X) && self.is_indoors(tile + out * IVec2::Y) {
                let at = tile.as_vec2() + corner.as_vec2() * (1.0 - SIZE);
                canvas.block(Rect::new(at.x, at.y, SIZE, SIZE), self.color(tile + corner));
            }
        }
    }

    /// The wall's colour where four tiles meet. It is in shadow under a ceiling.
    fn color(&self, corner: IVec2) -> Color {
        let palette = &self.world.palette;
        let ground = |x, y| f32::from(self.site(corner + ivec2(x, y)) == Site::Ground);
        let shadow = 0.15 * (ground(-1, -1) + ground(0, -1)) + 0.04 * (ground(-1, -2) + ground(0, -2));
        // Where the nearest silhouettes are almost as dark as the ground, the wall takes after further ones.
        let plaster = match self.world.parts.wall {
            Scenery::Works => mix(palette.middle, palette.far, 0.75),
            Scenery::Peaks => palette.middle,
            _ => mix(palette.near, palette.middle, 0.3),
        };
        let plain = mix(plaster, palette.decor, shadow);
        self.lights.shine(plain, corner, SHEEN)
    }

    fn color_between(&self, at: Vec2) -> Color {
        let [top_left, top_right, bottom_right, bottom_left] =
            CORNERS.map(|step| self.color(at.floor().as_ivec2() + step));
        let part = at - at.floor();
        mix(mix(top_left, top_right, part.x), mix(bottom_left, bottom_right, part.x), part.y)
    }
}

fn site(world: &World, x: i32, y: i32) -> Site {
    if world.ground(x, y).is_fixed() {
        Site::Ground
    } else if world.is_indoors(x, y) {
        Site::Wall
    } else {
        Site::Outdoors
    }
}

/// Whether there is any near enough to put a tile in view indoors.
fn has_indoor_air(world: &World) -> bool {
    let grid = world.grid;
    let (columns, rows) = span(world.seen.offset(Vec2::NEG_X * world.origin as f32), 0);
    let near = |range: Range<i32>, size: i32| {
        let reach = Grid::INDOOR_REACH + MARGIN;
        (range.start.min(size) - reach).max(0)..(range.end.max(0) + reach).min(size)
    };
    let columns = near(columns, grid.width());
    near(rows, grid.height())
        .any(|y| grid.row(y)[columns.start as usize..columns.end as usize].contains(&Tile::Indoors))
}

/// The unbroken parts of `range` that pass `test`.
fn runs(mut range: Range<i32>, test: impl Fn(i32) -> bool) -> impl Iterator<Item = Range<i32>> {
    std::iter::from_fn(move || {
        let limit = range.end;
        let start = range.find(|&place| test(place))?;
        Some(start..range.find(|&place| !test(place)).unwrap_or(limit))
    })
}
