//! The figure in one see-through colour. Its shapes barely overlap, so the colour is even.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, Vec4, vec2};

use blinkstep::anim::{Bone, Clips, Figure};

use super::body::coat_outline;
use super::cloth::{self, rounded};
use super::head::eye;
use crate::draw::canvas::{Canvas, Paint, fade, mix};

/// What a ghost's colour is multiplied by at its trailing edge. With the lit leading edge, it sets a ghost apart
/// from the next one and from a light sky.
const TAIL: Vec4 = Vec4::new(0.0, 0.72, 1.0, 0.85);
const RIM: f32 = 0.05;

pub(super) fn draw(canvas: &mut Canvas, clips: &Clips, figure: &Figure, color: Color) {
    let skeleton = &figure.skeleton;
    let width = |bone| clips.bone(bone).width;
    let lit = mix(color, fade(WHITE, color.a), 0.45);
    let tail = Color::from_vec(color.to_vec() * TAIL);
    let shaded = |middle: Vec2, reach: f32, front: Color, back: Color| match figure.lead * reach {
        Vec2::ZERO => Paint::Flat(front),
        lead => Paint::linear(middle + lead, front, middle - lead, back),
    };
    canvas.transformed(figure.transform, |canvas| {
        for ([hip, knee, ankle], toe) in skeleton.legs.into_iter().zip(skeleton.toes) {
            let leg: [Vec2; 6] = rounded(&[hip.lerp(knee, 0.3), knee, ankle, ankle.lerp(toe, 1.6)]);
            canvas.stroke(&leg, width(Bone::Thigh), shaded(knee, 0.3, color, tail));
        }
        for [shoulder, elbow, hand] in skeleton.arms {
            let arm: [Vec2; 4] = rounded(&[shoulder.lerp(elbow, 0.7), elbow, elbow.lerp(hand, 1.3)]);
            canvas.stroke(&arm, width(Bone::Forearm), fade(color, 0.6));
        }
        let coat = coat_outline(clips, skeleton, 0.0);
        let waist = skeleton.hip.lerp(skeleton.neck, 0.4);
        canvas.polygon(&coat, shaded(waist, 0.25, color, tail));
        canvas.outline(&coat, RIM, shaded(waist, 0.25, lit, fade(color, 0.0)));
        let radius = width(Bone::Head) / 2.0;
        let head = skeleton.on_head(vec2(0.0, -0.08) * radius);
        canvas.circle(head, radius, shaded(head, radius, color, tail));
        canvas.ring(head, radius, RIM, shaded(head, radius, lit, fade(color, 0.0)));
        for side in [-1.0, 1.0] {
            let at = skeleton.head + eye(skeleton.turn, side) * radius;
            canvas.ellipse(at, vec2(0.12, 0.22) * radius, fade(WHITE, color.a));
        }
    });
    cloth::ponytail(canvas, figure, 0.0, [fade(color, 0.7); 2]);
}

/// A white disc behind the head, which keeps a blinking figure easy to find among its ghosts.
pub(super) fn head_light(canvas: &mut Canvas, clips: &Clips, figure: &Figure, opacity: f32) {
    let radius = clips.bone(Bone::Head).width / 2.0;
    let head = figure.skeleton.on_head(vec2(0.0, -0.08) * radius);
    canvas.transformed(figure.transform, |canvas| canvas.circle(head, radius, fade(WHITE, opacity)));
}
