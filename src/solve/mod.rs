//! Proof that a room can be beaten, and how tight it is. Everything here plays the game's own `step`.

mod fast;
pub(crate) mod field;
mod guide;
pub(crate) mod key;
mod locks;
pub mod measure;
pub(crate) mod meter;
mod mistimed;
pub(crate) mod moves;
mod plan;
mod polish;
mod reach;
pub mod seals;
mod search;
mod seen;
pub mod slack;
mod trial;

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

pub use meter::Interrupt;
use meter::Meter;
pub use reach::Reach;
use slack::Window;

use crate::level::Cell;
use crate::sim::{Game, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Collect every gem on the way.
    pub gems: bool,
    /// Look for few inputs and wide timing windows, not just any route.
    pub forgiving: bool,
    /// Look for the quickest route, however tight.
    pub fast: bool,
    /// The route found does not depend on this. With more than one, a slice may run a few milliseconds over.
    pub threads: usize,
    /// Bytes that a search may keep.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        // The rest of the stated 400 MB is for the program itself and the routes being improved.
        Self { gems: false, forgiving: false, fast: false, threads, memory: 330_000_000 }
    }
}

/// Why there is no route. Only the first two are proof that none exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    ExitSealed,
    GemSealed(Cell),
    RanDry,
    OutOfTime,
    OutOfMemory,
}

impl Failure {
    /// Whether no route can exist.
    pub const fn is_proof(self) -> bool {
        matches!(self, Self::ExitSealed | Self::GemSealed(_))
    }

    /// For scripts.
    pub const fn name(self) -> &'static str {
        match self {
            Self::ExitSealed | Self::GemSealed(_) => "sealed",
            Self::RanDry => "dry",
            Self::OutOfTime | Self::OutOfMemory => "budget",
        }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        const UNPROVEN: &str = "A route may still exist.";
        match self {
            Self::ExitSealed => write!(out, "The exit is sealed off from the start."),
            Self::GemSealed(Cell { x, y }) => {
                write!(out, "The gem at column {x}, row {y} is sealed off from the start.")
            }
            Self::RanDry => write!(out, "The search ran dry at its resolution. {UNPROVEN}"),
            Self::OutOfTime => write!(out, "The search's budget of time ran out. {UNPROVEN}"),
            Self::OutOfMemory => write!(out, "The search's budget of memory ran out. {UNPROVEN}"),
        }
    }
}

/// What the search job shares with the [`Solver`] that drives it.
struct Shared {
    game: Game,
    options: Options,
    meter: Meter,
    /// The best so far, one input a tick. It has been replayed.
    route: RefCell<Option<Vec<Input>>>,
    /// Of that route, once a forgiving search has measured it.
    tightest: std::cell::Cell<Option<Window>>,
    reach: RefCell<Reach>,
    is_abandoned: std::cell::Cell<bool>,
}

/// A search that runs a slice at a time. How it is sliced makes no difference to what it finds.
pub struct Solver {
    shared: Rc<Shared>,
    job: Pin<Box<dyn Future<Output = Result<(), Failure>>>>,
    ended: Option<Result<(), Failure>>,
}

impl Solver {
    /// Searches from the start of `game`'s level.
    pub fn new(game: &Game, options: Options) -> Self {
        Self::from_current_state(game.restarted(), options)
    }

    /// Searches on from where `game` is.
    pub fn from_current_state(game: Game, options: Options) -> Self {
        let reach = RefCell::new(Reach::new(&game.stage.grid));
        let shared = Rc::new(Shared {
            game,
            options,
            meter: Meter::default(),
            route: RefCell::default(),
            tightest: Default::default(),
            reach,
            is_abandoned: Default::default(),
        });
        let for_job = shared.clone();
        Self { shared, job: Box::pin(async move { plan::run(&for_job).await }), ended: None }
    }

    /// Works for about as long as it takes to simulate `ticks`. True once the search has ended.
    pub fn work(&mut self, ticks: u64) -> bool {
        if self.ended.is_none() {
            self.ended = self.shared.meter.run(self.job.as_mut(), ticks);
        }
        self.ended.is_some()
    }

    /// The best route so far, one input a tick, or why there is none if the search is stopped here.
    pub fn answer(&self) -> Result<Vec<Input>, Failure> {
        self.shared
            .route
            .borrow()
            .clone()
            .ok_or(self.ended.and_then(Result::err).unwrap_or(Failure::OutOfTime))
    }

    /// The tightest window of that route. `None` unless a forgiving search has measured it and its input ever changes.
    pub fn tightest(&self) -> Option<Window> {
        self.shared.tightest.get()
    }

    /// Makes further work free the search's memory and end. To drop a large search at once takes longer than a frame.
    pub(crate) fn abandon(&self) {
        self.shared.is_abandoned.set(true);
    }

    pub fn interrupt(&self) -> Interrupt {
        self.shared.meter.interrupt.clone()
    }

    pub fn reach(&self) -> std::cell::Ref<'_, Reach> {
        self.shared.reach.borrow()
    }

    pub fn simulated_ticks(&self) -> u64 {
        self.shared.meter.simulated()
    }
}

/// A whole search, with a budget in simulated ticks so that it ends alike on every machine.
pub fn solve(game: &Game, options: Options, ticks: u64) -> Result<Vec<Input>, Failure> {
    let mut solver = Solver::new(game, options);
    solver.work(ticks);
    solver.answer()
}
