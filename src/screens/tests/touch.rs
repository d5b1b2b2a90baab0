//! Playing with fingers.

use blinkstep::controls::Action;
use blinkstep::sim::{Input, Mode, Player};
use macroquad::input::TouchPhase::{self, Ended, Moved, Started};
use macroquad::math::vec2;

use super::driver::{Driver, game, playing};
use crate::app::Event;

fn phone(header: &str) -> Driver {
    let map = format!("{header}\n{}P{}E\n{}", ".\n".repeat(8), ".".repeat(198), "#".repeat(200));
    let mut driver = Driver::new(playing(game(&map)));
    driver.size = vec2(844.0, 390.0);
    driver.wait(0.3);
    driver
}

fn touch(finger: u64, phase: TouchPhase, x: f32, y: f32) -> Event {
    Event::Touch { finger, phase, at: vec2(x, y) }
}

fn after(driver: &mut Driver, events: &[Event]) -> Player {
    driver.send(events.to_vec());
    driver.wait(0.1);
    driver.session().game().state.player
}

#[test]
fn the_stick_and_two_buttons_work_at_once_and_let_go_on_a_pause() {
    let mut driver = phone("");
    let steer =
        [touch(1, Started, 200.0, 200.0), touch(1, Moved, 300.0, 100.0), touch(2, Started, 770.0, 300.0)];
    assert_eq!(after(&mut driver, &steer).held, Input::RIGHT | Input::UP | Input::JUMP);
    assert_eq!(after(&mut driver, &[touch(3, Started, 680.0, 340.0)]).aim, (1, -1));
    // The base has followed the thumb, so a short way back is already left.
    let back = [touch(1, Moved, 240.0, 133.0), touch(2, Ended, 770.0, 300.0)];
    assert_eq!(after(&mut driver, &back).held, Input::LEFT | Input::DASH);

    driver.send([touch(4, Started, 810.0, 35.0)]);
    driver.wait_for("pause");
    driver.wait(0.1);
    assert!(Action::all().all(|action| !driver.app.input.controls.held(action)));
}

#[test]
fn in_the_runner_a_tap_jumps_and_a_swipe_slides_or_dashes_without_jumping() {
    let gesture =
        |x, y| after(&mut phone("mode: runner"), &[touch(1, Started, 400.0, 200.0), touch(1, Ended, x, y)]);
    assert!(gesture(402.0, 201.0).vy < 0);
    assert_eq!(gesture(405.0, 260.0).mode, Mode::Slide);
    let dashing = gesture(470.0, 190.0);
    assert!(dashing.mode == Mode::Dash && !dashing.held.has(Input::JUMP));
}
