//! The courier's coat, limbs, satchel and scarf.

use macroquad::math::{Affine2, Rect, Vec2, vec2};

use blinkstep::anim::{Bone, Paint};

use super::Pen;

const NEAR: usize = 0;
const FAR: usize = 1;
/// How far into shadow the near and the far limbs are.
const SHADE: [f32; 2] = [0.0, 0.38];

impl Pen<'_> {
    /// Everything that is on the skeleton, from back to front.
    pub(super) fn body(&mut self) {
        self.arm(FAR);
        self.leg(FAR);
        self.leg(NEAR);
        self.coat();
        self.satchel();
        self.head();
        self.collar();
        self.arm(NEAR);
    }

    pub(super) fn scarf(&mut self) {
        let points = &self.figure.scarf;
        let last = (points.len() - 1) as f32;
        let (size, grow) = (self.figure.size, self.grow);
        let (near, far) = (self.signal(0.16), self.signal(0.0));
        self.canvas.ribbon(points, |index| {
            let along = index as f32 / last;
            ((0.12 + 0.09 * along) * size + 2.0 * grow, super::mix(near, far, (along * 2.5).min(1.0)))
        });
        // The swallow-tailed end.
        let [.., before, end] = *points;
        let along = (end - before).normalize_or_zero();
        for side in [along.perp(), -along.perp()] {
            let (edge, base) = (side * (0.105 * size + grow), end - along * 0.02);
            self.canvas.polygon(
                &[base + edge, base - edge * 0.2, end + edge + along * (0.17 * size + 2.0 * grow)],
                far,
            );
        }
    }

    fn leg(&mut self, side: usize) {
        let ([hip, knee, ankle], toe) = (self.figure.skeleton.legs[side], self.figure.skeleton.toes[side]);
        let [thigh, shin, foot] =
            [Bone::Thigh, Bone::Shin, Bone::Foot].map(|bone| self.clips.bone(bone).width);
        let (cloth, boot) =
            (self.color(Paint::Trousers, SHADE[side] * 1.4), self.color(Paint::Boots, SHADE[side]));
        self.capsule(hip, thigh, knee, shin, cloth);
        self.capsule(knee, shin, ankle, shin, cloth);
        if self.detailed() {
            self.canvas.line(ankle.lerp(knee, 0.4), ankle, foot, boot);
        }
        self.capsule(ankle, foot, toe, foot * 0.9, boot);
    }

    fn arm(&mut self, side: usize) {
        let [shoulder, elbow, hand] = self.figure.skeleton.arms[side];
        let [upper, fore] = [Bone::UpperArm, Bone::Forearm].map(|bone| self.clips.bone(bone).width);
        // Even the near sleeve is a little darker than the coat, or it would vanish against it.
        let sleeve = self.color(Paint::Coat, SHADE[side].max(0.2));
        self.capsule(shoulder, upper, elbow, fore, sleeve);
        self.capsule(elbow, fore, hand, fore, sleeve);
        if self.detailed() {
            self.canvas.circle(hand, fore * 0.58, self.color(Paint::Skin, SHADE[side] * 0.7));
        }
    }

    /// The place on the torso that is `x` of its width forward and `y` of its length above the hip.
    fn on_torso(&self, x: f32, y: f32) -> Vec2 {
        let skeleton = &self.figure.skeleton;
        let forward = (skeleton.neck - skeleton.hip).normalize_or_zero().perp();
        skeleton.hip.lerp(skeleton.neck, y) + forward * x * self.clips.bone(Bone::Torso).width
    }

    fn coat(&mut self) {
        let size = self.clips.bone(Bone::Torso);
        let grow = vec2(self.grow / size.width, self.grow / size.length);
        let half = [(0.25, 1.0), (0.42, 0.8), (0.6, -0.02), (0.5, -0.16), (0.2, -0.21)];
        let outline: [Vec2; 10] = std::array::from_fn(|index| {
            let (side, (x, y)) = if index < 5 { (1.0, half[index]) } else { (-1.0, half[9 - index]) };
            self.on_torso(side * (x + grow.x), y + grow.y * (y - 0.1f32).signum())
        });
        self.canvas.polygon(&outline, self.color(Paint::Coat, 0.0));
    }

    fn satchel(&mut self) {
        let skeleton = &self.figure.skeleton;
        let center = self.on_torso(-0.55 * skeleton.turn, 0.12) + self.figure.satchel;
        let [leather, flap] = [0.0, 0.45]
            .map(|share| super::mix(self.color(Paint::Satchel, 0.0), self.color(Paint::Skin, 0.0), share));
        let (detailed, grow) = (self.detailed(), self.grow);
        if detailed {
            self.canvas.line(self.on_torso(0.36 * skeleton.turn, 0.85), center, 0.05, leather);
        }
        let up =
            (skeleton.neck - skeleton.hip).normalize_or_zero().lerp(Vec2::NEG_Y, 0.3).normalize_or_zero();
        self.canvas.transformed(Affine2::from_cols(up.perp(), -up, center), |canvas| {
            let half = vec2(0.125, 0.105) + grow;
            canvas.rounded_rect(
                Rect::new(-half.x, -half.y, 2.0 * half.x, 2.0 * half.y),
                0.05 + grow,
                leather,
            );
            if detailed {
                canvas.dome(vec2(0.0, -0.085), vec2(0.125, 0.11), -0.15, 3.44, flap);
            }
        });
    }

    /// The turn of the scarf round the neck.
    fn collar(&mut self) {
        if self.detailed() {
            let turn = self.figure.skeleton.turn;
            let [left, right] = [-1.0, 1.0].map(|side| self.on_torso(0.33 * side, 0.93 - 0.04 * side * turn));
            self.capsule(left, 0.14, right, 0.14, self.signal(0.0));
        }
    }
}
