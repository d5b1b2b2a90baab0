use super::*;
use crate::level::{Level, Tile};
use crate::lint;
use crate::random::Random;
use crate::replay::{Playback, Recorder, Replay};
use crate::sim::{Command, Game, Input, TICK_RATE};
use crate::solve::measure::Trials;
use crate::tuning::{Preset, Tuning};

const LEDGE: &str = "E.........................\n\n\n\n\n\n\n.P\n######\n\n\n\n\n\n\n\n\n\n\n\n\n\n##########################";
const FLOOR: &str = "E...............................................\n\n\n\n\n\n\n.P\n################################################";

fn game(level: &str) -> Game {
    Game::of(Level::parse(level).unwrap())
}

/// The timeline at the end of `inputs`, and the recorder that it indexes.
fn run(start: &Game, inputs: &str) -> (Timeline, Recorder) {
    let (recorder, ..) = Recorder::of(Playback::on(start.clone(), Replay::parse(inputs).unwrap()));
    let mut timeline = Timeline::new(start.clone());
    timeline.seek(recorder.steps(), u32::MAX);
    (timeline, recorder)
}

fn said(level: &str, inputs: &str, topic: Topic) -> Vec<String> {
    let (timeline, _) = run(&game(level), inputs);
    let entries = timeline.history().unwrap().entries.iter();
    entries.filter(|entry| entry.topic == topic).map(|entry| entry.text.clone()).collect()
}

fn misses(level: &str, inputs: &str) -> Vec<String> {
    said(level, inputs, Topic::Miss)
}

/// Random play with commands among it, and the hash after each tick.
fn play(game: &mut Game, recorder: &mut Recorder, random: &mut Random, ticks: u32, hashes: &mut Vec<u64>) {
    let mut input = Input::NONE;
    for _ in 0..ticks {
        let stations = &TestCourse::get().stations;
        match random.below(900) {
            0 => recorder.apply(
                game,
                &Command::Start(stations[random.below(stations.len() - 1)].cell),
                &mut (),
            ),
            1 | 2 => {
                let setting = format!("gravity={}", 40 + random.below(60)).parse().unwrap();
                recorder.apply(game, &Command::Set(setting), &mut ());
            }
            3..60 => input = Input::from_bits(random.below(128) as u8),
            _ => {}
        }
        recorder.tick(game, input, &mut ());
        hashes.push(game.state.hash());
    }
}

#[test]
fn any_tick_can_be_sought_and_a_run_that_was_cut_back_plays_true() {
    let mut game = Game::of(TestCourse::get().level.clone());
    let mut random = Random::new(6);
    let mut recorder = Recorder::new(&game);
    let mut timeline = Timeline::new(game.clone());
    let mut hashes = vec![game.state.hash()];
    for _ in 0..12 {
        play(&mut game, &mut recorder, &mut random, 2500, &mut hashes);
        for tick in [0, hashes.len() - 1, random.below(hashes.len()), hashes.len() - 1 - random.below(600)] {
            let result = timeline.seek(recorder.steps(), tick as u32);
            assert_eq!(timeline.game().state.hash(), hashes[tick]);
            assert!(result.moments.last().is_none_or(|(last, _)| last.game.state == timeline.game().state));
        }
        game = timeline.game().clone();
        timeline.cut_back();
        recorder.cut_back(&game);
        hashes.truncate(game.state.tick as usize + 1);
    }
    let replay = Replay::parse(&recorder.replay().to_string()).unwrap();
    let mut playback = Playback::new(replay, None, &Default::default()).unwrap();
    playback.finish();
    assert_eq!((playback.verdict, playback.game.state), (crate::replay::Verdict::Matches, game.state));
}

#[test]
fn a_seek_shows_the_same_past_and_the_same_twin_as_playing_there() {
    let mut game = Game::of(TestCourse::get().level.clone());
    let mut random = Random::new(7);
    let mut recorder = Recorder::new(&game);
    let mut played = Timeline::new(game.clone());
    played.set_twin(Some(&Preset::built_in("floaty").unwrap().tuning()));
    let mut sought = played.clone();
    play(&mut game, &mut recorder, &mut random, 9000, &mut Vec::new());
    for tick in 0..=9000 {
        played.seek(recorder.steps(), tick);
        if tick % 500 == 0 {
            sought.seek(recorder.steps(), 0);
            sought.seek(recorder.steps(), tick);
            assert_eq!(sought.history().unwrap().samples, played.history().unwrap().samples, "tick {tick}");
        }
    }
}

#[test]
fn a_twin_follows_its_own_tuning_until_the_player_rests() {
    let start = game(FLOOR);
    let inputs = "10\n60,R\n400";
    let slow = Tuning::default().with(&["run_speed=6".parse().unwrap()]);
    let (mut timeline, recorder) = run(&start, inputs);
    timeline.set_twin(Some(&slow));
    timeline.seek(recorder.steps(), 100);
    assert_eq!(timeline.twin().unwrap().state, run(&start.retuned(slow), "10\n60,R\n30").0.game().state);
    assert_ne!(timeline.twin().unwrap().state, timeline.game().state);
    timeline.seek(recorder.steps(), 400);
    assert_eq!(timeline.twin().unwrap().state, timeline.game().state);
}

#[test]
fn snapshots_of_a_crowded_room_are_thinned_and_seeking_still_works() {
    let walkers = format!("{}\n{}\n", "W".repeat(50), "-".repeat(50)).repeat(12);
    let start = game(&format!("{walkers}.\n.\nP\n{}\nE", "#".repeat(50)));
    let (mut timeline, recorder) = run(&start, "5900,R\n30000");
    assert!(timeline.last().state.heap_bytes() * 250 > 4 << 20);
    assert!(timeline.snapshot_bytes() <= 4 << 20);
    timeline.seek(recorder.steps(), 3001);
    assert_eq!(timeline.game().state, run(&start, "3001,R").0.game().state);
}

/// Finds by trial the press that only just works, and checks what is said of those one and three ticks further out.
#[track_caller]
fn check_timing(
    level: &str,
    inputs: impl Fn(u32) -> String,
    tries: Vec<u32>,
    works: &str,
    expected: [&str; 2],
) {
    let fires = |wait| said(level, &inputs(wait), Topic::State).iter().any(|line| line.contains(works));
    let edge = tries.iter().position(|&wait| !fires(wait)).unwrap();
    assert_eq!(misses(level, &inputs(tries[edge - 1])), [""; 0]);
    assert_eq!([edge, edge + 2].map(|index| misses(level, &inputs(tries[index])).concat()), expected);
}

#[test]
fn a_late_jump_is_timed_to_the_tick() {
    let late = ["jump 8 ms too late: coyote time had ended", "jump 25 ms too late: coyote time had ended"];
    check_timing(LEDGE, |wait| format!("{wait},R\n30,R,J"), (58..90).collect(), "coyote jump", late);
}

#[test]
fn an_early_jump_is_timed_to_the_tick() {
    let early = ["jump 8 ms too early: in the air", "jump 25 ms too early: in the air"];
    check_timing(
        FLOOR,
        |wait| format!("40,J\n{wait}\n60,J"),
        (1..35).rev().collect(),
        "buffered jump",
        early,
    );
}

#[test]
fn an_early_dash_is_timed_to_the_tick() {
    let early = ["dash 8 ms too early: cooling down", "dash 25 ms too early: cooling down"];
    check_timing(
        FLOOR,
        |wait| format!("1,X\n{wait}\n1,X,U\n60,U"),
        (30..50).rev().collect(),
        "dash -> jump",
        early,
    );
}

#[test]
fn other_refusals_name_their_cause() {
    for (keys, inputs, expected) in [
        ("", "10,J\n1\n60,J", "jump did nothing: in the air"),
        ("allow_jump: off", "60,J", "jump did nothing: allow_jump is off"),
        ("allow_dash: off", "60,X", "dash did nothing: allow_dash is off"),
        ("gravity: 10", "1,U,X\n60,U\n60,X", "dash did nothing: no dash left"),
        ("", "5,G", "grab did nothing: allow_climb is off"),
        ("", "2,R\n5,R,D", "no slide: under half of run_speed"),
        ("dash_style: sprint", "90,R,X", ""),
        ("", "30,R\n60,R,D\n90,J\n60,X", ""),
    ] {
        assert_eq!(misses(&format!("{keys}\n{FLOOR}"), inputs).concat(), expected, "{keys} {inputs:?}");
    }
}

#[test]
fn a_predicted_move_is_the_one_that_is_then_played() {
    for (which, inputs) in
        [(Move::Jump, "200,R,J"), (Move::Tap, "1,R,J\n200,R"), (Move::Dash, "1,R,X\n200,R")]
    {
        let flight = Flight::of(run(&game(FLOOR), "30,R").0.game(), which, Input::RIGHT).unwrap();
        let (timeline, _) = run(&game(FLOOR), &format!("30,R\n{inputs}"));
        let history = timeline.history().unwrap();
        let played: Vec<Vec2> =
            history.samples.iter().skip(29).map(|it| it.at).take(flight.points.len()).collect();
        assert!(flight.points == played && played.len() > 20, "{which:?}");
        assert_eq!(history.leap.map(|(_, leap)| leap), (which != Move::Dash).then_some(flight.leap));
    }
    let (falling, _) = run(&game(FLOOR), "50,J");
    assert_eq!(Flight::of(falling.game(), Move::Jump, Input::NONE), None);
    assert!(Flight::of(&game("E\n\n\n\n\n\nP\n##LLLLLLLLLLLLLL"), Move::Jump, Input::RIGHT).unwrap().dies);
}

#[test]
fn the_curves_agree_with_measure() {
    let trials = Trials::default();
    let presets = Preset::names().into_iter().map(|name| Preset::built_in(name).unwrap());
    let extremes = [
        "gravity=10",
        "gravity=2",
        "apex_gravity=0",
        "run_accel=2\nrun_decel=3",
        "run_speed=120\ngravity=10",
        "allow_jump=no",
    ];
    for preset in presets.chain(extremes.map(|keys| Preset::parse(keys).unwrap())) {
        let curves = Curves::of(trials.standing(&preset.tuning()));
        let figures = trials.measure(&preset.tuning());
        let figure = |name| figures.iter().find(|figure| figure.name == name).unwrap().value;
        assert_eq!(
            [curves.to_top, curves.to_stop, curves.jump_height, curves.jump_distance],
            ["time_to_top_speed", "stop_time", "jump_height", "jump_distance"].map(figure),
            "{preset:?}"
        );
        if let Some((distance, height)) = curves.jump_distance.zip(curves.jump_height) {
            assert!(curves.reach().distance((distance as f32, height as f32).into()) < 0.001, "{preset:?}");
        }
    }
}

#[test]
fn the_course_has_every_tile_and_each_station_is_a_safe_place_to_stand() {
    let course = TestCourse::get();
    assert!(lint::check(TestCourse::SOURCE).is_empty());
    for &tile in Tile::ALL {
        assert!(course.level.grid.find(tile).next().is_some(), "{tile:?}");
    }
    for (index, station) in course.stations.iter().enumerate() {
        let mut game = Game::of(course.level.clone());
        game.apply(&Command::Start(station.cell), &mut ());
        (0..5 * TICK_RATE).for_each(|_| game.tick(Input::NONE, &mut ()));
        assert_eq!((course.station_at(position(&game.state.player).x), game.state.deaths), (index, 0));
        assert!(!station.parameters.is_empty());
    }
}
