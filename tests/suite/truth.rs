//! The commands say only what is so.

use blinkstep::level::Level;
use blinkstep::lint;
use blinkstep::random::Random;
use blinkstep::replay::{Playback, Replay, Verdict};
use blinkstep::sim::Game;
use blinkstep::solve::{Options, solve};
use blinkstep::tuning::Overrides;

use crate::commands::{ROOM, Shell, field};
use crate::scene::near;

const RECORDING: &str = include_str!("../stored/1.replay");

fn number(json: &str, name: &str) -> f64 {
    field(json, name).parse().unwrap()
}

#[test]
fn a_recording_that_is_cut_short_is_called_that() {
    let shell = Shell::with(&[("hop.txt", ROOM)]);
    for end in ["\nhash:", "\ntuning:", "\ntuning: shake_rate"] {
        shell.write("cut.replay", &RECORDING[..RECORDING.find(end).unwrap()]);
        for flags in ["", "--trace", "--log", "--slack", "--level hop.txt"] {
            let ran = shell.run(&format!("replay cut.replay {flags}"));
            assert!(ran.status == 1 && ran.err.contains("cut short"), "{end} {flags}: {}", ran.err);
        }
        assert_eq!(field(&shell.out("replay cut.replay --json", 1), "cut_short"), "true");
        assert!(shell.out("check cut.replay", 1).contains("cut short"));
    }
}

#[test]
fn a_recording_is_known_to_be_cut_short_at_any_byte() {
    let last_value = RECORDING.rfind("= ").unwrap() + 2;
    let first_key = RECORDING.find("format:").unwrap() + "format:".len();
    for end in (first_key..=last_value).filter(|&end| RECORDING.is_char_boundary(end)) {
        match Replay::parse(&RECORDING[..end]) {
            Ok(replay) => {
                let playback = Playback::new(replay, None, &Overrides::default()).unwrap();
                assert_eq!(playback.verdict, Verdict::CutShort, "at {end}");
            }
            Err(problems) => assert!(problems.render("cut").contains("cut short"), "at {end}: {problems:?}"),
        }
    }
}

#[test]
fn a_replay_written_by_hand_needs_no_hashes_and_claims_none() {
    let source = "format: 1\nphysics: 1\n|.....\n|P...E\n|#####\n100,R\n";
    let ran = Shell::with(&[("mine.replay", source)]).run("replay mine.replay");
    assert!(ran.status == 0 && ran.out.contains("Reached the exit") && ran.err.is_empty(), "{}", ran.err);
    let playback = Playback::new(Replay::parse(source).unwrap(), None, &Overrides::default()).unwrap();
    assert_eq!(playback.verdict, Verdict::Unchecked);
}

#[test]
fn a_search_says_whether_its_budget_cut_it_short() {
    let shell = Shell::with(&[("hop.txt", ".\n.\n.\n.\nP...................E\n############....#####\n")]);
    let report = shell.out("solve hop.txt --forgiving --budget 600 --json -o hop.replay", 0);
    let windows = shell.out("replay hop.replay --slack --json", 0);
    assert_eq!(field(&report, "complete"), "true");
    assert_eq!(field(&report, "tightest_ms"), field(&windows, "tightest_ms"));
    let cut = shell.run("solve hot-wire --forgiving --budget 0.05 --json").out;
    assert!(field(&cut, "complete") == "false" && number(&cut, "seconds") >= 0.05, "{cut}");
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let shell = Shell::with(&[("hop.txt", ROOM), ("a.replay", "9,R")]);
    for command in ["measure", "levels", "new b.txt", "completions bash"] {
        shell.refuses(&format!("{command} --assets ."), "--assets");
        shell.refuses(&format!("--assets . {command}"), "--assets");
    }
    shell.refuses("shot hop.txt -o a.png --fps 10", "--fps");
    shell.refuses("shot hop.txt -o a.png --until 10", "--until");
    shell.refuses("replay a.replay --level hop.txt --trace --json", "--json");
    for line in
        ["--assets missing", "--assets missing shot hop.txt -o a.png", "play hop.txt --assets missing"]
    {
        shell.refuses(line, "needs a folder");
    }
}

#[test]
fn an_exit_between_two_corners_of_lava_is_not_walled_off() {
    let shell = Shell::with(&[
        ("corner.txt", "......\n.P....\n###...\n###.L.\n###LEL\n######\n"),
        ("moat.txt", "......\n.P....\n###...\n###LLL\n###LEL\n######\n"),
    ]);
    shell.out("solve corner.txt", 0);
    assert_eq!(shell.out("check corner.txt", 0), "");
    assert!(shell.out("check moat.txt", 0).contains("walled off"));
}

#[test]
fn no_exit_that_is_called_walled_off_can_be_reached() {
    let mut random = Random::new(1);
    let mut warned = 0;
    for _ in 0..150 {
        let mut tile = || ['L', 'L', '#', '.'][random.below(4)];
        let [a, b, c, d, e, f, g, h] = [(); 8].map(|()| tile());
        let source = format!(".......\n.P.....\n##.....\n##.{a}{b}{c}.\n##.{d}E{e}.\n##.{f}{g}{h}.\n#######");
        if lint::check(&source).render("").contains("walled off") {
            warned += 1;
            let game = Game::of(Level::parse(&source).unwrap());
            assert!(solve(&game, Options::default(), 300_000).is_err(), "{source}");
        }
    }
    assert!(warned > 10);
}

#[test]
fn a_slow_or_high_jump_is_measured_whole() {
    let shell = Shell::with(&[]);
    let slow = shell.out("measure --json --set gravity=10", 0);
    near(number(&slow, "jump_distance"), 68.0, 0.01);
    near(number(&slow, "widest_jump_gap"), 68.0 + 12.0 * 0.1 + 0.75, 1.0);
    let high = shell.out("measure --json --set gravity=5 --set jump_speed=40 --set apex_gravity=1", 0);
    near(number(&high, "jump_height"), 40.0 * 40.0 / (2.0 * 5.0), 0.1);
    let far = shell.out("measure --json --set gravity=10 --set run_speed=120", 0);
    near(number(&far, "jump_distance"), 680.0, 0.1);
}

#[test]
fn a_jump_height_that_cannot_be_met_is_explained_and_measured_as_it_plays() {
    let shell = Shell::with(&[("room.txt", ".\n.\n.\nP..E\n####"), ("tap.replay", "1,J")]);
    let tuning = "--set apex_gravity=0 --set jump_height=5";
    let ran = shell.run(&format!("measure --json {tuning}"));
    assert!(ran.err.contains("jump_height cannot be met") && field(&ran.out, "jump_height") == "null");
    let trace = shell.out(&format!("replay tap.replay --level room.txt --trace {tuning}"), 0);
    near(number(&ran.out, "tap_jump_height"), 4.0 - number(&trace, "y"), 0.0001);
    assert_eq!(shell.run("measure --set jump_height=5").err, "");
}

#[test]
fn a_trace_gives_no_speed_to_a_body_that_stands_still() {
    let belt = "..........\n......###.\nE.P.....#.\n####}}}}##\n";
    let updraft = "wind_speed: 40\n\nUUU#E\nUUU##\nUUU##\nUPU##\n#####\n";
    for (level, inputs) in [(belt, "120,R,D\n600,L\n"), (updraft, "16,J\n")] {
        let shell = Shell::with(&[("room.txt", level), ("a.replay", inputs)]);
        let trace = shell.out("replay a.replay --level room.txt --trace", 0);
        let [.., before, last] = trace.lines().collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!(["x", "y"].map(|name| field(last, name)), ["x", "y"].map(|name| field(before, name)));
        assert_eq!(["vx", "vy"].map(|name| number(last, name)), [0.0; 2], "{last}");
    }
}

#[test]
fn no_command_passes_escape_codes_on() {
    let escape = "\u{1b}]0;x\u{7}\u{9b}2J";
    let level = format!("name: {escape}\nauthor: {escape}\nhint: {escape}\n\n.....\nP...E\n#####\n");
    let shell = Shell::with(&[("a.txt", &level), ("bad.txt", &format!("theme: {escape}\nP{escape}E"))]);
    let code = shell.out("share a.txt", 0);
    for line in [
        "solve a.txt",
        "solve CODE",
        "solve bad.txt",
        "check bad.txt",
        "check bad.txt --json",
        "replay bad.txt",
        "measure --preset bad.txt",
        "measure --set ESCAPE=1",
        "solve ESCAPE",
        "solve a.txt --budget ESCAPE",
        "shot a.txt -o a.png --theme ESCAPE",
        "share a.txt --link ESCAPE",
        "new ESCAPE",
        "ESCAPE",
    ] {
        let ran = shell.run(&line.replace("CODE", &code).replace("ESCAPE", escape));
        let printed = ran.out + &ran.err;
        let is_harmless = printed.chars().all(|letter| letter == '\n' || !letter.is_control());
        assert!(!printed.is_empty() && is_harmless, "{line}: {printed:?}");
    }
}
