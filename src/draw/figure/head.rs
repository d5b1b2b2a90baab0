//! The courier's face and hair. Places on the head are in units of its radius.

use macroquad::math::{Affine2, Vec2, vec2};

use blinkstep::anim::{Bone, Paint};

use super::{Pen, mix};

/// The locks of the fringe: where each leaves the crown, its width there, and its tip.
const FRINGE: [(Vec2, f32, Vec2); 3] = [
    (vec2(0.4, -0.68), 0.8, vec2(1.16, -0.28)),
    (vec2(0.08, -0.62), 0.8, vec2(0.42, -0.16)),
    (vec2(-0.42, -0.42), 0.85, vec2(-0.28, 0.5)),
];

impl Pen<'_> {
    pub(super) fn head(&mut self) {
        let skeleton = &self.figure.skeleton;
        let radius = self.clips.bone(Bone::Head).width / 2.0;
        let place = Affine2::from_scale_angle_translation(
            Vec2::splat(radius),
            skeleton.nod * skeleton.turn,
            skeleton.head,
        );
        let Self { clips, figure, ink, grow, .. } = *self;
        self.canvas
            .transformed(place, |canvas| Pen { canvas, clips, figure, ink, grow: grow / radius }.features());
    }

    fn features(&mut self) {
        let turn = self.figure.skeleton.turn;
        let turned = |place: Vec2| vec2(place.x * turn, place.y);
        let hair = self.color(Paint::Hair, 0.0);
        self.canvas.ellipse(turned(vec2(-0.06, -0.08)), vec2(1.08, 1.02) + self.grow, hair);
        if self.detailed() || self.grow > 0.0 {
            self.canvas.ellipse(
                turned(vec2(0.2, 0.2)),
                vec2(0.84, 0.76) + self.grow,
                self.color(Paint::Skin, 0.0),
            );
        }
        if self.detailed() {
            self.eyes();
        }
        for (root, width, tip) in FRINGE.into_iter().take(if self.detailed() { FRINGE.len() } else { 1 }) {
            self.capsule(turned(root), width, turned(tip), 0.1, hair);
        }
    }

    fn eyes(&mut self) {
        let skeleton = &self.figure.skeleton;
        let open = skeleton.eyes.clamp(0.0, 1.5);
        let radii = vec2(0.135 + 0.05 * (1.0 - open).max(0.0), 0.05 + 0.19 * open);
        for side in [-1.0, 1.0] {
            let center = vec2(0.44 * skeleton.turn + 0.27 * side, 0.2);
            self.canvas.ellipse(center, radii, self.color(Paint::Eyes, 0.0));
        }
    }

    /// It is tied with the scarf's colour and fades into it, so the head also tells whether the dash is ready.
    pub(super) fn ponytail(&mut self) {
        const WIDTHS: [f32; 6] = [0.1, 0.2, 0.23, 0.19, 0.11, 0.0];
        let (root, tip) = (self.color(Paint::Hair, 0.0), self.signal(0.0));
        let (size, grow) = (self.figure.size, self.grow);
        self.canvas.ribbon(&self.figure.hair, |index| {
            (WIDTHS[index] * size + 2.0 * grow, mix(root, tip, ((index as f32 - 1.5) / 2.5).clamp(0.0, 1.0)))
        });
    }
}
