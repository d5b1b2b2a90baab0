//! Every tile that is not plain ground. Each is drawn from the map and the time, and from the game if there is one.

mod blocks;
mod doors;
mod drones;
mod false_walls;
mod goals;
mod hazards;
mod lava;
mod machines;
mod pulses;
mod shutters;
mod signs;
mod sparks;
mod tide;
mod turrets;
mod veils;
mod zones;

pub use false_walls::fading as fading_walls;
pub use tide::draw as tide;

use std::sync::LazyLock;

use blinkstep::anim::{Actor, Clips, Creature, Figure, middle};
use blinkstep::level::{Cell, Level, Tile, Zone};
use blinkstep::sim::fixed::{self, to_f32};
use blinkstep::sim::{Game, Platform, TICK_RATE, seconds};
use macroquad::color::Color;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::canvas::{Canvas, fade};
use super::particles::{DANGER, GOLD};
use super::view::span;
use super::world::{LiveGame, World};
use super::{creatures, figure, pickups};

/// No tile's picture, light included, reaches further than this from the tile.
const REACH: i32 = 2;

/// How one kind of tile is drawn, in each of the passes over a map.
#[derive(Clone, Copy)]
struct Picture {
    /// Before the ground, which covers its edges.
    behind: Layer,
    in_front: Layer,
    /// For something that moves or is taken in play, when the map is not being played. The origin is the middle of its tile.
    at_rest: Option<fn(&mut Canvas, &World, &Clips, Cell)>,
    /// The light that it throws on what is near, whose opacity is its strength.
    light: Option<fn(&World, Cell) -> Color>,
    /// What a lone tile at the origin covers, for its icon.
    bounds: Rect,
}

#[derive(Clone, Copy)]
enum Layer {
    Empty,
    EachTile(fn(&mut Canvas, &World, Cell)),
    /// Equal tiles side by side are drawn as one thing.
    Joined(fn(&mut Canvas, &World, Stretch)),
}

fn picture(tile: Tile) -> Picture {
    use Layer::{EachTile, Empty, Joined};
    use Tile::*;
    let blank = Picture {
        behind: Empty,
        in_front: Empty,
        at_rest: None,
        light: None,
        bounds: Rect::new(-0.1, -0.1, 1.2, 1.2),
    };
    let wide = Picture { bounds: Rect::new(-0.2, -0.2, 1.4, 1.4), ..blank };
    let tall = Picture { bounds: Rect::new(-0.45, -0.85, 1.9, 1.9), ..blank };
    match tile {
        // Ground is drawn by `terrain`, and zones by `zones`, since both depend on their neighbours.
        Stone | Grass | Metal | Ice | SlopeRight | SlopeLeft | CeilingRight | CeilingLeft => blank,
        Air | Indoors | WindLeft | WindRight | WindUp | Flip => blank,
        OneWay => Picture { behind: Joined(blocks::planks), ..blank },
        Start => Picture { at_rest: Some(player_at_rest), ..tall },
        Exit => Picture { behind: Joined(goals::exit), light: Some(|_, _| fade(GOLD, 0.6)), ..tall },
        Checkpoint => Picture { in_front: EachTile(goals::checkpoint), ..tall },
        Gem | Crystal => Picture { at_rest: Some(pickup_at_rest), ..blank },
        Walker | Bat => Picture { at_rest: Some(creature_at_rest), ..wide },
        Platform => Picture {
            behind: EachTile(machines::rail),
            in_front: Joined(machines::platform_at_rest),
            ..blank
        },
        RailAcross | RailUpright => Picture { behind: EachTile(machines::rail), ..blank },
        SpikesUp | SpikesDown | SpikesLeft | SpikesRight => {
            Picture { in_front: EachTile(hazards::spikes), ..blank }
        }
        Barrier => {
            Picture { in_front: EachTile(hazards::barrier), light: Some(|_, _| fade(DANGER, 0.7)), ..blank }
        }
        Lava => Picture { behind: Joined(lava::draw), light: Some(lava::light), ..blank },
        Crumble => Picture { in_front: EachTile(blocks::crumbling), ..blank },
        Breakable => Picture { in_front: EachTile(blocks::breakable), ..blank },
        Spring => Picture { in_front: EachTile(machines::spring), ..blank },
        BeltLeft | BeltRight => Picture { in_front: Joined(machines::belt), ..blank },
        Spark => Picture { in_front: EachTile(sparks::draw), light: Some(sparks::light), ..wide },
        Veil => Picture { behind: Joined(veils::draw), light: Some(|_, _| fade(DANGER, 0.4)), ..blank },
        ShutterA | ShutterB => Picture { in_front: EachTile(shutters::draw), ..blank },
        PulseA | PulseB => Picture { in_front: EachTile(pulses::draw), light: Some(pulses::light), ..blank },
        Drone => Picture { behind: EachTile(machines::rail), in_front: EachTile(drones::at_rest), ..wide },
        Turret => Picture { in_front: EachTile(turrets::draw), ..wide },
        Key => Picture { in_front: EachTile(doors::key_in_place), ..blank },
        Door => Picture { behind: EachTile(doors::door), ..blank },
        Sign => Picture { in_front: EachTile(signs::draw), ..tall },
        FalseWall => {
            Picture { behind: EachTile(false_walls::recess), in_front: EachTile(false_walls::crack), ..blank }
        }
    }
}

impl Layer {
    fn draw(self, canvas: &mut Canvas, world: &World, stretch: Stretch) {
        match self {
            Self::Empty => {}
            Self::EachTile(draw) => stretch.cells().for_each(|cell| draw(canvas, world, cell)),
            Self::Joined(draw) => draw(canvas, world, stretch),
        }
    }
}

/// What the ground covers the edges of: zones, rails, lava and the exit.
pub fn behind(canvas: &mut Canvas, world: &World) {
    zones::draw(canvas, world);
    for stretch in stretches(world) {
        picture(stretch.tile).behind.draw(canvas, world, stretch);
    }
}

pub fn in_front(canvas: &mut Canvas, world: &World) {
    for stretch in stretches(world) {
        picture(stretch.tile).in_front.draw(canvas, world, stretch);
    }
    machines::moving_platforms(canvas, world);
    drones::in_flight(canvas, world);
    turrets::bolts(canvas, world);
    doors::carried_keys(canvas, world);
}

/// The player, the enemies and the pickups of a map that is not being played.
pub fn at_rest(canvas: &mut Canvas, world: &World, clips: &Clips) {
    for stretch in stretches(world) {
        let Some(draw) = picture(stretch.tile).at_rest else { continue };
        for cell in stretch.cells() {
            upright(canvas, world, cell, |canvas| draw(canvas, world, clips, cell));
        }
    }
}

/// The light that the tile at a place in `world` throws.
pub fn light(world: &World, x: i32, y: i32) -> Option<Color> {
    picture(world.tile(x, y)).light.map(|light| light(world, Cell::new(x - world.origin, y)))
}

/// Hands `add` the place and the light of each thing in view that has left its tile.
pub fn moving_lights(world: &World, mut add: impl FnMut(Vec2, Color)) {
    drones::flying(world).for_each(|(at, _)| add(at, fade(DANGER, 0.55)));
    turrets::flying(world, |bolt| add(bolt.frame.translation, fade(DANGER, 0.45)));
}

fn pickup_at_rest(canvas: &mut Canvas, world: &World, clips: &Clips, cell: Cell) {
    let seconds = world.time - 0.13 * middle(cell).x;
    pickups::at_rest(canvas, clips, world.grid.at(cell), Vec2::ZERO, seconds);
}

fn creature_at_rest(canvas: &mut Canvas, world: &World, clips: &Clips, cell: Cell) {
    creatures::one(canvas, &Creature::at_rest(clips, world.grid.at(cell), Vec2::ZERO, world.time));
}

fn player_at_rest(canvas: &mut Canvas, _: &World, clips: &Clips, _: Cell) {
    canvas.transformed(Affine2::from_translation(vec2(-1.5, -1.5)), |canvas| {
        figure::in_color(canvas, clips, &STANDING.standing_as(clips));
    });
}

/// The figure at rest in the tile (1, 1).
static STANDING: LazyLock<Figure> = LazyLock::new(|| {
    let mut game = Game::of(Level::read("....\n.P.E\n####").0);
    let mut actor = Actor::new(Clips::built_in(), &game);
    for _ in 0..TICK_RATE {
        game.tick(Default::default(), &mut ());
        actor.tick(&game, &[]);
    }
    actor.figure(1.0)
});

/// What the picture of a lone tile at the origin covers.
pub fn bounds(tile: Tile) -> Rect {
    picture(tile).bounds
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
            let is_plain = |tile| {
                matches!(
                    tile,
                    Tile::Air | Tile::Indoors | Tile::Stone | Tile::Grass | Tile::Metal | Tile::Ice
                )
            };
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

/// What is in or just outside the view, in the simulation's units.
fn near_view(world: &World) -> fixed::Rect {
    let seen = inset(world.seen, -1.0);
    let [left, top, right, bottom] = [seen.x, seen.y, seen.right(), seen.bottom()]
        .map(|edge| fixed::from_f64(edge.clamp(-8e3, 8e3).into()));
    fixed::Rect { left, top, right, bottom }
}

/// Where the top left corner of a platform or a drone is in this frame.
fn corner_now(play: LiveGame, moving: &Platform) -> Vec2 {
    let clock = play.game.state.clock;
    let before = if play.game.state.finished { clock } else { clock.saturating_sub(1) };
    let [from, to] = [before, clock].map(|clock| moving.rect(clock, play.game.rules()));
    vec2(to_f32(from.left), to_f32(from.top)).lerp(vec2(to_f32(to.left), to_f32(to.top)), play.blend)
}

/// How much of the last tick's motion this frame has yet to show, in seconds.
fn lag(play: LiveGame) -> f32 {
    if play.game.state.finished { 0.0 } else { (1.0 - play.blend) / TICK_RATE as f32 }
}

/// Seconds since the room's last beat, and how far the warning of the next has got, from 0 to 1.
fn beat(world: &World) -> (f32, f32) {
    let Some(LiveGame { game, .. }) = world.play else { return (1e3, 0.0) };
    let since = seconds(game.rules().ticks_since_beat(game.state.clock)) as f32;
    let left = seconds(game.rules().beat_time.into()) as f32 - since;
    let has_fallen = game.state.clock >= game.rules().beat_time.into();
    (if has_fallen { since } else { 1e3 }, (1.0 - left / game.look().pulse_warning.max(1e-3)).max(0.0))
}

/// Whether the player has asked for reduced flashing.
fn is_steady(world: &World) -> bool {
    world.play.is_some_and(|play| play.animation.comfort.reduced_flashing)
}

/// Which of the tiles above, to the right, below and to the left are the same as this one.
fn joins(world: &World, cell: Cell) -> [bool; 4] {
    [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| world.grid.at(cell.shifted(x, y)) == world.grid.at(cell))
}

/// The sides of a tile that are the outline of its group, each as its two ends and the way into the tile.
fn edges(world: &World, cell: Cell) -> impl Iterator<Item = ([Vec2; 2], Vec2)> {
    let inward = [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
    inward.into_iter().zip(joins(world, cell)).filter(|&(_, joined)| !joined).map(move |(inward, _)| {
        let centre = middle(cell) - inward * 0.5;
        ([centre + inward.perp() * 0.5, centre - inward.perp() * 0.5], inward)
    })
}

/// An arrowhead that points along `way`, whose length is its size.
fn chevron(canvas: &mut Canvas, tip: Vec2, way: Vec2, width: f32, color: Color) {
    canvas.stroke(&[tip - way + way.perp(), tip, tip - way - way.perp()], width, color);
}
