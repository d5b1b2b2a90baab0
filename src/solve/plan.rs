//! The order of work: look for a proof of failure, search ever more finely, then improve the route.

use super::guide::Guide;
use super::polish::{Aim, Draft};
use super::search::{Pass, Weights, search};
use super::{Desk, Failure};
use crate::level::{Flood, Tile};
use crate::sim::Input;
use crate::tuning::unit::DashStyle;

const PLAIN: Weights = Weights { distance: 1, spread: 1, input_change: 2, crowding: (12, 4) };
/// Gives the fewest inputs, but can lose its way in a long or fierce room.
const CALM: Weights = Weights { distance: 1, spread: 1, input_change: 96, crowding: (24, 1) };
const BRISK: Weights = Weights { input_change: 24, ..PLAIN };
const DOGGED: Weights = Weights { distance: 3, spread: 4, ..BRISK };

/// A coarse pass is quick and finds most routes; a finer one sees what it stepped over.
const PASSES: [Pass; 4] = [
    Pass { stride: 12, grain: 0, margin: 0, patience: 12_000, every_move: false, weights: PLAIN },
    Pass { stride: 9, grain: 1, margin: 0, patience: 60_000, every_move: false, weights: PLAIN },
    Pass { stride: 6, grain: 1, margin: 0, patience: 250_000, every_move: true, weights: PLAIN },
    Pass { stride: 3, grain: 2, margin: 0, patience: usize::MAX, every_move: true, weights: PLAIN },
];

/// Ever wider margins, each with the strides and tempers to try. Missing a narrow one would make a fair room look
/// cruel, so those get more tries.
const MARGINS: [(u32, &[(u32, Weights)]); 5] = [
    (2, &[(8, CALM), (5, CALM), (8, BRISK), (7, DOGGED), (6, BRISK)]),
    (4, &[(9, CALM), (6, CALM), (9, BRISK), (9, DOGGED), (7, BRISK)]),
    (6, &[(8, CALM), (11, CALM)]),
    (8, &[(9, CALM), (12, CALM), (10, CALM)]),
    (11, &[(12, CALM)]),
];
const MARGIN_PATIENCE: usize = 30_000;

/// Simulated ticks to spend on improving a route: a plain one, each forgiving one, and the best of those.
const TIDYING: u64 = 300_000;
const POLISHING: (u64, u64) = (2_000_000, 25_000_000);

pub(super) async fn run(desk: &Desk) -> Result<(), Failure> {
    check_seals(desk)?;
    let guide = Guide::new(desk).await;
    let mut found = Err(Failure::RanDry);
    for pass in PASSES {
        found = search(desk, &guide, pass).await;
        if found.is_ok() {
            break;
        }
    }
    let mut best = Draft::new(desk, found?, Aim::Short).await.ok_or(Failure::RanDry)?;
    publish(desk, &best.inputs);
    best.polish(TIDYING).await;
    publish(desk, &best.inputs);
    if desk.options.forgiving {
        widen(desk, &guide, best.inputs).await;
    }
    Ok(())
}

async fn widen(desk: &Desk, guide: &Guide<'_>, plain: Vec<Input>) -> Option<()> {
    let mut best = Draft::new(desk, plain, Aim::Forgiving).await?;
    let (mut misses, mut assured) = (0, 0);
    for (margin, tries) in MARGINS {
        if misses == 2 || assured > 2 * margin as usize + 4 {
            continue;
        }
        let mut found = None;
        for &(stride, weights) in tries {
            let pass =
                Pass { stride, grain: 0, margin, patience: MARGIN_PATIENCE, every_move: false, weights };
            if let Ok(inputs) = search(desk, guide, pass).await {
                found = Draft::new(desk, inputs, Aim::Forgiving).await;
                break;
            }
        }
        let Some(mut draft) = found else {
            misses += 1;
            continue;
        };
        draft.polish(POLISHING.0).await;
        assured = assured.max(draft.score.tightest.0);
        if draft.score < best.score {
            best = draft;
            publish(desk, &best.inputs);
        }
    }
    for _ in 0..5 {
        best.polish(POLISHING.1 / 5).await;
        publish(desk, &best.inputs);
    }
    Some(())
}

/// A draft is always a route that has been played from the start.
fn publish(desk: &Desk, inputs: &[Input]) {
    desk.route.replace(Some(inputs.to_vec()));
}

fn check_seals(desk: &Desk) -> Result<(), Failure> {
    let (grid, rules) = (&desk.game.stage.grid, desk.game.rules());
    let breaks = rules.allow_dash && rules.dash_style == DashStyle::Burst;
    let flood = Flood::new(grid, |tile| tile.is_fixed() || (tile == Tile::Breakable && !breaks));
    let sealed_gem = || grid.find(Tile::Gem).find(|&gem| !flood.reaches(gem));
    let failure = match grid.find(Tile::Exit).any(|exit| flood.reaches(exit)) {
        true => desk.options.gems.then(sealed_gem).flatten().map(Failure::GemSealed),
        false => Some(Failure::ExitSealed),
    };
    let Some(failure) = failure else { return Ok(()) };
    let goals: Vec<_> = match failure {
        Failure::GemSealed(gem) => vec![gem],
        _ => grid.find(Tile::Exit).take(8).collect(),
    };
    let mut reach = desk.reach.borrow_mut();
    for cell in grid.cells(|tile| !tile.is_fixed()).filter(|&cell| flood.reaches(cell)) {
        let apart = goals.iter().map(|goal| goal.x.abs_diff(cell.x) + goal.y.abs_diff(cell.y));
        reach.visit(cell, apart.min().unwrap_or(0));
    }
    Err(failure)
}
