//! Spikes and barriers: pink and jagged, and passable in a dash.

use blinkstep::anim::middle;
use blinkstep::level::Cell;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::square;
use crate::draw::canvas::{Canvas, Paint, fade, mix};
use crate::draw::particles::{DANGER, INK, LIGHT};
use crate::draw::parting;
use crate::draw::world::World;

pub fn spikes(canvas: &mut Canvas, world: &World, cell: Cell) {
    const HEIGHT: f32 = 0.64;
    let Some((x, y)) = world.grid.at(cell).spikes() else { return };
    let way = vec2(x as f32, y as f32);
    let across = vec2(y.abs() as f32, x.abs() as f32);
    // A glint runs along a bed now and then.
    let glint =
        ((world.time * 1.7 - (world.dropped() + cell.x + cell.y) as f32 * 0.35).sin() * 8.0 - 7.0).max(0.0);
    let frame = Affine2::from_cols(across, way, middle(cell) - way * 0.5);
    canvas.transformed(frame, |canvas| {
        for x in [-0.25, 0.25] {
            // A pass lays each tooth flat along its path, or to either side of one that comes head on.
            let root = frame.transform_point2(vec2(x, 0.3));
            let (lean, heat) = parting::nearest(world, root).map_or((0.0, 0.0), |(pass, parting)| {
                let aside = (root - pass.origin).dot(across).signum() * pass.way.dot(way).powi(2);
                (
                    (pass.way.dot(across) + aside).clamp(-1.0, 1.0)
                        * (0.4 * parting.open + 0.6 * parting.sway),
                    parting.heat,
                )
            });
            let tip = |height: f32| vec2(x, 0.0) + Vec2::from_angle(-0.9 * lean).rotate(Vec2::Y * height);
            let tooth = |reach: f32, height: f32| [tip(height), vec2(x - reach, 0.0), vec2(x + reach, 0.0)];
            let lit = mix(DANGER, LIGHT, 0.8 * heat);
            canvas.polygon(&tooth(0.31, HEIGHT + 0.17), INK);
            canvas.polygon(
                &tooth(0.23, HEIGHT),
                Paint::linear(vec2(x, 0.0), mix(DANGER, INK, 0.12), tip(HEIGHT), lit),
            );
            canvas.polygon(
                &[tip(HEIGHT), vec2(x + 0.03, 0.0), vec2(x + 0.23, 0.0)],
                mix(lit, LIGHT, 0.5 + 0.3 * glint),
            );
        }
        canvas.rect(Rect::new(-0.5, -0.02, 1.0, 0.11), mix(DANGER, INK, 0.6));
    });
}

/// A curtain of lightning between two emitters.
pub fn barrier(canvas: &mut Canvas, world: &World, cell: Cell) {
    let joins = |x: i32, y: i32| world.grid.at(cell.shifted(x, y)) == world.grid.at(cell);
    let level = (joins(-1, 0) || joins(1, 0)) && !joins(0, -1) && !joins(0, 1);
    // Drawn as if upright: x across the curtain and y along it.
    let (across, along) = if level { (Vec2::Y, Vec2::X) } else { (Vec2::X, Vec2::Y) };
    let open = |way: Vec2| !joins(way.x as i32, way.y as i32);
    let edge = |way: Vec2| if open(way) { 0.36 } else { 0.5 };
    let left = -edge(-across);
    let right = edge(across);
    let place = world.place(middle(cell)).dot(along);
    let frame = Affine2::from_cols(across, along, middle(cell));
    let curtain = |canvas: &mut Canvas| {
        canvas.block(Rect::new(left, -0.5, right - left, 1.0), fade(mix(DANGER, INK, 0.72), 0.76));
        for (side, x) in [(-1.0, left), (1.0, right)].into_iter().filter(|&(side, _)| open(across * side)) {
            let lanes = [(-0.22, 0.0), (0.0, 0.55), (0.1, 0.22), (0.45, 0.0)];
            canvas.sheet(
                [-0.5, 0.5].map(|y| lanes.map(|(out, light)| (vec2(x + side * out, y), fade(DANGER, light)))),
            );
            // The edge is a saw whose teeth run along it, which no wall does.
            let shift = (world.time * 2.5 * side).rem_euclid(1.0);
            let tooth = |y: f32| {
                vec2(x + side * (0.07 - 0.14 * ((y * 4.0 - 2.0 * shift).rem_euclid(2.0) - 1.0).abs()), y)
            };
            let corner = |count: f32| (-0.5 + (count + (2.0 * shift).fract()) / 4.0).clamp(-0.499, 0.499);
            let saw = [-0.51, corner(0.0), corner(1.0), corner(2.0), corner(3.0), 0.51].map(tooth);
            canvas.stroke(&saw, 0.08, DANGER);
        }
        let bolt = [-0.5, -0.25, 0.0, 0.25, 0.5].map(|y: f32| {
            let zig = if (y * 4.0) as i32 % 2 == 0 { 0.16 } else { -0.16 };
            vec2(zig * (0.55 + 0.45 * ((place + y) * 2.3 + world.time * 7.0).sin()), y)
        });
        canvas.stroke(&bolt, 0.075, mix(DANGER, LIGHT, 0.8));
    };
    parting::open(canvas, world, square(cell), |canvas| canvas.transformed(frame, curtain));
    canvas.transformed(frame, |canvas| {
        for end in [-1.0, 1.0].into_iter().filter(|&end| open(along * end)) {
            let (from, to) = ((left - 0.1).max(-0.5), (right + 0.1).min(0.5));
            let housing = Rect::new(from, end * 0.42 - 0.09, to - from, 0.18);
            canvas.rect(housing, mix(world.palette.metal, world.palette.metal_top, 0.2));
            canvas.line(vec2(left, end * 0.31), vec2(right, end * 0.31), 0.08, mix(DANGER, LIGHT, 0.45));
        }
    });
}
