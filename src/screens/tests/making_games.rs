//! Making a game on its screen, and what is stored afterwards.

use std::fs;
use std::io::{Cursor, Read, Write};

use blinkstep::campaign::{Bundle, Campaign};
use blinkstep::level::ThemeName;
use blinkstep::replay::Replay;
use macroquad::input::KeyCode::{self, Down, Enter, Escape, LeftShift, PageDown, Up};

use super::driver::Driver;
use crate::app::documents::{Documents, Location};
use crate::app::{Event, Route};
use crate::platform::Arrival;

const ROOM: &str = "..........\n..........\nP........E\n##########\n";
const SEALED: &str = "....#.....\n....#.....\nP...#....E\n##########\n";

fn editing(path: std::path::PathBuf) -> impl FnOnce(&Documents) -> Route {
    |documents| Route::game(Location::File(path), documents).unwrap()
}

/// The game's screen, on the folder `pond` in the data folder.
fn open(files: &[(&str, &str)]) -> Driver {
    let driver = Driver::new(Route::Title);
    let folder = driver.home().join("pond");
    for (path, text) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    let mut driver = driver.reopen(editing(folder));
    driver.wait(0.1);
    driver
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        writer.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

impl Driver {
    fn bundle(&self, path: &str) -> Bundle {
        Bundle::open(&self.home().join(path)).unwrap()
    }

    fn paths(&self, path: &str) -> String {
        self.bundle(path).files.into_keys().collect::<Vec<_>>().join(" ")
    }

    /// Presses keys, and gives the screen a moment to settle.
    fn press(&mut self, keys: &[KeyCode]) {
        self.tap(keys);
        self.wait(0.1);
    }

    fn name_it(&mut self, button: &str, name: &str) {
        self.click(button);
        self.enter(name);
        self.wait(0.1);
    }

    fn fill_in(&mut self, field: &str, text: &str) {
        self.click(field);
        self.ctrl(KeyCode::A);
        self.type_text(text);
    }

    fn drop_zip(&mut self, name: &str, bytes: Vec<u8>) {
        self.send([Event::Arrival(Arrival::Zip { name: name.into(), bytes })]);
    }

    /// The review works by the wall clock, so this waits for as many frames as it takes.
    pub fn review_rooms(&mut self) {
        while self.status().ends_with("reviewing") {
            self.send([]);
        }
    }
}

#[test]
fn a_new_game_is_made_and_exported_and_is_there_after_a_restart() {
    const STORED: &str = "games/My Game.zip";
    let mut driver = Driver::new(Route::MyLevels);
    driver.paste(&format!("name: Old Well\n\n{ROOM}"));
    driver.click("New game");
    driver.name_it("Add a room", "2: Cave/Deep?");
    driver.click("Edit");
    driver.wait(0.1);
    driver.draw("*", &[(5, 13)]);
    driver.ctrl(KeyCode::S);
    driver.click("Menu");
    driver.click("Leave the editor");
    driver.click("Move later");
    driver.click("Add a room");
    driver.click("Old Well");
    driver.name_it("Add a chapter", "The Deep!");
    driver.press(&[PageDown]);
    driver.fill_in("What the game is called", "Pond: #1");
    driver.fill_in("You", "Ann");
    driver.press(&[Enter]);
    // This one is still being typed when the window closes.
    driver.fill_in("The end", "Home");

    let mut driver = driver.reopen(|_| Route::MyLevels);
    assert_eq!(driver.status(), "my levels: Pond: #1, Old Well");
    let campaign = Campaign::new(driver.bundle(STORED)).unwrap();
    let names: Vec<&str> = campaign.entries.iter().map(|entry| &*entry.level.name).collect();
    assert_eq!(
        names,
        ["Out of the Door", "The Pink Gate", "2: Cave/Deep?", "Old Well", "Up and Away", "Room 6"]
    );
    assert_eq!(campaign.entries[2].path, "1-chapter-1/3-room-2-cave-deep.txt");
    assert_eq!(campaign.entries[2].gems, 1);
    assert_eq!(campaign.chapters[1].title, "The Deep!");
    assert_eq!((&*campaign.about.author, &*campaign.about.ending, &campaign.errors), ("Ann", "Home", &None));

    driver.click("Edit");
    assert_eq!(driver.app.fragment(), "game/My Game.zip");
    driver.click("The game's files");
    assert_eq!(driver.bundle("exports/Pond_ #1.zip").files, campaign.bundle.files);
}

#[test]
fn keys_reorder_a_folder_with_its_routes_and_undo_puts_it_all_back() {
    let about =
        "title: Pond\r\n; Mine.\r\nchapter high: The Top\r\nopen top: after den\r\noptional: high\r\n";
    let mut driver = open(&[
        ("about.game", about),
        ("README.txt", "Hello there"),
        ("1-low/01-room.txt", &format!("\u{feff}; One.\nname: One\n\n{ROOM}")),
        ("1-low/01-room.replay", "200,R"),
        ("1-low/02-room.txt", &format!("name: Two\n\n{ROOM}")),
        ("1-low/03-den.txt", ROOM),
        ("2-high/top.txt", ROOM),
        ("2-high/sketch.png", "picture"),
    ]);
    let before = driver.bundle("pond");
    driver.press(&[LeftShift, Down]);
    assert!(driver.stored("pond/1-low/02-room.txt").starts_with("\u{feff}; One."));
    assert_eq!(driver.stored("pond/1-low/02-room.replay"), "200,R");
    driver.press(&[KeyCode::F2]);
    driver.enter("Uno");
    assert_eq!(driver.stored("pond/1-low/02-room.txt"), format!("; One.\nname: Uno\n\n{ROOM}"));

    driver.wait(0.1);
    driver.press(&[Down]);
    driver.press(&[LeftShift, Down]);
    assert!(driver.paths("pond").contains("2-high/01-den.txt 2-high/02-top.txt"), "{}", driver.paths("pond"));
    driver.press(&[KeyCode::Delete]);
    driver.click("Remove it");
    assert_eq!(driver.stored("pond/about.game"), about.replace("open top", "; open top"));
    driver.wait(0.1);
    driver.press(&[Up]);
    driver.press(&[LeftShift, Up]);
    assert_eq!(driver.stored("pond/1-high/sketch.png"), "picture");
    driver.click("Remove");
    driver.click("Remove it");
    assert_eq!(Campaign::new(driver.bundle("pond")).unwrap().errors, None);

    driver.wait(0.1);
    (0..6).for_each(|_| driver.ctrl(KeyCode::Z));
    assert_eq!(driver.bundle("pond"), before, "{}", driver.notices());
    assert_eq!(driver.stored("pond/2-high/sketch.png"), "picture");
    driver.ctrl(KeyCode::Y);
    assert_eq!(driver.stored("pond/1-low/02-room.replay"), "200,R");
}

#[test]
fn rooms_outside_the_chapters_keep_their_places_among_them() {
    let mut driver = open(&[("a.txt", ROOM), ("b/one.txt", ROOM), ("b/two.txt", ROOM), ("c.txt", ROOM)]);
    driver.click("Two");
    driver.click("Move later");
    assert_eq!(driver.paths("pond"), "1-a.txt 2-b/one.txt 3-two.txt 4-c.txt");
    driver.click("B");
    driver.click("Move later");
    assert_eq!(driver.paths("pond"), "1-a.txt 2-two.txt 3-c.txt 4-b/one.txt");
}

#[test]
fn records_outlast_a_new_order_name_and_title() {
    let mut driver = open(&[("1-one.txt", ROOM), ("2-two.txt", ROOM)]);
    let best = |driver: &mut Driver| {
        driver.click("Play");
        let services = &driver.app.services;
        let best = services.campaign().totals(services.saves.get(), services.campaign().everything()).cleared;
        driver.press(&[Escape]);
        best
    };
    assert_eq!(best(&mut driver), 0);
    driver.click("Play from here");
    driver.wait_for("play: One");
    driver.play(&Replay::parse("200,R").unwrap());
    driver.wait_for("play: Two");
    driver.press(&[Escape]);
    driver.click("Leave");
    driver.click("Move later");
    driver.name_it("Rename", "Uno");
    driver.press(&[PageDown]);
    driver.fill_in("What the game is called", "Lake");
    driver.press(&[Enter]);
    assert_eq!(driver.paths("pond"), "1-two.txt 2-one.txt about.game");
    assert_eq!(best(&mut driver), 1);
}

#[test]
fn each_room_gets_a_verdict_and_an_export_warns_of_the_unproven() {
    let mut driver =
        open(&[("1-fine.txt", ROOM), ("2-shut.txt", SEALED), ("3-half.txt", &ROOM.replace('E', "."))]);
    driver.review_rooms();
    assert_eq!(
        driver.status(),
        "game: Pond; >Fine (Beatable), Shut (Cannot be beaten), Half (Not playable); reviewed"
    );
    assert!(driver.words().contains("Difficulty 1."), "{}", driver.words());
    driver.click("Web page");
    assert!(
        driver.notices().contains("Not playable, so left out: Half. Not proven: Shut."),
        "{}",
        driver.notices()
    );

    fs::write(driver.home().join("pond/2-shut.txt"), ROOM).unwrap();
    driver.wait_for("Shut (Beatable)");
}

#[test]
fn a_room_is_edited_with_its_games_theme_and_preset() {
    let mut driver = open(&[
        ("about.game", "preset: hop"),
        ("presets/hop.tuning", "air_dashes = 3"),
        ("themes/reed.theme", "base = garden\nstone = #123456"),
        ("1-one.txt", &format!("theme: reed\n\n{ROOM}")),
    ]);
    driver.name_it("Add a room", "Two");
    driver.press(&[Enter]);
    let theme = driver.level().theme;
    assert_eq!(driver.app.services.skin.theme(theme).colors.stone, 0x123456);
    assert_eq!(driver.level().tuning().physics().air_dashes, 3);

    let mut driver = driver.reopen(|_| Route::MyLevels);
    driver.drop_zip("pond.zip", driver.bundle("pond").to_zip());
    driver.click("Edit");
    driver.click("Back");
    driver.wait(0.1);
    let skin = &driver.app.services.skin;
    assert_eq!(skin.theme(theme), skin.theme(ThemeName::DUSK));
}

#[test]
fn two_windows_lose_nothing() {
    let mut first = open(&[("1-one.txt", ROOM), ("2-two.txt", ROOM)]);
    let folder = first.home().join("pond");
    let mut second = first.beside(editing(folder.clone()));
    second.click("Edit");
    second.wait(0.1);
    second.draw("*", &[(3, 2)]);
    first.click("Move later");
    first.name_it("Add a room", "Three");

    // The unsaved room is found again under its new number.
    let mut second = second.reopen(editing(folder));
    second.click("One");
    assert!(second.words().contains("unsaved"), "{}", second.words());
    second.click("Edit");
    second.ctrl(KeyCode::S);
    assert_eq!(first.paths("pond"), "1-two.txt 2-one.txt 3-three.txt");
    assert!(first.stored("pond/2-one.txt").contains("P..*"));

    // Undoing the addition would delete what has been typed in it since.
    fs::write(first.home().join("pond/3-three.txt"), SEALED).unwrap();
    first.ctrl(KeyCode::Z);
    assert!(first.notices().contains("Nothing was changed"), "{}", first.notices());
    assert_eq!(first.stored("pond/3-three.txt"), SEALED);
}

#[test]
fn a_zip_is_edited_in_place_and_keeps_its_other_files() {
    let driver = Driver::new(Route::Title);
    let file = driver.home().join("pond.zip");
    fs::write(
        &file,
        zip(&[("Pond/1-één.txt", ROOM), ("Pond/2-two.txt", ROOM), ("Pond/cover.png", "picture")]),
    )
    .unwrap();
    let mut driver = driver.reopen(editing(file.clone()));
    driver.click("Move later");
    driver.drop_file("old_well.txt", ROOM);
    assert_eq!(driver.paths("pond.zip"), "1-two.txt 2-één.txt 3-old-well.txt");
    let mut picture = String::new();
    let mut archive = zip::ZipArchive::new(fs::File::open(file).unwrap()).unwrap();
    archive.by_name("Pond/cover.png").unwrap().read_to_string(&mut picture).unwrap();
    assert_eq!(picture, "picture");
}

#[test]
fn a_dropped_zip_is_played_kept_once_and_deleted_only_when_asked() {
    let pond = zip(&[("about.game", "title: Pond"), ("one.txt", ROOM)]);
    let mut driver = Driver::new(Route::Title);
    driver.drop_zip("download.zip", pond.clone());
    assert_eq!(driver.app.services.campaign().about.title, "Pond");

    let mut driver = driver.reopen(|_| Route::MyLevels);
    driver.drop_zip("again.zip", pond.clone());
    driver.drop_zip("cut.zip", pond[..60].into());
    driver.drop_zip("photos.zip", zip(&[("cat.png", "picture")]));
    assert!(driver.notices().contains("cut.zip: this is not a whole zip"), "{}", driver.notices());
    assert!(driver.notices().contains("photos.zip: there is no level in it"), "{}", driver.notices());
    assert_eq!(driver.status(), "my levels: Pond");
    driver.drop_zip("newer.zip", zip(&[("about.game", "title: Pond"), ("one.txt", SEALED)]));
    assert_eq!(driver.bundle("games/Pond.zip").files["one.txt"], ROOM);

    driver.click("Delete");
    driver.click("Keep it");
    assert_eq!(driver.bundle("games/Pond 2.zip").files["one.txt"], SEALED);
    driver.click("Delete");
    driver.click("Delete it");
    assert_eq!(fs::read_dir(driver.home().join("games")).unwrap().count(), 1);
    driver.follow_link("game/Pond.zip");
    assert!(driver.status().starts_with("game: Pond"));
}

#[test]
fn no_input_leaves_a_game_that_cannot_be_read() {
    for seed in 0..4 {
        let mut driver = Driver::new(Route::MyLevels);
        driver.click("New game");
        driver.name_it("Add a chapter", "Two");
        driver.mash(seed, 1500);
        for file in fs::read_dir(driver.home().join("games")).unwrap() {
            assert!(
                Route::game(Location::File(file.unwrap().path()), &driver.app.services.documents).is_ok()
            );
        }
    }
}
