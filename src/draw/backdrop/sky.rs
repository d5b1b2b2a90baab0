//! The sky and what is in it.

use std::f32::consts::{PI, TAU};

use blinkstep::anim::ease;
use blinkstep::random::Random;
use blinkstep::theme::{Clouds, Flock, Motes, Stars, Sun};
use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::{Frame, depths, shadow, slots};
use crate::draw::canvas::{Canvas, Paint, fade, mix, turn};
use crate::draw::world::noise;

/// Where the sun or moon is, its radius, and how much it lights the sky.
fn orb(frame: &Frame) -> (Vec2, f32, f32) {
    let (home, radius, light) = match frame.parts.sun {
        Sun::Setting => (vec2(6.0, -2.2), 3.3, 0.42),
        Sun::Rising => (vec2(9.5, -6.0), 2.0, 0.62),
        Sun::Smoggy => (vec2(5.0, -3.6), 3.8, 0.3),
        Sun::Moon => (vec2(11.0, -6.6), 1.8, 0.3),
        Sun::Drawn => (vec2(10.0, -5.0), 3.0, 0.0),
        Sun::Low => (vec2(2.0, -1.4), 1.9, 0.55),
        Sun::Comet => return (vec2(-16.5, -5.6), 0.3, 0.22),
        Sun::None => return (vec2(0.0, -40.0), 0.0, 0.0),
    };
    if let Some(progress) = frame.progress {
        // It keeps to the left, since the landmark is on the right.
        let (first, last) = match frame.parts.sun {
            Sun::Setting | Sun::Smoggy => (vec2(0.0, -6.6), vec2(-10.0, 1.0)),
            Sun::Rising | Sun::Low => (vec2(-13.0, 0.6), vec2(-4.0, -7.6)),
            _ => (vec2(-14.0, -3.4), vec2(-1.0, -8.2)),
        };
        return (first.lerp(last, progress), radius, light);
    }
    let (across, up) = (f32::from(frame.variation % 16) / 15.0, f32::from(frame.variation / 16) / 15.0);
    (home + vec2(-18.0 * across, -1.2 * up), radius, light)
}

fn color(frame: &Frame, at: Vec2) -> Color {
    let palette = frame.palette;
    let (center, radius, light) = orb(frame);
    let down = ((at.y + 13.0) / 14.5).clamp(0.0, 1.0);
    // A curve that passes near the middle colour has no crease there.
    let upper = mix(palette.sky_top, palette.sky_middle, (down * 1.7).min(1.0));
    let lower = mix(palette.sky_middle, palette.sky_low, (down * 1.7 - 0.7).max(0.0));
    let distance = ((at - center) * vec2(0.7, 1.0)).length() / (radius + 3.0);
    let zenith = ((-at.y - 14.0) / 50.0).clamp(0.0, 0.7);
    mix(
        mix(mix(upper, lower, ease::smooth(down)), shadow(palette), zenith),
        palette.orb,
        light / (1.0 + distance * distance).powi(2),
    )
}

/// The orb's light is part of the gradient, which saves painting the sky twice.
pub fn gradient(canvas: &mut Canvas, frame: &Frame) {
    const ROWS: usize = 12;
    const COLUMNS: usize = 13;
    let (top, bottom) = (-frame.half.y.min(14.0), frame.floor(0));
    let levels = (0..=ROWS)
        .map(|row| if row == ROWS { bottom } else { top + (bottom - top) * row as f32 / ROWS as f32 });
    canvas.sheet((frame.half.y > 14.0).then_some(-frame.half.y).into_iter().chain(levels).map(|y| {
        std::array::from_fn::<_, COLUMNS, _>(|column| {
            let at = vec2(frame.half.x * (2.0 * column as f32 / (COLUMNS - 1) as f32 - 1.0), y);
            (at, color(frame, at))
        })
    }));
}

/// Everything that is behind the furthest silhouettes.
pub fn bodies(canvas: &mut Canvas, frame: &Frame) {
    let night = frame.progress.unwrap_or(0.0).powi(2);
    match frame.parts.stars {
        Stars::Few => stars(canvas, frame, -5.0 + 3.0 * night, 0.5 + 0.4 * night),
        Stars::Many => stars(canvas, frame, 1.0, 0.9),
        Stars::None => {}
    }
    if frame.parts.aurora {
        aurora(canvas, frame);
    }
    sun(canvas, frame);
    match frame.parts.clouds {
        Clouds::Streaks => streaks(canvas, frame, 1.0),
        Clouds::Heaps => billows(canvas, frame),
        Clouds::Smog => streaks(canvas, frame, 1.6),
        Clouds::Storm => {
            streaks(canvas, frame, 1.3);
            storm(canvas, frame);
        }
        Clouds::Lilies => depths::lilies(canvas, frame),
        Clouds::None => {}
    }
    match frame.parts.flock {
        Flock::Birds => birds(canvas, frame),
        Flock::Fish => depths::fish(canvas, frame),
        Flock::None => {}
    }
}

fn sun(canvas: &mut Canvas, frame: &Frame) {
    let palette = frame.palette;
    let (center, radius, _) = orb(frame);
    let sinking = |share| {
        Paint::vertical(
            center.y - radius,
            palette.orb,
            center.y + radius,
            mix(palette.orb, palette.sky_low, share),
        )
    };
    match frame.parts.sun {
        Sun::None => {}
        Sun::Setting => canvas.circle(center, radius, sinking(0.7)),
        Sun::Rising => canvas.circle(center, radius, sinking(0.3)),
        Sun::Smoggy => canvas.circle(center, radius, sinking(1.0)),
        Sun::Low => canvas.circle(center, radius, sinking(0.8)),
        Sun::Moon => {
            canvas.circle(center, radius, sinking(0.25));
            for (x, y, size) in
                [(-0.35, -0.3, 0.24), (0.3, 0.25, 0.3), (-0.3, 0.45, 0.13), (0.35, -0.45, 0.11)]
            {
                canvas.circle(center + vec2(x, y) * radius, size * radius, fade(palette.sky_low, 0.2));
            }
        }
        Sun::Comet => comet(canvas, center, radius, palette.orb),
        Sun::Drawn => {
            let pencil = fade(palette.orb, 0.3);
            canvas.ring(center, radius, 0.06, pencil);
            canvas.ring(center, radius * 0.62, 0.03, pencil);
            for tick in 0..24 {
                let way = Vec2::from_angle(tick as f32 * TAU / 24.0);
                let inner = if tick % 6 == 0 { 0.0 } else { 1.06 };
                canvas.line(center + way * radius * inner, center + way * radius * 1.18, 0.03, pencil);
            }
        }
    }
}

/// A broad tail that curves, and a thin straight one.
fn comet(canvas: &mut Canvas, head: Vec2, radius: f32, light: Color) {
    for (end, bend, width) in [(vec2(13.0, -9.0), 4.0, 3.0), (vec2(9.0, -9.5), 0.0, 0.9)] {
        let across = end.perp().normalize();
        canvas.sheet([(0.0, 0.9), (0.06, 0.6), (0.2, 0.38), (0.45, 0.2), (0.7, 0.1), (1.0, 0.0)].map(
            |(share, strength)| {
                let middle = head + end * share + across * bend * share * share;
                let half = radius + width * f32::powf(share, 0.7);
                [(-1.0, 0.0), (-0.35, 1.0), (0.35, 1.0), (1.0, 0.0)]
                    .map(|(side, lit)| (middle + across * side * half, fade(light, strength * lit)))
            },
        ));
    }
    canvas.glow(head, radius * 6.0, fade(light, 0.5));
    canvas.circle(head, radius, light);
}

/// The stars thin out towards the level `lowest`.
fn stars(canvas: &mut Canvas, frame: &Frame, lowest: f32, brightness: f32) {
    let height = frame.half.y + lowest;
    for (x, mut random) in slots(-frame.half.x, frame.half.x, (7.0 / height.max(1.0)).max(0.15), 0.0, 50) {
        let up = random.unit().sqrt();
        let twinkle = 0.75 + 0.25 * (frame.time * random.between(0.6, 2.0) + x * 9.0).sin();
        let size = 0.03 + 0.045 * random.unit().powi(3);
        let at = vec2(x + random.unit(), lowest - up * height);
        canvas.speck(at, size, fade(frame.palette.mote, brightness * up * twinkle));
    }
}

/// Where each cloud is now, with its own random stream.
fn drifting(frame: &Frame, spacing: f32) -> impl Iterator<Item = (Vec2, Random)> {
    let drift = frame.scroll.x * 0.03 + frame.time * 0.1;
    slots(drift - frame.half.x, drift + frame.half.x, spacing, 12.0, 51).map(move |(x, random)| {
        // Steps of the golden ratio keep neighbours at different heights.
        let level = ((x / spacing).round() * 0.382 + 0.45).rem_euclid(1.0);
        (vec2(x - drift, -9.2 + 7.0 * level), random)
    })
}

/// Long clouds that taper to nothing, so that none looks like a ledge.
fn streaks(canvas: &mut Canvas, frame: &Frame, size: f32) {
    for (at, mut random) in drifting(frame, 7.0 * size.sqrt()) {
        let half = random.between(3.5, 6.0) * size;
        for (drop, share) in [(0.0, 1.0), (0.5 * size, 0.6)] {
            let middle = at + vec2(drop * random.between(-6.0, 6.0), drop);
            let peak = random.between(-0.4, 0.4);
            let height = random.between(0.45, 0.7) * share * size;
            let lit = mix(
                frame.palette.cloud,
                frame.palette.orb,
                0.5 / (1.0 + 0.03 * middle.distance_squared(orb(frame).0)),
            );
            canvas.sheet((-7..=7).map(|step| {
                let along = step as f32 / 7.0;
                let bulk = (1.0 - along * along).powi(2) * (1.0 + peak * (along * 5.0).sin());
                let x = middle.x + along * half * share;
                let pixel = frame.pixel;
                let top = middle.y - height * bulk;
                let bottom = middle.y + 0.15 * height * bulk;
                let opacity = (bulk * 5.0).min(1.0);
                let lanes = [
                    (top - pixel, lit, 0.0),
                    (top, frame.palette.cloud, 0.3),
                    (bottom, lit, 0.62),
                    (bottom + pixel, lit, 0.0),
                ];
                lanes.map(|(y, color, strength)| (vec2(x, y), fade(color, strength * opacity)))
            }));
        }
    }
}

/// Heaped clouds that melt into the sky below.
fn billows(canvas: &mut Canvas, frame: &Frame) {
    /// Where one lobe meets the next.
    const CLEFTS: [(f32, f32); 6] =
        [(-3.6, 0.0), (-2.3, -0.75), (-0.9, -1.45), (1.2, -1.3), (2.5, -0.6), (3.7, 0.0)];
    for (at, mut random) in drifting(frame, 11.0) {
        let size = random.between(0.8, 1.25);
        let base = at + Vec2::Y;
        let clefts = CLEFTS.map(|(x, y)| base + vec2(x + random.between(-0.2, 0.2), y) * size);
        let lobes = clefts.windows(2).flat_map(|pair| {
            let middle = pair[0].midpoint(pair[1]);
            let half = (pair[1] - pair[0]) / 2.0;
            turn(PI * 1.2, PI * 0.6, 6)
                .take(6)
                .map(move |way| middle + (half * way.x + half.perp() * (way.y + 0.588)) / 0.809)
        });
        let paint = Paint::vertical(
            base.y - 2.2 * size,
            fade(frame.palette.cloud, 0.6),
            base.y,
            fade(frame.palette.cloud, 0.0),
        );
        canvas.ridge(&lobes.chain([clefts[5]]).collect::<Vec<_>>(), base.y + 0.01, paint);
    }
}

/// Banks of cloud that hang from the top of the sky. They lift as the chapter goes on.
fn storm(canvas: &mut Canvas, frame: &Frame) {
    const LOBE: f32 = 3.6;
    let lifted = 3.0 * frame.progress.unwrap_or(0.3);
    for (bank, level) in [-4.4, -6.4].into_iter().enumerate() {
        let drift = frame.scroll.x * 0.03 + frame.time * (0.2 + 0.15 * bank as f32) + 17.0 * bank as f32;
        let hem = |x: f32| {
            let lobe = (x / LOBE * PI + 1.5 * noise(vec2(x * 0.2, 0.0), 55)).sin().abs();
            level - lifted + 0.9 * lobe - 3.0 * noise(vec2(x * 0.11, bank as f32), 54)
        };
        let color = mix(frame.palette.cloud, frame.palette.sky_top, 0.5 * bank as f32);
        let lit = mix(color, frame.palette.haze, 0.3);
        canvas.sheet(slots(drift - frame.half.x, drift + frame.half.x, 0.5, 0.5, 0).map(|(x, _)| {
            let lanes =
                [(-2.4, color, 0.0), (-0.5, color, 0.7), (0.0, lit, 0.75), (1.5 * frame.pixel, lit, 0.0)];
            lanes.map(|(down, color, opacity)| (vec2(x - drift, hem(x) + down), fade(color, opacity)))
        }));
    }
}

/// Steep and faint, so that nobody takes it for wind. It thins as the chapter goes on.
pub fn rain(canvas: &mut Canvas, frame: &Frame) {
    const WAY: Vec2 = vec2(-0.22, 1.0);
    let size = 2.0 * frame.half + 2.0;
    for number in 0..(90.0 - 78.0 * frame.progress.unwrap_or(0.3)) as i32 {
        let mut random = Random::at(number, 0, 56);
        let home = vec2(random.unit(), random.unit()) * size;
        let near = random.between(0.5, 1.0);
        let moved = (WAY * 17.0 * frame.time + vec2(-frame.scroll.x, frame.scroll.y) * 0.8) * near;
        let at = (home + moved).rem_euclid(size) - size / 2.0;
        canvas.line(at, at - WAY * 0.9 * near, 0.035, fade(frame.palette.mote, 0.24 * near));
    }
}

/// Shafts of light, in front of the furthest layers.
pub fn shafts(canvas: &mut Canvas, frame: &Frame) {
    if frame.parts.sun == Sun::None { shafts_from_above(canvas, frame) } else { sunbeams(canvas, frame) }
}

fn shafts_from_above(canvas: &mut Canvas, frame: &Frame) {
    const SLANT: f32 = 0.28;
    let drift = frame.scroll.x * 0.12;
    for (x, mut random) in slots(drift - frame.half.x, drift + frame.half.x, 6.5, 9.0, 58) {
        let middle = x - drift + random.between(-2.0, 2.0) + 0.4 * (frame.time * 0.3 + x).sin();
        let half = random.between(0.4, 1.3);
        let strength = 0.11 + 0.05 * (frame.time * 0.5 + x).sin();
        canvas.sheet([(-14.0, 0.0), (-9.0, strength), (random.between(2.0, 7.0), 0.0)].map(
            |(y, strength)| {
                [(-1.0, 0.0), (-0.6, 1.0), (1.0, 0.0)].map(|(side, share)| {
                    let across = side * half * (1.7 + 0.06 * y);
                    (vec2(middle + SLANT * y + across, y), fade(frame.palette.orb, strength * share))
                })
            },
        ));
    }
}

fn sunbeams(canvas: &mut Canvas, frame: &Frame) {
    let sun = orb(frame).0;
    let light = frame.palette.orb;
    for (angle, spread) in [(1.72, 0.05), (2.05, 0.08), (2.36, 0.04), (2.6, 0.06)] {
        let strength = 0.13 + 0.04 * (frame.time * 0.4 + angle * 9.0).sin();
        let angle = if sun.x < 0.0 { PI - angle } else { angle };
        canvas.sheet([(2.0, 0.0), (6.0, strength), (17.0, 0.0)].map(|(reach, strength)| {
            [(-1.0, 0.0), (-0.75, 1.0), (1.0, 0.0)].map(|(side, share)| {
                (sun + Vec2::from_angle(angle + side * spread) * reach, fade(light, strength * share))
            })
        }));
    }
}

fn birds(canvas: &mut Canvas, frame: &Frame) {
    let lead = (frame.time * 0.7 - frame.scroll.x * 0.05 + 38.0).rem_euclid(90.0) - 45.0;
    for (number, (x, y)) in
        [(0.0, 0.0), (-0.9, -0.45), (-1.2, 0.4), (-2.1, -0.75), (-2.6, 0.6)].into_iter().enumerate()
    {
        let at = vec2(lead + x, -5.0 + y);
        let flap = 0.06 + 0.08 * (frame.time * 6.0 + number as f32 * 1.7).sin();
        canvas.stroke(
            &[at + vec2(-0.2, -flap), at, at + vec2(0.2, -flap)],
            0.05,
            fade(frame.palette.near, 0.75),
        );
    }
}

fn aurora(canvas: &mut Canvas, frame: &Frame) {
    let time = frame.time;
    let green = frame.palette.cloud;
    for (level, phase, strength) in [(-4.4, 0.0, 0.5), (-7.2, 2.4, 0.3)] {
        canvas.sheet(slots(-frame.half.x - 1.0, frame.half.x, 0.8, 0.8, 0).map(|(x, _)| {
            let phase = phase + f32::from(frame.variation);
            let hem = level
                + 1.3 * (x * 0.17 + phase + time * 0.07).sin()
                + 0.45 * (x * 0.47 - time * 0.13 + phase).sin();
            let rays = noise(vec2(x * 0.9 + time * 0.15, phase), 52);
            let light =
                strength * (0.45 + 0.55 * rays) * (0.55 - 0.45 * (x * 0.12 + phase * 0.6 + 0.2).sin());
            let lanes = [
                (-0.3, green, 0.0),
                (0.0, green, 1.0),
                (1.1, green, 0.4),
                (2.2 + 1.0 * rays, frame.palette.flip, 0.0),
            ];
            lanes.map(|(up, color, share)| (vec2(x + 0.2 * up, hem - up), fade(color, light * share)))
        }));
    }
}

/// Dust, pollen, sparks, snow or bubbles, each speck at its own distance.
pub fn motes(canvas: &mut Canvas, frame: &Frame) {
    let (count, wind, opacity) = match frame.parts.motes {
        Motes::Dust => (22, vec2(0.35, -0.08), 0.4),
        Motes::Pollen => (34, vec2(-0.25, 0.12), 0.6),
        Motes::Sparks => (34, vec2(0.4, -1.1), 0.6),
        Motes::Snow => (70, vec2(-0.7, 1.3), 0.6),
        Motes::Bubbles => (30, vec2(0.1, -1.5), 0.55),
        Motes::None => return,
    };
    let size = 2.0 * frame.half + 1.0;
    for number in 0..count {
        let mut random = Random::at(number, 0, 53);
        let home = vec2(random.unit(), random.unit()) * size;
        let near = random.between(0.4, 1.0);
        let beat = frame.time * random.between(0.5, 1.1) + number as f32;
        let moved = (wind * frame.time + vec2(-frame.scroll.x, frame.scroll.y) * 0.8) * near
            + 0.35 * vec2(beat.sin(), (beat * 0.7).cos());
        let at = (home + moved).rem_euclid(size) - size / 2.0;
        let color = fade(frame.palette.mote, opacity * near * (0.7 + 0.3 * beat.cos()));
        if frame.parts.motes == Motes::Bubbles {
            let radius = 0.06 + 0.16 * near * near;
            canvas.ring(at, radius, 0.035, color);
            canvas.speck(at - 0.35 * radius, 0.2 * radius, color);
        } else {
            canvas.speck(at, 0.07 * near, color);
        }
    }
}
