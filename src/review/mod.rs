//! What a playtester would tell a room's maker: traps, shortcuts, deaths and difficulty. See docs/review.md.

mod alter;
mod checkpoints;
mod crowd;
mod difficulty;
mod escape;
mod explore;
mod hands;
mod journey;
mod leap;
mod leaps;
mod likeliest;
mod mend;
mod needs;
mod places;
mod report;
mod stuck;
mod traps;
mod unused;
mod work;

use std::cell::{Cell, Ref, RefCell};
use std::pin::Pin;
use std::rc::Rc;

pub use crowd::Attempt;
pub use difficulty::Difficulty;
use hands::Hands;
pub use hands::Skill;
use leap::{Foothold, Leap};
use likeliest::Search;
pub use mend::Hint;
use places::Places;
pub use report::{Report, Shortcut, Trap, TrapKind};
pub use stuck::StuckWatch;
use traps::Traps;
use work::Work;

use crate::level::Need;
use crate::sim::{Game, Input};
use crate::solve::{Failure, Solver};

/// Ticks with no closer approach after which a search for a route gives up: the solver's first, the search of the
/// footholds, and the solver's last.
const FIRST_PATIENCE: u64 = 1_500_000;
const FOOTHOLD_PATIENCE: u64 = 8_000_000;
const LAST_PATIENCE: u64 = 45_000_000;

/// While there is no route, the report shows how far the solver has got each time that this much more work is done.
const GLIMPSE: u64 = 200_000;

/// What a review is working on, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Route,
    Traps,
    Difficulty,
    Needs,
    Helpers,
    Done,
}

impl Stage {
    pub const fn doing(self) -> &'static str {
        match self {
            Self::Route => "looking for a route",
            Self::Traps => "looking for traps",
            Self::Difficulty => "playing it",
            Self::Needs => "looking for shortcuts",
            Self::Helpers => "trying it without each helper",
            Self::Done => "done",
        }
    }
}

/// A review that runs a slice at a time, on one thread. How it is sliced makes no difference to what it finds.
pub struct Review {
    job: Rc<Job>,
    running: Pin<Box<dyn Future<Output = ()>>>,
}

impl Review {
    pub fn new(game: &Game) -> Self {
        Self::with_hint(game, None)
    }

    pub fn with_hint(game: &Game, hint: Option<Hint>) -> Self {
        let game = game.restarted();
        let job = Rc::new(Job {
            work: Work::new(&game),
            game,
            stage: Cell::new(Stage::Route),
            report: RefCell::default(),
        });
        let shared = job.clone();
        Self { job, running: Box::pin(async move { shared.run(hint).await }) }
    }

    /// Works for about as long as it takes to simulate `ticks` of a plain room. True once the review has ended.
    pub fn work(&mut self, ticks: u64) -> bool {
        let Job { work, stage, .. } = &*self.job;
        if stage.get() != Stage::Done
            && (work.meter.run(self.running.as_mut(), ticks).is_some() || work.is_over_limit())
        {
            stage.set(Stage::Done);
        }
        stage.get() == Stage::Done
    }

    pub fn stage(&self) -> Stage {
        self.job.stage.get()
    }

    /// What has been found so far.
    pub fn report(&self) -> Ref<'_, Report> {
        self.job.report.borrow()
    }

    pub fn simulated_ticks(&self) -> u64 {
        self.job.work.ticks()
    }
}

/// A whole review.
pub fn review(game: &Game) -> Report {
    let mut review = Review::new(game);
    while !review.work(u64::MAX) {}
    review.report().clone()
}

struct Job {
    game: Game,
    work: Work,
    stage: Cell<Stage>,
    report: RefCell<Report>,
}

/// The way that simulated players take, or as much of one as was found.
type Likeliest = Result<Vec<Leap>, Vec<Leap>>;

impl Job {
    async fn run(&self, hint: Option<Hint>) {
        let Self { game, work, report, stage } = self;
        let hands = Hands { game, work };
        let mut likeliest = None;
        let route = self.find_route(hint, &mut likeliest).await;
        let effort = work.ticks();
        report.borrow_mut().route.clone_from(&route);
        report.borrow_mut().broken_needs = game.level.needs.is_empty().then(Vec::new);

        stage.set(Stage::Traps);
        let traps = Traps::find(game, work, route.as_deref().unwrap_or_default()).await;
        let traps_complete = traps.complete;
        report.borrow_mut().traps = Some(traps.found);
        let Some(route) = route else {
            let mut report = report.borrow_mut();
            report.complete = report.is_hopeless() && traps_complete;
            return;
        };

        stage.set(Stage::Difficulty);
        let places = Places::new(game, work).await;
        let likeliest = match likeliest {
            Some(known) => known,
            None => self.search_footholds(&places).await,
        };
        let is_likeliest = likeliest.is_ok();
        let leaps = match likeliest {
            Ok(leaps) => leaps,
            Err(part) => self.finish_by_solver(part, &route).await,
        };
        let (difficulty, practised) = difficulty::measure(hands, &leaps).await;
        report.borrow_mut().difficulty = Some(difficulty);
        let crowd = crowd::play(hands, &practised).await;
        report.borrow_mut().crowd = crowd;

        stage.set(Stage::Needs);
        let human = self.inputs(&leaps);
        report.borrow_mut().route = Some(human.clone());
        self.find_needs(vec![human, route], effort).await;

        stage.set(Stage::Helpers);
        self.find_unused(&places, &leaps).await;
        report.borrow_mut().complete = traps_complete && is_likeliest;
    }

    /// If it comes to a search of the footholds, the result is left in `likeliest`.
    async fn find_route(&self, hint: Option<Hint>, likeliest: &mut Option<Likeliest>) -> Option<Vec<Input>> {
        let Self { game, work, .. } = self;
        if let Some(hint) = hint
            && let Some(route) = mend::route(game, work, &hint).await
        {
            return Some(route);
        }
        let route = self.solve(FIRST_PATIENCE).await;
        if route.is_some() || self.report.borrow().is_sealed() {
            return route;
        }
        match likeliest.insert(self.search_footholds(&Places::new(game, work).await).await) {
            Ok(leaps) => Some(self.inputs(leaps)),
            Err(_) => self.solve(LAST_PATIENCE).await,
        }
    }

    /// Reports how far the solver got, if that is not to the exit.
    async fn solve(&self, patience: u64) -> Option<Vec<Input>> {
        let mut next_glimpse = GLIMPSE;
        let watch = |solver: &Solver| {
            let is_due = self.work.cost() >= next_glimpse;
            if is_due || solver.answer().is_err_and(|failure| failure != Failure::OutOfTime) {
                next_glimpse = self.work.cost() + GLIMPSE;
                self.report.borrow_mut().reach = Some(solver.reach().clone());
            }
        };
        let answer = self.work.watch_solver(&self.game, patience, watch).await;
        self.report.borrow_mut().failure = answer.as_ref().err().copied();
        answer.ok()
    }

    async fn search_footholds(&self, places: &Places<'_>) -> Likeliest {
        let hands = Hands { game: &self.game, work: &self.work };
        Search::new(hands, places, Foothold::at(&self.game.state))
            .run(FOOTHOLD_PATIENCE, f64::MAX, |_, _| false)
            .await
    }

    /// Where no short series of gestures gets any further, the players have to copy the solver.
    async fn finish_by_solver(&self, mut leaps: Vec<Leap>, route: &[Input]) -> Vec<Leap> {
        let mut game = self.game.clone();
        if let Some(from) = leaps.last().map(|leap| leap.arrive(&game)) {
            game.state = from.now.state.clone();
            if let Ok(rest) = self.work.solve(&game, FOOTHOLD_PATIENCE).await {
                leaps.extend(leap::cut(&game, from, &rest));
                return leaps;
            }
        }
        leap::cut(&game, Foothold::at(&self.game.state), route)
    }

    fn inputs(&self, leaps: &[Leap]) -> Vec<Input> {
        leaps.iter().flat_map(|leap| leap.inputs(&self.game)).collect()
    }

    /// Those that the level states come first, since the verdict waits for them.
    async fn find_needs(&self, mut routes: Vec<Vec<Input>>, effort: u64) {
        let Self { game, work, report, .. } = self;
        let stated = &game.level.needs;
        let mut broken = Vec::new();
        for &need in stated {
            match needs::shortcut(game, work, need, effort, &mut routes).await {
                Some(shortcut) => broken.push(shortcut),
                None => report.borrow_mut().needs.push(need),
            }
        }
        report.borrow_mut().broken_needs = Some(broken);
        for need in needs::possible(game).into_iter().filter(|need| !stated.contains(need)) {
            match needs::shortcut(game, work, need, effort, &mut routes).await {
                Some(shortcut) if matches!(need, Need::Tile(_)) => {
                    report.borrow_mut().optional.push(shortcut)
                }
                Some(_) => {}
                None => report.borrow_mut().needs.push(need),
            }
        }
    }

    async fn find_unused(&self, places: &Places<'_>, route: &[Leap]) {
        let hands = Hands { game: &self.game, work: &self.work };
        let helpers = unused::helpers(&self.game);
        let mut risks = Vec::new();
        for leap in route.iter().filter(|_| !helpers.is_empty()) {
            risks.push(hands.risk(leap).await);
        }
        for helper in helpers {
            if unused::is_unused(hands, places, route, &risks, &helper).await {
                self.report.borrow_mut().unused.push((helper.tile, helper.cell()));
            }
        }
    }
}
