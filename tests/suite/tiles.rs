//! Hazards, props, pickups and outside forces.

use blinkstep::sim::Cause;

use crate::scene::{near, play};

#[test]
fn the_player_starts_on_the_tile_and_crouches_under_a_low_ceiling() {
    let scene = play("...\n.P.\n###", "1");
    assert_eq!((scene[1].x, scene[1].y, scene[1].player.facing, scene[1].stance), (1.5, 2.0, 1, "idle"));
    assert_eq!(play("###\n.P.\n###", "1")[1].stance, "crouch");
    assert_eq!(play("P..\n###", "1")[1].stance, "crouch");
}

#[test]
fn the_sides_and_top_are_walls_and_the_bottom_kills() {
    let scene = play("..\n..\nP.\n##", "60,L,J 60,R");
    assert_eq!((scene[60].x, scene.end().x, scene.peak()), (0.375, 1.625, 1.625));
    assert_eq!(play(".\nP\n.", "60").death(), Some(Cause::Fell));
}

#[test]
fn spikes_are_harmless_when_moving_the_way_they_point() {
    let room = ".\n.\n.\n^\n-\nP\n#";
    let scene = play(room, "90,J");
    assert!(scene.peak() > 3.4 && scene.death() == Some(Cause::Spiked));
    assert_eq!(play("......\nP.>...\n######", "60,R").death(), None);
    assert_eq!(play("......\nP.<...\n######", "60,R").death(), Some(Cause::Spiked));
}

#[test]
fn a_death_returns_to_the_checkpoint_with_the_gems_brought_there() {
    let scene = play("..........\nP.*.C.*.L.\n##########", "90,R 60");
    let died = scene.when("death")[0];
    let back = scene.when("respawn")[0];
    assert!(back - died <= 60);
    assert_eq!((scene[died].state.props.gems(), scene[back].state.props.gems(), scene[back].x), (2, 1, 4.5));
    let restarted = play("..........\nP.*.C.*.L.\n##########", "70,R @restart 1");
    assert_eq!((restarted.end().x, restarted.end().state.deaths), (4.5, 0));
}

#[test]
fn the_exit_ends_the_run() {
    let scene = play("....\nP.E.\n####", "100,R");
    assert_eq!((scene.when("exit"), scene.end().state.finished), (vec![scene.len() - 1], true));
}

#[test]
fn a_block_crumbles_when_stood_on_and_comes_back() {
    let scene = play(".\nP\n%\n.\n.\n#", "400");
    assert_eq!((scene.when("crumble"), scene.when("return"), scene.end().y), (vec![48], vec![288], 5.0));
    assert!(play(".\nP\n%\n.\n#", "400").when("return").is_empty(), "not while the player is in its way");
}

#[test]
fn a_block_breaks_only_to_a_dash() {
    let room = "...X.....\nP..X.....\n#########";
    assert_eq!(play(room, "60,R").end().x, 2.625);
    near(play(room, "1,X 60").end().x, 6.0, 0.01);
}

#[test]
fn springs_and_crystals_give_the_dash_back_at_once() {
    let air = "........\n".repeat(12);
    let sprung = play(&format!("{air}P...S...\n########"), "1,X 22 1,U,X 10,U");
    assert_eq!((sprung.when("spring").len(), sprung.when("dash").len()), (1, 2));
    near(play(&format!("{air}P.S.....\n########"), "20,R 60").peak(), 32.0 * 32.0 / 156.0, 0.02);
    let crystal = play(&format!("{air}O\n.\n.\nP\n#"), "27,U,X 1 30,U,X 400");
    assert_eq!(crystal.when("dash").len(), 2);
    assert_eq!(crystal.when("return")[0] - crystal.when("crystal")[0], 300);
}

#[test]
fn a_conveyor_adds_its_speed_and_a_jump_keeps_it() {
    let room = format!("{}P\n}}}}}}}}####################", "........................\n".repeat(5));
    let scene = play(&room, "120");
    assert_eq!((scene[10].vx, scene[10].stance, scene.end().vx), (6.0, "idle", 0.0));
    assert_eq!(play(&room, "20,R").end().vx, 18.0);
    assert_eq!(play(&room, "40,J").end().vx, 6.0);
}

#[test]
fn wind_adds_its_speed_ends_when_left_and_does_not_bend_a_dash() {
    let scene = play(")))))....\n))P))....\n#########", "120");
    assert_eq!((scene[1].vx, scene.end().vx), (6.0, 0.0));
    let column = |zone: &str| {
        format!("{0}{zone}{zone}P{zone}{zone}\n#####", format!("{}\n", zone.repeat(5)).repeat(12))
    };
    assert_eq!(play(&column("("), "27,U,X").end().x, 2.5);
    assert!(play(&column("U"), "150,J").peak() > play(&column("."), "150,J").peak() + 1.5);
}
