use blinkstep::level::Level;
use blinkstep::sim::Input;
use macroquad::math::{Affine2, Vec2};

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
fn any_figure_shows_its_dash_colour_shuts_its_eyes_and_has_a_ghost_of_its_own_shape() {
    let shapes = "torso: ellipse 0 50 400 100, dash\nhead: ellipse 0 0 100 100, red, eye";
    let assets = blinkstep::assets::Assets::default().with_files([("clips/figure.shapes", shapes)]);
    let clips = Clips::load(&assets).unwrap();
    let transform = Affine2::from_translation(vec2(1.0, 2.0));
    let standing =
        Figure { transform, size: 1.0, alpha: 1.0, ready: 1.0, ..Figure::default() }.standing_as(&clips);
    let picture = |draw: &dyn Fn(&mut Canvas)| {
        let mut canvas = Canvas::new();
        canvas.begin(Vec2::splat(64.0), 1.0);
        canvas.transformed(Affine2::from_scale(Vec2::splat(32.0)), draw);
        canvas.capture()
    };
    let count = |figure: Figure, color: u32| {
        let pixels = picture(&|canvas| in_color(canvas, &clips, &figure));
        pixels.iter().filter(|pixel| pixel[..3] == color.to_be_bytes()[1..]).count()
    };
    let [ready, spent] = [Paint::Ready, Paint::Spent].map(|paint| clips.color(paint));
    assert!(count(standing, ready) > 200 && count(standing, spent) == 0);
    assert!(count(Figure { ready: 0.0, ..standing }, spent) > 200);

    let mut asleep = standing;
    asleep.skeleton.eyes = 0.0;
    assert!(count(standing, 0xff4545) > 3 * count(asleep, 0xff4545));

    // The body is far wider than the courier's, and there are no legs.
    let ghost = picture(&|canvas| silhouette::draw(canvas, &clips, &standing, WHITE));
    assert!(ghost[42 * 64 + 16][0] > 200 && ghost[56 * 64..].iter().all(|pixel| pixel[0] == 0));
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
