//! The figure in one see-through colour. Its shapes barely overlap, so the colour is even.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, Vec4, vec2};

use blinkstep::anim::{Bone, Clips, Figure};

use super::body::coat_outline;
use super::cloth::{self, rounded};
use crate::draw::canvas::{Canvas, Paint, fade, mix, rgb};

/// What a ghost's colour is multiplied by at its trailing edge. The fall-off sets it apart from the next one, and
/// from a light sky.
const TAIL: Vec4 = Vec4::new(0.15, 0.5, 0.85, 0.8);

pub(super) fn draw(canvas: &mut Canvas, clips: &Clips, figure: &Figure, color: Color) {
    let (skeleton, width) = (&figure.skeleton, |bone| clips.bone(bone).width);
    let (bright, faint) = (mix(color, fade(WHITE, color.a), 0.15), Color::from_vec(color.to_vec() * TAIL));
    let shaded = |middle: Vec2, reach: f32| match figure.lead * reach {
        Vec2::ZERO => Paint::Flat(color),
        lead => Paint::linear(middle + lead, bright, middle - lead, faint),
    };
    canvas.transformed(figure.transform, |canvas| {
        for ([hip, knee, ankle], toe) in skeleton.legs.into_iter().zip(skeleton.toes) {
            let leg: [Vec2; 6] = rounded(&[hip.lerp(knee, 0.3), knee, ankle, ankle.lerp(toe, 1.6)]);
            canvas.stroke(&leg, width(Bone::Thigh), shaded(knee, 0.4));
        }
        for [shoulder, elbow, hand] in skeleton.arms {
            let arm: [Vec2; 4] = rounded(&[shoulder.lerp(elbow, 0.7), elbow, elbow.lerp(hand, 1.3)]);
            canvas.stroke(&arm, width(Bone::Forearm), fade(color, 0.5));
        }
        canvas.polygon(&coat_outline(clips, skeleton, 0.0), shaded(skeleton.hip, 0.3));
        let radius = width(Bone::Head) / 2.0;
        canvas.ellipse(
            skeleton.on_head(vec2(0.0, -0.08) * radius),
            vec2(1.08, 1.0) * radius,
            shaded(skeleton.head - figure.lead * 0.1, radius),
        );
        let eyes = fade(rgb(clips.color(blinkstep::anim::Paint::Eyes)), color.a);
        for side in [-0.27, 0.27] {
            let eye = skeleton.on_head(vec2(0.46, 0.2) * radius) + Vec2::X * side * radius;
            canvas.ellipse(eye, vec2(0.12, 0.2) * radius, eyes);
        }
    });
    cloth::ponytail(canvas, figure, 0.0, [fade(color, 0.6); 2]);
}
