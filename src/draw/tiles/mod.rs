//! Every tile that is not plain ground. Each is drawn from the map and the time, and from the game if there is one.

mod blocks;
mod goals;
mod hazards;
mod lava;
mod machines;
mod zones;

use std::sync::LazyLock;

use blinkstep::anim::{Actor, Clips, Creature, Figure, middle};
use blinkstep::level::{Cell, Level, Tile, Zone};
use blinkstep::sim::Game;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::canvas::Canvas;
use super::view::span;
use super::world::World;
use super::{creatures, figure, pickups};

/// No tile's picture, light included, reaches further than this from the tile.
const REACH: i32 = 2;

/// What the ground covers the edges of: zones, rails, lava and the exit.
pub fn behind(canvas: &mut Canvas, world: &World) {
    zones::draw(canvas, world);
    for stretch in stretches(world) {
        match stretch.tile {
            Tile::Lava => lava::draw(canvas, world, stretch),
            Tile::Exit => goals::exit(canvas, world, stretch),
            Tile::OneWay => blocks::planks(canvas, world, stretch),
            Tile::RailAcross | Tile::RailUpright | Tile::Platform => {
                stretch.cells().for_each(|cell| machines::rail(canvas, world, cell));
            }
            _ => {}
        }
    }
}

pub fn in_front(canvas: &mut Canvas, world: &World) {
    for stretch in stretches(world) {
        let one: fn(&mut Canvas, &World, Cell) = match stretch.tile {
            Tile::Barrier => hazards::barrier,
            Tile::Crumble => blocks::crumbling,
            Tile::Breakable => blocks::breakable,
            Tile::Spring => machines::spring,
            Tile::Checkpoint => goals::checkpoint,
            tile if tile.spikes().is_some() => hazards::spikes,
            Tile::BeltLeft | Tile::BeltRight => {
                machines::belt(canvas, world, stretch);
                continue;
            }
            Tile::Platform if world.play.is_none() => {
                machines::platform(canvas, world, stretch.rect());
                continue;
            }
            _ => continue,
        };
        stretch.cells().for_each(|cell| one(canvas, world, cell));
    }
    machines::moving_platforms(canvas, world);
}

/// The player, the enemies and the pickups of a map that is not being played.
pub fn at_rest(canvas: &mut Canvas, world: &World, clips: &Clips) {
    for (tile, cell) in stretches(world).flat_map(|it| it.cells().map(move |cell| (it.tile, cell))) {
        let at = middle(cell);
        upright(canvas, world, cell, |canvas| match tile {
            Tile::Gem | Tile::Crystal => {
                pickups::at_rest(canvas, clips, tile, Vec2::ZERO, world.time - 0.13 * at.x)
            }
            Tile::Walker | Tile::Bat => {
                creatures::one(canvas, &Creature::at_rest(clips, tile, Vec2::ZERO, world.time));
            }
            Tile::Start => canvas.transformed(Affine2::from_translation(vec2(-1.5, -1.5)), |canvas| {
                figure::courier(canvas, clips, &STANDING);
            }),
            _ => {}
        });
    }
}

/// The figure at rest in the tile (1, 1).
static STANDING: LazyLock<Figure> = LazyLock::new(|| {
    let mut game = Game::of(Level::read("....\n.P.E\n####").0);
    let mut actor = Actor::new(Clips::built_in(), &game);
    for _ in 0..blinkstep::sim::TICK_RATE {
        game.tick(Default::default(), &mut ());
        actor.tick(&game, &[]);
    }
    actor.figure(1.0)
});

/// What the picture of a lone tile at the origin covers.
pub fn bounds(tile: Tile) -> Rect {
    match tile {
        Tile::Start | Tile::Exit | Tile::Checkpoint => Rect::new(-0.45, -0.85, 1.9, 1.9),
        Tile::Bat | Tile::Walker => Rect::new(-0.2, -0.2, 1.4, 1.4),
        _ => Rect::new(-0.1, -0.1, 1.2, 1.2),
    }
}

/// Equal tiles side by side.
#[derive(Clone, Copy)]
struct Stretch {
    tile: Tile,
    first: Cell,
    length: i32,
}

impl Stretch {
    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |count| self.first.shifted(count, 0))
    }

    fn rect(self) -> Rect {
        Rect { w: self.length as f32, ..square(self.first) }
    }
}

fn square(cell: Cell) -> Rect {
    Rect::new(cell.x as f32, cell.y as f32, 1.0, 1.0)
}

/// `area` with this much taken from each side.
fn inset(area: Rect, by: f32) -> Rect {
    Rect::new(area.x + by, area.y + by, area.w - 2.0 * by, area.h - 2.0 * by)
}

/// The stretches in and near the view, apart from air and plain ground.
fn stretches<'a>(world: &'a World) -> impl Iterator<Item = Stretch> + 'a {
    let (columns, rows) = span(world.seen, REACH);
    rows.flat_map(move |y| {
        let mut x = columns.start;
        let end = columns.end;
        std::iter::from_fn(move || {
            let is_plain =
                |tile| matches!(tile, Tile::Air | Tile::Stone | Tile::Grass | Tile::Metal | Tile::Ice);
            let start = (x..end).find(|&x| !is_plain(world.tile(x, y)))?;
            let tile = world.tile(start, y);
            x = (start..end).find(|&x| world.tile(x, y) != tile).unwrap_or(end);
            Some(Stretch { tile, first: Cell::new(start, y), length: x - start })
        })
    })
}

fn is_flipped(world: &World, cell: Cell) -> bool {
    world.grid.zone(cell.x, cell.y) == Zone::Flip
}

/// Runs `draw` with the origin in the middle of a tile, upside down where gravity is.
fn upright(canvas: &mut Canvas, world: &World, cell: Cell, draw: impl FnOnce(&mut Canvas)) {
    let down = if is_flipped(world, cell) { Vec2::NEG_Y } else { Vec2::Y };
    canvas.transformed(Affine2::from_cols(Vec2::X, down, middle(cell)), draw);
}

/// Seconds since the tile last did something; very many if it has not.
fn since(world: &World, cell: Cell) -> f32 {
    world.play.and_then(|play| play.animation.since(cell, play.blend)).unwrap_or(1e3)
}

/// An arrowhead that points along `way`, whose length is its size.
fn chevron(canvas: &mut Canvas, tip: Vec2, way: Vec2, width: f32, color: macroquad::color::Color) {
    canvas.stroke(&[tip - way + way.perp(), tip, tip - way - way.perp()], width, color);
}
