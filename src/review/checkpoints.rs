//! Checkpoints that kill whoever returns to them, or from which the room cannot be finished.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::alter::{self, respawned};
use super::explore::{Explorer, Grain};
use super::journey::Journey;
use super::report::{Trap, TrapKind};
use super::work::Work;
use crate::level::{Cell, Tile};
use crate::lint;
use crate::sim::{Game, Input, State};

/// Ticks with no closer approach after which the solver gives up.
const PATIENCE: u64 = 2_000_000;

/// The traps among `cells`, and whether no search was cut short. `route` is empty if none to the exit is known.
pub(super) async fn check(game: &Game, work: &Work, route: &[Input], cells: Vec<Cell>) -> (Vec<Trap>, bool) {
    let mut found = Vec::new();
    let mut complete = true;
    // Getting to a sound checkpoint is as good as finishing, which keeps each search short.
    let mut sound: Vec<Cell> = Vec::new();
    for (cell, arrival) in last_first(game, work, route, cells).await {
        let back = respawned(game, arrival.as_ref().unwrap_or(&game.state), cell);
        if lint::killer_on_respawn(&back).is_none() {
            if route.is_empty() {
                continue;
            }
            let shortened = alter::with_tiles(game, work, sound.iter().map(|&it| (it, Tile::Exit))).await;
            if work.solve(&alter::at(&shortened, &back.state), PATIENCE).await.is_ok() {
                sound.push(cell);
                continue;
            }
        }
        let is_there = |state: &State| state.checkpoint == cell;
        let journey = match arrival {
            Some(_) => Journey::along(game, work, route, is_there).await,
            None => Journey::to(game, work, cell, is_there).await,
        };
        let Some(Journey { inputs, state }) = journey else { continue };
        let back = respawned(game, &state, cell);
        if lint::killer_on_respawn(&back).is_some() {
            found.push(Trap { cell, kind: TrapKind::DeadlyCheckpoint, route: inputs });
        } else if work.solve(&back, PATIENCE).await.is_err() {
            match can_finish(game, work, back.state).await {
                Some(true) => {}
                Some(false) => found.push(Trap { cell, kind: TrapKind::DeadEndCheckpoint, route: inputs }),
                None => complete = false,
            }
        }
    }
    (found, complete)
}

/// Each checkpoint, with the state in which the route takes it if it does, since that has the keys collected by then.
/// Those that the route passes nearest to its end come first.
async fn last_first(
    game: &Game,
    work: &Work,
    route: &[Input],
    cells: Vec<Cell>,
) -> Vec<(Cell, Option<State>)> {
    let mut arrivals = HashMap::new();
    let mut trail = Vec::new();
    let note = |state: &State| {
        arrivals.entry(state.checkpoint).or_insert_with(|| state.clone());
        trail.push(state.player.body().cell());
        false
    };
    work.play(game, route, note).await;
    trail.dedup();
    let mut passes = Vec::new();
    for cell in cells {
        work.spend(trail.len() / 32).await;
        let nearest = (0..trail.len()).min_by_key(|&step| trail[step].distance(cell));
        passes.push((nearest, cell));
    }
    passes.sort_by_key(|&(step, _)| Reverse(step));
    passes.into_iter().map(|(_, cell)| (cell, arrivals.remove(&cell))).collect()
}

/// From a respawn, or from a respawn at any checkpoint that it can get to. `None` if the search ran out of budget.
async fn can_finish(game: &Game, work: &Work, respawn: State) -> Option<bool> {
    let mut met = vec![respawn.checkpoint];
    let mut respawns = vec![respawn];
    while let Some(from) = respawns.pop() {
        let mut explorer = Explorer::new(game, work, &from, Grain::MEDIUM);
        while let Some(state) = explorer.next().await {
            if state.finished {
                return Some(true);
            } else if !met.contains(&state.checkpoint) {
                met.push(state.checkpoint);
                respawns.push(respawned(game, state, state.checkpoint).state);
            }
        }
        if !explorer.is_exhausted() {
            return None;
        }
    }
    Some(false)
}
