//! How often simulated players fail at a route, and where.

use std::collections::BTreeMap;

use super::hands::{Errors, Hands, Outcome, PLANNING_SPREAD, Skill};
use super::leap::{Footing, Leap};
use crate::level::{Cell, Tile};
use crate::sim::{Game, Input};

/// Tries at each leap, for each skill.
const TRIALS: usize = 200;
/// Tries by which a leap is practised, and by which a harmless one is told from the rest.
const FEW_TRIALS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Difficulty {
    /// By [`Skill`]: the share of attempts that reach the exit with no death.
    pub clear_rate: [f64; 3],
    /// By [`Skill`]: the deaths to expect, given the checkpoints.
    pub deaths_to_clear: [f64; 3],
    /// Where the practised player dies, with each tile's share of the deaths, the largest first.
    pub deaths: Vec<(Cell, f64)>,
    /// From 1 to 10.
    pub rating: f64,
}

/// How one skill fares at one leap.
#[derive(Clone)]
struct Odds {
    /// The chance of getting past alive, trying again after each miss.
    survival: f64,
    /// Where each of the deaths was.
    deaths: Vec<Cell>,
}

const CERTAIN: Odds = Odds { survival: 1.0, deaths: Vec::new() };

async fn odds(hands: Hands<'_>, leap: &Leap, errors: &Errors) -> Odds {
    let mut made = 0;
    let mut deaths = Vec::new();
    for trial in 0..errors.trials() {
        match hands.attempt(leap, errors.of(trial), |_| {}).await {
            Outcome::Made => made += 1,
            Outcome::Missed => {}
            Outcome::Died(cell) => deaths.push(cell),
        }
    }
    // The leap is known to be possible, even if no trial made it.
    let made = f64::from(made).max(0.5);
    Odds { survival: made / (made + deaths.len() as f64), deaths }
}

/// Returns the leaps as practice has changed them, too.
pub(super) async fn measure(hands: Hands<'_>, route: &[Leap]) -> (Difficulty, Vec<Leap>) {
    let practice = Errors::new(FEW_TRIALS, PLANNING_SPREAD);
    let clumsy = Errors::new(FEW_TRIALS, Skill::Novice.spread() * 1.3);
    let errors = Skill::ALL.map(|skill| Errors::new(TRIALS, skill.spread()));
    let mut practised = Vec::new();
    let mut table: [Vec<Odds>; 3] = Default::default();
    for leap in route {
        let mut leap = hands.practise(leap, &practice).await;
        // A leap that ordinary errors never spoil can still be made safe from the rare large ones.
        if !leap.gestures.is_empty() && odds(hands, &leap, &practice).await.deaths.is_empty() {
            leap = hands.practise(&leap, &clumsy).await;
        }
        let mut best = CERTAIN;
        let mut is_risky = hands.timings(&leap) > 0 && odds(hands, &leap, &clumsy).await.survival < 1.0;
        for (skill, column) in table.iter_mut().enumerate() {
            if is_risky {
                let odds = odds(hands, &leap, &errors[skill]).await;
                // A better player can always play as a worse one does.
                if skill == 0 || odds.survival >= best.survival {
                    best = odds;
                }
                is_risky = best.survival < 1.0;
            }
            column.push(best.clone());
        }
        practised.push(leap);
    }

    let saves = checkpoints(hands.game, route);
    let deaths = table.each_ref().map(|column| expected_deaths(column, &saves));
    let deaths_to_clear = deaths.each_ref().map(|each| each.iter().sum());
    let presses = route.iter().flat_map(|leap| &leap.gestures).filter(|it| it.press != Input::NONE).count();
    let difficulty = Difficulty {
        clear_rate: table.each_ref().map(|column| column.iter().map(|odds| odds.survival).product()),
        deaths_to_clear,
        deaths: heat(hands.game, &table[Skill::Practised as usize], &deaths[Skill::Practised as usize]),
        rating: rating(deaths_to_clear, presses),
    };
    (difficulty, practised)
}

/// For each leap, whether a death in it goes back no further than its start. A person takes a checkpoint that is on
/// the floor they stand on, even where the route happens to jump over it.
fn checkpoints(game: &Game, route: &[Leap]) -> Vec<bool> {
    let grid = &game.stage.grid;
    let mut taken = vec![game.state.checkpoint];
    let saves = route.iter().map(|leap| {
        let player = leap.from.player();
        let feet = player.body().beneath(player.gravity.into()).cell().shifted(0, (-player.gravity).into());
        let is_walkable = |cell: &Cell| {
            let floor = grid.at(cell.shifted(0, player.gravity.into()));
            !grid.at(*cell).is_solid()
                && !grid.at(*cell).is_hazard()
                && (floor.is_fixed() || floor.is_one_way())
        };
        let along = |side: i32| (0..8).map(move |step| feet.shifted(side * step, 0)).take_while(is_walkable);
        let floor = along(1).chain(along(-1)).filter(|_| leap.from.footing == Footing::Ground);
        let mut near =
            floor.filter(|&cell| grid.at(cell) == Tile::Checkpoint).chain([leap.from.now.state.checkpoint]);
        let new = near.find(|cell| !taken.contains(cell));
        taken.extend(new);
        new.is_some()
    });
    saves.collect()
}

/// The deaths to expect at each leap. It is passed once for every attempt that gets on to the next checkpoint's stretch
/// or dies later in its own.
fn expected_deaths(column: &[Odds], saves: &[bool]) -> Vec<f64> {
    const MOST: f64 = 1e9;
    let mut deaths = vec![0.0; column.len()];
    let mut passes = 1.0;
    for (index, odds) in column.iter().enumerate().rev() {
        let tries = (passes / odds.survival).min(MOST);
        deaths[index] = tries - passes;
        passes = if saves[index] { 1.0 } else { tries };
    }
    deaths
}

fn heat(game: &Game, column: &[Odds], deaths: &[f64]) -> Vec<(Cell, f64)> {
    let total: f64 = deaths.iter().sum();
    let grid = &game.stage.grid;
    let mut shares = BTreeMap::new();
    for (odds, deaths) in column.iter().zip(deaths).filter(|(_, deaths)| **deaths > 0.0) {
        for cell in &odds.deaths {
            // A fall out of the map shows in its last row.
            let cell = Cell::new(cell.x, cell.y.min(grid.height() - 1));
            *shares.entry(cell).or_insert(0.0) += deaths / total / odds.deaths.len() as f64;
        }
    }
    let mut shares: Vec<_> = shares.into_iter().collect();
    shares.sort_by(|one, other| other.1.total_cmp(&one.1));
    shares
}

/// The novice's deaths tell easy rooms apart and the expert's hard ones. The presses tell apart those where nobody dies.
fn rating([novice, practised, expert]: [f64; 3], presses: usize) -> f64 {
    let strain =
        (3.0 * novice).ln_1p() + practised.ln_1p() + expert.ln_1p() + (presses as f64 / 8.0).ln_1p() / 2.0;
    (10.0 + 90.0 * strain / (strain + 4.0)).round() / 10.0
}
