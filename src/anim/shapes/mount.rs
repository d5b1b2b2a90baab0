//! What a shape can be fixed to, and where that is in a pose.

use glam::{Vec2, vec2};

use crate::anim::clip::named;
use crate::anim::{Bone, Clips, Figure};

named!(Mount {
    Torso "torso", Head "head",
    NearUpperArm "near_upper_arm", NearForearm "near_forearm", FarUpperArm "far_upper_arm", FarForearm "far_forearm",
    NearThigh "near_thigh", NearShin "near_shin", NearFoot "near_foot",
    FarThigh "far_thigh", FarShin "far_shin", FarFoot "far_foot",
    Bag "bag", Strap "strap", Scarf "scarf", Hair "hair",
});
named!(
    /// Where something that swings is fixed: the hair to the head, and the rest to the torso.
    Tie { Scarf "scarf", Hair "hair", Strap "strap", Bag "bag" }
);

/// The least height in tiles of the bag's middle, so that in a slide it rides on the floor.
const BAG_CLEARANCE: f32 = 0.13;

/// A bone in the skeleton's own space.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    origin: Vec2,
    /// From its start to its end.
    along: Vec2,
    /// The direction of its front while the figure faces right.
    pub across: Vec2,
    /// In tiles.
    pub width: f32,
    turn: f32,
}

impl Frame {
    /// Where a place is, on a shape whose middle is `middle`. As the figure turns, the middle comes round and the
    /// shape flips, so that it never narrows to nothing.
    pub fn place(&self, at: Vec2, middle: Vec2) -> Vec2 {
        let x = middle.x * self.turn + (at.x - middle.x) * self.turn.signum();
        self.origin + self.along * at.y + self.across * x * self.width
    }
}

impl Mount {
    /// Whether it is a chain that trails on the map, and not a bone.
    pub const fn is_strand(self) -> bool {
        matches!(self, Self::Scarf | Self::Hair)
    }
}

impl Figure {
    pub fn frame(&self, clips: &Clips, mount: Mount) -> Frame {
        let skeleton = &self.skeleton;
        let bone = |bone, from: Vec2, to: Vec2| Frame {
            origin: from,
            along: to - from,
            across: (to - from).normalize_or(Vec2::NEG_Y).perp(),
            width: clips.bone(bone).width,
            turn: skeleton.turn,
        };
        // A limb hangs down where the torso stands up, so its front is on its other side.
        let limb = |size, from, to| {
            let frame = bone(size, from, to);
            Frame { across: -frame.across, ..frame }
        };
        let torso = bone(Bone::Torso, skeleton.hip, skeleton.neck);
        let is_far = [Mount::FarUpperArm, Mount::FarForearm, Mount::FarThigh, Mount::FarShin, Mount::FarFoot]
            .contains(&mount);
        let [shoulder, elbow, hand] = skeleton.arms[usize::from(is_far)];
        let [hip, knee, ankle] = skeleton.legs[usize::from(is_far)];
        match mount {
            Mount::Torso | Mount::Scarf | Mount::Hair => torso,
            Mount::Head => {
                let up = Vec2::from_angle(skeleton.nod * skeleton.turn).rotate(Vec2::NEG_Y);
                bone(Bone::Head, skeleton.head, skeleton.head + up * clips.bone(Bone::Head).width)
            }
            Mount::NearUpperArm | Mount::FarUpperArm => limb(Bone::UpperArm, shoulder, elbow),
            Mount::NearForearm | Mount::FarForearm => limb(Bone::Forearm, elbow, hand),
            Mount::NearThigh | Mount::FarThigh => limb(Bone::Thigh, hip, knee),
            Mount::NearShin | Mount::FarShin => limb(Bone::Shin, knee, ankle),
            Mount::NearFoot | Mount::FarFoot => limb(Bone::Foot, ankle, skeleton.toes[usize::from(is_far)]),
            Mount::Strap => limb(Bone::Torso, self.tie(clips, Tie::Strap), self.bag(clips)),
            Mount::Bag => {
                let up = torso.along.normalize_or_zero().lerp(Vec2::NEG_Y, 0.3).normalize_or_zero();
                let bag = self.bag(clips);
                bone(Bone::Torso, bag, bag + up * torso.along.length())
            }
        }
    }

    /// In the skeleton's own space.
    pub(in crate::anim) fn tie(&self, clips: &Clips, tie: Tie) -> Vec2 {
        let at = clips.shapes().ties[tie as usize];
        self.frame(clips, if tie == Tie::Hair { Mount::Head } else { Mount::Torso }).place(at, at)
    }

    fn bag(&self, clips: &Clips) -> Vec2 {
        let hanging = self.tie(clips, Tie::Bag) + self.satchel;
        vec2(hanging.x, hanging.y.min(-BAG_CLEARANCE))
    }
}
