//! Where the view is. It moves once a tick and is blended like the figure, so the two cannot jitter apart.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::ease::{self, TICK};
use crate::tuning::Look;

/// The size of the view in tiles.
pub const VIEW: Vec2 = vec2(40.0, 22.5);
/// However fast the player goes, this many tiles stay in view on every side.
const MARGIN: f32 = 4.0;

/// What the camera follows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subject {
    pub at: Vec2,
    /// 1, or -1 when gravity is flipped.
    pub down: f32,
    /// On a floor or a wall, and so likely to stay at this height.
    pub supported: bool,
    /// How far it could fall, in tiles.
    pub drop: f32,
    pub runner: bool,
    /// Reduced motion: the view neither leads the player nor glides to a checkpoint.
    pub calm: bool,
    /// The map's size in tiles.
    pub map: Vec2,
}

#[derive(Clone, Debug)]
pub struct Camera {
    center: Vec2,
    previous: Vec2,
    velocity: Vec2,
    /// The subject's place, without the small moves that the camera ignores.
    focus: Vec2,
    ahead: Vec2,
    /// The first swing of the present shake, and its age in seconds.
    impulse: Vec2,
    impulse_age: f32,
    shake: [Vec2; 2],
}

impl Subject {
    /// The nearest centre that shows nothing outside the map, or the middle of a map smaller than the view.
    fn inside(&self, center: Vec2) -> Vec2 {
        let half = VIEW.min(self.map) / 2.0;
        center.clamp(half, self.map - half)
    }

    /// The nearest centre that also keeps the subject in view.
    fn framed(&self, center: Vec2) -> Vec2 {
        let reach = VIEW / 2.0 - MARGIN;
        self.inside(center.clamp(self.at - reach, self.at + reach))
    }
}

impl Camera {
    pub(super) fn new(subject: &Subject, look: &Look) -> Self {
        let ahead = vec2(if subject.runner { look.camera_runner_ahead } else { 0.0 }, 0.0);
        let center = subject.framed(subject.at + ahead);
        Self {
            center,
            previous: center,
            velocity: Vec2::ZERO,
            focus: subject.at,
            ahead,
            impulse: Vec2::ZERO,
            impulse_age: 0.0,
            shake: [Vec2::ZERO; 2],
        }
    }

    /// The middle of the view in tiles, without shake.
    pub fn center(&self, blend: f32) -> Vec2 {
        self.previous.lerp(self.center, blend)
    }

    /// What to add to the centre.
    pub fn shake(&self, blend: f32) -> Vec2 {
        self.shake[0].lerp(self.shake[1], blend)
    }

    /// The subject is suddenly somewhere else: glides there if that is in view, and otherwise cuts.
    pub(super) fn relocate(&mut self, subject: &Subject, look: &Look) {
        let fresh = Self::new(subject, look);
        if !subject.calm && subject.framed(self.center) == self.center {
            self.focus = fresh.focus;
            self.ahead = fresh.ahead;
        } else {
            *self = fresh;
        }
    }

    pub(super) fn shift(&mut self, offset: Vec2) {
        for point in [&mut self.center, &mut self.previous, &mut self.focus] {
            *point += offset;
        }
    }

    /// Starts a shake with a swing of `jolt` tiles, unless a stronger one is under way.
    pub(super) fn impulse(&mut self, impulse: Vec2, look: &Look) {
        if impulse.length() > self.impulse.length() * self.shake_left(look) {
            self.impulse = impulse;
            self.impulse_age = 0.0;
        }
    }

    pub(super) fn tick(&mut self, subject: &Subject, look: &Look) {
        self.aim(subject, look);
        // A critically damped spring, solved exactly: it never overshoots, whatever the lag.
        let wanted = self.focus + self.ahead;
        let mut goal = subject.inside(wanted);
        // Easing up to the map's edge would show the bottom of a fall too late, so a fall aims past it.
        goal.y = ease::toward(goal.y, wanted.y, self.ahead.y.abs() / 2.0);
        let stiffness = 2.0 / look.camera_lag.max(1e-3);
        let gap = self.center - goal;
        let decay = (-stiffness * TICK).exp();
        let push = (self.velocity + gap * stiffness) * TICK;
        self.velocity = (self.velocity - push * stiffness) * decay;
        self.previous = self.center;
        self.center = subject.framed(goal + (gap + push) * decay);

        self.impulse_age += TICK;
        let swing = self.impulse_age * look.shake_rate * TAU;
        let offset = self.impulse * swing.sin() + self.impulse.perp() * 0.35 * (swing * 1.4).sin();
        self.shake = [self.shake[1], offset * self.shake_left(look)];
    }

    /// The look ahead grows with distance covered, not with time, so the view only ever moves the way the
    /// player does and a small correction does not swing it.
    fn aim(&mut self, subject: &Subject, look: &Look) {
        let Subject { at, down, .. } = *subject;
        let before = self.focus;
        self.focus.x = before.x.clamp(at.x - look.camera_slack, at.x + look.camera_slack);
        // A jump leaves the view where it is; a fall takes it along at once.
        self.focus.y = at.y + down * ((before.y - at.y) * down).clamp(0.0, look.camera_jump_slack);
        let ahead = self.ahead + (self.focus - before) * look.camera_ahead_gain;
        self.ahead.x = match subject.runner {
            true => look.camera_runner_ahead,
            false if subject.calm => 0.0,
            false => ahead.x.clamp(-look.camera_ahead, look.camera_ahead),
        };
        // Leading no further than the floor, the view does not have to come back after the landing.
        self.ahead.y = down * (ahead.y * down).clamp(0.0, look.camera_fall_ahead.min(subject.drop));
        if subject.supported {
            self.focus.y += (at.y - self.focus.y) * ease::closing(look.camera_settle);
            self.ahead.y *= 1.0 - ease::closing(look.camera_lag);
        }
    }

    fn shake_left(&self, look: &Look) -> f32 {
        1.0 - ease::out(self.impulse_age / look.shake_time.max(TICK))
    }
}
