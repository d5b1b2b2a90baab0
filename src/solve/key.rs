//! When two states count as the same. This is the search's resolution.

use crate::level::Cell;
use crate::random::{fold, mix};
use crate::sim::fixed::SHIFT;
use crate::sim::{Game, Input, State, Surroundings};
use crate::tuning::unit::UNLIMITED;

/// A state at three resolutions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key {
    /// States that agree in this are one.
    pub fine: u64,
    /// The tile, and roughly what the player is doing there.
    pub kind: u32,
    /// The tile, and how far the room has been opened up or its gems collected.
    pub place: u32,
    pub cell: Cell,
    /// Something nearby will change if the player waits.
    pub changing_nearby: bool,
}

impl Key {
    /// Each step of `resolution` halves the distance that tells two positions apart, from one tile.
    pub fn of(state: &State, game: &Game, resolution: u32, gems: usize) -> Self {
        let player = &state.player;
        let timers = &state.player.timers;
        let rules = game.rules();
        let cell = player.body().cell();
        let spent = |used: u8, count| if count == UNLIMITED { 0 } else { i32::from(used) };
        let left =
            spent(player.dashes_used, rules.air_dashes) * 128 + spent(player.air_jumps_used, rules.air_jumps);
        let bits = |flags: [bool; 4]| flags.into_iter().fold(0, |sum, flag| sum * 2 + i32::from(flag));
        let vx = player.vx + player.drift;
        let speed_shift = SHIFT + 3 - resolution.min(2) / 2 - resolution.min(1);
        let rounded = |speed: i32, shift: u32| (speed + (1 << (shift - 1))) >> shift;

        let Surroundings { progress, platforms, others, changing } =
            Surroundings::of(state, &game.stage, rules, resolution < 2);
        let place = fold(gems as u64 ^ progress, [cell.x, cell.y]);
        let able = bits([player.grounded, timers.cooldown > 0, timers.invincible > 0, timers.coyote > 0]);
        let doing = fold(place, [left, able * 16 + player.mode as i32]);
        let rough = fold(
            doing,
            [rounded(vx, SHIFT + 4), rounded(player.vy, SHIFT + 4), i32::from(player.fatigue >> 8)],
        );
        let held = [Input::JUMP, Input::DASH].map(|button| player.held.has(button));
        let fine = fold(
            doing ^ platforms ^ others,
            [
                player.x >> (SHIFT - resolution),
                (player.y - 1) >> (SHIFT - resolution),
                rounded(vx, speed_shift) * 256 + rounded(player.vy, speed_shift),
                bits([held[0], held[1], timers.long_jump > 0, timers.lock > 0]) * 2
                    + i32::from(timers.jump_buffer > 0),
                i32::from(timers.cooldown >> (5 - resolution)) * 64 + i32::from(player.fatigue >> 7),
            ],
        );
        // Waiting for a platform is progress, however long the player has stood there.
        let kind = mix(rough ^ if player.grounded && vx == 0 { platforms } else { 0 }) as u32;
        Self { fine: mix(fine), kind, place: mix(place) as u32, cell, changing_nearby: changing }
    }
}
