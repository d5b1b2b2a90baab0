//! How often and how quickly the solver finds a route, and how much of the simulation's speed it keeps.

use std::hint::black_box;

use blinkstep::level::{Level, Tile};
use blinkstep::sim::Game;
use blinkstep::solve::{Options, Solver};

use crate::{generated, report, tick, time};

/// Seconds to a route, within the command's default budget.
fn solve(level: Level) -> f64 {
    let started = std::time::Instant::now();
    let mut solver = Solver::new(&Game::of(level), Options::default());
    while !solver.work(100_000) && started.elapsed().as_secs() < 10 {}
    if solver.answer().is_ok() { started.elapsed().as_secs_f64() } else { f64::INFINITY }
}

pub fn run() {
    // `SEED=n` gives other rooms.
    let first = std::env::var("SEED").map_or(1_000_000, |seed| seed.parse().expect("SEED is a number"));
    let rooms: Vec<Level> = (first..first + 200).map(generated::room).collect();
    assert!(Tile::ALL.iter().all(|&tile| rooms.iter().any(|room| room.grid.find(tile).next().is_some())));
    let mut times: Vec<(f64, u64)> = rooms.into_iter().map(solve).zip(first..).collect();
    times.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (solved, median, slow) =
        (times.iter().filter(|it| it.0.is_finite()).count(), times[100].0, times[189].0);
    report("generated rooms solved", format!("{solved} of 200"), "198", solved >= 198);
    report("median", format!("{median:.3} s"), "0.25 s", median < 0.25);
    report("95th percentile", format!("{slow:.3} s"), "2 s", slow < 2.0);
    println!("  slowest, with their seeds: {:.2?}", &times[196..]);
    let long = (first..first + 5).map(|seed| solve(generated::solvable(seed, 400, 23).0)).fold(0.0, f64::max);
    report("slowest of five 400-tile courses", format!("{long:.3} s"), "5 s", long < 5.0);
}

pub fn throughput() {
    const TICKS: u64 = 60_000_000;
    // The exit is open but far too high, so the search goes on and on.
    let mut level = generated::terrain(&mut blinkstep::random::Random::new(7), 120, 23);
    let tall = format!("E{}{}", "\n.".repeat(40), format_args!("\n{}", level.grid));
    level = Level::parse(&tall).unwrap();
    let game = Game::of(level);
    let search = |threads| {
        let mut solver = Solver::new(&game, Options { threads, ..Options::default() });
        let (ended, seconds) = time(|| solver.work(TICKS));
        assert!(!ended);
        solver.simulated_ticks() as f64 / seconds / 1e6
    };
    let inputs = tick::random_inputs(2_000_000);
    let bare = || inputs.len() as f64 / time(|| black_box(tick::play(&game, &inputs))).1 / 1e6;
    let rounds: Vec<[f64; 3]> = (0..3).map(|_| [bare(), search(1), search(2)]).collect();
    let [bare, one, two] = [0, 1, 2].map(|index| rounds.iter().map(|round| round[index]).fold(0.0, f64::max));
    let figure = format!("{one:.1} against {bare:.1} million ticks/s: {:.0}%", one / bare * 100.0);
    report("one core, against the bare simulation", figure, "60%", one / bare >= 0.6);
    report("two cores", format!("{two:.1} million ticks/s: {:.2}x", two / one), "1.6x", two / one >= 1.6);
}
