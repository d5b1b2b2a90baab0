//! What a search needs to know about everything but the player, so that it never reads a piece's state itself.

use super::fixed::{ONE, SHIFT};
use super::fixtures::NEAR;
use super::props::hash_of;
use super::{Activity, Change, Input, Mark, Matters, Rules, Stage, State, TideFront, step};
use crate::random::{fold, mix};

/// Tiles within which a platform's track, an enemy and a changed tile are told apart.
const NEAR_PLATFORM: i32 = 5;
const NEAR_ENEMY: i32 = 4;
const NEAR_CHANGE: i32 = 3;
/// Timers that matter everywhere are told apart in steps of this many ticks.
const TIMER_STEP: u32 = 16;

/// Rough hashes of a room's state. Two states that agree in them, and in the player, play much alike.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// The changes that matter everywhere, however far away they were made. 0 if there are none.
    pub progress: u64,
    /// Where the platforms, drones, bolts and tide nearby are, and how far on the pulses are.
    pub platforms: u64,
    /// The enemies and changed tiles nearby, and the timers that matter everywhere.
    pub others: u64,
    /// Some of this will change if the player only waits.
    pub changing: bool,
}

impl State {
    /// A hash of the changes that decide where the player can go: blocks that are missing, keys, doors and shutters.
    pub fn layout(&self) -> u64 {
        let crumbled = self.props.timed().iter().filter(|mark| mark.change == Change::Crumbled);
        let lasting = self.props.affecting_play() ^ u64::from(self.props.room.swapped);
        crumbled.fold(lasting, |hash, mark| hash ^ hash_of(mark.cell, mark.change))
    }

    /// Lets `ticks` pass at once if holding `input` for that long would change nothing but the time. False if it might.
    pub fn skip_if_still(&mut self, stage: &Stage, rules: &Rules, input: Input, ticks: u32) -> bool {
        // Whatever moves by the clock alone must be named here, since one tick does not show that it is coming.
        let runs_by_itself = !stage.platforms.is_empty()
            || stage.fixtures.follow_clock()
            || !self.enemies.is_empty()
            || !self.props.timed().is_empty();
        if runs_by_itself || self.finished || Surroundings::of(self, stage, rules, false).changing {
            return false;
        }
        let mut next = self.clone();
        step(&mut next, stage, rules, input, &mut ());
        next.clock = self.clock;
        let is_still = next.plays_like(self) && !next.finished;
        if is_still {
            self.tick += ticks;
            self.clock += ticks;
            self.player.dash_age = self.player.dash_age.saturating_add(ticks.try_into().unwrap_or(u16::MAX));
        }
        is_still
    }
}

impl Surroundings {
    /// `coarse` halves the resolution of the things that move.
    pub fn of(state: &State, stage: &Stage, rules: &Rules, coarse: bool) -> Self {
        let mut surroundings = Self::default();
        let shift = SHIFT + u32::from(coarse);
        surroundings.add_platforms(state, stage, rules, shift);
        surroundings.add_moving_dangers(state, stage, rules, shift);
        surroundings.add_enemies(state, shift);
        surroundings.add_nearby_changes(state);
        surroundings.add_far_reaching_changes(state);
        surroundings
    }

    fn add_platforms(&mut self, state: &State, stage: &Stage, rules: &Rules, shift: u32) {
        if stage.platforms.is_empty() {
            return;
        }
        let body = state.player.body();
        let near = body.inset(-NEAR_PLATFORM * ONE, -NEAR_PLATFORM * ONE);
        for platform in stage.platforms_by(body.cell()).filter(|platform| platform.bounds.overlaps(near)) {
            let progress = platform.progress(state.clock, rules) >> shift;
            self.platforms = mix(self.platforms.wrapping_add(1)) ^ progress as u64;
            self.changing = true;
        }
        self.platforms = self.platforms.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    /// They count as platforms do, since waiting for them is progress too.
    fn add_moving_dangers(&mut self, state: &State, stage: &Stage, rules: &Rules, shift: u32) {
        let fixtures = &stage.fixtures;
        let body = state.player.body();
        let near = body.inset(-NEAR * ONE, -NEAR * ONE);
        let mut add = |phase: i64| {
            self.platforms = mix(self.platforms.wrapping_add(1) ^ phase as u64);
            self.changing = true;
        };
        for drone in fixtures.drones.by(body.cell()).filter(|drone| drone.bounds.overlaps(near)) {
            add(drone.progress(state.clock, rules) >> shift);
        }
        let beat = u32::from(rules.beat_time);
        let step = TIMER_STEP << (shift - SHIFT);
        if fixtures.pulses.by(body.cell()).any(|square| square.overlaps(near)) {
            add((state.clock % (2 * beat) / step).into());
        } else if fixtures.turrets.by(body.cell()).any(|turret| turret.bounds.overlaps(near)) {
            add((state.clock % beat / step).into());
        }
        if let Some(tide) = fixtures.tide {
            let front = TideFront::of(tide, state, rules);
            let (rear, _) = front.span(near);
            let lead = rear - front.edge_past(rear);
            if (-3 * NEAR * ONE..0).contains(&lead) {
                add((lead >> shift).into());
            } else if tide.is_lava() {
                // To come to a place with more time in hand is to be somewhere new.
                self.others = mix((lead / (NEAR * ONE)) as u64);
            }
        }
    }

    fn add_enemies(&mut self, state: &State, shift: u32) {
        let player = &state.player;
        for enemy in state.enemies.iter() {
            if (enemy.x - player.x).abs().max((enemy.y - player.y).abs()) < NEAR_ENEMY * ONE {
                let shift = shift + u32::from(enemy.activity != Activity::Patrol);
                self.others = fold(
                    self.others.wrapping_add(1),
                    [enemy.x >> shift, enemy.y >> shift, enemy.activity as i32],
                );
                self.changing = true;
            }
        }
    }

    /// Which tiles have changed would multiply the states beyond reach; how many, and how, is nearly as good.
    fn add_nearby_changes(&mut self, state: &State) {
        let cell = state.player.body().cell();
        let mut kinds = 0;
        let mut lasting = 0;
        state.props.visit(cell.x - NEAR_CHANGE, cell.x + NEAR_CHANGE, |mark| {
            if (mark.cell.y - cell.y).abs() <= NEAR_CHANGE {
                kinds |= 1 << mark.change as u32;
                lasting += i32::from(mark.until == Mark::NEVER);
                self.changing |= mark.until != Mark::NEVER;
            }
        });
        self.others = mix(fold(self.others, [kinds, lasting]));
    }

    fn add_far_reaching_changes(&mut self, state: &State) {
        self.progress = state.props.far_reaching() ^ u64::from(state.props.room.swapped);
        for mark in state.props.timed().iter().filter(|mark| mark.change.matters() == Matters::Everywhere) {
            self.progress ^= hash_of(mark.cell, mark.change);
            self.others = mix(self.others ^ u64::from(mark.until.saturating_sub(state.clock) / TIMER_STEP));
            self.changing = true;
        }
    }
}
