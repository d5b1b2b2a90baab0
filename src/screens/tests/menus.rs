//! The game round the rooms, played through the real screens.

use blinkstep::campaign::{Campaign, Entry};
use blinkstep::controls::{Action, Button, Control, PadEvent};
use blinkstep::replay::{Playback, Replay, Step, Verdict};
use blinkstep::save::Progress;
use blinkstep::sim::Command;
use blinkstep::tuning::Overrides;
use macroquad::input::{KeyCode, TouchPhase};
use macroquad::math::{Rect, vec2};

use super::driver::Driver;
use crate::app::{Event, Route};

fn first() -> &'static Entry {
    &Campaign::built_in().entries[0]
}

fn route(stop: &Entry) -> Replay {
    stop.route().cloned().unwrap_or_else(|| panic!("{} has no route", stop.name))
}

fn record(driver: &Driver, stop: &Entry) -> Progress {
    stop.progress(driver.app.services.saves.get())
}

fn press(driver: &mut Driver, keys: &[KeyCode]) {
    for &key in keys {
        driver.wait(0.05);
        driver.tap(&[key]);
    }
}

fn in_first_room() -> Driver {
    let mut driver = Driver::new(Route::Title);
    press(&mut driver, &[KeyCode::Enter]);
    driver
}

fn options(driver: &mut Driver, tab: usize) {
    driver.click("Options");
    press(driver, &vec![KeyCode::PageDown; tab]);
}

#[test]
fn from_the_title_to_the_ending_and_the_progress_is_there_after_a_restart() {
    let campaign = Campaign::built_in();
    let mut driver = in_first_room();
    for &index in &campaign.story {
        let stop = &campaign.entries[index];
        driver.wait_for(&format!("play: {};", stop.level.name));
        driver.play(&route(stop));
        if campaign.ends_chapter(index) {
            driver.wait_for("results");
            press(&mut driver, &[KeyCode::Enter]);
        }
    }
    driver.wait(5.0);
    assert_eq!(driver.status(), "ending; deaths 0");
    driver.click("Title");
    assert_eq!(driver.status(), "title");

    let mut driver = driver.reopen(|_| Route::Title);
    for stop in campaign.story.iter().map(|&index| &campaign.entries[index]) {
        let ticks = route(stop).ticks();
        assert_eq!(record(&driver, stop).best, Some(ticks), "{}", stop.name);
        assert_eq!(driver.app.services.saves.ghost(stop.key()).unwrap().ticks, ticks);
    }
    assert_eq!(driver.notices(), "");
    let last = &campaign.entries[*campaign.story.last().unwrap()];
    driver.click("Rooms");
    while !driver.status().ends_with(&campaign.chapters[last.chapter].title) {
        press(&mut driver, &[KeyCode::PageDown]);
    }
    driver.click(&last.level.name);
    driver.wait_for(&format!("play: {};", last.level.name));
}

#[test]
fn a_first_time_player_is_moving_after_one_key_press() {
    let mut driver = Driver::new(Route::Title);
    driver.key(KeyCode::Right, true);
    driver.wait(0.1);
    assert!(driver.session().game().state.player.vx > 0);
}

#[test]
fn assists_are_in_the_replay_and_their_time_is_kept_apart() {
    let mut driver = in_first_room();
    press(&mut driver, &[KeyCode::Escape]);
    options(&mut driver, 2);
    driver.click("Invincibility");
    press(&mut driver, &[KeyCode::Escape, KeyCode::Escape]);
    driver.wait(0.2);
    let replay = driver.session().attempt.replay();
    assert!(
        replay
            .steps
            .iter()
            .any(|step| matches!(step, Step::Command(Command::Set(it)) if it.id().name == "invincible"))
    );
    let mut playback = Playback::new(replay, None, &Overrides::default()).unwrap();
    playback.finish();
    assert_eq!(playback.verdict, Verdict::Matches);
    driver.play(&route(first()));
    let record = record(&driver, first());
    assert_eq!((record.best, record.assisted_best), (None, Some(route(first()).ticks())));
    assert!(driver.reopen(|_| Route::Title).app.services.saves.settings().assists.invincible);
}

#[test]
fn half_speed_plays_half_the_ticks() {
    let mut driver = in_first_room();
    driver.app.services.saves.change_settings(|settings| settings.assists.speed = 0.5);
    driver.wait(2.0);
    assert!((118..128).contains(&driver.session().game().state.tick));
}

#[test]
fn show_me_plays_the_route_and_records_nothing_and_a_skip_opens_the_next_room() {
    let mut driver = in_first_room();
    press(&mut driver, &[KeyCode::Escape]);
    driver.click("Show me");
    driver.wait(f64::from(route(first()).ticks()) / 120.0);
    driver.wait_for("finished");
    driver.wait_for("pause");
    assert_eq!(record(&driver, first()), Progress::default());
    driver.click("Skip the room");
    driver.click("Skip");
    assert!(
        record(&driver, first()).skipped && !driver.status().contains(&format!("{};", first().level.name))
    );
}

#[test]
fn a_taken_key_is_moved_only_when_asked_and_bindings_last_until_they_are_reset() {
    let mut driver = Driver::new(Route::Title);
    let action = |driver: &Driver| driver.app.services.saves.settings().bindings.action(&Control::named("X"));
    options(&mut driver, 3);
    for (answer, owner) in [("Cancel", Action::Dash), ("Move it", Action::Jump)] {
        driver.click("Jump key");
        press(&mut driver, &[KeyCode::X]);
        driver.click(answer);
        assert_eq!(action(&driver), Some(owner));
    }
    let mut driver = driver.reopen(|_| Route::Title);
    assert_eq!(driver.app.input.controls.prompt(Action::Jump), Some("X"));
    options(&mut driver, 3);
    press(&mut driver, &[KeyCode::Up]);
    focus(&mut driver, "Back to the defaults", |driver| press(driver, &[KeyCode::Tab]));
    press(&mut driver, &[KeyCode::Enter]);
    driver.click("Reset");
    assert_eq!(action(&driver), Some(Action::Dash));
}

#[test]
fn on_azerty_a_prompt_shows_what_is_printed_on_the_key() {
    let mut driver = Driver::new(Route::Title);
    options(&mut driver, 3);
    driver.click("Dash key");
    driver.send([Event::Key { key: KeyCode::Q, down: true }, Event::Char('a')]);
    assert_eq!(driver.reopen(|_| Route::Title).app.input.controls.prompt(Action::Dash), Some("A"));
}

#[track_caller]
fn focus(driver: &mut Driver, label: &str, step: impl Fn(&mut Driver)) {
    let reached = (0..40).any(|_| driver.app.widgets.focused() == Some(label) || (step(driver), false).1);
    assert!(reached, "`{label}` cannot be reached in {}", driver.status());
}

fn pad(driver: &mut Driver, button: Button) {
    for down in [true, false] {
        driver.send([Event::Pad(PadEvent::Button { pad: 0, button, down })]);
    }
    driver.wait(0.05);
}

#[test]
fn a_pad_alone_or_a_finger_alone_gets_round_the_menus() {
    let by_pad = |driver: &mut Driver, label: &str| {
        match label {
            "Close" => return pad(driver, Button::East),
            "Pause" => return pad(driver, Button::Start),
            _ => focus(driver, label, |driver| pad(driver, Button::Down)),
        }
        pad(driver, Button::South);
    };
    let by_finger = |driver: &mut Driver, label: &str| {
        let found = driver.app.widgets.controls().find(|control| control.0 == label);
        let at = found.map_or(vec2(driver.size.x - 35.0, 35.0), |(_, rect)| rect.center());
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            driver.send([Event::Touch { finger: 1, phase, at }]);
        }
        driver.wait(0.7);
    };
    for choose in [&by_pad as &dyn Fn(&mut Driver, &str), &by_finger] {
        let mut driver = Driver::new(Route::Title);
        driver.size = vec2(844.0, 390.0);
        driver.wait(0.4);
        let labels = ["Options", "Speedrun timer", "Close", "Rooms", &first().level.name, "Pause", "Leave"];
        let screens = ["options", "options", "title", "rooms", "play", "pause", "rooms"];
        for (label, screen) in labels.into_iter().zip(screens) {
            choose(&mut driver, label);
            assert!(driver.status().starts_with(screen), "{label} led to {}", driver.status());
        }
        assert!(driver.app.services.saves.settings().timer);
    }
}

#[test]
fn every_menu_fits_the_width_of_any_window() {
    for size in [vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(3840.0, 2160.0), vec2(1.0, 1.0)] {
        let mut driver = Driver::new(Route::Title);
        driver.size = size;
        driver.draw_every = 1;
        let check = |driver: &mut Driver| {
            driver.wait(0.05);
            for (label, Rect { x, w, .. }) in driver.app.widgets.controls() {
                assert!(
                    x >= 0.0 && w > 0.0 && x + w <= size.x * 1.001,
                    "{label} at {size} in {}",
                    driver.status()
                );
            }
        };
        for screen in ["Rooms", "Options"] {
            check(&mut driver);
            focus(&mut driver, screen, |driver| press(driver, &[KeyCode::Down]));
            press(&mut driver, &[KeyCode::Enter]);
            for _ in 0..5 {
                check(&mut driver);
                press(&mut driver, &[KeyCode::PageDown]);
            }
            press(&mut driver, &[KeyCode::Escape]);
        }
    }
}

#[test]
fn random_input_in_the_menus_leaves_a_save_that_opens_without_a_notice() {
    for (seed, screen) in ["Rooms", "Options", "Play"].into_iter().enumerate() {
        let mut driver = Driver::new(Route::Title);
        driver.click(screen);
        driver.mash(seed as u64, 4000);
        assert_eq!(driver.reopen(|_| Route::Title).notices(), "");
    }
}
