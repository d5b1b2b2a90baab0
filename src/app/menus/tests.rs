//! The game round the rooms, played through the real screens.

use blinkstep::campaign::{Campaign, Entry};
use blinkstep::controls::{Action, Button, Control, PadEvent};
use blinkstep::replay::{Playback, Replay, Step, Verdict};
use blinkstep::save::{Change, Record};
use blinkstep::sim::Command;
use blinkstep::tuning::Overrides;
use macroquad::input::{KeyCode, TouchPhase};
use macroquad::math::{Rect, vec2};

use crate::app::driver::Driver;
use crate::app::play::Play;
use crate::app::{Context, Event, Next, Screen, Session, home};
use crate::platform::Arrival;

fn first() -> &'static Entry {
    &Campaign::built_in().entries[0]
}

fn route(stop: &Entry) -> Replay {
    stop.room.route().unwrap_or_else(|| panic!("{} has no route", stop.room.name))
}

fn record(driver: &Driver, stop: &Entry) -> Record {
    driver.app.cx.saves.get().record(stop.room.name)
}

fn press(driver: &mut Driver, keys: &[KeyCode]) {
    for &key in keys {
        driver.wait(0.05);
        driver.tap(&[key]);
    }
}

fn in_first_room() -> Driver {
    let mut driver = Driver::new(home);
    press(&mut driver, &[KeyCode::Enter]);
    driver
}

fn options(driver: &mut Driver, tab: usize) {
    driver.click("Options");
    press(driver, &vec![KeyCode::PageDown; tab]);
}

#[test]
fn from_the_title_to_the_ending_and_the_progress_is_there_after_a_restart() {
    let (campaign, mut driver) = (Campaign::built_in(), in_first_room());
    for index in campaign.story() {
        let stop = &campaign.entries[index];
        driver.wait_for(&format!("play: {};", stop.level.name));
        driver.play(&route(stop));
        if campaign.chapters[stop.chapter].entries.end == index + 1 {
            driver.wait_for("results");
            press(&mut driver, &[KeyCode::Enter]);
        }
    }
    driver.wait(5.0);
    assert_eq!(driver.status(), "ending; deaths 0");
    driver.click("Title");
    assert_eq!(driver.status(), "title");

    let mut driver = driver.reopen(home);
    for stop in &campaign.entries[campaign.story()] {
        let ticks = route(stop).ticks();
        assert_eq!(record(&driver, stop).best, Some(ticks), "{}", stop.room.name);
        assert_eq!(driver.app.cx.saves.ghost(stop.room.name).unwrap().ticks, ticks);
    }
    assert_eq!(driver.notices(), "");
    let last = &campaign.entries[campaign.story().end - 1];
    driver.click("Rooms");
    while !driver.status().ends_with(&campaign.chapters[last.chapter].title) {
        press(&mut driver, &[KeyCode::PageDown]);
    }
    driver.click(&last.level.name);
    driver.wait_for(&format!("play: {};", last.level.name));
}

#[test]
fn a_first_time_player_is_moving_after_one_key_press() {
    let mut driver = Driver::new(home);
    driver.key(KeyCode::Right, true);
    driver.wait(0.1);
    assert!(driver.top::<Play>().session.game().state.player.vx > 0);
}

#[test]
fn assists_are_in_the_replay_and_their_time_is_kept_apart() {
    let mut driver = in_first_room();
    press(&mut driver, &[KeyCode::Escape]);
    options(&mut driver, 2);
    driver.click("Invincibility");
    press(&mut driver, &[KeyCode::Escape, KeyCode::Escape]);
    driver.wait(0.2);
    let replay = driver.top::<Play>().session.replay();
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
    assert!(driver.reopen(home).app.cx.options.assists.invincible);
}

#[test]
fn half_speed_plays_half_the_ticks() {
    let mut driver = in_first_room();
    driver.app.cx.options.assists.speed = 0.5;
    driver.wait(2.0);
    assert!((118..128).contains(&driver.top::<Play>().session.game().state.tick));
}

#[test]
fn a_run_that_another_screen_has_handled_is_no_record() {
    struct Meddler(Session);
    impl Screen for Meddler {
        fn frame(&mut self, cx: &mut Context) -> Next {
            route(first()).inputs().for_each(|input| self.0.tick(cx, input));
            Next::give(self.0.clone())
        }

        fn status(&self) -> String {
            "meddler".into()
        }
    }
    let mut driver = in_first_room();
    let mut session = driver.top::<Play>().session.clone();
    session.restart(&driver.app.cx);
    driver.app.stack.follow(&mut driver.app.cx, Next::push(Meddler(session)));
    driver.wait_for("results");
    assert_eq!(record(&driver, first()), Record::default());
    driver.click("Play again");
    driver.play(&route(first()));
    assert!(record(&driver, first()).best.is_some());
}

#[test]
fn show_me_plays_the_route_and_records_nothing_and_a_skip_opens_the_next_room() {
    let mut driver = in_first_room();
    press(&mut driver, &[KeyCode::Escape]);
    driver.click("Show me");
    driver.wait(f64::from(route(first()).ticks()) / 120.0);
    driver.wait_for("finished");
    driver.wait_for("pause");
    assert_eq!(record(&driver, first()), Record::default());
    driver.click("Skip the room");
    driver.click("Skip");
    assert!(
        record(&driver, first()).skipped && !driver.status().contains(&format!("{};", first().level.name))
    );
}

#[test]
fn a_taken_key_is_moved_only_when_asked_and_bindings_last_until_they_are_reset() {
    let mut driver = Driver::new(home);
    let action = |driver: &Driver| driver.app.cx.controls.bindings.action(&Control::named("X"));
    options(&mut driver, 3);
    for (answer, owner) in [("Cancel", Action::Dash), ("Move it", Action::Jump)] {
        driver.click("Jump key");
        press(&mut driver, &[KeyCode::X]);
        driver.click(answer);
        assert_eq!(action(&driver), Some(owner));
    }
    let mut driver = driver.reopen(home);
    assert_eq!(driver.app.cx.controls.prompt(Action::Jump), Some("X"));
    options(&mut driver, 3);
    press(&mut driver, &[KeyCode::Up]);
    focus(&mut driver, "Back to the defaults", |driver| press(driver, &[KeyCode::Tab]));
    press(&mut driver, &[KeyCode::Enter]);
    driver.click("Reset");
    assert_eq!(action(&driver), Some(Action::Dash));
}

#[test]
fn on_azerty_a_prompt_shows_what_is_printed_on_the_key() {
    let mut driver = Driver::new(home);
    options(&mut driver, 3);
    driver.click("Dash key");
    driver.send([Event::Key { key: KeyCode::Q, down: true }, Event::Char('a')]);
    assert_eq!(driver.reopen(home).app.cx.controls.prompt(Action::Dash), Some("A"));
}

#[test]
fn an_export_is_imported_elsewhere_and_a_wrong_file_changes_nothing() {
    let mut here = Driver::new(home);
    here.app.cx.saves.note(Change::Died(first().room.name));
    here.app.cx.options.timer = true;
    options(&mut here, 4);
    here.click("Export");
    let path = here.home().join("exports").read_dir().unwrap().next().unwrap().unwrap().path();

    let mut there = Driver::new(home);
    options(&mut there, 4);
    there.send([Event::Arrival(Arrival::File { name: "a.ron".into(), text: Ok("(version: 1".into()) })]);
    assert!(there.notices().contains("a.ron is not a whole"));
    there.click("Import");
    there.type_text(&format!("\"{}\"", path.display()));
    press(&mut there, &[KeyCode::Enter]);
    assert_eq!((record(&there, first()).deaths, there.app.cx.options.timer), (1, true));
}

#[test]
fn the_player_is_told_of_a_damaged_save() {
    let mut driver = Driver::new(home);
    driver.app.cx.saves.note(Change::Died(first().room.name));
    driver.app.save();
    std::fs::write(driver.home().join("save/progress.ron"), "(version: 1, ro").unwrap();
    let driver = driver.reopen(home);
    assert!(driver.notices().contains("damaged") && record(&driver, first()).deaths == 1);
}

#[track_caller]
fn focus(driver: &mut Driver, label: &str, step: impl Fn(&mut Driver)) {
    let reached = (0..40).any(|_| driver.app.cx.widgets.focused() == Some(label) || (step(driver), false).1);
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
        let found = driver.app.cx.widgets.controls().find(|control| control.0 == label);
        let at = found.map_or(vec2(driver.size.x - 35.0, 35.0), |(_, rect)| rect.center());
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            driver.send([Event::Touch { finger: 1, phase, at }]);
        }
        driver.wait(0.05);
    };
    for choose in [&by_pad as &dyn Fn(&mut Driver, &str), &by_finger] {
        let mut driver = Driver::new(home);
        driver.size = vec2(844.0, 390.0);
        driver.wait(0.1);
        let labels = ["Options", "Speedrun timer", "Close", "Rooms", &first().level.name, "Pause", "Leave"];
        let screens = ["options", "options", "title", "rooms", "play", "pause", "rooms"];
        for (label, screen) in labels.into_iter().zip(screens) {
            choose(&mut driver, label);
            assert!(driver.status().starts_with(screen), "{label} led to {}", driver.status());
        }
        assert!(driver.app.cx.options.timer);
    }
}

#[test]
fn every_menu_fits_the_width_of_any_window() {
    for size in [vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(3840.0, 2160.0), vec2(1.0, 1.0)] {
        let mut driver = Driver::new(home);
        (driver.size, driver.draw_every) = (size, 1);
        let check = |driver: &mut Driver| {
            driver.wait(0.05);
            for (label, Rect { x, w, .. }) in driver.app.cx.widgets.controls() {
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
fn random_input_never_breaks_the_menus() {
    for (seed, screen) in ["Rooms", "Options", "Play"].into_iter().enumerate() {
        let mut driver = Driver::new(home);
        driver.click(screen);
        driver.mash(seed as u64, 4000);
        assert_eq!(driver.reopen(home).notices(), "");
    }
}
