//! Needs, shortcuts and unused helpers.

use blinkstep::level::{Cell, Level, Need, Tile};
use blinkstep::review::{Stage, review};

use super::{course, game, played, reviewed};

const SHAFT: &str = "\
##############################
#............................#
#............................#
#............................#
#.....#....##########........#
#.....#....#........#........#
#.....#....#........#........#
#.....#!!!!#........#........#
#.....#....#........#........#
#.....#....#........#........#
#.....#....#........#........E
#.....#....#........#.....####
#.....#....#........#.....####
#.....#!!!!#........#.....####
#.....#....#........#.....####
#.....#....#..............####
#..........#..............####
#.P.......................####
###########^^^^^^^^^^#########
##############################";

#[test]
fn the_key_is_read_as_people_type_it_and_written_back() {
    let level = Level::parse("Needs = Wall Jump,moving_platform, DASH, dash,\n\nP.E\n###").unwrap();
    assert_eq!(level.needs, [Need::WallJump, Need::Tile(Tile::Platform), Need::Dash]);
    assert_eq!(Level::parse(&level.to_string()).unwrap(), level);
    let error = Level::parse("needs: sprng\n\nP.E\n###").unwrap_err().render("room");
    assert!(error.contains("unknown need `sprng`; did you mean `spring`?"), "{error}");
}

#[test]
fn a_way_round_the_shaft_breaks_its_needs() {
    let report = review(&game(&format!("needs: barrier\n\n{SHAFT}")));
    let [shortcut] = report.broken_needs() else { panic!("{:?}", report.needs) };
    assert_eq!(shortcut.need, Need::Tile(Tile::Barrier));
    assert!(played(&shortcut.game, &shortcut.inputs).state.finished && !report.passes());

    let unstated = review(&game(SHAFT));
    assert!(unstated.passes() && unstated.optional.iter().any(|it| it.need == shortcut.need));
}

#[test]
fn a_barrier_from_floor_to_ceiling_is_needed_and_so_is_the_dash() {
    let report = review(&game("needs: dash\n\n....!....\n.P..!..E.\n#########"));
    assert_eq!(report.needs, [Need::Dash, Need::Tile(Tile::Barrier)]);
    assert!(report.passes() && report.complete);
}

#[test]
fn a_zone_is_taken_away_by_making_it_still_air() {
    let room = format!("needs: flipped gravity\n\nIEEEI\n{}I.P.I\nIIIII", "IFFFI\n".repeat(16));
    let report = reviewed(&game(&room), Stage::Needs);
    assert!(report.passes() && report.needs.contains(&Need::Tile(Tile::Flip)));
}

#[test]
fn a_need_that_the_room_does_not_hold_is_broken() {
    let report = reviewed(&game("needs: spring, climb\n\n.....\n.P.E.\n#####"), Stage::Needs);
    assert_eq!(report.broken_needs().len(), 2);
}

#[test]
fn only_the_helper_that_does_nothing_is_unused() {
    let room = "allow_dash: false\nallow_wall_jump: false\n\n\
        ..............\n.............E\n..........####\n..........####\n..........####\n\
        ..........####\n..........####\nO.P.....S.####\n##############\nL.............";
    let report = review(&game(room));
    assert!(report.needs.contains(&Need::Tile(Tile::Spring)));
    assert_eq!(report.unused, [(Tile::Crystal, Cell::new(0, 7))]);
}

#[test]
fn a_spring_in_the_way_is_unused_and_a_platform_that_eases_a_jump_is_not() {
    let sprung = review(&game(&course(".P.....S..............E.", "########################")));
    assert_eq!(sprung.unused, [(Tile::Spring, Cell::new(7, 8))]);
    let gap = course(".P......................E.", "########...++++...########");
    let eased = review(&game(&format!("allow_dash: false\n\n{gap}")));
    assert!(eased.unused.is_empty() && !eased.needs.contains(&Need::Tile(Tile::Platform)));
}

#[test]
fn pieces_that_are_passed_or_opened_are_needed() {
    for (room, tile) in [
        ("....&....\n.P..&..E.\n#########", Tile::Veil),
        (".....D...\nK.P..D.E.\n#########", Tile::Key),
        ("....Y....\n.P..Y..E.\n#########", Tile::PulseA),
    ] {
        let report = review(&game(room));
        assert!(report.passes() && report.complete && report.unused.is_empty(), "{room}");
        assert!(report.needs.contains(&Need::Tile(tile)), "{room}: {:?}", report.needs);
    }
}
