//! The runner's screen, played with no window.

use blinkstep::level::{ThemeName, Tile};
use blinkstep::runner::{self, Border, Chunks, proof};
use blinkstep::sim::{Input, ONE, seconds};
use blinkstep::solve::Options;
use macroquad::input::KeyCode;
use macroquad::math::vec2;

use super::run::{self, today};
use super::{Run, Runner};
use crate::app::attempt::Attempt;
use crate::app::route::RunnerCourse;
use crate::app::session::Session;
use crate::app::{App, Event, Route};
use crate::screens::tests::driver::Driver;

fn seeded(seed: u32) -> Driver {
    Driver::new(Route::Runner(Some(RunnerCourse::Seeded(seed))))
}

fn run(driver: &Driver) -> &Run {
    &driver.top::<Runner>().run
}

fn best(driver: &Driver) -> u32 {
    driver.app.services.saves.get().runner.best
}

/// Plays to the next join with the default keys.
fn cross(driver: &mut Driver) {
    let Run { session, generator, .. } = run(driver);
    let route = proof::cross(session.game(), generator.next_join(), Options::default(), 3_000_000).unwrap();
    let mut held = Input::NONE;
    for input in route {
        let keys = [(Input::DOWN, KeyCode::Down), (Input::DASH, KeyCode::X), (Input::JUMP, KeyCode::Space)];
        let changed = keys.into_iter().filter(|key| input.has(key.0) != held.has(key.0));
        driver.frame(seconds(1), changed.map(|(bit, key)| Event::Key { key, down: input.has(bit) }));
        held = input;
    }
}

#[test]
fn from_the_title_to_a_death_a_retry_and_a_best_that_is_kept() {
    let mut driver = Driver::new(Route::Title);
    driver.click("Runner");
    driver.wait(2.0);
    assert!(driver.status().starts_with("runner: waiting"));
    driver.click("Daily run");
    let seed = run(&driver).seed;
    let day = today();
    assert_eq!(seed, runner::short_seed(day.into()));
    driver.wait_for("over");
    let score = run(&driver).score().total();
    driver.wait(3.0);
    assert!(score > 50 && driver.status().contains(&format!("score {score};")), "{}", driver.status());
    driver.tap(&[KeyCode::C]);
    assert_eq!(driver.status(), format!("runner: running in Start; seed {seed}"));
    assert!(run(&driver).best == score && run(&driver).session.game().state.player.grounded);
    driver.wait_for("over");
    driver.click("Endless run");
    let mut seeds = std::collections::BTreeSet::from([seed]);
    for _ in 0..4 {
        driver.tap(&[KeyCode::R]);
        seeds.insert(run(&driver).seed);
    }
    assert!(seeds.len() > 3);
    driver.tap(&[KeyCode::Escape]);
    driver.click("Leave");
    assert_eq!(driver.status(), "title");
    let driver = driver.reopen(|_| Route::Title);
    assert_eq!((best(&driver), driver.app.services.saves.get().runner.daily(day)), (score, score));
}

#[test]
fn keys_carry_a_run_over_joins_its_recording_stays_short_and_quitting_keeps_its_score() {
    let mut driver = seeded(5);
    for _ in 0..4 {
        cross(&mut driver);
        assert!(run(&driver).session.attempt.recorder().ticks() < 2 && !run(&driver).is_over());
    }
    let score = run(&driver).score();
    assert!(score.distance > 200 && score.gems > 0);
    assert_eq!(best(&driver.reopen(|_| Route::Title)), score.total());
}

#[test]
fn a_pause_holds_the_run_and_gives_a_moment_before_it_goes_on() {
    let mut driver = seeded(1);
    driver.wait(0.5);
    let tick = |driver: &Driver| run(driver).session.game().state.tick;
    let before = tick(&driver);
    driver.tap(&[KeyCode::Escape]);
    driver.click("Options");
    driver.tap(&[KeyCode::Escape]);
    driver.wait_for("paused");
    [KeyCode::Escape, KeyCode::Escape, KeyCode::Space].into_iter().for_each(|key| driver.tap(&[key]));
    driver.wait(0.5);
    assert_eq!((driver.status().as_str(), tick(&driver)), ("runner: resuming; seed 1", before));
    driver.wait(0.4);
    assert!(tick(&driver) > before && run(&driver).session.game().state.player.grounded);
    driver.send([Event::Focus(false)]);
    driver.wait_for("paused");
}

#[test]
fn an_assisted_run_sets_no_record() {
    let mut driver = seeded(1);
    driver.app.services.saves.change_settings(|settings| settings.assists.speed = 0.9);
    driver.tap(&[KeyCode::R]);
    let before = best(&driver);
    driver.wait_for("over");
    assert!(run(&driver).score().total() > before + 50);
    assert_eq!(best(&driver.reopen(|_| Route::Title)), before);
}

#[test]
fn after_random_events_a_run_can_still_be_played_to_its_end() {
    for seed in 0..3 {
        let mut driver = Driver::new(Route::Title);
        driver.click("Runner");
        driver.click("Endless run");

        while driver.status().starts_with("runner: running") && driver.times.len() < 100 {
            driver.mash(seed * 1000 + driver.times.len() as u64, 10);
        }
        driver.tap(&[KeyCode::R]);
        driver.wait_for("runner: over");
        assert!(best(&driver) >= run(&driver).score().total() && best(&driver) > 0);
    }
}

/// Each chunk is drawn in the leg before a join and in the leg after it, from the same place on the course.
#[test]
fn a_new_leg_changes_no_pixel() {
    let mut driver = seeded(0);
    let App { canvas, services, .. } = &mut driver.app;
    let (mut unseen, mut seed): (Vec<_>, _) =
        (Chunks::built_in().all().map(|it| &it.level.name).collect(), 0);
    let area = macroquad::math::Rect::new(0.0, 0.0, 960.0, 270.0);

    while !unseen.is_empty() {
        let (mut course, mut game) = runner::Generator::new(seed, runner::tuning());
        for leg in 0..60 {
            // A key that is taken and never used follows the runner over every later join.
            if let Some(key) = game.level.clone().grid.find(Tile::Key).next() {
                let mut taker = game.clone();
                taker.state.player.x = key.x * ONE;
                taker.state.player.y = (key.y + 1) * ONE;
                taker.tick(Input::NONE, &mut ());
                game.state.props = taker.state.props;
                assert!(game.state.props.is_gone(key));
            }
            game.state.player.x = course.next_join();
            game.tick(Input::NONE, &mut ());
            let old = game.clone();
            let next = course.follow(&game).unwrap();
            game = next.clone();
            let name = &course.chunk().level.name;
            unseen.retain(|it| *it != "Start");
            let Some(index) = unseen.iter().position(|it| *it == name) else { continue };
            unseen.remove(index);
            let mut session = Session::new(Attempt::new(old), &services.skin);
            let border = Border::none(ThemeName::BUILT_IN[leg % ThemeName::BUILT_IN.len()]);
            let [before, after] = [None, Some(next)].map(|next| {
                next.into_iter().for_each(|next| run::continue_in(&mut session, next));
                canvas.begin(vec2(area.w, area.h), 1.0);
                run::draw(canvas, area, &session, border, &services.skin);
                canvas.capture()
            });
            let differs =
                |(one, other): &(&[u8; 4], &[u8; 4])| (0..3).any(|at| one[at].abs_diff(other[at]) > 6);
            // A hard edge that lies on a pixel's very centre may round either way.
            let count = before.iter().zip(&after).filter(differs).count();
            assert!(count < 20 && before.iter().any(|pixel| *pixel != before[0]), "{count} pixels at {name}");
        }
        seed += 1;
    }
}
