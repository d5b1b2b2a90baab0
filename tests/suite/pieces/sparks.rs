use blinkstep::sim::Cause;

use crate::scene::play;

const ROOM: &str = "............\n............\nP..Q........\n############";

#[test]
fn a_spark_kills_a_runner_and_the_assist_passes_without_taking_it() {
    assert_eq!(play(ROOM, "60,R").death(), Some(Cause::Sparked));
    let assisted = play(&format!("invincible: true\n{ROOM}"), "60,R");
    assert_eq!((assisted.death(), assisted.when("spark").len(), assisted.when("phase").len()), (None, 0, 1));
}

#[test]
fn a_dash_bursts_it_and_is_ready_again_and_it_returns() {
    let scene = play(ROOM, "1,X 400");
    let burst = scene.when("spark")[0];
    let player = scene[burst].player;
    assert_eq!((player.dashes_used, player.timers.cooldown, scene.death()), (0, 0, None));
    assert_eq!((scene.when("phase"), scene.when("return")), (vec![burst], vec![burst + 240]));
}

#[test]
fn a_chain_is_a_road_in_the_air() {
    let room =
        "......................\n.....Q.....Q....Q.....\nP.....................\n#....................#";
    let inputs = "1,R,X 26,R ".repeat(4);
    let scene = play(room, &inputs);
    assert_eq!((scene.when("spark").len(), scene.when("dash").len(), scene.death()), (3, 4, None));
    assert_eq!(play(&room.replace('Q', "."), &inputs).when("dash").len(), 1);
}

#[test]
fn it_does_not_return_into_the_player() {
    let scene = play("....\n...#\nP.Q#\n####", "1,X 400");
    assert_eq!((scene.when("spark").len(), scene.when("return").len(), scene.death()), (1, 0, None));
}
