//! How far each change of input may move with the run still reaching the exit alive.

use std::pin::Pin;
use std::rc::Rc;

use super::meter::Meter;
use super::trial::Run;
use crate::replay::Playback;
use crate::sim::{Event, Fx, Game, Input, TICK_RATE};

/// No change is tried further than this from where it is.
pub const FURTHEST: usize = TICK_RATE as usize;
/// The work that goes into following moved runs to their end: a fixed amount, and more for each tick of the run. Without a
/// limit, a long run with many changes could take time that grows with the square of its length.
const BASE_ALLOWANCE: u64 = 40_000_000;
const ALLOWANCE_PER_TICK: u64 = 250;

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
    /// If not, some moved runs were not followed to the end, and the window may be narrower than this.
    pub exact: bool,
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
            let mut run =
                Run::play(&game, inputs, &shared).await.filter(|run| run.length <= run.inputs.len())?;
            run.allowance = BASE_ALLOWANCE + ALLOWANCE_PER_TICK * run.length as u64;
            let mut windows = Vec::new();
            for tick in run.changes.clone() {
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
