//! Poses one figure from a game. It has no camera or particles, so a ghost to race against can use it alone.

mod cloth;
mod posture;

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::clip::{Clips, Cue, FigureClip, Rig};
use super::clip_player::{ClipPlayer, Motion};
use super::{Figure, Skeleton, dash, ease, place};
use crate::sim::fixed::to_f32;
use crate::sim::{Cause, Event, Game, Mode, Stance};
use cloth::Cloth;
use posture::Posture;

/// No move covers this many tiles in a tick, so the figure was put there.
const TELEPORT_DISTANCE: f32 = 8.0;
/// Seconds for the scarf to change colour, for its glint to pass, and for the stamina gauge to come or go.
const RECOLOR: f32 = 0.05;
const GLINT: f32 = 0.25;
const GAUGE: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Actor {
    clips: Arc<Clips>,
    clip_player: ClipPlayer,
    posture: Posture,
    cloth: Cloth,
    previous: Figure,
    current: Figure,
    /// Where the body was on the last tick.
    at: Vec2,
}

impl Actor {
    pub fn new(clips: Arc<Clips>, game: &Game) -> Self {
        let current = Figure { ready: readiness(game), ..Figure::default() };
        let mut actor = Self {
            clip_player: ClipPlayer::new(&clips, motion(game)),
            posture: Posture::new(game),
            cloth: Cloth::default(),
            previous: current,
            current,
            at: place::center(&game.state.player),
            clips,
        };
        actor.appear(game);
        actor
    }

    /// Starts afresh from the game as it now is, after a seek or a rewind.
    pub fn reset(&mut self, game: &Game) {
        *self = Self::new(self.clips.clone(), game);
    }

    /// Call after each tick, with its events.
    pub fn tick(&mut self, game: &Game, events: &[Event]) {
        let motion = motion(game);
        self.clip_player.tick(&self.clips, game.look(), motion, events);
        if self.was_moved(game, events) {
            self.posture = Posture::new(game);
            self.current.ready = readiness(game);
            self.appear(game);
        } else {
            self.previous = self.current;
            self.posture.tick(game, &motion, events);
            self.update_indicators(game);
            self.pose(game);
            self.cloth.tick(&self.clips, game, &mut self.current);
        }
        self.at = place::center(&game.state.player);
    }

    /// Moves everything by `offset` tiles, for when the map's origin changes under it.
    pub fn shift(&mut self, offset: Vec2) {
        self.at += offset;
        self.previous.shift(offset);
        self.current.shift(offset);
        self.cloth.shift(offset);
    }

    /// The figure `blend` of the way from the tick before the last to the last.
    pub fn figure(&self, blend: f32) -> Figure {
        self.previous.lerp(&self.current, blend)
    }

    pub fn clips(&self) -> &Arc<Clips> {
        &self.clips
    }

    /// The clip that is playing, and how far through it is.
    pub fn playing(&self) -> (FigureClip, f32) {
        (self.clip_player.clip(), self.clip_player.phase())
    }

    pub(super) fn cued(&self, cue: Cue) -> bool {
        self.clip_player.cued(&self.clips, cue)
    }

    /// Whether the body got to its place on this tick by anything but moving.
    pub(super) fn was_moved(&self, game: &Game, events: &[Event]) -> bool {
        let placed = |event: &Event| matches!(event, Event::Transition { cause: Cause::Respawned, .. });
        events.iter().any(placed) || self.at.distance(place::center(&game.state.player)) > TELEPORT_DISTANCE
    }

    fn appear(&mut self, game: &Game) {
        self.pose(game);
        self.cloth = Cloth::new(&self.clips, game, &mut self.current);
        self.previous = self.current;
    }

    fn pose(&mut self, game: &Game) {
        let pose = self.clip_player.pose();
        let posture = &self.posture;
        let figure = &mut self.current;
        figure.size = pose[Rig::SIZE].max(0.0);
        figure.skeleton = Skeleton::new(&self.clips, pose, posture.turn(), posture.ground(game.look()));
        figure.transform = posture.transform(game, pose[Rig::SPIN], figure.size);
        figure.alpha = if game.state.finished { 1.0 } else { dash::alpha(game) };
        let player = &game.state.player;
        let aim = place::aim(player) * f32::from(player.gravity);
        figure.lead = if player.mode == Mode::Dash { aim } else { Vec2::ZERO };
        figure.stamina = player.stamina(game.rules());
    }

    fn update_indicators(&mut self, game: &Game) {
        let figure = &mut self.current;
        let ready = readiness(game);
        let glint = if ready > 0.0 && figure.ready == 0.0 { 1.0 } else { figure.flash };
        figure.flash = ease::toward(glint, 0.0, ease::per_tick(GLINT));
        figure.ready = ease::toward(figure.ready, ready, ease::per_tick(RECOLOR));
        let straining = game.state.player.fatigue > 0 && !game.state.finished;
        figure.gauge = ease::toward(figure.gauge, f32::from(straining), ease::per_tick(GAUGE));
    }
}

/// The scarf keeps the dash's colour through the dash itself, and through the exit.
fn readiness(game: &Game) -> f32 {
    let player = &game.state.player;
    f32::from(player.can_dash(game.rules()) || player.mode.is_dashing() || game.state.finished)
}

fn motion(game: &Game) -> Motion {
    let player = &game.state.player;
    let rules = game.rules();
    let (speed, top) = match player.mode {
        Mode::Climb => (-player.fall_speed(), rules.climb_speed),
        Mode::Crouch => (player.vx * i32::from(player.facing), rules.crawl_speed),
        _ => (player.vx * i32::from(player.facing), rules.run_speed),
    };
    let age = f32::from(player.dash_age);
    let left = f32::from(player.timers.mode);
    let stance = player.stance();
    Motion {
        stance,
        pace: to_f32(speed) / to_f32(top).max(0.01),
        rise: -to_f32(player.fall_speed()),
        aim: vec2(player.aim.0.into(), (-player.aim.1 * player.gravity).into()),
        dash_progress: if stance == Stance::Dash { age / (age + left - 1.0).max(1.0) } else { 0.0 },
        finished: game.state.finished,
    }
}
