//! Only what a person can see, and means to press, is pressed.

use blinkstep::controls::{Action, Control, Rebinding};
use blinkstep::save::Change;
use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::vec2;

use super::driver::Driver;
use crate::app::documents::LevelFile;
use crate::app::route::RunnerCourse;
use crate::app::{Event, Route};

fn click_here(driver: &mut Driver) {
    for down in [true, false] {
        driver.send([Event::Button { button: MouseButton::Left, down }]);
    }
}

#[test]
fn the_click_that_brings_the_focus_back_presses_nothing() {
    for focus_comes_first in [false, true] {
        let mut driver = Driver::new(Route::Campaign { entry: 0, onward: false });
        driver.tap(&[KeyCode::Escape]);
        let leave = driver.control("Leave").center();
        driver.send([Event::Focus(false)]);
        driver.wait(2.0);
        driver.send([Event::Pointer(leave)]);
        driver.send(focus_comes_first.then_some(Event::Focus(true)));
        click_here(&mut driver);
        assert!(driver.status().starts_with("pause"), "{}", driver.status());
        driver.wait(0.7);
        click_here(&mut driver);
        assert!(driver.status().starts_with("rooms"));
    }
}

#[test]
fn a_thumb_that_is_still_tapping_does_not_leave_the_runner() {
    let phone = vec2(844.0, 390.0);
    let mut driver = Driver::new(Route::Runner(Some(RunnerCourse::Seeded(1))));
    driver.size = phone;
    driver.wait_for("over");
    let leave = driver.control("Leave").center();
    driver.tap(&[KeyCode::R]);
    let mut taps_since_the_end = 0;
    while taps_since_the_end < 4 {
        driver.tap_at(leave + vec2(taps_since_the_end as f32 * 3.0, 0.0));
        driver.wait(0.25);
        assert!(driver.status().starts_with("runner"));
        taps_since_the_end += usize::from(driver.status().contains("over"));
    }
    driver.wait(0.7);
    driver.tap_at(leave);
    assert!(driver.app.has_ended());
}

#[test]
fn a_double_click_on_play_stays_in_play() {
    let mut driver = Driver::new(Route::editor(LevelFile::starter()));
    driver.click("Play");
    driver.wait(0.35);
    click_here(&mut driver);
    assert!(driver.status().starts_with("play"));
    driver.wait(0.7);
    click_here(&mut driver);
    assert!(driver.status().starts_with("edit"));
}

#[test]
fn with_restart_on_enter_the_runners_buttons_do_what_they_say() {
    for (moves, expected) in [(&[][..], "runner: resuming; seed 1"), (&[KeyCode::Tab; 3], "")] {
        let mut driver = Driver::new(Route::Runner(Some(RunnerCourse::Seeded(1))));
        driver
            .app
            .services
            .saves
            .note(Change::Rebind(Rebinding::Assign(Control::named("Enter"), Action::Restart)));
        driver.tap(&[KeyCode::Escape]);
        driver.wait(0.1);
        moves.iter().for_each(|&key| driver.tap(&[key]));
        driver.tap(&[KeyCode::Enter]);
        assert_eq!(driver.status(), expected);
    }
}

#[test]
fn a_click_on_a_notice_dismisses_it_and_does_not_paint_what_it_hides() {
    let mut driver = Driver::new(Route::editor(LevelFile::starter()));
    driver.draw_every = 1;
    driver.send([Event::Pointer(vec2(760.0, 360.0)), Event::Wheel(vec2(0.0, 5.0))]);
    driver.paste("Dear all");
    driver.wait(0.2);
    driver.drag(&[vec2(760.0, 88.0)]);
    assert!(driver.notices().is_empty() && driver.status().contains("; saved"));
    driver.drag(&[vec2(760.0, 88.0)]);
    assert!(driver.status().contains("unsaved"));
}

#[test]
fn the_endings_buttons_cannot_be_pressed_before_they_show() {
    let mut driver = Driver::new(Route::Ending);
    driver.wait(3.05);
    driver.tap(&[KeyCode::Enter]);
    assert!(driver.status().starts_with("ending"));
    driver.wait(1.0);
    driver.tap(&[KeyCode::Enter]);
    assert!(driver.status().starts_with("rooms"));
}
