//! The dash's three effects as numbers: stretch, blink and ghosts. Traces print exactly what is drawn.

use crate::sim::{Game, Mode};
use crate::tuning::Look;

/// The share of a dash for which the body is growing.
const GROWING: f32 = 0.3;

/// The factor along the dash's axis. It comes from the dash's age alone, so it cannot accumulate.
pub fn stretch(game: &Game) -> f32 {
    let player = &game.state.player;
    if player.mode != Mode::Dash {
        return 1.0;
    }
    let age = f32::from(player.dash_age);
    let left = f32::from(player.timers.mode.saturating_sub(1));
    let peak = ((age + left) * GROWING).round().max(1.0);
    let share = if age <= peak { age / peak } else { left / (age + left - peak) };
    1.0 + game.look().dash_stretch * share
}

/// The body's opacity: it blinks while a dash's invincibility lasts, starting with the off phase.
pub fn alpha(game: &Game) -> f32 {
    let player = &game.state.player;
    let look = game.look();
    let phase = player.dash_age.saturating_sub(1) / look.blink_interval.max(1);
    if look.dash_blink && player.timers.invincible > 0 && phase.is_multiple_of(2) {
        look.blink_alpha
    } else {
        1.0
    }
}

const POOL: usize = 64;

/// The after-images of a dash, each holding a `T` frozen at its moment. When the pool is full the oldest goes.
#[derive(Clone, Debug)]
pub struct Ghosts<T> {
    /// Each with its age in ticks.
    pool: [Option<(u16, T)>; POOL],
    next: usize,
}

impl<T> Default for Ghosts<T> {
    fn default() -> Self {
        Self { pool: std::array::from_fn(|_| None), next: 0 }
    }
}

impl<T> Ghosts<T> {
    /// Call after each tick. `freeze` is asked for the moment when a ghost is due.
    pub fn tick(&mut self, game: &Game, freeze: impl FnOnce() -> T) {
        let player = &game.state.player;
        let look = game.look();
        for (age, _) in self.pool.iter_mut().flatten() {
            *age += 1;
        }
        if player.mode == Mode::Dash && (player.dash_age - 1).is_multiple_of(look.dash_ghost_interval.max(1))
        {
            self.pool[self.next] = Some((0, freeze()));
            self.next = (self.next + 1) % POOL;
        }
        for slot in &mut self.pool {
            slot.take_if(|(age, _)| *age >= look.ghost_lifetime);
        }
    }

    /// What each live ghost holds.
    pub fn frozen_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.pool.iter_mut().flatten().map(|(_, frozen)| frozen)
    }

    /// The live ghosts and their opacities, oldest first.
    pub fn iter(&self, look: &Look) -> impl Iterator<Item = (&T, f32)> {
        let (newer, older) = self.pool.split_at(self.next);
        let lifetime = f32::from(look.ghost_lifetime.max(1));
        let alpha = look.ghost_alpha;
        let live = older.iter().chain(newer).flatten();
        live.map(move |(age, frozen)| (frozen, alpha * (1.0 - f32::from(*age) / lifetime).max(0.0)))
    }
}
