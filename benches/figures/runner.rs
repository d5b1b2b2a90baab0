//! How fair the runner's chunks are at their top speeds, how far simulated players get, and what a join costs.

use std::collections::BTreeMap;
use std::hint::black_box;

use blinkstep::review::{Review, Skill, Stage};
use blinkstep::runner::{self, Chunk, Chunks, Generator};
use blinkstep::sim::{Fx, Game, ONE};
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

/// By [`Skill`], the share of attempts that cross the chunk at this speed.
fn clear_rates(chunk: &Chunk, speed: Fx) -> [f64; 3] {
    let mut review = Review::new(&Game::new(chunk.level.clone(), runner::steady(speed)));
    while review.stage() <= Stage::Difficulty {
        review.work(10_000);
    }
    review.report().difficulty.as_ref().map_or([0.0; 3], |it| it.clear_rate)
}

/// By [`Skill`], the share of runs that are still going at each 100 m, over many courses.
fn survival() -> Vec<[f64; 3]> {
    const COURSES: u32 = 200;
    let mut rates = BTreeMap::new();
    let mut shares = vec![[0.0; 3]; 100];
    for seed in 0..COURSES {
        let (mut course, mut game) = Generator::new(seed, runner::tuning());
        let mut alive = [1.0; 3];
        for (share, metres) in shares.iter_mut().zip((0..).step_by(100)) {
            while course.score(&game).distance < metres {
                let chunk = course.chunk();
                let whole_speed = (game.pace() + ONE / 2) / ONE * ONE;
                let speed = whole_speed.clamp(*chunk.speeds.start(), *chunk.speeds.end());
                let rate =
                    rates.entry((&chunk.level.name, speed)).or_insert_with(|| clear_rates(chunk, speed));
                alive = std::array::from_fn(|skill| alive[skill] * rate[skill]);
                game.state.player.x = course.next_join();
                game = course.follow(&game).unwrap();
            }
            *share = std::array::from_fn(|skill| share[skill] + alive[skill] / f64::from(COURSES));
        }
    }
    shares
}

fn report_survival() {
    let shares = survival();
    let gentle = shares[5][Skill::Novice as usize];
    report("novice runs that pass 500 m", format!("{:.0}%", gentle * 100.0), "90%", gentle >= 0.9);
    for (skill, least, most) in [(Skill::Practised, 1700, 2300), (Skill::Expert, 3000, 5000)] {
        let median = 100 * shares.iter().take_while(|share| share[skill as usize] > 0.5).count();
        report(
            &format!("median run, {}", skill.name()),
            format!("{median} m"),
            &format!("{least} to {most} m"),
            (least..=most).contains(&median),
        );
    }
}

pub fn run() {
    report_survival();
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
