//! The editor and My levels, worked as a person works them.

use std::fs;
use std::path::PathBuf;

use blinkstep::campaign::Campaign;
use blinkstep::level::edit::Area;
use blinkstep::level::{Cell, Level};
use blinkstep::replay::Replay;
use blinkstep::share;
use blinkstep::sim::Game;
use macroquad::input::KeyCode::{self, *};
use macroquad::input::{MouseButton, TouchPhase};
use macroquad::math::{Vec2, vec2};
use tempfile::TempDir;

use super::Editor;
use super::camera::{SIDES, point};
use crate::app::documents::{Documents, LevelFile, Location};
use crate::app::{Event, Route};
use crate::platform::clipboard_get;
use crate::screens::tests::driver::Driver;

const ROOM: &str = "name: Hop\n\n........\n........\n........\nP......E\n########\n";

/// The editor, open on a file.
struct OpenFile {
    driver: Driver,
    path: PathBuf,
    _folder: TempDir,
}

impl std::ops::Deref for OpenFile {
    type Target = Driver;

    fn deref(&self) -> &Driver {
        &self.driver
    }
}

impl std::ops::DerefMut for OpenFile {
    fn deref_mut(&mut self) -> &mut Driver {
        &mut self.driver
    }
}

fn editing(path: PathBuf) -> impl FnOnce(&Documents) -> Route {
    |documents| Route::editor(LevelFile::open(documents, Location::File(path)).unwrap())
}

fn open(text: &str) -> OpenFile {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.txt");
    fs::write(&path, text).unwrap();
    OpenFile { driver: Driver::new(Route::Title).reopen(editing(path.clone())), path, _folder: folder }
}

impl OpenFile {
    fn file(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

impl Driver {
    fn editor(&self) -> &Editor {
        self.top()
    }

    pub fn level(&self) -> &Level {
        self.editor().file.document.level()
    }

    pub fn rows(&self) -> String {
        self.level().grid.to_string().trim_end().replace('\n', " ")
    }

    fn place(&self, (x, y): (i32, i32)) -> Vec2 {
        self.editor().camera.view.to_screen(point(Cell::new(x, y)) + 0.5)
    }

    fn point(&mut self, tile: (i32, i32)) {
        self.send([Event::Pointer(self.place(tile))]);
    }

    /// Types `keys`, then drags through the tiles.
    pub fn draw(&mut self, keys: &str, tiles: &[(i32, i32)]) {
        self.type_text(keys);
        self.drag(&tiles.iter().map(|&tile| self.place(tile)).collect::<Vec<_>>());
    }

    pub fn ctrl(&mut self, key: KeyCode) {
        self.tap(&[LeftControl, key]);
    }

    /// The review works by the wall clock, so this waits for as many frames as it takes.
    pub fn think(&mut self) {
        self.wait(0.2);
        while self.editor().proof.is_working() {
            self.send([]);
        }
    }
}

#[test]
fn each_tool_draws_and_is_one_step_to_undo() {
    let mut editor = open(ROOM);
    editor.draw("g", &[(0, 0), (3, 0), (3, 1)]);
    editor.draw("2-", &[(5, 0), (5, 2), (7, 2)]);
    editor.draw("3!", &[(0, 1), (6, 3), (1, 2)]);
    assert_eq!(editor.rows(), "GGGG.-.. !!.G..-. !!.....- P......E ########");
    editor.draw("4I", &[(0, 4)]);
    editor.draw("5", &[(1, 0), (1, 1)]);
    editor.draw("6", &[(5, 0)]);
    editor.draw("", &[(0, 1)]);
    editor.click("start");
    editor.draw("1", &[(3, 3), (2, 3)]);
    let drawn = "G.GG.-.. -..G..-. --.....- ..P....E IIIIIIII";
    assert_eq!(editor.rows(), drawn);
    (0..7).for_each(|_| editor.ctrl(Z));
    assert_eq!(editor.editor().file.document.text(), ROOM);
    assert!(editor.status().contains("; saved"));
    (0..7).for_each(|_| editor.ctrl(Y));
    assert_eq!(editor.rows(), drawn);
}

#[test]
fn the_right_button_erases_and_escape_takes_back_a_stroke() {
    let mut editor = open(ROOM);
    let (from, to) = (Event::Pointer(editor.place((1, 4))), Event::Pointer(editor.place((3, 4))));
    let button = |button, down| Event::Button { button, down };
    editor.send([
        from.clone(),
        button(MouseButton::Right, true),
        to.clone(),
        button(MouseButton::Right, false),
    ]);
    editor.send([from, button(MouseButton::Left, true), to]);
    assert!(editor.rows().ends_with("########"));
    editor.tap(&[Escape]);
    assert!(editor.rows().ends_with("#...####") && !editor.status().contains("menu"));
}

#[test]
fn a_selection_moves_and_goes_through_the_clipboard_as_text() {
    let mut editor = open(ROOM);
    editor.draw("7", &[(0, 3), (1, 4)]);
    editor.draw("", &[(0, 3), (5, 3), (2, 1)]);
    assert_eq!(editor.rows(), "........ ..P..... ..##.... .......E ..######");
    editor.ctrl(X);
    assert_eq!(clipboard_get().unwrap(), "P.\n##\n");
    editor.paste("  p*\r\n  gg");
    editor.point((1, 1));
    editor.draw("", &[(5, 2)]);
    assert_eq!(editor.rows(), "........ ....P*.. ....GG.. .......E ..######");
    editor.paste("Dear all");
    assert!(editor.notices().contains("it is not a level"), "{}", editor.notices());
    editor.paste("..?.\n####");
    assert!(editor.notices().contains("the paste:1:3: unknown tile `?`"), "{}", editor.notices());
}

#[test]
fn every_side_can_be_dragged_and_the_view_pans_and_zooms() {
    let mut editor = open("P.E\n###\n");
    for side in SIDES {
        let camera = &editor.editor().camera;
        let grip = camera.grip(Area::of(&editor.level().grid), side).center();
        let pulled = grip + vec2(side.0 as f32, side.1 as f32) * camera.view.zoom;
        editor.drag(&[grip, pulled]);
    }
    assert_eq!(editor.rows(), "..... .P.E. ##### #####");
    let held = editor.place((1, 1));
    let other = editor.place((3, 1));
    editor.send([Event::Pointer(held), Event::Wheel(Vec2::Y)]);
    assert!(editor.place((1, 1)).distance(held) < 0.1 && editor.place((3, 1)).x > other.x + 5.0);
    editor.type_text("8");
    editor.drag(&[held, held + 30.0]);
    assert!(editor.place((1, 1)).distance(held + 30.0) < 0.1);
}

#[test]
fn the_header_is_edited_without_painting_or_playing() {
    let mut editor = open(ROOM);
    editor.click("Level");
    for (field, text) in [("You", "Zoë P"), ("Seconds", "4,5"), ("Set, as in: air_dashes = 2", "air_jumps=1")]
    {
        editor.click(field);
        editor.type_text(text);
        editor.tap(&[Enter]);
    }
    editor.click("Runner mode");
    assert!(editor.notices().contains("decimal point"));
    editor.ctrl(S);
    assert_eq!(editor.file(), ROOM.replace("Hop\n", "Hop\nauthor: Zoë P\nmode: runner\nair_jumps: 1\n"));
    (0..3).for_each(|_| editor.ctrl(Z));
    assert_eq!(editor.editor().file.document.text(), ROOM);
}

#[test]
fn typing_a_glyph_chooses_its_tile_and_does_nothing_else() {
    let mut editor = open(ROOM);
    for &tile in &blinkstep::level::Tile::ALL[1..] {
        editor.type_text(&tile.glyph().to_string());
        let tools = &editor.editor().tools;
        assert!(tools.tile == tile && tools.tool.paints(), "{}", tile.name());
    }
}

#[test]
fn a_sign_gets_a_field_for_its_line() {
    let mut editor = open(ROOM);
    editor.draw("a", &[(2, 1)]);
    editor.click("Level");
    editor.click("Sign 1: words, or Name | words");
    editor.type_text("Odile | Good evening.");
    editor.tap(&[Enter]);
    editor.ctrl(S);
    assert!(editor.file().contains("Hop\nsign1: Odile | Good evening.\n"), "{}", editor.file());
}

#[test]
fn the_verdict_follows_every_edit() {
    let mut editor =
        open(&format!("{0}\n{0}\n{0}\nP{1}E\n{2}", ".".repeat(24), ".".repeat(22), "#".repeat(24)));
    editor.draw("3!", &[(20, 0), (20, 3)]);
    editor.think();
    assert!(
        editor.status().contains("Beatable in")
            && editor.editor().proof.summary().detail.starts_with("Difficulty 1.")
    );
    editor.click("Level");
    editor.click("Theme");
    assert!(editor.status().contains("unsaved; Beatable"), "a change of looks needs no new search");
    editor.draw("#", &[(20, 0), (20, 3)]);
    editor.think();
    let proof = &editor.editor().proof;
    assert!(editor.status().contains("Cannot be beaten") && proof.trail.is_none());
    assert_eq!(proof.reach().unwrap().closest(), Some(Cell::new(19, 3)));
    assert_eq!(proof.warnings.iter().map(|it| it.cell).collect::<Vec<_>>(), [Cell::new(23, 3)]);
    editor.draw("5", &[(23, 3)]);
    editor.think();
    editor.tap(&[Enter]);
    assert!(editor.status().contains("Not playable") && editor.notices().contains("no exit"));
}

#[test]
fn the_verdict_is_green_only_with_no_trap_and_no_shortcut() {
    let mut editor = open("............\n............\n.P.........E\n####....####\n####....####");
    editor.think();
    assert!(editor.status().contains("Beatable in"));
    editor.draw("1c", &[(5, 1)]);
    while editor.editor().proof.is_working() {
        assert!(!editor.status().contains("Beatable"));
        editor.send([]);
    }
    assert!(editor.status().contains("Has 1 trap"));
    editor.click("Review");
    editor.click("Watch the way in");
    assert!(editor.status().starts_with("watch"), "{}", editor.status());
    editor.tap(&[Tab]);
    editor.click("Leave");
    editor.ctrl(Z);

    editor.click("Level");
    editor.click("dash, spring");
    editor.enter("dash");
    editor.think();
    assert!(editor.status().contains("Has 1 shortcut"), "{}", editor.status());
    editor.tap(&[F3]);
    editor.click("Watch the crowd");
    editor.wait(0.5);
    assert!(editor.has_control("Stop the crowd"));
    editor.click("Watch the shortcut");
    assert!(editor.status().starts_with("watch"));
}

#[test]
fn a_big_map_is_checked_on_request() {
    let mut editor = open(&format!("{}P.E\n###", format!("{}\n", ".".repeat(400)).repeat(400)));
    editor.think();
    assert!(editor.status().contains("Not checked"));
    editor.click("Check now");
    editor.think();
    assert!(editor.status().contains("Beatable"));
}

#[test]
fn only_a_finished_run_from_the_start_is_shared_as_a_ghost() {
    let mut editor = open(ROOM);
    let shared = |editor: &mut OpenFile| {
        editor.click("Share");
        editor.click("Done");
        share::unpack(&clipboard_get().unwrap()).unwrap()
    };
    editor.point((7, 0));
    editor.tap(&[LeftShift, Enter]);
    assert!(editor.status().starts_with("play: Hop"));
    editor.wait_for("edit:");
    assert!(editor.editor().marks.last_attempt.is_some() && shared(&mut editor).run.is_none());
    editor.tap(&[Enter]);
    editor.tap(&[Enter]);
    assert!(editor.status().starts_with("edit:"));
    editor.tap(&[Enter]);
    editor.key(Right, true);
    editor.wait_for("edit:");
    editor.key(Right, false);
    editor.type_text("0");
    assert!(shared(&mut editor).run.is_some());

    editor.draw("#", &[(4, 3)]);
    let blocked = shared(&mut editor);
    assert_eq!((&blocked.level, blocked.run), (editor.level(), None));
}

#[test]
fn saving_keeps_every_byte_but_the_painted_one() {
    let typed = "\u{feff}; mine\r\nName = Hop\r\n\r\n  ....\r\n  p..e\r\n  ####";
    let mut editor = open(typed);
    editor.ctrl(S);
    assert_eq!(editor.file(), typed);
    editor.draw("*", &[(1, 0)]);
    editor.ctrl(S);
    assert_eq!(editor.file(), typed.replace("....", ".*.."));
}

#[test]
fn a_change_on_disk_is_followed_when_nothing_is_unsaved_and_else_asked_about() {
    let mut editor = open(ROOM);
    fs::write(&editor.path, ROOM.replace("Hop", "Skip")).unwrap();
    editor.wait_for("edit: Skip");
    let theirs = ROOM.replace("Hop", "Theirs");
    editor.draw("*", &[(1, 0)]);
    fs::write(&editor.path, &theirs).unwrap();
    editor.ctrl(S);
    editor.click("Load it");
    assert_eq!((&*editor.level().name, editor.file()), ("Theirs", theirs));
    editor.ctrl(Z);
    fs::write(&editor.path, "broken").unwrap();
    editor.ctrl(S);
    editor.click("Cancel");
    assert_eq!(editor.file(), "broken");
    editor.ctrl(S);
    editor.click("Overwrite it");
    assert!(editor.file().starts_with("name: Skip\n\n.*"));
}

#[test]
fn a_failed_save_says_so_and_does_not_leave() {
    let mut editor = open(ROOM);
    editor.draw("*", &[(1, 0)]);
    fs::remove_dir_all(editor.path.parent().unwrap()).unwrap();
    for label in ["Menu", "Leave the editor", "Save them"] {
        editor.click(label);
    }
    assert!(
        editor.notices().contains("Not saved") && editor.status().contains("unsaved"),
        "{}",
        editor.notices()
    );
}

#[test]
fn unsaved_work_survives_a_crash_until_it_is_discarded() {
    let mut editor = open(ROOM);
    editor.draw("*", &[(1, 0)]);
    editor.wait(0.5);
    // Read while the editor is still open, as after a crash.
    let survivor =
        LevelFile::open(&editor.app.services.documents, Location::File(editor.path.clone())).unwrap();
    assert_eq!(survivor.document.level(), editor.level());
    editor.draw("*", &[(2, 0)]);
    let mut driver = editor.driver.reopen(editing(editor.path.clone()));
    assert!(driver.rows().starts_with(".**.") && driver.notices().contains("unsaved changes are back"));
    for label in ["Menu", "Leave the editor", "Discard"] {
        driver.click(label);
    }
    assert!(driver.reopen(editing(editor.path.clone())).rows().starts_with("...."));
    assert_eq!(fs::read_to_string(&editor.path).unwrap(), ROOM);
}

#[test]
fn a_new_level_is_found_again_and_saved_under_a_free_name() {
    let mut driver = Driver::new(Route::Title);
    driver.click("Editor");
    driver.draw("*", &[(0, 0)]);
    let mut driver = driver.reopen(|_| Route::Title);
    driver.click("Editor");
    assert!(driver.rows().starts_with('*'));
    for label in ["Save", "Menu", "New level", "Save", "Menu", "My levels"] {
        driver.click(label);
    }
    assert_eq!(driver.status(), "my levels: My Room, My Room");
    driver.click("Delete");
    driver.click("Delete it");
    assert_eq!(driver.status(), "my levels: My Room");
}

#[test]
fn saving_as_a_file_never_takes_a_name_in_use() {
    let mut editor = open(ROOM);
    fs::write(editor.home().join("Hop.txt"), "precious").unwrap();
    for label in ["Menu", "Save as a file", "Save there"] {
        editor.click(label);
    }
    assert!(editor.notices().contains("taken"));
    editor.click("Path");
    editor.tap(&[End]);
    editor.type_text(".2");
    editor.tap(&[Enter]);
    let read = |name| fs::read_to_string(editor.home().join(name)).unwrap();
    assert_eq!([read("Hop.txt"), read("Hop.txt.2")], ["precious", ROOM]);
}

#[test]
fn a_built_in_room_opens_as_a_copy() {
    let mut driver = Driver::new(Route::MyLevels);
    driver.tap(&[PageDown]);
    for label in ["Edit a copy", "Save"] {
        driver.click(label);
    }
    let room = Campaign::built_in().entries.first().unwrap();
    let file = driver.home().join(format!("levels/{}.txt", room.level.name));
    assert_eq!(fs::read_to_string(file).unwrap(), Campaign::built_in().text(room));
}

#[test]
fn a_link_is_raced_and_kept_once_and_replaces_nothing() {
    let named = ROOM.replace("Hop", "../Hop");
    let game = Game::of(Level::parse(&named).unwrap());
    let code = share::pack(&game, Some(&Replay::parse("200\n200,R").unwrap())).unwrap();
    let mut driver = Driver::new(Route::MyLevels);
    let mine = format!("; mine\n{named}");
    driver.paste(&mine);
    for _ in 0..2 {
        driver.follow_link(&code);
    }
    assert!(driver.status().starts_with("play: ../Hop") && driver.notices().contains("author's ghost"));
    driver.key(Right, true);
    driver.wait_for("results");
    assert!(driver.notices().contains("You beat the ghost"));
    driver.follow_link(&code[..60]);
    assert!(driver.notices().contains("cut off"));

    let mut driver = driver.reopen(|_| Route::MyLevels);
    assert_eq!(driver.status(), "my levels: ../Hop, ../Hop");
    assert_eq!(fs::read_to_string(driver.home().join("levels/_Hop.txt")).unwrap(), mine);
    driver.click("Play");
    assert!(driver.notices().contains("best run's ghost"));
}

#[test]
fn a_code_pasted_in_the_editor_leaves_unsaved_work_in_my_levels() {
    let mut editor = open(ROOM);
    editor.draw("*", &[(1, 0)]);
    editor.paste(&share::pack(&Game::of(Level::parse("name: Theirs\nPE").unwrap()), None).unwrap());
    assert!(editor.status().starts_with("edit: Theirs"));
    let mut driver = editor.driver.reopen(|_| Route::MyLevels);
    assert_eq!(driver.status(), "my levels: room.txt, Theirs");
    driver.click("Edit");
    assert!(driver.rows().starts_with(".*"));
}

#[test]
fn after_random_input_at_any_size_the_level_reads_back_as_it_shows() {
    let sizes = [vec2(1280.0, 720.0), vec2(390.0, 800.0), vec2(1.0, 1.0), vec2(2400.0, 500.0)];
    for (seed, size) in (0..).zip(sizes) {
        let mut driver = Driver::new(Route::editor(LevelFile::starter()));
        let mut checked = 0;
        for round in 0..30 {
            driver.size = size;
            driver.mash(seed * 100 + round, 100);
            if driver.status().starts_with("edit: ") {
                assert_eq!(Level::read(&driver.editor().file.document.text()).0, *driver.level());
                checked += 1;
            } else {
                driver = driver.reopen(|documents| Route::editor(LevelFile::latest(documents)));
            }
        }
        assert!(checked > 10, "{checked} rounds at {size}");
    }
}

#[test]
fn a_selection_that_is_dragged_partly_off_the_map_and_back_is_whole() {
    let mut editor = open(ROOM);
    editor.draw("7", &[(0, 3), (2, 4)]);
    editor.draw("", &[(2, 3), (0, 3)]);
    assert!(editor.rows().ends_with(".......E #..#####"));
    editor.draw("", &[(0, 3), (2, 3)]);
    editor.ctrl(S);
    assert_eq!(editor.file(), ROOM);
}

#[test]
fn two_fingers_pan_and_zoom_without_painting_and_one_works_a_selection() {
    let mut editor = open(ROOM);
    let left = editor.place((2, 1));
    let right = editor.place((4, 1));
    editor.touch(1, TouchPhase::Started, left);
    editor.touch(2, TouchPhase::Started, right);
    let pulled = right + (right - left);
    editor.touch(2, TouchPhase::Moved, pulled);
    assert!(editor.place((2, 1)).distance(left) < 1.0 && editor.place((4, 1)).distance(pulled) < 1.0);
    editor.touch(1, TouchPhase::Moved, left + 20.0);
    editor.touch(2, TouchPhase::Moved, pulled + 20.0);
    assert!(editor.place((2, 1)).distance(left + 20.0) < 2.0);
    editor.touch(1, TouchPhase::Ended, left + 20.0);
    editor.touch(2, TouchPhase::Moved, right);
    editor.touch(2, TouchPhase::Ended, right);
    assert!(editor.status().contains("; saved"));

    // A hand that rests beside the map does not get in the way.
    editor.touch(5, TouchPhase::Started, vec2(600.0, 715.0));
    let tap = |editor: &mut OpenFile, label| {
        editor.wait(0.7);
        let at = editor.control(label).center();
        editor.tap_at(at);
    };
    tap(&mut editor, "Select");
    tap(&mut editor, "Select everything");
    tap(&mut editor, "Cut");
    assert_eq!(clipboard_get().unwrap(), ROOM.split_once("\n\n").unwrap().1);
    assert!(editor.rows().chars().all(|glyph| ". ".contains(glyph)));
}
