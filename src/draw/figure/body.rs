//! The courier's coat, limbs and satchel.

use macroquad::math::{Affine2, Rect, Vec2, vec2};

use blinkstep::anim::{Bone, Clips, Paint, Skeleton};

use super::Pen;
use crate::draw::canvas::{Canvas, fade, mix};

const NEAR: usize = 0;
const FAR: usize = 1;
/// How far into shadow the near and the far limbs are.
const SHADE: [f32; 2] = [0.0, 0.38];

/// The place on the torso that is `x` of its width to the right and `y` of its length above the hip.
fn on_torso(clips: &Clips, skeleton: &Skeleton, x: f32, y: f32) -> Vec2 {
    let right = (skeleton.neck - skeleton.hip).normalize_or_zero().perp();
    skeleton.hip.lerp(skeleton.neck, y) + right * x * clips.bone(Bone::Torso).width
}

pub(super) fn coat_outline(clips: &Clips, skeleton: &Skeleton, grow: f32) -> [Vec2; 10] {
    const HALF: [(f32, f32); 5] = [(0.25, 0.95), (0.42, 0.8), (0.62, -0.02), (0.52, -0.16), (0.2, -0.21)];
    let size = clips.bone(Bone::Torso);
    std::array::from_fn(|index| {
        let (side, (x, y)) = if index < 5 { (1.0, HALF[index]) } else { (-1.0, HALF[9 - index]) };
        on_torso(clips, skeleton, side * (x + grow / size.width), y + (grow / size.length).copysign(y - 0.1))
    })
}

impl Pen<'_> {
    /// Everything that is on the skeleton, from back to front.
    pub(super) fn body(self, canvas: &mut Canvas) {
        self.arm(canvas, FAR);
        self.leg(canvas, FAR);
        self.leg(canvas, NEAR);
        let coat = coat_outline(self.clips, &self.figure.skeleton, self.grow);
        canvas.polygon(&coat, self.color(Paint::Coat, 0.0));
        self.satchel(canvas);
        self.head(canvas);
        self.arm(canvas, NEAR);
        self.collar(canvas);
    }

    fn leg(self, canvas: &mut Canvas, side: usize) {
        let [hip, knee, ankle] = self.figure.skeleton.legs[side];
        let toe = self.figure.skeleton.toes[side];
        let [thigh, shin, foot] = [Bone::Thigh, Bone::Shin, Bone::Foot].map(|it| self.clips.bone(it).width);
        let cloth = self.color(Paint::Trousers, SHADE[side] * 1.4);
        let boot = self.color(Paint::Boots, SHADE[side]);
        self.capsule(canvas, (hip, thigh), (knee, shin), cloth);
        self.capsule(canvas, (knee, shin), (ankle, shin), cloth);
        if self.detailed() {
            canvas.line(ankle.lerp(knee, 0.4), ankle, foot, boot);
        }
        self.capsule(canvas, (ankle, foot), (toe, foot * 0.9), boot);
    }

    fn arm(self, canvas: &mut Canvas, side: usize) {
        let [shoulder, elbow, hand] = self.figure.skeleton.arms[side];
        let [upper, fore] = [Bone::UpperArm, Bone::Forearm].map(|bone| self.clips.bone(bone).width);
        if side == NEAR && self.detailed() {
            // Without its shadow the sleeve would vanish against the coat.
            let shadow = fade(self.color(Paint::Shadow, 0.0), 0.75);
            canvas.stroke(&[shoulder.lerp(elbow, 0.3), elbow, hand], fore + 0.055, shadow);
        }
        let sleeve = self.color(Paint::Coat, SHADE[side]);
        self.capsule(canvas, (shoulder, upper), (elbow, fore), sleeve);
        self.capsule(canvas, (elbow, fore), (hand, fore), sleeve);
        canvas.circle(hand, fore * 0.62 + self.grow, self.color(Paint::Skin, SHADE[side] * 0.6));
    }

    fn satchel(self, canvas: &mut Canvas) {
        let skeleton = &self.figure.skeleton;
        let hanging = on_torso(self.clips, skeleton, -0.62 * skeleton.turn, 0.12) + self.figure.satchel;
        // In a slide it rides on the floor.
        let center = vec2(hanging.x, hanging.y.min(-0.13));
        let leather = self.color(Paint::Satchel, 0.0);
        if self.detailed() {
            canvas.line(on_torso(self.clips, skeleton, 0.36 * skeleton.turn, 0.85), center, 0.05, leather);
        }
        let up =
            (skeleton.neck - skeleton.hip).normalize_or_zero().lerp(Vec2::NEG_Y, 0.3).normalize_or_zero();
        canvas.transformed(Affine2::from_cols(up.perp(), -up, center), |canvas| {
            let half = vec2(0.125, 0.105) + self.grow;
            let bag = Rect::new(-half.x, -half.y, 2.0 * half.x, 2.0 * half.y);
            canvas.rounded_rect(bag, 0.05 + self.grow, leather);
            if self.detailed() {
                let flap = mix(leather, self.color(Paint::Skin, 0.0), 0.45);
                canvas.dome(vec2(0.0, -0.085), vec2(0.125, 0.11), -0.15, 3.44, flap);
            }
        });
    }

    /// The turn of the scarf round the neck.
    fn collar(self, canvas: &mut Canvas) {
        let skeleton = &self.figure.skeleton;
        let end = |side: f32| on_torso(self.clips, skeleton, 0.33 * side, 0.94 - 0.04 * side * skeleton.turn);
        if self.detailed() {
            self.capsule(canvas, (end(-1.0), 0.13), (end(1.0), 0.13), self.scarf_color());
        }
    }
}
