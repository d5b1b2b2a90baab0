//! The tide: smooth orange lava, or pink waves with a saw's edge. It is drawn over the ground, which shows through it.

use blinkstep::sim::TideFront;
use blinkstep::sim::fixed::to_f32;
use macroquad::math::{Affine2, Vec2, vec2};

use super::lava::{CREST, DEPTHS, LAVA};
use super::{lag, near_view};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::particles::{DANGER, INK, LIGHT};
use crate::draw::parting;
use crate::draw::world::{World, chance};

/// Tiles between the points of an edge.
const STEP: f32 = 0.25;

/// Each is drawn with x the way that it travels and y along its edge.
pub fn draw(canvas: &mut Canvas, world: &World) {
    let Some(play) = world.play else { return };
    let Some(tide) = play.game.stage.fixtures.tide else { return };
    let rules = play.game.rules();
    let front = TideFront::of(tide, &play.game.state, rules);
    let view = near_view(world);
    let (rear, ahead) = front.span(view);
    let (way, along, ends) = if tide.rises() {
        (Vec2::NEG_Y, Vec2::X, [view.left, view.right])
    } else {
        (Vec2::X, Vec2::Y, [view.top, view.bottom])
    };
    // Seen from far away, fewer points do.
    let step = STEP * (canvas.pixel() * 16.0).ceil();
    let [first, last] = ends.map(|end| (to_f32(end) / step) as i32);
    let places: Vec<f32> = (first..=last).map(|index| index as f32 * step).collect();
    let behind = to_f32(rules.tide_speed) * lag(play);
    let frame = Affine2::from_cols(way, along, Vec2::ZERO);
    let edges = |canvas: &mut Canvas| {
        let mut edge = front.edge_past(rear);
        if tide.is_lava() {
            return lava(canvas, world.time, to_f32(edge.min(ahead)) - behind, to_f32(rear), &places);
        }
        while edge < ahead + 2 * TideFront::WAVE {
            wave(canvas, world.time, to_f32(edge) - behind, &places);
            let next = front.edge_past(edge);
            if next <= edge {
                break;
            }
            edge = next;
        }
    };
    if tide.is_lava() {
        canvas.transformed(frame, edges);
    } else {
        parting::open(canvas, world, world.seen, |canvas| canvas.transformed(frame, edges));
    }
}

fn lava(canvas: &mut Canvas, time: f32, edge: f32, rear: f32, places: &[f32]) {
    let pixel = canvas.pixel();
    let surface =
        |y: f32| edge + 0.1 + 0.09 * (y * 1.1 + time * 2.2).sin() + 0.05 * (y * 2.7 - time * 3.1).sin();
    canvas.sheet(places.iter().map(|&y| {
        let x = surface(y);
        let lanes = [
            (x + 3.0, fade(LAVA, 0.0)),
            (x + 0.9, fade(LAVA, 0.13)),
            (x + pixel, fade(LAVA, 0.4)),
            (x, CREST),
            (x - 0.1, CREST),
            (x - 0.11 - pixel, LAVA),
            (edge - 1.2, fade(mix(LAVA, DEPTHS, 0.35), 0.93)),
            (edge - 4.0, fade(DEPTHS, 0.9)),
            (rear.min(edge - 4.0), fade(DEPTHS, 0.9)),
        ];
        lanes.map(|(x, color)| (vec2(x, y), color))
    }));
    for &y in places.iter().filter(|y| y.fract() == 0.0) {
        let age = (time * 0.5 + chance(y as i32, 0, 36)).fract();
        let size = 4.0 * age * (1.0 - age);
        let depth = 0.4 + 2.0 * chance(y as i32, 1, 36);
        canvas.circle(vec2(edge - depth * (1.3 - age), y + depth), 0.13 * size, fade(CREST, 0.45));
        canvas.speck(vec2(surface(y) + 1.8 * age, y + 0.4 * age * age), 0.06 * size, CREST);
    }
}

fn wave(canvas: &mut Canvas, time: f32, edge: f32, places: &[f32]) {
    let depth = to_f32(TideFront::WAVE);
    let fill = fade(mix(DANGER, INK, 0.55), 0.75);
    let lanes = [
        (0.9, fade(DANGER, 0.0)),
        (0.05, fade(DANGER, 0.4)),
        (0.0, fade(DANGER, 0.85)),
        (-0.45, fill),
        (-depth, fill),
        (-depth - 0.05, fade(DANGER, 0.25)),
        (-depth - 2.2, fade(DANGER, 0.0)),
    ];
    let ends = [places.first(), places.last()].into_iter().flatten();
    canvas.sheet(ends.map(|&y| lanes.map(|(x, color)| (vec2(edge + x, y), color))));
    let lines = [
        (0.0, 0.11, 0.1, mix(DANGER, LIGHT, 0.45)),
        (-depth, 0.06, 0.07, DANGER),
        (-depth / 2.0, 0.2, 0.07, mix(DANGER, LIGHT, 0.8)),
    ];
    for (offset, tooth, width, color) in lines {
        let point = |&y: &f32| {
            let side = if (y / STEP) as i32 % 2 == 0 { 1.0 } else { -1.0 };
            vec2(edge + offset + side * tooth * (0.65 + 0.35 * (y * 1.9 + time * 7.0).sin()), y)
        };
        canvas.stroke(&places.iter().map(point).collect::<Vec<_>>(), width, color);
    }
}
