//! A fixed amount of search on one core. It needs nothing from a system, so tests/e2e/search-speed.js can time the same
//! work on the desktop and as WebAssembly.

use blinkstep::level::Level;
use blinkstep::sim::Game;
use blinkstep::solve::{Options, Solver};

const FLOOR: &str = "\
..........*.............###...............
.....###........!...............####......
.P..............!....W....................
#######^^^#####################^^#########";

fn main() {
    // The exit is open but far too high, so the search goes on and on.
    let level = format!("E{}\n{FLOOR}", "\n.".repeat(40));
    let game = Game::of(Level::parse(&level).expect("the level is valid"));
    let mut solver = Solver::new(&game, Options { threads: 1, ..Options::default() });
    assert!(!solver.work(10_000_000), "the search ended early");
}
