//! Things that move on a fixed track, listed by square blocks of tiles so that far ones cost nothing.

use super::fixed::{ONE, Rect, tile};
use crate::level::{Cell, Grid};

/// The side of a block, in tiles.
const BLOCK: i32 = 8;

#[derive(Debug)]
pub struct ByBlock<T> {
    all: Vec<T>,
    columns: i32,
    /// Places in `all`.
    blocks: Vec<Vec<u32>>,
}

impl<T> ByBlock<T> {
    /// Lists each thing in the blocks within `reach` tiles of its `bounds`.
    pub(super) fn new(grid: &Grid, all: Vec<T>, reach: i32, bounds: impl Fn(&T) -> Rect) -> Self {
        let columns = grid.width() / BLOCK + 1;
        let mut blocks: Vec<Vec<u32>> = Vec::new();
        for (number, thing) in all.iter().enumerate() {
            let near = bounds(thing).inset(-reach * ONE, -reach * ONE);
            for row in tile(near.top).max(0) / BLOCK..=tile(near.bottom - 1) / BLOCK {
                for column in tile(near.left).max(0) / BLOCK..=(tile(near.right - 1) / BLOCK).min(columns - 1)
                {
                    let index = (row * columns + column) as usize;
                    blocks.resize(blocks.len().max(index + 1), Vec::new());
                    blocks[index].push(number as u32);
                }
            }
        }
        Self { all, columns, blocks }
    }

    /// Those that may be within reach of `cell`.
    pub fn by(&self, cell: Cell) -> impl Iterator<Item = &T> {
        let index = (cell.y / BLOCK * self.columns + cell.x / BLOCK) as usize;
        let numbers = self.blocks.get(index).map_or(&[][..], Vec::as_slice);
        numbers.iter().map(|&number| &self.all[number as usize])
    }
}

impl<T> std::ops::Deref for ByBlock<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.all
    }
}
