//! The burst dash and its three effects.

use blinkstep::sim::Cause;

use crate::scene::{flat, near, open_space, play};

#[test]
fn a_dash_is_as_long_in_all_eight_directions() {
    for aim in ["R", "L", "U", "D", "R,U", "R,D", "L,U", "L,D"] {
        let scene = play(&open_space("preset: baseline", false), &format!("1,{aim},X 40"));
        let dashing = scene.ticks(|it| it.stance == "dash");
        assert_eq!(dashing, (1..=22).collect::<Vec<_>>());
        near((scene[22].x - scene[0].x).hypot(scene[22].y - scene[0].y), 2.75, 0.08);
        assert_eq!((scene[2].vx, scene[2].vy), (scene[22].vx, scene[22].vy), "the path is straight");
    }
}

#[test]
fn the_stretch_peaks_at_thirty_percent_and_ends_at_one() {
    let scene = play(&flat("preset: baseline"), "1,X 30");
    let peak = (0..30).max_by(|&one, &other| scene[one].stretch.total_cmp(&scene[other].stretch)).unwrap();
    assert_eq!((peak, scene[23].stretch), (7, 1.0));
    near(scene[peak].stretch.into(), 2.35, 0.001);
    let burnt = play("....\nP.L.\n####", "1,X 20");
    assert_eq!((burnt.death(), burnt[burnt.when("death")[0]].stretch), (Some(Cause::Burnt), 1.0));
}

#[test]
fn a_dash_leaves_six_ghosts_that_fade() {
    let scene = play(&flat("preset: baseline"), "1,X 70");
    assert_eq!((scene[1].ghosts, scene.iter().map(|it| it.ghosts).max(), scene[60].ghosts), (1, Some(6), 0));
}

#[test]
fn invincibility_lasts_three_tenths_and_blinks() {
    let scene = play(&flat("preset: baseline"), "1,X 70");
    assert_eq!(scene.ticks(|it| it.player.invincible()), (1..=36).collect::<Vec<_>>());
    assert_eq!(scene.ticks(|it| it.alpha == 0.0), (1..=12).chain(25..=36).collect::<Vec<_>>());
}

#[test]
fn the_cooldown_counts_from_the_start_or_the_end() {
    let mashing = "1,X 1 ".repeat(40);
    assert_eq!(play(&flat("preset: baseline"), &mashing).when("dash"), [1, 49]);
    assert_eq!(play(&flat("preset: baseline\ndash_cooldown_from: end"), &mashing).when("dash"), [1, 71]);
    assert_eq!(
        play(&flat("preset: baseline"), "1,X 30 1,X 40").when("dash"),
        [1],
        "too early to be buffered"
    );
}

#[test]
fn aim_is_read_at_the_end_of_the_windup() {
    let scene = play(&open_space("", false), "3,R,X 10,R,U");
    assert_eq!((scene[5].stance, scene[5].y, scene[5].player.invincible()), ("windup", 20.0, true));
    assert_eq!((scene.when("dash"), scene[6].player.aim), (vec![6], (1, -1)));
}

#[test]
fn a_direction_let_go_during_a_dash_leaves_no_drift() {
    for preset in ["default", "baseline"] {
        let scene = play(&flat(&format!("preset: {preset}")), "10,R,X 60");
        assert_eq!(scene[scene.ticks(|it| it.stance == "dash").pop().unwrap()].x, scene.end().x);
    }
}

#[test]
fn a_jump_at_the_end_of_a_dash_is_a_long_jump() {
    let scene = play(&flat(""), "20,R,X 30,R,J");
    assert_eq!(scene.when("jump"), [28]);
    near(scene[28].vx, 25.5, 0.01);
    assert_eq!(play(&flat(""), "60,J,X").when("jump"), [0; 0], "both on one tick is a dash");
}

#[test]
fn there_is_one_dash_until_a_refill() {
    let twice = "1,U,X 50,U 1,U,X 10,U";
    assert_eq!(play(&flat(""), twice).when("dash").len(), 1);
    assert_eq!(play(&flat("air_dashes: 2"), twice).when("dash").len(), 2);
}

#[test]
fn the_burst_preset_goes_sideways_and_stops_dead() {
    let scene = play(&open_space("preset: burst", false), "12,U,X 1");
    near(scene[12].x - scene[0].x, 3.6, 0.001);
    assert_eq!((scene[12].y, scene[13].vx), (20.0, 0.0));
}

#[test]
fn a_dash_passes_what_is_pink_but_not_lava() {
    for (tile, walking, dashing) in [
        ('!', Cause::Zapped, None),
        ('^', Cause::Spiked, None),
        ('W', Cause::Caught, None),
        ('L', Cause::Burnt, Some(Cause::Burnt)),
    ] {
        let room = format!("..............\nP..{tile}..........\n##############");
        assert_eq!(
            (play(&room, "50,R").death(), play(&room, "50,R,X").death()),
            (Some(walking), dashing),
            "{tile}"
        );
    }
}

#[test]
fn a_long_bed_of_spikes_cannot_be_crossed_by_dashing_again_and_again() {
    let room = format!("{0}\n{0}\nP{1}.E\n{2}", ".".repeat(23), "^".repeat(20), "#".repeat(23));
    for pause in 1..60 {
        let scene = play(&room, &format!("1,R,X {pause},R ").repeat(400 / pause));
        assert!(scene.when("exit").is_empty() && scene.death().is_some());
    }
}

#[test]
fn a_dash_slides_along_a_floor_and_slips_round_a_corner() {
    near(play(&flat(""), "27,R,D,X").end().x - 100.5, 5.5 / 2f64.sqrt(), 0.01);
    let step = |keys| format!("{keys}\n..........\n..........\n..........\nP..#######\n##########");
    assert!(play(&step(""), "4,J 27,R,X").end().x > 5.0);
    assert!(play(&step("corner_correction: 0"), "4,J 27,R,X").end().x < 3.0);
}
