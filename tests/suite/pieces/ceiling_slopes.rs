use blinkstep::sim::Activity;
use blinkstep::sim::fixed::to_f64;

use crate::scene::{near, play};

const HILL: [&str; 7] = [
    "......................",
    "......................",
    "......................",
    "......../##\\..........",
    "......./####\\.........",
    "..P.../######\\....W...",
    "######################",
];

/// The hill hanging from the ceiling, in flipped air.
fn upside_down() -> String {
    let rows: Vec<&str> = HILL.into_iter().rev().collect();
    rows.join("\n").replace('.', "F").replace('/', "9").replace('\\', "R")
}

#[test]
fn in_flipped_gravity_they_are_the_mirror_image_of_floor_slopes() {
    let inputs = "60 130,R 40,L";
    let upright = play(&format!("invincible: true\n{}", HILL.join("\n")), inputs);
    let flipped = play(&format!("invincible: true\n{}", upside_down()), inputs);
    assert!(upright.peak() > 2.9);
    for (one, other) in upright.iter().zip(flipped.iter()).skip(60) {
        assert_eq!((one.x, one.player.grounded, one.player.slope), (other.x, true, -other.player.slope));
        near(7.0 - one.y, other.y - 1.375, 1e-9);
        assert!(other.player.grounded);
    }
}

#[test]
fn a_walker_follows_them_too() {
    let lowest = play(&format!("invincible: true\n{}", upside_down()), "600")
        .iter()
        .flat_map(|frame| frame.state.enemies.to_vec())
        .filter(|enemy| enemy.activity == Activity::Patrol)
        .map(|enemy| to_f64(enemy.y))
        .fold(0.0, f64::max);
    assert_eq!(lowest, 4.375);
}

#[test]
fn overhead_they_stop_a_jump_at_their_face() {
    let peak = |room: &str| play(room, "60,J").peak();
    // The head's corner is an eighth of a tile from the slope's low side.
    assert_eq!(peak("corner_correction: 0\n###\n.9#\n...\n...\n.P.\n###"), 1.75);
    assert_eq!(peak("corner_correction: 0\n###\n#R.\n...\n...\n.P.\n###"), 1.75);
}
