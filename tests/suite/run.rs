//! Running, sprinting, sliding and the switches that take them away.

use blinkstep::sim::Cause;

use crate::scene::{flat, near, open_space, play};

#[test]
fn top_speed_takes_a_tenth_of_a_second_and_a_stop_half_that() {
    let scene = play(&flat("preset: baseline"), "30,R 30");
    assert_eq!(scene.first(|it| it.vx == 12.0), 12);
    assert_eq!(scene.ticks(|it| it.vx > 0.0).last(), Some(&35));
    assert!(scene[1].player.grounded);
    assert_eq!(scene.stances(), "idle run idle");
}

#[test]
fn a_turn_brakes_as_hard_as_a_stop_and_opposite_directions_cancel() {
    let turn = play(&flat(""), "30,R 30,L");
    assert_eq!((turn[36].vx, turn[48].vx), (0.0, -12.0));
    assert_eq!(play(&flat(""), "30,L,R").end().x, 100.5);
}

#[test]
fn eased_acceleration_is_slower_and_still_arrives() {
    let arrival = |ease| play(&flat(&format!("accel_ease: {ease}")), "400,R").first(|it| it.vx == 12.0);
    assert!(arrival(0.0) < arrival(0.8) && arrival(0.8) < arrival(4.0));
}

#[test]
fn the_air_and_ice_give_less_grip() {
    near(play(&open_space("", false), "10,R").end().vx, 6.5, 0.01);
    near(play(&open_space("air_turn: 0.5", false), "20,R 10,L").end().vx, 12.0 - 6.5, 0.01);
    near(play("....\n.P..\nIIII", "10,R").end().vx, 1.5, 0.01);
}

#[test]
fn sprint_changes_speed_on_the_tick_of_the_press_and_of_the_release() {
    let scene = play(&flat("preset: sprint"), "30,R 30,R,X 40,R");
    assert_eq!((scene[30].vx, scene[31].vx, scene[60].vx, scene[100].vx), (12.0, 13.0, 20.0, 12.0));
    assert!(scene[61].vx < 20.0);
    assert!(scene.iter().all(|it| !it.player.invincible() && it.stance != "dash"));
}

#[test]
fn holding_into_a_wall_moves_onto_it_as_soon_as_it_ends() {
    let rising = play("......\n......\n......\n......\n..####\n.P####\n######", "20,R 60,R,J");
    let over = rising.first(|it| it.y <= 4.0);
    assert!(rising[over + 1].x > rising[over].x);
    let falling = play("......\n.P####\n..####\n......\n......\n......\n......\n######", "120,R");
    let under = falling.first(|it| it.y - 1.375 >= 3.0);
    assert!(falling[under + 1].x > falling[under].x);
}

#[test]
fn a_slide_needs_a_run_and_the_ground() {
    let scene = play(&flat(""), "30,R 1,R,D 70,R");
    assert_eq!((scene[31].stance, scene[31].vx, scene[31].player.low), ("slide", 16.0, true));
    assert_eq!(scene.ticks(|it| it.stance == "slide").len(), 54);
    assert!(play(&flat(""), "30,R 10,R,J 20,R,J,D").when("slide").is_empty());
    let crawl = play(&flat(""), "10,D 30,R,D 1");
    assert_eq!((crawl[1].stance, crawl[40].vx, crawl[41].player.low), ("crouch", 4.0, false));
}

#[test]
fn chained_slides_are_no_faster_than_running() {
    let running = play(&flat(""), "630,R").end().x;
    for gap in [1, 5, 29, 54, 55, 59] {
        let inputs = format!("30,R {}600,R", format!("1,R,D {gap},R ").repeat(600 / (gap + 1)));
        assert!(play(&flat(""), &inputs)[630].x <= running + 0.6, "a press every {gap} ticks");
    }
}

#[test]
fn a_slide_that_ends_under_a_ceiling_stays_down() {
    let scene = play(
        "....##########....\n....##########....\nP.................\n##################",
        "20,R 1,R,D 400,R",
    );
    assert_eq!(scene.stances(), "idle run slide crouch run idle");
    assert!(scene[scene.ticks(|it| it.player.low).pop().unwrap() + 1].x >= 14.375);
}

#[test]
fn a_jump_cancels_a_slide_even_on_a_one_way_platform() {
    let scene =
        play("............\n............\n............\nP...........\n------------", "20,R 5,R,D 10,R,D,J");
    assert_eq!((scene.when("jump"), scene[26].player.low), (vec![26], false));
}

#[test]
fn the_ledge_guard_stops_a_run_but_not_a_jump_or_a_crawl() {
    let ledge = "ledge_guard: true\n............\n............\nP...........\n####........";
    let scene = play(ledge, "200,R");
    assert!(scene.end().player.grounded && scene.end().x > 3.4);
    for leave in ["100,R,J", "200,R,D", "100,R,X"] {
        assert_eq!(play(ledge, &format!("100,R {leave}")).death(), Some(Cause::Fell), "{leave}");
    }
}

#[test]
fn each_switch_takes_its_move_away() {
    assert_eq!(play(&flat("allow_move: false"), "30,R").end().x, 100.5);
    assert_eq!(play(&flat("allow_jump: false"), "30,J").peak(), 0.0);
    assert_eq!(play(&flat("allow_dash: false"), "30,X").end().x, 100.5);
    assert_eq!(play(&flat("allow_slide: false"), "30,R 30,R,D").stances(), "idle run crouch");
}

#[test]
fn the_runner_runs_unaided_gains_speed_and_dies_at_a_wall() {
    let scene = play(&flat("mode: runner"), "1100,L");
    assert_eq!((scene[1].stance, scene.death()), ("run", Some(Cause::Crashed)));
    near(scene[scene.first(|it| it.x > 190.5)].vx, 12.9, 0.02);
}
