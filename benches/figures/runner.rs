//! How fair the runner's chunks are at their top speeds, and what a join costs.

use std::hint::black_box;

use blinkstep::runner::{self, Chunk, Chunks, Generator};
use blinkstep::sim::Game;
use blinkstep::solve::slack::{self, Slack};
use blinkstep::solve::{Options, solve};

use crate::{race, report};

/// The tightest window of the forgiving route in milliseconds, or 0 if there is no route.
fn tightest(chunk: &Chunk) -> f64 {
    let game = Game::new(chunk.level.clone(), runner::steady(*chunk.speeds.end()));
    let route = solve(&game, Options { forgiving: true, ..Options::default() }, u64::MAX).ok();
    let windows = route.and_then(|route| Slack::new(game, route).finish());
    windows.map_or(0.0, |windows| slack::tightest(&windows).map_or(f64::INFINITY, |it| it.milliseconds()))
}

pub fn run() {
    let chunks = Chunks::built_in().all().map(|chunk| (tightest(chunk), &chunk.level.name));
    let (least, name) = chunks.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
    report(
        "tightest window at a chunk's top speed",
        format!("{least:.0} ms, in {name}"),
        "65 ms",
        least >= 65.0,
    );
    let [seconds] = race([&mut || {
        let (mut course, mut game) = Generator::new(1, runner::tuning());
        for _ in 0..100 {
            game.state.player.x = course.next_join();
            game = black_box(course.follow(&game).unwrap());
        }
    }]);
    let milliseconds = seconds / 100.0 * 1e3;
    report("a join", format!("{milliseconds:.3} ms"), "1 ms", milliseconds < 1.0);
}
