//! The search's guess at the effort left: to the exit, by way of the doors and any gems that are wanted.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Shared;
use super::field::{Field, FieldBuilder, Heights, TILE};
use super::locks::Locks;
use crate::level::{Cell, Tile};
use crate::sim::{Game, State};

/// A gem's field covers this many tiles round it. Where gems are many they lie close, and small fields will do.
const fn gem_reach(gems: usize) -> i32 {
    if gems <= 256 { 128 } else { 32 }
}

struct Gem {
    cell: Cell,
    /// A guess at the effort from here on.
    onward: u32,
    /// Made when the gem first becomes the next one.
    field: OnceLock<Box<Field>>,
}

pub(super) struct Guide<'a> {
    game: &'a Game,
    heights: Heights,
    exit: Field,
    pub locks: Locks,
    /// Whether the search follows the plan for the keys, which may be wrong.
    pub follows_locks: bool,
    /// In the order in which to fetch them: the furthest from the exit first.
    gems: Vec<Gem>,
    bytes: AtomicUsize,
}

impl<'a> Guide<'a> {
    pub async fn new(shared: &'a Shared) -> Self {
        let game = &shared.game;
        let grid = &shared.game.stage.grid;
        let heights = Heights::new(game, &shared.meter).await;
        let exit = Field::of_map(game, &heights, grid.find(Tile::Exit).collect(), &shared.meter).await;
        let mut cells: Vec<Cell> =
            if shared.options.gems { grid.find(Tile::Gem).collect() } else { Vec::new() };
        cells.sort_by_key(|&cell| exit.at(cell));
        let mut gems: Vec<Gem> = Vec::with_capacity(cells.len());
        for cell in cells {
            shared.meter.count_work(1).await;
            let onward = gems.last().map_or(exit.at(cell), |next| {
                let apart = next.cell.distance(cell) * 2 * TILE;
                next.onward + apart.max(exit.at(cell) - exit.at(next.cell))
            });
            gems.push(Gem { cell, onward: (onward + 10 * TILE).min(1 << 30), field: OnceLock::new() });
        }
        gems.reverse();
        let locks = Locks::new(shared, &heights, &exit).await;
        let bytes = AtomicUsize::new(locks.bytes() + heights.bytes() + exit.bytes() + size_of_val(&gems[..]));
        Self { game, heights, exit, locks, follows_locks: true, gems, bytes }
    }

    /// It grows as the gems' fields are made.
    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    /// How many of the gems that are wanted have been taken.
    pub fn gems_taken(&self, state: &State) -> usize {
        if self.gems.is_empty() { 0 } else { state.props.gems() }
    }

    pub fn has_everything(&self, state: &State) -> bool {
        self.gems_taken(state) == self.gems.len()
    }

    /// The place in the order of the first gem that is still to fetch. Those before `from` are known to be taken.
    pub fn next_gem(&self, state: &State, from: usize) -> usize {
        from + self.gems[from..].iter().take_while(|gem| state.props.is_gone(gem.cell)).count()
    }

    /// `gems_done` is as `from` for [`Self::next_gem`].
    pub fn effort_left(&self, state: &State, gems_done: usize) -> u32 {
        let locks = self.follows_locks.then(|| self.locks.rest(state)).flatten();
        let (to_last_door, cell) = locks.unwrap_or((0, state.player.body().cell()));
        to_last_door + self.effort_from(cell, state, gems_done)
    }

    fn effort_from(&self, cell: Cell, state: &State, gems_done: usize) -> u32 {
        let next = self.next_gem(state, gems_done);
        let Some(gem) = self.gems.get(next) else { return self.exit.at(cell) };
        let field = gem.field.get_or_init(|| {
            let mut builder =
                FieldBuilder::new(self.game, &self.heights, vec![gem.cell], gem_reach(self.gems.len()));
            builder.advance(usize::MAX);
            self.bytes.fetch_add(builder.field.bytes(), Ordering::Relaxed);
            Box::new(builder.field)
        });
        let out_of_turn = self.gems_taken(state).saturating_sub(next) as u32;
        (field.at(cell) + gem.onward).saturating_sub(out_of_turn * 5 * TILE)
    }
}
