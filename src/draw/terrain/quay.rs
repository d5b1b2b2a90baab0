//! What stands and hangs about a harbour.

use std::f32::consts::PI;

use macroquad::math::{Vec2, vec2};

use super::ornaments::{Ornament, slack};
use crate::draw::canvas::{fade, mix};

impl Ornament<'_> {
    pub fn bollards(&mut self) {
        for x in [-0.7, 0.7] {
            self.line((x, 0.0), (x, -0.55), 0.2);
            self.canvas.dome(vec2(x, -0.52), vec2(0.17, 0.16), PI, PI, self.color);
        }
        self.canvas.stroke(&slack(0.7, 0.26).map(|point| point - Vec2::Y * 0.44), 0.05, self.color);
    }

    pub fn anchor(&mut self) {
        self.line((0.0, -0.05), (0.2, -1.1), 0.1);
        self.line((-0.12, -0.98), (0.45, -0.87), 0.08);
        self.canvas.ring(vec2(0.225, -1.22), 0.11, 0.055, self.color);
        let crown = vec2(0.09, -0.55);
        self.canvas.arc(crown, 0.5, 0.45, 2.6, 0.1, self.color);
        for (angle, side) in [(0.45, -1.0), (3.05, 1.0)] {
            let out = Vec2::from_angle(angle);
            let tip = crown + out * 0.5;
            self.canvas
                .polygon(&[tip - out * 0.15, tip + out * 0.15, tip + out.perp() * side * 0.27], self.color);
        }
    }

    /// A gull on a mooring post.
    pub fn gull(&mut self) {
        let pale = mix(self.color, self.world.palette.dust, 0.45);
        let height = self.random.between(0.6, 1.1);
        self.line((0.0, 0.0), (0.0, -height), 0.24);
        self.line((0.0, -height), (0.0, -height - 0.16), 0.03);
        let breast = vec2(0.05, -height - 0.26);
        let head = breast + vec2(0.09, -0.17 + 0.015 * self.sway);
        self.canvas.capsule(breast, 0.125, breast + vec2(-0.36, 0.0), 0.02, pale);
        self.canvas.capsule(breast, 0.1, head, 0.07, pale);
        self.line((head.x + 0.05, head.y), (head.x + 0.18, head.y + 0.03), 0.035);
    }

    pub fn lobster_pots(&mut self) {
        for (x, radius) in [(-0.32, 0.5), (0.5, 0.32)] {
            let middle = vec2(x, 0.0);
            self.canvas.dome(middle, Vec2::splat(radius), PI, PI, fade(self.color, 0.35));
            self.canvas.arc(middle, radius, PI, PI, 0.06, self.color);
            for rib in [-0.5f32, 0.0, 0.5] {
                self.line(
                    (x + rib * radius, 0.0),
                    (x + rib * radius, -radius * (1.0 - rib * rib).sqrt()),
                    0.035,
                );
            }
            self.line((x - 0.87 * radius, -0.5 * radius), (x + 0.87 * radius, -0.5 * radius), 0.035);
        }
    }

    pub fn pennant(&mut self) {
        let top = -self.random.between(2.0, 2.6);
        self.line((0.0, 0.0), (0.0, top), 0.06);
        self.line((-0.55, 0.0), (0.0, top * 0.7), 0.025);
        let cloth = mix(self.color, self.world.palette.dust, 0.3);
        let wave = |step: usize| 0.02 * step as f32 * (self.world.time * 7.0 - step as f32 * 1.2).sin();
        let points: [Vec2; 6] = std::array::from_fn(|step| vec2(0.18 * step as f32, top + 0.2 + wave(step)));
        self.canvas.ribbon(&points, |step| (0.3 - 0.06 * step as f32, cloth));
    }

    pub fn lifebuoy(&mut self) {
        let middle = vec2(0.0, -0.95);
        self.line((0.0, 0.0), (0.0, -1.45), 0.09);
        self.canvas.ring(middle, 0.27, 0.16, self.color);
        for quarter in 0..4 {
            let pale = mix(self.color, self.world.palette.dust, 0.4);
            self.canvas.arc(middle, 0.27, 0.45 + quarter as f32 * PI / 2.0, 0.65, 0.16, pale);
        }
    }

    pub fn net(&mut self) {
        let sag = self.random.between(0.8, 1.2);
        let rows = [0.35, 0.68, 1.0]
            .map(|share| slack(0.85, sag * share).map(|at| at + Vec2::X * 0.05 * self.sway * at.y));
        for row in &rows {
            self.canvas.stroke(row, 0.03, self.color);
        }
        for knot in rows[2].into_iter().skip(1).take(7) {
            self.line((knot.x * 0.8, 0.0), knot.into(), 0.025);
        }
        for float in [2, 4, 6] {
            self.canvas.circle(rows[2][float] + Vec2::Y * 0.07, 0.09, self.color);
        }
    }

    pub fn kelp(&mut self) {
        let color = mix(self.color, self.world.palette.grass_top, 0.16);
        for x in [-0.4, -0.05, 0.35] {
            let step = self.random.between(0.1, 0.26);
            let wave =
                |index: usize| 0.06 * (index as f32 * 1.7 + x * 9.0).sin() + 0.012 * self.sway * index as f32;
            let points: [Vec2; 6] = std::array::from_fn(|index| vec2(x + wave(index), step * index as f32));
            self.canvas.ribbon(&points, |index| ([0.1, 0.15, 0.12, 0.16, 0.1, 0.0][index], color));
        }
    }
}
