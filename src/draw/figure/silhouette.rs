//! The figure in one see-through colour. Its shapes barely overlap, so the colour is even.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, Vec4};

use blinkstep::anim::shapes::{Form, Mount, Piece};
use blinkstep::anim::{Clips, Figure};

use super::cloth::{self, rounded};
use super::piece::place;
use crate::draw::canvas::{Canvas, Paint, fade, mix};

/// What a ghost's colour is multiplied by at its trailing edge. With the lit leading edge, it sets a ghost apart
/// from the next one and from a light sky.
const TAIL: Vec4 = Vec4::new(0.0, 0.72, 1.0, 0.85);
const RIM: f32 = 0.05;

/// The bones of the near limb, then those of the far one.
const LEGS: [&[Mount]; 2] = [
    &[Mount::NearThigh, Mount::NearShin, Mount::NearFoot],
    &[Mount::FarThigh, Mount::FarShin, Mount::FarFoot],
];
const ARMS: [&[Mount]; 2] =
    [&[Mount::NearUpperArm, Mount::NearForearm], &[Mount::FarUpperArm, Mount::FarForearm]];

/// The width of a capsule on a limb. Those would overlap at each joint, so a limb's are drawn as one stroke.
fn limb_width(piece: &Piece) -> Option<f32> {
    let is_on_limb = LEGS.iter().chain(&ARMS).any(|bones| bones.contains(&piece.mount));
    match piece.form {
        Form::Capsule([(_, from), (_, to)]) if is_on_limb => Some(from.max(to)),
        _ => None,
    }
}

fn outer_pieces(clips: &Clips) -> impl Iterator<Item = &Piece> {
    clips.shapes().pieces.iter().filter(|piece| piece.is_outer)
}

/// The scarf and the bag are left out, since a row of ghosts would be a tangle of them.
pub(super) fn draw(canvas: &mut Canvas, clips: &Clips, figure: &Figure, color: Color) {
    let skeleton = &figure.skeleton;
    let widest = |bones: &[Mount]| {
        let pieces = outer_pieces(clips).filter(|piece| bones.contains(&piece.mount));
        pieces
            .filter_map(|piece| Some(limb_width(piece)? * figure.frame(clips, piece.mount).width))
            .reduce(f32::max)
    };
    let lit = mix(color, fade(WHITE, color.a), 0.45);
    let tail = Color::from_vec(color.to_vec() * TAIL);
    let shaded = |middle: Vec2, reach: f32, front: Color, back: Color| match figure.lead * reach {
        Vec2::ZERO => Paint::Flat(front),
        lead => Paint::linear(middle + lead, front, middle - lead, back),
    };
    canvas.transformed(figure.transform, |canvas| {
        for side in 0..2 {
            if let Some(width) = widest(LEGS[side]) {
                let [hip, knee, ankle] = skeleton.legs[side];
                let toe = ankle.lerp(skeleton.toes[side], 1.6);
                let leg: [Vec2; 6] = rounded(&[hip.lerp(knee, 0.3), knee, ankle, toe]);
                canvas.stroke(&leg, width, shaded(knee, 0.3, color, tail));
            }
            if let Some(width) = widest(ARMS[side]) {
                let [shoulder, elbow, hand] = skeleton.arms[side];
                let arm: [Vec2; 4] = rounded(&[shoulder.lerp(elbow, 0.7), elbow, elbow.lerp(hand, 1.3)]);
                canvas.stroke(&arm, width, fade(color, 0.6));
            }
        }
        let is_hanging =
            |piece: &Piece| piece.mount.is_strand() || matches!(piece.mount, Mount::Bag | Mount::Strap);
        for piece in outer_pieces(clips).filter(|piece| !is_hanging(piece) && limb_width(piece).is_none()) {
            for shape in place(clips, figure, piece) {
                shape.fill(canvas, 0.0, shaded(shape.center(), shape.reach(), color, tail));
                shape.rim(canvas, RIM, shaded(shape.center(), shape.reach(), lit, fade(color, 0.0)));
            }
        }
        let eyes = clips.shapes().pieces.iter().filter(|piece| piece.is_eye);
        for eye in eyes.flat_map(|piece| place(clips, figure, piece)) {
            eye.fill(canvas, 0.0, fade(WHITE, color.a).into());
        }
    });
    strand(canvas, clips, figure, Mount::Hair, |_| fade(color, 0.7));
}

/// The scarf or the hair. `color` is given the share of the way to its tip.
pub(super) fn strand(
    canvas: &mut Canvas,
    clips: &Clips,
    figure: &Figure,
    mount: Mount,
    color: impl Fn(f32) -> Color,
) {
    for piece in outer_pieces(clips).filter(|piece| piece.mount == mount) {
        cloth::ribbon(canvas, figure, piece, 0.0, &color);
    }
}

/// White behind the head, which keeps a blinking figure easy to find among its ghosts.
pub(super) fn head_light(canvas: &mut Canvas, clips: &Clips, figure: &Figure, opacity: f32) {
    let head = outer_pieces(clips).filter(|piece| piece.mount == Mount::Head);
    canvas.transformed(figure.transform, |canvas| {
        for shape in head.flat_map(|piece| place(clips, figure, piece)) {
            shape.fill(canvas, 0.0, fade(WHITE, opacity).into());
        }
    });
}
