//! The editor and My levels, worked as a person works them.

use std::fs;
use std::path::PathBuf;

use blinkstep::level::edit::Area;
use blinkstep::level::{Cell, Level};
use blinkstep::replay::Replay;
use blinkstep::rooms;
use blinkstep::share;
use blinkstep::sim::Game;
use macroquad::input::KeyCode::{self, *};
use macroquad::input::MouseButton;
use macroquad::math::{Vec2, vec2};
use tempfile::TempDir;

use super::camera::{SIDES, point};
use super::{Editor, Work};
use crate::app::driver::Driver;
use crate::app::shelf::Shelf;
use crate::app::shelf::store::Home;
use crate::app::{Context, Event, Screen, home};
use crate::platform::{Arrival, clipboard_get};

const ROOM: &str = "name: Hop\n\n........\n........\n........\nP......E\n########\n";

/// The editor, open on a file.
struct Desk {
    driver: Driver,
    path: PathBuf,
    _folder: TempDir,
}

impl std::ops::Deref for Desk {
    type Target = Driver;

    fn deref(&self) -> &Driver {
        &self.driver
    }
}

impl std::ops::DerefMut for Desk {
    fn deref_mut(&mut self) -> &mut Driver {
        &mut self.driver
    }
}

fn editing(path: PathBuf) -> impl FnOnce(&mut Context) -> Box<dyn Screen> {
    |cx| Box::new(Editor::new(Work::open(&cx.storage, Home::File(path)).unwrap()))
}

fn shelf(cx: &mut Context) -> Box<dyn Screen> {
    Box::new(Shelf::new(cx))
}

fn desk(text: &str) -> Desk {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.txt");
    fs::write(&path, text).unwrap();
    Desk { driver: Driver::new(editing(path.clone())), path, _folder: folder }
}

impl Desk {
    fn file(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

impl Driver {
    fn editor(&self) -> &Editor {
        self.top()
    }

    fn level(&self) -> &Level {
        self.editor().work.document.level()
    }

    fn rows(&self) -> String {
        self.level().grid.to_string().trim_end().replace('\n', " ")
    }

    fn place(&self, (x, y): (i32, i32)) -> Vec2 {
        self.editor().camera.view.to_screen(point(Cell::new(x, y)) + 0.5)
    }

    fn point(&mut self, tile: (i32, i32)) {
        self.send([Event::Pointer(self.place(tile))]);
    }

    /// Types `keys`, then drags through the tiles.
    fn draw(&mut self, keys: &str, tiles: &[(i32, i32)]) {
        self.type_text(keys);
        self.drag(&tiles.iter().map(|&tile| self.place(tile)).collect::<Vec<_>>());
    }

    fn ctrl(&mut self, key: KeyCode) {
        self.tap(&[LeftControl, key]);
    }

    fn paste(&mut self, text: &str) {
        self.send([Event::Arrival(Arrival::Paste(text.into()))]);
    }

    /// The solver works by the wall clock, so this waits for as many frames as it takes.
    fn think(&mut self) {
        self.wait(0.2);
        while self.editor().proof.is_working() && self.editor().proof.route.is_none() {
            self.send([]);
        }
    }
}

#[test]
fn each_tool_draws_and_is_one_step_to_undo() {
    let mut desk = desk(ROOM);
    desk.draw("g", &[(0, 0), (3, 0), (3, 1)]);
    desk.draw("2-", &[(5, 0), (5, 2), (7, 2)]);
    desk.draw("3!", &[(0, 1), (6, 3), (1, 2)]);
    assert_eq!(desk.rows(), "GGGG.-.. !!.G..-. !!.....- P......E ########");
    desk.draw("4I", &[(0, 4)]);
    desk.draw("5", &[(1, 0), (1, 1)]);
    desk.draw("6", &[(5, 0)]);
    desk.draw("", &[(0, 1)]);
    desk.click("start");
    desk.draw("1", &[(3, 3), (2, 3)]);
    let drawn = "G.GG.-.. -..G..-. --.....- ..P....E IIIIIIII";
    assert_eq!(desk.rows(), drawn);
    (0..7).for_each(|_| desk.ctrl(Z));
    assert_eq!(desk.editor().work.document.text(), ROOM);
    assert!(desk.status().contains("; saved"));
    (0..7).for_each(|_| desk.ctrl(Y));
    assert_eq!(desk.rows(), drawn);
}

#[test]
fn the_right_button_erases_and_escape_takes_back_a_stroke() {
    let mut desk = desk(ROOM);
    let (from, to) = (Event::Pointer(desk.place((1, 4))), Event::Pointer(desk.place((3, 4))));
    let button = |button, down| Event::Button { button, down };
    desk.send([
        from.clone(),
        button(MouseButton::Right, true),
        to.clone(),
        button(MouseButton::Right, false),
    ]);
    desk.send([from, button(MouseButton::Left, true), to]);
    assert!(desk.rows().ends_with("########"));
    desk.tap(&[Escape]);
    assert!(desk.rows().ends_with("#...####") && !desk.status().contains("menu"));
}

#[test]
fn a_selection_moves_and_goes_through_the_clipboard_as_text() {
    let mut desk = desk(ROOM);
    desk.draw("7", &[(0, 3), (1, 4)]);
    desk.draw("", &[(0, 3), (5, 3), (2, 1)]);
    assert_eq!(desk.rows(), "........ ..P..... ..##.... .......E ..######");
    desk.ctrl(X);
    assert_eq!(clipboard_get().unwrap(), "P.\n##\n");
    desk.paste("  p*\r\n  gg");
    desk.point((1, 1));
    desk.draw("", &[(5, 2)]);
    assert_eq!(desk.rows(), "........ ....P*.. ....GG.. .......E ..######");
    desk.paste("Dear all");
    assert!(desk.notices().contains("Cannot paste: unknown tile `D`"), "{}", desk.notices());
}

#[test]
fn every_side_can_be_dragged_and_the_view_pans_and_zooms() {
    let mut desk = desk("P.E\n###\n");
    for side in SIDES {
        let camera = &desk.editor().camera;
        let grip = camera.grip(Area::of(&desk.level().grid), side).center();
        let pulled = grip + vec2(side.0 as f32, side.1 as f32) * camera.view.zoom;
        desk.drag(&[grip, pulled]);
    }
    assert_eq!(desk.rows(), "..... .P.E. ##### #####");
    let (held, other) = (desk.place((1, 1)), desk.place((3, 1)));
    desk.send([Event::Pointer(held), Event::Wheel(Vec2::Y)]);
    assert!(desk.place((1, 1)).distance(held) < 0.1 && desk.place((3, 1)).x > other.x + 5.0);
    desk.type_text("8");
    desk.drag(&[held, held + 30.0]);
    assert!(desk.place((1, 1)).distance(held + 30.0) < 0.1);
}

#[test]
fn the_header_is_edited_without_painting_or_playing() {
    let mut desk = desk(ROOM);
    desk.click("Level");
    for (field, text) in [("You", "Zoë P"), ("Seconds", "4,5"), ("Set, as in: air_dashes = 2", "air_jumps=1")]
    {
        desk.click(field);
        desk.type_text(text);
        desk.tap(&[Enter]);
    }
    desk.click("Runner mode");
    assert!(desk.notices().contains("decimal point"));
    desk.ctrl(S);
    assert_eq!(desk.file(), ROOM.replace("Hop\n", "Hop\nauthor: Zoë P\nmode: runner\nair_jumps: 1\n"));
    (0..3).for_each(|_| desk.ctrl(Z));
    assert_eq!(desk.editor().work.document.text(), ROOM);
}

#[test]
fn the_verdict_follows_every_edit() {
    let mut desk =
        desk(&format!("{0}\n{0}\n{0}\nP{1}E\n{2}", ".".repeat(24), ".".repeat(22), "#".repeat(24)));
    desk.draw("3!", &[(20, 0), (20, 3)]);
    desk.think();
    assert!(desk.status().contains("Beatable in") && desk.editor().summary().detail.contains(" ms, to "));
    desk.click("Level");
    desk.click("Theme");
    assert!(desk.status().contains("unsaved; Beatable"), "a change of looks needs no new search");
    desk.draw("#", &[(20, 0), (20, 3)]);
    desk.think();
    let proof = &desk.editor().proof;
    assert!(desk.status().contains("Cannot be beaten") && proof.route.is_none());
    assert_eq!(proof.reach().unwrap().closest(), Some(Cell::new(19, 3)));
    assert_eq!(proof.warnings.iter().map(|it| it.cell).collect::<Vec<_>>(), [Cell::new(23, 3)]);
    desk.draw("5", &[(23, 3)]);
    desk.think();
    desk.tap(&[Enter]);
    assert!(desk.status().contains("Not playable") && desk.notices().contains("no exit"));
}

#[test]
fn a_big_map_is_checked_on_request() {
    let mut desk = desk(&format!("{}P.E\n###", format!("{}\n", ".".repeat(400)).repeat(400)));
    desk.think();
    assert!(desk.status().contains("Not checked"));
    desk.click("Check now");
    desk.think();
    assert!(desk.status().contains("Beatable"));
}

#[test]
fn only_a_finished_run_from_the_start_is_shared_as_a_ghost() {
    let mut desk = desk(ROOM);
    let shared = |desk: &mut Desk| {
        desk.click("Share");
        desk.click("Done");
        share::unpack(&clipboard_get().unwrap()).unwrap()
    };
    desk.point((7, 0));
    desk.tap(&[LeftShift, Enter]);
    assert!(desk.status().starts_with("play: Hop"));
    desk.wait_for("edit:");
    assert!(desk.editor().attempt.is_some() && shared(&mut desk).run.is_none());
    desk.tap(&[Enter]);
    desk.tap(&[Enter]);
    assert!(desk.status().starts_with("edit:"));
    desk.tap(&[Enter]);
    desk.key(Right, true);
    desk.wait_for("edit:");
    desk.key(Right, false);
    desk.type_text("0");
    assert!(shared(&mut desk).run.is_some());
    assert!(Work::open(&desk.app.cx.storage, Home::File(desk.path.clone())).unwrap().run().is_some());
    desk.draw("#", &[(4, 3)]);
    let blocked = shared(&mut desk);
    assert_eq!((&blocked.level, blocked.run), (desk.level(), None));
}

#[test]
fn saving_keeps_every_byte_but_the_painted_one() {
    let typed = "\u{feff}; mine\r\nName = Hop\r\n\r\n  ....\r\n  p..e\r\n  ####";
    let mut desk = desk(typed);
    desk.ctrl(S);
    assert_eq!(desk.file(), typed);
    desk.draw("*", &[(1, 0)]);
    desk.ctrl(S);
    assert_eq!(desk.file(), typed.replace("....", ".*.."));
}

#[test]
fn a_change_on_disk_is_followed_when_nothing_is_unsaved_and_else_asked_about() {
    let mut desk = desk(ROOM);
    fs::write(&desk.path, ROOM.replace("Hop", "Skip")).unwrap();
    desk.wait_for("edit: Skip");
    let theirs = ROOM.replace("Hop", "Theirs");
    desk.draw("*", &[(1, 0)]);
    fs::write(&desk.path, &theirs).unwrap();
    desk.ctrl(S);
    desk.click("Load it");
    assert_eq!((&*desk.level().name, desk.file()), ("Theirs", theirs));
    desk.ctrl(Z);
    fs::write(&desk.path, "broken").unwrap();
    desk.ctrl(S);
    desk.click("Cancel");
    assert_eq!(desk.file(), "broken");
    desk.ctrl(S);
    desk.click("Overwrite it");
    assert!(desk.file().starts_with("name: Skip\n\n.*"));
}

#[test]
fn a_failed_save_says_so_and_does_not_leave() {
    let mut desk = desk(ROOM);
    desk.draw("*", &[(1, 0)]);
    fs::remove_dir_all(desk.path.parent().unwrap()).unwrap();
    for label in ["Menu", "Leave the editor", "Save them"] {
        desk.click(label);
    }
    assert!(desk.notices().contains("Not saved") && desk.status().contains("unsaved"), "{}", desk.notices());
}

#[test]
fn unsaved_work_survives_a_crash_until_it_is_discarded() {
    let mut desk = desk(ROOM);
    desk.draw("*", &[(1, 0)]);
    desk.wait(0.5);
    // Read while the editor is still open, as after a crash.
    let survivor = Work::open(&desk.app.cx.storage, Home::File(desk.path.clone())).unwrap();
    assert_eq!(survivor.document.level(), desk.level());
    desk.draw("*", &[(2, 0)]);
    let mut driver = desk.driver.reopen(editing(desk.path.clone()));
    assert!(driver.rows().starts_with(".**.") && driver.notices().contains("unsaved changes are back"));
    for label in ["Menu", "Leave the editor", "Discard"] {
        driver.click(label);
    }
    assert!(driver.reopen(editing(desk.path.clone())).rows().starts_with("...."));
    assert_eq!(fs::read_to_string(&desk.path).unwrap(), ROOM);
}

#[test]
fn a_new_level_is_found_again_and_saved_under_a_free_name() {
    let mut driver = Driver::new(home);
    driver.click("Editor");
    driver.draw("*", &[(0, 0)]);
    let mut driver = driver.reopen(home);
    driver.click("Editor");
    assert!(driver.rows().starts_with('*'));
    for label in ["Save", "Menu", "New level", "Save", "Menu", "My levels"] {
        driver.click(label);
    }
    assert_eq!(driver.status(), "my levels: My Room 2, My Room");
    driver.click("Delete");
    driver.click("Delete it");
    assert_eq!(driver.status(), "my levels: My Room");
}

#[test]
fn saving_as_a_file_never_takes_a_name_in_use() {
    let mut desk = desk(ROOM);
    fs::write(desk.home().join("Hop.txt"), "precious").unwrap();
    for label in ["Menu", "Save as a file", "Save there"] {
        desk.click(label);
    }
    assert!(desk.notices().contains("taken"));
    desk.click("Path");
    desk.tap(&[End]);
    desk.type_text(".2");
    desk.tap(&[Enter]);
    let read = |name| fs::read_to_string(desk.home().join(name)).unwrap();
    assert_eq!([read("Hop.txt"), read("Hop.txt.2")], ["precious", ROOM]);
}

#[test]
fn a_built_in_room_opens_as_a_copy() {
    let mut driver = Driver::new(shelf);
    driver.tap(&[PageDown]);
    for label in ["Edit a copy", "Save"] {
        driver.click(label);
    }
    let room = rooms::all().next().unwrap();
    let file = driver.home().join(format!("levels/{}.txt", room.level().name));
    assert_eq!(fs::read_to_string(file).unwrap(), room.text);
}

#[test]
fn a_link_is_raced_and_kept_once_and_replaces_nothing() {
    let named = ROOM.replace("Hop", "../Hop");
    let game = Game::of(Level::parse(&named).unwrap());
    let code = share::pack(&game, Some(&Replay::parse("200\n200,R").unwrap())).unwrap();
    let mut driver = Driver::new(shelf);
    let mine = format!("; mine\n{named}");
    driver.paste(&mine);
    for _ in 0..2 {
        driver.send([Event::Arrival(Arrival::Fragment(code.clone()))]);
    }
    assert!(driver.status().starts_with("play: ../Hop") && driver.notices().contains("author's ghost"));
    driver.key(Right, true);
    driver.wait_for("results");
    assert!(driver.notices().contains("You beat the ghost"));
    driver.send([Event::Arrival(Arrival::Fragment(code[..60].into()))]);
    assert!(driver.notices().contains("cut off"));

    let mut driver = driver.reopen(shelf);
    assert_eq!(driver.status(), "my levels: _Hop 2, _Hop");
    assert_eq!(fs::read_to_string(driver.home().join("levels/_Hop.txt")).unwrap(), mine);
    driver.click("Play");
    assert!(driver.notices().contains("author's ghost"));
}

#[test]
fn a_code_pasted_in_the_editor_leaves_unsaved_work_in_my_levels() {
    let mut desk = desk(ROOM);
    desk.draw("*", &[(1, 0)]);
    desk.paste(&share::pack(&Game::of(Level::parse("name: Theirs\nPE").unwrap()), None).unwrap());
    assert!(desk.status().starts_with("edit: Theirs"));
    let mut driver = desk.driver.reopen(shelf);
    assert_eq!(driver.status(), "my levels: room.txt, Theirs");
    driver.click("Edit");
    assert!(driver.rows().starts_with(".*"));
}

#[test]
fn random_input_at_any_size_never_panics() {
    for (seed, size) in
        [vec2(1280.0, 720.0), vec2(390.0, 800.0), vec2(1.0, 1.0), vec2(2400.0, 500.0)].into_iter().enumerate()
    {
        let mut driver = Driver::new(shelf);
        driver.click("New level");
        driver.size = size;
        for round in 0..30 {
            driver.mash(seed as u64 * 100 + round, 100);
        }
    }
}
