//! Plays a run again with one change of input moved, to see whether it still finishes.

use std::collections::HashMap;
use std::ops::Range;

use super::meter::Meter;
use super::slack::{FURTHEST, Window};
use crate::sim::{Game, Input, State, TICK_RATE, step};

/// A delayed run may hold its last input for this many more ticks.
const GRACE: usize = 2 * TICK_RATE as usize;
/// When the snapshots outgrow this many bytes, every other one goes.
const SNAPSHOT_BYTES: usize = 16 << 20;
/// Ticks between the moments at which a trial reports its work, and looks itself up among earlier trials.
const LOOKUP_INTERVAL: usize = 128;
/// Once the allowance is spent, a trial is followed for this many ticks after its change.
const SHORT_TRIAL: usize = 2 * TICK_RATE as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Finishes,
    Fails,
    /// It was still alive when it was left.
    Unknown,
}

/// Inputs that have been played to the exit, with the states on the way.
pub(super) struct Run {
    /// They may go on past the exit.
    pub inputs: Vec<Input>,
    /// Ticks to the exit.
    pub length: usize,
    pub gems: usize,
    /// The work that may still go into following trials to their end, in ticks of a room with no enemies.
    pub allowance: u64,
    /// The ticks before the exit on which the input is not what it was on the one before.
    pub changes: Vec<usize>,
    /// The state after every `interval` ticks.
    snapshots: Vec<State>,
    interval: usize,
    /// How trials ended, by the states that they passed through. A moved change often leaves the player a little to
    /// one side for good, and without this each of those would be played to the end of the run.
    outcomes: HashMap<u64, Outcome>,
}

impl Run {
    /// Plays `inputs` from `game`'s state. `None` if they die or stop short.
    pub async fn play(game: &Game, inputs: Vec<Input>, meter: &Meter) -> Option<Self> {
        let mut run = Self {
            inputs,
            length: 0,
            gems: 0,
            changes: Vec::new(),
            allowance: u64::MAX,
            snapshots: Vec::new(),
            interval: 4,
            outcomes: HashMap::new(),
        };
        let mut state = game.state.clone();
        let mut bytes = 0;
        while !state.finished && state.deaths == game.state.deaths && run.length < run.inputs.len() + GRACE {
            if run.length.is_multiple_of(run.interval) {
                bytes += size_of::<State>() + state.heap_bytes();
                run.snapshots.push(state.clone());
            }
            if bytes > SNAPSHOT_BYTES {
                run.snapshots = run.snapshots.into_iter().step_by(2).collect();
                run.interval *= 2;
                bytes /= 2;
            }
            step(&mut state, &game.stage, game.rules(), run.input(run.length), &mut ());
            run.length += 1;
            if run.length.is_multiple_of(LOOKUP_INTERVAL) {
                meter.spend(LOOKUP_INTERVAL as u64).await;
            }
        }
        meter.spend((run.length % LOOKUP_INTERVAL) as u64).await;
        run.gems = state.props.gems();
        run.changes = (1..run.length).filter(|&tick| run.input(tick) != run.input(tick - 1)).collect();
        state.finished.then_some(run)
    }

    /// The input on a tick; past the end, the last one.
    pub fn input(&self, tick: usize) -> Input {
        self.inputs.get(tick).or(self.inputs.last()).copied().unwrap_or_default()
    }

    /// Skips most of a long wait that starts at `tick`, and returns the ticks skipped.
    fn skip_wait(&self, game: &Game, state: &mut State, tick: usize) -> usize {
        let next_change = self.changes.get(self.changes.partition_point(|&change| change < tick));
        let ticks = next_change.map_or(0, |change| (change - tick) / LOOKUP_INTERVAL * LOOKUP_INTERVAL);
        let skipped =
            ticks > 0 && state.skip_if_still(&game.stage, game.rules(), self.input(tick), ticks as u32);
        if skipped { ticks } else { 0 }
    }

    fn state_after(&self, game: &Game, ticks: usize) -> State {
        let mut state = self.snapshots[ticks / self.interval].clone();
        for tick in ticks / self.interval * self.interval..ticks {
            step(&mut state, &game.stage, game.rules(), self.input(tick), &mut ());
        }
        state
    }

    /// How the run ends with the inputs of `mask` the other way during `ticks`.
    async fn trial(&mut self, game: &Game, ticks: Range<usize>, mask: Input, meter: &Meter) -> Outcome {
        let mut state = self.snapshots[ticks.start / self.interval].clone();
        let mut tick = ticks.start / self.interval * self.interval;
        let mut reported = tick;
        let mut passed = Vec::new();
        let outcome = loop {
            let input = if ticks.contains(&tick) { self.input(tick) ^ mask } else { self.input(tick) };
            step(&mut state, &game.stage, game.rules(), input, &mut ());
            tick += 1;
            let comparable = tick > ticks.end && tick < self.length && tick.is_multiple_of(self.interval);
            if state.finished || (comparable && state.plays_like(&self.snapshots[tick / self.interval])) {
                break Outcome::Finishes;
            }
            if state.deaths != game.state.deaths || tick >= self.inputs.len().max(self.length) + GRACE {
                break Outcome::Fails;
            }
            if !tick.is_multiple_of(LOOKUP_INTERVAL) {
                continue;
            }
            self.report(tick - reported, &state, meter).await;
            if tick > ticks.end {
                tick += self.skip_wait(game, &mut state, tick);
            }
            reported = tick;
            if tick > ticks.end {
                let hash = state.play_hash();
                match self.outcomes.get(&hash) {
                    Some(&known) => break known,
                    None if self.allowance == 0 && tick > ticks.end + SHORT_TRIAL => break Outcome::Unknown,
                    None => passed.push(hash),
                }
            }
        };
        self.report(tick - reported, &state, meter).await;
        if outcome != Outcome::Unknown {
            self.outcomes.extend(passed.into_iter().map(|hash| (hash, outcome)));
        }
        outcome
    }

    async fn report(&mut self, ticks: usize, state: &State, meter: &Meter) {
        let cost = ticks as u64 * (1 + state.enemies.len() as u64 / 4);
        self.allowance = self.allowance.saturating_sub(cost);
        meter.spend(ticks as u64).await;
    }

    /// The window of the change at `tick`, explored no further than a width of `enough`. A change cannot pass
    /// another of the same input, since that would take a press away.
    pub async fn window(&mut self, game: &Game, tick: usize, enough: usize, meter: &Meter) -> Window {
        let (from, to) = (self.input(tick - 1), self.input(tick));
        let player = self.state_after(game, tick).player;
        let mut window =
            Window { tick, from, to, early: 0, late: 0, exact: true, place: (player.x, player.y) };
        let mask = from ^ to;
        for late in [true, false] {
            for shift in 1..=FURTHEST {
                let (ticks, keeps_press) = match tick.checked_sub(shift) {
                    _ if late => (tick..tick + shift, !(self.input(tick + shift) ^ to).has(mask)),
                    Some(start) => (start..tick, start == 0 || !(self.input(start - 1) ^ from).has(mask)),
                    None => break,
                };
                if !keeps_press || window.ticks() >= enough {
                    break;
                }
                match self.trial(game, ticks, mask, meter).await {
                    Outcome::Fails => break,
                    Outcome::Unknown => window.exact = false,
                    Outcome::Finishes => {}
                }
                if late {
                    window.late = shift;
                } else {
                    window.early = shift;
                }
            }
        }
        window
    }
}
