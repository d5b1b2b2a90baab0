//! Plays a replay a tick at a time, comparing hashes on the way.

use std::sync::Arc;

use super::format::CUT_SHORT;
use super::{Replay, Step};
use crate::level::Level;
use crate::sim::{Command, Events, Game, Input, PHYSICS_VERSION, TICK_RATE};
use crate::tuning::Overrides;

/// What the recorded hashes say so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There are none, or the level or tuning was replaced.
    Unchecked,
    /// It was recorded with this other version of the physics, so they are not compared.
    OtherPhysics(u32),
    /// The file lacks its end, so it may not play as it was recorded.
    CutShort,
    Matches,
    /// The first hash that differs ends this second, counted from 1.
    Diverged(u32),
}

/// A clone is a cheap snapshot to seek back to.
#[derive(Clone, Debug)]
pub struct Playback {
    pub game: Game,
    pub replay: Arc<Replay>,
    pub verdict: Verdict,
    /// The present step, and how many of its ticks have been played.
    cursor: (usize, u32),
    next_hash: usize,
}

impl Playback {
    /// Plays the inputs on `game`, whatever the replay itself holds.
    pub fn on(game: Game, replay: impl Into<Arc<Replay>>) -> Self {
        Self { game, replay: replay.into(), verdict: Verdict::Unchecked, cursor: (0, 0), next_hash: 0 }
    }

    /// Plays with what the replay holds, except where `level` or `overrides` replace it. `None` if there is no
    /// level either way.
    pub fn new(replay: impl Into<Arc<Replay>>, level: Option<Level>, overrides: &Overrides) -> Option<Self> {
        let replay = replay.into();
        let recording = replay.recording.as_ref();
        let verdict = match recording {
            Some(it) if it.cut_short => Verdict::CutShort,
            Some(it) if it.physics != PHYSICS_VERSION => Verdict::OtherPhysics(it.physics),
            Some(it) if it.hashes.is_empty() && replay.ticks() > 0 => Verdict::Unchecked,
            Some(_) if level.is_none() && *overrides == Overrides::default() => Verdict::Matches,
            _ => Verdict::Unchecked,
        };
        let own_tuning = recording.filter(|_| level.is_none() && overrides.preset.is_none());
        let level = level.map(Arc::new).or(recording.map(|it| it.level.clone()))?;
        let tuning = own_tuning
            .map_or_else(|| level.tuning_with(overrides), |it| it.tuning.clone().with(&overrides.settings));
        Some(Self { verdict, ..Self::on(Game::new(level, tuning), replay) })
    }

    /// The commands that come before the next tick.
    pub fn commands_due(&self) -> impl Iterator<Item = &Command> {
        self.replay.steps[self.cursor.0..]
            .iter()
            .map_while(|step| if let Step::Command(command) = step { Some(command) } else { None })
    }

    /// Applies the commands that come before the next tick. False if there are none.
    pub fn apply_commands(&mut self, events: &mut impl Events) -> bool {
        let first = self.cursor.0;
        while let Some(Step::Command(command)) = self.replay.steps.get(self.cursor.0) {
            self.game.apply(command, events);
            self.cursor.0 += 1;
        }
        self.cursor.0 > first
    }

    /// Plays the next tick and returns its input, or `None` once the inputs have ended or the exit is reached.
    pub fn tick(&mut self, events: &mut impl Events) -> Option<Input> {
        if !self.game.state.finished {
            self.apply_commands(events);
        }
        let (index, played) = self.cursor;
        let Some(&Step::Hold(ticks, input)) =
            self.replay.steps.get(index).filter(|_| !self.game.state.finished)
        else {
            self.compare(true);
            return None;
        };
        self.game.tick(input, events);
        self.cursor = if played + 1 < ticks { (index, played + 1) } else { (index + 1, 0) };
        self.compare(false);
        Some(input)
    }

    /// Plays all that is left.
    pub fn finish(&mut self) {
        while self.tick(&mut ()).is_some() {}
    }

    /// A run that has `ended` with hashes left over has diverged too.
    fn compare(&mut self, ended: bool) {
        let Some(recording) = self.replay.recording.as_ref().filter(|_| self.verdict == Verdict::Matches)
        else {
            return;
        };
        let Some(&(tick, hash)) = recording.hashes.get(self.next_hash) else { return };
        if tick == self.game.state.tick && hash == self.game.state.hash() {
            self.next_hash += 1;
        } else if tick <= self.game.state.tick || ended {
            self.verdict = Verdict::Diverged(tick.div_ceil(TICK_RATE));
        }
    }
}

impl Verdict {
    /// What was played is not what was recorded, or may not be.
    pub const fn is_failure(self) -> bool {
        matches!(self, Self::CutShort | Self::Diverged(_))
    }

    /// What a person should be told, if anything.
    pub fn notice(self) -> Option<String> {
        match self {
            Self::Unchecked | Self::Matches => None,
            Self::CutShort => Some(CUT_SHORT.into()),
            Self::OtherPhysics(version) => Some(format!(
                "recorded with physics version {version}, and this is version {PHYSICS_VERSION}: hashes are not compared"
            )),
            Self::Diverged(second) => {
                Some(format!("the replay diverged from its recording at second {second}"))
            }
        }
    }
}
