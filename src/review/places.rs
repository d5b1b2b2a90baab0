//! When two footholds count as the same, and how far each is from the exit.
//!
//! Left and right appear only as "toward the exit" and "away from it", so a mirrored room is searched in the same order.

use super::leap::{Flight, Footing};
use super::work::Work;
use crate::level::Tile;
use crate::random::{fold, mix};
use crate::sim::fixed::SHIFT;
use crate::sim::{Game, ONE, State, Surroundings};
use crate::solve::field::{Field, Heights, TILE};

/// A platform this many tiles away can be leapt to, so it is worth waiting for.
const PLATFORM_SIGHT: i32 = 10;

pub(super) struct Places<'a> {
    game: &'a Game,
    to_exit: Field,
    sides: [i32; 3],
}

impl<'a> Places<'a> {
    pub async fn new(game: &'a Game, work: &Work) -> Self {
        let exits: Vec<_> = game.stage.grid.find(Tile::Exit).collect();
        let ahead: i64 = exits.iter().map(|exit| i64::from(exit.x - game.stage.start.x)).sum();
        let forward = if ahead < 0 && !game.stage.runner { -1 } else { 1 };
        let heights = Heights::new(game, &work.meter).await;
        let to_exit = Field::of_map(game, &heights, exits, &work.meter).await;
        work.spend_on_map(game).await;
        Self { game, to_exit, sides: [forward, -forward, 0] }
    }

    /// The ways to steer.
    pub fn sides(&self) -> &[i32] {
        &self.sides[..if self.game.stage.runner { 1 } else { 3 }]
    }

    /// A guess at the effort left, in tiles of running.
    pub fn distance(&self, state: &State) -> f64 {
        f64::from(self.to_exit.at(state.player.body().cell())) / f64::from(TILE)
    }

    /// The player's tile, and whether they have a dash.
    pub fn tile(&self, state: &State) -> u64 {
        let player = &state.player;
        let has_dash = player.grounded || player.has_dash(self.game.rules());
        let column = (player.x * self.sides[0]) >> SHIFT;
        mix(fold(1, [column, (player.y - 1) >> SHIFT, player.gravity.into(), has_dash.into()]))
    }

    /// The tile, and roughly what the player is doing there.
    pub fn spot(&self, flight: &Flight, footing: Footing) -> u64 {
        let player = &flight.state.player;
        let heading = (player.vx + player.drift).signum();
        let is_fast = player.vx.abs() * 4 > self.game.rules().run_speed * 3;
        let doing = match footing {
            Footing::Ground => [heading, (is_fast && player.floor == Tile::Ice).into(), player.low.into()],
            Footing::Wall => [player.facing.into(), player.vy.signum(), i32::from(player.fatigue >> 8)],
            _ => [heading, player.vy / (8 * ONE), i32::from(player.timers.mode.div_ceil(8))],
        };
        mix(fold(self.tile(&flight.state) ^ footing as u64, doing))
    }

    fn surroundings(&self, state: &State) -> Surroundings {
        Surroundings::of(state, &self.game.stage, self.game.rules(), true)
    }

    /// What play has changed that matters everywhere, such as a door that was opened.
    pub fn progress(&self, state: &State) -> u64 {
        self.surroundings(state).progress
    }

    /// Roughly where the things nearby are in their cycles, and whether the dash is ready.
    pub fn phase(&self, state: &State) -> u64 {
        let around = self.surroundings(state);
        let is_cooling = state.player.grounded && state.player.timers.cooldown > 0;
        let start = fold(around.progress ^ around.others ^ around.platforms, [is_cooling.into()]);
        self.platforms(state).fold(start, |hash, place| mix(hash) ^ place as u64)
    }

    /// Whether waiting here can change the phase.
    pub fn is_changing(&self, state: &State) -> bool {
        self.surroundings(state).changing || self.platforms(state).next().is_some()
    }

    fn platforms(&self, state: &State) -> impl Iterator<Item = i64> {
        let sight = state.player.body().inset(-PLATFORM_SIGHT * ONE, -PLATFORM_SIGHT * ONE);
        let near = self.game.stage.platforms_in(sight);
        near.map(|platform| platform.progress(state.clock, self.game.rules()) >> (SHIFT + 1))
    }
}
