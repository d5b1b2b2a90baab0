//! How long a review takes on the built-in rooms. A review has one thread, so its time is counted as that thread's.

use blinkstep::campaign::Campaign;
use blinkstep::level::{Cell, Level, Tile};
use blinkstep::random::Random;
use blinkstep::review::{Hint, Report, Review, Stage};
use blinkstep::sim::Game;

use crate::host::{cpu_seconds, print};
use crate::target::report;

/// As in the editor.
const SLICE: u64 = 1000;
const SETTLE: f64 = 0.05;
const SHARE_OF_A_FRAME: f64 = 0.5;

/// Works until `is_enough`. Returns the seconds in all, and those of the longest slice.
fn work(review: &mut Review, is_enough: impl Fn(&Report, Stage) -> bool) -> (f64, f64) {
    let started = cpu_seconds();
    let mut longest: f64 = 0.0;
    while !is_enough(&review.report(), review.stage()) && review.stage() != Stage::Done {
        let before = cpu_seconds();
        review.work(SLICE);
        longest = longest.max(cpu_seconds() - before);
    }
    (cpu_seconds() - started, longest)
}

fn median_and_most(mut times: Vec<f64>) -> (f64, f64) {
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], times[times.len() - 1])
}

/// With a stone in a random tile of air over the ground.
fn edited(mut level: Level, random: &mut Random) -> Level {
    let grid = &mut level.grid;
    let places: Vec<Cell> = grid
        .cells(|tile| matches!(tile, Tile::Air | Tile::Indoors))
        .filter(|cell| grid.at(cell.shifted(0, 1)).is_solid())
        .collect();
    let cell = places[random.below(places.len())];
    grid.set(cell.x, cell.y, Tile::Stone);
    level
}

/// A pit, a barrier, a spring and a checkpoint, so many times over.
fn course(repeats: usize) -> Game {
    let row = |start: &str, middle: &str, end: &str| format!("{start}{}{end}\n", middle.repeat(repeats));
    let air = row("....", "..........................!.............", "....");
    let things = row(".P..", "..........................!....S....C...", "..E.");
    let floor = row("####", "######.............#####################", "####");
    Game::of(Level::parse(&(air.repeat(12) + &things + &floor)).unwrap())
}

pub fn run() {
    let [mut ratings, mut wholes, mut verdicts, mut settled, mut slices] = [const { Vec::new() }; 5];
    let mut random = Random::new(1);
    for room in Campaign::built_in().entries.iter() {
        let mut review = Review::new(&Game::of(Level::clone(&room.level)));
        let (rating, first_slice) = work(&mut review, |report, _| report.difficulty.is_some());
        let (rest, later_slice) = work(&mut review, |_, _| false);
        let found = review.report().clone();
        let hint = found.route.clone().map(|route| Hint { game: Game::of(Level::clone(&room.level)), route });
        let mut again = Review::with_hint(&Game::of(edited(Level::clone(&room.level), &mut random)), hint);
        let (first, _) = work(&mut again, |report, _| report.route.is_some() || report.reach.is_some());
        let verdict = SETTLE + first / SHARE_OF_A_FRAME;
        // With no route so far, there is nothing more to time until one is found, which may be never.
        if again.report().route.is_some() {
            let (checks, _) = work(&mut again, |report, _| report.passes() || report.faults().is_some());
            settled.push(verdict + checks / SHARE_OF_A_FRAME);
        }
        let score = found.difficulty.as_ref().map_or(0.0, |difficulty| difficulty.rating);
        let note = if found.passes() && found.complete { "" } else { "; faulty or cut short" };
        let all = rating + rest;
        print(&format!(
            "    {:<20}rated {score:.1} in {rating:.2} s, all in {all:.2} s, verdict {verdict:.2} s{note}",
            room.name
        ));
        ratings.push(rating);
        wholes.push(all);
        verdicts.push(verdict);
        slices.push(first_slice.max(later_slice) * 1000.0);
    }
    let figure = |(median, most): (f64, f64), unit| format!("{median:.2} {unit}, at most {most:.2} {unit}");
    print(&format!(
        "    {} of {} edited rooms had a route by the first verdict",
        settled.len(),
        verdicts.len()
    ));
    let [rating, whole, verdict, settled, slice] =
        [ratings, wholes, verdicts, settled, slices].map(median_and_most);
    report("the rating", figure(rating, "s"), "0.5 s", rating.0 <= 0.5);
    report("the whole review", figure(whole, "s"), "2 s, 10 s", whole.0 <= 2.0 && whole.1 <= 10.0);
    report("after an edit: a route, or none so far", figure(verdict, "s"), "0.3 s", verdict.1 <= 0.3);
    report("after an edit: green, or a fault", figure(settled, "s"), "0.3 s", settled.1 <= 0.3);
    report("a room's longest slice", figure(slice, "ms"), "10 ms", slice.1 <= 10.0);
    let [short, long] = [1, 10].map(|repeats| work(&mut Review::new(&course(repeats)), |_, _| false).0);
    let figure = format!("{long:.2} s against {short:.2} s: {:.1} times", long / short);
    report("a room ten times as long", figure, "15 times", long <= 15.0 * short);
}
