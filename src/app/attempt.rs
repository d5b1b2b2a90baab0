//! One attempt at a level: the game, its recording, and whether it counts.
//!
//! The game changes only through these methods, and each keeps the recording in step with it.

use blinkstep::level::Tile;
use blinkstep::replay::{Playback, Recorder, Replay, Step, Verdict};
use blinkstep::save::Assists;
use blinkstep::sim::{Command, Event, Game, Input, Mode};
use blinkstep::tuning::Tuning;

use super::crash::{self, RecordingId};

/// What an attempt counts for. It only ever gets worse, until the room is restarted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Record,
    /// Its time is kept apart.
    Assisted,
    /// It was retuned, rewound, slowed, stepped or moved, and sets no record.
    Practice,
}

#[derive(Clone)]
pub struct Attempt {
    game: Game,
    recorder: Recorder,
    recording_id: RecordingId,
    /// The tuning that the level asks for, before assists and the lab's changes.
    own_tuning: Tuning,
    assists: Assists,
    /// The game's tuning differs from that, with the assists, in something that affects play.
    retuned: bool,
    standing: Standing,
}

impl Attempt {
    /// `game` is at its very start, with the tuning that counts.
    pub fn new(game: Game) -> Self {
        Self {
            recorder: Recorder::new(&game),
            recording_id: RecordingId::default(),
            own_tuning: game.tuning().clone(),
            assists: Assists::default(),
            retuned: false,
            standing: Standing::Record,
            game,
        }
    }

    pub fn assisted(game: &Game, assists: Assists) -> Self {
        let own_tuning = game.tuning().clone();
        Self { assists, own_tuning, ..Self::new(game.retuned(assists.on(game.tuning()))) }
    }

    /// All of a replay, played to its end, and what its own hashes made of it.
    pub fn of_replay(playback: Playback) -> (Self, Verdict) {
        let start = playback.game.clone();
        let (recorder, end, verdict) = Recorder::of(playback);
        (Self { recorder, game: end, standing: Standing::Practice, ..Self::new(start) }, verdict)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    pub fn replay(&self) -> Replay {
        self.recorder.replay()
    }

    pub fn assists(&self) -> Assists {
        self.assists
    }

    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// Whether the lab has changed the tuning, so that even a restart would be practice.
    pub fn is_retuned(&self) -> bool {
        self.retuned
    }

    /// The inputs, if they reach the exit on the level as it is and so can be raced and shared.
    pub fn finished_run(&self) -> Option<Replay> {
        // An attempt that counts may still hold changes of tuning: cosmetic ones, and those undone before a tick.
        let is_play = |step: &&Step| !matches!(step, Step::Command(Command::Set(_)));
        let steps = self.recorder.steps().iter().filter(is_play).copied();
        (self.game.state.finished && self.standing == Standing::Record)
            .then(|| Replay { steps: steps.collect(), recording: None })
    }

    /// Notes the inputs that are about to be played, so that a crash in one of them can be replayed.
    pub fn announce(&self, coming: &[Input]) {
        crash::note(&self.recording_id, &self.recorder, coming);
    }

    /// `speed` is how fast the game is running: 1 in real time, and 0 for a single step.
    pub fn tick(&mut self, input: Input, speed: f64) -> Vec<Event> {
        if !self.game.state.finished {
            if self.retuned || speed != f64::from(self.assists.speed) {
                self.standing = Standing::Practice;
            } else if self.assists.any() {
                self.standing = self.standing.max(Standing::Assisted);
            }
        }
        let mut events = Vec::new();
        self.recorder.tick(&mut self.game, input, &mut events);
        events
    }

    pub fn apply(&mut self, command: Command) -> Vec<Event> {
        let mut events = Vec::new();
        self.recorder.apply(&mut self.game, &command, &mut events);
        match command {
            Command::Set(_) => self.compare_tunings(),
            Command::Place { .. } | Command::Start(_) => self.standing = Standing::Practice,
            Command::Restart => {}
        }
        events
    }

    /// Records whatever changes give the game this tuning.
    pub fn retune(&mut self, tuning: &Tuning) {
        for setting in tuning.changes_from(self.game.tuning()) {
            self.apply(Command::Set(setting));
        }
    }

    /// Leaves any other change of tuning as it is.
    pub fn set_assists(&mut self, assists: Assists) {
        if assists != self.assists {
            let changes = assists.on(&self.own_tuning).changes_from(&self.assists.on(&self.own_tuning));
            self.assists = assists;
            self.retune(&self.game.tuning().clone().with(&changes));
            self.compare_tunings();
        }
    }

    /// The whole room again, with a new timer and recording. The tuning stays.
    pub fn restart(&mut self) {
        self.continue_in(self.game.restarted());
        self.standing = Standing::Record;
    }

    /// As [`Self::restart`], without the lab's changes of tuning.
    pub fn reset_tuning(&mut self) {
        *self = Self::assisted(&self.game.retuned(self.own_tuning.clone()), self.assists);
    }

    /// Goes on in `game`, the next leg of a course. The recording starts afresh, so that it never grows.
    pub fn continue_in(&mut self, game: Game) {
        self.recorder = Recorder::new(&game);
        self.recording_id = RecordingId::default();
        self.game = game;
    }

    /// Goes back to `earlier`, a moment of this recording, and forgets what followed it.
    pub fn cut_back(&mut self, earlier: &Game) {
        if earlier.state.tick < self.game.state.tick {
            self.standing = Standing::Practice;
        }
        self.recorder.cut_back(earlier);
        self.recording_id = RecordingId::default();
        self.game = earlier.clone();
        self.compare_tunings();
    }

    /// A copy to come back to later, which is a way of rewinding.
    pub fn saved_state(&self) -> Self {
        Self { standing: Standing::Practice, ..self.clone() }
    }

    /// Takes a new version of the level or its tuning, and keeps the player where they are if that place is free.
    /// Gives whether it had to start a new recording.
    pub fn reload(&mut self, game: Game) -> bool {
        let old = self.game.state.clone();
        if game.level == self.game.level && !old.finished {
            self.retune(game.tuning());
            if self.retuned && old.tick > 0 {
                self.standing = Standing::Practice;
            }
            self.own_tuning = game.tuning().clone();
            self.compare_tunings();
            return false;
        }
        *self = Self::new(game);
        if !old.finished && self.game.level.grid.at(old.checkpoint) == Tile::Checkpoint {
            self.apply(Command::Start(old.checkpoint));
        }
        let (x, y) = (old.player.x, old.player.y);
        if !old.finished && old.player.mode != Mode::Dead && self.game.has_room_at(x, y) {
            self.apply(Command::Place { x, y });
        }
        true
    }

    fn compare_tunings(&mut self) {
        let changes = self.game.tuning().changes_from(&self.assists.on(&self.own_tuning));
        self.retuned = changes.iter().any(|setting| !setting.id().is_cosmetic());
    }
}
