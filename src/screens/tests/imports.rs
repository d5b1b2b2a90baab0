//! A dropped or pasted file does the right thing on every screen.

use blinkstep::replay::Replay;
use blinkstep::save::Save;
use blinkstep::share;
use blinkstep::sim::Input;
use macroquad::input::KeyCode;

use super::driver::{Driver, game};
use crate::app::Route;
use crate::app::documents::LevelFile;
use crate::app::route::{Files, LabSubject, RunnerCourse};

const ROOM: &str = "name: Gift\n\nE.....\n......\n..P...\n######\n";

/// Each screen, open.
fn screens() -> impl Iterator<Item = Driver> {
    let room = || Route::Campaign { entry: 0, onward: false };
    let routes = [
        Route::Title,
        Route::Rooms { entry: 0 },
        Route::Options,
        Route::MyLevels,
        Route::Ending,
        Route::ShowMe { entry: 0 },
        Route::Runner(Some(RunnerCourse::Seeded(1))),
        Route::editor(LevelFile::starter()),
        Route::lab(LabSubject::TestCourse, Files::default()),
        room(),
    ];
    let mut paused = Driver::new(room());
    paused.tap(&[KeyCode::Escape]);
    routes.into_iter().map(Driver::new).chain([paused])
}

/// Hands `text` to every screen: pasted, dropped under its usual name, and dropped under one that says nothing.
fn on_every_screen(name: &str, text: &str, check: impl Fn(&mut Driver) -> bool) {
    for way in [None, Some(name), Some("download (1)")] {
        for mut driver in screens() {
            let before = driver.status();
            match way {
                Some(name) => driver.drop_file(name, text),
                None => driver.paste(text),
            }
            driver.wait(0.05);
            assert!(
                check(&mut driver),
                "{way:?} on `{before}` gave `{}` and `{}`",
                driver.status(),
                driver.notices()
            );
        }
    }
}

#[test]
fn a_level_or_its_code_is_kept_and_opened() {
    let code = share::pack(&game(ROOM), None).unwrap();
    for (name, text) in [("gift.txt", ROOM), ("gift.code", &code)] {
        on_every_screen(name, text, |driver| {
            driver.status().contains(": Gift") && driver.stored_in("levels") == [ROOM]
        });
    }
}

#[test]
fn a_level_with_no_exit_yet_opens_to_be_edited() {
    let mut driver = Driver::new(Route::Title);
    driver.drop_file("gift.txt", &ROOM.replace('E', "."));
    assert!(driver.status().starts_with("edit: Gift"));
}

#[test]
fn a_replay_is_watched() {
    let replay = Replay::record(&game(ROOM), [Input::JUMP; 200]).to_string();
    on_every_screen("run.replay", &replay, |driver| driver.status().starts_with("watch: Gift"));
}

#[test]
fn a_tuning_is_played_in_the_lab() {
    let tuning = "\u{feff}# Low\r\ngravity = 31\r\n";
    on_every_screen("moon.tuning", tuning, |driver| {
        driver.status().starts_with("lab") && driver.value("gravity") == 31.0
    });
}

#[test]
fn a_save_is_asked_about() {
    on_every_screen("save.ron", &Save::default().text(), |driver| driver.has_control("Records only"));
}

#[test]
fn a_mistake_is_explained_for_the_kind_of_file_that_it_is_in() {
    for (name, text, expected) in [
        ("moon.tuning", "gravty = 31", "did you mean `gravity`"),
        ("gift.txt", "P.?E\n####", ":1:3: unknown tile"),
        ("run.replay", "30,R\n20,leap", ":2:4: unknown input"),
        ("run.replay", "30,R", "hold no level"),
        ("save.ron", "(version: 1, ro", "not a whole Blinkstep save"),
        ("letter.md", "Dear all", "is not a level, a game's zip"),
    ] {
        on_every_screen(name, text, |driver| {
            driver.notices().contains(expected) && driver.stored_in("levels").is_empty()
        });
    }
}
