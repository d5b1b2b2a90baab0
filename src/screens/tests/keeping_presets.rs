//! No tuning and no recording is lost in the lab.

use std::fs;

use blinkstep::replay::Replay;
use blinkstep::sim::Input;
use macroquad::input::KeyCode::*;
use macroquad::input::MouseButton;
use macroquad::math::vec2;

use super::driver::{Driver, game};
use crate::app::route::{Files, LabSubject};
use crate::app::{Event, Route};

fn lab() -> Route {
    Route::lab(LabSubject::TestCourse, Files::default())
}

fn presets_tab(driver: &mut Driver) {
    while !driver.has_control("Export") {
        driver.tap(&[PageDown]);
    }
}

fn type_name(driver: &mut Driver, name: &str) {
    presets_tab(driver);
    driver.click("Name");
    driver.ctrl(A);
    driver.tap(&[Delete]);
    driver.type_text(name);
}

#[test]
fn the_save_key_uses_the_name_that_was_typed() {
    let mut driver = Driver::new(lab());
    driver.type_value("gravity", "30");
    driver.ctrl(S);
    driver.enter("moon");
    driver.type_value("gravity", "40");
    type_name(&mut driver, "mars");
    driver.ctrl(S);
    assert_eq!(driver.stored("presets/moon.tuning"), "gravity = 30\n");
    assert_eq!(driver.stored("presets/mars.tuning"), "gravity = 40\n");

    driver.tap(&[Escape]);
    type_name(&mut driver, "moon");
    driver.tap(&[Enter]);
    driver.click("Cancel");
    assert_eq!(driver.stored_in("presets"), ["gravity = 40\n", "gravity = 30\n"]);
}

#[test]
fn changing_the_tuning_in_the_past_keeps_the_rest_of_the_recording() {
    for watching in [false, true] {
        let mut driver = Driver::new(lab());
        driver.hold(Right, 1.0);
        driver.tap(&[P]);
        let end = driver.status().split("paused at ").nth(1).unwrap().split(' ').next().unwrap().to_string();
        driver.hold(Q, 0.3);
        if watching {
            driver.tap(&[V]);
        }
        driver.tap(&[B]);
        driver.type_value("gravity", "30");
        driver.tap(&[F2]);
        assert_eq!(Replay::parse(&driver.stored_in("exports")[0]).unwrap().ticks().to_string(), end);
        driver.tap(&[P]);
        assert_eq!(driver.value("gravity"), 30.0);
    }
}

#[test]
fn unsaved_tunings_of_one_visit_are_not_overwritten_by_the_next() {
    let mut driver = Driver::new(lab());
    driver.type_value("gravity", "30");
    let mut driver = driver.reopen(|_| lab());
    presets_tab(&mut driver);
    driver.click("as B");
    driver.type_value("gravity", "40");
    driver.app.save();
    assert_eq!(driver.stored("presets/last unsaved A.tuning"), "gravity = 30\n");
    assert_eq!(driver.stored("presets/last unsaved A 2.tuning"), "gravity = 40\n");
    driver.tap(&[B]);
    assert_eq!(driver.value("gravity"), 30.0);
}

#[test]
fn an_unsaved_tuning_outlasts_loading_another_and_a_kill() {
    let mut driver = Driver::new(lab());
    driver.type_value("gravity", "30");
    driver.drop_file("quick.tuning", "run_speed = 20\n");
    driver.type_value("gravity", "40");
    driver.wait(1.5);
    let other = driver.beside(|_| Route::Title);
    driver.kill();
    assert_eq!(other.stored_in("presets"), ["run_speed = 20\ngravity = 40\n", "gravity = 30\n"]);
}

#[test]
fn an_outside_edit_of_the_same_parameter_leaves_a_backup_of_the_change_made_here() {
    let mut driver = Driver::new(lab());
    driver.ctrl(S);
    driver.enter("moon");
    driver.type_value("gravity", "30");
    fs::write(driver.home().join("presets/moon.tuning"), "gravity = 20\n").unwrap();
    driver.wait(1.5);
    assert_eq!(driver.stored_in("presets"), ["gravity = 30\n", "gravity = 20\n"]);
    assert_eq!(driver.value("gravity"), 20.0);
}

#[test]
fn a_dropped_replay_leaves_a_and_b_as_they_are() {
    let mut driver = Driver::new(lab());
    driver.type_value("gravity", "30");
    driver.tap(&[B]);
    driver.type_value("gravity", "40");
    let replay = Replay::record(&game("gravity: 99\n\nE..\n...\n..P\n###"), [Input::JUMP; 300]);
    driver.drop_file("run.replay", &replay.to_string());
    driver.wait(0.2);
    assert_eq!(driver.value("gravity"), 99.0);
    assert!(driver.has_control("A: default *") && driver.has_control("B: floaty *"));
    driver.tap(&[Tab]);
    driver.click("Leave");
    for expected in [30.0, 40.0] {
        driver.wait(0.1);
        assert_eq!(driver.value("gravity"), expected);
        driver.tap(&[B]);
    }
}

#[test]
fn an_export_never_replaces_another_and_always_has_a_name() {
    let mut driver = Driver::new(lab());
    for gravity in ["30", "40"] {
        driver.type_value("gravity", gravity);
        type_name(&mut driver, "");
        driver.click("Export");
    }
    assert_eq!(driver.stored("exports/my default.tuning"), "gravity = 30\n");
    assert_eq!(driver.stored("exports/my default 2.tuning"), "gravity = 40\n");
}

#[test]
fn saved_states_wait_while_the_test_course_is_visited() {
    let mut driver =
        Driver::new(Route::lab(LabSubject::Level(game("E.....\n......\n..P...\n######")), Files::default()));
    driver.tap(&[P]);
    driver.tap(&[Key1]);
    let saved = driver.status();
    driver.tap(&[Period]);
    driver.tap(&[RightBracket]);
    driver.click("Go to the test course");
    driver.click("Back to the room");
    driver.tap(&[Key1]);
    assert_eq!(driver.status(), saved);
}

#[test]
fn the_ghost_comes_along_on_a_right_click() {
    let mut driver = Driver::new(lab());
    driver.tap(&[G]);
    driver.hold(Right, 0.3);
    driver
        .send([Event::Pointer(vec2(600.0, 200.0)), Event::Button { button: MouseButton::Right, down: true }]);
    driver.wait(0.05);
    assert!(driver.distance_to_twin() < 0.5, "{}", driver.distance_to_twin());
}

#[test]
fn a_replay_that_is_cut_short_is_called_that() {
    let whole = Replay::record(&game("E..\n...\n..P\n###"), [Input::JUMP; 300]).to_string();
    let mut driver = Driver::new(Route::Title);
    driver.drop_file("run.replay", &whole[..whole.find("hash:").unwrap()]);
    assert!(
        driver.status().contains("cut short") && !driver.status().contains("match"),
        "{}",
        driver.status()
    );
}
