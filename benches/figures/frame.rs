//! What a frame costs: two ticks of simulation and animation and the whole scene's geometry, and then its pixels.

use std::hint::black_box;
use std::time::Instant;

use blinkstep::anim::{Animation, Clips};
use blinkstep::campaign::Campaign;
use blinkstep::level::{Grid, Level, ThemeName, Tile};
use blinkstep::sim::{Game, Input};
use blinkstep::theme::Theme;
use macroquad::math::{Rect, vec2};
use macroquad::window::next_frame;

use crate::draw::canvas::{Canvas, Stats};
use crate::draw::scene;
use crate::draw::view::View;
use crate::{race, report};

const WINDOW: Rect = Rect::new(0.0, 0.0, 1280.0, 720.0);
const FRAMES: u32 = 60;
pub const EVERY_PIECE: &str = include_str!("../../src/draw/every-piece.txt");

/// A player who runs to and fro, jumping and dashing.
struct Play {
    game: Game,
    animation: Animation,
    theme: Theme,
    canvas: Canvas,
}

impl Play {
    fn new(level: Level) -> Self {
        let (theme, game) = (Theme::built_in(level.theme), Game::of(level));
        Self { animation: Animation::new(Clips::built_in(), &game), game, theme, canvas: Canvas::new() }
    }

    fn frame(&mut self) -> Stats {
        for _ in 0..2 {
            let (tick, mut events) = (self.game.state.tick % (2 * FRAMES), Vec::new());
            let way = if tick < FRAMES { Input::RIGHT } else { Input::LEFT };
            let action = [Input::JUMP, Input::DASH, Input::NONE][tick as usize / 20 % 3];
            self.game.tick(way | action, &mut events);
            self.animation.tick(&self.game, &events);
        }
        self.canvas.begin(WINDOW.size(), 1.0);
        scene::draw(&mut self.canvas, WINDOW, &self.game, &self.animation, &self.theme, 0.5);
        self.canvas.stats()
    }

    fn second(&mut self) {
        (0..FRAMES).for_each(|_| _ = black_box(self.frame()));
    }
}

fn every_tile(theme: ThemeName) -> Level {
    Level {
        name: format!("every tile, {}", theme.name()),
        theme,
        ..Level::read(include_str!("../../src/draw/every-tile.txt")).0
    }
}

/// Of the built-in rooms, and a room of every tile in each theme, the one with the most triangles.
fn busiest() -> Level {
    let levels = ThemeName::BUILT_IN
        .map(every_tile)
        .into_iter()
        .chain(Campaign::built_in().entries.iter().map(|room| Level::clone(&room.level)));
    levels.max_by_key(|level| Play::new(level.clone()).frame().triangles).unwrap()
}

/// The room in the bottom left corner of 2,000 by 2,000 tiles of rock, with caves and a thousand far walkers.
fn huge(room: &Level) -> Level {
    let mut grid = Grid::new(2000, 2000).unwrap();
    for (x, y) in (0..2000).flat_map(|y| (0..2000).map(move |x| (x, y))) {
        let (inside, row) = (x < 44 && y > 1970, y - 2000 + room.grid.height());
        let tile = match (x % 60, y % 60) {
            _ if inside => room.grid.get(x.min(room.grid.width() - 1), row.max(0)),
            (10, 20) if y < 1750 => Tile::Walker,
            (5..40, 5..=20) => Tile::Air,
            _ => Tile::Stone,
        };
        grid.set(x, y, tile);
    }
    Level { grid, ..room.clone() }
}

pub fn run() {
    let level = busiest();
    let (name, mut play) = (level.name.clone(), Play::new(level));
    let [seconds] = race([&mut || play.second()]);
    let (each, stats) = (1e3 * seconds / f64::from(FRAMES), play.frame());
    report("update and geometry, busiest room", format!("{each:.3} ms ({name})"), "1 ms", each < 1.0);
    let calls = format!("{} ({} triangles)", stats.draw_calls, stats.triangles);
    report("draw calls", calls, "12", stats.draw_calls <= 12);

    let mut pieces = Play::new(Level::parse(EVERY_PIECE).unwrap());
    let each = 1e3 * race([&mut || pieces.second()])[0] / f64::from(FRAMES);
    report("a screen full of pieces", format!("{each:.3} ms"), "1 ms", each < 1.0);

    let room = every_tile(ThemeName::DUSK);
    let (mut large, mut small) = (Play::new(huge(&room)), Play::new(room));
    let [far, near] = race([&mut || large.second(), &mut || small.second()]);
    report("2,000 x 2,000 against one screen", format!("{:.2} times", far / near), "1.2", far / near <= 1.2);

    let Play { game, animation, theme, canvas } = &mut large;
    let at_zoom = |zoom| {
        let view = View { area: WINDOW, center: vec2(1000.0, 1000.0), zoom };
        race([&mut || {
            canvas.begin(WINDOW.size(), 1.0);
            scene::map(canvas, view, &game.stage.grid, theme, animation.clips(), 0.0);
        }])[0]
    };
    let worst = 1e3 * [0.3, 1.0, 4.0, 9.0, 16.0, 64.0].map(at_zoom).into_iter().fold(0.0, f64::max);
    report("2,000 x 2,000 at the slowest zoom", format!("{worst:.2} ms"), "4 ms", worst < 4.0);
}

/// Frames a second in a real window with no limit on the rate. Under Xvfb that is software rendering.
pub fn window() {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        return println!("  skipped: there is no display; try xvfb-run");
    }
    let platform = macroquad::miniquad::conf::Platform { swap_interval: Some(0), ..Default::default() };
    let (window_width, window_height) = (WINDOW.w as i32, WINDOW.h as i32);
    let conf = macroquad::window::Conf { window_width, window_height, platform, ..Default::default() };
    macroquad::Window::from_config(conf, async {
        let (mut play, mut best) = (Play::new(busiest()), 0.0_f64);
        for _ in 0..5 {
            let started = Instant::now();
            for _ in 0..FRAMES {
                play.frame();
                play.canvas.present(unsafe { macroquad::window::get_internal_gl() }.quad_context, false);
                next_frame().await;
            }
            best = best.max(f64::from(FRAMES) / started.elapsed().as_secs_f64());
        }
        report("busiest room at 1280 x 720", format!("{best:.0} frames a second"), "60", best >= 60.0);
    });
}
