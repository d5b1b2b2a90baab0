//! The same box makes the same moves on the same map here and in `macroquad-platformer`.

use std::hint::black_box;

use blinkstep::level::{Grid, Level, Tile};
use blinkstep::random::Random;
use blinkstep::sim::player::{HEIGHT, WIDTH};
use blinkstep::sim::{Game, ONE, Rect};
use macroquad::math::vec2;
use macroquad_platformer::{Actor, World};

/// Pixels in a tile, as the game is drawn at 1280 × 720.
const PIXELS: i32 = 32;
const PIXEL: i32 = ONE / PIXELS;
pub const MOVES: usize = 20_000;

pub struct Course {
    game: Game,
    peer: World,
    actor: Actor,
    /// In whole pixels.
    moves: Vec<(i32, i32)>,
}

impl Course {
    /// A walled map with scattered blocks, and moves of up to `reach` pixels each way.
    pub fn new(reach: i32) -> Self {
        let (mut random, mut grid) = (Random::new(1), Grid::new(80, 46).unwrap());
        for (x, y) in (0..80).flat_map(|x| (0..46).map(move |y| (x, y))) {
            let block = random.below(8) == 0 && (x - 40i32).abs().max((y - 22i32).abs()) > 2;
            if x == 0 || y == 0 || x == 79 || y == 45 || block {
                grid.set(x, y, Tile::Stone);
            }
        }
        grid.set(40, 22, Tile::Start);
        let solid = |&tile| {
            if tile == Tile::Stone {
                macroquad_platformer::Tile::Solid
            } else {
                macroquad_platformer::Tile::Empty
            }
        };
        let mut peer = World::new();
        peer.add_static_tiled_layer(
            grid.rows().flatten().map(solid).collect(),
            PIXELS as f32,
            PIXELS as f32,
            80,
            1,
        );
        let actor = peer.add_actor(vec2(0.0, 0.0), WIDTH / PIXEL, HEIGHT / PIXEL);
        let mut distance = || random.below(2 * reach as usize + 1) as i32 - reach;
        let moves = (0..MOVES).map(|_| (distance(), distance())).collect();
        Self { game: Game::of(Level { grid, ..Level::default() }), peer, actor, moves }
    }

    /// The job of making every move here, and the job of making them in the peer. Each returns where the box ends.
    pub fn jobs(&mut self) -> (impl FnMut() -> (i32, i32), impl FnMut() -> (i32, i32)) {
        let Self { game, peer, actor, moves } = self;
        let (solids, start, moves) = (game.solids(), game.state.player.body(), &*moves);
        let corner = |body: Rect| (body.left / PIXEL, body.top / PIXEL);
        let ours = move || {
            corner(black_box(moves).iter().fold(start, |body, &(x, y)| {
                let body = body.shifted(solids.sweep_x(body, x * PIXEL), 0);
                body.shifted(0, solids.sweep_y(body, y * PIXEL))
            }))
        };
        let theirs = move || {
            peer.set_actor_position(*actor, vec2(corner(start).0 as f32, corner(start).1 as f32));
            for &(x, y) in black_box(moves) {
                peer.move_h(*actor, x as f32);
                peer.move_v(*actor, y as f32);
            }
            peer.actor_pos(*actor).as_ivec2().into()
        };
        (ours, theirs)
    }
}

pub fn run() {
    for (name, reach) in
        [("moves of up to a quarter tile", PIXELS / 4), ("moves of up to two tiles", PIXELS * 2)]
    {
        let mut course = Course::new(reach);
        let (mut ours, mut theirs) = course.jobs();
        assert_eq!(ours(), theirs(), "both must end in the same place");
        let [ours, theirs] = crate::race([&mut || _ = black_box(ours()), &mut || _ = black_box(theirs())])
            .map(|it| it * 1e9 / MOVES as f64);
        let figure = format!("{ours:.1} ns against {theirs:.1} ns: {:.1}x", theirs / ours);
        crate::report(name, figure, "10x", theirs / ours >= 10.0);
    }
}
