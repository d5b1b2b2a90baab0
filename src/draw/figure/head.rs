//! The courier's face and hair. Places on the head are in units of its radius.

use macroquad::math::{Affine2, Vec2, vec2};

use blinkstep::anim::{Bone, Paint};

use super::Pen;
use crate::draw::canvas::{Canvas, fade};

/// The locks of the fringe: where each leaves the crown, its width there, and its tip.
const FRINGE: [(Vec2, f32, Vec2); 3] = [
    (vec2(0.4, -0.68), 0.8, vec2(1.16, -0.28)),
    (vec2(0.08, -0.62), 0.8, vec2(0.42, -0.16)),
    (vec2(-0.42, -0.42), 0.85, vec2(-0.28, 0.5)),
];

/// The left (-1) or right (1) eye.
pub(super) fn eye(turn: f32, side: f32) -> Vec2 {
    vec2(0.46 * turn + 0.27 * side, 0.2)
}

impl Pen<'_> {
    pub(super) fn head(self, canvas: &mut Canvas) {
        let skeleton = &self.figure.skeleton;
        let radius = self.clips.bone(Bone::Head).width / 2.0;
        let nod = skeleton.nod * skeleton.turn;
        let place = Affine2::from_scale_angle_translation(Vec2::splat(radius), nod, skeleton.head);
        canvas.transformed(place, |canvas| Self { grow: self.grow / radius, ..self }.features(canvas));
    }

    fn features(self, canvas: &mut Canvas) {
        let turned = |place: Vec2| vec2(place.x * self.figure.skeleton.turn, place.y);
        let hair = self.color(Paint::Hair, 0.0);
        canvas.ellipse(
            turned(vec2(-0.06, -0.08)),
            vec2(1.08, 1.02) + self.grow,
            self.color(Paint::Hair, 0.22),
        );
        canvas.ellipse(turned(vec2(0.2, 0.2)), vec2(0.84, 0.76) + self.grow, self.color(Paint::Skin, 0.0));
        if self.detailed() {
            canvas.ellipse(turned(vec2(-0.02, -0.56)), vec2(0.88, 0.54), hair);
            self.face(canvas);
        }
        // Seen from the front, the locks part to either side of the face.
        let turn = self.figure.skeleton.turn;
        let parted =
            |place: Vec2| turned(place) + Vec2::X * (0.75f32.copysign(place.x * turn) * (1.0 - turn.abs()));
        for (root, width, tip) in FRINGE.into_iter().take(if self.detailed() { FRINGE.len() } else { 1 }) {
            self.capsule(canvas, (turned(root), width), (parted(tip), 0.1), hair);
        }
    }

    fn face(self, canvas: &mut Canvas) {
        let turn = self.figure.skeleton.turn;
        let open = self.figure.skeleton.eyes.clamp(0.0, 1.5);
        let radii = vec2(0.14 + 0.05 * (1.0 - open).max(0.0), 0.05 + 0.2 * open);
        canvas.ellipse(
            vec2(0.02 * turn, 0.55),
            vec2(0.2 * turn, 0.12),
            fade(self.color(Paint::Cheek, 0.0), 0.8),
        );
        for side in [-1.0, 1.0] {
            canvas.ellipse(eye(turn, side), radii, self.color(Paint::Eyes, 0.0));
        }
    }
}
