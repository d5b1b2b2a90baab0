//! Under water: banks of boulders and tall weed, lily pads overhead, fish and a wreck.

use std::f32::consts::PI;

use macroquad::math::{Affine2, Vec2, vec2};

use super::{Frame, Layer, slots};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::plants;

pub fn draw(layer: &mut Layer) {
    let (low, high) = [(1.0, 5.5), (2.0, 4.6), (2.2, 4.0)][layer.depth];
    let size = 1.0 + 0.35 * layer.depth as f32;
    layer.hills(low, high);
    for (x, mut random) in layer.slots(2.1 * size, 4.0) {
        let ground = layer.land(x, low, high) - 0.4;
        if random.unit() < 0.4 {
            let radius = random.between(0.7, 1.3) * size;
            layer.dome(x, ground - 0.4, vec2(1.15, 1.0) * radius);
            layer.dome(x + 1.2 * radius, ground - 0.4, vec2(0.7, 0.65) * radius);
            continue;
        }
        let tallest = random.between(2.5, 8.0);
        for (offset, share) in [(0.0, 1.0), (0.4, 0.7), (-0.35, 0.5)] {
            let foot = vec2(x + offset * size, -ground);
            let phase = layer.time * 0.7 + 1.3 * foot.x;
            plants::weed(layer.canvas, foot, vec2(0.3 * size, tallest * share), phase, layer.paint);
        }
    }
}

/// A boat that lies with its bow up.
pub fn wreck(layer: &mut Layer) {
    let hull = [
        (0.0, 2.0),
        (-6.0, 5.6),
        (-5.4, 3.0),
        (-4.0, 0.0),
        (4.0, 0.0),
        (5.6, 4.2),
        (7.0, 8.6),
        (3.0, 6.3),
        (-1.5, 5.4),
    ];
    layer.shape(0.0, hull);
    layer.beam((0.2, 5.0), (-1.9, 11.6), 0.3);
    layer.beam((-3.8, 8.8), (1.0, 10.9), 0.16);
    layer.beam((-1.8, 11.3), (6.8, 8.4), 0.05);
    let sway = 0.15 * (layer.time * 0.6).sin();
    let rag = [
        (-1.4, 9.8),
        (-3.5, 8.9),
        (-2.9 + sway, 6.9),
        (-2.1, 7.9),
        (-1.0 + sway, 7.0),
        (-0.2, 8.7),
        (0.9 + sway, 8.2),
        (0.8, 10.8),
    ];
    layer
        .canvas
        .polygon(&rag.map(|(x, height)| vec2(x, -height)), fade(layer.paint.at(vec2(0.0, -9.0)), 0.55));
    for (x, height) in [(-3.2, 4.3), (-0.8, 4.3), (1.6, 4.7), (3.9, 5.6)] {
        layer.canvas.circle(vec2(x, -height), 0.32, fade(layer.palette.lamp, 0.3));
    }
}

/// The water's surface from beneath: bright ripples, and lily pads on long stalks.
pub fn lilies(canvas: &mut Canvas, frame: &Frame) {
    let light = frame.palette.orb;
    let level = -9.6 + 0.05 * frame.scroll.y;
    let drift = frame.scroll.x * 0.05;
    let places = |spacing, reach| slots(drift - frame.half.x, drift + frame.half.x, spacing, reach, 57);
    for row in [0.0, 1.0, 2.0] {
        canvas.sheet(places(0.6, 0.6).map(|(x, _)| {
            let swell = (x * (0.7 + 0.2 * row) + frame.time * (0.9 - 0.7 * row) + 2.0 * row).sin();
            let y = level + 0.75 * (row - 1.0) + 0.16 * swell;
            let strength = (0.2 - 0.05 * row) * (1.0 + 0.6 * swell);
            [(-1.3, 0.0), (0.0, strength), (0.06, 0.0)]
                .map(|(down, opacity)| (vec2(x - drift, y + down), fade(light, opacity)))
        }));
    }
    for (x, mut random) in places(5.0, 5.0) {
        let bob = 0.06 * (frame.time * 0.9 + x).sin();
        let at = vec2(x - drift + random.between(-1.5, 1.5), level + random.between(-0.9, 0.7) + bob);
        let radius = random.between(1.0, 2.0);
        let color = frame.palette.cloud;
        let stalk: [Vec2; 9] = std::array::from_fn(|step| {
            let down = step as f32 * 1.6;
            at + vec2(0.06 * down * (0.35 * down + x - frame.time * 0.4).sin(), down)
        });
        canvas.ribbon(&stalk, |step| (0.08, fade(color, 0.6 - 0.075 * step as f32)));
        // The pad is a disc with a slit, seen at a slant.
        let slit = random.between(0.3, 2.8);
        let rim = crate::draw::canvas::turn(slit + 0.2, 2.0 * PI - 0.4, 20)
            .map(|way| at + way * vec2(1.0, 0.26) * radius);
        canvas.polygon(&[at].into_iter().chain(rim).collect::<Vec<_>>(), fade(color, 0.85));
    }
}

/// Two shoals that pass each other.
pub fn fish(canvas: &mut Canvas, frame: &Frame) {
    let color = fade(mix(frame.palette.far, frame.palette.near, 0.5), 0.7);
    for (way, level, size) in [(1.0, -4.6, 1.0), (-1.0, -1.6, 0.7)] {
        let lead =
            (way * frame.time * 0.8 - frame.scroll.x * 0.06 + 30.0 + 9.0 * way).rem_euclid(60.0) - 30.0;
        for (x, y) in [(0.0, 0.0), (-1.3, -0.7), (-1.7, 0.6), (-3.0, -0.2), (-3.9, 0.9), (-4.4, -0.9)] {
            let beat = frame.time * 5.0 + 3.0 * x;
            let at = vec2(lead + way * x * size, level + y * size + 0.1 * (0.2 * beat).sin());
            let place = Affine2::from_scale_angle_translation(vec2(way, 1.0) * size, 0.0, at);
            canvas.transformed(place, |canvas| {
                let tail = -0.6 + 0.05 * beat.sin();
                canvas.ellipse(Vec2::ZERO, vec2(0.36, 0.15), color);
                canvas.polygon(&[vec2(-0.32, 0.0), vec2(tail, -0.17), vec2(tail, 0.17)], color);
            });
        }
    }
}
