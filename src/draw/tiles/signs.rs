//! Signs: a notice board, or a person whose looks follow from their name, so that they are the same in every room.

use std::f32::consts::PI;

use blinkstep::anim::middle;
use blinkstep::level::Cell;
use blinkstep::random::{self, Random};
use blinkstep::sim::fixed::to_f32;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::{inset, upright};
use crate::draw::canvas::{Canvas, Paint, fade, mix, rgb};
use crate::draw::particles::{INK, LIGHT};
use crate::draw::world::World;

/// Muted, so that the player stays the lightest figure and no coat takes a colour that has a meaning.
const COATS: [u32; 6] = [0x5f7fc4, 0x5c9a6e, 0x8a68b8, 0x9c5a52, 0x4f8f98, 0x8d8a62];
const SKINS: [u32; 4] = [0xe0b595, 0xc08e68, 0x96613f, 0x70462e];
const HAIRS: [u32; 4] = [0x2b2030, 0x6b4028, 0xb9b6c4, 0x8f4a2c];

pub fn draw(canvas: &mut Canvas, world: &World, cell: Cell) {
    let found = world.play.and_then(|play| {
        let signs = &play.game.stage.fixtures.signs;
        let index = signs.iter().position(|(place, _)| *place == cell)?;
        let speech = play.animation.speech();
        let side = (to_f32(play.game.state.player.x) - middle(cell).x).clamp(-0.5, 0.5) * 2.0;
        Some((
            signs[index].1.speaker.as_deref()?,
            side,
            if speech.sign == index { speech.openness } else { 0.0 },
        ))
    });
    upright(canvas, world, cell, |canvas| match found {
        Some((name, side, talking)) => person(canvas, world, name, side, talking),
        None => board(canvas, world),
    });
}

fn board(canvas: &mut Canvas, world: &World) {
    let palette = &world.palette;
    let face = Rect::new(-0.52, -0.72, 1.04, 0.72);
    canvas.line(vec2(0.0, 0.5), vec2(0.0, -0.82), 0.2, palette.deep);
    canvas.line(vec2(0.0, 0.5), vec2(0.0, -0.78), 0.11, mix(palette.wood, palette.deep, 0.35));
    canvas.rounded_rect(inset(face, -0.05), 0.12, palette.deep);
    canvas.rounded_rect(
        face,
        0.08,
        Paint::vertical(face.y, mix(palette.wood, LIGHT, 0.35), face.bottom(), palette.wood),
    );
    for (y, length) in [(-0.53, 0.68), (-0.36, 0.56), (-0.19, 0.36)] {
        canvas.line(vec2(-0.34, y), vec2(length - 0.34, y), 0.06, fade(palette.deep, 0.75));
    }
}

/// `side` is where the player is, from -1 to 1. They look that way, and raise a hand while `talking`.
fn person(canvas: &mut Canvas, world: &World, name: &str, side: f32, talking: f32) {
    let mut random = Random::new(name.bytes().fold(0, |seed, byte| random::mix(seed ^ u64::from(byte))));
    let mut pick = |colors: &[u32]| rgb(colors[random.below(colors.len())]);
    let [coat, skin, hair] = [pick(&COATS), pick(&SKINS), pick(&HAIRS)];
    let hat = random.below(4);
    let girth = random.between(0.27, 0.36);
    let breath = 0.015 * (world.time * 2.0 + girth * 90.0).sin();
    let shoulder = -random.between(0.32, 0.5) + breath;
    let head = vec2(0.03 * side, shoulder - 0.24 + 0.015 * talking * (world.time * 9.0).sin());
    let toward = if side < 0.0 { -1.0 } else { 1.0 };
    let raised = vec2(girth + 0.24, shoulder + 0.1 + 0.05 * (world.time * 4.0).sin());
    let hand = vec2(girth + 0.03, shoulder + 0.52).lerp(raised, talking) * vec2(toward, 1.0);
    for (grow, outline) in [(0.045, Some(INK)), (0.0, None)] {
        let paint = |color: Color| outline.unwrap_or(color);
        for x in [-0.11, 0.11] {
            canvas.line(vec2(x, 0.1), vec2(x, 0.5), 0.13 + 2.0 * grow, paint(mix(coat, INK, 0.7)));
        }
        let hem = girth + grow;
        let top = shoulder - grow;
        let cloak = [
            vec2(-0.1, top),
            vec2(0.1, top),
            vec2(hem - 0.09, top + 0.13),
            vec2(hem, 0.24 + grow),
            vec2(-hem, 0.24 + grow),
            vec2(0.09 - hem, top + 0.13),
        ];
        canvas.polygon(&cloak, Paint::vertical(top, paint(coat), 0.3, paint(mix(coat, INK, 0.35))));
        canvas.line(
            vec2(0.13 * toward, shoulder + 0.16),
            hand,
            0.13 + 2.0 * grow,
            paint(mix(coat, INK, 0.2)),
        );
        canvas.circle(hand, 0.07 + grow, paint(skin));
        canvas.circle(head - vec2(0.04 * side, 0.03), 0.26 + grow, paint(hair));
    }
    canvas.line(vec2(0.06 * side, shoulder + 0.1), vec2(0.08 * side, 0.22), 0.035, mix(coat, LIGHT, 0.35));
    canvas.transformed(Affine2::from_translation(head), |canvas| {
        canvas.ellipse(vec2(0.04 * side, 0.04), vec2(0.2, 0.195), skin);
        let blink = if (world.time * 0.3 + girth * 9.0).fract() < 0.04 { 0.2 } else { 1.0 };
        for x in [-0.075, 0.075] {
            canvas.ellipse(vec2(x + 0.08 * side, 0.02), vec2(0.027, 0.04 * blink), INK);
        }
        let mouth = 0.008 + 0.025 * talking * (world.time * 11.0).sin().abs();
        canvas.ellipse(vec2(0.08 * side, 0.14), vec2(0.04, mouth), mix(skin, INK, 0.7));
        headwear(canvas, hat, mix(coat, INK, 0.3), hair, side);
    });
}

fn headwear(canvas: &mut Canvas, kind: usize, cloth: Color, hair: Color, side: f32) {
    match kind {
        0 => canvas.circle(vec2(-0.12 * side, -0.32), 0.13, hair),
        1 => {
            canvas.rounded_rect(Rect::new(-0.19, -0.48, 0.38, 0.34), 0.06, cloth);
            canvas.line(vec2(-0.36, -0.15), vec2(0.36, -0.15), 0.07, mix(cloth, LIGHT, 0.2));
        }
        2 => {
            canvas.dome(vec2(0.0, -0.1), vec2(0.28, 0.24), PI, PI, cloth);
            canvas.line(vec2(0.0, -0.11), vec2(0.4 * side, -0.09), 0.06, mix(cloth, LIGHT, 0.2));
        }
        _ => {
            canvas.polygon(&[vec2(-0.27, -0.12), vec2(-0.18 * side, -0.56), vec2(0.27, -0.12)], cloth);
            canvas.circle(Vec2::new(-0.18 * side, -0.56), 0.07, mix(cloth, LIGHT, 0.5));
        }
    }
}
