//! A person's hands: every gesture comes early or late by a normal error.

use std::sync::LazyLock;

use super::leap::{Flight, Footing, GESTURE, Gesture, Leap};
use super::work::Work;
use crate::level::Cell;
use crate::random::Random;
use crate::sim::{Game, Input, ONE, Player, Surroundings, TICK_RATE, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Novice,
    Practised,
    Expert,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Practised, Self::Expert];

    pub const fn name(self) -> &'static str {
        ["novice", "practised", "expert"][self as usize]
    }

    /// The standard deviation of its errors, in ticks.
    pub(super) fn spread(self) -> f64 {
        [0.060, 0.035, 0.018][self as usize] * f64::from(TICK_RATE)
    }
}

/// Routes are chosen and practised for hands between a novice's and a practised player's.
pub(super) const PLANNING_SPREAD: f64 = 5.5;
/// A window this wide, in ticks, is as good as no limit.
const WIDE: i32 = 42;
/// The step by which a window is explored.
const PROBE: i32 = 7;
/// Practice puts no two gestures closer than this.
const CLOSEST: i32 = 4;
/// How long a leap that has gone wrong is followed, to see whether it ends in a death.
const AFTERMATH: i32 = 3 * TICK_RATE as i32;

/// The share of a normal distribution that lies more than `deviations` above its mean. It is a table so that every
/// machine agrees to the last bit.
fn tail(deviations: f64) -> f64 {
    const BY_QUARTERS: [f64; 15] = [
        0.5, 0.4013, 0.3085, 0.2266, 0.1587, 0.1056, 0.0668, 0.0401, 0.0228, 0.0122, 0.0062, 0.003, 0.0013,
        0.0006, 0.0,
    ];
    let place = (deviations * 4.0).min(13.999);
    let index = place as usize;
    BY_QUARTERS[index] + (BY_QUARTERS[index + 1] - BY_QUARTERS[index]) * place.fract()
}

/// Errors for a set of trials. Each gesture gets an even spread of them in a fixed order, so that a few trials give
/// a steady figure and two rooms are compared on the same luck.
pub(super) struct Errors([Vec<i32>; Self::GESTURES]);

impl Errors {
    const GESTURES: usize = 12;

    /// The second half of the trials mirrors the first, late for early.
    pub fn new(trials: usize, spread: f64) -> Self {
        let half = trials / 2;
        let size = |rank: usize| {
            let share = (rank as f64 + 0.5) / trials as f64;
            (0..).take_while(|&ticks| tail((f64::from(ticks) + 0.5) / spread) > share).count() as i32
        };
        let mut errors: Vec<i32> = (0..half).map(size).collect();
        let mut random = Random::new(1);
        Self(std::array::from_fn(|_| {
            for trial in 0..half {
                errors.swap(trial, trial + random.below(half - trial));
                errors[trial] *= if random.below(2) == 0 { 1 } else { -1 };
            }
            errors.iter().copied().chain(errors.iter().map(|error| -error)).collect()
        }))
    }

    pub fn trials(&self) -> usize {
        self.0[0].len()
    }

    pub fn of(&self, trial: usize) -> impl Fn(usize) -> i32 {
        move |gesture| self.0[gesture % Self::GESTURES][trial]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Made,
    /// Alive, but somewhere else, and has to try again.
    Missed,
    Died(Cell),
}

impl Outcome {
    /// How bad it is, for choosing between leaps.
    fn harm(self) -> f64 {
        match self {
            Self::Made => 0.0,
            Self::Missed => 0.1,
            Self::Died(_) => 1.0,
        }
    }
}

/// How far a timing can be out in one direction, and the harm of more.
#[derive(Clone, Copy)]
struct Leeway {
    ticks: i32,
    harm: f64,
}

/// The errors with which one timing still works.
struct Window {
    early: Leeway,
    late: Leeway,
    /// How much later practice would make it.
    shift: i32,
}

impl Window {
    /// The chance of harm after practice.
    fn risk(&self) -> f64 {
        let beyond = |ticks: i32| tail((f64::from(ticks) + 0.5) / PLANNING_SPREAD);
        self.early.harm * beyond(self.early.ticks + self.shift)
            + self.late.harm * beyond(self.late.ticks - self.shift)
    }
}

/// A leap's chance of harm, which can only rise as more of it is measured.
#[derive(Default)]
pub(super) struct Assessment {
    pub risk: f64,
    /// Every timing has been measured alone.
    pub has_windows: bool,
    is_done: bool,
    /// How practice would move each of the timings measured so far.
    shifts: Vec<i32>,
}

/// Plays leaps with errors.
#[derive(Clone, Copy)]
pub(super) struct Hands<'a> {
    pub game: &'a Game,
    pub work: &'a Work,
}

impl Hands<'_> {
    /// How many things in a leap can be mistimed. A player who only runs on can still be out of step with the room.
    pub fn timings(self, leap: &Leap) -> usize {
        if !leap.gestures.is_empty() || leap.from.footing != Footing::Ground {
            return leap.gestures.len();
        }
        // To move a platform in time would move it out from under the player.
        let stage = &self.game.stage;
        let by_platform = stage.platforms_in(leap.from.player().body().inset(-ONE, -ONE)).next().is_some();
        usize::from(
            !by_platform && Surroundings::of(&leap.from.now.state, stage, self.game.rules(), true).changing,
        )
    }

    /// One try at a leap. `watch` sees each tick.
    pub async fn attempt(
        self,
        leap: &Leap,
        error: impl Fn(usize) -> i32,
        mut watch: impl FnMut(&Flight),
    ) -> Outcome {
        let mut flight = leap.from.lead_in.clone();
        let mut free = flight.tick;
        let mistime = |(index, gesture): (usize, &Gesture)| {
            let tick = free.max(gesture.tick + error(index));
            free = tick
                + GESTURE.min(leap.gestures.get(index + 1).map_or(GESTURE, |next| next.tick - gesture.tick));
            Gesture { tick, ..*gesture }
        };
        let gestures: Vec<Gesture> = leap.gestures.iter().enumerate().map(mistime).collect();
        if gestures.is_empty() && self.timings(leap) > 0 {
            flight = leap.from.now.clone();
            self.shift_room(&mut flight, error(0));
        }
        let first = flight.tick;
        let begun = gestures.first().map_or(0, |gesture| gesture.tick).max(0);
        let outcome = loop {
            let footing = flight.advance(self.game, &gestures);
            watch(&flight);
            let player = &flight.state.player;
            let is_over = flight.tick >= leap.ticks.max(free);
            match footing {
                Some(Footing::Dead) => break Outcome::Died(player.body().cell()),
                Some(Footing::Exit) => break Outcome::Made,
                Some(Footing::Ground) if is_over => {
                    break if has_arrived(leap, footing, player) { Outcome::Made } else { Outcome::Missed };
                }
                Some(Footing::Ground) => {}
                _ if flight.tick > begun && has_arrived(leap, footing, player) => break Outcome::Made,
                _ if flight.tick > leap.ticks + AFTERMATH => break Outcome::Missed,
                _ => {}
            }
        };
        self.work.spend(flight.tick - first).await;
        outcome
    }

    /// Lets the room run on while the player does not. Only its clock can be turned back.
    fn shift_room(self, flight: &mut Flight, ticks: i32) {
        let state = &mut flight.state;
        let player = state.player;
        state.clock = state.clock.saturating_add_signed(ticks.min(0));
        for _ in 0..ticks {
            step(state, &self.game.stage, self.game.rules(), Input::NONE, &mut ());
            state.player = player;
        }
    }

    /// Steps outward first, since a large error can work by luck where a smaller one fails.
    async fn leeway(self, leap: &Leap, timing: usize, side: i32, mut works: i32, most: i32) -> Leeway {
        let mut fails = most + 1;
        let mut harm = 0.0;
        while fails - works > 1 {
            let probe = if fails > most { most.min(works + PROBE) } else { (works + fails) / 2 };
            match self.attempt(leap, |index| if index == timing { side * probe } else { 0 }, |_| {}).await {
                Outcome::Made => works = probe,
                outcome => {
                    fails = probe;
                    harm = outcome.harm().max(harm);
                }
            }
        }
        Leeway { ticks: works, harm }
    }

    async fn window(self, leap: &Leap, timing: usize) -> Window {
        let mut late = self.leeway(leap, timing, 1, 0, WIDE / 2).await;
        let early = self.leeway(leap, timing, -1, 0, WIDE - late.ticks).await;
        if late.ticks == WIDE / 2 {
            late = self.leeway(leap, timing, 1, late.ticks, WIDE - early.ticks).await;
        }
        let earliest = (CLOSEST - gap_before(leap, timing)).min(0);
        let shift = if leap.gestures.is_empty() { 0 } else { earliest.max((late.ticks - early.ticks) / 2) };
        Window { early, late, shift }
    }

    /// Measures one more thing about a leap: each timing alone, then all at once. False if nothing was left.
    pub async fn assess(self, leap: &Leap, so_far: &mut Assessment) -> bool {
        let timings = self.timings(leap);
        if so_far.shifts.len() < timings {
            let window = self.window(leap, so_far.shifts.len()).await;
            so_far.risk += window.risk();
            so_far.shifts.push(window.shift);
            so_far.has_windows = so_far.shifts.len() == timings;
            return true;
        } else if so_far.is_done {
            return false;
        }
        so_far.is_done = true;
        if leap.gestures.is_empty() {
            return false;
        }
        // Windows miss errors that only fail together, and narrow faults between two probes.
        static ERRORS: LazyLock<Errors> = LazyLock::new(|| Errors::new(12, Skill::Novice.spread()));
        let mut harm = 0.0;
        for trial in 0..ERRORS.trials() {
            let error = |timing: usize| ERRORS.of(trial)(timing) + so_far.shifts[timing];
            harm += self.attempt(leap, error, |_| {}).await.harm();
        }
        so_far.risk = so_far.risk.max(harm / ERRORS.trials() as f64 / 3.0);
        true
    }

    pub async fn risk(self, leap: &Leap) -> f64 {
        let mut assessment = Assessment::default();
        while self.assess(leap, &mut assessment).await {}
        assessment.risk
    }

    /// Stops counting at `enough`.
    async fn harm(self, leap: &Leap, errors: &Errors, enough: f64) -> f64 {
        let mut harm = 0.0;
        for trial in 0..errors.trials() {
            harm += self.attempt(leap, errors.of(trial), |_| {}).await.harm();
            if harm >= enough {
                break;
            }
        }
        harm
    }

    /// The same leap, with its gestures moved to where errors do the least harm.
    pub async fn practise(self, leap: &Leap, errors: &Errors) -> Leap {
        let mut best = leap.clone();
        let count = best.gestures.len();
        for timing in 0..count {
            let shift = self.window(&best, timing).await.shift;
            best = moved(&best, timing..timing + 1, shift)
                .or_else(|| moved(&best, timing..count, shift))
                .unwrap_or(best);
        }
        let mut least = if count == 0 { 0.0 } else { self.harm(&best, errors, f64::MAX).await };
        for ticks in [6, -6, 3, -3, 1, -1] {
            let spans =
                (0..count).flat_map(|first| (first + 1..=count.min(first + 3)).map(move |end| first..end));
            for span in spans {
                while let Some(other) = moved(&best, span.clone(), ticks).filter(|_| least >= 1.0) {
                    let harm = self.harm(&other, errors, least).await;
                    if harm >= least {
                        break;
                    }
                    best = other;
                    least = harm;
                }
            }
        }
        best
    }
}

/// The ticks since the gesture before, or since the leap's lead-in began.
fn gap_before(leap: &Leap, index: usize) -> i32 {
    let before = index.checked_sub(1).map_or(leap.from.lead_in.tick, |before| leap.gestures[before].tick);
    leap.gestures.get(index).map_or(i32::MAX, |gesture| gesture.tick - before)
}

/// `None` if that would crowd the gestures more than fingers can follow.
fn moved(leap: &Leap, span: std::ops::Range<usize>, ticks: i32) -> Option<Leap> {
    let narrowed = gap_before(leap, if ticks < 0 { span.start } else { span.end });
    let mut leap = (narrowed - ticks.abs() >= CLOSEST).then(|| leap.clone())?;
    leap.gestures[span].iter_mut().for_each(|gesture| gesture.tick += ticks);
    Some(leap)
}

/// Whether the player is close enough to the leap's end to go on from it by sight.
fn has_arrived(leap: &Leap, footing: Option<Footing>, player: &Player) -> bool {
    let across = (player.x - leap.end.0).abs();
    let lower = (player.y - leap.end.1) * i32::from(player.gravity);
    match leap.footing {
        Footing::Air => across <= ONE && lower.abs() <= ONE / 2,
        _ if footing != Some(leap.footing) => false,
        Footing::Wall => across <= ONE && (-3 * ONE..=ONE).contains(&lower),
        Footing::Boost => across <= 2 * ONE && lower.abs() <= 2 * ONE,
        _ => across <= 3 * ONE && lower.abs() <= across + ONE / 2,
    }
}
