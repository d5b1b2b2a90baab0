//! A level, a tuning and a state together: what a screen, a replay or a test holds.

use std::sync::Arc;

use super::fixed::{Fx, ONE, Rect};
use super::player::{LOW_HEIGHT, WIDTH};
use super::step::Tick;
use super::{Events, Input, Rules, Solids, Stage, State, step};
use crate::level::{Cell, Level};
use crate::tuning::{Look, Setting, Tuning};

/// Something other than an input that happens between two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Back to the checkpoint with the room reset. It is not a death.
    Restart,
    Set(Setting),
    /// Puts the player's position here, if the place is free.
    Place {
        x: Fx,
        y: Fx,
    },
    /// Makes this tile the checkpoint, if it is free, and restarts there.
    Start(Cell),
}

/// A tuning in each of the forms that are read on every tick or frame.
#[derive(Debug)]
struct Tuned {
    tuning: Tuning,
    rules: Rules,
    look: Look,
}

impl Tuned {
    fn new(tuning: Tuning) -> Arc<Self> {
        Arc::new(Self { rules: Rules::new(tuning.physics()), look: tuning.look(), tuning })
    }
}

/// A clone shares everything but the state, so it serves as a snapshot.
#[derive(Clone, Debug)]
pub struct Game {
    pub level: Arc<Level>,
    pub stage: Arc<Stage>,
    pub state: State,
    tuned: Arc<Tuned>,
}

impl Game {
    pub fn new(level: impl Into<Arc<Level>>, tuning: Tuning) -> Self {
        let level = level.into();
        let tuned = Tuned::new(tuning);
        let stage = Arc::new(Stage::new(&level));
        Self { state: State::new(&stage, &tuned.rules), level, stage, tuned }
    }

    /// The level with the tuning that it asks for.
    pub fn of(level: Level) -> Self {
        let tuning = level.tuning();
        Self::new(level, tuning)
    }

    pub fn tuning(&self) -> &Tuning {
        &self.tuned.tuning
    }

    pub fn rules(&self) -> &Rules {
        &self.tuned.rules
    }

    pub fn look(&self) -> &Look {
        &self.tuned.look
    }

    pub fn solids(&self) -> Solids<'_> {
        self.state.solids(&self.stage, self.rules())
    }

    /// This very moment, with another tuning.
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        Self { tuned: Tuned::new(tuning), ..self.clone() }
    }

    /// The same level from its very start, with another tuning.
    pub fn retuned(&self, tuning: Tuning) -> Self {
        self.with_tuning(tuning).restarted()
    }

    /// The same level and tuning from the very start.
    pub fn restarted(&self) -> Self {
        Self { state: State::new(&self.stage, self.rules()), ..self.clone() }
    }

    pub fn tick(&mut self, input: Input, events: &mut impl Events) {
        step(&mut self.state, &self.stage, &self.tuned.rules, input, events);
    }

    /// Whether the player would fit, at least crouched, with their position here.
    pub fn has_room_at(&self, x: Fx, y: Fx) -> bool {
        let grid = &self.stage.grid;
        let inside = (0..grid.width() * ONE).contains(&x) && (0..=grid.height() * ONE).contains(&y);
        inside && Solids { dashing: false, ..self.solids() }.is_free(Rect::standing(x, y, WIDTH, LOW_HEIGHT))
    }

    /// Whether [`Command::Start`] would work in this tile.
    pub fn can_start_at(&self, cell: Cell) -> bool {
        let tile = self.stage.grid.at(cell);
        let taken = tile.is_solid() || tile.is_slope() || tile == crate::level::Tile::Platform;
        self.stage.grid.contains(cell.x, cell.y) && !taken
    }

    pub fn apply(&mut self, command: &Command, events: &mut impl Events) {
        match *command {
            Command::Set(setting) => {
                self.tuned = Tuned::new(self.tuning().clone().with(&[setting]));
                return;
            }
            Command::Place { x, y } if !self.has_room_at(x, y) => return,
            Command::Start(cell) if !self.can_start_at(cell) => return,
            Command::Start(cell) => self.state.checkpoint = cell,
            Command::Place { .. } | Command::Restart => {}
        }
        self.state.finished = false;
        let mut tick = Tick::new(&mut self.state, &self.stage, &self.tuned.rules, Input::NONE, events);
        match *command {
            Command::Place { x, y } => tick.appear(x, y),
            _ => tick.respawn(),
        }
    }
}
