//! The whole picture of a game or of a bare map, back to front.

use blinkstep::anim::{Animation, Clips, ease};
use blinkstep::level::{Grid, Level, Tile};
use blinkstep::sim::Game;
use blinkstep::theme::Theme;
use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::canvas::{Canvas, mix, rgb};
use super::interior::Interior;
use super::light::Lights;
use super::terrain::Terrain;
use super::view::View;
use super::world::World;
use super::{backdrop, creatures, figure, overview, particles, parting, pickups, tiles};

/// Draws a game into `area` as its camera sees it, `blend` of the way from the tick before the last to the last.
/// More can be drawn on top, in tiles, with the view's `inside`.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &Game,
    animation: &Animation,
    theme: &Theme,
    blend: f32,
) -> View {
    let view = View::game(area, animation.view_center(blend));
    draw_view(canvas, view, game, animation, theme, blend);
    view
}

/// Draws a game from any place and at any zoom.
pub fn draw_view(
    canvas: &mut Canvas,
    view: View,
    game: &Game,
    animation: &Animation,
    theme: &Theme,
    blend: f32,
) {
    let theme = theme.for_level(&game.level);
    let world = World::new(&game.stage.grid, &theme, view.visible(), animation.seconds(blend))
        .playing(game, animation, blend);
    view.inside(canvas, |canvas| {
        let is_near = draw_map(canvas, &world);
        figure::ghosts(canvas, game, animation);
        if is_near {
            pickups::draw(canvas, &world);
            creatures::draw(canvas, &world);
        }
        tiles::tide(canvas, &world);
        parting::flares(canvas, &world);
        particles::draw(
            canvas,
            animation,
            blend,
            world.palette.dust,
            mix(world.palette.wood, world.palette.stone, 0.3),
        );
        figure::draw(canvas, animation, blend);
    });
}

/// Draws a map as it was typed, animated by `seconds`. It costs four draw calls, and what is in view.
pub fn map(canvas: &mut Canvas, view: View, grid: &Grid, theme: &Theme, clips: &Clips, seconds: f32) {
    let world = World::new(grid, theme, view.visible(), seconds);
    view.inside(canvas, |canvas| {
        if draw_map(canvas, &world) {
            tiles::at_rest(canvas, &world, clips);
        }
    });
}

/// Draws a whole level as it starts, fitted into `area`.
pub fn preview(canvas: &mut Canvas, area: Rect, level: &Level, theme: &Theme, clips: &Clips) {
    map(canvas, View::whole(area, &level.grid), &level.grid, &theme.for_level(level), clips, 0.0);
}

/// Draws one tile by itself in the middle of `area`, with nothing behind it and no draw call of its own.
pub fn icon(canvas: &mut Canvas, area: Rect, tile: Tile, theme: &Theme, clips: &Clips, seconds: f32) {
    let mut grid = Grid::new(1, 1).unwrap_or_default();
    grid.set(0, 0, tile);
    let mut world =
        World { endless: false, ..World::new(&grid, theme, Rect::new(0.0, 0.0, 1.0, 1.0), seconds) };
    // Ground is dark against a sky, but an icon lies on a dark panel.
    let palette = &mut world.palette;
    for (body, lit) in [
        (&mut palette.stone, palette.stone_top),
        (&mut palette.grass, palette.wood),
        (&mut palette.metal, palette.metal_top),
    ] {
        *body = mix(*body, lit, 0.35);
    }
    let shown = tiles::bounds(tile);
    canvas.transformed(View::fitting(area, shown.center(), shown.size()).transform(), |canvas| {
        let terrain = Terrain::new(&world);
        Interior::new(&world, &Lights::new(&world, std::iter::empty())).draw(canvas);
        tiles::behind(canvas, &world);
        terrain.body(canvas);
        terrain.surface(canvas);
        tiles::in_front(canvas, &world);
        tiles::at_rest(canvas, &world, clips);
    });
}

/// The backdrop and the tiles, without the player, enemies and pickups. False if it was too far away for anything small to show.
fn draw_map(canvas: &mut Canvas, world: &World) -> bool {
    if world.is_distant(canvas) {
        backdrop::draw(canvas, world);
        overview::draw(canvas, world);
        return false;
    }
    world.unshifted(canvas, |canvas, ground| {
        let terrain = Terrain::new(ground);
        let ornaments = if world.is_close(canvas) { terrain.ornaments() } else { Vec::new() };
        let lights = Lights::new(ground, ornaments.iter().filter_map(|ornament| ornament.lamp()));
        let interior = Interior::new(ground, &lights);
        terrain.behind(canvas, |tile| interior.covers(tile), |canvas| backdrop::draw(canvas, ground));
        interior.draw(canvas);
        ornaments.iter().for_each(|ornament| ornament.draw(canvas, ground, &lights));
        let on_map = Affine2::from_translation(Vec2::X * ground.origin as f32);
        canvas.transformed(on_map, |canvas| tiles::behind(canvas, world));
        canvas.opaque(|canvas| terrain.body(canvas));
        terrain.surface(canvas);
        terrain.shine(canvas, &lights);
        terrain.arches(canvas, &lights);
    });
    tiles::fading_walls(canvas, world);
    tiles::in_front(canvas, world);
    backdrop::shade_outside(canvas, world);
    true
}

/// The wipe between rooms: slats that close from the left as `progress` goes from -1 to 0, and open to the right
/// as it goes on to 1.
pub fn wipe(canvas: &mut Canvas, area: Rect, theme: &Theme, progress: f32) {
    const SLATS: usize = 9;
    /// How far the last slat lags behind the first, as a share of the whole time.
    const LAG: f32 = 0.35;
    if progress.abs() >= 1.0 {
        return;
    }
    let height = area.h / SLATS as f32;
    let closing = progress < 0.0;
    let time = if closing { progress + 1.0 } else { progress };
    let slant = Vec2::X * height * 0.6;
    canvas.clipped(area, |canvas| {
        for slat in 0..SLATS {
            let lag = LAG * (1.0 - slat as f32 / SLATS as f32);
            let share = ease::smooth(((time - lag) / (1.0 - LAG)).clamp(0.0, 1.0));
            let (start, end) = (area.x - 3.0 * slant.x, area.right() + 2.0 * slant.x);
            let edge = start + (end - start) * share;
            let (tip, tail) =
                if closing { (edge + slant.x * 0.5, start) } else { (edge - slant.x * 0.5, end) };
            let top = area.y + slat as f32 * height;
            for (from, to, color) in [(edge, tip, theme.colors.stone_top), (tail, edge, theme.colors.deep)] {
                let (upper, lower) = (top - 1.0, top + height + 1.0);
                let corners =
                    [vec2(from, upper) + slant, vec2(to, upper) + slant, vec2(to, lower), vec2(from, lower)];
                canvas.polygon(&corners, rgb(color));
            }
        }
    });
}
