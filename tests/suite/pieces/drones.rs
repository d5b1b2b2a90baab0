use blinkstep::sim::Cause;

use crate::scene::play;

#[test]
fn a_drone_shuttles_and_kills_and_a_dash_passes_through() {
    let room = "..........\n.P.~~~N...\n##########";
    assert_eq!(play(room, "600").death(), None, "it keeps to its rail");
    assert_eq!(play(room, "90,R").death(), Some(Cause::Rammed));
    let dash = play(room, "10,R 1,X 40");
    assert_eq!((dash.death(), dash.when("phase").len()), (None, 1));
}

#[test]
fn a_belt_carries_the_player_into_one() {
    assert_eq!(play("........\nP...N~~.\n}}}}}}}}", "240").death(), Some(Cause::Rammed));
}

#[test]
fn it_runs_up_and_down_at_its_own_speed() {
    let death = |speed: u32| {
        play(&format!("drone_speed: {speed}\n.N\n.|\n.|\n.|\nP|\n##"), "20,R 400").when("death")[0]
    };
    assert_eq!((death(6), death(3)), (59, 117));
}
