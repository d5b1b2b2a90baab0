//! Work and memory stay within their limits. These count ticks and bytes; `cargo bench -- commands` has the times.

use blinkstep::level::Level;
use blinkstep::replay::Replay;
use blinkstep::sim::{Game, Input};
use blinkstep::solve::slack::Slack;
use blinkstep::solve::{Failure, Options, Solver};

use crate::commands::{Shell, field};
use crate::generated::{gem_corridor, plain_corridor, walkers, wandering};
use crate::solver::finishes;

fn game(source: &str) -> Game {
    Game::of(Level::parse(source).unwrap())
}

#[test]
fn a_copy_of_a_state_holds_none_of_its_gems() {
    let mut game = game(&gem_corridor(4000));
    let mut kept = game.state.clone();
    while !game.state.finished {
        game.tick(Input::RIGHT, &mut ());
        assert!(game.state.heap_bytes() < 4096, "with {} gems", game.state.props.gems());
        kept.copy_from(&game.state);
        assert_eq!(kept.heap_bytes(), 0);
    }
    assert!(kept.props.gems() > 7900);
}

#[test]
fn the_longest_corridor_of_gems_is_solved_in_little_memory() {
    let source = gem_corridor(4096);
    let mut solver = Solver::new(&game(&source), Options { memory: 40 << 20, ..Options::default() });
    assert!(solver.work(100_000_000) && solver.answer().is_ok());
    let report = Shell::with(&[("a.txt", &source)]).out("solve a.txt --budget 600 --json", 0);
    assert_eq!(field(&report, "solved"), "true");
}

#[test]
fn an_interrupt_ends_a_slice_of_any_size() {
    let mut solver = Solver::new(&game(&walkers()), Options::default());
    assert!(!solver.work(20_000));
    let before = solver.simulated_ticks();
    solver.interrupt().raise();
    assert!(!solver.work(u64::MAX));
    assert_eq!((solver.simulated_ticks(), solver.answer()), (before, Err(Failure::OutOfTime)));
}

#[test]
fn the_windows_of_a_long_run_take_work_in_proportion_and_are_exact() {
    let game = game(&plain_corridor());
    for changes in [100, 1000] {
        let inputs: Vec<Input> = Replay::parse(&wandering(changes, || 30)).unwrap().inputs().collect();
        let work = 4_000_000 + 12_000 * changes as u64;
        let windows = Slack::new(game.clone(), inputs).work(work).ok().expect("it took too long").unwrap();
        assert!(windows.len() == changes && windows.iter().all(|window| window.exact));
    }
}

#[test]
fn remembering_trials_and_skipping_waits_changes_no_window() {
    // The run ends by going near a pit, so a change that leaves the player further left kills long afterwards.
    let game = game(&format!(".\n{}P{}E\n.....{}", ".".repeat(20), ".".repeat(38), "#".repeat(55)));
    let script = wandering(12, || 60).replace("2100,R", "900\n125,L\n700,R");
    let inputs: Vec<Input> = Replay::parse(&script).unwrap().inputs().collect();
    let windows = Slack::new(game.clone(), inputs.clone()).finish().unwrap();
    let works = |ticks: std::ops::Range<usize>, held: Input| {
        let mut moved = inputs.clone();
        moved[ticks].fill(held);
        finishes(&game, moved.into_iter().chain([Input::RIGHT; 240])).is_some()
    };
    let mut failures = 0;
    for window in &windows {
        let tick = window.tick;
        assert!((1..=window.late).all(|shift| works(tick..tick + shift, window.from)), "{window:?}");
        assert!((1..=window.early).all(|shift| works(tick - shift..tick, window.to)), "{window:?}");
        if window.late.min(window.early) < 59 && tick < 600 {
            let too_late = works(tick..tick + window.late + 1, window.from);
            assert!(!(too_late && works(tick - window.early - 1..tick, window.to)), "{window:?}");
            failures += 1;
        }
    }
    assert!(failures > 3);
}

#[test]
fn slack_copes_with_a_long_wait_after_many_gems() {
    let shell = Shell::with(&[("a.txt", &gem_corridor(2000)), ("a.replay", "19000,R\n400000\n2000,R\n")]);
    let report = shell.out("replay a.replay --level a.txt --slack --json", 0);
    assert_eq!((field(&report, "finished"), field(&report, "exact")), ("true", "true"));
}
