use blinkstep::sim::Cause;

use crate::scene::{near, play};

const FLAT: &str = "................\n........P.......\n################";

#[test]
fn lava_rises_from_below_the_start_and_nothing_passes_it() {
    let scene = play(&format!("tide: up\ninvincible: true\n{FLAT}"), "300");
    assert_eq!(scene.death(), Some(Cause::Burnt));
    near(scene.when("death")[0] as f64, 244.0, 1.0);
    assert_eq!(play(&format!("tide: right_lava\n{FLAT}"), "300").death(), Some(Cause::Burnt));
}

#[test]
fn a_wave_kills_and_a_dash_passes_through_it_until_the_next() {
    let room = format!("tide: right\n{FLAT}");
    assert_eq!(play(&room, "300").death(), Some(Cause::Swept));
    assert_eq!(play(&format!("tide: up_waves\n{FLAT}"), "300").death(), Some(Cause::Swept));
    let scene = play(&room, "200 8,L,X 700");
    assert_eq!(scene.when("phase").len(), 1);
    assert!(scene.when("death")[0] > 700);
}

#[test]
fn it_starts_afresh_behind_the_checkpoint() {
    let room = "tide: up\n....\n....\n....\n..C.\n..##\nP.##\n####";
    let scene = play(room, "30,R,J 10,R 700");
    let [first, second] = scene.when("death")[..2] else { unreachable!() };
    near(first as f64, 324.0, 1.0);
    near((second - scene.when("respawn")[0]) as f64, 244.0, 1.0);
}
