//! Which moves and kinds of tile a room cannot be beaten without.

use super::alter;
use super::hands::Hands;
use super::leap::Foothold;
use super::likeliest::Search;
use super::places::Places;
use super::report::Shortcut;
use super::work::Work;
use crate::level::Need;
use crate::sim::{Game, Input};

/// The fewest and the most ticks with no closer approach after which the solver gives up. A need that the level states is
/// a promise, so it is tried harder.
const PATIENCE: (u64, u64) = (600_000, 2_000_000);
const STATED_PATIENCE: (u64, u64) = (1_800_000, 4_000_000);

/// The moves, and the kinds of tile that are in the room.
pub(super) fn possible(game: &Game) -> Vec<Need> {
    let is_present = |need: &Need| match *need {
        Need::Tile(tile) => game.stage.grid.find(tile).next().is_some(),
        _ => true,
    };
    Need::all().filter(is_present).collect()
}

/// A route that does without `need`. `known` holds the routes found so far, one of which often does.
/// `effort` is the ticks that it took to find the first: a room that is hard to search gets more patience.
pub(super) async fn shortcut(
    game: &Game,
    work: &Work,
    need: Need,
    effort: u64,
    known: &mut Vec<Vec<Input>>,
) -> Option<Shortcut> {
    let altered = alter::without(game, work, need).await;
    let mut found = None;
    for route in known.iter() {
        if work.finishes(&altered, route).await {
            found = Some(route.clone());
            break;
        }
    }
    if found.is_none() {
        let (least, most) = if game.level.needs.contains(&need) { STATED_PATIENCE } else { PATIENCE };
        found = search(&altered, work, effort.clamp(least, most)).await;
        known.extend(found.clone());
    }
    let inputs = found?;
    let game = if work.finishes(game, &inputs).await { game.clone() } else { altered };
    let mut path = Vec::new();
    let trace = |state: &crate::sim::State| {
        path.push(state.player.body().centre());
        false
    };
    work.play(&game, &inputs, trace).await;
    Some(Shortcut { need, game, inputs, path })
}

/// Each kind of search finds routes that the other misses.
async fn search(game: &Game, work: &Work, patience: u64) -> Option<Vec<Input>> {
    match work.solve(game, patience).await {
        Ok(route) => Some(route),
        Err(failure) if failure.is_proof() => None,
        Err(_) => {
            let places = Places::new(game, work).await;
            let search =
                Search::new(Hands { game, work }, &places, Foothold::at(&game.state)).ignoring_risk();
            let leaps = search.run(patience / 2, f64::MAX, |_, _| false).await.ok()?;
            Some(leaps.iter().flat_map(|leap| leap.inputs(game)).collect())
        }
    }
}
