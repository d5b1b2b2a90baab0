//! How often and how quickly the solver finds a route, and how much of the simulation's speed it keeps.

use std::hint::black_box;

use blinkstep::level::{Level, Tile};
use blinkstep::random::Random;
use blinkstep::sim::Game;
use blinkstep::solve::{Options, Solver};

use crate::{generated, report, time};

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
    assert!(
        Tile::ALL.iter().filter(|tile| tile.is_original()).all(|&tile| rooms.iter().any(|room| room
            .grid
            .find(tile)
            .next()
            .is_some()))
    );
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

/// Million ticks a second of random play. Like a search it roams the room alive: on a death it goes back a little.
fn bare_rate(start: &Game) -> f64 {
    let (mut game, mut random, mut ticks) = (start.clone(), Random::new(2), 0);
    let mut trail = vec![start.state.clone(); 32];
    let ((), seconds) = time(|| {
        for turn in 0..100_000 {
            let (input, length) = generated::random_hold(&mut random);
            let end = ticks + length;
            while ticks < end && game.state.deaths == 0 {
                game.tick(input, &mut ());
                ticks += 1;
            }
            match (game.state.deaths, game.state.player.grounded) {
                (0, true) => trail[turn % 32].copy_from(&game.state),
                (0, false) => {}
                _ => game.state.copy_from(&trail[random.below(32)]),
            }
        }
    });
    black_box(game);
    ticks as f64 / seconds / 1e6
}

pub fn throughput() {
    // The exit is open but far too high, so the search goes on and on.
    let busy = format!("E{}\n{}", "\n.".repeat(40), generated::terrain(&mut Random::new(7), 120, 23).grid);
    for (name, source) in [("no enemies", busy.replace(['W', 'B'], ".")), ("four walkers", busy)] {
        let game = Game::of(Level::parse(&source).unwrap());
        let search = |threads| {
            let mut solver = Solver::new(&game, Options { threads, ..Options::default() });
            let (ended, seconds) = time(|| solver.work(30_000_000));
            assert!(!ended);
            solver.simulated_ticks() as f64 / seconds / 1e6
        };
        let rounds = [(); 2].map(|()| [bare_rate(&game), search(1), search(2)]);
        let [bare, one, two] = [0, 1, 2].map(|index| rounds[0][index].max(rounds[1][index]));
        let figure = format!("{one:.1} against {bare:.1} million ticks/s: {:.0}%", one / bare * 100.0);
        report(&format!("{name}: one core, against bare play"), figure, "60%", one / bare >= 0.6);
        let figure = format!("{two:.1} million ticks/s: {:.2}x", two / one);
        report(&format!("{name}: two cores"), figure, "1.6x", two / one >= 1.6);
    }
}
