//! Makes a route from before an edit work again, which is far quicker than finding a new one.
//!
//! The old inputs are played until the player strays from where they used to lead. A short search then looks for a state
//! like a later one of the old run, from which the old inputs can take over.

use std::collections::HashMap;

use super::alter;
use super::explore::{Explorer, Grain};
use super::journey::Journey;
use super::work::Work;
use crate::sim::{Game, Input, ONE, Player, State, TICK_RATE};
use crate::solve::key::Key;

/// The work after which the route is given up.
const BUDGET: u64 = 150_000;
/// A search starts on the last ground before the player strayed that is between so many ticks earlier.
const RUN_UP: (usize, usize) = (TICK_RATE as usize / 3, 3 * TICK_RATE as usize);
/// A mend has to get this many ticks further along the old run.
const GAIN: usize = TICK_RATE as usize / 3;

/// A route that finished the room as it was before an edit.
#[derive(Clone)]
pub struct Hint {
    /// At its start.
    pub game: Game,
    pub route: Vec<Input>,
}

/// The run as it used to go.
struct OldRun<'a> {
    inputs: &'a [Input],
    /// After each number of ticks.
    players: Vec<Player>,
    /// The ticks on which the run was in each rough state.
    ticks: HashMap<u64, Vec<usize>>,
}

/// How far the old inputs went.
struct Stretch {
    inputs: Vec<Input>,
    finished: bool,
    /// The tick of the old run on which the player strayed or died.
    until: usize,
}

fn rough(state: &State, game: &Game) -> u64 {
    Key::of(state, game, 0, 0).fine
}

fn apart(one: &Player, other: &Player) -> u32 {
    one.x.abs_diff(other.x).max(one.y.abs_diff(other.y))
}

impl<'a> OldRun<'a> {
    async fn play(hint: &'a Hint, work: &Work) -> Self {
        let mut run =
            Self { inputs: &hint.route, players: vec![hint.game.state.player], ticks: HashMap::new() };
        let note = |state: &State| {
            run.ticks.entry(rough(state, &hint.game)).or_default().push(run.players.len());
            run.players.push(state.player);
            false
        };
        work.play(&hint.game, &hint.route, note).await;
        run
    }

    /// The tick of this run that is most like `state`, if any is.
    fn tick_like(&self, state: &State, game: &Game) -> Option<usize> {
        let alike = self.ticks.get(&rough(state, game))?;
        alike.iter().copied().min_by_key(|&tick| (apart(&self.players[tick], &state.player), !tick))
    }

    /// Plays on from `journey` with the inputs from tick `from`.
    async fn follow(&self, game: &Game, work: &Work, journey: &Journey, from: usize) -> Stretch {
        let old_tick = |state: &State| from + (state.tick - journey.state.tick) as usize;
        let has_strayed = |state: &State| {
            self.players.get(old_tick(state)).is_none_or(|old| apart(old, &state.player) > 2 * ONE as u32)
        };
        let end = work.play(&alter::at(game, &journey.state), &self.inputs[from..], has_strayed).await;
        let until = old_tick(&end);
        Stretch {
            inputs: [&journey.inputs, &self.inputs[from..until]].concat(),
            finished: end.finished,
            until,
        }
    }
}

pub(super) async fn route(game: &Game, work: &Work, hint: &Hint) -> Option<Vec<Input>> {
    let end = work.play(game, &hint.route, |_| false).await;
    if end.finished {
        return Some(hint.route[..end.tick as usize].to_vec());
    }
    let old = OldRun::play(hint, work).await;
    let mut best = old.follow(game, work, &Journey::start(game), 0).await;
    while !best.finished {
        best = get_further(game, work, &old, &best).await?;
    }
    Some(best.inputs)
}

async fn get_further(game: &Game, work: &Work, old: &OldRun<'_>, so_far: &Stretch) -> Option<Stretch> {
    let start = run_up(game, work, &so_far.inputs).await?;
    let beyond = old.players[(so_far.until + GAIN).min(old.players.len() - 1)].body().cell();
    let mut explorer = Explorer::new(game, work, &start.state, Grain::COARSE).toward(beyond);
    while let Some(state) = explorer.next().await.filter(|_| work.cost() < BUDGET) {
        if state.finished {
            let inputs = [start.inputs, explorer.route()].concat();
            return Some(Stretch { inputs, finished: true, until: old.inputs.len() });
        }
        let Some(tick) = old.tick_like(state, game).filter(|tick| tick + RUN_UP.0 > so_far.until) else {
            continue;
        };
        let state = state.clone();
        let there = Journey { inputs: [&start.inputs[..], &explorer.route()].concat(), state };
        let stretch = old.follow(game, work, &there, tick).await;
        if stretch.finished || stretch.until >= so_far.until + GAIN {
            return Some(stretch);
        }
    }
    None
}

/// `inputs` without their end, which went wrong.
async fn run_up(game: &Game, work: &Work, inputs: &[Input]) -> Option<Journey> {
    let mut length = inputs.len().saturating_sub(RUN_UP.1);
    let note = |state: &State| {
        if state.player.grounded {
            length = length.max(state.tick as usize);
        }
        false
    };
    work.play(game, &inputs[..inputs.len().saturating_sub(RUN_UP.0)], note).await;
    Journey::start(game).then(game, work, &inputs[..length]).await
}
