//! A foundry: smoking stacks, then sheds and cranes, then pipes and turning gears.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};

use super::Layer;
use crate::draw::canvas::fade;

pub fn draw(layer: &mut Layer) {
    match layer.depth {
        0 => stacks(layer),
        1 => sheds(layer),
        _ => machinery(layer),
    }
}

fn stacks(layer: &mut Layer) {
    for (x, mut random) in layer.slots(3.6, 7.0) {
        layer.tower(x, 3.7, 0.0, random.between(1.4, 3.2));
        let height = random.between(5.0, 9.0);
        match random.below(4) {
            0 => {
                let waist = [(0.0, 1.8), (2.0, 1.25), (3.6, 0.98), (4.6, 0.95), (5.4, 1.05)];
                for pair in waist.windows(2) {
                    let [(low, wide), (high, narrow)] = [pair[0], pair[1]];
                    layer
                        .shape(x, [(-wide, low), (-narrow, high + 0.04), (narrow, high + 0.04), (wide, low)]);
                }
            }
            1 => layer.dome(x, 1.4, vec2(1.5, 2.6)),
            _ => {
                smoke(layer, vec2(x, -height), random.unit());
                layer.shape(x, [(-0.45, 0.0), (-0.25, height), (0.25, height), (0.45, 0.0)]);
                layer.tower(x, 0.7, height - 0.5, height - 0.3);
                layer.tower(x + 0.9, 0.35, 0.0, height * 0.65);
            }
        }
    }
}

pub fn smoke(layer: &mut Layer, mouth: Vec2, phase: f32) {
    const PUFFS: usize = 5;
    for puff in 0..PUFFS {
        let age = (layer.time * 0.04 + phase + puff as f32 / PUFFS as f32).fract();
        let at = mouth + vec2(3.6 * age * age + 0.5 * age, -3.4 * age);
        layer.canvas.circle(at, 0.22 + 1.0 * age, fade(layer.palette.far, 0.5 * (1.0 - age)));
    }
}

fn sheds(layer: &mut Layer) {
    for (x, mut random) in layer.slots(5.2, 7.0) {
        let height = random.between(2.8, 4.4);
        layer.tower(x, 5.3, 0.0, height);
        match random.below(4) {
            0 => crane(layer, x, height, random.between(3.4, 4.4)),
            1 => {
                for (offset, rise) in [(-1.3, 2.4), (0.2, 1.7), (1.7, 1.7)] {
                    layer.tower(x + offset, 1.25, height - 0.1, height + rise);
                    layer.dome(x + offset, height + rise, vec2(0.625, 0.55));
                }
                layer.beam((x - 1.3, height + 1.2), (x + 1.7, height + 1.2), 0.12);
            }
            _ => {
                for tooth in [-2.6, -0.87, 0.87] {
                    layer.shape(
                        x + tooth,
                        [(0.0, height - 0.05), (1.73, height + 1.0), (1.73, height - 0.05)],
                    );
                }
            }
        }
        layer.windows(x, 5.0, height, vec2(0.24, 0.55), 0.45, &mut random);
    }
}

/// Two rails with a zigzag between them.
pub fn truss(layer: &mut Layer, from: Vec2, to: Vec2, width: f32) {
    let across = (to - from).normalize().perp() * width / 2.0;
    let bays = (from.distance(to) / width) as usize;
    for side in [-across, across] {
        layer.canvas.line(from + side, to + side, 0.17 * width, layer.paint);
    }
    let zigzag = (0..=bays).map(|bay| {
        from.lerp(to, bay as f32 / bays as f32) + if bay % 2 == 0 { across } else { -across } * 0.85
    });
    layer.canvas.stroke(&zigzag.collect::<Vec<_>>(), 0.11 * width, layer.paint);
}

fn crane(layer: &mut Layer, x: f32, roof: f32, height: f32) {
    let jib = roof + height;
    truss(layer, vec2(x, -roof), vec2(x, -jib - 1.0), 0.55);
    truss(layer, vec2(x - 1.6, -jib), vec2(x + 4.6, -jib), 0.42);
    layer.beam((x, jib + 1.0), (x + 3.6, jib + 0.2), 0.04);
    layer.beam((x, jib + 1.0), (x - 1.5, jib + 0.2), 0.04);
    layer.tower(x - 1.3, 0.7, jib - 0.7, jib);
    let hook = x + 3.0 + (layer.time * 0.15 + x).sin();
    layer.beam((hook, jib), (hook, jib - 1.6), 0.04);
    layer.shape(hook, [(-0.42, jib - 1.55), (0.42, jib - 1.55), (0.3, jib - 2.2), (-0.3, jib - 2.2)]);
}

fn machinery(layer: &mut Layer) {
    for (x, mut random) in layer.slots(6.0, 6.0) {
        let height = random.between(2.2, 4.0);
        layer.tower(x, 6.1, 0.0, height);
        if (x / 6.0).round().rem_euclid(3.0) == 0.0 {
            let hub = vec2(x - 0.8, -height - 0.9);
            let turned = layer.time * 0.18 + x;
            gear(layer, hub, 12, turned);
            gear(layer, hub + vec2(3.3, 0.45), 7, -turned * 12.0 / 7.0);
        } else if random.unit() < 0.7 {
            let top = height + random.between(1.8, 3.0);
            let bend = [
                (-2.0, height - 0.1),
                (-2.0, top - 0.5),
                (-1.85, top - 0.15),
                (-1.5, top),
                (1.5, top),
                (1.85, top - 0.15),
                (2.0, top - 0.5),
                (2.0, height - 0.1),
            ];
            layer.canvas.stroke(&bend.map(|(along, up)| vec2(x + along, -up)), 0.6, layer.paint);
            for side in [-1.0, 1.0] {
                layer.tower(x + side, 0.18, top - 0.42, top + 0.42);
                layer.tower(x + 2.0 * side, 0.86, height + 0.5, height + 0.68);
            }
            truss(layer, vec2(x, -height), vec2(x, -top), 0.55);
        }
    }
}

fn gear(layer: &mut Layer, hub: Vec2, teeth: usize, angle: f32) {
    let radius = teeth as f32 * 0.155;
    layer.canvas.ring(hub, radius * 0.85, radius * 0.3, layer.paint);
    layer.canvas.circle(hub, radius * 0.25, layer.paint);
    for tooth in 0..teeth {
        let way = Vec2::from_angle(angle + tooth as f32 * TAU / teeth as f32);
        let corners = [(-0.1, -0.28), (0.36, -0.16), (0.36, 0.16), (-0.1, 0.28)];
        layer
            .canvas
            .polygon(&corners.map(|(out, side)| hub + way * (radius + out) + way.perp() * side), layer.paint);
    }
    for spoke in 0..5 {
        let way = Vec2::from_angle(angle + spoke as f32 * TAU / 5.0);
        layer.canvas.line(hub, hub + way * radius * 0.8, radius * 0.14, layer.paint);
    }
}
