//! The transform of the whole figure: its turn, lean, roll, squash and stretch.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{Affine2, Mat2, Vec2, vec2};

use crate::anim::clip_player::{Motion, is_jump};
use crate::anim::ease::{self, TICK};
use crate::anim::{dash, effects, place};
use crate::sim::fixed::to_f32;
use crate::sim::player::{HEIGHT, WIDTH};
use crate::sim::{Event, Game, Mode, Stance};
use crate::tuning::Look;

/// The point that the figure spins and shrinks about.
const WAIST: Vec2 = vec2(0.0, -to_f32(HEIGHT) / 2.0);
/// Tiles a tick by which the feet may settle on to a slope.
const SINK_STEP: f32 = 0.1;
/// A tired climber's tremble: tiles, and radians a tick.
const TREMBLE: (f32, f32) = (0.025, 0.9);

#[derive(Clone, Debug)]
pub struct Posture {
    /// From -1 to 1, as the figure itself has it: upside down, its right is the screen's left.
    facing: f32,
    /// 0 upright, 1 upside down.
    flipped: f32,
    /// Radians by which the floor drops to the right.
    slope: f32,
    sink: f32,
    /// The share of top speed that the running stretch shows.
    pace: f32,
    /// The height gained at the start of the last squash, and the seconds since.
    squash: f32,
    squash_age: f32,
}

impl Posture {
    pub fn new(game: &Game) -> Self {
        let player = &game.state.player;
        Self {
            facing: (player.facing * player.gravity).into(),
            flipped: f32::from(player.gravity < 0),
            slope: -f32::from(player.slope) * FRAC_PI_4,
            sink: if player.grounded {
                place::gap_under(&game.stage.grid, place::feet(player), player.gravity)
            } else {
                0.0
            },
            pace: 0.0,
            squash: 0.0,
            squash_age: 0.0,
        }
    }

    pub fn tick(&mut self, game: &Game, motion: &Motion, events: &[Event]) {
        let goal = Self::new(game);
        let look = game.look();
        if motion.stance == Stance::Dash && !motion.finished {
            // A dash stretches the rest shape, and nothing else.
            *self = Self { slope: 0.0, flipped: self.flipped, sink: self.sink, ..goal };
        }
        let rolling = self.flipped != goal.flipped;
        let turn_time = if rolling { look.flip_time } else { look.turn_time };
        self.facing = ease::toward(self.facing, goal.facing, 2.0 * ease::per_tick(turn_time));
        self.flipped = ease::toward(self.flipped, goal.flipped, ease::per_tick(look.flip_time));
        self.slope = ease::toward(self.slope, goal.slope, FRAC_PI_4 * ease::per_tick(look.pose_blend));
        self.sink = ease::toward(self.sink, goal.sink, SINK_STEP);
        let running = motion.stance == Stance::Run && !motion.finished;
        let pace = if running { motion.pace.abs().min(1.0) } else { 0.0 };
        self.pace = ease::toward(self.pace, pace, ease::per_tick(look.pose_blend));
        self.squash_age += TICK;
        for event in events.iter().filter(|_| motion.stance != Stance::Dash) {
            let squash = match *event {
                Event::Land { speed, .. } => -look.land_squash * effects::impact(game, speed).min(1.2),
                Event::Bump => -look.land_squash / 2.0,
                _ if is_jump(event) => look.jump_stretch,
                _ => continue,
            };
            self.squash = squash;
            self.squash_age = 0.0;
        }
    }

    pub fn turn(&self) -> f32 {
        (self.facing * FRAC_PI_2).sin()
    }

    /// What is left of the floor's angle for the feet to follow, once the body has leant.
    pub fn ground(&self, look: &Look) -> f32 {
        self.slope * (1.0 - look.slope_lean)
    }

    pub fn transform(&self, game: &Game, spin: f32, size: f32) -> Affine2 {
        let player = &game.state.player;
        let look = game.look();
        let tired = player.mode == Mode::Climb && player.stamina(game.rules()) < look.tired_below;
        let tremble = if tired { TREMBLE.0 * (game.state.clock as f32 * TREMBLE.1).sin() } else { 0.0 };
        let roll = PI * ease::smooth(self.flipped);
        let standing = Affine2::from_scale_angle_translation(
            self.scale(look),
            self.slope * look.slope_lean,
            vec2(tremble, to_f32(player.height()) / 2.0 + self.sink),
        );
        Affine2::from_translation(place::center(player))
            * stretch(game)
            * Affine2::from_angle(roll)
            * standing
            * about(WAIST, Mat2::from_angle(spin * self.turn()) * size)
    }

    /// A squash keeps the figure's area, and swings once past the rest shape as it settles.
    fn scale(&self, look: &Look) -> Vec2 {
        let time = (self.squash_age / look.squash_time.max(TICK)).min(1.0);
        let height = 1.0 + self.squash * (1.0 - time).powf(1.5) * (time * 1.5 * PI).cos();
        let running = vec2(1.0 + look.run_widen * self.pace, 1.0 - look.run_flatten * self.pace);
        vec2(1.0 / height.max(0.5), height) * running
    }
}

fn about(pivot: Vec2, matrix: Mat2) -> Affine2 {
    Affine2::from_mat2_translation(matrix, pivot - matrix * pivot)
}

/// The dash's stretch, from the body's centre. It trails from the leading edge, so it does not reach into a wall
/// ahead.
fn stretch(game: &Game) -> Affine2 {
    let player = &game.state.player;
    let factor = dash::stretch(game);
    if factor == 1.0 || game.state.finished {
        return Affine2::IDENTITY;
    }
    let aim = vec2(player.aim.0.into(), player.aim.1.into());
    let along = place::aim(player);
    let half = vec2(to_f32(WIDTH), to_f32(HEIGHT)) / 2.0;
    let axes = Mat2::from_cols(along, along.perp());
    let scale = Mat2::from_diagonal(vec2(factor, factor.powf(-game.look().dash_thinning)));
    // Along the floor the feet stay on it, and on the way up they must not trail back into it.
    let down = place::down(player);
    let pivot = half
        * match player.aim.1 * player.gravity {
            0 => aim + down,
            1 => aim,
            _ => aim + down * 0.6,
        };
    about(pivot, axes * scale * axes.transpose())
}
