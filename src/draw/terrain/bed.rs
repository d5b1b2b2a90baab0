//! What grows and lies on a bed under water.

use std::f32::consts::PI;

use macroquad::math::{Vec2, vec2};

use super::ornaments::Ornament;
use crate::draw::canvas::mix;
use crate::draw::plants;

impl Ornament<'_> {
    pub fn weed(&mut self) {
        let color = mix(self.color, self.world.palette.grass_top, 0.22);
        for x in [-0.3, 0.0, 0.28] {
            let size = vec2(0.17, self.random.between(0.9, 2.5));
            let phase = self.world.time * 1.2 + self.random.between(0.0, 6.0);
            plants::weed(self.canvas, vec2(x, 0.0), size, phase, color);
        }
    }

    pub fn snail(&mut self) {
        let shell = vec2(-0.1, -0.38);
        self.canvas.capsule(vec2(-0.55, -0.04), 0.04, vec2(0.35, -0.1), 0.1, self.color);
        for reach in [0.4, 0.58] {
            self.line((0.36, -0.12), (reach + 0.03 * self.sway, -0.45), 0.04);
        }
        self.canvas.circle(shell, 0.32, self.color);
        let coil: [Vec2; 16] =
            std::array::from_fn(|step| shell + Vec2::from_angle(0.7 * step as f32) * 0.016 * step as f32);
        self.canvas.stroke(&coil, 0.04, mix(self.color, self.world.palette.dust, 0.35));
    }

    /// An open mussel, from which a bubble rises.
    pub fn mussel(&mut self) {
        self.canvas.dome(vec2(0.0, -0.18), vec2(0.42, 0.2), 0.0, PI, self.color);
        self.canvas.dome(
            vec2(-0.06, -0.4),
            Vec2::splat(0.42),
            0.86 * PI + 0.03 * self.sway,
            0.85 * PI,
            self.color,
        );
        let risen = (self.world.time * 0.3 + self.random.unit()).fract();
        let mut color = self.world.palette.mote;
        color.a = 2.0 * risen * (1.0 - risen);
        self.canvas.ring(vec2(0.12 + 0.06 * (risen * 9.0).sin(), -0.25 - 2.0 * risen), 0.09, 0.03, color);
    }
}
