//! Somebody's own game, through the real screens.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use blinkstep::campaign::{Bundle, Campaign};
use blinkstep::replay::Replay;
use macroquad::input::KeyCode;

use super::driver::Driver;
use crate::app::current_game::{CurrentGame, Origin};
use crate::app::{Event, Route};
use crate::platform::Arrival;

const ROOM: &str = "par: 9\n..........\n..........\nP...*....E\n##########";

fn write(folder: &Path, files: &[(&str, &str)]) {
    for (path, text) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
}

/// Two chapters of one room, and a hidden room.
fn folder(about: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let rooms = ["1-low/1-first-light.txt", "1-low/2-den.txt", "2-high/1-top.txt"];
    write(folder.path(), &rooms.map(|path| (path, ROOM)));
    let about = format!("{about}\nhidden den: gems of first-light\nending_button: Hop home");
    write(folder.path(), &[("about.game", &about), ("1-low/1-first-light.fast.replay", "400,R")]);
    folder
}

fn game(folder: &tempfile::TempDir, origin: Origin) -> CurrentGame {
    CurrentGame::new(Arc::new(Campaign::new(Bundle::open(folder.path()).unwrap()).unwrap()), origin)
}

fn open(game: CurrentGame) -> Driver {
    Driver::new(Route::Title).reopen_game(game)
}

fn finish(driver: &mut Driver, inputs: &str) {
    driver.wait_for("play");
    driver.play(&Replay::parse(inputs).unwrap());
    driver.wait_for("results");
}

#[test]
fn a_game_is_played_to_its_ending_and_keeps_a_save_of_its_own() {
    let pond = folder("title: Pond");
    let mut driver = open(game(&pond, Origin::Start));
    driver.click("Play");
    finish(&mut driver, "150,R");
    assert!(driver.notices().contains("hidden room"));
    driver.click("Next chapter");
    finish(&mut driver, "150,R");
    driver.click("Hop home");
    driver.wait(5.0);
    assert!(driver.status().starts_with("ending"));

    let mut driver = driver.reopen_game(game(&pond, Origin::Start));
    driver.click("Continue");
    driver.wait_for("play: Den");
    for other in [game(&folder("title: Bog"), Origin::Start), CurrentGame::default()] {
        driver = driver.reopen_game(other);
        assert!(driver.has_control("Play"));
        assert!(!driver.app.services.campaign().entries[0].progress(driver.app.services.saves.get()).cleared);
    }
}

#[test]
fn a_timed_run_is_compared_with_the_best_chapter_by_chapter() {
    let pond = folder("");
    let mut driver = open(game(&pond, Origin::Start));
    let mut run = |start: &str, inputs: &str| {
        driver.click(start);
        finish(&mut driver, inputs);
        driver.click("Next chapter");
        finish(&mut driver, inputs);
        let services = &driver.app.services;
        let this = services.game.whole_run.clone().unwrap();
        let best = services.saves.get().splits(&services.campaign().story_key()).unwrap().to_vec();
        driver.click("Hop home");
        driver.wait(5.0);
        driver.click("Title");
        (this, best)
    };
    let (first, best) = run("Play", "60\n150,R");
    assert!(first.splits == best && best.len() == 2 && best[0] < best[1] && first.difference(0).is_none());
    let (slower, best) = run("Timed run", "180\n150,R");
    assert!(best == first.splits && slower.difference(1).unwrap().0.starts_with("+2."));
    let (quicker, best) = run("Timed run", "150,R");
    assert!(best == quicker.splits && quicker.difference(0).unwrap().0.starts_with("−0."));
}

#[test]
fn the_fast_route_can_be_raced() {
    let mut driver = open(game(&folder(""), Origin::Start));
    driver.click("Play");
    finish(&mut driver, "150,R");
    driver.click("Race");
    finish(&mut driver, "120\n150,R");
    assert!(driver.notices().contains("The ghost won by 1."), "{}", driver.notices());
}

#[test]
fn an_export_shows_only_the_menus_that_it_asks_for() {
    let ours = ["Runner", "Editor", "My levels", "Feel lab", "Edit a copy", "Save the replay"];
    let offered = |driver: &mut Driver| {
        driver.wait(0.1);
        ours.into_iter().filter(|label| driver.has_control(label)).collect::<Vec<_>>()
    };
    let mut driver = open(game(&folder(""), Origin::Export));
    assert!(offered(&mut driver).is_empty());
    driver.click("Play");
    for arrival in [Arrival::Fragment("edit".into()), Arrival::Paste(ROOM.into())] {
        driver.send([Event::Arrival(arrival)]);
    }
    driver.tap(&[KeyCode::Tab]);
    assert!(driver.status().starts_with("play: First light"));
    driver.tap(&[KeyCode::Escape]);
    assert!(offered(&mut driver).is_empty() && driver.status().starts_with("pause"));
    assert_eq!(offered(&mut open(game(&folder("menus: lab"), Origin::Export))), ["Feel lab"]);
}

#[test]
fn one_games_save_is_not_taken_for_anothers() {
    let mut driver = open(game(&folder("title: Pond"), Origin::Start));
    driver.click("Play");
    finish(&mut driver, "150,R");
    let save = driver.app.services.saves.export();
    for (title, is_taken) in [("title: Bog", false), ("title: Pond", true)] {
        let mut driver = open(game(&folder(title), Origin::Export));
        driver.send([Event::Arrival(Arrival::Paste(save.clone()))]);
        driver.click("Import all");
        let services = &driver.app.services;
        assert_eq!(services.saves.ghost(services.campaign().entries[0].key()).is_some(), is_taken);
    }
}

#[test]
fn every_file_of_a_game_is_taken_up_when_it_is_saved() {
    let pond = folder("");
    let mut driver = open(CurrentGame::following(pond.path().into(), Default::default()).unwrap());
    driver.click("Play");
    let mut save = |path: &str, text: &str| {
        write(pond.path(), &[(path, text)]);
        driver.wait(0.2);
        (driver.status(), driver.session().game().level.clone(), driver.app.services.campaign().clone())
    };
    let room = "1-low/1-first-light.txt";
    assert_eq!(save(room, &format!("name: Renamed\n{ROOM}")).0, "play: Renamed; deaths 0");
    assert_eq!(save(room, &format!("nmae: Broken\n{ROOM}")).0, "play: Renamed; deaths 0; errors");
    assert_eq!(save(room, ROOM).0, "play: First light; deaths 0");
    let (status, _, campaign) = save("0-new.txt", ROOM);
    assert_eq!((status.as_str(), campaign.entries.len()), ("play: First light; deaths 0", 4));
    save("presets/slow.tuning", "run_speed = 3");
    let (_, level, campaign) = save("about.game", "title: Bog\npreset: slow");
    assert_eq!(
        (level.tuning().changes_from(&Default::default()).len(), campaign.about.title.as_str()),
        (1, "Bog")
    );
}
