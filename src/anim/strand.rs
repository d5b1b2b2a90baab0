//! A scarf or a lock of hair: a chain that trails from a point on the figure.

use glam::Vec2;

use super::ease::TICK;

/// How quickly a link takes up the speed of the air round it, per second.
const DRAG: f32 = 11.0;
/// How much of a link's pull is handed back to the one before it. Without this the chain whips like a heavy rope.
const FOLLOW_DAMPING: f32 = 0.9;
/// The share of the way that a link turns toward the line of the one before it in a tick. It keeps kinks out.
const STIFFNESS: f32 = 0.06;
/// The cosine of the sharpest bend between two links.
const SHARPEST: f32 = 0.75;
/// Radians by which a blocked link looks for a way round, and how many times to each side.
const SWING: f32 = 0.05;
const SWINGS: i32 = 32;
/// Radians of the ripple from one end of a strand to the other.
const RIPPLE_SPAN: f32 = 8.0;

/// What acts on a strand during one tick.
#[derive(Clone, Copy, Debug)]
pub struct Air {
    /// The velocity at which a loose piece would drift, from its weight and the wind together.
    pub drift: Vec2,
    /// The ripple's height at the free end, as a share of the length, and its phase in radians.
    pub ripple: f32,
    pub phase: f32,
}

#[derive(Clone, Debug)]
pub struct Strand<const N: usize> {
    points: [Vec2; N],
    velocities: [Vec2; N],
}

impl<const N: usize> Default for Strand<N> {
    fn default() -> Self {
        Self { points: [Vec2::ZERO; N], velocities: [Vec2::ZERO; N] }
    }
}

impl<const N: usize> Strand<N> {
    /// A strand at rest.
    pub fn new(root: Vec2, length: f32, air: &Air) -> Self {
        let link = air.drift.normalize_or_zero() * length / (N - 1) as f32;
        Self { points: std::array::from_fn(|index| root + link * index as f32), velocities: [Vec2::ZERO; N] }
    }

    /// Each link follows the one before it, so the strand keeps its length at any speed.
    pub fn tick(&mut self, root: Vec2, length: f32, air: &Air, solid: impl Fn(Vec2) -> bool) {
        let link = length / (N - 1) as f32;
        self.points[0] = root;
        for index in 1..N {
            let old = self.points[index];
            let leader = self.points[index - 1];
            let free = old + self.velocities[index].lerp(air.drift, DRAG * TICK) * TICK;
            let mut way = (free - leader).try_normalize().unwrap_or(Vec2::Y);
            if let Some(line) = (leader - self.points[index.saturating_sub(2)]).try_normalize() {
                let pull = if way.dot(line) < SHARPEST { 0.5 } else { STIFFNESS };
                way = way.lerp(line, pull).try_normalize().unwrap_or(line);
            }
            // A link that would enter the ground swings aside by the least angle that clears it.
            let swings = (0..=SWINGS).flat_map(|step| [step, -step]).map(|step| step as f32 * SWING);
            let mut places = swings.map(|angle| leader + Vec2::from_angle(angle).rotate(way) * link);
            let new = places.find(|&point| !solid(point)).unwrap_or(leader + way * link);
            self.points[index] = new;
            self.velocities[index] = (new - old) / TICK;
            self.velocities[index - 1] -= FOLLOW_DAMPING * (new - free) / TICK;
        }
    }

    pub fn shift(&mut self, offset: Vec2) {
        self.points.iter_mut().for_each(|point| *point += offset);
    }

    /// The chain with a ripple running down it. Laid on top of the motion, the ripple cannot unsettle it.
    pub fn shape(&self, air: &Air, solid: impl Fn(Vec2) -> bool) -> [Vec2; N] {
        let links = (N - 1) as f32;
        std::array::from_fn(|index| {
            let along = index as f32 / links;
            let across = (self.points[index] - self.points[index.saturating_sub(1)]).perp() * links;
            let ripple = across * air.ripple * along * (along * RIPPLE_SPAN - air.phase).sin();
            let mut places =
                [1.0, 0.75, 0.5, 0.25].into_iter().map(|share| self.points[index] + ripple * share);
            places.find(|&point| !solid(point)).unwrap_or(self.points[index])
        })
    }
}
