//! Pads that the game does not know, and storage that will not last.

use blinkstep::save::{Change, Save};
use macroquad::input::KeyCode;

use super::driver::Driver;
use crate::app::documents::LevelFile;
use crate::app::{Event, Route};
use crate::platform::pads::{self, RawState, Report};
use crate::platform::{Durability, Storage};

fn report(driver: &mut Driver, report: Report) {
    let events = pads::receive(vec![report], true, &Storage::at(driver.home()));
    driver.send(events.into_iter().map(Event::Pad));
}

fn plug(driver: &mut Driver) {
    report(driver, Report::Connected { pad: 3, name: "Odd pad".into(), model: "odd".into(), mapping: None });
    report(driver, Report::State { pad: 3, state: at_rest() });
}

fn at_rest() -> RawState {
    RawState { axes: [(4, 0.0), (5, 0.0)].into(), ..RawState::default() }
}

fn push(driver: &mut Driver, state: RawState) {
    report(driver, Report::State { pad: 3, state });
    report(driver, Report::State { pad: 3, state: at_rest() });
}

fn button(index: u32) -> RawState {
    RawState { buttons: [(index, true)].into(), ..at_rest() }
}

fn axis(index: u32, value: f32) -> RawState {
    let mut state = at_rest();
    state.axes.insert(index, value);
    state
}

#[test]
fn an_unknown_pad_is_set_up_by_its_own_buttons_and_then_plays_after_a_restart() {
    let mut driver = Driver::new(Route::Title);
    plug(&mut driver);
    push(&mut driver, button(11));
    assert_eq!(driver.status(), "pad set-up: step 1 of 18");
    for state in [
        button(7),
        button(8),
        button(8),
        button(7),
        button(7),
        axis(5, 1.0),
        axis(5, -1.0),
        axis(4, -1.0),
        axis(4, 1.0),
    ] {
        push(&mut driver, state);
    }
    (0..10).for_each(|_| push(&mut driver, button(7)));
    assert_eq!((driver.status().as_str(), driver.notices().as_str()), ("title", "Odd pad is set up"));

    let mut driver = driver.reopen(|_| Route::Campaign { entry: 0, onward: false });
    report(&mut driver, Report::Unplugged { pad: 3 });
    plug(&mut driver);
    report(
        &mut driver,
        Report::State { pad: 3, state: RawState { buttons: [(7, true)].into(), ..axis(5, -1.0) } },
    );
    driver.wait(0.1);
    let player = driver.session().game().state.player;
    assert!(player.vx > 0 && player.vy < 0);
}

#[test]
fn the_dead_zone_is_set_in_the_options() {
    let mut driver = Driver::new(Route::Options);
    (0..3).for_each(|_| driver.tap(&[KeyCode::PageDown]));
    while driver.app.widgets.focused() != Some("Stick dead zone") {
        driver.tap(&[KeyCode::Tab]);
    }
    (0..4).for_each(|_| driver.tap(&[KeyCode::Right]));
    assert_eq!(driver.reopen(|_| Route::Title).app.input.controls.dead_zone, 0.4);
}

#[test]
fn where_storage_will_not_last_the_pause_menu_and_the_editor_offer_an_export() {
    let mut driver = Driver::new(Route::Campaign { entry: 0, onward: false });
    driver.app.services.durability = Durability::UntilBrowserCloses;
    driver.app.services.saves.note(Change::Died("room".into()));
    driver.tap(&[KeyCode::Escape]);
    driver.click("Export the save");
    assert_eq!(Save::parse(&driver.stored_in("exports")[0]).unwrap().record("room").deaths, 1);

    let mut driver = Driver::new(Route::editor(LevelFile::starter()));
    driver.app.services.durability = Durability::UntilBrowserCloses;
    driver.draw("*", &[(0, 0)]);
    driver.ctrl(KeyCode::S);
    driver.click("Download it");
    assert_eq!(driver.stored_in("exports"), driver.stored_in("levels"));
}
