//! The pool of particles. Each one's path is a formula of its age, so a tick only has to count and drop them.

use glam::{Vec2, vec2};

use super::ease::TICK;
use crate::random::Random;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// A ball of dust that swells and shrinks away.
    #[default]
    Puff,
    /// A line along its path.
    Streak,
    /// A widening circle.
    Ring,
    /// A ring seen from the side, across its path.
    Hoop,
    /// A tumbling splinter.
    Shard,
    /// A four-pointed glint.
    Star,
    /// A glowing ball.
    Orb,
    /// A bright head with a tail that shortens as it slows.
    Spark,
}

/// What a particle is made of; the drawing picks the colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tint {
    #[default]
    Dust,
    Rubble,
    Light,
    Dash,
    Gold,
    Danger,
    /// What a dash tears from a danger: pink at first, then white, then the dash's own colour.
    Torn,
}

/// A recipe for a group of particles. Each pair is a range to pick from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burst {
    pub shape: Shape,
    pub tint: Tint,
    pub count: u8,
    /// Radians of the fan that they share out evenly round the burst's direction.
    pub fan: f32,
    /// Tiles a second. A negative speed gathers them in to the burst's place.
    pub speed: (f32, f32),
    /// A radius in tiles.
    pub size: (f32, f32),
    pub seconds: (f32, f32),
    /// How far from the burst's place each may start.
    pub scatter: f32,
    /// How quickly speed is lost, per second.
    pub drag: f32,
    /// Tiles a second squared, downwards.
    pub weight: f32,
}

/// A particle at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub shape: Shape,
    pub tint: Tint,
    pub at: Vec2,
    /// The unit direction in which it set out.
    pub heading: Vec2,
    pub size: f32,
    /// 0 at birth, 1 at its end; the other way round for one that gathers.
    pub age: f32,
    /// Its own number in -1..1, for variety.
    pub seed: f32,
}

#[derive(Clone, Copy, Debug)]
struct Flight {
    start: Particle,
    speed: f32,
    drag: f32,
    weight: f32,
    seconds: f32,
    elapsed: f32,
}

#[derive(Clone, Debug)]
pub struct Particles {
    pool: [Flight; Self::MOST],
    live: usize,
    random: Random,
}

impl Particles {
    pub const MOST: usize = 256;

    pub(super) fn new(seed: u64) -> Self {
        let shape = Shape::default();
        let tint = Tint::default();
        let start =
            Particle { shape, tint, at: Vec2::ZERO, heading: Vec2::X, size: 0.0, age: 0.0, seed: 0.0 };
        let unused = Flight { start, speed: 0.0, drag: 0.0, weight: 0.0, seconds: 0.0, elapsed: 0.0 };
        Self { pool: [unused; Self::MOST], live: 0, random: Random::new(seed) }
    }

    /// The live particles, oldest first.
    pub fn iter(&self, blend: f32) -> impl Iterator<Item = Particle> {
        self.pool[..self.live].iter().map(move |flight| {
            let elapsed = (flight.elapsed + blend * TICK).min(flight.seconds);
            let time = if flight.speed < 0.0 { flight.seconds - elapsed } else { elapsed };
            let distance = flight.speed.abs() * (1.0 - (-flight.drag * time).exp()) / flight.drag;
            let drop = vec2(0.0, 0.5 * flight.weight * time * time);
            let at = flight.start.at + flight.start.heading * distance + drop;
            Particle { at, age: time / flight.seconds, ..flight.start }
        })
    }

    pub(super) fn tick(&mut self) {
        let mut kept = 0;
        for index in 0..self.live {
            let flight = Flight { elapsed: self.pool[index].elapsed + TICK, ..self.pool[index] };
            if flight.elapsed < flight.seconds {
                self.pool[kept] = flight;
                kept += 1;
            }
        }
        self.live = kept;
    }

    pub(super) fn shift(&mut self, offset: Vec2) {
        self.pool[..self.live].iter_mut().for_each(|flight| flight.start.at += offset);
    }

    /// `amount` scales the count. In a full pool the oldest make way.
    pub(super) fn emit(&mut self, burst: &Burst, at: Vec2, direction: Vec2, amount: f32) {
        let random = &mut self.random;
        let count = match burst.shape {
            Shape::Ring | Shape::Hoop => usize::from(amount > 0.0),
            _ => ((f32::from(burst.count) * amount + random.unit()) as usize).min(Self::MOST),
        };
        let excess = (self.live + count).saturating_sub(Self::MOST);
        if excess > 0 {
            self.pool.copy_within(excess..self.live, 0);
            self.live -= excess;
        }
        for number in 0..count {
            let mut pick = |(low, high)| random.between(low, high);
            // Orbs keep their even spacing, which is what makes them read as one ring.
            let slot = if burst.shape == Shape::Orb { 0.5 } else { pick((0.0, 1.0)) };
            let angle = burst.fan * ((number as f32 + slot) / count as f32 - 0.5);
            let start = Particle {
                shape: burst.shape,
                tint: burst.tint,
                at: at + vec2(pick((-1.0, 1.0)), pick((-1.0, 1.0))) * burst.scatter,
                heading: Vec2::from_angle(angle).rotate(direction.try_normalize().unwrap_or(Vec2::NEG_Y)),
                size: pick(burst.size),
                age: 0.0,
                seed: pick((-1.0, 1.0)),
            };
            let speed = pick(burst.speed);
            let seconds = pick(burst.seconds);
            self.pool[self.live] =
                Flight { start, speed, drag: burst.drag, weight: burst.weight, seconds, elapsed: 0.0 };
            self.live += 1;
        }
    }
}
