//! Whether a player can still finish or die. What one search learns shortens the next.

use std::collections::HashSet;

use super::explore::{Explorer, Grain, has_ended};
use super::work::Work;
use crate::level::Cell;
use crate::sim::{Game, Rect, State};

/// A tile that is stood in, and the room's [layout](State::layout) at the time.
pub(super) type Spot = (Cell, u64);

pub(super) fn spot(state: &State) -> Option<Spot> {
    state.player.grounded.then(|| (state.player.body().cell(), state.layout()))
}

/// Everywhere that a search got to without finding a way out.
pub(super) struct Pocket {
    /// Empty if the player never lands.
    pub spots: HashSet<Spot>,
    pub bounds: Rect,
}

pub(super) enum Escape {
    Found,
    None(Pocket),
    /// The search ran out of budget.
    Unknown(Pocket),
}

pub(super) struct Escapes<'a> {
    pub game: &'a Game,
    work: &'a Work,
    /// From these the player can finish or die.
    pub free: HashSet<Spot>,
    /// These need no further search: they have been reported, or could not be reached or judged.
    pub settled: HashSet<Spot>,
}

impl<'a> Escapes<'a> {
    pub fn new(game: &'a Game, work: &'a Work) -> Self {
        Self { game, work, free: HashSet::new(), settled: HashSet::new() }
    }

    pub fn knows(&self, spot: Spot) -> bool {
        self.free.contains(&spot) || self.settled.contains(&spot)
    }

    pub async fn search(&mut self, from: &State, grain: Grain) -> Escape {
        let mut explorer = Explorer::new(self.game, self.work, from, grain);
        let mut pocket = Pocket { spots: spot(from).into_iter().collect(), bounds: from.player.body() };
        while let Some(state) = explorer.next().await {
            let here = spot(state);
            if has_ended(state) || here.is_some_and(|here| self.free.contains(&here)) {
                self.free.extend(explorer.path().filter_map(spot));
                return Escape::Found;
            }
            pocket.spots.extend(here);
            pocket.bounds = pocket.bounds.union(state.player.body());
        }
        if explorer.is_exhausted() { Escape::None(pocket) } else { Escape::Unknown(pocket) }
    }

    /// Whether the pocket is new, and does not merely lead to one that was settled before.
    pub fn settle(&mut self, pocket: &Pocket) -> bool {
        let is_new = self.settled.is_disjoint(&pocket.spots);
        self.settled.extend(&pocket.spots);
        is_new
    }

    /// A pocket that has a way out after all may still hold a smaller one that has none.
    pub fn reopen_if_left(&mut self, pocket: &Pocket) {
        if !self.free.is_disjoint(&pocket.spots) {
            self.settled.retain(|spot| !pocket.spots.contains(spot));
        }
    }
}
