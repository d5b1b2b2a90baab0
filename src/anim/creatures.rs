//! The walkers and bats: where each is between two ticks, and its place in its clip.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::{FloatExt, Vec2};

use super::clip::{self, BatClip, Clip, Clips, Pose, WalkerClip};
use super::ease::{self, TICK};
use super::place;
use crate::level::Tile;
use crate::sim::fixed::to_f32;
use crate::sim::{Activity, Enemy, Game};

/// Seconds that a creature takes to turn, to tilt or to change its clip.
const EASE: f32 = 0.14;
/// The speed in tiles a second for which the walk clip is drawn.
const WALK_SPEED: f32 = 3.0;

/// A walker or a bat at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Creature {
    pub kind: Tile,
    /// The centre of its box.
    pub at: Vec2,
    /// From -1, facing its own left, to 1.
    pub turn: f32,
    /// Radians clockwise: with a slope, or right over on a ceiling.
    pub tilt: f32,
    /// The numbers of its rig's parts, in the order in which a clip file's heading lists them.
    pub pose: Pose,
}

impl Creature {
    /// A walker or a bat that waits at `at`, for a map that is not being played.
    pub fn at_rest(clips: &Clips, kind: Tile, at: Vec2, seconds: f32) -> Self {
        let activity = if kind == Tile::Bat { Activity::Roost } else { Activity::Patrol };
        Self { kind, at, turn: -1.0, tilt: 0.0, pose: clip_for(clips, activity).pose_after(seconds) }
    }
}

fn clip_for(clips: &Clips, activity: Activity) -> &Clip {
    match activity {
        Activity::Patrol => clips.walker(WalkerClip::Walk),
        Activity::Roost => clips.bat(BatClip::Roost),
        Activity::Tell => clips.bat(BatClip::Tell),
        Activity::Chase | Activity::GoHome => clips.bat(BatClip::Fly),
    }
}

#[derive(Clone, Copy, Debug)]
struct Tracked {
    enemy: Enemy,
    /// On the tick before the last, and on the last.
    at: [Vec2; 2],
    turn: f32,
    tilt: f32,
    phase: f32,
    /// The activity and phase that are fading out, and how far the fade has got.
    faded: (Activity, f32),
    fade: f32,
}

impl Tracked {
    fn new(game: &Game, enemy: Enemy) -> Self {
        let mut at = place::point((enemy.x, enemy.y));
        if enemy.activity == Activity::Patrol {
            let down = Vec2::Y * f32::from(enemy.gravity);
            at += down
                * place::gap_under(&game.stage.grid, at + down * to_f32(Enemy::SIZE) / 2.0, enemy.gravity);
        }
        let over = enemy.activity == Activity::Patrol && enemy.gravity < 0;
        Self {
            enemy,
            at: [at; 2],
            turn: f32::from(enemy.facing) * if over { -1.0 } else { 1.0 },
            tilt: if over { PI } else { 0.0 } - f32::from(enemy.slope) * FRAC_PI_4,
            // Each starts at another phase, so that neighbours do not move in unison.
            phase: (f32::from(enemy.spawn) * 0.382).fract(),
            faded: (enemy.activity, 0.0),
            fade: 1.0,
        }
    }

    /// This tick's state, following on from the last tick's.
    fn after(mut self, last: &Self, clips: &Clips, game: &Game) -> Self {
        let activity = self.enemy.activity;
        let step = ease::per_tick(EASE);
        self.at[0] = last.at[1];
        self.turn = ease::toward(last.turn, self.turn, 2.0 * step);
        self.tilt = last.tilt.lerp(self.tilt, ease::closing(EASE));
        (self.faded, self.fade) = match activity == last.enemy.activity {
            true => (last.faded, (last.fade + step).min(1.0)),
            false => ((last.enemy.activity, last.phase), 0.0),
        };
        let rate =
            if activity == Activity::Patrol { to_f32(game.rules().walker_speed) / WALK_SPEED } else { 1.0 };
        self.phase = match activity {
            Activity::Tell => 1.0 - f32::from(self.enemy.timer) / f32::from(game.rules().bat_tell.max(1)),
            _ => (last.phase + rate * TICK / clip_for(clips, activity).seconds).fract(),
        };
        self
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Creatures {
    /// In the order of their spawns.
    list: Vec<Tracked>,
    /// The last tick's list, kept for its memory.
    spare: Vec<Tracked>,
}

impl Creatures {
    /// Starts each one afresh where it now is.
    pub fn reset(&mut self, game: &Game) {
        self.list.clear();
        self.list.extend(game.state.enemies.iter().map(|&enemy| Tracked::new(game, enemy)));
    }

    /// Keeps those that are still in `game`, `offset` tiles from where they were, without restarting their clips.
    pub fn shift(&mut self, game: &Game, offset: Vec2) {
        self.list.retain_mut(|it| {
            let at = place::point((it.enemy.x, it.enemy.y)) + offset;
            let is_it = |enemy: &&Enemy| {
                enemy.facing == it.enemy.facing && place::point((enemy.x, enemy.y)).distance(at) < 1e-3
            };
            it.at = it.at.map(|at| at + offset);
            game.state.enemies.iter().find(is_it).map(|&enemy| it.enemy = enemy).is_some()
        });
    }

    pub fn tick(&mut self, clips: &Clips, game: &Game) {
        std::mem::swap(&mut self.list, &mut self.spare);
        self.reset(game);
        for now in &mut self.list {
            if let Ok(index) = self.spare.binary_search_by_key(&now.enemy.spawn, |last| last.enemy.spawn) {
                *now = now.after(&self.spare[index], clips, game);
            }
        }
    }

    /// Those whose centres lie between two corners.
    pub fn within(&self, clips: &Clips, low: Vec2, high: Vec2, blend: f32) -> impl Iterator<Item = Creature> {
        self.list.iter().filter(move |it| it.at[1].clamp(low, high) == it.at[1]).map(move |it| {
            let mut pose = clip_for(clips, it.enemy.activity).pose(it.phase);
            if it.fade < 1.0 {
                pose = clip::mix(&clip_for(clips, it.faded.0).pose(it.faded.1), &pose, ease::out(it.fade));
            }
            Creature {
                kind: it.enemy.kind(),
                at: it.at[0].lerp(it.at[1], blend),
                turn: it.turn,
                tilt: it.tilt,
                pose,
            }
        })
    }
}
