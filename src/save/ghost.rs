//! A best run as places and poses. It holds no inputs, so it shows the same after a change of physics.

use std::fmt::Write;
use std::sync::Arc;

use nanoserde::{DeRon, SerRon};

use crate::anim::{Actor, Clips};
use crate::replay::{Playback, Replay};
use crate::sim::{Cause, Event, Game, Mode, ONE, Player, TICK_RATE};

/// Ticks between samples, and the parts of a tile that places are rounded to.
const SAMPLE_TICKS: u32 = 4;
const RESOLUTION: i32 = ONE / 64;

/// A pose is one number with three digits: the mode's number modulo `LOW_MODES`, then one of `DETAILS` for the aim and
/// the flags, then the rest of the mode's number. Stored ghosts fix the first two bases, and the third has no limit.
const LOW_MODES: i32 = 9;
const DETAILS: i32 = 9 * 8;

fn pack_pose(mode: i32, details: i32) -> i32 {
    (mode / LOW_MODES * DETAILS + details) * LOW_MODES + mode % LOW_MODES
}

/// The mode's number and the details.
fn unpack_pose(pose: i32) -> (i32, i32) {
    (pose / LOW_MODES / DETAILS * LOW_MODES + pose % LOW_MODES, pose / LOW_MODES % DETAILS)
}

#[derive(Clone, Debug, PartialEq, SerRon, DeRon)]
pub struct Ghost {
    pub ticks: u32,
    /// For each sample: the change in x, the change in y, and the pose.
    track: String,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    x: i32,
    y: i32,
    pose: i32,
}

impl Sample {
    fn of(player: &Player) -> Self {
        let flags = [player.facing < 0, player.gravity < 0, player.grounded];
        let aim = if player.mode == Mode::Dash { (player.aim.0 + 1) * 3 + player.aim.1 + 1 } else { 0 };
        let details = flags.into_iter().fold(i32::from(aim), |sum, flag| sum * 2 + i32::from(flag));
        let pose = pack_pose(player.mode as i32, details);
        Self { x: player.x / RESOLUTION, y: player.y / RESOLUTION, pose }
    }

    /// A mode from a later version shows as the default one.
    fn mode(self) -> Mode {
        let (mode, _) = unpack_pose(self.pose);
        Mode::ALL.get(mode as usize).copied().unwrap_or_default()
    }

    fn pose_on(self, player: &mut Player) {
        let (_, flags) = unpack_pose(self.pose);
        let aim = (flags / 8) as i8;
        let sign = |bit: i32| if flags & bit == 0 { 1 } else { -1 };
        player.facing = sign(4);
        player.gravity = sign(2);
        player.grounded = flags & 1 != 0;
        player.mode = self.mode();
        player.low = self.mode().is_low();
        if player.mode == Mode::Dash {
            player.aim = (aim / 3 - 1, aim % 3 - 1);
        }
    }
}

impl Ghost {
    /// The save keeps no longer ghost, since it would crowd a browser's storage.
    pub const MOST_STORED_TICKS: u32 = 180 * TICK_RATE;

    /// `None` unless the recording reaches the exit.
    pub fn of(replay: Replay) -> Option<Self> {
        let game = replay.game()?;
        let mut playback = Playback::on(game, replay);
        let mut track = String::new();
        let mut last = Sample::default();
        loop {
            let sample = Sample::of(&playback.game.state.player);
            _ = write!(track, "{} {} {} ", sample.x - last.x, sample.y - last.y, sample.pose);
            last = sample;
            if (0..SAMPLE_TICKS).filter_map(|_| playback.tick(&mut ())).count() == 0 {
                let state = &playback.game.state;
                return state.finished.then_some(Self { ticks: state.tick, track });
            }
        }
    }

    /// As many as can be read. Places are held inside the largest map, whatever the text says.
    fn samples(&self) -> Vec<Sample> {
        let numbers: Vec<i32> = self.track.split(' ').map_while(|word| word.parse().ok()).collect();
        let moved = |from: i32, by: i32| from.saturating_add(by).clamp(-64, 64 * 4096);
        let mut last = Sample::default();
        let sample = |&[x, y, pose]: &[i32; 3]| {
            last = Sample { x: moved(last.x, x), y: moved(last.y, y), pose: pose.max(0) };
            last
        };
        numbers.as_chunks().0.iter().map(sample).collect()
    }
}

/// A ghost being shown: a figure posed from the samples, with no simulation.
pub struct GhostPlayback {
    pub actor: Actor,
    samples: Vec<Sample>,
    posed: Game,
}

impl GhostPlayback {
    pub fn new(ghost: &Ghost, clips: Arc<Clips>, game: &Game) -> Self {
        let posed = game.restarted();
        Self { actor: Actor::new(clips, &posed), samples: ghost.samples(), posed }
    }

    pub fn player(&self) -> &Player {
        &self.posed.state.player
    }

    /// Goes on, or back, to the moment `tick` of its run.
    pub fn follow(&mut self, tick: u32) {
        if tick.wrapping_sub(self.posed.state.tick) > TICK_RATE {
            self.pose(tick);
            self.actor.reset(&self.posed);
        }
        for tick in self.posed.state.tick..tick {
            let moved = self.pose(tick + 1);
            let events = [Event::Transition { from: Mode::Dead, cause: Cause::Respawned }, Event::Respawn];
            self.actor.tick(&self.posed, if moved { &events } else { &[] });
        }
    }

    /// Gives whether it got there by a respawn.
    fn pose(&mut self, tick: u32) -> bool {
        let index = (tick / SAMPLE_TICKS) as usize;
        let part = (tick % SAMPLE_TICKS) as i32;
        let dash_time = self.posed.rules().dash_time;
        let state = &mut self.posed.state;
        state.tick = tick;
        state.finished = index + 1 >= self.samples.len();
        let Some(&from) = self.samples.get(index) else { return false };
        let joined = |a: &Sample, b: &Sample| {
            (a.mode() != Mode::Dead || b.mode() == Mode::Dead)
                && (a.x - b.x).abs() + (a.y - b.y).abs() < 3 * 64
        };
        let to = self.samples.get(index + 1).filter(|to| joined(&from, to)).unwrap_or(&from);
        let step = |from: i32, to: i32| (to - from) * RESOLUTION / SAMPLE_TICKS as i32;
        let player = &mut state.player;
        let across = step(from.x, to.x);
        let down = step(from.y, to.y);
        let was_dashing = player.mode == Mode::Dash;
        from.pose_on(player);
        (player.x, player.y) = (from.x * RESOLUTION + across * part, from.y * RESOLUTION + down * part);
        player.vx = across * TICK_RATE as i32;
        player.vy = down * TICK_RATE as i32;
        player.dash_age =
            if player.mode == Mode::Dash && !was_dashing { 1 } else { player.dash_age.saturating_add(1) };
        player.timers.mode = dash_time.saturating_sub(player.dash_age) + 1;
        part == 0 && index > 0 && !joined(&self.samples[index - 1], &from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pose_holds_any_mode_and_stored_ones_keep_their_numbers() {
        for (mode, details) in (0..40).flat_map(|mode| (0..DETAILS).map(move |details| (mode, details))) {
            assert_eq!(unpack_pose(pack_pose(mode, details)), (mode, details));
            assert!(mode > 8 || pack_pose(mode, details) == details * 9 + mode);
        }
    }
}
