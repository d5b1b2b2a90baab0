//! The solver, the timing windows and the feel measurements.

use blinkstep::level::{Cell, Level, Tile};
use blinkstep::sim::{Game, Input};
use blinkstep::solve::measure::Trials;
use blinkstep::solve::slack::{self, Slack, Window};
use blinkstep::solve::{Failure, Options, Solver, solve};
use blinkstep::tuning::Preset;

use crate::generated;
use crate::scene::near;

const PLENTY: u64 = 100_000_000;

fn game(source: &str) -> Game {
    Game::of(Level::parse(source).unwrap_or_else(|problems| panic!("{}", problems.render("level"))))
}

pub fn finishes(game: &Game, inputs: impl IntoIterator<Item = Input>) -> Option<Game> {
    let mut game = game.clone();
    inputs.into_iter().for_each(|input| game.tick(input, &mut ()));
    (game.state.finished && game.state.deaths == 0).then_some(game)
}

/// Two ledges of ice with a pit between, under open sky.
fn gap(keys: &str, width: usize) -> Game {
    let ledge = "I".repeat(12);
    let air = ".".repeat(width);
    let floor = format!("{ledge}{air}{ledge}\n").repeat(8);
    game(&format!("{keys}\n{}P{}E\n{floor}", ".\n".repeat(14), ".".repeat(width + 22)))
}

fn windows(game: &Game, inputs: &[Input]) -> Option<Vec<Window>> {
    Slack::new(game.clone(), inputs.to_vec()).finish()
}

#[test]
fn generated_rooms_are_solved_and_never_once_sealed() {
    for seed in 0..12 {
        let mut level = generated::room(seed);
        let open = Game::of(level.clone());
        assert!(finishes(&open, solve(&open, Options::default(), PLENTY).unwrap()).is_some(), "{seed}");
        let exit = level.grid.find(Tile::Exit).next().unwrap();
        for (x, y) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            level.grid.set(exit.x + x, exit.y + y, Tile::Metal);
        }
        assert_eq!(solve(&Game::of(level), Options::default(), PLENTY), Err(Failure::ExitSealed));
    }
}

#[test]
fn every_preset_and_the_runner_can_be_solved_for() {
    let presets = Preset::names().into_iter().map(|name| format!("preset: {name}"));
    for keys in presets.chain(["mode: runner".into(), "run_speed: 1\ngravity: 5\njump_speed: 9".into()]) {
        let game = gap(&keys, 4);
        assert!(finishes(&game, solve(&game, Options::default(), PLENTY).unwrap()).is_some(), "{keys}");
    }
}

#[test]
fn it_waits_for_a_platform() {
    let air = ".".repeat(40);
    let lava = "L".repeat(36);
    let game =
        game(&format!("allow_dash: no\n{air}\nP{}E\n##{}+++~~~~~~##\n##{lava}##", &air[2..], "~".repeat(27)));
    assert!(solve(&game, Options::default(), PLENTY).unwrap().len() > 1000);
}

#[test]
fn the_route_depends_on_neither_threads_nor_slices() {
    let game = gap("", 22);
    let whole = solve(&game, Options { threads: 3, ..Options::default() }, PLENTY).unwrap();
    let mut solver = Solver::new(&game, Options { threads: 1, ..Options::default() });
    let mut before = 0;
    while !solver.work(5000) {
        assert!(solver.simulated_ticks() - before < 25_000, "a slice ran far over");
        before = solver.simulated_ticks();
    }
    assert!(before > 1_000_000, "too easy a room to have needed threads");
    assert_eq!(solver.answer(), Ok(whole));
}

#[test]
fn gems_are_fetched_only_when_wanted() {
    let game = game(
        "..*.................\n....................\n....................\n*.......P.E.......*.\n####################",
    );
    let gems = |gems| {
        finishes(&game, solve(&game, Options { gems, ..Options::default() }, PLENTY).unwrap())
            .unwrap()
            .state
            .props
            .gems()
    };
    assert_eq!((gems(false), gems(true)), (0, 3));
}

#[test]
fn each_failure_is_told_apart() {
    let options = Options::default();
    let barred = game("allow_dash: no\n..!.\nP.!E\n####");
    let mut solver = Solver::new(&barred, options);
    assert!(solver.work(PLENTY));
    assert_eq!(solver.answer(), Err(Failure::RanDry));
    assert!(solver.reach().draw(&barred.stage.grid).starts_with("::!.\nP@!E\n"));
    assert_eq!(solver.reach().closest().map(|cell| cell.x), Some(1));
    assert_eq!(solve(&game("allow_dash: no\n..X.\nP.XE\n####"), options, PLENTY), Err(Failure::ExitSealed));
    let gem = solve(&game("...#.\nP.E#*\n#####"), Options { gems: true, ..options }, PLENTY);
    assert_eq!(gem, Err(Failure::GemSealed(Cell::new(4, 1))));
    assert_eq!(solve(&gap("", 40), options, 100_000), Err(Failure::OutOfTime));
    assert_eq!(
        solve(&gap("", 40), Options { memory: 100_000, ..options }, PLENTY),
        Err(Failure::OutOfMemory)
    );
}

#[test]
fn a_window_is_exactly_the_ticks_that_work() {
    let game = gap("", 8);
    let jump_at = |tick| [vec![Input::RIGHT; tick], vec![Input::RIGHT | Input::JUMP; 500 - tick]].concat();
    let working: Vec<usize> = (1..300).filter(|&tick| finishes(&game, jump_at(tick)).is_some()).collect();
    let found = windows(&game, &jump_at(working[3])).unwrap();
    assert_eq!((found.len(), found[0].early, found[0].ticks()), (1, 3, working.len()));
    assert_eq!(windows(&game, &jump_at(5)), None);
}

#[test]
fn the_forgiving_route_has_few_inputs_and_gets_tighter_with_the_room() {
    let tightest = |width| {
        let game = gap("allow_dash: no", width);
        let found =
            windows(&game, &solve(&game, Options { forgiving: true, ..Options::default() }, PLENTY).unwrap())
                .unwrap();
        assert!(found.len() <= 2, "{found:?}");
        slack::tightest(&found).unwrap().milliseconds()
    };
    let (easy, hard) = (tightest(6), tightest(10));
    assert!(easy >= 200.0 && (30.0..120.0).contains(&hard), "{easy} {hard}");
}

fn figure(preset: &str, name: &str) -> f64 {
    let figures = Trials::default().measure(&Preset::built_in(preset).unwrap().tuning());
    figures.iter().find(|figure| figure.name == name).unwrap().value.unwrap()
}

#[test]
fn measurements_agree_with_the_closed_forms() {
    let speed = 23.3;
    let gravity = 78.0;
    for (name, expected, within) in [
        ("time_to_top_speed", 12.0 / 120.0, 1e-9),
        ("stop_time", 12.0 / 240.0, 1e-9),
        ("jump_height", speed * speed / 2.0 / gravity, 0.005),
        ("tap_jump_height", speed * speed / 8.0 / gravity, 0.15),
        ("time_to_apex", speed / gravity, 0.009),
        ("jump_distance", 12.0 * 2.0 * speed / gravity, 0.1),
        ("dash_distance", 15.0 * 22.0 / 120.0, 0.001),
        ("widest_jump_gap", (12.0 * (2.0 * speed / gravity + 0.1) + 0.75f64).floor(), 1.0),
    ] {
        near(figure("baseline", name), expected, within);
    }
}

#[test]
fn the_widest_gaps_can_be_crossed() {
    let jump = figure("default", "widest_jump_gap") as usize;
    let all = figure("default", "widest_gap") as usize;
    let crossed = |keys, width| solve(&gap(keys, width), Options::default(), PLENTY).is_ok();
    assert!(crossed("allow_dash: no", jump) && !crossed("allow_dash: no", jump + 1) && crossed("", all));
}

#[test]
fn any_tuning_can_be_measured() {
    use proptest::prelude::*;
    let trials = Trials::default();
    let settings = prop::collection::vec(crate::properties::setting(), 0..100);
    proptest!(ProptestConfig { cases: 24, ..crate::properties::config() }, |(settings in settings)| {
        let figures = trials.measure(&Preset(settings).tuning());
        prop_assert!(figures.iter().filter_map(|figure| figure.value).all(|value| value >= 0.0), "{figures:?}");
    });
}
