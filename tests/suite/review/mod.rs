//! The playtester.

mod command;
mod difficulty;
mod needs;
mod traps;

use blinkstep::level::Level;
use blinkstep::review::{Hint, Report, Review, Stage};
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

/// The first route that a review finds, and the ticks that it took.
fn first_route(game: &Game, hint: Option<Hint>) -> (Vec<Input>, u64) {
    let mut review = Review::with_hint(game, hint);
    while review.report().route.is_none() {
        assert!(!review.work(1));
    }
    let route = review.report().route.clone().unwrap();
    assert!(played(game, &route).state.finished);
    (route, review.simulated_ticks())
}

#[test]
fn a_hint_counts_only_if_it_still_finishes() {
    let room = |floor| game(&course(".P........E.", floor));
    let hint = Hint { game: room("############"), route: vec![Input::RIGHT; 300] };
    for (floor, is_used) in [("############", true), ("#####..#####", false)] {
        let (route, _) = first_route(&room(floor), Some(hint.clone()));
        assert_eq!(hint.route.starts_with(&route), is_used);
    }
}

#[test]
fn a_route_that_an_edit_blocks_is_mended_for_less_than_a_new_one_costs() {
    let floor = format!("{}{}####", "#".repeat(20), "######..........".repeat(8));
    let things = format!(".P{}E.", ".".repeat(floor.len() - 4));
    let before = game(&course(&things, &floor));
    let route = reviewed(&before, Stage::Difficulty).route.unwrap();
    let after = game(&course(&things.replacen(".......", "......#", 1), &floor));
    let (mended, mending) = first_route(&after, Some(Hint { game: before, route: route.clone() }));
    let (_, searching) = first_route(&after, None);
    assert!(mended != route && 2 * mending < searching, "{mending} against {searching}");
}

#[test]
fn with_no_route_the_report_soon_shows_how_far_the_search_has_got() {
    let mut review =
        Review::new(&game(&course(&format!(".P{}E.", ".".repeat(60)), &format!("{:.<64}", "####"))));
    while review.report().reach.is_none() {
        review.work(1000);
    }
    assert!(review.simulated_ticks() < 250_000);
    assert!(review.report().reach.as_ref().unwrap().closest().is_some_and(|cell| cell.x > 10));
}
