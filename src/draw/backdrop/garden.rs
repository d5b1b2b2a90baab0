//! A garden gone wild: an aqueduct on the hills, glasshouses among cypresses, then old trees and ferns.

use std::f32::consts::PI;

use blinkstep::random::Random;
use macroquad::math::{Vec2, vec2};

use super::Layer;
use crate::draw::canvas::fade;
use crate::draw::plants;

pub fn draw(layer: &mut Layer) {
    match layer.depth {
        0 => {
            layer.hills(1.0, 5.0);
            aqueduct(layer);
        }
        1 => {
            layer.hills(2.0, 4.0);
            for (x, _) in layer.slots(37.0, 12.0) {
                glasshouse(layer, x + 8.0);
            }
            for (x, mut random) in layer.slots(1.9, 2.5) {
                let ground = layer.land(x, 2.0, 4.0) - 0.3;
                match random.below(5) {
                    _ if ((x - 8.0 + 18.5).rem_euclid(37.0) - 18.5).abs() < 4.0 => {}
                    0 | 1 => cypress(layer, x, ground, random.between(2.6, 4.6)),
                    2 => tree(layer, x, ground, random.between(0.5, 0.75), &mut random),
                    _ => layer.dome(x, ground - 0.2, vec2(1.2, random.between(0.9, 1.5))),
                }
            }
        }
        _ => {
            layer.hills(2.4, 4.2);
            for (x, mut random) in layer.slots(3.4, 4.0) {
                let ground = layer.land(x, 2.4, 4.2) - 0.3;
                let sway = (layer.time * 0.6 + x).sin();
                match random.below(5) {
                    0 => tree(layer, x, ground, random.between(1.0, 1.25), &mut random),
                    1 | 2 => {
                        let color = layer.paint.at(vec2(x, -ground - 0.3));
                        plants::fern(layer.canvas, vec2(x, -ground), random.between(2.4, 3.4), sway, color);
                    }
                    _ => {
                        layer.dome(x, ground - 0.4, vec2(1.4, random.between(1.5, 2.1)));
                        layer.dome(x + 1.3, ground - 0.4, vec2(1.0, 1.3));
                    }
                }
            }
        }
    }
}

/// A row of arches, with stretches missing so that it looks ruined.
fn aqueduct(layer: &mut Layer) {
    const SPAN: f32 = 2.0;
    const DECK: f32 = 6.8;
    for (x, _) in layer.slots(SPAN, 2.0 * SPAN) {
        let stands = |x: f32| (x + 15.0).rem_euclid(42.0) < 19.5;
        if !stands(x) {
            continue;
        }
        layer.tower(x, 0.44, 0.0, if stands(x + SPAN) { DECK } else { DECK - 0.7 });
        if stands(x + SPAN) {
            let curve = (0..=8).map(|step| Vec2::from_angle(PI + step as f32 * PI / 8.0) * 0.8);
            let arch: Vec<Vec2> = curve.map(|at| at + vec2(x + SPAN / 2.0, 1.35 - DECK)).collect();
            layer.canvas.ridge(&arch, 0.1 - DECK, layer.paint);
            layer.tower(x + SPAN / 2.0, SPAN + 0.7, DECK - 0.2, DECK + 0.1);
        }
    }
}

fn glasshouse(layer: &mut Layer, x: f32) {
    let glass = fade(layer.palette.orb, 0.14);
    layer.shape(x, [(-7.0, 0.0), (-3.8, 4.2), (3.8, 4.2), (7.0, 0.0)]);
    for (offset, sill, radius) in [(-2.4, 4.2, 1.2), (2.4, 4.2, 1.2), (0.0, 5.4, 2.0)] {
        let center = vec2(x + offset, -sill);
        layer.canvas.dome(center, Vec2::splat(radius), PI, PI, glass);
        for squeeze in [1.0, 0.68, 0.26] {
            let rib: [Vec2; 11] = std::array::from_fn(|step| {
                center + Vec2::from_angle(PI + step as f32 * PI / 10.0) * vec2(squeeze, 1.0) * radius
            });
            layer.canvas.stroke(&rib, 0.09, layer.paint);
        }
        layer.beam(
            (center.x - 0.86 * radius, sill + radius / 2.0),
            (center.x + 0.86 * radius, sill + radius / 2.0),
            0.07,
        );
        layer.shape(
            center.x,
            [(-0.18, sill + radius - 0.05), (0.0, sill + radius + 0.9), (0.18, sill + radius - 0.05)],
        );
    }
    layer.tower(x, 4.3, 5.25, 5.5);
    for post in -3..=3 {
        layer.beam((x + post as f32 * 0.64, 4.1), (x + post as f32 * 0.64, 5.3), 0.16);
    }
}

fn cypress(layer: &mut Layer, x: f32, ground: f32, height: f32) {
    let outline = [
        (-0.05, 0.0),
        (-0.12, 0.2),
        (-0.12, 0.45),
        (-0.07, 0.76),
        (0.0, 1.0),
        (0.07, 0.76),
        (0.12, 0.45),
        (0.12, 0.2),
        (0.05, 0.0),
    ];
    layer.shape(x, outline.map(|(along, up)| (along * height, ground + up * height)));
}

fn tree(layer: &mut Layer, x: f32, ground: f32, size: f32, random: &mut Random) {
    let fork = ground + 1.8 * size;
    layer.shape(
        x,
        [(-0.4 * size, ground - 0.2), (-0.17 * size, fork), (0.17 * size, fork), (0.4 * size, ground - 0.2)],
    );
    for (along, up, radius) in [(-1.35, 1.2, 1.0), (0.0, 2.1, 1.4), (1.4, 1.35, 1.05)] {
        let crown = (x + along * size, fork + (up + random.between(-0.2, 0.2)) * size);
        layer.beam((x, fork - 0.3 * size), crown, 0.22 * size);
        layer.canvas.ellipse(vec2(crown.0, -crown.1), vec2(1.15, 0.85) * radius * size, layer.paint);
    }
}
