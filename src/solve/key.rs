//! When two states count as the same. This is the search's resolution.

use crate::level::Cell;
use crate::random::mix;
use crate::sim::fixed::{ONE, SHIFT};
use crate::sim::{Activity, Game, Input, Mark, State};
use crate::tuning::unit::UNLIMITED;

/// Tiles within which a platform's track, an enemy and a changed tile are part of the key.
const NEAR: (i32, i32, i32) = (5, 4, 3);

/// A state at three resolutions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key {
    /// States that agree in this are one.
    pub fine: u64,
    /// The tile, and roughly what the player is doing there.
    pub kind: u32,
    /// The tile alone.
    pub place: u32,
    pub cell: Cell,
    /// Something nearby will change if the player waits.
    pub changing_nearby: bool,
}

/// Folds small numbers into one.
#[inline(always)]
fn fold<const N: usize>(start: u64, parts: [i32; N]) -> u64 {
    parts.into_iter().fold(start, |sum, part| sum.wrapping_mul(0x0001_0003).wrapping_add(part as u64))
}

impl Key {
    /// Each step of `grain` halves the distance that tells two positions apart, from one tile.
    #[inline]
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

        let place = fold(gems as u64, [cell.x, cell.y]);
        let able = bits([player.grounded, timers.cooldown > 0, timers.invincible > 0, timers.coyote > 0]);
        let doing = fold(place, [left, able * 16 + player.mode as i32]);
        let (platforms, others, changing_nearby) = surroundings(state, game, cell, resolution);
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
        Self { fine: mix(fine), kind, place: mix(place) as u32, cell, changing_nearby }
    }
}

/// Hashes of the platforms nearby and of everything else, and whether any of it moves.
#[inline]
fn surroundings(state: &State, game: &Game, cell: Cell, resolution: u32) -> (u64, u64, bool) {
    let player = &state.player;
    let coarse = u32::from(resolution < 2);
    let mut platforms = 0;
    let mut others = 0;
    let mut changing_nearby = false;
    if !game.stage.platforms.is_empty() {
        let near = player.body().inset(-NEAR.0 * ONE, -NEAR.0 * ONE);
        for platform in game.stage.platforms_by(cell).filter(|platform| platform.bounds.overlaps(near)) {
            platforms = mix(platforms + 1)
                ^ (platform.progress(state.clock, game.rules()) >> (SHIFT + coarse)) as u64;
            changing_nearby = true;
        }
    }
    for enemy in state
        .enemies
        .iter()
        .filter(|enemy| (enemy.x - player.x).abs().max((enemy.y - player.y).abs()) < NEAR.1 * ONE)
    {
        let shift = SHIFT + coarse + u32::from(enemy.activity != Activity::Patrol);
        others = fold(others + 1, [enemy.x >> shift, enemy.y >> shift, enemy.activity as i32]);
        changing_nearby = true;
    }
    let is_near = |mark: &&Mark| (mark.cell.x - cell.x).abs().max((mark.cell.y - cell.y).abs()) <= NEAR.2;
    // Which tiles have changed would multiply the states beyond reach; how many, and how, is nearly as good.
    let mut changes = 0;
    for mark in state.props.marks().iter().filter(is_near) {
        changes |= 1 << mark.change as u32;
        changes += u64::from(mark.until == Mark::NEVER) << 8;
        changing_nearby |= mark.until != Mark::NEVER;
    }
    (platforms.wrapping_mul(0x9e37_79b9_7f4a_7c15), mix(others ^ changes << 40), changing_nearby)
}
