//! The order of work: look for a proof of failure, search ever more finely, then improve the route.

use super::guide::Guide;
use super::polish::{Aim, Route};
use super::search::{Pass, Weights, search};
use super::{Failure, Shared, seals};
use crate::level::Tile;
use crate::sim::Input;

const PLAIN: Weights = Weights { distance: 1, spread: 1, input_change: 2, crowding: (12, 4) };
/// Gives the fewest inputs, but can fail in a long or hard room.
const FEW_INPUTS: Weights = Weights { distance: 1, spread: 1, input_change: 96, crowding: (24, 1) };
const BALANCED: Weights = Weights { input_change: 24, ..PLAIN };
const GREEDY: Weights = Weights { distance: 3, spread: 4, ..BALANCED };

/// A coarse pass is quick and finds most routes; a finer one sees what it stepped over.
const PASSES: [Pass; 4] = [
    Pass { stride: 12, resolution: 0, margin: 0, patience: 12_000, every_move: false, weights: PLAIN },
    Pass { stride: 9, resolution: 1, margin: 0, patience: 60_000, every_move: false, weights: PLAIN },
    Pass { stride: 6, resolution: 1, margin: 0, patience: 250_000, every_move: true, weights: PLAIN },
    Pass { stride: 3, resolution: 2, margin: 0, patience: usize::MAX, every_move: true, weights: PLAIN },
];

/// For a room in which something has to be fetched or set off first. It goes everywhere, with no pull towards the exit.
const EXPLORING: Pass = Pass { weights: Weights { distance: 0, crowding: (120, 80), ..PLAIN }, ..PASSES[0] };

/// Ever wider margins, each with the strides and weights to try. Missing a narrow one would make a fair room look
/// hard, so those get more tries.
const MARGINS: [(u32, &[(u32, Weights)]); 5] = [
    (2, &[(8, FEW_INPUTS), (5, FEW_INPUTS), (8, BALANCED), (7, GREEDY), (6, BALANCED)]),
    (4, &[(9, FEW_INPUTS), (6, FEW_INPUTS), (9, BALANCED), (9, GREEDY), (7, BALANCED)]),
    (6, &[(8, FEW_INPUTS), (11, FEW_INPUTS)]),
    (8, &[(9, FEW_INPUTS), (12, FEW_INPUTS), (10, FEW_INPUTS)]),
    (11, &[(12, FEW_INPUTS)]),
];
const MARGIN_PATIENCE: usize = 30_000;

/// Simulated ticks to spend on improving a route: a plain one, each forgiving one, and the best of those.
const TIDYING: u64 = 300_000;
const POLISHING: u64 = 2_000_000;
const FINAL_POLISHING: u64 = 25_000_000;

pub(super) async fn run(shared: &Shared) -> Result<(), Failure> {
    check_seals(shared)?;
    let mut guide = Guide::new(shared).await;
    let mut found = Err(Failure::RanDry);
    let [first, finer @ ..] = PASSES;
    let exploring = shared.game.stage.has_unlocking.then_some(EXPLORING);
    for pass in [first].into_iter().chain(exploring).chain(finer) {
        guide.follows_locks = true;
        found = search(shared, &guide, pass).await;
        // The plan may call for a key that is out of reach, or for a door that can be got round.
        if found.is_err() && !guide.locks.is_empty() && pass.weights.distance > 0 {
            guide.follows_locks = false;
            found = search(shared, &guide, pass).await;
        }
        if found.is_ok() {
            break;
        }
    }
    let mut best = Route::new(shared, found?, Aim::Short).await.ok_or(Failure::RanDry)?;
    publish(shared, &best.inputs);
    best.polish(TIDYING).await;
    publish(shared, &best.inputs);
    if shared.options.forgiving {
        widen(shared, &guide, best.inputs).await;
    } else if shared.options.fast {
        super::fast::improve(shared, &guide, best.inputs).await;
    }
    Ok(())
}

async fn widen(shared: &Shared, guide: &Guide<'_>, plain: Vec<Input>) -> Option<()> {
    let mut best = Route::new(shared, plain, Aim::Forgiving).await?;
    publish_measured(shared, &best).await;
    let mut misses = 0;
    let mut assured = 0;
    for (margin, tries) in MARGINS {
        if misses == 2 || assured > 2 * margin as usize + 4 {
            continue;
        }
        let mut found = None;
        for &(stride, weights) in tries {
            let pass =
                Pass { stride, resolution: 0, margin, patience: MARGIN_PATIENCE, every_move: false, weights };
            if let Ok(inputs) = search(shared, guide, pass).await {
                found = Route::new(shared, inputs, Aim::Forgiving).await;
                break;
            }
        }
        let Some(mut route) = found else {
            misses += 1;
            continue;
        };
        route.polish(POLISHING).await;
        assured = assured.max(route.score.tightest.0);
        if route.score < best.score {
            best = route;
            publish_measured(shared, &best).await;
        }
    }
    for _ in 0..5 {
        best.polish(FINAL_POLISHING / 5).await;
        publish_measured(shared, &best).await;
    }
    Some(())
}

/// The route and its window are published together, so that a search stopped at any moment gives a true pair.
async fn publish_measured(shared: &Shared, route: &Route<'_>) {
    let tightest = route.tightest().await;
    publish(shared, &route.inputs);
    shared.tightest.set(tightest);
}

/// Only a route that has been played from the start is published.
fn publish(shared: &Shared, inputs: &[Input]) {
    shared.route.replace(Some(inputs.to_vec()));
}

fn check_seals(shared: &Shared) -> Result<(), Failure> {
    let grid = &shared.game.stage.grid;
    let flood = seals::flood(&shared.game, |_| false);
    let sealed_gem = || grid.find(Tile::Gem).find(|&gem| !flood.reaches(gem));
    let failure = match grid.find(Tile::Exit).any(|exit| flood.reaches(exit)) {
        true => shared.options.gems.then(sealed_gem).flatten().map(Failure::GemSealed),
        false => Some(Failure::ExitSealed),
    };
    let Some(failure) = failure else { return Ok(()) };
    let goals: Vec<_> = match failure {
        Failure::GemSealed(gem) => vec![gem],
        _ => grid.find(Tile::Exit).take(8).collect(),
    };
    let mut reach = shared.reach.borrow_mut();
    for cell in grid.cells(|tile| !tile.is_fixed()).filter(|&cell| flood.reaches(cell)) {
        let apart = goals.iter().map(|goal| goal.distance(cell));
        reach.visit(cell, apart.min().unwrap_or(0));
    }
    Err(failure)
}
