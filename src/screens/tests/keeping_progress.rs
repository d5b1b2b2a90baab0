//! Records, options and bindings are kept, and what is said of them is true.

use std::fs;

use blinkstep::campaign::{Campaign, Entry};
use blinkstep::controls::{Action, Control};
use blinkstep::random::Random;
use blinkstep::save::{Change, Progress, Settings};
use macroquad::input::KeyCode::{self, *};

use super::driver::Driver;
use crate::app::Route;

const COPIES: [&str; 2] = ["save/progress.ron", "save/last-good-1.ron"];

fn first() -> &'static Entry {
    &Campaign::built_in().entries[0]
}

fn record(driver: &Driver) -> Progress {
    first().progress(driver.app.services.saves.get())
}

fn stored_record(driver: Driver) -> Progress {
    record(&driver.reopen(|_| Route::Title))
}

fn in_first_room() -> Driver {
    Driver::new(Route::Campaign { entry: 0, onward: false })
}

fn finish(driver: &mut Driver) {
    driver.play(first().route().unwrap());
    driver.wait_for("results");
}

fn open_tab(driver: &mut Driver, name: &str) {
    while !driver.status().starts_with(&format!("options: {name}")) {
        driver.tap(&[PageDown]);
    }
}

pub fn rebind(driver: &mut Driver, action: Action, key: KeyCode) {
    open_tab(driver, "Controls");
    driver.click(&format!("{} key", action.label()));
    driver.wait(0.05);
    driver.tap(&[key]);
}

#[test]
fn a_save_damaged_in_any_way_is_kept_and_saving_works_again() {
    let mut random = Random::new(4);
    for damaged in [&COPIES[..1], &COPIES[1..], &COPIES[..]] {
        for way in ["zeros", "empty", "cut", "random"] {
            let mut driver = Driver::new(Route::Title);
            driver.app.services.saves.note(Change::Died(first().name.clone()));
            driver.app.save();
            let mut written = Vec::new();
            for name in damaged {
                let whole = driver.stored(name).into_bytes();
                let bytes = match way {
                    "zeros" => vec![0; whole.len()],
                    "empty" => Vec::new(),
                    "cut" => whole[..whole.len() / 2].to_vec(),
                    _ => whole.iter().map(|_| random.below(256) as u8).collect(),
                };
                fs::write(driver.home().join(name), &bytes).unwrap();
                written.push(bytes);
            }

            let mut driver = driver.beside(|_| Route::Title);
            let survivors = u32::from(damaged.len() == 1);
            let notice = driver.notices();
            assert_eq!(record(&driver).deaths, survivors, "{way} {damaged:?}");
            assert!(notice.contains("damaged") && !notice.contains("UTF-8"), "{notice}");
            assert_eq!(notice.contains("starts afresh"), survivors == 0, "{notice}");
            let files = driver.home().join("save").read_dir().unwrap().map(|file| file.unwrap().path());
            let kept: Vec<_> = files
                .filter(|path| notice.contains(path.to_str().unwrap()))
                .map(|path| fs::read(path).unwrap())
                .collect();
            assert!(written.iter().all(|bytes| kept.contains(bytes)), "{way} {damaged:?}");

            driver.app.services.saves.note(Change::Died(first().name.clone()));
            let driver = driver.reopen(|_| Route::Title);
            assert_eq!((record(&driver).deaths, driver.notices().as_str()), (survivors + 1, ""));
            assert_eq!(driver.stored(COPIES[0]), driver.stored(COPIES[1]));
        }
    }
}

#[test]
fn two_windows_that_rebind_different_actions_keep_both() {
    let mut one = Driver::new(Route::Options);
    let mut other = one.beside(|_| Route::Options);
    rebind(&mut one, Action::Jump, Q);
    one.app.save();
    rebind(&mut other, Action::Dash, E);
    let driver = other.reopen(|_| Route::Title);
    let action = |key| driver.app.services.saves.settings().bindings.action(&Control::named(key));
    assert_eq!([action("Q"), action("E")], [Some(Action::Jump), Some(Action::Dash)]);
}

#[test]
fn a_fifth_key_pushes_out_another_only_when_asked() {
    let mut driver = Driver::new(Route::Options);
    rebind(&mut driver, Action::Jump, Q);
    for (answer, expected) in [("Cancel", "Q Space C J"), ("Replace it", "E Q Space C")] {
        rebind(&mut driver, Action::Jump, E);
        driver.click(answer);
        let bindings = &driver.app.services.saves.settings().bindings;
        assert_eq!(
            bindings.of_kind(Action::Jump, false).map(Control::name).collect::<Vec<_>>().join(" "),
            expected
        );
    }
}

#[test]
fn an_import_takes_all_of_the_options_or_none_as_was_asked() {
    let mut here = Driver::new(Route::Options);
    here.app.services.saves.note(Change::Died(first().name.clone()));
    here.click("Speedrun timer");
    open_tab(&mut here, "Save");
    here.click("Export");
    let path = here.home().join("exports").read_dir().unwrap().next().unwrap().unwrap().path();

    for answer in ["Import all", "Records only", "Cancel"] {
        let mut there = Driver::new(Route::Options);
        open_tab(&mut there, "Assists");
        there.click("Invincibility");
        let own = there.app.services.saves.settings().clone();
        open_tab(&mut there, "Save");
        there.click("Import");
        there.enter(&format!("\"{}\"", path.display()));
        there.click(answer);
        assert_eq!(there.notices().contains("Imported"), answer != "Cancel");
        let there = there.reopen(|_| Route::Title);
        let expected =
            if answer == "Import all" { Settings { timer: true, ..Settings::default() } } else { own };
        assert_eq!(*there.app.services.saves.settings(), expected);
        assert_eq!(record(&there).deaths, u32::from(answer != "Cancel"));
    }
}

#[test]
fn an_import_that_cannot_be_stored_does_not_say_that_it_was() {
    let export = Driver::new(Route::Title).app.services.saves.export();
    let mut driver = Driver::new(Route::Title);
    fs::write(driver.home().join("save"), "in the way").unwrap();
    driver.drop_file("save.ron", &export);
    driver.click("Import all");
    assert!(driver.notices().contains("could not be stored") && !driver.notices().contains("Imported"));
}

#[test]
fn looking_into_the_lab_does_not_void_a_clear() {
    let mut driver = in_first_room();
    driver.tap(&[Tab]);
    driver.wait(0.5);
    driver.tap(&[Tab]);
    driver.play_on(first().route().unwrap());
    driver.wait_for("results");
    assert!(stored_record(driver).best.is_some());
}

#[test]
fn rewinding_stepping_slowing_or_loading_a_state_makes_it_practice_until_a_restart() {
    for keys in [&[Comma, P][..], &[P, Period, P], &[M, M], &[Key1, Key1]] {
        let mut driver = in_first_room();
        driver.wait(0.2);
        driver.tap(&[Tab]);
        for &key in keys {
            driver.tap(&[key]);
            driver.wait(0.1);
        }
        driver.tap(&[Tab]);
        driver.play_on(first().route().unwrap());
        driver.wait_for("results");
        assert_eq!(record(&driver), Progress::default(), "{keys:?}");
        driver.click("Play again");
        finish(&mut driver);
        assert!(stored_record(driver).best.is_some());
    }
}

#[test]
fn after_a_change_of_tuning_the_results_offer_the_way_back_to_records() {
    let mut driver = in_first_room();
    driver.tap(&[Tab]);
    driver.type_value("wall_slide_speed", "1");
    driver.tap(&[Tab]);
    driver.tap(&[Escape]);
    driver.click("Resume");
    finish(&mut driver);
    assert_eq!(record(&driver), Progress::default());
    driver.click("Reset the tuning, and play for a record");
    finish(&mut driver);
    assert!(driver.stored("presets/last unsaved A.tuning").starts_with("wall_slide_speed = 1\n"));
    assert!(stored_record(driver).best.is_some());
}

#[test]
fn an_assisted_best_has_a_heart_and_the_runner_warns_of_assists() {
    let mut driver = in_first_room();
    driver.app.services.saves.change_settings(|settings| settings.assists.invincible = true);
    finish(&mut driver);
    driver.wait(0.1);
    assert!(driver.words().contains("ASSISTED"), "{}", driver.words());
    let driver = driver.reopen(|_| Route::Runner(None));
    assert!(driver.words().contains("runs set no record"), "{}", driver.words());
}
