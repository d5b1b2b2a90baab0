//! One run, from the start of a course to a death.

use blinkstep::random::mix;
use blinkstep::runner::{self, Generator, Score};
use blinkstep::save::Change;
use blinkstep::sim::Mode;

use crate::app::{Context, Session};
use crate::platform::Date;

/// Where a run's course comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A new one each time.
    Endless,
    Daily,
    Seeded(u32),
}

pub struct Run {
    pub kind: Kind,
    pub seed: u32,
    pub session: Session,
    pub course: Generator,
    /// The day whose course it is. A run that passes midnight still counts for the day on which it began.
    day: Option<u32>,
    /// The score to beat, as it was at the start.
    pub best: u32,
    /// It sets no record.
    pub assisted: bool,
}

pub fn today() -> u32 {
    Date::now().day() as u32
}

impl Run {
    pub fn new(cx: &Context, kind: Kind) -> Self {
        let (day, scores) = ((kind == Kind::Daily).then(today), cx.saves.get().runner);
        let seed = match (kind, day) {
            (Kind::Seeded(seed), _) => seed,
            (_, Some(day)) => runner::short_seed(day.into()),
            _ => runner::short_seed(mix(Date::now().seconds) ^ cx.time.to_bits()),
        };
        let assists = cx.options.assists;
        let (course, game) = Generator::new(seed, assists.on(&runner::tuning()));
        let mut session = Session::new(cx, game);
        session.clock.speed = assists.speed.into();
        let best = day.map_or(scores.best, |day| scores.daily(day));
        Self { kind, seed, session, course, day, best, assisted: assists.any() }
    }

    pub fn score(&self) -> Score {
        self.course.score(self.session.game())
    }

    pub fn is_over(&self) -> bool {
        self.session.game().state.player.mode == Mode::Dead
    }

    pub fn is_new_best(&self) -> bool {
        !self.assisted && self.score().total() > self.best
    }

    /// Plays this frame's ticks. After a death the game stands still, since it would otherwise respawn.
    pub fn advance(&mut self, cx: &mut Context) {
        for input in self.session.inputs_due(cx) {
            if self.is_over() {
                self.session.linger();
                continue;
            }
            self.session.tick(cx, input);
            if let Some(next) = self.course.follow(self.session.game()) {
                self.session.carry_on(next);
            }
        }
    }

    /// Saves the score so far, if it is a record.
    pub fn record(&self, cx: &mut Context) {
        if self.is_new_best() {
            cx.saves.note(Change::Ran { score: self.score().total(), day: self.day });
        }
    }
}
