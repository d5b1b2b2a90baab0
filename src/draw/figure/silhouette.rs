//! The figure in one see-through colour. Its shapes barely overlap, so the colour is even.

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use blinkstep::anim::{Bone, Clips, Figure};

use super::body::coat_outline;
use super::cloth::{self, rounded};
use crate::draw::canvas::Canvas;

pub(super) fn draw(canvas: &mut Canvas, clips: &Clips, figure: &Figure, color: Color) {
    let (skeleton, width) = (&figure.skeleton, |bone| clips.bone(bone).width);
    canvas.transformed(figure.transform, |canvas| {
        for ([hip, knee, ankle], toe) in skeleton.legs.into_iter().zip(skeleton.toes) {
            let leg: [Vec2; 6] = rounded(&[hip.lerp(knee, 0.3), knee, ankle, ankle.lerp(toe, 1.6)]);
            canvas.stroke(&leg, width(Bone::Thigh), color);
        }
        for [shoulder, elbow, hand] in skeleton.arms {
            let arm: [Vec2; 4] = rounded(&[shoulder.lerp(elbow, 0.7), elbow, elbow.lerp(hand, 1.3)]);
            canvas.stroke(&arm, width(Bone::Forearm), color);
        }
        canvas.polygon(&coat_outline(clips, skeleton, 0.0), color);
        let radius = width(Bone::Head) / 2.0;
        canvas.ellipse(skeleton.on_head(vec2(0.0, -0.08) * radius), vec2(1.08, 1.0) * radius, color);
    });
    cloth::ponytail(canvas, figure, 0.0, [color; 2]);
}
