//! Jumps, and the rules that forgive them.

use crate::scene::{flat, near, open_space, play};

const LEDGE: &str = "preset: baseline\n....................\n....................\n....................\nP...................\n###.................\n...\n...\n...\n...\n...";

#[test]
fn a_held_jump_matches_its_closed_form() {
    let scene = play(&flat("preset: baseline"), "100,J");
    near(scene.peak(), 3.48, 0.005);
    assert_eq!(scene.first(|it| it.vy > 0.0), 36);
    assert_eq!((scene.when("jump"), scene.when("land")), (vec![1], vec![72]));
    assert_eq!(scene.stances(), "idle jump fall idle");
}

#[test]
fn letting_go_cuts_the_jump_once() {
    let scene = play(&flat("preset: baseline"), "10,J 2 2,J 60");
    near(scene[11].vy, scene[10].vy / 2.0 + 0.65, 0.01);
    near(scene[16].vy, scene[11].vy + 5.0 * 0.65, 0.01);
}

#[test]
fn jump_height_is_met_whatever_the_other_settings() {
    for keys in
        ["", "preset: baseline", "preset: summit", "gravity: 300", "jump_hold_lift: 0.5\napex_gravity: 0.2"]
    {
        for height in [2.0, 4.5, 12.0] {
            near(play(&flat(&format!("{keys}\njump_height: {height}")), "200,J").peak(), height, 0.02);
        }
    }
}

#[test]
fn summit_jumps_and_dashes_as_far_as_it_should() {
    near(play(&flat("preset: summit"), "100,J").peak(), 3.3, 0.1);
    near(play(&flat("preset: summit"), "1,X 60").end().x - 100.5, 4.5, 0.05);
}

#[test]
fn coyote_time_lasts_a_tenth_of_a_second_and_gives_one_jump() {
    let off = play(LEDGE, "60,R").first(|it| !it.player.grounded);
    let jumps =
        |late: usize| play(LEDGE, &format!("{},R 1,R,J 2,R 5,R,J", off + late - 1)).when("jump").len();
    assert_eq!((jumps(1), jumps(12), jumps(13)), (1, 1, 0));
    assert_eq!(play(&flat(""), "2,J 2 2,J").when("jump"), [1]);
}

#[test]
fn a_press_up_to_a_tenth_of_a_second_early_jumps_once() {
    let drop = "preset: baseline\n.\nP\n.\n.\n.\n.\n#";
    let landing = play(drop, "90").when("land")[0];
    let jumps = |early: usize| play(drop, &format!("{} 200,J", landing - early)).when("jump");
    assert_eq!((jumps(1), jumps(12), jumps(13)), (vec![landing + 1], vec![landing + 1], vec![]));
    let tapped = play(drop, &format!("{} 1,J 20", landing - 5));
    near(tapped[landing + 1].vy, -23.3 / 2.0 + 0.65, 0.01);
}

#[test]
fn air_jumps_are_counted_and_come_back_on_the_ground() {
    let scene = play(&flat("air_jumps: 1"), &"20,J 1 20,J 1 20,J 120 ".repeat(2));
    assert_eq!((scene.when("jump"), scene.when("air_jump")), (vec![1, 183], vec![22, 204]));
}

#[test]
fn down_raises_the_top_falling_speed() {
    assert_eq!(play(&open_space("", false), "60").end().vy, 24.0);
    assert_eq!(play(&open_space("", false), "60,D").end().vy, 32.0);
}

#[test]
fn a_head_that_clips_a_corner_is_nudged_round_it() {
    let room = |keys| format!("{keys}\n....\n....\n....\n..##\n....\n....\n.P..\n####");
    assert!(play(&room(""), "7,R 10 60,J").peak() > 3.4);
    assert!(play(&room("corner_correction: 0"), "7,R 10 60,J").peak() < 1.7);
    assert!(play(&room(""), "16,R 10 60,J").peak() < 1.7);
}
