//! Records play. Ticks and commands reach the game through the recorder, so what was played is what is kept.

use super::{Playback, Recording, Replay, Step, Verdict};
use crate::sim::{Command, Events, Game, Input, PHYSICS_VERSION, State, TICK_RATE};
use crate::tuning::Tuning;

#[derive(Clone, Debug)]
pub struct Recorder {
    steps: Vec<Step>,
    recording: Recording,
    ticks: u32,
    /// The state after the last tick. Hashing takes longer the more has been collected, so it waits until it is needed.
    last: State,
}

impl Recorder {
    /// `game` is at its very start.
    pub fn new(game: &Game) -> Self {
        let level = game.level.clone();
        let tuning = game.tuning().clone();
        let recording =
            Recording { physics: PHYSICS_VERSION, level, tuning, hashes: Vec::new(), cut_short: false };
        Self { steps: Vec::new(), recording, ticks: 0, last: State::default() }
    }

    /// Records all of a playback that is at its very start, and gives the game at its end and what its own hashes
    /// made of it.
    pub fn of(mut playback: Playback) -> (Self, Game, Verdict) {
        let mut game = playback.game.clone();
        let mut recorder = Self::new(&playback.game);
        loop {
            let commands: Vec<Command> = playback.commands_due().copied().collect();
            let Some(input) = playback.tick(&mut ()) else { return (recorder, game, playback.verdict) };
            commands.iter().for_each(|command| recorder.apply(&mut game, command, &mut ()));
            recorder.tick(&mut game, input, &mut ());
        }
    }

    /// The tuning that the recording starts with.
    pub fn tuning(&self) -> &Tuning {
        &self.recording.tuning
    }

    /// Past the limit of a replay's length, play goes on unrecorded.
    fn is_full(&self) -> bool {
        self.ticks >= Replay::MAX_TICKS
    }

    pub fn tick(&mut self, game: &mut Game, input: Input, events: &mut impl Events) {
        let recorded = !game.state.finished && !self.is_full();
        game.tick(input, events);
        if !recorded {
            return;
        }
        match self.steps.last_mut() {
            Some(Step::Hold(ticks, held)) if *held == input => *ticks += 1,
            _ => self.steps.push(Step::Hold(1, input)),
        }
        self.ticks += 1;
        self.last.copy_from(&game.state);
        if self.ticks.is_multiple_of(TICK_RATE) {
            self.recording.hashes.push((self.ticks, self.last.hash()));
        }
    }

    pub fn apply(&mut self, game: &mut Game, command: &Command, events: &mut impl Events) {
        game.apply(command, events);
        if self.is_full() {
            return;
        }
        match (self.steps.last_mut(), command) {
            // A slider dragged while paused leaves one line, not hundreds.
            (Some(Step::Command(Command::Set(last))), Command::Set(next)) if last.id() == next.id() => {
                *last = *next
            }
            _ => self.steps.push(Step::Command(*command)),
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Forgets all that came after the tick that `game`, a rewound copy, has just played.
    pub fn cut_back(&mut self, game: &Game) {
        let tick = game.state.tick;
        while let Some(step) = self.steps.last_mut() {
            if let Step::Hold(ticks, _) = step {
                let cut = (*ticks).min(self.ticks.saturating_sub(tick));
                *ticks -= cut;
                self.ticks -= cut;
                if *ticks > 0 {
                    break;
                }
            }
            self.steps.pop();
        }
        let hashes = &mut self.recording.hashes;
        hashes.truncate(hashes.partition_point(|(at, _)| *at <= tick));
        self.last.copy_from(&game.state);
    }

    pub fn replay(&self) -> Replay {
        let mut recording = self.recording.clone();
        if !self.ticks.is_multiple_of(TICK_RATE) {
            recording.hashes.push((self.ticks, self.last.hash()));
        }
        Replay { steps: self.steps.clone(), recording: Some(recording) }
    }
}
