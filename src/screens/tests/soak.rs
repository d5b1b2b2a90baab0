//! The whole game under long runs of input: random events on every screen, and the time that each frame takes.

use std::time::Duration;

use blinkstep::campaign::Campaign;
use macroquad::input::KeyCode;
use macroquad::math::vec2;

use super::driver::Driver;
use crate::app::{Event, Route};

const MENU: [&str; 7] = ["Play", "Rooms", "Runner", "Editor", "My levels", "Feel lab", "Options"];

/// Escape goes back a screen. Where that would end an attempt, it first opens a menu that offers to leave.
fn back_out(driver: &mut Driver) {
    driver.tap(&[KeyCode::Escape]);
    driver.wait(0.2);
    for way_out in ["Leave", "Leave the editor", "Discard"] {
        if driver.has_control(way_out) {
            driver.click(way_out);
            driver.wait(0.2);
        }
    }
}

/// `SOAK_EVENTS=1000000` makes it a long run.
#[test]
fn after_any_input_escape_leads_back_to_the_title() {
    const BURST: usize = 1000;
    let events = std::env::var("SOAK_EVENTS").map_or(28 * BURST, |count| count.parse().unwrap());
    let sizes = [vec2(1280.0, 720.0), vec2(390.0, 844.0), vec2(1280.0, 720.0), vec2(2.0, 0.0)];
    for seed in 0..events / BURST {
        let mut driver = Driver::new(Route::Title);
        driver.click(MENU[seed % MENU.len()]);
        driver.size = sizes[seed % sizes.len()];
        driver.mash(seed as u64, BURST);
        // Quit on the title screen is the one way in which input may end the game.
        if driver.app.has_ended() {
            assert!(
                driver.times.iter().rfind(|it| !it.1.is_empty()).is_some_and(|it| it.1 == "title"),
                "seed {seed}"
            );
            continue;
        }
        driver.size = sizes[0];
        let mut trail = vec![driver.status()];
        while driver.status() != "title" {
            assert!(trail.len() < 12, "seed {seed}: {trail:#?}");
            back_out(&mut driver);
            trail.push(driver.status());
        }
    }
}

#[test]
fn a_press_shows_in_the_first_frame_drawn_after_it() {
    // The frames fall at every phase of the ticks.
    for phase in 0..8 {
        let mut driver = Driver::new(Route::Title);
        driver.click("Play");
        driver.wait(1.0);
        driver.frame(f64::from(phase) / 960.0, []);
        let drawn = |driver: &Driver| {
            let presenter = &driver.session().presenter;
            presenter.animation.figure(presenter.clock.blend()).transform.translation
        };
        let before = drawn(&driver);
        driver.send([Event::Key { key: KeyCode::Space, down: true }]);
        assert!(drawn(&driver).y < before.y - 0.1, "phase {phase}");
    }
}

/// Not a test: `scripts/figures` runs it in a release build. Each frame counts as the quickest of three identical
/// runs, so that what the machine did meanwhile is left out.
#[test]
#[ignore = "prints figures"]
fn frame_times() {
    let tour = || {
        let mut driver = Driver::new(Route::Title);
        driver.draw_every = 1;
        driver.times.clear();
        for line in &MENU[1..] {
            driver.click(line);
            driver.wait(1.0);
            while driver.status() != "title" {
                back_out(&mut driver);
            }
        }
        let menus = std::mem::take(&mut driver.times);
        let campaign = Campaign::built_in();
        driver.click("Play");
        for stop in campaign.story.iter().map(|&index| &campaign.entries[index]) {
            if driver.status().starts_with("results") {
                driver.tap(&[KeyCode::Enter]);
            }
            driver.wait_for(&format!("play: {};", stop.level.name));
            driver.play(stop.route().unwrap());
            driver.wait(2.0);
        }
        [menus, driver.times]
    };
    let runs = [tour(), tour(), tour()];
    for (part, name) in
        ["opening each screen", "the story's rooms, with changes and saves"].iter().enumerate()
    {
        let frames = runs.iter().map(|run| run[part].len()).min().unwrap();
        let mut times: Vec<(Duration, &str)> = (0..frames)
            .map(|frame| runs.iter().map(|run| (run[part][frame].0, &*run[part][frame].1)).min().unwrap())
            .collect();
        times.sort();
        let over = times.iter().filter(|it| it.0.as_millis() >= 4).count();
        println!(
            "  {name}: median {:.2?}, {over} of {frames} frames over 4 ms, worst {:.2?}",
            times[frames / 2].0,
            &times[frames - 3..]
        );
    }
}
