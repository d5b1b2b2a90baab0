//! The search's guess at the effort left: to the exit, by way of any gems that are wanted.

use std::sync::OnceLock;

use super::Shared;
use super::field::{Field, FieldBuilder, Heights, TILE};
use crate::level::{Cell, Grid, Tile};
use crate::sim::{Game, State};

/// A gem's field covers this many tiles round it.
const GEM_REACH: i32 = 128;

struct Gem {
    cell: Cell,
    /// A guess at the effort from here on.
    onward: u32,
    /// Made when the gem first becomes the next one.
    field: OnceLock<Field>,
}

pub(super) struct Guide<'a> {
    game: &'a Game,
    heights: Heights,
    exit: Field,
    /// In the order in which to fetch them: the furthest from the exit first.
    gems: Vec<Gem>,
}

impl<'a> Guide<'a> {
    pub async fn new(shared: &'a Shared) -> Self {
        let game = &shared.game;
        let grid = &shared.game.stage.grid;
        let heights = Heights::new(game, &shared.meter).await;
        let mut builder =
            FieldBuilder::new(game, &heights, grid.find(Tile::Exit).collect(), Grid::MAX_SIDE as i32);
        while builder.advance(4096) {
            shared.meter.count_work(4096).await;
        }
        let exit = builder.field;
        let mut cells: Vec<Cell> =
            if shared.options.gems { grid.find(Tile::Gem).collect() } else { Vec::new() };
        cells.sort_by_key(|&cell| exit.at(cell));
        let mut gems: Vec<Gem> = Vec::new();
        for cell in cells {
            let onward = gems.last().map_or(exit.at(cell), |next| {
                let apart = (next.cell.x.abs_diff(cell.x) + next.cell.y.abs_diff(cell.y)) * 2 * TILE;
                next.onward + apart.max(exit.at(cell) - exit.at(next.cell))
            });
            gems.push(Gem { cell, onward: (onward + 10 * TILE).min(1 << 30), field: OnceLock::new() });
        }
        gems.reverse();
        Self { game, heights, exit, gems }
    }

    /// How many of the gems that are wanted have been taken.
    pub fn gems_taken(&self, state: &State) -> usize {
        if self.gems.is_empty() { 0 } else { state.props.gems() }
    }

    pub fn has_everything(&self, state: &State) -> bool {
        self.gems_taken(state) == self.gems.len()
    }

    /// `cell` is where the player is.
    pub fn effort_left(&self, state: &State, cell: Cell) -> u32 {
        let Some(next) = self.gems.iter().position(|gem| !state.props.is_gone(gem.cell)) else {
            return self.exit.at(cell);
        };
        let gem = &self.gems[next];
        let field = gem.field.get_or_init(|| {
            let mut builder = FieldBuilder::new(self.game, &self.heights, vec![gem.cell], GEM_REACH);
            builder.advance(usize::MAX);
            builder.field
        });
        let out_of_turn = (self.gems_taken(state) - next) as u32;
        (field.at(cell) + gem.onward).saturating_sub(out_of_turn * 5 * TILE)
    }
}
