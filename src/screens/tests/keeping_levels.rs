//! No level, draft or run is lost.

use std::fs;

use blinkstep::replay::Replay;
use blinkstep::share;
use macroquad::input::KeyCode::*;

use super::driver::{Driver, game};
use crate::app::Route;
use crate::app::documents::{Documents, Kind, LevelFile, Location};
use crate::platform::clipboard_get;

const ROOM: &str = "name: Hop\n\n........\n........\n........\nP......E\n########\n";

fn editing_hop(documents: &Documents) -> Route {
    Route::editor(LevelFile::open(documents, Location::Stored(Kind::Level, "Hop.txt".into())).unwrap())
}

/// My levels, with one level in it.
fn with_hop() -> Driver {
    let mut driver = Driver::new(Route::MyLevels);
    driver.paste(ROOM);
    driver
}

/// The first row of each version that My levels offers.
fn first_rows(driver: &Driver) -> Vec<String> {
    let versions = driver.app.services.documents.level_versions().unwrap();
    let mut rows: Vec<String> =
        versions.iter().map(|it| it.text.as_ref().unwrap().lines().nth(2).unwrap().into()).collect();
    rows.sort();
    rows
}

fn run_to_the_exit(driver: &mut Driver, until: &str) {
    driver.key(Right, true);
    driver.wait_for(until);
    driver.key(Right, false);
}

/// Of the run in the code that Share copies.
fn shared_ticks(driver: &mut Driver) -> Option<u32> {
    driver.click("Share");
    if driver.status().starts_with("edit") {
        driver.click("Done");
    }
    let shared = share::unpack(&clipboard_get().unwrap()).unwrap();
    share::finishing_tick(&blinkstep::sim::Game::of(shared.level), &shared.run?)
}

fn code_with(run: &str) -> String {
    share::pack(&game(ROOM), Some(&Replay::parse(run).unwrap())).unwrap()
}

#[test]
fn two_windows_on_one_level_both_keep_their_tiles() {
    for second_saves in [false, true] {
        let mut first = with_hop().reopen(editing_hop);
        let mut second = first.beside(editing_hop);
        first.draw("*", &[(1, 0)]);
        first.wait(0.5);
        second.draw("*", &[(5, 0)]);
        second.wait(0.5);
        if second_saves {
            second.ctrl(S);
        }
        let list = first.reopen(|_| Route::MyLevels);
        let rows = first_rows(&list);
        assert!(rows.contains(&".*......".into()) && rows.contains(&".....*..".into()), "{rows:?}");
        assert_eq!(list.status().matches("Hop").count(), rows.len());
    }
}

#[test]
fn a_window_whose_draft_another_has_taken_over_and_discarded_writes_it_again() {
    let mut first = with_hop().reopen(editing_hop);
    first.draw("*", &[(1, 0)]);
    first.wait(0.5);
    let mut second = first.beside(editing_hop);
    for label in ["Menu", "Leave the editor", "Discard"] {
        second.click(label);
    }
    assert_eq!(first_rows(&first.reopen(|_| Route::MyLevels)), [".*......"]);
}

#[test]
fn whichever_answer_a_conflict_gets_both_versions_are_kept() {
    for answer in ["Overwrite it", "Load it", "Save a copy"] {
        let mut driver = with_hop().reopen(editing_hop);
        driver.draw("*", &[(1, 0)]);
        fs::write(driver.home().join("levels/Hop.txt"), ROOM.replacen("...", "!..", 1)).unwrap();
        driver.ctrl(S);
        driver.click(answer);
        let mut saved: Vec<String> =
            driver.stored_in("levels").iter().map(|text| text.lines().nth(2).unwrap().into()).collect();
        saved.sort();
        assert_eq!(saved, ["!.......", ".*......"], "{answer}");
    }
}

#[test]
fn a_draft_opens_even_if_its_file_no_longer_does() {
    let mut driver = with_hop().reopen(editing_hop);
    driver.draw("*", &[(1, 0)]);
    driver.wait(0.5);
    fs::write(driver.home().join("levels/Hop.txt"), b"\xff\0 not text").unwrap();
    assert!(driver.reopen(editing_hop).rows().starts_with(".*"));
}

#[test]
fn a_released_draft_and_run_are_still_found() {
    let driver = with_hop();
    for folder in ["drafts", "runs"] {
        fs::create_dir(driver.home().join(folder)).unwrap();
        for file in fs::read_dir(format!("{}/tests/stored/1-documents/{folder}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
            .flatten()
        {
            fs::copy(file.path(), driver.home().join(folder).join(file.file_name())).unwrap();
        }
    }
    let mut driver = driver.reopen(editing_hop);
    assert!(driver.rows().starts_with(".*") && shared_ticks(&mut driver).is_some());
    driver.ctrl(S);
    assert!(driver.stored("levels/Hop.txt").contains(".*") && driver.stored_in("drafts").is_empty());
}

#[test]
fn after_save_a_copy_the_save_key_still_writes_the_file_that_was_opened() {
    let mut driver = with_hop().reopen(editing_hop);
    driver.draw("*", &[(1, 0)]);
    driver.click("Menu");
    driver.click("Save a copy");
    driver.draw("*", &[(2, 0)]);
    driver.ctrl(S);
    assert_eq!(driver.stored("levels/Hop.txt"), ROOM.replacen("...", ".**", 1));
    assert_eq!(driver.stored("levels/Hop 2.txt"), ROOM.replacen("..", ".*", 1));
}

#[test]
fn a_level_is_listed_under_its_new_name_and_not_deleted_unseen() {
    let mut driver = with_hop();
    for label in ["Edit", "Level", "Untitled"] {
        driver.click(label);
    }
    driver.ctrl(A);
    driver.enter("Leap");
    for label in ["Save", "Menu", "My levels"] {
        driver.click(label);
    }
    assert_eq!(driver.status(), "my levels: Leap");

    driver.click("Delete");
    fs::write(driver.home().join("levels/Hop.txt"), ROOM).unwrap();
    driver.click("Delete it");
    assert!(driver.notices().contains("Not deleted") && driver.stored("levels/Hop.txt") == ROOM);
}

#[test]
fn the_address_leads_back_to_a_saved_level_and_a_fresh_room_says_where_the_rest_are() {
    let mut driver = Driver::new(Route::Title);
    driver.follow_link("edit");
    driver.draw("*", &[(0, 0)]);
    driver.ctrl(S);
    let address = driver.app.fragment();
    let mut driver = driver.reopen(|_| Route::Title);
    driver.follow_link(&address);
    assert!(driver.rows().starts_with('*'), "{address}");

    let mut driver = driver.reopen(|_| Route::Title);
    driver.click("Editor");
    assert!(driver.rows().starts_with('.') && driver.notices().contains("My levels"));
}

#[test]
fn a_link_leaves_the_address_once_its_level_is_left() {
    let mut driver = Driver::new(Route::Title);
    let code = code_with("200,R");
    driver.follow_link(&code);
    driver.tap(&[Escape]);
    assert_eq!(driver.app.fragment(), code);
    driver.click("Leave");
    assert_eq!(driver.app.fragment(), "");
}

#[test]
fn a_run_from_my_levels_is_kept_and_no_slower_run_replaces_it() {
    let mut driver = with_hop();
    driver.click("Play");
    run_to_the_exit(&mut driver, "results");
    let mut driver = driver.reopen(|_| Route::MyLevels);
    let best = shared_ticks(&mut driver).unwrap();

    driver.follow_link(&code_with("200\n200,R"));
    let mut driver = driver.reopen(|_| Route::MyLevels);
    assert_eq!((driver.status().as_str(), shared_ticks(&mut driver)), ("my levels: Hop", Some(best)));
}

#[test]
fn a_run_on_a_level_that_was_never_saved_outlasts_the_window() {
    let mut driver = Driver::new(Route::editor(LevelFile::unsaved(ROOM, "Hop").unwrap()));
    driver.draw("*", &[(1, 0)]);
    driver.tap(&[Enter]);
    run_to_the_exit(&mut driver, "edit:");
    let mut driver = driver.reopen(|documents| Route::editor(LevelFile::latest(documents)));
    assert!(shared_ticks(&mut driver).is_some());
}

#[test]
fn a_run_on_changes_that_are_then_discarded_does_not_take_the_saved_levels_run() {
    let mut driver = with_hop().reopen(editing_hop);
    driver.tap(&[Enter]);
    run_to_the_exit(&mut driver, "edit:");
    let best = shared_ticks(&mut driver).unwrap();
    driver.draw("e", &[(3, 3)]);
    driver.draw("5", &[(7, 3)]);
    driver.draw("p", &[(6, 3)]);
    driver.tap(&[Enter]);
    driver.key(Left, true);
    driver.wait_for("edit:");
    driver.key(Left, false);
    for label in ["Menu", "Leave the editor", "Discard"] {
        driver.click(label);
    }
    assert_eq!(shared_ticks(&mut driver.reopen(|_| Route::MyLevels)), Some(best));
}

#[test]
fn a_run_with_the_labs_tuning_is_not_the_authors_run_even_after_a_restart() {
    let mut driver = with_hop().reopen(editing_hop);
    driver.tap(&[Enter]);
    run_to_the_exit(&mut driver, "edit:");
    let runs = driver.stored_in("runs");
    driver.tap(&[Enter]);
    driver.tap(&[Tab]);
    driver.type_value("run_speed", "30");
    driver.tap(&[Tab]);
    driver.hold(R, 1.0);
    run_to_the_exit(&mut driver, "edit:");
    assert!(!runs.is_empty() && driver.stored_in("runs") == runs);
}

#[test]
fn a_run_of_over_three_minutes_is_raced_as_promised() {
    let mut driver = Driver::new(Route::Title);
    driver.follow_link(&code_with("24000\n200,R"));
    assert!(driver.notices().contains("author's ghost: 3:2"), "{}", driver.notices());
    run_to_the_exit(&mut driver, "results");
    assert!(driver.notices().contains("You beat the ghost by 3:"), "{}", driver.notices());
}

#[test]
fn a_shared_level_waits_for_the_first_press() {
    let mut driver = Driver::new(Route::Title);
    driver.follow_link(&code_with("200,R"));
    driver.wait(3.0);
    assert_eq!(driver.session().game().state.tick, 0);
    driver.key(Space, true);
    assert!(driver.session().game().state.player.vy < 0);
}

#[test]
fn a_dropped_file_is_stored_and_handed_back_under_its_own_name_with_its_own_bytes() {
    let typed = format!("\u{feff}{}", ROOM.replace('\n', "\r\n"));
    let mut driver = Driver::new(Route::editor(LevelFile::starter()));
    driver.drop_file("my cave.txt", &typed);
    assert_eq!(driver.stored("levels/my cave.txt"), typed);
    let file =
        LevelFile::open(&driver.app.services.documents, Location::Stored(Kind::Level, "my cave.txt".into()))
            .unwrap();
    assert_eq!((file.file_name(), file.document.text()), ("my cave.txt".into(), typed));
}
