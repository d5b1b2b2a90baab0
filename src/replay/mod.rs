//! Replays: inputs as text that a person can write, and recordings that play anywhere.

mod format;
mod log;
mod playback;
mod recorder;

use std::sync::Arc;

pub use log::Log;
pub use playback::{Playback, Verdict};
pub use recorder::Recorder;

use crate::level::Level;
use crate::sim::{Command, Game, Input, TICK_RATE};
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// This many ticks of one input.
    Hold(u32, Input),
    Command(Command),
}

/// What makes a recorded replay self-contained.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub physics: u32,
    pub level: Arc<Level>,
    /// As it was at the start.
    pub tuning: Tuning,
    /// The state's hash after certain ticks, in order: each whole second, and the last.
    pub hashes: Vec<(u32, u64)>,
    /// The game wrote it, but its end is missing, and with that some of its inputs, hashes or tuning.
    pub cut_short: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    pub steps: Vec<Step>,
    /// `None` for bare inputs, which need a level.
    pub recording: Option<Recording>,
}

impl Replay {
    pub const EXTENSION: &str = "replay";
    /// Four hours.
    pub const MAX_TICKS: u32 = 4 * 3600 * TICK_RATE;

    /// Plays `inputs` from the start of `game` and records them, as far as the exit.
    pub fn record(game: &Game, inputs: impl IntoIterator<Item = Input>) -> Self {
        let mut game = game.restarted();
        let mut recorder = Recorder::new(&game);
        inputs.into_iter().for_each(|input| recorder.tick(&mut game, input, &mut ()));
        recorder.replay()
    }

    pub fn ticks(&self) -> u32 {
        self.steps.iter().map(|step| if let Step::Hold(ticks, _) = step { *ticks } else { 0 }).sum()
    }

    /// One input a tick, without the commands.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.steps.iter().flat_map(|step| match *step {
            Step::Hold(ticks, input) => std::iter::repeat_n(input, ticks as usize),
            Step::Command(_) => std::iter::repeat_n(Input::NONE, 0),
        })
    }

    /// The game that a recording starts from.
    pub fn game(&self) -> Option<Game> {
        self.recording.as_ref().map(|it| Game::new(it.level.clone(), it.tuning.clone()))
    }
}
