//! What edges each material: coping, decking, turf, plate, glaze and snow on top; icicles underneath.

use std::f32::consts::{FRAC_PI_2, PI};

use blinkstep::random::Random;
use blinkstep::theme::Scenery;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::patch::{Beyond, Joint, Material, Run};
use super::{ROUND, ROUND_STEPS};
use crate::draw::canvas::{Canvas, Paint, fade, mix, turn};
use crate::draw::plants;
use crate::draw::world::{World, chance, noise};

pub fn draw(canvas: &mut Canvas, world: &World, run: &Run) {
    if run.step.x > 0 {
        // Sheared rather than turned, so that trim joins across a slope's ends and grass grows upright.
        let along = Affine2::from_cols(run.step.as_vec2(), Vec2::Y, run.start.as_vec2());
        canvas.transformed(along, |canvas| top(canvas, world, run));
    } else if run.step.x < 0 && run.faces == Beyond::Flipped {
        let upside_down = Affine2::from_cols(run.step.as_vec2(), Vec2::NEG_Y, run.start.as_vec2());
        canvas.transformed(upside_down, |canvas| top(canvas, world, run));
    } else if run.step.x < 0 && (run.material == Material::Ice || world.parts.ground == Scenery::Peaks) {
        icicles(canvas, world, run);
    } else if run.step.x == 0 && world.parts.ground == Scenery::Garden && run.material != Material::Ice {
        ivy(canvas, world, run);
    }
}

/// Each tile along a run: where it starts, and its own random stream.
fn tiles(run: &Run) -> impl Iterator<Item = (f32, Random)> {
    (0..run.length).map(|count| {
        let at = run.start + run.step * count;
        (count as f32, Random::at(at.x, at.y, 1))
    })
}

fn top(canvas: &mut Canvas, world: &World, run: &Run) {
    let palette = &world.palette;
    let (body, lit) = run.material.colors(palette);
    let tone = |share| mix(body, lit, share);
    match (run.material, world.parts.ground) {
        (Material::Grass, _) => {
            drape(canvas, run, 0.42, 0.34, 2, tone(0.26));
            drape(canvas, run, 0.24, 0.2, 3, tone(0.68));
            tufts(canvas, world, run, tone(0.85));
        }
        (Material::Stone, Scenery::Peaks) => {
            drape(canvas, run, 0.3, 0.3, 2, tone(0.25));
            drape(canvas, run, 0.2, 0.22, 2, tone(0.86));
        }
        (Material::Stone, Scenery::Depths) => {
            drape(canvas, run, 0.5, 0.3, 1, tone(0.16));
            drape(canvas, run, 0.22, 0.14, 2, tone(0.55));
        }
        (Material::Stone, Scenery::Sea) => {
            drape(canvas, run, 0.38, 0.55, 2, mix(body, palette.grass_top, 0.2));
            cap(canvas, run, 0.28, mix(body, palette.wood, 0.5));
            for (x, _) in tiles(run) {
                canvas.block(Rect::new(x + 0.48, 0.06, 0.05, 0.22), fade(palette.deep, 0.5));
                if x > 0.0 {
                    canvas.block(Rect::new(x - 0.02, 0.06, 0.05, 0.22), fade(palette.deep, 0.5));
                }
            }
        }
        (Material::Stone, _) => {
            shadow(canvas, run, 0.3, palette.deep);
            cap(canvas, run, 0.3, tone(0.27));
            for (x, mut random) in tiles(run).skip(1) {
                if random.unit() < 0.6 {
                    let x = x + random.between(-0.3, 0.3);
                    canvas.block(Rect::new(x, 0.06, 0.05, 0.25), fade(palette.deep, 0.45));
                }
            }
            if world.parts.ground == Scenery::Garden && run.step.y == 0 {
                moss(canvas, world, run);
            }
        }
        (Material::Metal, _) => {
            shadow(canvas, run, 0.36, palette.deep);
            cap(canvas, run, 0.36, tone(0.24));
            for (x, _) in tiles(run) {
                let stripe = [vec2(0.42, 0.14), vec2(0.72, 0.14), vec2(0.58, 0.3), vec2(0.28, 0.3)];
                canvas.polygon(&stripe.map(|point| point + vec2(x, 0.0)), fade(palette.deep, 0.6));
            }
        }
        (Material::Ice, _) => {
            cap(canvas, run, 0.6, Paint::vertical(0.0, fade(lit, 0.6), 0.6, fade(lit, 0.0)));
            for (x, mut random) in tiles(run) {
                let x = x + random.between(0.2, 0.45);
                canvas.line(vec2(x, 0.2), vec2(x + random.between(0.1, 0.4), 0.2), 0.05, fade(lit, 0.8));
            }
        }
    }
}

/// Where a run's ground starts and ends at this depth. A slope with nothing under it thins to a point.
fn extent(run: &Run, depth: f32) -> (f32, f32) {
    let is_sharp =
        |joint| matches!(joint, Joint::Mitre(other) if other.dot(run.normal()) < -0.5 && other.y != 0.0);
    let [start, end] = run.joints.map(|joint| if is_sharp(joint) { depth } else { 0.0 });
    (start, run.length as f32 - end)
}

/// A band along the top that follows the rounded corners.
fn cap(canvas: &mut Canvas, run: &Run, depth: f32, paint: impl Into<Paint>) {
    let length = run.length as f32;
    let (left, right) = extent(run, depth);
    let mut points = [vec2(right, depth); 2 * ROUND_STEPS + 4];
    points[1] = vec2(left, depth);
    let mut count = 2;
    for (joint, x, inwards, start) in
        [(run.joints[0], 0.0, 1.0, PI), (run.joints[1], length, -1.0, -FRAC_PI_2)]
    {
        let (radius, steps) = if joint == Joint::Round { (ROUND, ROUND_STEPS) } else { (0.0, 0) };
        for way in turn(start, FRAC_PI_2, ROUND_STEPS).take(steps + 1) {
            points[count] = vec2(x + inwards * radius, radius) + way * radius;
            count += 1;
        }
    }
    canvas.polygon(&points[..count], paint);
}

fn shadow(canvas: &mut Canvas, run: &Run, top: f32, color: Color) {
    let (left, right) = extent(run, top + 0.1);
    canvas.block(Rect::new(left, top, right - left, 0.1), fade(color, 0.4));
}

/// A soft covering whose lower edge hangs in lobes, `lobes` to a tile.
fn drape(canvas: &mut Canvas, run: &Run, depth: f32, sag: f32, lobes: i32, color: Color) {
    const CURVE: [f32; 3] = [0.0, 0.9, 0.9];
    let depth = depth.max(ROUND + 0.01);
    cap(canvas, run, depth, color);
    let count = run.length * lobes * CURVE.len() as i32;
    let point = |index: i32| {
        let lobe = index / 3;
        let part = index as usize % 3;
        let x = (lobe as f32 + [0.0, 0.28, 0.72][part]) / lobes as f32;
        let size =
            chance(run.start.x * lobes + lobe * run.step.x, run.start.y + run.step.y * (lobe / lobes), 2);
        let y = depth + sag * CURVE[part] * (0.15 + 0.6 * size * size);
        let (left, right) = extent(run, y);
        vec2(x.max(left).min(right), y)
    };
    canvas.ridge(&(0..=count).map(point).collect::<Vec<_>>(), depth - 0.05, color);
}

fn tufts(canvas: &mut Canvas, world: &World, run: &Run, color: Color) {
    for (x, mut random) in tiles(run) {
        let place = run.start.as_vec2() + run.step.as_vec2() * x;
        if noise(place * 0.45, 3) < 0.35 {
            continue;
        }
        let foot = x + random.between(0.3, 0.7);
        let sway = 0.05 * (world.time * 1.9 + place.x * 0.7).sin();
        for blade in [-1.0, 0.0, 1.0] {
            let foot = foot + blade * 0.07;
            let height = random.between(0.12, 0.3);
            let tip = vec2(foot + blade * 0.1 + sway, -height);
            canvas.polygon(&[vec2(foot - 0.05, 0.04), tip, vec2(foot + 0.05, 0.04)], color);
        }
    }
}

fn moss(canvas: &mut Canvas, world: &World, run: &Run) {
    let color = mix(world.palette.stone, world.palette.grass_top, 0.5);
    for (x, mut random) in tiles(run) {
        if noise(vec2(run.start.x as f32 + x, run.start.y as f32) * 0.6, 12) > 0.5 {
            for (middle, reach) in [(0.36, 0.3), (0.7, 0.22)] {
                canvas.dome(vec2(x + middle, 0.05), vec2(reach, random.between(0.18, 0.5)), 0.0, PI, color);
            }
        }
    }
}

/// It keeps within the wall, whose outline matters to a wall jump.
fn ivy(canvas: &mut Canvas, world: &World, run: &Run) {
    let inwards = -run.normal();
    let down = run.step.as_vec2();
    for (count, mut random) in tiles(run) {
        let at = run.start.as_vec2() + down * count;
        let growth = noise(at * vec2(1.0, 0.3), 13) - 0.42;
        for leaf in 0..(growth * 18.0).min(4.0) as usize {
            let stalk = at + down * (0.2 + 0.15 * leaf as f32) + inwards * random.between(0.1, 0.55);
            let color = mix(world.palette.stone, world.palette.grass_top, random.between(0.15, 0.42));
            plants::leaf(canvas, stalk, inwards * random.between(-0.1, 0.28) + Vec2::Y * 0.3, color);
        }
    }
}

/// Short and dim, so that nobody takes them for spikes.
fn icicles(canvas: &mut Canvas, world: &World, run: &Run) {
    let color = mix(world.palette.ice, world.palette.ice_top, 0.2);
    for (count, mut random) in tiles(run) {
        let tile = run.start.as_vec2() - vec2(count + 1.0, 0.0);
        if random.unit() < 0.55 && world.is_open(tile.x as i32, tile.y as i32) {
            let foot = tile + vec2(random.between(0.3, 0.55), 0.0);
            for (x, length) in [(0.0, random.between(0.25, 0.5)), (0.15, random.between(0.1, 0.25))] {
                let points = [vec2(x - 0.07, 0.0), vec2(x + 0.07, 0.0), vec2(x, length)];
                canvas.polygon(&points.map(|point| foot + point), fade(color, 0.8));
            }
        }
    }
}
