//! The figure at one moment: all that is needed to draw it.

use glam::{Affine2, FloatExt, Vec2};

use super::shapes::Tie;
use super::skeleton::{Skeleton, between};
use super::{Clips, FigureClip};

pub(super) const SCARF_POINTS: usize = 14;
pub(super) const HAIR_POINTS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    /// From the skeleton's own space to the map: place, lean, squash, stretch and size together.
    pub transform: Affine2,
    pub skeleton: Skeleton,
    /// From root to tip, on the map.
    pub scarf: [Vec2; SCARF_POINTS],
    pub hair: [Vec2; HAIR_POINTS],
    /// The way that a dash is going, in the skeleton's own space, or zero.
    pub lead: Vec2,
    /// How far the satchel has swung from its place.
    pub satchel: Vec2,
    /// 1 is the usual size, and 0 is gone.
    pub size: f32,
    pub alpha: f32,
    /// 1 when the dash is ready, 0 when it is not.
    pub ready: f32,
    /// The glint that runs down the scarf as the dash comes back, from 1 to 0.
    pub flash: f32,
    /// How far the body takes the dash's colour, in place of a blink.
    pub tint: f32,
    /// The share of climbing stamina that is left.
    pub stamina: f32,
    /// How strongly the stamina's gauge shows.
    pub gauge: f32,
}

impl Figure {
    pub fn is_visible(&self) -> bool {
        self.size > 0.01 && self.alpha > 0.0
    }

    /// A figure at rest, as it stands with other clips. Its scarf and hair keep their curves.
    pub fn standing_as(mut self, clips: &Clips) -> Self {
        self.skeleton = Skeleton::new(clips, &clips.figure(FigureClip::Idle).pose(0.0), 1.0, 0.0);
        let [nape, crown] =
            [Tie::Scarf, Tie::Hair].map(|tie| self.transform.transform_point2(self.tie(clips, tie)));
        self.scarf = self.scarf.map(|point| point - self.scarf[0] + nape);
        self.hair = self.hair.map(|point| point - self.hair[0] + crown);
        self
    }

    /// The blink is not blended: it is on or off.
    pub(super) fn lerp(&self, next: &Self, blend: f32) -> Self {
        let (from, to) = (self.transform, next.transform);
        Self {
            transform: Affine2::from_mat2_translation(
                from.matrix2 * (1.0 - blend) + to.matrix2 * blend,
                from.translation.lerp(to.translation, blend),
            ),
            skeleton: self.skeleton.lerp(&next.skeleton, blend),
            scarf: between(&self.scarf, &next.scarf, blend),
            hair: between(&self.hair, &next.hair, blend),
            satchel: self.satchel.lerp(next.satchel, blend),
            size: self.size.lerp(next.size, blend),
            ..*next
        }
    }

    pub(super) fn shift(&mut self, offset: Vec2) {
        self.transform.translation += offset;
        self.scarf.iter_mut().chain(&mut self.hair).for_each(|point| *point += offset);
    }
}
