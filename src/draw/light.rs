//! Light thrown on the ground and on back walls. It spreads from tile to tile, and ground stops it.

use std::ops::Range;

use blinkstep::anim::{Figure, ease};
use macroquad::color::Color;
use macroquad::math::{IVec2, Vec2, Vec3A, ivec2};

use super::canvas::{fade, mix};
use super::particles::{DANGER, DASH, LIGHT};
use super::tiles;
use super::view::span;
use super::world::World;

/// The share of a light that is left a tile further on.
const FALLOFF: f32 = 0.64;
/// Anything dimmer is dark, which ends the brightest light within [`MARGIN`] tiles.
const FAINTEST: f32 = 0.07;
const MARGIN: i32 = 6;

/// The light in and round the view. A source's opacity is its strength.
pub struct Lights {
    columns: Range<i32>,
    rows: Range<i32>,
    /// The column at which the map starts.
    origin: f32,
    levels: Vec<Vec3A>,
    is_ground: Vec<bool>,
    is_dark: bool,
}

impl Lights {
    /// `lamps` are in the same columns as `world`.
    pub fn new(world: &World, lamps: impl Iterator<Item = Vec2>) -> Self {
        let (columns, rows) = span(world.seen, MARGIN);
        let count = columns.len() * rows.len();
        let mut lights = Self {
            columns,
            rows,
            origin: world.origin as f32,
            levels: Vec::with_capacity(count),
            is_ground: Vec::with_capacity(count),
            is_dark: true,
        };
        lights.add_tiles(world);
        for lamp in lamps {
            lights.add(lamp - Vec2::X * lights.origin, fade(world.palette.lamp, 0.62));
        }
        lights.add_moving(world);
        if !lights.is_dark {
            lights.spread();
        }
        lights
    }

    fn add_tiles(&mut self, world: &World) {
        for y in self.rows.clone() {
            for x in self.columns.clone() {
                let light = tiles::light(world, x, y);
                self.is_dark &= light.is_none();
                self.levels.push(light.map_or(Vec3A::ZERO, level));
                self.is_ground.push(world.ground(x, y).is_fixed());
            }
        }
    }

    /// Everything that gives light and does not stay in one tile.
    fn add_moving(&mut self, world: &World) {
        let Some(play) = world.play else { return };
        let chest = |figure: &Figure| figure.transform.transform_point2(figure.skeleton.neck);
        let figure = play.animation.figure(play.blend);
        self.add(chest(&figure), fade(mix(LIGHT, DASH, 0.6 * figure.ready), 0.24 * figure.size.min(1.0)));
        for (ghost, alpha) in play.animation.ghosts(play.game.look()) {
            self.add(chest(ghost), fade(DASH, 0.85 * ease::out(alpha)));
        }
        for pass in world.passes() {
            self.add(pass.origin, fade(mix(DANGER, LIGHT, 0.4), 1.5 * pass.brightness()));
        }
        let on_map = World { origin: 0, seen: world.seen.offset(Vec2::NEG_X * self.origin), ..*world };
        tiles::moving_lights(&on_map, |at, color| self.add(at, color));
        let low = on_map.seen.point() - 3.0;
        for creature in play.animation.creatures(low, low + world.seen.size() + 6.0, play.blend) {
            self.add(creature.at, fade(DANGER, 0.4));
        }
    }

    /// A light at any point of the map.
    fn add(&mut self, at: Vec2, color: Color) {
        let at = at + Vec2::X * self.origin;
        let first = (at - 0.5).floor().as_ivec2();
        for tile in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| first + step) {
            if let Some(index) = self.index(tile).filter(|&index| !self.is_ground[index]) {
                let reaching = level(color) * FALLOFF.powf(at.distance(tile.as_vec2() + 0.5));
                self.levels[index] = self.levels[index].max(reaching);
                self.is_dark = false;
            }
        }
    }

    /// Each tile takes the brightest of its neighbours, so a lake of lava is no brighter than a pool.
    fn spread(&mut self) {
        let width = self.columns.len();
        let diagonal = FALLOFF.powf(std::f32::consts::SQRT_2);
        let mut take = |index: usize, straight: [usize; 2], slanting: [usize; 2]| {
            if !self.is_ground[index] {
                let brightest = |[one, other]: [usize; 2]| self.levels[one].max(self.levels[other]);
                let arriving = (brightest(straight) * FALLOFF).max(brightest(slanting) * diagonal);
                self.levels[index] = self.levels[index].max(arriving);
            }
        };
        let inner = || (1..self.rows.len() - 1).flat_map(|row| row * width + 1..(row + 1) * width - 1);
        for index in inner() {
            take(index, [index - 1, index - width], [index - width - 1, index - width + 1]);
        }
        for index in inner().rev() {
            take(index, [index + 1, index + width], [index + width + 1, index + width - 1]);
        }
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        let is_inside = self.columns.contains(&tile.x) && self.rows.contains(&tile.y);
        is_inside.then(|| {
            (tile.y - self.rows.start) as usize * self.columns.len() + (tile.x - self.columns.start) as usize
        })
    }

    /// The light where four tiles meet, as a colour whose opacity is its strength.
    pub fn at(&self, corner: IVec2) -> Color {
        let dark = Color::new(0.0, 0.0, 0.0, 0.0);
        let (Some(first), Some(last), false) =
            (self.index(corner - ivec2(1, 1)), self.index(corner), self.is_dark)
        else {
            return dark;
        };
        let mut sum = Vec3A::ZERO;
        let mut open = 0.0;
        for index in [first, first + 1, last - 1, last] {
            sum += self.levels[index];
            open += f32::from(!self.is_ground[index]);
        }
        let brightest = sum.max_element();
        if brightest <= FAINTEST * open {
            return dark;
        }
        Color::from_vec((sum / brightest).extend((brightest / open.max(1.0) - FAINTEST).min(1.0)))
    }

    /// `surface` at a corner, where it takes up `share` of the light.
    pub fn shine(&self, surface: Color, corner: IVec2, share: f32) -> Color {
        let light = self.at(corner);
        mix(surface, Color { a: surface.a, ..light }, light.a * share)
    }
}

fn level(color: Color) -> Vec3A {
    Vec3A::new(color.r, color.g, color.b) * color.a
}
