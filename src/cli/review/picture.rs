//! A review drawn on the map, with a key under it.

use blinkstep::anim::Clips;
use blinkstep::assets::Assets;
use blinkstep::review::Report;
use blinkstep::sim::Game;
use blinkstep::theme::Theme;
use macroquad::color::{Color, WHITE};
use macroquad::math::{Rect, Vec2, vec2};

use super::words;
use crate::cli::picture;
use crate::draw::canvas::{Canvas, fade, rgb};
use crate::draw::view::View;
use crate::draw::{review, scene};
use crate::ui::Style;

/// In pixels.
const TILE: f32 = 24.0;
const LARGEST: f32 = 4096.0;
const NARROWEST: f32 = 800.0;
const KEY_HEIGHT: f32 = 84.0;
const MARGIN: f32 = 20.0;
const ROUTE: Color = Color { a: 0.6, ..WHITE };

pub fn draw(game: &Game, report: &Report, assets: &Assets) -> Result<Vec<u8>, String> {
    let grid = &game.stage.grid;
    let tiles = vec2(grid.width() as f32, grid.height() as f32);
    let scale = (NARROWEST / tiles.x).clamp(TILE, 2.0 * TILE).min(LARGEST / tiles.max_element());
    let map = (tiles * scale).ceil().max(vec2(NARROWEST, 0.0));
    let size = map + vec2(0.0, KEY_HEIGHT);
    let mut canvas = Canvas::new();
    canvas.begin(size, 1.0);
    let view = View::whole(Rect::new(0.0, 0.0, map.x, map.y), grid);
    scene::map(
        &mut canvas,
        view,
        grid,
        &Theme::load_or_default(assets, game.level.theme)?,
        &Clips::load(assets)?,
        0.0,
    );
    view.inside(&mut canvas, |canvas| {
        review::path(canvas, &route(game, report), ROUTE);
        review::findings(canvas, report);
    });
    key(&mut canvas, Rect::new(0.0, map.y, map.x, KEY_HEIGHT), report);
    picture::png(&canvas.capture(), size.as_uvec2())
}

fn route(game: &Game, report: &Report) -> Vec<(i32, i32)> {
    let mut game = game.clone();
    let place = |&input| {
        game.tick(input, &mut ());
        game.state.player.body().centre()
    };
    report.route.iter().flatten().map(place).collect()
}

fn key(canvas: &mut Canvas, area: Rect, report: &Report) {
    type Mark = fn(&mut Canvas, Vec2);
    const DASH: Vec2 = vec2(10.0, 0.0);
    let marks: [(&str, Mark); 5] = [
        ("likeliest route", |canvas, at| canvas.line(at - DASH, at + DASH, 3.0, ROUTE)),
        ("deaths", |canvas, at| review::death_mark(canvas, at, 8.0, 1.0)),
        ("trap", |canvas, at| review::trap_mark(canvas, at, 9.0)),
        ("shortcut", |canvas, at| canvas.line(at - DASH, at + DASH, 3.0, review::SHORTCUT)),
        ("unused helper", |canvas, at| review::unused_mark(canvas, at, 9.0)),
    ];
    canvas.block(area, rgb(0x14121f));
    let line = |x, y| Rect::new(x, area.y + y, area.w - x, 28.0);
    canvas.text_in(&words::headline(report), line(MARGIN, 12.0), Style::new(20.0).bold().color(WHITE));
    let style = Style::new(16.0).color(fade(WHITE, 0.8));
    let mut x = MARGIN;
    for (label, mark) in marks {
        mark(canvas, line(x, 46.0).point() + vec2(10.0, 14.0));
        canvas.text_in(label, line(x + 30.0, 46.0), style);
        x += style.width(label) + 60.0;
    }
}
