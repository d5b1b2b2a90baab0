//! Rectangles and lines of tiles.

use std::ops::Range;

use crate::level::{Cell, Grid, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self::between(cell, cell)
    }
}

impl Area {
    /// With these two tiles in opposite corners.
    pub fn between(one: Cell, other: Cell) -> Self {
        let (width, height) = ((one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1);
        Self { x: one.x.min(other.x), y: one.y.min(other.y), width, height }
    }

    pub fn of(grid: &Grid) -> Self {
        Self { x: 0, y: 0, width: grid.width(), height: grid.height() }
    }

    pub fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn columns(self) -> Range<i32> {
        self.x..self.x + self.width
    }

    pub fn rows(self) -> Range<i32> {
        self.y..self.y + self.height
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    pub fn shifted(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// With the side that faces `(x, y)` moved outwards by `tiles`.
    pub fn grown(self, (x, y): (i32, i32), tiles: i32) -> Self {
        let (width, height) = (self.width + x.abs() * tiles, self.height + y.abs() * tiles);
        Self { width, height, ..self.shifted(x.min(0) * tiles, y.min(0) * tiles) }
    }

    /// The part that lies in the map.
    pub fn within(self, grid: &Grid) -> Option<Self> {
        let (x, y) = (self.x.max(0), self.y.max(0));
        let width = self.columns().end.min(grid.width()) - x;
        let height = self.rows().end.min(grid.height()) - y;
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }

    /// These tiles of `grid` as a grid of their own. Outside it, `beyond` is given the nearest tile of its edge.
    pub(super) fn cut(self, grid: &Grid, beyond: impl Fn(Tile) -> Tile) -> Result<Grid, String> {
        let mut piece = Grid::new(self.width as usize, self.height as usize)?;
        for y in self.rows() {
            let row = grid.row(y.clamp(0, grid.height() - 1));
            for (tile, x) in piece.row_mut(y - self.y).iter_mut().zip(self.x..) {
                let nearest = row[x.clamp(0, grid.width() - 1) as usize];
                *tile = if grid.contains(x, y) { nearest } else { beyond(nearest) };
            }
        }
        Ok(piece)
    }
}

/// The tiles from one to another, both included, each touching the one before.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (x, y) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
    let steps = x.abs().max(y.abs());
    let share = move |whole: i64, step: i64| (2 * whole * step + steps).div_euclid(2 * steps.max(1)) as i32;
    (0..=steps).map(move |step| from.shifted(share(x, step), share(y, step)))
}
