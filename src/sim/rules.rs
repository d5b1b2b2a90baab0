//! The tuning as the simulation uses it, with what follows from it worked out once.

use super::TICK_RATE;
use super::fixed::{self, Fx, ONE, mul, per_tick};
use crate::tuning::Physics;

/// Speed gained or lost in one tick on one kind of footing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub accel: Fx,
    pub decel: Fx,
    pub turn: Fx,
}

const EASE_STEPS: usize = 64;
const MAX_DASH_SPEED: Fx = 300 * ONE;
const HIGHEST_RISE: Fx = 1000 * ONE;
const MAX_JUMP_SPEED: Fx = 400 * ONE;

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// With `jump_speed` and `dash_speed` resolved where another parameter decides them.
    physics: Physics,
    pub ground: Grip,
    pub ice: Grip,
    pub air: Grip,
    /// The speed at which a slide ends.
    pub slide_end_speed: Fx,
    /// Upward speed of the hop over the top of a climbed wall.
    pub hop_speed: Fx,
    /// Gravity by `[lifted][near the apex]`.
    pull: [[Fx; 2]; 2],
    ease: [Fx; EASE_STEPS],
}

impl std::ops::Deref for Rules {
    type Target = Physics;

    fn deref(&self) -> &Physics {
        &self.physics
    }
}

impl Rules {
    pub fn new(mut physics: Physics) -> Self {
        if physics.dash_speed == 0 {
            physics.dash_speed = mul(physics.run_speed, physics.dash_multiplier).min(MAX_DASH_SPEED);
        }
        let grip = |share, turn| {
            let decel = mul(physics.run_decel, share);
            Grip { accel: mul(physics.run_accel, share), decel, turn: mul(decel, turn) }
        };
        let lifted = physics.gravity - mul(physics.gravity, physics.jump_hold_lift);
        // With this end speed a slide's mean is under running speed, so chaining slides gains nothing.
        let break_even = (2 * physics.run_speed - physics.slide_speed).clamp(0, physics.slide_speed);
        let gravity = fixed::to_f64(physics.gravity) * f64::from(TICK_RATE);
        let mut rules = Self {
            ground: grip(ONE, ONE),
            ice: grip(physics.ice_grip, ONE),
            air: grip(physics.air_control, physics.air_turn),
            slide_end_speed: break_even / 4 * 3,
            hop_speed: fixed::from_f64((2.0 * gravity * 0.9).sqrt()),
            pull: [physics.gravity, lifted].map(|pull| [pull, mul(pull, physics.apex_gravity)]),
            ease: ease_curve(physics.accel_ease),
            physics,
        };
        if rules.jump_height > 0 {
            rules.physics.jump_speed = rules.speed_for_height(rules.jump_height);
        }
        rules
    }

    /// `accel` softened for the speed that is still `missing`.
    pub fn eased(&self, accel: Fx, missing: Fx) -> Fx {
        if self.accel_ease == 0 {
            return accel;
        }
        let step = i64::from(missing) * EASE_STEPS as i64 / i64::from(self.run_speed.max(1));
        mul(accel, self.ease[(step as usize).min(EASE_STEPS - 1)])
    }

    /// One tick's gravity at this vertical speed.
    pub fn pull(&self, speed: Fx, jump_held: bool, lifted: bool) -> Fx {
        self.pull[usize::from(lifted)][usize::from(jump_held && speed.abs() < self.apex_speed)]
    }

    /// How many ticks and how far a body goes on rising from an upward `speed` with `lift` ticks of lift left.
    /// It looks no further than a minute or a thousand tiles.
    pub fn rise(&self, speed: Fx, jump_held: bool, lift: u16) -> (u32, Fx) {
        self.rise_as_far_as(HIGHEST_RISE, speed, jump_held, lift)
    }

    fn rise_as_far_as(&self, limit: Fx, mut speed: Fx, jump_held: bool, lift: u16) -> (u32, Fx) {
        let mut ticks = 0;
        let mut height = 0;
        while speed > 0 && ticks < 60 * TICK_RATE && height < limit {
            let next = speed - self.pull(speed, jump_held, jump_held && ticks < lift.into());
            height += per_tick((speed + next) / 2).max(0);
            speed = next;
            ticks += 1;
        }
        (ticks, height)
    }

    /// The take-off speed whose held jump peaks nearest to `height`.
    fn speed_for_height(&self, height: Fx) -> Fx {
        let peak = |speed| self.rise(speed, true, self.jump_hold_time).1;
        let (mut low, mut high) = (0, MAX_JUMP_SPEED);
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            let (_, reached) = self.rise_as_far_as(height, middle, true, self.jump_hold_time);
            if reached < height {
                low = middle;
            } else {
                high = middle;
            }
        }
        if height - peak(low) < peak(high) - height { low } else { high }
    }

    /// The runner's speed this far from the start.
    pub fn pace(&self, distance: Fx) -> Fx {
        let gained = mul(distance.max(0) / 100, self.runner_gain);
        (self.run_speed + gained).min(self.runner_top_speed.max(self.run_speed))
    }
}

/// Each step's share of the way to the power `exponent`, from square roots and products alone. Unlike `powf`, those give
/// the same bits on every platform. The steps are worked out together, and no further than the exponent's last bit,
/// because a replay may set a parameter on every tick.
fn ease_curve(exponent: Fx) -> [Fx; EASE_STEPS] {
    let mut roots: [f64; EASE_STEPS] = std::array::from_fn(|step| (step + 1) as f64 / EASE_STEPS as f64);
    let mut powers = roots.map(|base| (0..fixed::tile(exponent)).fold(1.0, |product, _| product * base));
    for bit in (exponent.trailing_zeros()..fixed::SHIFT).rev() {
        for (root, power) in roots.iter_mut().zip(&mut powers) {
            *root = root.sqrt();
            *power *= if exponent >> bit & 1 == 1 { *root } else { 1.0 };
        }
    }
    // Never quite nothing, so that top speed is always reached.
    powers.map(|power| fixed::from_f64(power).max(ONE / 32))
}
