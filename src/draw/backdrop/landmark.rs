//! The one great thing that each scenery leads towards. It grows as a level's `progress` does.

use std::f32::consts::PI;

use blinkstep::theme::Scenery;
use macroquad::math::{Affine2, Vec2, vec2};

use super::{Frame, Layer, depths, peaks, works};
use crate::draw::canvas::{Canvas, Paint, fade, mix};

/// About how tall each one is before it is scaled.
const HEIGHT: f32 = 12.0;

/// It stands between the furthest layer and the middle one, which hides its foot.
pub fn draw(canvas: &mut Canvas, frame: &Frame) {
    let Some(scenery) = frame.parts.landmark else { return };
    let always = (scenery == Scenery::Sea).then_some(0.4);
    let Some(progress) = frame.progress.or(always) else { return };
    let size = 0.72 + 0.58 * progress * (0.5 + 0.5 * progress);
    // However long the map, it drifts no further than this from its place in the view.
    let drift = 7.0 * (frame.from_middle * (0.09 + 0.05 * progress) / 7.0).tanh();
    let foot = vec2(12.0 - 4.0 * progress - drift, frame.floor(1) - 1.5);
    let color = mix(frame.palette.far, frame.palette.near, 0.3 + 0.55 * progress);
    let paint = Paint::vertical(-0.7 * HEIGHT, color, 0.0, mix(color, frame.palette.haze, 0.5));
    canvas.transformed(Affine2::from_scale_angle_translation(Vec2::splat(size), 0.0, foot), |canvas| {
        let layer = &mut frame.layer_with(canvas, 1, paint);
        match scenery {
            Scenery::City => clock_tower(layer),
            Scenery::Garden => great_tree(layer),
            Scenery::Works => furnace(layer),
            Scenery::Peaks => summit(layer),
            Scenery::Sea => lighthouse(layer),
            Scenery::Depths => depths::wreck(layer),
            Scenery::Plan => {}
        }
    });
}

fn clock_tower(layer: &mut Layer) {
    layer.tower(0.0, 6.4, 0.0, 4.2);
    layer.shape(0.0, [(-3.4, 4.1), (-2.6, 5.0), (2.6, 5.0), (3.4, 4.1)]);
    layer.tower(0.0, 2.0, 4.0, 8.0);
    layer.tower(0.0, 2.5, 7.7, 10.0);
    layer.shape(0.0, [(0.0, 9.9), (-1.45, 9.9), (-0.5, 11.0), (0.0, 12.8), (0.5, 11.0), (1.45, 9.9)]);
    for side in [-1.15, 1.15] {
        layer.shape(side, [(-0.16, 9.9), (0.0, 11.0), (0.16, 9.9)]);
    }
    layer.canvas.circle(vec2(0.0, -8.85), 0.88, fade(layer.palette.lamp, 0.5));
    layer.canvas.ring(vec2(0.0, -8.85), 0.68, 0.04, layer.paint);
    let minutes = layer.progress.unwrap_or(0.0) * 1.9 * PI;
    for (angle, length) in [(minutes, 0.72), (1.5 * PI + minutes / 12.0, 0.48)] {
        layer.beam((0.0, 8.85), (length * angle.sin(), 8.85 + length * angle.cos()), 0.1);
    }
    for x in [-0.45, 0.0, 0.45] {
        layer.canvas.line(vec2(x, -5.6), vec2(x, -7.2), 0.14, fade(layer.palette.lamp, 0.2));
    }
}

fn great_tree(layer: &mut Layer) {
    layer.shape(
        0.0,
        [
            (0.0, 0.0),
            (-3.4, 0.0),
            (-1.2, 3.0),
            (-0.7, 5.0),
            (-0.6, 7.0),
            (0.7, 7.0),
            (0.8, 5.0),
            (1.4, 3.0),
            (3.6, 0.0),
        ],
    );
    let sunlit = fade(layer.palette.orb, 0.07);
    for (x, height, radius) in
        [(-4.2, 8.0, 1.5), (4.3, 8.3, 1.6), (-2.4, 9.7, 1.9), (2.4, 9.9, 1.8), (0.0, 10.9, 1.9)]
    {
        let crown = vec2(x + 0.04 * (layer.time * 0.5 + x).sin(), -height);
        layer.canvas.ribbon(&[vec2(0.0, -5.4), vec2(x * 0.6, -0.4 * height - 3.6), crown], |step| {
            (0.8 - 0.25 * step as f32, layer.paint.at(crown))
        });
        layer.canvas.ellipse(crown, vec2(1.2, 0.72) * radius, layer.paint);
        layer.canvas.dome(crown, vec2(1.2, 0.72) * radius, 1.1 * PI, 0.7 * PI, sunlit);
        for vine in [-0.7, 0.5] {
            layer.beam(
                (x + vine * radius, height),
                (x + vine * radius, height - radius * (1.3 + 0.3 * vine)),
                0.06,
            );
        }
    }
}

fn furnace(layer: &mut Layer) {
    works::smoke(layer, vec2(0.0, -11.6), 0.0);
    works::truss(layer, vec2(-7.0, -1.5), vec2(-0.6, -9.4), 0.6);
    layer.shape(0.0, [(-1.9, 0.0), (-2.1, 4.6), (-1.0, 8.6), (1.0, 8.6), (2.1, 4.6), (1.9, 0.0)]);
    for (width, height) in [(4.9, 4.6), (3.9, 6.6), (2.9, 8.6)] {
        layer.tower(0.0, width, height - 0.12, height + 0.12);
    }
    let flues = [(-0.65, 8.5), (-0.65, 10.2), (0.0, 10.9), (0.65, 10.2), (0.65, 8.5)];
    layer.canvas.stroke(&flues.map(|(x, height)| vec2(x, -height)), 0.42, layer.paint);
    layer.beam((0.0, 10.8), (0.0, 11.7), 0.36);
    layer.beam((0.2, 10.6), (3.7, 7.0), 0.42);
    for (x, height) in [(3.7, 6.6), (5.5, 5.6)] {
        layer.tower(x, 1.6, 0.0, height);
        layer.dome(x, height, Vec2::splat(0.8));
    }
    let fire = fade(layer.palette.lamp, 0.32 + 0.05 * (layer.time * 1.3).sin());
    for slot in -2..=2 {
        layer.canvas.line(vec2(0.55 * slot as f32, -5.1), vec2(0.48 * slot as f32, -6.1), 0.22, fire);
    }
}

fn summit(layer: &mut Layer) {
    layer.shape(
        0.0,
        [(0.0, 0.0), (-9.5, 0.0), (-5.6, 3.9), (-4.9, 4.0), (-3.4, 6.0), (3.9, 6.0), (5.6, 3.4), (10.0, 0.0)],
    );
    let moonlit = Paint::vertical(-6.0, fade(layer.palette.orb, 0.2), -1.5, fade(layer.palette.orb, 0.0));
    layer.canvas.polygon(
        &[(-3.4, -6.0), (-1.0, -6.0), (-2.6, -4.6), (-3.0, -1.5), (-8.0, -1.5), (-5.6, -3.9), (-4.9, -4.0)]
            .map(Vec2::from),
        moonlit,
    );
    peaks::observatory(layer, 0.0, 6.0);
}

fn lighthouse(layer: &mut Layer) {
    const LAMP: Vec2 = vec2(0.0, -10.5);
    layer.shape(
        0.0,
        [(0.0, 0.0), (-5.0, 0.0), (-3.6, 2.4), (-2.4, 2.9), (-1.8, 4.0), (2.8, 4.1), (3.5, 2.6), (5.4, 0.0)],
    );
    layer.tower(1.8, 1.5, 4.0, 4.9);
    layer.shape(1.8, [(-0.95, 4.85), (0.0, 5.6), (0.95, 4.85)]);
    let half = |height: f32| 1.05 - 0.085 * (height - 4.0);
    layer.shape(0.0, [(-half(3.9), 3.9), (-half(9.9), 9.9), (half(9.9), 9.9), (half(3.9), 3.9)]);
    for low in [5.0, 7.4] {
        let stripe = [(-1.0, low), (-1.0, low + 1.2), (1.0, low + 1.6), (1.0, low + 0.4)];
        layer.canvas.polygon(
            &stripe.map(|(side, height)| vec2(side * half(height), -height)),
            fade(layer.palette.haze, 0.55),
        );
    }
    layer.tower(0.0, 1.8, 9.8, 10.0);
    layer.dome(0.0, 11.0, vec2(0.62, 0.6));
    layer.beam((0.0, 11.4), (0.0, 12.1), 0.06);
    // Its keeper puts it out for the chapter's last room.
    if layer.progress == Some(1.0) {
        return;
    }
    let lamp = layer.palette.lamp;
    layer.canvas.line(LAMP - Vec2::Y * 0.45, LAMP + Vec2::Y * 0.5, 0.8, fade(lamp, 0.55));
    // The beam turns slowly and never faces the viewer brightly, so it does not flash.
    let reach = 17.0 * (layer.time * 0.35 + 3.6).cos();
    beam_of_light(layer, LAMP, reach);
}

fn beam_of_light(layer: &mut Layer, lamp: Vec2, reach: f32) {
    let light = layer.palette.lamp;
    layer.canvas.sheet([(0.0, 0.3, 0.4), (0.35, 0.9, 0.15), (1.0, 2.0, 0.0)].map(
        |(share, half, strength)| {
            [(-1.0, 0.0), (-0.5, 1.0), (0.5, 1.0), (1.0, 0.0)]
                .map(|(side, lit)| (lamp + vec2(reach * share, side * half), fade(light, strength * lit)))
        },
    ));
    layer.canvas.glow(lamp, 1.6, fade(light, 0.18));
}
