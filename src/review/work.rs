//! Counts a review's work, pauses it between slices, and stops it at its limit.

use std::cell::Cell;

use crate::sim::{Game, Input, State};
use crate::solve::meter::Meter;
use crate::solve::{Failure, Options, Solver};

/// The most that one review may do, in ticks of a room with no enemies.
const LIMIT: u64 = 400_000_000;
/// The solver is asked how it is doing after this many ticks.
const SOLVER_SLICE: u64 = 1000;

pub(super) struct Work {
    pub meter: Meter,
    /// What a tick of this room costs. Enemies make it dearer.
    weight: u64,
    ticks: Cell<u64>,
}

impl Work {
    pub fn new(game: &Game) -> Self {
        Self { meter: Meter::default(), weight: 1 + game.state.enemies.len() as u64 / 2, ticks: Cell::new(0) }
    }

    /// How many ticks have been simulated.
    pub fn ticks(&self) -> u64 {
        self.ticks.get()
    }

    /// The work so far, in ticks of a room with no enemies.
    pub fn cost(&self) -> u64 {
        self.ticks() * self.weight
    }

    pub fn is_over_limit(&self) -> bool {
        self.cost() > LIMIT
    }

    /// Past the limit this never returns, so a review stops at the same point however it is sliced.
    pub async fn spend(&self, ticks: impl TryInto<u64>) {
        let ticks = ticks.try_into().unwrap_or(0);
        self.ticks.set(self.ticks() + ticks);
        if self.is_over_limit() {
            std::future::pending::<()>().await;
        }
        self.meter.count_work(ticks * self.weight).await;
    }

    /// Counts a pass over the whole map.
    pub async fn spend_on_map(&self, game: &Game) {
        self.spend(game.stage.grid.width() * game.stage.grid.height() / 2).await;
    }

    /// A route from where `game` is.
    pub async fn solve(&self, game: &Game, patience: u64) -> Result<Vec<Input>, Failure> {
        self.watch_solver(game, patience, |_| {}).await
    }

    /// Stops at the first route, or once `patience` ticks have brought no closer approach. `watch` sees the solver after
    /// each slice.
    pub async fn watch_solver(
        &self,
        game: &Game,
        patience: u64,
        mut watch: impl FnMut(&Solver),
    ) -> Result<Vec<Input>, Failure> {
        let options = Options { threads: 1, memory: 100_000_000, ..Options::default() };
        let mut solver = Solver::from_current_state(game.clone(), options);
        let mut closest = None;
        let mut give_up = patience;
        self.spend_on_map(game).await;
        loop {
            let before = solver.simulated_ticks();
            let ended = solver.work(SOLVER_SLICE);
            self.spend(SOLVER_SLICE.max(solver.simulated_ticks() - before)).await;
            if solver.reach().closest() != closest {
                closest = solver.reach().closest();
                give_up = solver.simulated_ticks() + patience;
            }
            watch(&solver);
            let answer = solver.answer();
            if ended || answer.is_ok() {
                return answer;
            }
            if solver.simulated_ticks() > give_up {
                solver.abandon();
                while !solver.work(SOLVER_SLICE) {
                    self.meter.count_work(SOLVER_SLICE).await;
                }
                return answer;
            }
        }
    }

    /// Plays `inputs` from where `game` is, until they run out, the player dies, or `stop` says so. Returns that state.
    pub async fn play(&self, game: &Game, inputs: &[Input], mut stop: impl FnMut(&State) -> bool) -> State {
        let mut game = game.clone();
        for &input in inputs {
            game.tick(input, &mut ());
            self.spend(1).await;
            if game.state.deaths > 0 || game.state.finished || stop(&game.state) {
                break;
            }
        }
        game.state
    }

    pub async fn finishes(&self, game: &Game, inputs: &[Input]) -> bool {
        self.play(game, inputs, |_| false).await.finished
    }
}
