//! A sleeping city: towers far off, then domes and a clock, then the neighbours' roofs.

use blinkstep::random::Random;
use macroquad::math::{Vec2, vec2};

use super::Layer;
use crate::draw::canvas::fade;

pub fn draw(layer: &mut Layer) {
    let (spacing, building): (f32, fn(&mut Layer, f32, &mut Random)) = match layer.depth {
        0 => (1.7, skyscraper),
        1 => (3.1, hall),
        _ => (4.6, house),
    };
    for (x, mut random) in layer.slots(spacing, spacing + 1.0) {
        building(layer, x, &mut random);
    }
}

fn skyscraper(layer: &mut Layer, x: f32, random: &mut Random) {
    // Each is a little wider than its plot, so that no sliver of sky shows between two.
    let width = random.between(1.72, 1.9);
    let height = layer.land(x * 1.9 + 31.0, 2.6, 6.6) * random.between(0.5, 1.15);
    layer.tower(x, width, 0.0, height);
    match random.below(5) {
        0 => {
            layer.shape(x, [(-0.35 * width, height - 0.1), (0.0, height + 1.9), (0.35 * width, height - 0.1)])
        }
        1 | 2 => {
            layer.tower(x, width * 0.6, height - 0.1, height + 0.6);
            layer.beam((x, height), (x, height + 1.7), 0.07);
        }
        3 => layer.shape(
            x,
            [
                (-width / 2.0, height - 0.1),
                (-width / 2.0, height + 0.7),
                (width / 2.0, height),
                (width / 2.0, height - 0.1),
            ],
        ),
        _ => {}
    }
    layer.windows(x, width, height, vec2(0.12, 0.2), 0.13, random);
}

fn hall(layer: &mut Layer, x: f32, random: &mut Random) {
    let (width, height) = (random.between(3.12, 3.4), random.between(2.4, 5.2));
    let half = width / 2.0;
    layer.tower(x, width, 0.0, height);
    layer.tower(x, width + 0.24, height - 0.16, height);
    match random.below(7) {
        0 => {
            layer.tower(x, 1.9, height - 0.1, height + 0.7);
            layer.dome(x, height + 0.7, vec2(1.05, 1.2));
            layer.shape(x, [(-0.14, height + 1.7), (0.0, height + 3.0), (0.14, height + 1.7)]);
        }
        1 => {
            let top = height + 2.5;
            layer.tower(x, 1.2, height - 0.1, top);
            layer.shape(x, [(-0.78, top - 0.05), (0.0, top + 1.8), (0.78, top - 0.05)]);
            layer.canvas.circle(vec2(x, 0.7 - top), 0.38, fade(layer.palette.lamp, 0.5));
            layer.beam((x, top - 0.7), (x, top - 0.4), 0.06);
            layer.beam((x, top - 0.7), (x - 0.2, top - 0.8), 0.06);
        }
        2 => water_tank(layer, x + random.between(-0.5, 0.5), height, 0.75),
        4 | 5 => layer.shape(
            x,
            [
                (-half, height - 0.1),
                (0.5 - half, height + 0.9),
                (half - 0.5, height + 0.9),
                (half, height - 0.1),
            ],
        ),
        _ => layer.tower(x - 0.4, 1.0, height - 0.1, height + 0.6),
    }
    layer.windows(x, width, height - 0.2, vec2(0.2, 0.34), 0.2, random);
}

fn water_tank(layer: &mut Layer, x: f32, roof: f32, size: f32) {
    for (from, to) in [(-0.6, -0.5), (0.6, 0.5), (-0.6, 0.5), (0.6, -0.5)] {
        layer.beam((x + from * size, roof - 0.05), (x + to * size, roof + 0.85 * size), 0.08 * size);
    }
    layer.tower(x, 1.3 * size, roof + 0.8 * size, roof + 2.0 * size);
    layer.shape(
        x,
        [(-0.8 * size, roof + 1.95 * size), (0.0, roof + 2.5 * size), (0.8 * size, roof + 1.95 * size)],
    );
}

fn house(layer: &mut Layer, x: f32, random: &mut Random) {
    let half = random.between(2.31, 2.5);
    let eaves = random.between(2.0, 4.8);
    let pitch = random.between(1.2, 1.9);
    layer.tower(x, 2.0 * half, 0.0, eaves);
    let flat = if random.unit() < 0.5 { 0.01 } else { half * 0.55 };
    layer.shape(
        x,
        [
            (-half - 0.3, eaves - 0.1),
            (-flat, eaves + pitch),
            (flat, eaves + pitch),
            (half + 0.3, eaves - 0.1),
        ],
    );
    let stack = x + half * random.between(-0.6, 0.6);
    let top = eaves + pitch + random.between(0.3, 0.7);
    layer.tower(stack, 0.6, eaves, top);
    layer.tower(stack, 0.78, top - 0.16, top);
    for pot in [-0.15, 0.15] {
        layer.beam((stack + pot, top - 0.05), (stack + pot, top + 0.28), 0.14);
    }
    if random.unit() < 0.4 {
        let wire: [Vec2; 7] = std::array::from_fn(|index| {
            let along = index as f32 / 6.0;
            vec2(stack + along * (x + 4.6 - stack), -top + 0.3 + (top - 2.6) * along * (1.6 - 0.6 * along))
        });
        layer.canvas.stroke(&wire, 0.04, layer.paint);
    }
    layer.windows(x, 2.0 * half, eaves + 0.1, vec2(0.36, 0.56), 0.22, random);
}
