//! How dangers give way to a pass.

use blinkstep::anim::Comfort;
use macroquad::math::{Affine2, ivec2};

use super::*;
use crate::draw::canvas::Warp;
use crate::draw::light::Lights;
use crate::draw::{creatures, tiles};

/// A game and its animation `after` ticks past the start of the first pass in a dash along a floor.
fn passing(danger: &str, comfort: Comfort, after: u32) -> (Game, Animation) {
    let above = if danger == "!" { "....!" } else { "." };
    let map = format!("{above}\n{above}\n{above}\n.P..{danger}.........E\n###############");
    let mut game = Game::of(Level::parse(&map).unwrap());
    let mut animation = Animation::new(Clips::built_in(), &game);
    animation.comfort = comfort;
    let mut start = None;
    while start.is_none_or(|start| game.state.tick < start + after) {
        let mut events = Vec::new();
        game.tick(Input::DASH, &mut events);
        animation.tick(&game, &events);
        start = start.or(game.state.is_passing().then_some(game.state.tick));
        assert!(game.state.deaths == 0 && game.state.tick < 200);
    }
    (game, animation)
}

/// The dangers alone, on black, round the tile that [`passing`] puts one in.
fn dangers((game, animation): &(Game, Animation), rows: Rect) -> Vec<[u8; 4]> {
    let view = View::fitting(Rect::new(0.0, 0.0, rows.w * 30.0, rows.h * 30.0), rows.center(), rows.size());
    let world = World::new(&game.stage.grid, &dusk(), Rect::new(0.0, 0.0, 15.0, 5.0), 0.0)
        .playing(game, animation, 0.0);
    let draw = |canvas: &mut Canvas| {
        tiles::in_front(canvas, &world);
        creatures::draw(canvas, &world);
    };
    drawn(view.area, |canvas| view.inside(canvas, draw)).capture()
}

#[test]
fn each_danger_gives_way_to_a_pass_and_is_whole_again_soon_after() {
    // For each, a strip that it fills when whole and leaves when parted.
    for (danger, strip) in [
        ("!", Rect::new(4.2, 3.0, 0.6, 0.6)),
        ("^", Rect::new(4.0, 3.2, 1.0, 0.2)),
        ("W", Rect::new(0.0, 3.6, 9.0, 0.1)),
    ] {
        let filled = |after| {
            let pixels = dangers(&passing(danger, Comfort::default(), after), strip);
            pixels.iter().filter(|pixel| pixel[0] > 90 || (danger == "^" && pixel[2] > 20)).count()
        };
        let parted = filled(9);
        let whole = filled(110);
        assert!(whole > 10 && parted * 3 < whole, "{danger}: {parted} of {whole}");
    }
}

#[test]
fn a_pass_has_no_white_heat_with_reduced_flashing_and_no_sway_with_reduced_motion() {
    let parting = |comfort| {
        let pass = passing("!", comfort, 6).1.passes(0.0).next().unwrap();
        let parting = pass.parting(0.3);
        [parting.open, parting.heat, pass.brightness(), parting.sway, parting.ripple].map(|share| share > 0.0)
    };
    let usual = Comfort::default();
    assert_eq!(parting(usual), [true; 5]);
    assert_eq!(parting(Comfort { reduced_flashing: true, ..usual }), [true, false, false, true, true]);
    assert_eq!(parting(Comfort { reduced_motion: true, ..usual }), [true, true, true, false, false]);
}

#[test]
fn a_warp_that_moves_nothing_changes_no_pixel() {
    let shapes = |canvas: &mut Canvas| {
        canvas.circle(vec2(40.0, 40.0), 25.0, WHITE);
        canvas.line(vec2(3.0, 90.0), vec2(95.0, 60.0), 4.0, WHITE);
    };
    let area = Rect::new(0.0, 0.0, 100.0, 100.0);
    let frame = Affine2::from_angle_translation(0.7, area.center());
    let warp = Warp { frame, area: Rect::new(-30.0, -30.0, 60.0, 60.0), piece: vec2(9.0, 5.0) };
    let plain = drawn(area, shapes);
    let warped = drawn(area, |canvas| canvas.warped(warp, &|at, _| (at, 0.0), &mut { shapes }));
    assert!(warped.stats().triangles > 3 * plain.stats().triangles);
    let pairs = plain.capture().into_iter().zip(warped.capture());
    assert!(pairs.filter(|(a, b)| a[0].abs_diff(b[0]) > 8).count() < 5);
}

#[test]
fn a_dash_lights_the_floor_that_it_leaves_behind() {
    let light = |after| {
        let (game, animation) = passing("^", Comfort::default(), after);
        let world = World::new(&game.stage.grid, &dusk(), Rect::new(0.0, 0.0, 15.0, 5.0), 0.0);
        Lights::new(&world.playing(&game, &animation, 0.0), std::iter::empty()).at(ivec2(1, 4))
    };
    assert!(light(6).a > 0.1 && light(6).b > light(6).r, "{:?}", light(6));
    assert_eq!(light(100).a, 0.0);
}
