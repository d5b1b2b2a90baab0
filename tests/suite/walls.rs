//! Wall slides, wall jumps and climbing.

use blinkstep::sim::{Game, Input};

use crate::scene::{level, near, play};

/// A wall 30 tiles high to the right of the start, and another `gap` tiles to its left.
fn wall(keys: &str, tile: char, gap: usize) -> String {
    let row = format!("#{}{tile}{tile}\n", ".".repeat(gap));
    format!(
        "{keys}\n...\n...\n...\n{}#{}P{tile}{tile}\n{}",
        row.repeat(29),
        ".".repeat(gap - 1),
        "#".repeat(gap + 3)
    )
}

#[test]
fn pushing_into_a_wall_slows_the_fall() {
    let scene = play(&wall("", '#', 20), "70,R,J");
    assert_eq!((scene.end().stance, scene.end().vy), ("wall_slide", 4.0));
}

#[test]
fn ice_the_border_and_the_switch_offer_no_hold() {
    let border = "allow_climb: true\n..\n..\n..\n..\n..\n.P\n##".to_string();
    for room in [wall("allow_climb: true", 'I', 20), border, wall("allow_wall_jump: false", '#', 20)] {
        let scene = play(&room, "45,R,J,G 1,R,G 5,R,J,G");
        assert_eq!((scene.stances().as_str(), scene.when("wall_jump").len()), ("idle jump fall", 0));
    }
}

#[test]
fn a_wall_jump_pushes_away_and_ignores_steering() {
    let scene = play(&wall("", '#', 20), "40,R,J 1,R 30,R,J");
    assert_eq!(scene.when("wall_jump"), [42]);
    assert_eq!(scene.ticks(|it| it.vx == -16.0), (42..64).collect::<Vec<_>>());
}

/// Holds Jump for `hold` ticks of each wall jump, steers for the next wall, and jumps as soon as it can.
fn height_by_wall_jumps(room: &str, shaft: bool, hold: u32) -> f64 {
    let mut game = Game::of(level(room));
    let mut side = 1;
    let mut jumped = 0;
    let start = game.state.player.y;
    let mut highest = i32::MAX;
    for tick in 0..1500 {
        let player = game.state.player;
        let ready = tick > jumped + 30
            && game.solids().wall(player.body(), side, game.rules().wall_jump_reach).is_some();
        let jump = if ready { !player.held.has(Input::JUMP) } else { tick < jumped + hold };
        game.tick(Input::toward(side, 0) | if jump { Input::JUMP } else { Input::NONE }, &mut ());
        if ready && jump {
            jumped = tick;
            side = if shaft { -side } else { side };
        }
        highest = highest.min(game.state.player.y);
    }
    blinkstep::sim::fixed::to_f64(start - highest)
}

#[test]
fn wall_jumps_climb_a_shaft_but_not_a_lone_wall() {
    assert!(height_by_wall_jumps(&wall("", '#', 4), true, 30) > 28.0);
    for hold in [10, 30, 50, 200] {
        assert!(height_by_wall_jumps(&wall("", '#', 20), false, hold) < 6.5, "{hold}");
    }
}

#[test]
fn climbing_is_off_unless_allowed_and_tires() {
    assert_eq!(play(&wall("", '#', 20), "60,U,G").peak(), 0.0);
    let scene = play(&wall("allow_climb: true", '#', 20), "288,U,G 150");
    assert_eq!((scene.ticks(|it| it.stance == "climb").len(), scene.end().stance), (288, "idle"));
    assert_eq!(play(&wall("allow_climb: true", '#', 20), "289,U,G").end().stance, "jump");
    near(scene.peak(), 5.6 * 2.4, 0.3);
    assert_eq!(
        play(&wall("allow_climb: true", '#', 20), "20,U,G 1000,G").end().stance,
        "climb",
        "hanging drains less"
    );
}

#[test]
fn a_climb_ends_with_a_hop_over_the_top() {
    let scene = play("allow_climb: true\n....\n....\n....\n..##\n..##\n..##\n.P##\n####", "160,U,G");
    assert_eq!((scene.end().y, scene.end().stance), (3.0, "idle"));
}

#[test]
fn a_climber_can_jump_from_the_edge_between_two_gravities() {
    let room = "allow_climb: true\n.P#\n..#\n..#\n..#\nFF#\nFF#\nFF#\nFF#\n###";
    let flip = play(room, "5 200,G,D").when("flip")[0];
    let scene = play(room, &format!("5 {},G,D 5,G,D,J", flip - 6));
    assert_eq!((scene[flip - 1].stance, scene.when("jump")), ("climb", vec![flip]));
}
