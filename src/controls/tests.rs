use super::*;
use crate::level::Level;
use crate::sim::Game;

const KEYS: [(&str, Input); 7] = [
    ("Left", Input::LEFT),
    ("Right", Input::RIGHT),
    ("Up", Input::UP),
    ("Down", Input::DOWN),
    ("Z", Input::GRAB),
    ("Space", Input::JUMP),
    ("X", Input::DASH),
];

/// Feeds events such as `+X -X`.
fn send(controls: &mut Controls, events: &str) {
    for event in events.split_whitespace() {
        controls.key(&event[1..], event.starts_with('+'));
    }
}

fn ticks<const N: usize>(controls: &mut Controls) -> [Input; N] {
    [(); N].map(|()| controls.next_input())
}

fn ticks_after<const N: usize>(events: &str) -> [Input; N] {
    let mut controls = Controls::default();
    send(&mut controls, events);
    ticks(&mut controls)
}

#[test]
fn a_tap_and_a_double_tap_within_a_frame_each_reach_one_tick() {
    assert_eq!(ticks_after("+Space -Space"), [Input::JUMP, Input::NONE, Input::NONE]);
    assert_eq!(ticks_after("+X -X +X -X"), [Input::DASH, Input::NONE, Input::DASH, Input::NONE]);
}

#[test]
fn a_chord_shares_a_tick_but_a_jump_is_not_swallowed_by_a_dash() {
    assert_eq!(ticks_after("+Right +Up +X"), [Input::RIGHT | Input::UP | Input::DASH]);
    assert_eq!(ticks_after("+Space +X"), [Input::JUMP, Input::JUMP | Input::DASH]);
    assert_eq!(ticks_after("+Up +X -Up"), [Input::UP | Input::DASH, Input::DASH]);
}

#[test]
fn the_newer_of_two_opposite_directions_wins_until_it_is_released() {
    assert_eq!(ticks_after("+Left +Right -Right"), [Input::LEFT, Input::RIGHT, Input::LEFT]);
    assert_eq!(ticks_after("+S +W"), [Input::DOWN, Input::UP, Input::UP]);
}

#[test]
fn an_action_is_held_while_any_of_its_controls_is() {
    let mut controls = Controls::default();
    send(&mut controls, "+Right +D -Right");
    controls.pad(PadEvent::Stick { pad: 0, x: 1.0, y: 0.0 });
    controls.pad(PadEvent::Button { pad: 1, button: Button::Right, down: true });
    send(&mut controls, "-D");
    controls.pad(PadEvent::Unplugged { pad: 0 });
    assert_eq!(ticks(&mut controls), [Input::RIGHT; 4]);
    controls.pad(PadEvent::Unplugged { pad: 1 });
    assert_eq!(ticks(&mut controls), [Input::NONE]);
}

#[test]
fn a_second_jump_key_is_a_second_press_and_auto_repeat_is_not() {
    assert_eq!(ticks_after("+Space +C -Space"), [Input::JUMP, Input::NONE, Input::JUMP, Input::JUMP]);
    assert_eq!(ticks_after("+Space +Space +Space"), [Input::JUMP; 4]);
}

#[test]
fn losing_focus_releases_everything_and_the_same_key_works_afterwards() {
    let mut controls = Controls::default();
    send(&mut controls, "+Right +Space");
    controls.release_all();
    assert_eq!(ticks(&mut controls), [Input::RIGHT | Input::JUMP, Input::NONE]);
    send(&mut controls, "+Space");
    assert_eq!(ticks(&mut controls), [Input::JUMP]);
}

#[test]
fn what_is_pressed_in_a_menu_does_not_reach_the_game() {
    let mut controls = Controls::default();
    send(&mut controls, "+Down -Down +X -X +Right +Space");
    controls.settle();
    send(&mut controls, "+Space");
    assert_eq!(ticks(&mut controls), [Input::RIGHT; 2]);
    send(&mut controls, "-Space +Space");
    assert_eq!(ticks(&mut controls), [Input::RIGHT | Input::JUMP]);
    controls.settle();
    assert_eq!(ticks(&mut controls), [Input::RIGHT | Input::JUMP], "a jump held through a pause is not cut");
}

#[test]
fn menus_see_a_press_for_one_frame_and_prompts_follow_the_device() {
    let mut controls = Controls::default();
    send(&mut controls, "+Escape -Escape");
    assert!(controls.pressed(Action::Pause) && !controls.held(Action::Pause));
    assert_eq!(controls.prompt(Action::Pause), Some("Esc"));
    controls.begin_frame();
    controls.pad(PadEvent::Button { pad: 0, button: Button::South, down: true });
    assert!(!controls.pressed(Action::Pause));
    assert_eq!(controls.pressed_controls(), [Control::Button(Button::South)]);
    assert_eq!(controls.prompt(Action::Pause), Some("Start"));
}

/// The times at which frames start, over 12 s, at each rate and with a 2 s stall.
fn frame_schedules() -> Vec<Vec<f64>> {
    let even = |rate: u32| (0..=rate * 12).map(move |frame| f64::from(frame) / f64::from(rate));
    let stalled = even(60).filter(|time| !(3.0..5.0).contains(time)).collect();
    [30, 60, 144, 240].map(|rate| even(rate).collect()).into_iter().chain([stalled]).collect()
}

/// The presses that the ticks see when `events` (time, key, down) are gathered at the start of each frame.
fn presses(events: &[(f64, &str, bool)], frames: &[f64]) -> Vec<&'static str> {
    let mut controls = Controls::default();
    let mut clock = Clock::default();
    let mut presses = Vec::new();
    let mut previous = Input::NONE;
    for frame in frames.windows(2) {
        for (_, key, down) in events.iter().filter(|(time, ..)| (frame[0]..frame[1]).contains(time)) {
            controls.key(key, *down);
        }
        for _ in 0..clock.advance(frame[1] - frame[0]) {
            let input = controls.next_input();
            presses
                .extend(KEYS.iter().filter(|key| input.has(key.1) && !previous.has(key.1)).map(|key| key.0));
            previous = input;
        }
    }
    presses
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn timed_keys_give_the_same_presses_in_the_same_order_at_any_frame_rate(
        toggles in proptest::collection::vec((0..KEYS.len(), 0.0..0.04), 200),
    ) {
        let mut time = 0.0;
        let mut down = [false; KEYS.len()];
        let mut events = Vec::new();
        for (key, delay) in toggles {
            // Opposite directions never overlap here, so that what to expect is just the keys that went down.
            if key >= 4 || !down[key ^ 1] {
                time += delay * 1.2;
                down[key] = !down[key];
                events.push((time, KEYS[key].0, down[key]));
            }
        }
        let expected: Vec<&str> = events.iter().filter(|event| event.2).map(|event| event.1).collect();
        for frames in frame_schedules() {
            assert_eq!(presses(&events, &frames), expected, "{} frames", frames.len());
        }
    }
}

fn game() -> Game {
    let level = Level::parse(
        "E...............\n................\n................\n..P.....#..^^...\n################",
    );
    Game::of(level.unwrap())
}

#[test]
fn a_replay_gives_the_same_hashes_at_any_frame_rate() {
    let script =
        [Input::RIGHT, Input::RIGHT | Input::JUMP, Input::RIGHT | Input::DASH, Input::LEFT, Input::DOWN];
    let inputs = || (0..1000).map(|tick| script[tick / 23 % script.len()]);
    let play = |game: &mut Game, input| {
        game.tick(input, &mut Vec::new());
        game.state.hash()
    };
    let mut headless = game();
    let expected: Vec<_> = inputs().map(|input| play(&mut headless, input)).collect();
    for frames in frame_schedules() {
        let mut game = game();
        let mut clock = Clock::default();
        let mut inputs = inputs();
        let mut hashes = Vec::new();
        for frame in frames.windows(2) {
            let due = clock.advance(frame[1] - frame[0]) as usize;
            hashes.extend(inputs.by_ref().take(due).map(|input| play(&mut game, input)));
        }
        assert_eq!(hashes, expected, "{} frames", frames.len());
    }
}

#[test]
fn a_press_shows_in_the_first_frame_drawn_after_it_at_60_frames_a_second() {
    for phase in 0..20 {
        for jitter in [-0.002, 0.0, 0.002] {
            let mut game = game();
            let mut controls = Controls::default();
            let mut clock = Clock::default();
            clock.advance(f64::from(phase) / 20.0 / 120.0);
            send(&mut controls, "+Space");
            let floor = game.state.player.y;
            let mut before = game.state.player.y;
            for _ in 0..clock.advance(1.0 / 60.0 + jitter) {
                before = game.state.player.y;
                game.tick(controls.next_input(), &mut Vec::new());
            }
            let drawn = before as f32 + (game.state.player.y - before) as f32 * clock.blend();
            assert!(crate::sim::fixed::to_f32(floor - drawn as i32) > 0.1, "phase {phase}, jitter {jitter}");
        }
    }
}
