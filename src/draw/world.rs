//! What every part of the world's picture is drawn from.

use blinkstep::anim::{Animation, Pass};
use blinkstep::level::{Cell, Grid, Tile};
use blinkstep::random::Random;
use blinkstep::sim::Game;
use blinkstep::theme::{Colors, Parts, Theme};
use macroquad::color::Color;
use macroquad::math::{Affine2, FloatExt, Rect, Vec2};

use super::canvas::{Canvas, rgb};
use super::view::span;

pub type Palette = Colors<Color>;

/// A game, and how far a frame lies between its last two ticks.
#[derive(Clone, Copy)]
pub struct LiveGame<'a> {
    pub game: &'a Game,
    pub animation: &'a Animation,
    pub blend: f32,
}

#[derive(Clone, Copy)]
pub struct World<'a> {
    pub grid: &'a Grid,
    pub parts: Parts,
    pub variation: u8,
    /// How far through its chapter the level lies, from 0 to 1, if it says.
    pub progress: Option<f32>,
    pub palette: Palette,
    /// What is in view, in tiles.
    pub seen: Rect,
    /// Seconds, for whatever moves by itself.
    pub time: f32,
    /// Without one, everything is as it was typed.
    pub play: Option<LiveGame<'a>>,
    /// Whether the ground at the map's edge goes on beyond it.
    pub endless: bool,
    /// The column at which the map starts.
    pub origin: i32,
    /// A false wall that was entered less than this many seconds ago is drawn whole.
    pub keeps_walls: f32,
}

impl<'a> World<'a> {
    pub fn new(grid: &'a Grid, theme: &Theme, seen: Rect, time: f32) -> Self {
        Self {
            grid,
            parts: theme.parts,
            palette: theme.colors.map(rgb),
            seen,
            time,
            play: None,
            endless: true,
            origin: 0,
            keeps_walls: 0.0,
            variation: theme.variation,
            progress: theme.progress.map(|hundredths| f32::from(hundredths) / 100.0),
        }
    }

    pub fn playing(self, game: &'a Game, animation: &'a Animation, blend: f32) -> Self {
        Self { play: Some(LiveGame { game, animation, blend }), ..self }
    }

    /// The player's recent passes through dangers, newest first.
    pub fn passes(&self) -> impl Iterator<Item = Pass> {
        self.play.into_iter().flat_map(|play| play.animation.passes(play.blend))
    }

    /// Columns of an endless run that lie before the map.
    pub fn dropped(&self) -> i32 {
        /// Beyond this many columns, an `f32` is too coarse to draw with.
        const WRAP: i32 = 1 << 14;
        self.play.map_or(0, |play| -play.animation.shifted().x as i32 % WRAP)
    }

    /// A point of the map as a point of an endless run, for a tile's waves.
    pub fn place(&self, at: Vec2) -> Vec2 {
        at + Vec2::X * self.dropped() as f32
    }

    /// [`chance`] for a tile of the map, which stays the same throughout an endless run.
    pub fn chance(&self, x: i32, y: i32, salt: u64) -> f32 {
        chance(x + self.dropped(), y, salt)
    }

    /// Runs `draw` on the same world in columns that count from the start of an endless run, so that scenery and
    /// masonry do not jump when one level of it takes over from another.
    pub fn unshifted(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas, &World)) {
        let origin = self.dropped();
        let world = World { origin, seen: self.seen.offset(Vec2::X * origin as f32), ..*self };
        canvas.transformed(Affine2::from_translation(Vec2::NEG_X * origin as f32), |canvas| {
            draw(canvas, &world)
        });
    }

    /// Whether there are too many tiles in view, or too small ones, to give each a shape.
    pub fn is_distant(&self, canvas: &Canvas) -> bool {
        let tiles = self.seen.w * self.seen.h;
        let size = 1.0 / canvas.pixel();
        let is_crowded = || {
            let (columns, rows) = span(self.seen, 0);
            let shown = rows.flat_map(|y| columns.clone().map(move |x| self.grid.get(x, y)));
            shown.filter(|&tile| tile.air().is_none() && !tile.is_fixed() && tile != Tile::Lava).count()
                > 1_200
        };
        tiles > if size < 9.0 { 5_000.0 } else { 60_000.0 } || (size < 20.0 && is_crowded())
    }

    /// Whether tiles are large enough for fine detail to show, and few enough for it to be cheap.
    pub fn is_close(&self, canvas: &Canvas) -> bool {
        canvas.pixel() <= 1.0 / 9.0 && (self.seen.w * self.seen.h < 4000.0 || canvas.pixel() <= 1.0 / 16.0)
    }

    /// A back wall at the map's edge runs on past it, as ground does.
    pub fn is_indoors(&self, x: i32, y: i32) -> bool {
        let x = x - self.origin;
        if !self.endless {
            return self.grid.is_indoors(x, y);
        }
        self.grid.is_indoors(x.min(self.grid.width() - 1).max(0), y.min(self.grid.height() - 1).max(0))
    }

    /// Whether there is room here for something that is only decoration.
    pub fn is_open(&self, x: i32, y: i32) -> bool {
        let tile = self.tile(x, y);
        tile.air().is_some() || matches!(tile, Tile::Start | Tile::Walker)
    }

    /// As [`Self::tile`], but a turret and an unfound false wall are the ground that they lie in.
    #[inline]
    pub fn ground(&self, x: i32, y: i32) -> Tile {
        match self.tile(x, y) {
            Tile::FalseWall | Tile::Gem | Tile::Key | Tile::Turret => {
                self.disguise(Cell::new(x - self.origin, y))
            }
            tile => tile,
        }
    }

    fn disguise(&self, cell: Cell) -> Tile {
        let tile = self.grid.at(cell);
        let is_ground = |tile: &Tile| matches!(tile, Tile::Stone | Tile::Grass | Tile::Metal | Tile::Ice);
        let around = (1..=3).flat_map(|far| [(-far, 0), (far, 0), (0, far), (0, -far)]);
        let material = || around.map(|(x, y)| self.grid.at(cell.shifted(x, y))).find(is_ground);
        match tile {
            Tile::Turret => Tile::Metal,
            _ if self.is_hidden(cell) => material().unwrap_or(Tile::Stone),
            _ => tile,
        }
    }

    /// Whether a false wall that still looks solid covers this tile: its own, or in play a pickup that it encloses.
    pub fn is_hidden(&self, cell: Cell) -> bool {
        let Some(LiveGame { game, animation, blend }) = self.play else {
            return self.grid.at(cell) == Tile::FalseWall;
        };
        let is_whole = |cell: Cell| {
            if self.grid.at(cell) != Tile::FalseWall {
                return false;
            }
            let wall = game.stage.fixtures.first_of_group(cell);
            !game.state.props.is_gone(wall)
                || animation.since(wall, blend).is_some_and(|since| since < self.keeps_walls)
        };
        let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.shifted(x, y));
        is_whole(cell)
            || (sides.into_iter().any(is_whole)
                && sides.into_iter().all(|side| is_whole(side) || self.grid.at(side).is_fixed()))
    }

    /// The tile to draw at any place. Ground and lava run on past the map's edge, so that no map ends in mid-air.
    #[inline]
    pub fn tile(&self, x: i32, y: i32) -> Tile {
        let x = x - self.origin;
        if self.grid.contains(x, y) || !self.endless {
            return self.grid.get(x, y);
        }
        let column = x.min(self.grid.width() - 1).max(0);
        let row = y.min(self.grid.height() - 1).max(0);
        match self.grid.get(column, row) {
            Tile::BeltLeft | Tile::BeltRight | Tile::Turret => Tile::Metal,
            Tile::FalseWall => Tile::Stone,
            tile if tile.ceiling_slope() != 0 && y < row => Tile::Stone,
            tile if tile.is_fixed() || (tile == Tile::Lava && y >= row) => tile,
            tile if tile.slope() != 0 && y > row => Tile::Stone,
            tile if y == row && i32::from(tile.slope() + tile.ceiling_slope()) == (x - column).signum() => {
                Tile::Stone
            }
            _ if y > row && self.grid.get(column, row).spikes() == Some((0, -1)) => Tile::Stone,
            _ => Tile::Air,
        }
    }
}

/// A number in `0.0..1.0` that belongs to a place.
#[inline]
pub fn chance(x: i32, y: i32, salt: u64) -> f32 {
    Random::at(x, y, salt).unit()
}

/// A number in `0.0..1.0` that changes smoothly from place to place, about once a unit.
pub fn noise(at: Vec2, salt: u64) -> f32 {
    let corner = at.floor().as_ivec2();
    let part = at - at.floor();
    let eased = part * part * (3.0 - 2.0 * part);
    let row = |y| chance(corner.x, y, salt).lerp(chance(corner.x + 1, y, salt), eased.x);
    row(corner.y).lerp(row(corner.y + 1), eased.y)
}
