//! Dust, sparks, rings and rubble.

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use blinkstep::anim::{Animation, Particle, Shape, Tint, ease};
use blinkstep::theme;

use super::canvas::{Canvas, fade, mix, rgb};

pub(super) const LIGHT: Color = rgb(0xfffaf0);
pub(super) const INK: Color = rgb(0x1c1030);
pub(super) const DASH: Color = rgb(theme::DASH);
pub(super) const GOLD: Color = rgb(theme::GOAL);
pub(super) const DANGER: Color = rgb(theme::DANGER);

/// Draws an animation's particles, in tiles. `dust` and `rubble` are the theme's colours for them.
pub fn draw(canvas: &mut Canvas, animation: &Animation, blend: f32, dust: Color, rubble: Color) {
    for particle in animation.particles().iter(blend) {
        let color = match particle.tint {
            Tint::Dust => dust,
            Tint::Rubble => rubble,
            Tint::Light => LIGHT,
            Tint::Dash => DASH,
            Tint::Gold => GOLD,
            Tint::Danger => DANGER,
            Tint::Torn => torn(particle.age + 0.12 * particle.seed),
        };
        one(canvas, &particle, color);
    }
}

fn torn(age: f32) -> Color {
    let heated = mix(DANGER, LIGHT, ease::smooth((age - 0.1) / 0.25));
    mix(heated, DASH, ease::smooth((age - 0.35) / 0.25))
}

fn one(canvas: &mut Canvas, particle: &Particle, color: Color) {
    let Particle { at, heading, size, age, seed, .. } = *particle;
    // Things shrink away instead of fading, which keeps the flat, printed look.
    let left = 1.0 - age * age;
    match particle.shape {
        Shape::Puff => {
            let swell = 0.45 + 0.55 * ease::out(age * 5.0);
            canvas.circle(at, size * swell * left, fade(color, 0.95 - 0.3 * age));
        }
        Shape::Streak => {
            let (along, across) = (heading * size * (1.0 - 0.6 * age), heading.perp() * 0.04 * left);
            let thickest = at + along * 0.5;
            canvas.polygon(&[at + along, thickest + across, at - along, thickest - across], color);
        }
        Shape::Ring => ring(canvas, at, size, age, color),
        Shape::Hoop => {
            let side_on = Affine2::from_cols(heading * 0.45, heading.perp(), at);
            canvas.transformed(side_on, |canvas| ring(canvas, Vec2::ZERO, size, age, color));
        }
        Shape::Shard => {
            let turn = Vec2::from_angle(seed * (3.0 + 9.0 * age)) * size * (1.0 - age.powi(4));
            let corners = [vec2(1.0, 0.1), vec2(0.2, 0.8), vec2(-0.9, 0.4), vec2(-0.3, -0.8)];
            canvas.polygon(&corners.map(|corner| at + turn.rotate(corner)), color);
        }
        Shape::Star => {
            let reach = size * left * (0.8 + 0.2 * (age * 14.0 + seed * 3.0).sin());
            star(canvas, at, reach, color);
        }
        Shape::Spark => {
            let radius = size * left;
            let tail =
                at - heading * (2.0 * radius + 26.0 * size * (1.0 - age).powi(3) * ease::out(age * 12.0));
            let across = heading.perp() * radius;
            canvas.glow(at, radius * 4.5, fade(color, 0.3));
            canvas.polygon(&[at + heading * radius * 1.6, at + across, tail, at - across], color);
        }
        Shape::Orb => {
            canvas.glow(at, size * left * 3.0, fade(color, 0.3));
            canvas.circle(at, size * left, color);
        }
    }
}

fn ring(canvas: &mut Canvas, center: Vec2, radius: f32, age: f32, color: Color) {
    let width = 0.14 * radius.sqrt() * (1.0 - ease::out(age));
    canvas.ring(center, radius * (0.3 + 0.7 * ease::out(ease::out(age))), width, color);
}

/// A four-pointed glint.
pub(super) fn star(canvas: &mut Canvas, at: Vec2, reach: f32, color: Color) {
    for arm in [Vec2::X * reach, Vec2::Y * reach] {
        let waist = arm.perp() * 0.26;
        canvas.polygon(&[at + arm, at + waist, at - arm, at - waist], color);
    }
}
