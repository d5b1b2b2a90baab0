//! A harbour in a storm: sea stacks on the horizon, then ships at anchor, then piers and net lofts.

use blinkstep::random::Random;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::Layer;
use crate::draw::canvas::{Paint, fade, mix};

/// The mean height of the water in each layer.
const LEVEL: [f32; 3] = [2.9, 2.5, 2.8];

pub fn draw(layer: &mut Layer) {
    match layer.depth {
        0 => {
            for (x, mut random) in layer.slots(13.0, 7.0) {
                stacks(layer, x + random.between(-3.0, 3.0), &mut random);
            }
        }
        1 => {
            for (x, mut random) in layer.slots(12.5, 7.0) {
                ship(layer, x + random.between(-2.0, 2.0), &mut random);
            }
        }
        _ => {
            for (x, mut random) in layer.slots(23.0, 9.0) {
                pier(layer, x, &mut random);
                buoy(layer, x + 8.0);
            }
        }
    }
    water(layer);
}

/// The height of the water at `x`. Its crests are pointed and its troughs are round.
fn swell(layer: &Layer, x: f32) -> f32 {
    let depth = layer.depth as f32;
    let crest = 1.0 - (x * (1.3 - 0.35 * depth) + layer.time * 0.55 + depth).sin().abs();
    LEVEL[layer.depth] + depth * (0.2 * crest * crest + 0.09 * (x * 0.37 - layer.time * 0.7).sin())
}

/// Water is darkest at its surface, where land is darkest at its peak.
fn water(layer: &mut Layer) {
    let level = LEVEL[layer.depth];
    let dark = mix(layer.paint.at(vec2(0.0, -10.0)), layer.palette.near, 0.35);
    let paint = Paint::vertical(-level, dark, 0.0, layer.paint.at(Vec2::ZERO));
    let step = if layer.depth == 0 { 4.0 } else { 0.55 };
    let line: Vec<Vec2> = layer.slots(step, step).map(|(x, _)| vec2(x, -swell(layer, x))).collect();
    let trough = level - 0.25;
    layer.canvas.ridge(&line, -trough, paint);
    for (x, _) in layer.slots(2.0, 2.0) {
        layer.canvas.block(Rect::new(x, -trough - 0.02, 2.0, trough + 0.02 + layer.canvas.pixel()), paint);
    }
    let foam = layer.palette.haze;
    layer.canvas.ribbon(&line, |index| {
        let crest = (-line[index].y - level).max(0.0);
        (0.04 + 0.22 * crest, fade(foam, 0.3 + crest))
    });
    for (x, mut random) in layer.slots(1.3, 2.0) {
        let at = vec2(x + 0.3 * (layer.time * 0.4 + x).sin(), random.between(0.5 - level, 0.4));
        let half = Vec2::X * random.between(0.25, 0.6) * (1.0 + 0.3 * layer.depth as f32);
        let glint = 0.2 + 0.15 * (layer.time * random.between(0.6, 1.4) + x * 3.0).sin();
        layer.canvas.polygon(&[at - half, at - Vec2::Y * 0.07, at + half], fade(foam, glint));
    }
}

fn stacks(layer: &mut Layer, x: f32, random: &mut Random) {
    let mut x = x;
    for share in [1.0, 0.55, 0.3].into_iter().take(1 + random.below(3)) {
        let half = random.between(1.0, 2.2) * share;
        let height = random.between(2.4, 4.4) * share;
        let outline = [
            (0.0, -0.1),
            (-1.2, -0.1),
            (-0.9, 0.3),
            (-0.75, 0.8),
            (-0.4, 1.0),
            (0.45, 0.92),
            (0.7, 0.55),
            (0.9, 0.45),
            (1.15, -0.1),
        ];
        layer.shape(x, outline.map(|(along, up)| (along * half, LEVEL[0] + up * height)));
        x += 1.3 * half + random.between(0.8, 1.6);
    }
}

/// It rides the swell, with square sails or with one mast and a jib.
fn ship(layer: &mut Layer, x: f32, random: &mut Random) {
    let size = random.between(0.8, 1.1);
    let facing = if random.unit() < 0.5 { 1.0 } else { -1.0 };
    let roll = 0.05 * (layer.time * 0.6 + x).sin();
    let afloat = vec2(x, 0.08 * (layer.time * 0.8 + x).cos() - LEVEL[1]);
    let is_large = random.unit() < 0.6;
    let hull = mix(layer.paint.at(vec2(0.0, -10.0)), layer.palette.near, 0.45);
    let cloth = mix(hull, layer.palette.haze, 0.75);
    let lamp = layer.palette.lamp;
    let masts: &[(f32, f32)] = if is_large { &[(-1.5, 3.9), (0.0, 5.0), (1.5, 4.3)] } else { &[(0.2, 4.0)] };
    let half = if is_large { 2.7 } else { 1.6 };
    let place = Affine2::from_scale_angle_translation(vec2(facing * size, -size), roll, afloat);
    layer.canvas.transformed(place, |canvas| {
        let bowsprit = vec2(half + 1.1, 1.25);
        for &(x, height) in masts {
            canvas.line(vec2(x, 0.5), vec2(x, height), 0.08, hull);
            if !is_large {
                canvas.polygon(
                    &[
                        vec2(x - 0.1, 1.1),
                        vec2(x - 0.1, height - 0.3),
                        vec2(x - 1.2, height - 1.0),
                        vec2(-half, 1.1),
                    ],
                    cloth,
                );
                continue;
            }
            for (foot, head, wide) in [(0.3, 0.54, 0.66), (0.57, 0.76, 0.53), (0.79, 0.92, 0.38)] {
                let sail = [
                    (0.0, foot + 0.03),
                    (-wide, foot),
                    (-wide * 0.82, head),
                    (wide * 0.82, head),
                    (wide, foot),
                ];
                canvas.polygon(&sail.map(|(along, up)| vec2(x + along, up * height)), cloth);
            }
        }
        let fore = Vec2::from(masts[masts.len() - 1]);
        canvas
            .polygon(&[fore.lerp(bowsprit, 0.2), fore.lerp(bowsprit, 0.93), vec2(fore.x + 0.7, 1.3)], cloth);
        canvas.stroke(&[fore, bowsprit, vec2(half - 0.3, 0.7)], 0.04, hull);
        let planks = [
            (0.0, -0.4),
            (0.5 - half, -0.4),
            (-half, 1.05),
            (0.9 - half, 0.95),
            (1.0 - half, 0.65),
            (half - 0.9, 0.65),
            (half + 0.2, 0.9),
            (half - 0.7, -0.4),
        ];
        canvas.polygon(&planks.map(Vec2::from), hull);
        canvas.speck(vec2(0.45 - half, 0.7), 0.08, fade(lamp, 0.6));
    });
}

fn pier(layer: &mut Layer, x: f32, random: &mut Random) {
    const DECK: f32 = 4.6;
    for post in -3..=3i32 {
        let at = x + post as f32 * 1.5;
        layer.beam((at, 2.2), (at, DECK + if post.abs() == 3 { 0.7 } else { 0.0 }), 0.2);
        if post < 3 {
            layer.beam((at, 3.0), (at + 1.5, DECK - 0.2), 0.07);
            layer.beam((at + 1.5, 3.0), (at, DECK - 0.2), 0.07);
        }
    }
    layer.tower(x, 9.5, DECK - 0.22, DECK);
    for (offset, half) in [(-2.2, 1.3), (0.6, 1.1)] {
        let eaves = DECK + random.between(1.4, 2.6);
        layer.tower(x + offset, 2.0 * half, DECK - 0.1, eaves);
        layer
            .shape(x + offset, [(-half - 0.25, eaves - 0.1), (0.0, eaves + 1.2), (half + 0.25, eaves - 0.1)]);
        let light = fade(layer.palette.lamp, random.between(0.15, 0.45));
        layer.canvas.circle(vec2(x + offset, 0.2 - eaves), 0.22, light);
    }
    layer.beam((x + 3.0, DECK), (x + 3.0, DECK + 2.2), 0.13);
    layer.beam((x + 3.0, DECK + 0.6), (x + 5.2, DECK + 2.6), 0.1);
    layer.beam((x + 3.0, DECK + 2.2), (x + 5.2, DECK + 2.6), 0.04);
    layer.beam((x + 5.2, DECK + 2.6), (x + 5.2 + 0.1 * layer.time.sin(), DECK + 1.0), 0.04);
}

fn buoy(layer: &mut Layer, x: f32) {
    let afloat = swell(layer, x) - 0.25;
    let top = (x + 0.25 * (layer.time * 0.9 + x).sin(), afloat + 1.5);
    layer.dome(x, afloat - 0.2, vec2(0.6, 0.7));
    for side in [-0.35, 0.35] {
        layer.beam((x + side, afloat), top, 0.08);
    }
    layer.canvas.circle(vec2(top.0, -top.1), 0.12, fade(layer.palette.lamp, 0.55));
}
