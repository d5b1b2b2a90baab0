//! A frozen range: moonlit peaks, then an observatory on a ridge, then pines.

use std::f32::consts::PI;

use blinkstep::random::Random;
use macroquad::math::{Rect, Vec2, vec2};

use super::Layer;
use crate::draw::canvas::{Paint, fade, mix};
use crate::draw::plants;

pub fn draw(layer: &mut Layer) {
    if layer.depth == 0 {
        for spacing in [13.0, 8.0] {
            for (x, mut random) in layer.slots(spacing, 11.0) {
                let height = (2.2 + spacing / 2.0) * random.between(0.75, 1.1);
                mountain(layer, x + random.between(-1.5, 1.5), height, &mut random);
            }
        }
        return;
    }
    let (low, high, spacing, tall) =
        if layer.depth == 1 { (2.0, 4.6, 1.0, 1.6) } else { (2.0, 4.0, 1.9, 4.2) };
    layer.hills(low, high);
    for (x, mut random) in layer.slots(spacing, 2.0) {
        if layer.land(x * 2.3 + 50.0, 0.0, 1.0) + 0.3 * random.unit() > 0.55 {
            let foot = vec2(x + random.between(-0.3, 0.3), 0.16 * tall - layer.land(x, low, high));
            plants::pine(layer.canvas, foot, tall * random.between(0.65, 1.25), layer.paint);
        }
    }
    if layer.depth == 1 {
        for (x, _) in layer.slots(30.0, 14.0) {
            // A chapter that is heading for the observatory shows only that one.
            if layer.progress.is_none() {
                layer.shape(x - 4.0, [(-4.6, 0.0), (-3.2, 4.2), (3.8, 4.2), (5.2, 0.0)]);
                observatory(layer, x - 4.0, 4.2);
            }
            dish(layer, x + 11.0, layer.land(x + 11.0, low, high));
        }
    }
}

/// The side towards the moon is lit, and so is the snow.
fn mountain(layer: &mut Layer, x: f32, height: f32, random: &mut Random) {
    let half = height * random.between(0.85, 1.0);
    let at = |along: f32, up: f32| vec2(x + along * half, -up * height);
    let kink = random.between(0.04, 0.13);
    layer.shape(
        x,
        [
            (0.0, height),
            (0.42 * half, 0.58 * height),
            (half, 0.0),
            (-half, 0.0),
            (-0.38 * half, 0.62 * height),
        ],
    );
    let light = |top: f32| {
        Paint::vertical(-height, fade(layer.palette.orb, top), -0.25 * height, fade(layer.palette.orb, 0.0))
    };
    layer.canvas.polygon(
        &[at(0.42, 0.58), at(0.75, 0.25), at(0.14, 0.25), at(-0.02, 0.45), at(kink, 0.68), at(0.0, 1.0)],
        light(0.16),
    );
    let snow = [
        at(0.0, 1.0),
        at(0.33, 0.67),
        at(0.18, 0.73),
        at(0.12, 0.6),
        at(0.0, 0.72),
        at(-0.12, 0.63),
        at(-0.16, 0.75),
        at(-0.3, 0.7),
    ];
    layer.canvas.polygon(&snow, light(0.3));
}

pub fn observatory(layer: &mut Layer, x: f32, ground: f32) {
    let sill = ground + 1.8;
    layer.tower(x, 3.8, ground - 0.2, sill);
    layer.tower(x, 4.4, sill - 0.2, sill);
    layer.tower(x + 2.6, 1.6, ground - 0.2, ground + 0.8);
    layer.dome(x + 2.7, ground + 0.8, Vec2::splat(0.7));
    let hub = vec2(x, -sill);
    let aim = Vec2::from_angle(-0.95 + 0.08 * (layer.time * 0.1).sin());
    layer.canvas.line(hub, hub + aim * 3.0, 0.5, layer.paint);
    layer.canvas.line(hub + aim * 2.7, hub + aim * 3.2, 0.68, layer.paint);
    let shell = layer.paint.at(hub);
    let moonlit =
        Paint::linear(hub - Vec2::X, shell, hub + vec2(1.6, -1.2), mix(shell, layer.palette.orb, 0.3));
    layer.canvas.dome(hub, Vec2::splat(1.95), PI, PI, moonlit);
    let slit: [Vec2; 6] =
        std::array::from_fn(|step| hub + Vec2::from_angle(-0.1 - step as f32 * 0.26) * vec2(1.2, 1.85));
    layer.canvas.ribbon(&slit, |step| (0.34 - 0.04 * step as f32, fade(layer.palette.lamp, 0.4)));
    for (offset, light) in [(-1.2, 0.3), (0.0, 0.15), (1.2, 0.4)] {
        layer
            .canvas
            .block(Rect::new(x + offset - 0.12, 0.6 - sill, 0.24, 0.5), fade(layer.palette.lamp, light));
    }
}

fn dish(layer: &mut Layer, x: f32, ground: f32) {
    let hub = vec2(x, -ground - 1.9);
    let aim = Vec2::from_angle(-2.2);
    layer.shape(x, [(-0.6, ground - 0.4), (0.0, ground + 1.9), (0.6, ground - 0.4)]);
    layer.canvas.dome(hub + aim * 1.5, Vec2::splat(1.7), (-aim).to_angle() - 0.95, 1.9, layer.paint);
    for side in [-1.0, 0.0, 1.0] {
        layer.canvas.line(hub + aim * 0.5 + aim.perp() * side, hub + aim * 1.6, 0.05, layer.paint);
    }
}
