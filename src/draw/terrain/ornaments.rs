//! Harmless things that stand on floors and hang from ceilings. They are thin or dim and have no lit edge, so
//! that none looks like something to land on.

use std::f32::consts::PI;

use blinkstep::level::Tile;
use blinkstep::random::Random;
use blinkstep::theme::Scenery;
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::furniture::FLAME;
use super::patch::{Material, Run};
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::interior::BAY;
use crate::draw::light::Lights;
use crate::draw::plants;
use crate::draw::world::{World, chance};

/// Where a street lamp's light is, from its foot, and about where a lantern's is.
const LAMP: Vec2 = vec2(0.0, -2.25);
const LANTERN: Vec2 = vec2(0.0, 1.1);

/// How an ornament is drawn, and where its light is if it has one.
#[derive(Clone, Copy)]
struct Kind {
    draw: fn(&mut Ornament),
    lamp: Option<Vec2>,
}

macro_rules! kind {
    ($method:ident) => {
        Some(Kind { draw: |ornament| ornament.$method(), lamp: None })
    };
    ($method:ident, $lamp:expr) => {
        Some(Kind { draw: |ornament| ornament.$method(), lamp: Some($lamp) })
    };
}

/// An ornament in its place.
pub struct Placed {
    kind: Kind,
    /// From its foot at the origin to the map.
    frame: Affine2,
    phase: f32,
    random: Random,
}

/// The ornaments along a level run.
pub fn place(world: &World, run: &Run) -> impl Iterator<Item = Placed> {
    let y = run.start.y;
    let standing = run.step.x > 0;
    let left = run.start.x.min(run.end().x);
    // An ornament stands between two tiles, and no two are nearer than this.
    (left + 1..left + run.length).filter(|x| x.rem_euclid(2) == 0).filter_map(move |x| {
        let row = |reach: i32| if standing { y - 1 - reach } else { y + reach };
        let clear = |reach: i32| world.is_open(x - 1, row(reach)) && world.is_open(x, row(reach));
        let still = |x| !matches!(world.tile(x, row(-1)), Tile::BeltLeft | Tile::BeltRight);
        if chance(x, y, 10) > 0.48 || !(0..3).all(clear) || !still(x - 1) || !still(x) {
            return None;
        }
        let scenery = world.parts.ornaments.filter(|&scenery| scenery != Scenery::Plan)?;
        let mut random = Random::at(x, y, 11);
        let side = if random.unit() < 0.5 { 1.0 } else { -1.0 };
        let foot = vec2(x as f32 + random.between(-0.15, 0.15), y as f32);
        let phase = random.between(0.0, 6.0);
        // Neighbours are never of one kind.
        let pick = (x / 2 + y).rem_euclid(2) as usize * 4 + random.below(4);
        let choose = match (standing, world.is_indoors(x - 1, row(0)) || world.is_indoors(x, row(0))) {
            // It would be in front of a window.
            (_, true) if x.rem_euclid(BAY) == 0 => return None,
            (true, _) if scenery == Scenery::Depths => standing_under_water,
            (false, _) if scenery == Scenery::Depths => hanging_under_water,
            (true, false) => standing_outdoors,
            (true, true) => standing_indoors,
            (false, false) => hanging_outdoors,
            (false, true) => hanging_indoors,
        };
        let frame = Affine2::from_scale_angle_translation(vec2(side, 1.0), 0.0, foot);
        Some(Placed { kind: choose(scenery, run.material, pick)?, frame, phase, random })
    })
}

fn standing_under_water(_: Scenery, _: Material, pick: usize) -> Option<Kind> {
    match pick {
        0 => kind!(snail),
        4 => kind!(mussel),
        5 => kind!(fern),
        _ => kind!(weed),
    }
}

fn hanging_under_water(_: Scenery, _: Material, pick: usize) -> Option<Kind> {
    if pick < 4 { kind!(kelp) } else { kind!(vines) }
}

fn standing_outdoors(scenery: Scenery, material: Material, pick: usize) -> Option<Kind> {
    match (scenery, pick) {
        (Scenery::Peaks, 0..=2 | 6 | 7) => kind!(pine),
        (Scenery::Peaks, 3) => kind!(telescope),
        (Scenery::Garden, 0) => kind!(sapling),
        (Scenery::Garden, 1..=3) => kind!(flowers),
        (Scenery::Garden, 4 | 5) => kind!(fern),
        (Scenery::Garden, _) => kind!(bush),
        (Scenery::Sea, 0) => kind!(gull),
        (_, 0..=3) if material == Material::Grass => kind!(bush),
        (Scenery::City, 0) => kind!(aerial),
        (Scenery::City, 1) => kind!(cat),
        (Scenery::City, 2 | 3) | (Scenery::Works, 2) => kind!(chimney),
        (Scenery::City, 6) => kind!(washing),
        (Scenery::City, 7) => kind!(pot),
        (Scenery::Works, 0 | 1) => kind!(valve),
        (Scenery::Works, 3 | 6) => kind!(gauge),
        (Scenery::Sea, 1) => kind!(anchor),
        (Scenery::Sea, 2) => kind!(lifebuoy),
        (Scenery::Sea, 3) => kind!(lobster_pots),
        (Scenery::Sea, 5 | 6) => kind!(bollards),
        (Scenery::Sea, 7) => kind!(pennant),
        (_, 4) => kind!(street_lamp, LAMP),
        _ => kind!(railing),
    }
}

fn standing_indoors(scenery: Scenery, material: Material, pick: usize) -> Option<Kind> {
    match (scenery, pick) {
        (_, 0..=2 | 6) if material == Material::Grass => kind!(toadstools),
        (Scenery::Works, 0 | 1) => kind!(valve),
        (Scenery::Works, 2 | 4) => kind!(anvil),
        (Scenery::Works, 3 | 6) => kind!(gauge),
        (Scenery::Garden, 0 | 7) | (Scenery::City, 7) => kind!(pot),
        (Scenery::Garden, 1 | 6) => kind!(toadstools),
        (Scenery::Peaks, 1 | 7) => kind!(globe),
        (Scenery::Peaks, 3) => kind!(telescope),
        (Scenery::City, 1) => kind!(cat),
        (Scenery::Sea, 0 | 6) => kind!(lobster_pots),
        (Scenery::City | Scenery::Peaks, 0 | 5) => kind!(bookcase),
        (Scenery::City | Scenery::Peaks, 6) => kind!(clock),
        (_, 2 | 4) => kind!(candle, FLAME),
        (_, 3) => kind!(sacks),
        (_, 5) => kind!(ladder),
        _ => kind!(barrel),
    }
}

fn hanging_outdoors(scenery: Scenery, material: Material, pick: usize) -> Option<Kind> {
    match (scenery, pick) {
        (Scenery::Garden, _) => kind!(vines),
        (Scenery::Sea, 1 | 2 | 5) => kind!(kelp),
        _ if material == Material::Grass => kind!(vines),
        (_, 0 | 7) => kind!(lantern, LANTERN),
        (Scenery::Works, 1..=3) => kind!(chain),
        (Scenery::City, 1 | 2) => kind!(festoon),
        (Scenery::City | Scenery::Works, 4 | 5) => kind!(cable),
        (Scenery::Sea, 3 | 4) => kind!(net),
        _ => None,
    }
}

fn hanging_indoors(scenery: Scenery, material: Material, pick: usize) -> Option<Kind> {
    match (scenery, pick) {
        (_, 0 | 1 | 7) => kind!(lantern, LANTERN),
        _ if material == Material::Grass => kind!(vines),
        (Scenery::Works, 2..=4) => kind!(chain),
        (Scenery::Works, _) => kind!(cable),
        (Scenery::Garden, 2 | 4) => kind!(vines),
        (Scenery::Peaks, 2 | 4 | 5) => kind!(planet),
        (Scenery::Sea, 2 | 4 | 5) => kind!(net),
        (Scenery::City, 2) => kind!(festoon),
        (_, 3 | 4) => kind!(banner),
        _ => kind!(cobweb),
    }
}

impl Placed {
    /// Where on the map it gives light, if it does.
    pub fn lamp(&self) -> Option<Vec2> {
        self.kind.lamp.map(|at| self.frame.transform_point2(at))
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, lights: &Lights) {
        let sway = (world.time * 1.1 + self.phase).sin();
        let color = lights.shine(world.palette.decor, self.frame.translation.round().as_ivec2(), 0.2);
        canvas.transformed(self.frame, |canvas| {
            (self.kind.draw)(&mut Ornament { canvas, world, random: self.random.clone(), sway, color });
        });
    }
}

/// Drawn from its foot at the origin.
pub struct Ornament<'a> {
    pub canvas: &'a mut Canvas,
    pub world: &'a World<'a>,
    pub random: Random,
    /// From -1 to 1.
    pub sway: f32,
    pub color: Color,
}

impl Ornament<'_> {
    fn fern(&mut self) {
        plants::fern(self.canvas, Vec2::ZERO, 1.3, self.sway, self.color);
    }

    pub fn line(&mut self, from: (f32, f32), to: (f32, f32), width: f32) {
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
        self.light(LAMP);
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
pub fn slack(reach: f32, sag: f32) -> [Vec2; 9] {
    std::array::from_fn(|index| {
        let along = index as f32 / 4.0 - 1.0;
        vec2(along * reach, sag * (1.0 - along * along))
    })
}
