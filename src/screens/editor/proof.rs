//! The solver and the warnings, run again in slices of each frame after every edit.

use std::cell::Ref;

use blinkstep::level::Level;
use blinkstep::level::edit::Document;
use blinkstep::lint::{self, Warning};
use blinkstep::replay::{Playback, Replay, Step};
use blinkstep::sim::{Game, Input};
use blinkstep::solve::slack::{self, Slack, Window};
use blinkstep::solve::{Failure, Options, Reach, Solver};

use super::trail::Trail;
use crate::app::FrameInput;
use crate::app::sharing::playable;
use crate::platform;

/// Merely preparing a map of more tiles than this would drop frames, so it is checked on request.
const AUTOMATIC: i32 = 100_000;
/// Seconds without an edit before the work starts.
const SETTLE: f64 = 0.1;
/// Work, in simulated ticks: between two looks at the clock, and in all.
const SLICE: u64 = 2_000;
const BUDGET: u64 = 60_000_000;
const OPTIONS: Options = Options { gems: false, forgiving: true, threads: 1, memory: 64 << 20 };

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Verdict {
    #[default]
    Searching,
    OnRequest,
    Unplayable(String),
    Beatable,
    Stuck(Failure),
}

pub struct Route {
    pub ticks: u32,
    pub trail: Trail,
    /// `None` if the input never changes.
    pub tightest: Option<Window>,
}

struct Job {
    game: Game,
    solver: Solver,
    /// The solver's latest route, and the measuring of it.
    inputs: Vec<Input>,
    slack: Option<Slack>,
    spent: u64,
    ended: bool,
}

#[derive(Default)]
pub struct Proof {
    pub verdict: Verdict,
    pub route: Option<Route>,
    pub warnings: Vec<Warning>,
    version: Option<u64>,
    /// When to start, if it has not.
    due: Option<f64>,
    job: Option<Job>,
}

impl Proof {
    /// Forgets everything if the document has changed in more than its words and looks.
    pub fn follow(&mut self, document: &Document, now: f64) {
        let version = Some(document.version());
        let grid = document.grid();
        let plays_alike = |job: &Job| {
            let old = &job.game.level;
            let new = document.level();
            (&old.grid, old.runner, old.preset, &old.settings)
                == (grid, new.runner, new.preset, &new.settings)
        };
        if std::mem::replace(&mut self.version, version) != version
            && !self.job.as_ref().is_some_and(plays_alike)
        {
            let due = (grid.width() * grid.height() <= AUTOMATIC).then_some(now + SETTLE);
            let verdict = if due.is_some() { Verdict::Searching } else { Verdict::OnRequest };
            *self = Self { version, due, verdict, ..Self::default() };
        }
    }

    /// Checks a big map, or gives a search that ran out of time as much again.
    pub fn request(&mut self) {
        self.verdict = Verdict::Searching;
        match &mut self.job {
            Some(job) => (job.spent, job.ended) = (0, false),
            None => self.due = Some(0.0),
        }
    }

    pub fn is_working(&self) -> bool {
        self.due.is_some() || self.job.as_ref().is_some_and(|job| !job.ended || job.slack.is_some())
    }

    /// Where the search has been, if it has been looking for long or has failed.
    pub fn reach(&self) -> Option<Ref<'_, Reach>> {
        let job = self
            .job
            .as_ref()
            .filter(|job| job.inputs.is_empty() && (job.ended || job.spent > BUDGET / 60))?;
        Some(job.solver.reach())
    }

    /// Works for a sixth of the frame.
    pub fn work(&mut self, level: &Level, input: &FrameInput) {
        if self.due.take_if(|due| *due <= input.time).is_some() {
            match playable(level) {
                Ok(game) => {
                    let solver = Solver::new(&game, OPTIONS);
                    self.warnings = lint::warnings(&game);
                    self.job =
                        Some(Job { game, solver, inputs: Vec::new(), slack: None, spent: 0, ended: false });
                }
                Err(lack) => self.verdict = Verdict::Unplayable(lack),
            }
        }
        let end = platform::now() + input.seconds / 6.0;
        while self.due.is_none() && self.is_working() && platform::now() < end {
            self.slice();
        }
    }

    fn slice(&mut self) {
        let Some(job) = &mut self.job else { return };
        match job.slack.take().map(|slack| slack.work(SLICE)) {
            Some(Err(slack)) => job.slack = Some(slack),
            Some(Ok(windows)) => {
                let steps = job.inputs.iter().map(|&input| Step::Hold(1, input)).collect();
                let trail = Trail::of(Playback::on(job.game.clone(), Replay { steps, recording: None }));
                let tightest = slack::tightest(&windows.unwrap_or_default());
                self.route = Some(Route { ticks: job.inputs.len() as u32, trail, tightest });
                self.verdict = Verdict::Beatable;
            }
            None => {
                job.spent += SLICE;
                job.ended = job.solver.work(SLICE) || job.spent >= BUDGET;
                match job.solver.answer() {
                    Ok(inputs) if inputs != job.inputs => {
                        job.slack = Some(Slack::new(job.game.clone(), inputs.clone()));
                        job.inputs = inputs;
                    }
                    Err(failure) if job.ended => self.verdict = Verdict::Stuck(failure),
                    _ => {}
                }
            }
        }
    }
}
