//! Harmless things that stand on floors and hang from ceilings. They are thin or dim and have no lit edge, so
//! that none looks like something to land on.

use std::f32::consts::PI;

use blinkstep::level::Tile;
use blinkstep::random::Random;
use blinkstep::theme::Scenery;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::patch::{Material, Run};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::plants;
use crate::draw::world::{World, chance};

pub fn draw(canvas: &mut Canvas, world: &World, run: &Run) {
    let y = run.start.y;
    let standing = run.step.x > 0;
    let left = run.start.x.min(run.end().x);
    // An ornament stands between two tiles, and no two are nearer than this.
    for x in (left + 1..left + run.length).filter(|x| x.rem_euclid(2) == 0) {
        let row = |reach: i32| if standing { y - 1 - reach } else { y + reach };
        let clear = |reach: i32| world.is_open(x - 1, row(reach)) && world.is_open(x, row(reach));
        let still = |x| !matches!(world.tile(x, row(-1)), Tile::BeltLeft | Tile::BeltRight);
        if chance(x, y, 10) > 0.48 || !(0..3).all(clear) || !still(x - 1) || !still(x) {
            continue;
        }
        let mut random = Random::at(x, y, 11);
        let side = if random.unit() < 0.5 { 1.0 } else { -1.0 };
        let foot = vec2(x as f32 + random.between(-0.15, 0.15), y as f32);
        let sway = (world.time * 1.1 + random.between(0.0, 6.0)).sin();
        canvas.transformed(Affine2::from_scale_angle_translation(vec2(side, 1.0), 0.0, foot), |canvas| {
            // Neighbours are never of one kind.
            let pick = (x / 2 + y).rem_euclid(2) as usize * 4 + random.below(4);
            let mut ornament = Ornament { canvas, world, random, sway, color: world.palette.decor };
            if standing { ornament.stand(run.material, pick) } else { ornament.hang(run.material, pick) }
        });
    }
}

/// Drawn from its foot at the origin.
struct Ornament<'a> {
    canvas: &'a mut Canvas,
    world: &'a World<'a>,
    random: Random,
    /// From -1 to 1.
    sway: f32,
    color: Color,
}

impl Ornament<'_> {
    fn stand(&mut self, material: Material, pick: usize) {
        match (self.world.scenery, pick) {
            (Scenery::Plan, _) => {}
            (Scenery::Peaks, 0..=2 | 6 | 7) => self.pine(),
            (Scenery::Peaks, 3) => self.telescope(),
            (Scenery::Garden, 0) => self.sapling(),
            (Scenery::Garden, 1..=3) => self.flowers(),
            (Scenery::Garden, 4 | 5) => plants::fern(self.canvas, Vec2::ZERO, 1.3, self.sway, self.color),
            (Scenery::Garden, _) => self.bush(),
            (_, 0..=3) if material == Material::Grass => self.bush(),
            (Scenery::City, 0) => self.aerial(),
            (Scenery::City, 1) => self.cat(),
            (Scenery::City, 2 | 3) | (Scenery::Works, 2) => self.chimney(),
            (Scenery::City, 6) => self.washing(),
            (Scenery::City, 7) => self.pot(),
            (Scenery::Works, 0 | 1) => self.valve(),
            (Scenery::Works, 3 | 6) => self.gauge(),
            (_, 4) => self.street_lamp(),
            _ => self.railing(),
        }
    }

    fn hang(&mut self, material: Material, pick: usize) {
        match (self.world.scenery, pick) {
            (Scenery::Plan, _) => {}
            (Scenery::Garden, _) => self.vines(),
            _ if material == Material::Grass => self.vines(),
            (_, 0 | 7) => self.lantern(),
            (Scenery::Works, 1..=3) => self.chain(),
            (Scenery::City, 1 | 2) => self.festoon(),
            (Scenery::City | Scenery::Works, 4 | 5) => self.cable(),
            _ => {}
        }
    }

    fn line(&mut self, from: (f32, f32), to: (f32, f32), width: f32) {
        self.canvas.line(from.into(), to.into(), width, self.color);
    }

    fn light(&mut self, at: Vec2) {
        let lamp = self.world.palette.lamp;
        self.canvas.glow(at, 1.3, fade(lamp, 0.26 + 0.015 * self.sway));
        let glass = [vec2(-0.14, -0.14), vec2(0.14, -0.14), vec2(0.09, 0.16), vec2(-0.09, 0.16)];
        self.canvas.polygon(&glass.map(|point| at + point), fade(lamp, 0.9));
        self.canvas.polygon(
            &[vec2(-0.22, -0.12), vec2(0.0, -0.32), vec2(0.22, -0.12)].map(|point| at + point),
            self.color,
        );
    }

    fn street_lamp(&mut self) {
        self.line((0.0, 0.0), (0.0, -2.1), 0.08);
        self.line((0.0, 0.0), (0.0, -0.5), 0.18);
        self.line((-0.2, -1.85), (0.2, -1.85), 0.05);
        self.light(vec2(0.0, -2.25));
    }

    fn aerial(&mut self) {
        let top = -self.random.between(1.7, 2.4);
        self.line((0.0, 0.0), (0.0, top), 0.06);
        self.line((0.5, 0.0), (0.0, top * 0.45), 0.025);
        for (drop, reach) in [(0.15, 0.25), (0.4, 0.38), (0.65, 0.5)] {
            self.line((-reach, top + drop + reach * 0.2), (reach, top + drop - reach * 0.2), 0.045);
        }
    }

    fn chimney(&mut self) {
        for (x, height) in [(-0.2, self.random.between(0.9, 1.4)), (0.2, self.random.between(0.5, 0.8))] {
            self.line((x, 0.0), (x, -height), 0.2);
            let cowl = [vec2(-0.22, -0.06), vec2(0.0, -0.26), vec2(0.22, -0.06)];
            self.canvas.polygon(&cowl.map(|point| point + vec2(x, -height)), self.color);
        }
        let rise = self.random.unit() + self.world.time * 0.16;
        for puff in 0..3 {
            let age = (rise + puff as f32 / 3.0).fract();
            let color = fade(self.world.palette.dust, 0.9 * age * (1.0 - age) * (1.0 - age));
            self.canvas.mist(vec2(-0.2 + age * age, -1.4 - 1.4 * age), Vec2::splat(0.25 + 0.5 * age), color);
        }
    }

    fn railing(&mut self) {
        for post in -2..=2 {
            let x = post as f32 * 0.32;
            self.line((x, 0.0), (x, if post % 4 == 0 || post % 2 != 0 { -0.6 } else { -0.76 }), 0.05);
        }
        self.line((-0.64, -0.6), (0.64, -0.6), 0.06);
    }

    fn cat(&mut self) {
        let body = [(-0.2, 0.0), (-0.19, -0.24), (-0.02, -0.5), (0.14, -0.48), (0.16, 0.0)];
        self.canvas.polygon(&body.map(Vec2::from), self.color);
        let head = [
            (0.08, -0.4),
            (-0.08, -0.5),
            (-0.07, -0.78),
            (0.03, -0.68),
            (0.15, -0.68),
            (0.25, -0.78),
            (0.25, -0.5),
        ];
        self.canvas.polygon(&head.map(Vec2::from), self.color);
        let flick = 0.07 * self.sway;
        let tail = [(-0.15, -0.04), (-0.36, -0.08), (-0.44, -0.24), (-0.4 + flick, -0.44)];
        self.canvas.stroke(&tail.map(Vec2::from), 0.065, self.color);
    }

    fn washing(&mut self) {
        let cord = [(-0.8, -1.3), (-0.3, -1.15), (0.3, -1.15), (0.8, -1.3)];
        self.canvas.stroke(&cord.map(Vec2::from), 0.03, self.color);
        for x in [-0.8, 0.8] {
            self.line((x, 0.0), (x, -1.4), 0.055);
        }
        for (left, right, drop) in [(-0.5, -0.1, 0.55), (0.05, 0.45, 0.38)] {
            let hem = vec2(0.1 * drop * (self.sway + 1.0), drop);
            let [a, b] = [left, right].map(|x: f32| vec2(x, -1.14 - 0.25 * x * x));
            self.canvas
                .polygon(&[a, b, b + hem, a + hem], mix(self.color, self.world.palette.dust, 0.9 - drop));
        }
    }

    fn pot(&mut self) {
        plants::fern(self.canvas, vec2(0.0, -0.3), 0.75, self.sway, self.color);
        self.canvas
            .polygon(&[(-0.14, 0.0), (-0.22, -0.38), (0.22, -0.38), (0.14, 0.0)].map(Vec2::from), self.color);
    }

    fn gauge(&mut self) {
        let dial = vec2(0.0, -self.random.between(0.9, 1.4));
        self.line((0.0, 0.0), dial.into(), 0.13);
        self.line((-0.15, -0.3), (0.15, -0.3), 0.09);
        self.canvas.circle(dial, 0.26, self.color);
        self.canvas.circle(dial, 0.18, fade(self.world.palette.dust, 0.5));
        self.line(dial.into(), (dial + Vec2::from_angle(0.7 * self.sway - 1.2) * 0.18).into(), 0.04);
    }

    fn valve(&mut self) {
        let bend = [(-0.5, 0.0), (-0.5, -0.45), (-0.3, -0.65), (0.3, -0.65), (0.5, -0.45), (0.5, 0.0)];
        self.canvas.stroke(&bend.map(Vec2::from), 0.22, self.color);
        self.line((0.0, -0.65), (0.0, -1.05), 0.07);
        self.line((-0.24, -1.05), (0.24, -1.05), 0.08);
        for x in [-0.5, 0.5] {
            self.line((x - 0.18, -0.2), (x + 0.18, -0.2), 0.08);
        }
    }

    fn telescope(&mut self) {
        for x in [-0.4, 0.05, 0.4] {
            self.line((x, 0.0), (0.0, -0.95), 0.06);
        }
        self.line((-0.5, -0.8), (0.1, -1.14), 0.13);
        self.line((0.0, -1.08), (0.65, -1.45), 0.24);
    }

    fn pine(&mut self) {
        plants::pine(self.canvas, Vec2::ZERO, self.random.between(1.4, 2.9), self.color);
    }

    fn bush(&mut self) {
        let lighter = mix(self.color, self.world.palette.grass_top, 0.14);
        for (x, radius, color) in [(0.05, 0.62, self.color), (-0.42, 0.36, lighter), (0.42, 0.3, lighter)] {
            let radii = vec2(radius, radius * self.random.between(0.95, 1.3));
            self.canvas.dome(vec2(x, 0.0), radii, PI, PI, color);
        }
    }

    fn sapling(&mut self) {
        let top = vec2(0.15 + 0.04 * self.sway, -self.random.between(1.6, 2.1));
        self.canvas.stroke(&[Vec2::ZERO, vec2(-0.04, -0.8), top], 0.12, self.color);
        let lighter = mix(self.color, self.world.palette.grass_top, 0.14);
        for (offset, radius, color) in [
            (vec2(-0.45, 0.15), 0.45, self.color),
            (vec2(0.45, 0.2), 0.4, self.color),
            (vec2(0.05, -0.2), 0.58, lighter),
        ] {
            self.canvas.circle(top + offset, radius, color);
        }
    }

    fn flowers(&mut self) {
        for x in [-0.4, 0.0, 0.35] {
            let head = vec2(x * 1.3 + 0.05 * self.sway, -self.random.between(0.4, 0.95));
            self.canvas.line(vec2(x, 0.0), head, 0.04, self.color);
            plants::leaf(self.canvas, vec2(x, -0.05), vec2(0.28, -0.25), self.color);
            self.canvas.circle(head, 0.095, fade(self.world.palette.lamp, 0.8));
        }
    }

    fn vines(&mut self) {
        let color = mix(self.color, self.world.palette.grass_top, 0.12);
        for (x, leaves) in [(-0.35, 3 + self.random.below(5)), (0.3, 2 + self.random.below(2))] {
            let at = |leaf: usize| vec2(x + 0.003 * self.sway * (leaf * leaf) as f32, leaf as f32 * 0.33);
            self.canvas.stroke(&[at(0), at(leaves / 2), at(leaves)], 0.045, color);
            for leaf in 1..=leaves {
                plants::leaf(self.canvas, at(leaf), vec2(if leaf % 2 == 0 { 0.3 } else { -0.3 }, 0.2), color);
            }
        }
    }

    fn lantern(&mut self) {
        let end = vec2(0.04 * self.sway, self.random.between(0.7, 1.5));
        self.canvas.line(Vec2::ZERO, end - vec2(0.0, 0.25), 0.04, self.color);
        self.light(end);
    }

    fn chain(&mut self) {
        let links = 4 + self.random.below(5);
        let way = vec2(0.008 * self.sway, 0.26);
        let end = way * links as f32;
        self.canvas.line(Vec2::ZERO, end, 0.05, self.color);
        for link in 0..links {
            let at = way * link as f32;
            self.canvas.block(Rect::new(at.x - 0.065, at.y, 0.13, 0.17), self.color);
        }
        self.canvas.arc(end + vec2(0.0, 0.15), 0.16, -PI / 2.0, 1.4 * PI, 0.07, self.color);
    }

    fn cable(&mut self) {
        self.canvas.stroke(&slack(0.8, self.random.between(0.5, 0.9)), 0.045, self.color);
        self.canvas.stroke(&slack(0.55, 0.3), 0.045, self.color);
    }

    /// A string of small lights.
    fn festoon(&mut self) {
        let cord = slack(0.85, 0.45);
        self.canvas.stroke(&cord, 0.03, self.color);
        for point in cord.into_iter().skip(1).step_by(2) {
            self.canvas.glow(point + Vec2::Y * 0.07, 0.3, fade(self.world.palette.lamp, 0.25));
            self.canvas.speck(point + Vec2::Y * 0.07, 0.07, self.world.palette.lamp);
        }
    }
}

/// A cord that hangs from `reach` on either side of the origin.
fn slack(reach: f32, sag: f32) -> [Vec2; 9] {
    std::array::from_fn(|index| {
        let along = index as f32 / 4.0 - 1.0;
        vec2(along * reach, sag * (1.0 - along * along))
    })
}
