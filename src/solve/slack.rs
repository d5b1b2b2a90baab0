//! How far each change of input may move with the run still reaching the exit alive.

use std::ops::Range;
use std::pin::Pin;
use std::rc::Rc;

use super::meter::Meter;
use crate::replay::Playback;
use crate::sim::{Event, Fx, Game, Input, State, TICK_RATE, step};

/// No change is tried further than this from where it is.
pub const FURTHEST: usize = TICK_RATE as usize;
/// A delayed run may hold its last input for this many more ticks.
const GRACE: usize = 2 * TICK_RATE as usize;
/// Ticks between the states that a run keeps.
const SNAPSHOT_INTERVAL: usize = 4;

/// One change of input and the room that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Ticks played before the change.
    pub tick: usize,
    pub from: Input,
    pub to: Input,
    /// Ticks by which it may come sooner.
    pub early: usize,
    pub late: usize,
    /// The player's position.
    pub place: (Fx, Fx),
}

impl Window {
    /// The ticks on which the change works: 1 if it has to be exact.
    pub const fn ticks(&self) -> usize {
        self.early + 1 + self.late
    }

    pub fn milliseconds(&self) -> f64 {
        self.ticks() as f64 * 1000.0 / f64::from(TICK_RATE)
    }
}

pub fn tightest(windows: &[Window]) -> Option<Window> {
    windows.iter().copied().min_by_key(Window::ticks)
}

/// Inputs that have been played to the exit, with the states on the way.
#[derive(Default)]
pub(super) struct Run {
    /// They may go on past the exit.
    pub inputs: Vec<Input>,
    /// Ticks to the exit.
    pub length: usize,
    pub gems: usize,
    states: Vec<State>,
    scratch: State,
}

impl Run {
    /// The input on a tick; past the end, the last one.
    pub fn input(&self, tick: usize) -> Input {
        self.inputs.get(tick).or(self.inputs.last()).copied().unwrap_or_default()
    }

    /// Plays the inputs from `game`'s state. False if they die or stop short.
    pub async fn play(&mut self, game: &Game, meter: &Meter) -> bool {
        let mut state = game.state.clone();
        self.length = 0;
        while !state.finished && state.deaths == game.state.deaths && self.length < self.inputs.len() + GRACE
        {
            if self.length.is_multiple_of(SNAPSHOT_INTERVAL) {
                match self.states.get_mut(self.length / SNAPSHOT_INTERVAL) {
                    Some(kept) => kept.copy_from(&state),
                    None => self.states.push(state.clone()),
                }
            }
            step(&mut state, &game.stage, game.rules(), self.input(self.length), &mut ());
            self.length += 1;
        }
        self.gems = state.props.gems();
        meter.spend(self.length as u64).await;
        state.finished
    }

    /// The ticks before the exit on which the input is not what it was on the one before.
    pub fn changes(&self) -> impl Iterator<Item = usize> {
        (1..self.length).filter(|&tick| self.input(tick) != self.input(tick - 1))
    }

    /// Whether the run still finishes with the inputs of `mask` the other way during `ticks`, and what that cost.
    fn survives(&mut self, game: &Game, ticks: Range<usize>, mask: Input) -> (bool, u64) {
        let first = ticks.start / SNAPSHOT_INTERVAL * SNAPSHOT_INTERVAL;
        self.scratch.copy_from(&self.states[first / SNAPSHOT_INTERVAL]);
        let mut tick = first;
        let finished = loop {
            let input = if ticks.contains(&tick) { self.input(tick) ^ mask } else { self.input(tick) };
            step(&mut self.scratch, &game.stage, game.rules(), input, &mut ());
            tick += 1;
            let comparable = tick > ticks.end && tick < self.length && tick.is_multiple_of(SNAPSHOT_INTERVAL);
            if self.scratch.finished
                || (comparable && self.scratch.plays_like(&self.states[tick / SNAPSHOT_INTERVAL]))
            {
                break true;
            } else if self.scratch.deaths != game.state.deaths
                || tick >= self.inputs.len().max(self.length) + GRACE
            {
                break false;
            }
        };
        (finished, (tick - first) as u64)
    }

    /// The window of the change at `tick`, explored no further than a width of `enough`. A change cannot pass
    /// another of the same input, since that would take a press away.
    pub async fn window(&mut self, game: &Game, tick: usize, enough: usize, meter: &Meter) -> Window {
        let from = self.input(tick - 1);
        let to = self.input(tick);
        let player = self.states[tick / SNAPSHOT_INTERVAL].player;
        let mut window = Window { tick, from, to, early: 0, late: 0, place: (player.x, player.y) };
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
                let (survived, cost) = self.survives(game, ticks, mask);
                meter.spend(cost).await;
                if !survived {
                    break;
                }
                *(if late { &mut window.late } else { &mut window.early }) = shift;
            }
        }
        window
    }
}

/// Measures a run's windows a slice at a time.
pub struct Slack {
    meter: Rc<Meter>,
    job: Pin<Box<dyn Future<Output = Option<Vec<Window>>>>>,
}

impl Slack {
    /// For `inputs`, one a tick, played on from where `game` is.
    pub fn new(game: Game, inputs: Vec<Input>) -> Self {
        let meter = Rc::new(Meter::default());
        let shared = meter.clone();
        let job = async move {
            let mut run = Run { inputs, ..Run::default() };
            (run.play(&game, &shared).await && run.length <= run.inputs.len()).then_some(())?;
            let mut windows = Vec::new();
            for tick in run.changes().collect::<Vec<_>>() {
                let window = run.window(&game, tick, usize::MAX, &shared).await;
                windows.push(Window { tick: tick + game.state.tick as usize, ..window });
            }
            Some(windows)
        };
        Self { meter, job: Box::pin(job) }
    }

    /// For the part of a replay after its last respawn or command. Also returns the tick at which that starts.
    pub fn of_last_attempt(mut playback: Playback) -> (Self, u32) {
        let mut start = playback.game.clone();
        let mut events = Vec::new();
        while !playback.game.state.finished {
            if playback.apply_commands(&mut events) || events.contains(&Event::Respawn) {
                start = playback.game.clone();
            }
            events.clear();
            if playback.tick(&mut events).is_none() {
                break;
            }
        }
        let tick = start.state.tick;
        (Self::new(start, playback.replay.inputs().skip(tick as usize).collect()), tick)
    }

    /// Works for about as long as it takes to simulate `ticks`, and gives itself back if there is more to do. The
    /// answer is `None` if the run does not reach the exit alive.
    pub fn work(mut self, ticks: u64) -> Result<Option<Vec<Window>>, Self> {
        self.meter.run(self.job.as_mut(), ticks).ok_or(self)
    }

    pub fn finish(self) -> Option<Vec<Window>> {
        self.work(u64::MAX).ok().flatten()
    }
}
