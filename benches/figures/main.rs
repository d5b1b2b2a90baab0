//! Prints the figures in `docs/performance.md`, each beside its target. `cargo bench -- solver` runs one group.

mod collision;
mod commands;
// The frame benchmarks use only a part of the binary's drawing.
#[allow(dead_code, unused_imports)]
#[path = "../../src/draw/mod.rs"]
mod draw;
mod editor;
mod frame;
mod games;
#[path = "../../tests/suite/generated.rs"]
mod generated;
mod host;
mod lab;
mod limits;
mod review;
mod runner;
mod solver;
mod target;
mod tick;
// The lab's benchmarks play the binary's own screens.
#[allow(dead_code, unused_imports)]
#[path = "../../src/app/mod.rs"]
mod app;
#[allow(dead_code, unused_imports)]
#[path = "../../src/platform/mod.rs"]
mod platform;
#[allow(dead_code, unused_imports)]
#[path = "../../src/screens/mod.rs"]
mod screens;
#[allow(dead_code, unused_imports)]
#[path = "../../src/ui/mod.rs"]
mod ui;

use std::time::Instant;

use target::report;

const GROUPS: &[(&str, fn())] = &[
    ("lab", lab::run),
    ("collision", collision::run),
    ("tick", tick::run),
    ("solver", solver::run),
    ("search", solver::throughput),
    ("review", review::run),
    ("editor", editor::run),
    ("games", games::run),
    ("runner", runner::run),
    ("commands", commands::run),
    ("limits", limits::run),
    ("frame", frame::run),
    ("window", frame::window),
];

/// The seconds that each job takes: the least of several rounds in which they take turns, so that a busy moment
/// on the machine favours none of them.
fn race<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..25 {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            *best = best.min(time(job).1);
        }
    }
    best
}

fn time<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (job(), started.elapsed().as_secs_f64())
}

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in
        GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        println!("{name}");
        run();
    }
}
