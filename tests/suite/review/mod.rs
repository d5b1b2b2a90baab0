//! The playtester.

mod command;
mod difficulty;
mod needs;
mod traps;

use blinkstep::level::Level;
use blinkstep::review::{Report, Review, Stage};
use blinkstep::sim::{Game, Input};

const WELL: &str = "\
..............
.P...........E
####I...I#####
####I...I#####
####I...I#####
####I...I#####
####I...I#####
####I...I#####
####I...I#####
####I...I#####
####I...I#####
####I...I#####
####I...I#####
####I.C.I#####
##############";

const SLOT: &str = "\
################
..........#.....
..........#.....
................
..........#.....
..........#.....
..........#.....
..........#.....
.P........#...E.
################";

fn game(text: &str) -> Game {
    Game::of(Level::parse(text).unwrap())
}

/// The report once `stage` is over.
fn reviewed(game: &Game, stage: Stage) -> Report {
    let mut review = Review::new(game);
    while !review.work(2000) && review.stage() <= stage {}
    review.report().clone()
}

fn played(game: &Game, inputs: &[Input]) -> Game {
    let mut game = game.clone();
    inputs.iter().for_each(|&input| game.tick(input, &mut ()));
    assert_eq!(game.state.deaths, 0);
    game
}

/// How many random rooms to try.
fn rooms() -> u64 {
    std::env::var("REVIEW_ROOMS").map_or(6, |count| count.parse().expect("REVIEW_ROOMS is a number"))
}

/// A floor, with a row of things on it and open air above.
fn course(things: &str, floor: &str) -> String {
    format!("{}{things}\n{floor}\n", format!("{}\n", ".".repeat(floor.len())).repeat(8))
}

#[test]
fn slices_make_no_difference() {
    let game = game(&course(".P...S.....C.......W.....E.", "#######..########^#########"));
    let [small, large] = [37, u64::MAX].map(|slice| {
        let mut review = Review::new(&game);
        while !review.work(slice) {}
        let report = review.report().clone();
        assert!(report.complete && report.passes());
        (review.simulated_ticks(), report.route, report.difficulty, report.crowd, report.needs, report.unused)
    });
    assert!(small == large);
}

#[test]
fn a_slice_ends_soon_after_its_allowance() {
    let mut review = Review::new(&game(&course(".P......................E.", "######.............#######")));
    let mut before = 0;
    while !review.work(1000) {
        assert!(review.simulated_ticks() - before < 20_000, "{:?}", review.stage());
        before = review.simulated_ticks();
    }
}

#[test]
fn a_hint_counts_only_if_it_still_finishes() {
    let run = vec![Input::RIGHT; 300];
    for (floor, is_used) in [("############", true), ("#####..#####", false)] {
        let game = game(&course(".P........E.", floor));
        let mut review = Review::with_hint(&game, run.clone());
        while review.report().route.is_none() {
            review.work(1);
        }
        let route = review.report().route.clone().unwrap();
        assert!(played(&game, &route).state.finished);
        assert_eq!(run.starts_with(&route), is_used);
    }
}
