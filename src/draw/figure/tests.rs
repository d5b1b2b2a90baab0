use blinkstep::level::Level;
use blinkstep::sim::Input;
use macroquad::math::Affine2;

use super::*;

/// The triangles that the figure and its ghosts cost on each tick of a dash, at 32 pixels a tile.
fn triangles(keys: &str) -> Vec<usize> {
    let level = format!("{keys}\nE..........\n...........\n.P.........\n###########");
    let mut game = Game::of(Level::parse(&level).unwrap());
    let mut animation = Animation::new(Clips::built_in(), &game);
    let mut canvas = Canvas::new();
    let frame = |_| {
        let mut events = Vec::new();
        game.tick(Input::DASH, &mut events);
        animation.tick(&game, &events);
        canvas.begin(vec2(1280.0, 720.0), 1.0);
        canvas.transformed(Affine2::from_scale(Vec2::splat(32.0)), |canvas| {
            super::ghosts(canvas, &game, &animation);
            draw(canvas, &animation, 0.5)
        });
        canvas.stats().triangles
    };
    (0..90).map(frame).collect()
}

#[test]
fn a_dash_with_its_ghosts_stays_small() {
    let triangles = triangles("");
    let most = *triangles.iter().max().unwrap();
    let resting = triangles[89];
    assert!(resting < most && most < 5000, "{resting} {most}");
}

#[test]
fn a_blink_to_nothing_leaves_no_outline_or_glow() {
    let shown: Vec<bool> =
        triangles("preset: baseline\nghost_lifetime: 0").iter().map(|&it| it > 0).collect();
    assert_eq!(
        [0, 11, 12, 23, 24, 35, 36].map(|tick| shown[tick]),
        [false, false, true, true, false, false, true]
    );
}
