//! Where a search has been.

use std::fmt::Write;

use crate::level::{Cell, Grid};

/// The most of a map that is printed.
const PRINTED: (i32, i32) = (160, 60);

#[derive(Clone, Debug)]
pub struct Reach {
    width: i32,
    visited: Vec<bool>,
    /// With how far from the goal it is.
    closest: Option<(u32, Cell)>,
}

impl Reach {
    pub(super) fn new(grid: &Grid) -> Self {
        Self {
            width: grid.width(),
            visited: vec![false; (grid.width() * grid.height()) as usize],
            closest: None,
        }
    }

    pub(super) fn visit(&mut self, cell: Cell, distance: u32) {
        let Some(visited) = self.visited.get_mut((cell.y * self.width + cell.x) as usize) else { return };
        *visited = true;
        if self.closest.is_none_or(|(least, _)| distance < least) {
            self.closest = Some((distance, cell));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.visited.len()
    }

    /// Whether the body's centre has been in this tile.
    pub fn has(&self, cell: Cell) -> bool {
        let index =
            usize::try_from(cell.y * self.width + cell.x).ok().filter(|_| (0..self.width).contains(&cell.x));
        index.is_some_and(|index| self.visited.get(index) == Some(&true))
    }

    /// The closest approach to the goal.
    pub fn closest(&self) -> Option<Cell> {
        self.closest.map(|(_, cell)| cell)
    }

    /// The map with `:` in the air that was reached and `@` at the closest approach. Of a big map, the part round that.
    pub fn draw(&self, grid: &Grid) -> String {
        let centre = self.closest().unwrap_or_default();
        let span = |centre: i32, most: i32, size: i32| {
            let first = (centre - most / 2).min(size - most).max(0);
            first..size.min(first + most)
        };
        let columns = span(centre.x, PRINTED.0, grid.width());
        let rows = span(centre.y, PRINTED.1, grid.height());
        let mut map = String::new();
        for y in rows.clone() {
            map.extend(columns.clone().map(|x| Cell::new(x, y)).map(|cell| match grid.at(cell) {
                _ if Some(cell) == self.closest() => '@',
                tile if tile.air().is_some() && self.has(cell) => ':',
                tile => tile.glyph(),
            }));
            map.push('\n');
        }
        let _ = write!(map, ": reached   @ closest approach, at column {}, row {}", centre.x, centre.y);
        if grid.width() > PRINTED.0 || grid.height() > PRINTED.1 {
            let _ = write!(map, " (the map is shown from column {}, row {})", columns.start, rows.start);
        }
        map
    }
}
