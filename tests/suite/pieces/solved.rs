use blinkstep::level::Level;
use blinkstep::replay::Replay;
use blinkstep::share::finishing_tick;
use blinkstep::sim::Game;
use blinkstep::solve::{Failure, Options, solve};

/// Simulated ticks: well under a second's work.
const BUDGET: u64 = 2_000_000;

fn is_beaten(source: &str) -> bool {
    let game = Game::of(Level::parse(source).unwrap());
    let found = solve(&game, Options { threads: 1, ..Options::default() }, BUDGET);
    assert_ne!(found, Err(Failure::OutOfMemory));
    found.is_ok_and(|inputs| finishing_tick(&game, &Replay::record(&game, inputs)).is_some())
}

/// The room is beaten as it is, and not once `piece` has become `other`.
#[track_caller]
fn needs(piece: &str, other: &str, source: &str) {
    assert!(is_beaten(source), "not beaten with {piece}");
    assert!(!is_beaten(&source.replace(piece, other)), "beaten with {other} for {piece}");
}

#[test]
fn sparks_cross_a_gap() {
    needs(
        "Q",
        ".",
        "
        ................................
        ................................
        ................................
        .......Q.....Q.....Q.....Q......
        P..............................E
        ##............................##",
    );
}

#[test]
fn a_veil_crosses_a_gap_upright_and_in_flipped_gravity() {
    needs(
        "&",
        ".",
        "
        ..............................
        ....&&&&&&&&&&&&&&&&&&&&&&....
        P...&&&&&&&&&&&&&&&&&&&&&&...E
        ###........................###",
    );
    needs(
        "&",
        "F",
        "
        ###LLLLLLLLLLLLLLLLLLLLLLLL###
        PFFF&&&&&&&&&&&&&&&&&&&&&&FFFE
        FFFF&&&&&&&&&&&&&&&&&&&&&&FFFF
        ##############################",
    );
}

#[test]
fn shutters_are_stepping_stones() {
    let room = "
        ..........................................
        ..........................................
        ..........................................
        ..........................................
        P........................................E
        ##...........]]............[[...........##";
    needs("]", ".", room);
    needs("[", ".", room);
}

#[test]
fn pulses_are_waited_for() {
    let room = "
        allow_dash: false
        ....YY..ZZ..YY...
        P...YY..ZZ..YY..E
        #################";
    needs("Y", "!", room);
    needs("Z", "!", room);
}

#[test]
fn a_drone_over_a_belt_is_waited_for() {
    needs(
        "|",
        ".",
        "
        allow_dash: false
        #####|###|####
        #####|###|####
        P....N...N...E
        ###}}}}}}}}###",
    );
}

#[test]
fn bolts_are_slipped_between_and_a_turret_is_a_step() {
    needs(
        "T",
        ".",
        "
        allow_dash: false
        allow_wall_jump: false
        beat_time: 0.7
        ............
        ...........E
        ...........#
        ...........#
        ...........#
        ..........T#
        ...........#
        P..........#
        ############",
    );
    needs(
        "beat_time: 0.9",
        "beat_time: 0.25",
        "
        allow_dash: false
        beat_time: 0.9
        bolt_speed: 4
        ##############
        ######T###T###
        ######.###.###
        P............E
        ##############",
    );
}

#[test]
fn a_key_behind_a_shutter_opens_the_door() {
    let room = "
        ..[......D..
        K.[..P...D.E
        ############";
    needs("K", ".", room);
    needs("[", "#", room);
}

#[test]
fn two_keys_are_fetched_from_far_behind_for_two_doors() {
    let room = "
        ########################################
        #......................................#
        #K.....................................#
        ####....####....####....####...........#
        #...............................###....#
        #......................................#
        #...................................####
        #..........#################...........#
        #..........#...........................#
        #....##....#...................#########
        #..........#...............###.........#
        #..........#.....................#######
        ##.........########..............D..D..#
        #..............................P.D..D.E#
        #K...^^^.....#####....##################
        ########################################";
    needs("#K...^", "#....^", room);
}

#[test]
fn the_only_key_is_not_spent_on_the_nearer_door() {
    needs(
        "K",
        ".",
        "
        ########################################
        #...D..................................#
        #...D..K...............................#
        #########..............................#
        #..................................#####
        #...........###....................D...#
        #.........................P........D.E.#
        ########################################",
    );
}

#[test]
fn a_key_that_is_out_of_reach_does_not_hide_the_way_round_its_door() {
    assert!(is_beaten(
        "
        K...............
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ................
        ..........D.....
        .....P....D....E
        ################"
    ));
}

#[test]
fn the_tide_is_outrun_unless_it_is_too_fast() {
    needs(
        "tide_speed: 3",
        "tide_speed: 30",
        "
        tide: up
        tide_speed: 3
        ..E.....
        .---....
        ........
        ........
        ....---.
        ........
        ..C.....
        .---....
        ........
        ........
        ....---.
        ........
        P.......
        ########",
    );
    needs(
        "tide: right",
        "tide: right_lava",
        "
        tide: right
        tide_speed: 30
        ..............................
        P............................E
        ##############################",
    );
}

#[test]
fn ceiling_slopes_are_walked_up_in_flipped_gravity() {
    needs(
        "9",
        "#",
        "
        allow_jump: false
        allow_dash: false
        allow_wall_jump: false
        ##########
        PFFF9#####
        FFFFF9####
        FFFFFFFFFE
        FFFFFFFFFF",
    );
}

#[test]
fn a_false_wall_and_a_sign_are_no_walls() {
    let room = "
        sign1: Hello
        ...H..#..
        P..H..A.E
        #########";
    needs("H", "#", room);
    needs("A", "#", room);
}
