//! Undo and redo. A change holds what it displaced, so making it a second time takes it back.

use std::mem::{swap, take};
use std::ops::Range;
use std::sync::Arc;

use super::source_text::SourceText;
use crate::level::{Cell, Grid, Level, Tile};

/// All that an edit can change.
#[derive(Clone, Debug)]
pub struct Contents {
    pub level: Level,
    pub source_text: Arc<SourceText>,
    pub origin: Cell,
}

#[derive(Clone, Debug)]
pub enum Change {
    /// Part of a row that is all one tile, before and after.
    Run {
        y: u16,
        columns: Range<u16>,
        tile: Tile,
    },
    /// Everything but the grid.
    Header(Box<Level>),
    Contents(Box<Contents>),
}

impl Change {
    fn exchange(&mut self, contents: &mut Contents) {
        match self {
            Self::Run { y, columns, tile } => {
                let run =
                    &mut contents.level.grid.row_mut((*y).into())[columns.start.into()..columns.end.into()];
                let displaced = run[0];
                run.fill(*tile);
                *tile = displaced;
            }
            Self::Header(other) => {
                swap(&mut contents.level, other);
                swap(&mut contents.level.grid, &mut other.grid);
            }
            Self::Contents(other) => swap(contents, other),
        }
    }
}

#[derive(Clone, Debug)]
struct Step {
    version: u64,
    changes: Vec<Change>,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    open: Vec<Change>,
    done: Vec<Step>,
    undone: Vec<Step>,
    versions: u64,
}

impl History {
    pub fn version(&self) -> u64 {
        self.done.last().map_or(0, |step| step.version)
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn apply(&mut self, contents: &mut Contents, mut change: Change) {
        change.exchange(contents);
        self.open.push(change);
    }

    /// The columns and the row are in the map.
    pub fn paint(&mut self, grid: &mut Grid, y: i32, columns: Range<i32>, tile: Tile) {
        let row = &mut grid.row_mut(y)[columns.start as usize..columns.end as usize];
        let column = |offset: usize| columns.start as u16 + offset as u16;
        self.open.extend(runs(row).filter(|run| run.1 != tile).map(|(run, tile)| Change::Run {
            y: y as u16,
            columns: column(run.start)..column(run.end),
            tile,
        }));
        row.fill(tile);
    }

    pub fn commit(&mut self) {
        if self.is_open() {
            self.versions += 1;
            self.done.push(Step { version: self.versions, changes: take(&mut self.open) });
            self.undone.clear();
        }
    }

    pub fn cancel(&mut self, contents: &mut Contents) {
        self.open.drain(..).rev().for_each(|mut change| change.exchange(contents));
    }

    pub fn undo(&mut self, contents: &mut Contents) {
        self.commit();
        if let Some(mut step) = self.done.pop() {
            step.changes.iter_mut().rev().for_each(|change| change.exchange(contents));
            self.undone.push(step);
        }
    }

    pub fn redo(&mut self, contents: &mut Contents) {
        self.commit();
        if let Some(mut step) = self.undone.pop() {
            step.changes.iter_mut().for_each(|change| change.exchange(contents));
            self.done.push(step);
        }
    }
}

/// How many tiles are like the first. Whole blocks are compared at once, which the compiler does in parallel.
pub fn run_length(tiles: &[Tile]) -> usize {
    const BLOCK: usize = 32;
    let Some(&first) = tiles.first() else { return 0 };
    let alike = |block: &&[Tile; BLOCK]| block.iter().fold(true, |all, &tile| all & (tile == first));
    let blocks =
        if tiles.get(1) == Some(&first) { tiles.as_chunks().0.iter().take_while(alike).count() } else { 0 };
    blocks * BLOCK + tiles[blocks * BLOCK..].iter().take_while(|&&tile| tile == first).count()
}

/// Each stretch of like tiles.
pub fn runs(tiles: &[Tile]) -> impl Iterator<Item = (Range<usize>, Tile)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        let tile = *tiles.get(end)?;
        end += run_length(&tiles[start..]);
        Some((start..end, tile))
    })
}
