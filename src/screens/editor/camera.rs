//! Which part of the map the editor shows.

use blinkstep::level::edit::{Area, Document};
use blinkstep::level::{Cell, Grid, Tile};
use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::view::View;
use crate::ui::{Cut, scaled};

/// Left, right, top and bottom, as the way that each faces.
pub const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// Layout units to a tile: the most for a fitted map, the least to start with, and the most of all.
const FITTED: f32 = 40.0;
const LEGIBLE: f32 = 6.0;
const CLOSEST: f32 = 96.0;

pub fn point(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

pub fn bounds(area: Area) -> Rect {
    Rect::new(area.x as f32, area.y as f32, area.width as f32, area.height as f32)
}

pub struct Camera {
    pub view: View,
    /// Logical pixels to a layout unit.
    pub scale: f32,
    /// It keeps the whole map in view until the person moves it. `None` before the first frame.
    fitted: Option<bool>,
    origin: Cell,
}

impl Default for Camera {
    fn default() -> Self {
        let view = View { area: Rect::default(), center: Vec2::ZERO, zoom: 1.0 };
        Self { view, scale: 1.0, fitted: None, origin: Cell::default() }
    }
}

impl Camera {
    /// Follows the window and the map's size. `area` is in layout units.
    pub fn update(&mut self, area: Rect, scale: f32, document: &Document) {
        let grid = document.grid();
        let origin = document.origin();
        self.view.area = scaled(area, scale);
        self.scale = scale;
        self.view.center += point(origin) - point(std::mem::replace(&mut self.origin, origin));
        let whole = self.whole(grid);
        if self.fitted.is_none() && whole.zoom < LEGIBLE * scale {
            self.view.zoom = 0.0;
            self.show(grid.find(Tile::Start).next().unwrap_or_default());
        }
        if *self.fitted.get_or_insert(true) {
            self.view = whole;
        }
        self.view.center = self.view.center.clamp(Vec2::ZERO, bounds(Area::of(grid)).size());
    }

    /// With room round it for the grips and the hint.
    fn whole(&self, grid: &Grid) -> View {
        let view = View::whole(self.view.area.inset(36.0 * self.scale, 64.0 * self.scale), grid);
        View { area: self.view.area, zoom: view.zoom.min(FITTED * self.scale), ..view }
    }

    pub fn fit(&mut self) {
        self.fitted = Some(true);
    }

    /// By logical pixels.
    pub fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.view.center += by / self.view.zoom;
            self.fitted = Some(false);
        }
    }

    /// The map stays still under `anchor`.
    pub fn zoom(&mut self, factor: f32, anchor: Vec2, grid: &Grid) {
        let held = self.view.to_tiles(anchor);
        self.view.zoom = (self.view.zoom * factor).min(CLOSEST * self.scale).max(self.whole(grid).zoom / 3.0);
        self.view.center = self.view.center + held - self.view.to_tiles(anchor);
        self.fitted = Some(false);
    }

    /// Brings a tile into view, if it is not there or too small to see.
    pub fn show(&mut self, cell: Cell) {
        if self.view.zoom < LEGIBLE * self.scale || !self.view.visible().inset(1.0, 1.0).contains(point(cell))
        {
            self.view.zoom = self.view.zoom.max(24.0 * self.scale);
            self.view.center = point(cell) + 0.5;
            self.fitted = Some(false);
        }
    }

    pub fn cell_at(&self, at: Vec2) -> Cell {
        let limit = Vec2::splat(3.0 * Grid::MAX_SIDE as f32);
        let tiles = self.view.to_tiles(at).floor().clamp(-limit, limit);
        Cell::new(tiles.x as i32, tiles.y as i32)
    }

    /// A place on the map in layout units.
    pub fn place(&self, tiles: Vec2) -> Vec2 {
        self.view.to_screen(tiles) / self.scale
    }

    /// The grip that moves a side of `area`, in logical pixels: outside the middle of what shows of that side.
    pub fn grip(&self, area: Area, (x, y): (i32, i32)) -> Rect {
        let map = bounds(area);
        let facing = vec2(x as f32, y as f32);
        let middle = map.intersect(self.view.visible()).unwrap_or(map).center();
        let edge = Vec2::select(facing.cmpeq(Vec2::ZERO), middle, map.center() + facing * map.size() / 2.0);
        let size = if x == 0 { vec2(64.0, 24.0) } else { vec2(24.0, 64.0) } * self.scale;
        let corner = self.view.to_screen(edge) + facing * 14.0 * self.scale - size / 2.0;
        Rect::new(corner.x, corner.y, size.x, size.y)
    }
}
