//! Slopes, one-way and moving platforms, and flipped gravity.

use blinkstep::sim::Cause;

use crate::scene::{near, play};

const HILLS: &str = r"
    ..............................
    ..............................
    ..............................
    ...../\......./##\............
    ..../##\...../####\/\.........
    P../####\/\./#########\.......
    ##############################";

#[test]
fn running_over_slopes_valleys_and_crests_stays_grounded_at_running_speed() {
    for (run, sign) in [("300,R", 1.0), ("400,R 20 300,L", -1.0)] {
        let scene = play(HILLS, run);
        assert!(scene.iter().all(|it| it.player.grounded));
        for pair in scene[scene.len() - 280..].windows(2) {
            let (dx, dy) = (pair[1].x - pair[0].x, pair[1].y - pair[0].y);
            assert!(dx * sign > 0.069, "stuck at {}", pair[0].x);
            if pair[0].player.slope == pair[1].player.slope {
                near(dx.hypot(dy), 0.1, 0.03);
            }
        }
    }
}

#[test]
fn sliding_and_dashing_over_slopes_never_sticks() {
    for inputs in ["1,R,D 29,R ", "1,R,X 49,R ", "10,R,D,X 40,R "] {
        assert!(play(HILLS, &format!("15,R {}", inputs.repeat(16))).end().x > 29.0, "{inputs}");
    }
}

#[test]
fn nobody_creeps_on_a_slope() {
    let scene = play(HILLS, "45,R 200");
    assert_eq!((scene[60].player.slope, scene[60].x, scene[60].y), (1, scene.end().x, scene.end().y));
}

#[test]
fn a_slope_into_a_wall_or_a_low_ceiling_can_be_left_again() {
    for room in ["....#\n....#\n....#\n.../#\nP./##\n#####", "#####\n...##\n.../#\nP./##\n#####"] {
        for way_in in ["80,R", "80,R,X", "15,R 65,R,D"] {
            let scene = play(room, &format!("{way_in} 80,L"));
            assert!(scene[80].x > 2.0 && scene.end().x == 0.375, "{way_in}");
        }
    }
}

#[test]
fn a_one_way_platform_holds_only_a_body_that_was_wholly_above_it() {
    let short = play(".\n.\n.\n-\n.\n.\nP\n#", "120,J");
    assert!(short.peak() > 3.4 && short.when("land").len() == 1 && short.end().y == 7.0);
    let over = play(".\n.\n.\n-\n.\nP\n#", "120,J 2,D 60,D,J");
    assert_eq!((over[120].y, over.end().y, over.when("jump").len()), (3.0, 6.0, 1));
}

#[test]
fn a_rider_neither_sinks_nor_bounces() {
    for keys in ["platform_speed: 4", "platform_speed: 55"] {
        let across = play(&format!("{keys}\n.........\n....P....\n~~~+++~~~"), "600");
        let upright = play(&format!("{keys}\n...\n...\n|..\n|..\n|P.\n+++\n|..\n|..\n|.."), "600");
        assert!(across.iter().chain(upright.iter()).all(|it| it.stance == "idle" && it.player.grounded));
        assert!(across.iter().any(|it| it.x == 7.5) && across.iter().any(|it| it.x == 1.5));
        assert!(upright.iter().any(|it| it.y == 2.0) && upright.iter().any(|it| it.y == 8.0));
    }
}

#[test]
fn a_jump_from_a_platform_keeps_its_speed() {
    let scene = play(&format!("{}.P\n+++{}", ".\n".repeat(6), "~".repeat(20)), "10 100,J");
    near(scene[40].vx, 4.0, 0.01);
    assert_eq!((scene.death(), scene.end().stance), (None, "idle"));
}

#[test]
fn a_squeezed_player_crouches_or_is_nudged_or_dies() {
    assert_eq!(play("+++\n.|.\n.|.\n.P.\n###", "100").end().stance, "crouch");
    assert_eq!(play("+++\n|..\n|..\n|P.\n###", "100").death(), Some(Cause::Crushed));
    let nudged = play("++..\n|...\n|...\n|.P.\n####", "6,L 100");
    assert_eq!((nudged.death(), nudged.end().x), (None, 2.375));
    let pushed = play("........\n++~~~~..\n...P....\n########", "130");
    assert_eq!((pushed.death(), pushed.end().x), (None, 6.375));
}

#[test]
fn every_move_is_mirrored_upside_down() {
    let rows = [
        "..............................",
        "..............................",
        "..........................#...",
        "..........................#...",
        "..........................#...",
        "..................---.....#...",
        "..........................#...",
        "..........................#...",
        "..........................#...",
        "P.......S.................#...",
        "##############################",
    ];
    let upright = format!("allow_climb: true\nair_jumps: 1\n{}\n{}", "#".repeat(30), rows.join("\n"));
    let flipped: Vec<String> = rows.iter().rev().map(|row| row.replace('.', "F")).collect();
    let flipped = format!("allow_climb: true\nair_jumps: 1\n{}\n{}", flipped.join("\n"), "#".repeat(30));
    let inputs = "60 20,R 20,R,D 120,R 30,J 30,R,U,X 1 20,J 120,R 60,U,G 30,R 30,J 30,D,X 100";
    let mirrored = inputs.replace('U', "u").replace('D', "U").replace('u', "D");
    let one = play(&upright, inputs);
    let other = play(&flipped, &mirrored);
    for stance in ["slide", "dash", "climb", "wall_slide"] {
        assert!(one.stances().contains(stance), "{}", one.stances());
    }
    for (one, other) in one.iter().zip(other.iter()).skip(60) {
        let height = if one.player.low { 0.625 } else { 1.375 };
        assert_eq!((one.x, one.stance, one.y), (other.x, other.stance, 12.0 - (other.y - height)));
    }
}

#[test]
fn the_edge_of_a_flipped_zone_cannot_trap_the_player() {
    let room = format!(".P{}\n{}#", ".".repeat(8), "..........\n".repeat(8) + &"FFFFFFFFFF\n".repeat(8));
    let scene = play(&room, "600 600,R");
    assert!(scene.end().x > 9.0, "they can still steer");
    let jumping = play(&room, &format!("600 {}", "10,J 10 ".repeat(30)));
    assert!(!jumping.when("jump").is_empty());
}
