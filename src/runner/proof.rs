//! Proof that a chunk can be crossed from one join to the next.

use super::{FLOOR, JOIN};
use crate::level::{Level, Tile};
use crate::sim::fixed::{self, Fx, ONE};
use crate::sim::{Game, Input, Mode};
use crate::solve::{Failure, Options, Solver};

/// Inputs that take the runner from where they are to `join` alive and [settled](is_settled), so that the next
/// chunk's proof can begin there. The budget is in simulated ticks.
pub fn cross(game: &Game, join: Fx, options: Options, budget: u64) -> Result<Vec<Input>, Failure> {
    let mut level = Level::clone(&game.level);
    level.grid.set(fixed::tile(join) - JOIN, FLOOR - 1, Tile::Exit);
    let mut solver = Solver::from_current_state(game.carried_into(level, 0), options);
    solver.work(budget);
    // The solver hurries to its exit, so its route is followed only until the rest needs no input.
    let route = solver.answer()?;
    let mut game = game.clone();
    for (tick, &input) in route.iter().enumerate() {
        game.tick(input, &mut ());
        if let Some(rest) = coast(game.clone(), join) {
            return Ok([&route[..=tick], &vec![Input::NONE; rest]].concat());
        }
    }
    Err(Failure::RanDry)
}

/// Running upright on the join's floor at the course's own speed, with every move ready and nothing held.
pub fn is_settled(game: &Game) -> bool {
    let player = &game.state.player;
    (player.mode, player.y, player.held) == (Mode::Ground, FLOOR * ONE, Input::RIGHT)
        && (player.vx - game.pace()).abs() < ONE / 256
        && player.can_dash(game.rules())
        && !player.invincible()
}

/// The ticks to `join` with no input, if that arrives settled.
fn coast(mut game: Game, join: Fx) -> Option<usize> {
    let tick = game.state.tick;
    let deaths = game.state.deaths;
    while game.state.player.x < join && game.state.deaths == deaths {
        game.tick(Input::NONE, &mut ());
    }
    is_settled(&game).then_some((game.state.tick - tick) as usize)
}
