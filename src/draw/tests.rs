//! The scene's geometry and pixels, with no window.

mod passing;
mod scenery;

use blinkstep::anim::{Animation, Clips, VIEW};
use blinkstep::level::{Grid, Level, ThemeName, Tile};
use blinkstep::random::Random;
use blinkstep::sim::{Game, Input};
use blinkstep::theme::{self, Theme};
use macroquad::color::WHITE;
use macroquad::math::{Rect, Vec2, vec2};

use super::canvas::Canvas;
use super::scene;
use super::terrain::Terrain;
use super::view::View;
use super::world::World;

const EVERY_TILE: &str = include_str!("every-tile.txt");
const EVERY_PIECE: &str = include_str!("every-piece.txt");
const AREA: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn drawn(area: Rect, draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new();
    canvas.begin(area.size(), 1.0);
    draw(&mut canvas);
    canvas
}

fn map(view: View, grid: &Grid, theme: &Theme, seconds: f32) -> Canvas {
    drawn(view.area, |canvas| scene::map(canvas, view, grid, theme, &Clips::built_in(), seconds))
}

fn dusk() -> Theme {
    Theme::built_in(ThemeName::DUSK)
}

fn scattered(size: (usize, usize), tiles: &[Tile], random: &mut Random) -> Grid {
    let mut grid = Grid::new(size.0, size.1).unwrap();
    for (x, y) in (0..size.1 as i32).flat_map(|y| (0..size.0 as i32).map(move |x| (x, y))) {
        grid.set(x, y, tiles[random.below(tiles.len())]);
    }
    grid
}

/// Black where there is no ground, and white where there is, if nothing is amiss.
fn silhouette(view: View, grid: &Grid) -> Vec<[u8; 4]> {
    let white = Theme { colors: dusk().colors.map(|_| 0xffffff), ..dusk() };
    let world = World::new(grid, &white, view.visible(), 0.0);
    let terrain = Terrain::new(&world);
    let canvas = drawn(view.area, |canvas| {
        view.inside(canvas, |canvas| {
            terrain.body(canvas);
            terrain.surface(canvas);
        });
    });
    canvas.capture()
}

#[test]
fn ground_is_drawn_where_it_is_solid_with_no_seam_at_any_zoom() {
    use Tile::*;
    let area = Rect::new(0.0, 0.0, 240.0, 160.0);
    let mut random = Random::new(1);
    let mut checked = [0; 2];
    for _ in 0..40 {
        let grid = scattered(
            (60, 40),
            &[Air, Air, Air, Stone, Stone, Stone, Grass, Metal, SlopeLeft, SlopeRight],
            &mut random,
        );
        let view = View {
            area,
            center: vec2(30.0 + random.unit(), 20.0 + random.unit()),
            zoom: random.between(5.0, 45.0),
        };
        let is_solid = |at: Vec2| match grid.get(at.x as i32, at.y as i32) {
            SlopeRight => at.fract().element_sum() > 1.0,
            SlopeLeft => at.fract().y > at.fract().x,
            tile => tile.is_fixed(),
        };
        for (index, pixel) in silhouette(view, &grid).into_iter().enumerate().step_by(3) {
            let at = view.to_tiles(vec2((index % 240) as f32, (index / 240) as f32) + 0.5);
            let all_round = |reach: f32, solid: bool| {
                let near = (-2..=2).flat_map(|y| (-2..=2).map(move |x| vec2(x as f32, y as f32) / 2.0));
                near.map(|way| at + way * reach).all(|at| is_solid(at) == solid)
            };
            // Corners are rounded off, and grass and smoothing reach a little way out.
            if all_round(0.1 + 1.0 / view.zoom, true) {
                assert!(pixel[0] > 200, "a gap at {at} at zoom {}", view.zoom);
                checked[0] += 1;
            } else if all_round(0.34 + 2.0 / view.zoom, false) {
                assert!(pixel[0] < 60, "a spill at {at} at zoom {}", view.zoom);
                checked[1] += 1;
            }
        }
    }
    assert!(checked.iter().all(|&count| count > 5000), "{checked:?}");
}

#[test]
fn ground_looks_the_same_wherever_the_view_ends() {
    let mut tiles = [Tile::Stone; 12];
    tiles[..4].copy_from_slice(&[Tile::Air, Tile::Grass, Tile::Metal, Tile::Ice]);
    let grid = scattered((80, 60), &tiles, &mut Random::new(2));
    let picture = |center| {
        let view = View::game(AREA, center);
        let world = World::new(&grid, &dusk(), view.visible(), 0.0);
        let terrain = Terrain::new(&world);
        drawn(AREA, |canvas| view.inside(canvas, |canvas| (terrain.body(canvas), terrain.surface(canvas)).0))
            .capture()
    };
    let (here, there) = (picture(vec2(30.0, 30.25)), picture(vec2(37.0, 35.25)));
    let places = (0..360 - 80).flat_map(|y| (0..640 - 112).map(move |x| (x, y)));
    let differing =
        places.filter(|&(x, y)| here[(y + 80) * 640 + x + 112][2].abs_diff(there[y * 640 + x][2]) > 6);
    // A hard edge that lies on a pixel's very centre may round either way.
    assert!(differing.count() < 100);
}

#[test]
fn leaving_out_what_the_ground_hides_changes_no_pixel() {
    let grid = Level::read(EVERY_TILE).0.grid;
    for (name, shift) in ThemeName::BUILT_IN.into_iter().zip([0.0, 0.37, -3.2, 5.5, 9.9, 2.1]) {
        let view = View::game(AREA, vec2(20.0 + shift, 12.0 + shift / 2.0));
        let world = World::new(&grid, &Theme::built_in(name), view.visible(), 0.0);
        let terrain = Terrain::new(&world);
        let [whole, trimmed] = [false, true].map(|trim| {
            let backdrop = |canvas: &mut Canvas| super::backdrop::draw(canvas, &world);
            drawn(AREA, |canvas| {
                view.inside(canvas, |canvas| {
                    if trim {
                        terrain.behind(canvas, |_| false, backdrop)
                    } else {
                        backdrop(canvas)
                    }
                    terrain.body(canvas);
                });
            })
        });
        assert!(trimmed.overdraw() < whole.overdraw() - 0.15, "{name:?}");
        let pairs = whole.capture().into_iter().zip(trimmed.capture());
        assert_eq!(pairs.map(|(a, b)| a[2].abs_diff(b[2])).filter(|&error| error > 3).count(), 0, "{name:?}");
    }
}

#[test]
fn every_tile_has_its_own_icon_and_icons_share_one_draw_call() {
    let area = Rect::new(0.0, 0.0, 32.0, 32.0);
    let theme = dusk();
    let clips = Clips::built_in();
    let icon =
        |&tile: &Tile| drawn(area, |canvas| scene::icon(canvas, area, tile, &theme, &clips, 0.0)).capture();
    let icons: Vec<_> = Tile::ALL.iter().map(icon).collect();
    for (index, icon) in icons.iter().enumerate() {
        for (other, tile) in icons.iter().zip(Tile::ALL).take(index) {
            let differing = icon.iter().zip(other).filter(|(a, b)| a != b).count();
            assert!(differing > 30, "{:?} looks like {tile:?}", Tile::ALL[index]);
        }
    }
    let all = drawn(area, |canvas| {
        Tile::ALL.iter().for_each(|&tile| scene::icon(canvas, area, tile, &theme, &clips, 0.0))
    });
    assert_eq!(all.stats().draw_calls, 1);
}

#[test]
fn a_room_of_every_tile_keeps_to_the_frame_budget_in_every_theme() {
    let games = [EVERY_TILE, EVERY_PIECE].map(|source| Game::of(Level::parse(source).unwrap()));
    assert!(
        Tile::ALL.iter().all(|&tile| games.iter().any(|game| game.stage.grid.find(tile).next().is_some()))
    );
    let area = Rect::new(0.0, 0.0, 1280.0, 720.0);
    for (game, name) in games.iter().flat_map(|game| ThemeName::BUILT_IN.map(|name| (game, name))) {
        let animation = Animation::new(Clips::built_in(), game);
        let canvas = drawn(area, |canvas| {
            _ = scene::draw(canvas, area, game, &animation, &Theme::built_in(name), 1.0)
        });
        let (most_triangles, most_overdraw) =
            if game.level.tide.is_some() { (14_000, 3.0) } else { (11_500, 2.7) };
        let stats = canvas.stats();
        let overdraw = canvas.overdraw();
        println!("{name:?} {stats:?} {overdraw}");
        assert!(
            stats.draw_calls <= 4 && stats.triangles < most_triangles && overdraw < most_overdraw,
            "{name:?} {stats:?} {overdraw}"
        );
    }
}

#[test]
fn any_map_fills_its_area_and_nothing_else_at_any_zoom() {
    let mut random = Random::new(3);
    for round in 0..40 {
        let grid = scattered((random.below(30), random.below(30)), Tile::ALL, &mut random);
        let area = Rect::new(8.0, 8.0, (1 + random.below(180)) as f32, (1 + random.below(180)) as f32);
        let center = vec2(random.between(-20.0, 50.0), random.between(-20.0, 50.0));
        let view = View { area, center, zoom: 2f32.powf(random.between(-4.0, 7.0)) };
        let theme = Theme::built_in(ThemeName::BUILT_IN[round % ThemeName::BUILT_IN.len()]);
        let draw = |canvas: &mut Canvas| scene::map(canvas, view, &grid, &theme, &Clips::built_in(), 3.0);
        for (index, pixel) in drawn(Rect::new(0.0, 0.0, 200.0, 200.0), draw).capture().into_iter().enumerate()
        {
            let at = vec2((index % 200) as f32, (index / 200) as f32) + 0.5;
            assert_eq!(pixel != BLACK, area.contains(at), "{at} in {view:?}");
        }
    }
}

#[test]
fn the_cost_of_a_huge_map_is_bounded_at_every_zoom() {
    let grid = scattered((2000, 2000), Tile::ALL, &mut Random::new(4));
    for zoom in [0.05, 0.3, 2.0, 6.0, 8.9, 9.1, 12.0, 16.0, 32.0] {
        let view = View { area: Rect::new(0.0, 0.0, 1280.0, 720.0), center: Vec2::splat(1000.0), zoom };
        let stats = map(view, &grid, &dusk(), 0.0).stats();
        assert!(stats.triangles < 400_000, "{stats:?} at zoom {zoom}");
    }
}

#[test]
fn the_games_view_is_whole_in_an_area_of_any_shape() {
    for (width, height) in [(1280.0, 720.0), (390.0, 844.0), (3440.0, 1440.0), (7.0, 3.0)] {
        let view = View::game(Rect::new(5.0, 9.0, width, height), vec2(20.0, 11.0));
        assert!(((view.visible().size() - VIEW).min_element()).abs() < 1e-3, "{view:?}");
        assert!(view.to_tiles(view.to_screen(vec2(3.0, 4.0))).distance(vec2(3.0, 4.0)) < 1e-3);
    }
}

#[test]
fn nothing_decorative_wears_a_colour_that_means_something() {
    let plain = |letter| if "#GMI,/\\\n".contains(letter) { letter } else { '.' };
    let grid = Level::read(&EVERY_TILE.chars().map(plain).collect::<String>()).0.grid;
    assert_eq!(grid.width(), 40);
    for name in ThemeName::BUILT_IN {
        let pixels = map(View::whole(AREA, &grid), &grid, &Theme::built_in(name), 0.0).capture();
        for meaning in [theme::DANGER, theme::DEADLY, theme::DASH, theme::GOAL] {
            let distance = |pixel: &[u8; 4]| {
                (0..3).map(|part| pixel[part].abs_diff(meaning.to_be_bytes()[part + 1])).max()
            };
            let nearest = pixels.iter().filter_map(distance).min().unwrap();
            assert!(nearest > 40, "{name:?} comes within {nearest} of {meaning:06x}");
        }
    }
}

#[test]
fn a_belt_and_a_wind_move_the_way_they_push() {
    for (tile, way) in
        [(Tile::BeltLeft, -1), (Tile::BeltRight, 1), (Tile::WindLeft, -1), (Tile::WindRight, 1)]
    {
        let grid = scattered((20, 1), &[tile], &mut Random::new(0));
        let view = View { area: Rect::new(0.0, 0.0, 320.0, 32.0), center: vec2(10.0, 0.5), zoom: 32.0 };
        let [before, after] = [0.0, 0.02].map(|seconds| {
            let world = World::new(&grid, &dusk(), view.visible(), seconds);
            let tiles = |canvas: &mut Canvas| {
                (super::tiles::behind(canvas, &world), super::tiles::in_front(canvas, &world)).0
            };
            drawn(view.area, |canvas| view.inside(canvas, tiles)).capture()
        });
        // A gust weaves as it goes, so each column is summed; a belt's underside runs backwards, so it is left out.
        let column =
            |pixels: &[[u8; 4]], x: usize| (0..23).map(|y| u32::from(pixels[y * 320 + x][0])).sum::<u32>();
        let mismatch = |shift: &isize| -> u32 {
            (10..310).map(|x| column(&before, x).abs_diff(column(&after, x.strict_add_signed(*shift)))).sum()
        };
        assert_eq!((-7..=7).min_by_key(mismatch).unwrap().signum(), way, "{tile:?}");
    }
}

#[test]
fn a_block_that_has_crumbled_shows_the_sky_until_it_returns() {
    let mut game = Game::of(Level::parse("....E\n..P..\n..%..\n.....\n.....\n#####").unwrap());
    let mut animation = Animation::new(Clips::built_in(), &game);
    let view = View { area: Rect::new(0.0, 0.0, 20.0, 20.0), center: vec2(2.5, 2.5), zoom: 40.0 };
    let mut warmth = |ticks: u16| {
        for _ in 0..ticks {
            let mut events = Vec::new();
            game.tick(Input::NONE, &mut events);
            animation.tick(&game, &events);
        }
        let pixels =
            drawn(view.area, |canvas| scene::draw_view(canvas, view, &game, &animation, &dusk(), 1.0))
                .capture();
        pixels.iter().filter(|pixel| pixel[0] > pixel[2].saturating_add(15)).count()
    };
    let whole = warmth(0);
    let gone = warmth(150);
    let back = warmth(600);
    assert!(whole > 200 && back > 200 && gone < 100, "{whole} {gone} {back}");
}

#[test]
fn the_wipe_covers_everything_halfway_and_nothing_at_its_ends() {
    let covered = |progress: f32| {
        let canvas = drawn(AREA, |canvas| {
            canvas.block(AREA, WHITE);
            scene::wipe(canvas, AREA, &dusk(), progress);
        });
        canvas.capture().iter().filter(|pixel| pixel[0] < 40).count()
    };
    let [start, closing, shut, opening, end] = [-0.99, -0.5, 0.0, 0.5, 0.99].map(covered);
    assert_eq!([start, shut, end], [0, 640 * 360, 0]);
    assert!((1..shut).contains(&closing) && (1..shut).contains(&opening));
}
