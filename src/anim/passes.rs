//! The player's recent passes through dangers, and how far each has parted what lies on its path.

use std::f32::consts::PI;

use glam::{Vec2, vec2};

use super::ease::{self, TICK};
use super::place;
use crate::sim::{Event, Game, Mode};

/// How many passes are remembered.
const MOST: usize = 6;
/// Seconds for a danger to open, to stay open behind the body, and to close.
const OPENING: f32 = 0.03;
const HOLD: f32 = 0.13;
const CLOSING: f32 = 0.16;
/// Seconds after the body has left until all is still.
const SETTLED: f32 = 0.7;
/// Tiles a second. A slower body, as with the assist, leaves a wake no longer than this one's.
const SLOWEST: f32 = 8.0;

/// One pass, from where the body met the danger to where it left.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// Where the path of the body's middle met the danger.
    pub origin: Vec2,
    /// The unit direction of that path.
    pub way: Vec2,
    /// Seconds since it began.
    pub age: f32,
    /// Tiles from the origin to where the body last touched the danger.
    pub length: f32,
    speed: f32,
    /// Seconds since that last touch.
    since_left: f32,
    /// How much of the swaying and of the white heat the player's comfort settings allow.
    motion: f32,
    flash: f32,
}

/// What a pass does to a danger at one point of its path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parting {
    /// From 0, whole, to 1, wide open.
    pub open: f32,
    /// 1 when swept fully along the path. It swings a little below 0 as it settles.
    pub sway: f32,
    /// From 0 to 1, how white its cut edges glow.
    pub heat: f32,
    /// From 0 to 1, the strength of the ripple that spreads from the path.
    pub ripple: f32,
}

impl Pass {
    /// Tiles before its origin and past its length within which a pass acts.
    pub const MARGIN: f32 = 1.6;

    /// The pass that a [`Event::Phase`] starts.
    pub(super) fn new(game: &Game, met: Vec2) -> Self {
        let player = &game.state.player;
        let velocity = place::point(player.velocity());
        let heading = if player.mode == Mode::Dash { place::aim(player) } else { velocity };
        let way = heading.try_normalize().unwrap_or(Vec2::X * f32::from(player.facing));
        let body = place::center(player);
        let ahead = (met - body).dot(way);
        Self {
            origin: body + way * ahead,
            way,
            age: 0.0,
            length: 0.0,
            speed: velocity.length().max(SLOWEST),
            since_left: 0.0,
            motion: 1.0,
            flash: 1.0,
        }
    }

    /// A point as its distance along the path from the origin, and its distance to the path's right.
    pub fn locate(&self, at: Vec2) -> Vec2 {
        vec2((at - self.origin).dot(self.way), (at - self.origin).dot(self.way.perp()))
    }

    /// At this distance along the path.
    pub fn parting(&self, along: f32) -> Parting {
        let outside = (-along).max(along - self.length);
        let strength = ease::smooth(Self::MARGIN - outside) * ease::out(self.age / OPENING);
        let behind = self.since_left + ((self.length - along) / self.speed).max(0.0);
        let closing = ((behind - HOLD) / CLOSING).max(0.0);
        let left = 1.0 - ease::smooth(self.since_left / SETTLED);
        let swing = (closing * PI * 0.8).cos() * (-0.75 * closing).exp() * (2.0 * left).min(1.0);
        Parting {
            open: strength * (1.0 - ease::smooth(closing)),
            sway: strength * swing * self.motion,
            heat: strength * (1.0 - ease::smooth(behind / (HOLD + 2.0 * CLOSING))) * self.flash,
            ripple: strength * left * self.motion,
        }
    }

    /// From 1 while the body is in the danger down to 0 a moment after.
    pub fn freshness(&self) -> f32 {
        1.0 - ease::smooth(self.since_left / (HOLD + CLOSING))
    }

    /// From 0 to 1, how brightly it lights its surroundings.
    pub fn brightness(&self) -> f32 {
        self.flash * (1.0 - ease::out(self.age / 0.4))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Passes {
    /// Newest first.
    list: [Option<Pass>; MOST],
}

impl Passes {
    pub fn tick(&mut self, game: &Game, events: &[Event], comfort: super::Comfort) {
        for slot in &mut self.list {
            if let Some(pass) = slot {
                pass.age += TICK;
                pass.since_left += TICK;
            }
            slot.take_if(|pass| pass.since_left > SETTLED);
        }
        let player = &game.state.player;
        let is_inside = game.state.is_passing() && !game.state.finished;
        for event in events {
            if let Event::Phase { at, .. } = *event {
                self.start(Pass::new(game, place::point(at)), comfort);
            }
        }
        if is_inside && let Some(pass) = &mut self.list[0] {
            let body = pass.locate(place::center(player));
            if body.y.abs() < 0.4 && body.x > -1.0 {
                pass.length = pass.length.max(body.x);
                pass.since_left = 0.0;
            } else {
                // The body has turned inside the danger, so the cut starts again along its new path.
                self.start(Pass::new(game, place::center(player)), comfort);
            }
        }
    }

    fn start(&mut self, pass: Pass, comfort: super::Comfort) {
        let motion = if comfort.reduced_motion { 0.0 } else { 1.0 };
        let flash = if comfort.reduced_flashing { 0.0 } else { 1.0 };
        self.list.rotate_right(1);
        self.list[0] = Some(Pass { motion, flash, ..pass });
    }

    pub fn shift(&mut self, offset: Vec2) {
        self.list.iter_mut().flatten().for_each(|pass| pass.origin += offset);
    }

    pub fn iter(&self, blend: f32) -> impl Iterator<Item = Pass> + Clone {
        let later = blend * TICK;
        let passes = self.list.iter().flatten();
        passes.map(move |pass| Pass { age: pass.age + later, since_left: pass.since_left + later, ..*pass })
    }
}
