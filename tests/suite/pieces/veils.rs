use blinkstep::sim::Cause;

use crate::scene::{near, play};

/// Twelve tiles of veil, more than twice a dash, between a ledge and a drop.
const LONG: &str = "..................................\n..................................\n\
                    ..................................\n..&&&&&&&&&&&&....................\n\
                    P.&&&&&&&&&&&&....................\n##................................\n\
                    ..................................\n..................................";

#[test]
fn it_is_solid_to_a_run_a_landing_and_a_wall_jump() {
    let run = play(LONG, "60,R");
    assert_eq!((run.end().x, run.death()), (1.625, None));
    assert_eq!(play(LONG, "40,R,J 60").end().y, 3.0);
    assert_eq!(play(LONG, "30,R 4,R,J 4,R 4,R,J").when("wall_jump").len(), 1);
}

#[test]
fn a_dash_goes_straight_on_to_the_far_side_and_leaves_refilled() {
    let scene = play(LONG, "1,R,X 70,R");
    let left = scene.when("veil")[0];
    near(scene[left].x, 14.5, 0.15);
    assert_eq!(
        (scene[left].y, scene[left].player.dashes_used, scene[left].player.timers.cooldown),
        (5.0, 0, 0)
    );
    assert_eq!((scene.when("phase").len(), scene[left + 1].stance == "dash"), (1, false));
}

#[test]
fn a_jump_just_after_keeps_the_speed() {
    let left = play(LONG, "1,R,X 70,R").when("veil")[0];
    let jump_after = |ticks: usize| play(LONG, &format!("1,R,X {},R 2,R,J", left + ticks - 1));
    near(jump_after(6).end().vx, 25.5, 0.5);
    assert!(jump_after(20).when("jump").is_empty());
}

#[test]
fn meeting_a_solid_inside_kills_even_with_the_assist() {
    assert_eq!(play("invincible: true\n..&&#\nP.&&#\n#####", "1,X 40").death(), Some(Cause::Shattered));
}

#[test]
fn a_level_dash_runs_along_its_top_and_a_downward_one_goes_in() {
    let room = "........\nP.......\n&&&&&&&&\n........\n........\n########";
    assert_eq!(play(room, "1,X 60").end().y, 2.0);
    assert_eq!(play(room, "8,D,X 60").end().y, 5.0);
}

#[test]
fn a_slanting_dash_that_skims_the_floor_goes_on_along_it() {
    let scene = play("..&&&&&&...\nP.&&&&&&...\n###########", "8,R,D,X 80");
    assert_eq!((scene.when("veil").len(), scene.death()), (1, None));
}

#[test]
fn gravity_stays_flipped_through_a_thick_one() {
    let row = "FFF&&&&&&&&FFFFF\n";
    let room = format!("################\nFPF&&&&&&&&FFFFF\n{}", row.repeat(6));
    let scene = play(&room, "30 1,X 90");
    assert_eq!((scene.when("veil").len(), scene.when("flip").len(), scene.death()), (1, 0, None));
}

#[test]
fn a_spring_does_not_end_the_dash_inside() {
    let scene = play("..&&&&&&...\nP.&&S&&&...\n###########", "1,X 80");
    assert_eq!((scene.when("veil").len(), scene.when("spring").len(), scene.death()), (1, 0, None));
}
