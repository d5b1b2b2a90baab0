//! Ways from the start to somewhere other than the exit.

use super::alter;
use super::explore::{Explorer, Grain, has_ended};
use super::work::Work;
use crate::level::{Cell, Tile};
use crate::sim::{Game, Input, State};

/// Ticks after which each search for a tile gives up.
const PATIENCE: u64 = 1_000_000;

/// Inputs from the start of a room, and where they lead.
#[derive(Clone)]
pub(super) struct Journey {
    pub inputs: Vec<Input>,
    pub state: State,
}

impl Journey {
    pub fn start(game: &Game) -> Self {
        Self { inputs: Vec::new(), state: game.state.clone() }
    }

    /// As much of `route` as it takes to get to a state that `is_there`.
    pub async fn along(
        game: &Game,
        work: &Work,
        route: &[Input],
        is_there: impl Fn(&State) -> bool,
    ) -> Option<Self> {
        let state = work.play(game, route, &is_there).await;
        let has_arrived = is_there(&state) && !has_ended(&state);
        has_arrived.then(|| Self { inputs: route[..state.tick as usize].to_vec(), state })
    }

    /// To a state in or by `cell` that `is_there`.
    pub async fn to(game: &Game, work: &Work, cell: Cell, is_there: impl Fn(&State) -> bool) -> Option<Self> {
        // The solver only knows how to find an exit, so the exit is moved.
        let exits = game.stage.grid.find(Tile::Exit).map(|exit| (exit, Tile::Lava));
        let moved = alter::with_tiles(game, work, exits.chain([(cell, Tile::Exit)])).await;
        let route = work.solve(&moved, PATIENCE).await.unwrap_or_default();
        let near = Self::start(game).then(game, work, &route).await.unwrap_or_else(|| Self::start(game));
        near.on_to(game, work, cell, is_there).await
    }

    /// `None` if the player dies or finishes.
    pub async fn then(&self, game: &Game, work: &Work, inputs: &[Input]) -> Option<Self> {
        let state = work.play(&alter::at(game, &self.state), inputs, |_| false).await;
        (!has_ended(&state)).then(|| Self { inputs: [&self.inputs, inputs].concat(), state })
    }

    /// As [`Self::to`], for a tile that is near.
    pub async fn on_to(
        &self,
        game: &Game,
        work: &Work,
        cell: Cell,
        is_there: impl Fn(&State) -> bool,
    ) -> Option<Self> {
        let explorer = Explorer::new(game, work, &self.state, Grain::FINE.with_budget(PATIENCE));
        self.explore(&mut explorer.toward(cell), is_there).await
    }

    /// To the next live state that `is_wanted`, with an `explorer` that set out from this journey's end.
    pub async fn explore(
        &self,
        explorer: &mut Explorer<'_>,
        mut is_wanted: impl FnMut(&State) -> bool,
    ) -> Option<Self> {
        while let Some(state) = explorer.next().await {
            if !has_ended(state) && is_wanted(state) {
                let state = state.clone();
                return Some(Self { inputs: [&self.inputs[..], &explorer.route()].concat(), state });
            }
        }
        None
    }
}
