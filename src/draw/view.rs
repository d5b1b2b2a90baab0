//! Which part of a map is shown, how large, and where in the window.

use std::ops::Range;

use blinkstep::anim::VIEW;
use blinkstep::level::Grid;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::canvas::Canvas;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The part of the window, in logical pixels.
    pub area: Rect,
    /// The point of the map, in tiles, at the middle of `area`.
    pub center: Vec2,
    /// Logical pixels to a tile.
    pub zoom: f32,
}

impl View {
    /// The game's view. It is whole in an area of any shape, and the spare room shows more of the world.
    pub fn game(area: Rect, center: Vec2) -> Self {
        Self::fitting(area, center, VIEW)
    }

    /// All of a map.
    pub fn whole(area: Rect, grid: &Grid) -> Self {
        let size = vec2(grid.width() as f32, grid.height() as f32);
        Self::fitting(area, size / 2.0, size.max(Vec2::ONE))
    }

    /// The largest view that shows this many tiles each way.
    pub fn fitting(area: Rect, center: Vec2, tiles: Vec2) -> Self {
        Self { area, center, zoom: (area.size().max(Vec2::ONE) / tiles).min_element() }
    }

    pub fn to_screen(self, tiles: Vec2) -> Vec2 {
        self.area.center() + (tiles - self.center) * self.zoom
    }

    pub fn to_tiles(self, screen: Vec2) -> Vec2 {
        self.center + (screen - self.area.center()) / self.zoom
    }

    /// What is shown, in tiles.
    pub fn visible(self) -> Rect {
        let corner = self.to_tiles(self.area.point());
        let size = self.area.size() / self.zoom;
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// From tiles to logical pixels.
    pub fn transform(self) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.zoom), 0.0, self.to_screen(Vec2::ZERO))
    }

    /// Runs `draw` in tiles, cut to the view's area.
    pub fn inside<T>(self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas) -> T) -> T {
        canvas.clipped(self.area, |canvas| canvas.transformed(self.transform(), draw))
    }
}

/// The columns and rows of the tiles that lie within `margin` tiles of `area`.
pub fn span(area: Rect, margin: i32) -> (Range<i32>, Range<i32>) {
    let range = |low: f32, high: f32| low.floor() as i32 - margin..high.ceil() as i32 + margin;
    (range(area.x, area.right()), range(area.y, area.bottom()))
}
