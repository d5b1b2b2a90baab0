//! What stands and hangs indoors.

use std::f32::consts::{FRAC_PI_2, PI};

use macroquad::math::{Rect, Vec2, vec2};

use super::ornaments::Ornament;
use crate::draw::canvas::{fade, mix};

/// Where a candle's flame is, from the foot of its table.
pub const FLAME: Vec2 = vec2(0.15, -1.15);

impl Ornament<'_> {
    /// A line of the wall's colour, cut into a dark shape.
    fn groove(&mut self, from: (f32, f32), to: (f32, f32)) {
        self.canvas.line(from.into(), to.into(), 0.045, mix(self.color, self.world.palette.middle, 0.6));
    }

    /// Round, so that its top is no ledge.
    pub fn barrel(&mut self) {
        for (x, radius) in [(-0.3, 0.44), (0.48, 0.3)] {
            let middle = vec2(x, -radius);
            self.canvas.circle(middle, radius, self.color);
            self.canvas.ring(middle, radius * 0.78, 0.04, mix(self.color, self.world.palette.middle, 0.6));
            for stave in [-0.25, 0.25] {
                self.groove((x + stave * radius, -0.3 * radius), (x + stave * radius, -1.7 * radius));
            }
        }
    }

    pub fn sacks(&mut self) {
        for (x, height, lean) in [(-0.28, 0.8, 0.1), (0.3, 0.58, -0.08)] {
            let neck = vec2(x + lean, -height);
            self.canvas.capsule(vec2(x, -0.26), 0.33, neck + Vec2::Y * 0.2, 0.19, self.color);
            self.canvas.polygon(
                &[neck + Vec2::Y * 0.1, neck + vec2(-0.15, -0.15), neck + vec2(0.15, -0.17)],
                self.color,
            );
            self.groove((neck.x - 0.09, neck.y + 0.03), (neck.x + 0.09, neck.y + 0.03));
        }
    }

    pub fn candle(&mut self) {
        let lamp = self.world.palette.lamp;
        self.line((-0.3, -0.72), (0.5, -0.72), 0.07);
        self.line((0.1, -0.72), (0.1, -0.2), 0.08);
        self.canvas.stroke(&[vec2(-0.15, 0.0), vec2(0.1, -0.25), vec2(0.35, 0.0)], 0.06, self.color);
        self.canvas.stroke(&[vec2(-0.88, -0.95), vec2(-0.8, -0.42), vec2(-0.84, 0.0)], 0.06, self.color);
        self.canvas.stroke(&[vec2(-0.8, -0.42), vec2(-0.44, -0.42), vec2(-0.42, 0.0)], 0.06, self.color);
        self.canvas.line(vec2(FLAME.x, -0.75), FLAME + Vec2::Y * 0.1, 0.08, mix(self.color, lamp, 0.45));
        self.canvas.glow(FLAME, 0.8, fade(lamp, 0.25));
        self.canvas.capsule(FLAME, 0.055, FLAME + vec2(0.02 * self.sway, -0.14), 0.01, lamp);
    }

    pub fn bookcase(&mut self) {
        let spines = mix(self.color, self.world.palette.dust, 0.22);
        self.canvas.rect(Rect::new(-0.52, -1.6, 1.04, 1.6), self.color);
        self.canvas.dome(vec2(0.0, -1.57), vec2(0.52, 0.36), PI, PI, self.color);
        for shelf in [-0.15, -0.65, -1.15] {
            for book in 0..6 {
                let height = self.random.between(0.22, 0.4);
                if self.random.unit() < 0.8 {
                    self.canvas
                        .block(Rect::new(-0.42 + 0.14 * book as f32, shelf - height, 0.1, height), spines);
                }
            }
        }
    }

    pub fn clock(&mut self) {
        let dial = vec2(0.0, -1.62);
        let pale = mix(self.color, self.world.palette.dust, 0.35);
        self.line((0.0, 0.0), dial.into(), 0.4);
        self.line((0.0, 0.0), (0.0, -0.3), 0.56);
        self.canvas.circle(dial, 0.33, self.color);
        self.canvas.circle(dial, 0.22, pale);
        self.canvas.stroke(&[dial + vec2(0.0, -0.18), dial, dial + vec2(0.11, 0.05)], 0.035, self.color);
        let bob = vec2(0.08 * (self.world.time * PI).sin(), -0.62);
        self.canvas.line(vec2(0.0, -1.22), bob, 0.025, pale);
        self.canvas.circle(bob, 0.07, pale);
    }

    pub fn globe(&mut self) {
        let middle = vec2(0.0, -1.05);
        self.canvas.polygon(&[vec2(-0.28, 0.0), vec2(0.0, -0.22), vec2(0.28, 0.0)], self.color);
        self.line((0.0, 0.0), (0.0, -0.58), 0.08);
        self.canvas.arc(middle, 0.48, -1.1, PI, 0.06, self.color);
        self.canvas.circle(middle, 0.38, self.color);
        for (offset, radii) in [(vec2(-0.12, -0.12), vec2(0.13, 0.16)), (vec2(0.14, 0.12), vec2(0.12, 0.09))]
        {
            self.canvas.ellipse(middle + offset, radii, mix(self.color, self.world.palette.dust, 0.2));
        }
    }

    pub fn anvil(&mut self) {
        self.canvas
            .polygon(&[(-0.34, 0.0), (-0.12, -0.42), (0.18, -0.42), (0.4, 0.0)].map(Vec2::from), self.color);
        let top = [(0.0, -0.38), (-0.3, -0.46), (-0.68, -0.68), (0.46, -0.68), (0.44, -0.48)];
        self.canvas.polygon(&top.map(Vec2::from), self.color);
        self.line((0.85, -0.1), (0.5, -0.95), 0.055);
        self.line((0.7, -0.06), (0.98, -0.14), 0.17);
    }

    pub fn ladder(&mut self) {
        let rail = |x: f32, height: f32| (x + 0.16 * height, -height);
        for x in [-0.45, 0.0] {
            self.line(rail(x, 0.0), rail(x, 1.9), 0.06);
        }
        for height in [0.3, 0.65, 1.0, 1.35, 1.7] {
            self.line(rail(-0.45, height), rail(0.0, height), 0.05);
        }
    }

    pub fn toadstools(&mut self) {
        let cap = mix(self.color, self.world.palette.lamp, 0.4);
        for (x, height) in [(-0.3, 0.3), (0.0, 0.55), (0.33, 0.2)] {
            let top = vec2(x * 1.2, -height);
            self.canvas.line(vec2(x, 0.0), top, 0.07, self.color);
            self.canvas.dome(top, vec2(0.1 + 0.25 * height, 0.08 + 0.16 * height), PI, PI, cap);
        }
    }

    pub fn cobweb(&mut self) {
        let silk = fade(self.world.palette.dust, 0.22);
        let spoke = |number: usize, reach: f32| Vec2::from_angle(number as f32 * PI / 5.0) * reach;
        for number in 1..5 {
            self.canvas.line(Vec2::ZERO, spoke(number, 0.8), 0.025, silk);
        }
        for reach in [0.3, 0.52, 0.72] {
            self.canvas.stroke(&[0, 1, 2, 3, 4, 5].map(|number| spoke(number, reach)), 0.025, silk);
        }
    }

    pub fn banner(&mut self) {
        let cloth = mix(self.color, self.world.palette.far, 0.25);
        let drift = 0.04 * self.sway;
        let corners = [(drift, 1.15), (drift - 0.32, 1.45), (-0.32, 0.0), (0.32, 0.0), (drift + 0.32, 1.45)];
        self.canvas.polygon(&corners.map(Vec2::from), cloth);
        self.canvas.ring(vec2(drift / 2.0, 0.6), 0.15, 0.05, fade(self.world.palette.dust, 0.25));
    }

    /// A model planet on a wire.
    pub fn planet(&mut self) {
        let at = vec2(0.05 * self.sway, self.random.between(0.8, 1.4));
        self.line((0.0, 0.0), at.into(), 0.03);
        self.canvas.circle(at, 0.26, self.color);
        let tilt = Vec2::from_angle(FRAC_PI_2 - 1.9) * 0.5;
        self.canvas.line(at - tilt, at + tilt, 0.06, mix(self.color, self.world.palette.dust, 0.3));
    }
}
