//! From a pose's numbers to the places of the figure's joints.

use glam::{FloatExt, Vec2, vec2};

use super::clip::{Bone, Clips, Pose};

/// An arm (shoulder, elbow, hand) or a leg (hip, knee, ankle).
pub type Limb = [Vec2; 3];

/// The joints in tiles from the point between the feet, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skeleton {
    pub hip: Vec2,
    pub neck: Vec2,
    /// The centre of the head.
    pub head: Vec2,
    /// Radians that the face is tipped down by.
    pub nod: f32,
    /// The near one, then the far one, as with the legs and toes.
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    pub toes: [Vec2; 2],
    /// 1 facing right, -1 facing left, and between them while turning, when the figure faces the viewer.
    pub turn: f32,
    /// 0 shut, 1 open.
    pub eyes: f32,
}

/// The direction that is `angle` forward of straight up.
fn upward(angle: f32) -> Vec2 {
    vec2(angle.sin(), -angle.cos())
}

/// The direction that is `angle` forward of straight down.
fn downward(angle: f32) -> Vec2 {
    vec2(angle.sin(), angle.cos())
}

/// A leg that reaches from `hip` as near to `ankle` as it can, with its knee forward.
fn reach(hip: Vec2, ankle: Vec2, thigh: f32, shin: f32) -> Limb {
    let along = (ankle - hip).try_normalize().unwrap_or(Vec2::Y);
    let distance = hip.distance(ankle).max((thigh - shin).abs() + 1e-3).min(thigh + shin);
    let to_knee = (distance * distance + thigh * thigh - shin * shin) / (2.0 * distance);
    let bend = (thigh * thigh - to_knee * to_knee).max(0.0).sqrt();
    [hip, hip + along * to_knee - along.perp() * bend, hip + along * distance]
}

impl Skeleton {
    /// `ground` is the angle by which the floor drops to the right, which the feet follow.
    pub fn new(clips: &Clips, pose: &Pose, turn: f32, ground: f32) -> Self {
        let [hip_x, hip_y, lean, nod, a0, a1, b0, b1, c0, c1, c2, d0, d1, d2, _spin, _size, eyes] = *pose;
        let length = |bone| clips.bone(bone).length;
        let hip = vec2(hip_x, -hip_y);
        let neck = hip + upward(lean) * length(Bone::Torso);
        let shoulder = hip.lerp(neck, 0.8);
        let arms = [(a0, a1), (b0, b1)].map(|(swing, bend)| {
            let elbow = shoulder + downward(swing) * length(Bone::UpperArm);
            [shoulder, elbow, elbow + downward(swing + bend) * length(Bone::Forearm)]
        });
        let ground = ground * turn;
        let sole = clips.bone(Bone::Foot).width / 2.0;
        let legs = [vec2(c0, c1), vec2(d0, d1)].map(|foot| {
            let ankle = Vec2::from_angle(ground).rotate(vec2(foot.x, -foot.y - sole));
            reach(hip, ankle, length(Bone::Thigh), length(Bone::Shin))
        });
        let toe = |leg: Limb, angle: f32| leg[2] + Vec2::from_angle(angle + ground) * length(Bone::Foot);

        // Turning is a rotation about the upright axis: the side view narrows as the limbs part to either side.
        let front = (1.0 - turn * turn).max(0.0).sqrt() * clips.bone(Bone::Torso).width;
        let place = |joint: Vec2, side: f32| vec2(joint.x * turn + side * front, joint.y);
        Self {
            hip: place(hip, 0.0),
            neck: place(neck, 0.0),
            head: place(neck + upward(lean.lerp(nod, 0.5)) * length(Bone::Head), 0.0),
            nod,
            arms: [arms[0].map(|joint| place(joint, -0.55)), arms[1].map(|joint| place(joint, 0.55))],
            legs: [legs[0].map(|joint| place(joint, -0.25)), legs[1].map(|joint| place(joint, 0.25))],
            toes: [place(toe(legs[0], c2), -0.3), place(toe(legs[1], d2), 0.3)],
            turn,
            eyes,
        }
    }

    pub fn lerp(&self, next: &Self, blend: f32) -> Self {
        let limbs =
            |from: &[Limb; 2], to: &[Limb; 2]| [0, 1].map(|side| between(&from[side], &to[side], blend));
        Self {
            hip: self.hip.lerp(next.hip, blend),
            neck: self.neck.lerp(next.neck, blend),
            head: self.head.lerp(next.head, blend),
            nod: self.nod.lerp(next.nod, blend),
            arms: limbs(&self.arms, &next.arms),
            legs: limbs(&self.legs, &next.legs),
            toes: between(&self.toes, &next.toes, blend),
            turn: self.turn.lerp(next.turn, blend),
            eyes: self.eyes.lerp(next.eyes, blend),
        }
    }
}

/// Each point `blend` of the way to its partner.
pub(super) fn between<const N: usize>(from: &[Vec2; N], to: &[Vec2; N], blend: f32) -> [Vec2; N] {
    std::array::from_fn(|index| from[index].lerp(to[index], blend))
}
