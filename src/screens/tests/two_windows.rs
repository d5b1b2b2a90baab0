//! Two windows on one store, doing anything in any order, against a simple model: every mark that was made and not
//! given up can still be opened.
//!
//! A mark is a gem in a tile that no other edit uses. A version of the level is the set of its marks.

use std::collections::BTreeSet;

use blinkstep::controls::{Action, Control};
use blinkstep::level::{Cell, Level, Tile};
use blinkstep::random::Random;
use macroquad::input::KeyCode;

use super::driver::Driver;
use super::keeping_progress::rebind;
use crate::app::Route;
use crate::app::documents::{Documents, Kind, LevelFile, Location};

const WIDTH: i32 = 16;
const ROWS: i32 = 6;
/// Keys that nothing is bound to, each with an action that has room for it.
const REBINDS: [(KeyCode, Action); 6] = [
    (KeyCode::Q, Action::Jump),
    (KeyCode::E, Action::Dash),
    (KeyCode::T, Action::Grab),
    (KeyCode::Y, Action::Left),
    (KeyCode::U, Action::Right),
    (KeyCode::I, Action::Up),
];

type Version = BTreeSet<(i32, i32)>;

fn level_text(mark: Option<(i32, i32)>) -> String {
    let glyph = |x, y| if mark == Some((x, y)) { '*' } else { '.' };
    let rows: String = (0..ROWS).flat_map(|y| (0..WIDTH).map(move |x| glyph(x, y)).chain(['\n'])).collect();
    format!("name: Shared\n\n{rows}P..............E\n################\n")
}

fn marks(level: &Level) -> Version {
    level.grid.find(Tile::Gem).map(|Cell { x, y }| (x, y)).collect()
}

fn editing(documents: &Documents) -> Route {
    Route::editor(LevelFile::open(documents, Location::Stored(Kind::Level, "Shared.txt".into())).unwrap())
}

struct World {
    windows: [Driver; 2],
    random: Random,
    marks_made: i32,
    /// Each must be contained in some version that can be opened.
    promised: Vec<Version>,
    rebound: usize,
}

impl World {
    fn new(seed: u64) -> Self {
        let mut first = Driver::new(Route::MyLevels);
        first.paste(&level_text(None));
        let windows = [first.beside(editing), first.beside(editing)];
        Self { windows, random: Random::new(seed), marks_made: 0, promised: Vec::new(), rebound: 0 }
    }

    fn new_mark(&mut self) -> (i32, i32) {
        self.marks_made += 1;
        // The top row is left alone, since notices may lie over it.
        (self.marks_made % WIDTH, 1 + self.marks_made / WIDTH)
    }

    fn restart(&mut self, index: usize, killed: bool) {
        if !killed {
            self.windows[index].app.save();
        }
        let fresh = self.windows[index].beside(editing);
        std::mem::replace(&mut self.windows[index], fresh).kill();
    }

    /// Gives what it did.
    fn step(&mut self) -> &'static str {
        let index = self.random.below(2);
        let choice = self.random.below(16);
        let answer = ["Overwrite it", "Load it", "Save a copy", "Cancel"][self.random.below(4)];
        let mark = self.new_mark();
        let window = &mut self.windows[index];
        window.refocus();
        window.wait(0.4);
        let done = match choice {
            0..6 => {
                window.draw("*", &[mark]);
                assert!(marks(window.level()).contains(&mark));
                window.wait(0.4);
                self.promised.push(marks(window.level()));
                "edit"
            }
            6..9 => {
                window.ctrl(KeyCode::S);
                if window.status().ends_with("changed elsewhere") {
                    window.click(answer);
                }
                answer
            }
            9 => {
                window.click("Level");
                window.click("Untitled");
                window.enter(" 2");
                window.click("Level");
                "rename"
            }
            10 => {
                window.drop_file("Shared.txt", &level_text(Some(mark)));
                self.promised.push([mark].into());
                "import"
            }
            11 if self.rebound < REBINDS.len() => {
                let (key, action) = REBINDS[self.rebound];
                // Both are open before either changes anything.
                let mut options = [window.beside(|_| Route::Options), window.beside(|_| Route::Options)];
                rebind(&mut options[0], action, key);
                options[0].app.save();
                let (key, action) = REBINDS[self.rebound + 1];
                rebind(&mut options[1], action, key);
                self.rebound += 2;
                "rebind"
            }
            12 if window.status().contains("unsaved") => {
                let given_up = marks(window.level());
                for label in ["Menu", "Leave the editor", "Discard"] {
                    window.click(label);
                }
                self.promised.retain(|version| !version.is_subset(&given_up));
                self.restart(index, false);
                "discard"
            }
            13 => {
                // Whatever a window shows as it closes is kept.
                self.promised.push(marks(window.level()));
                self.restart(index, false);
                "close"
            }
            _ => {
                self.restart(index, true);
                "kill"
            }
        };
        self.windows[index].wait(0.4);
        done
    }

    fn check(&self, history: &[&str]) {
        let documents = &self.windows[0].app.services.documents;
        let versions = documents.level_versions().unwrap();
        let open = |version| marks(LevelFile::open_version(documents, version).unwrap().document.level());
        let openable: Vec<Version> = versions.iter().map(open).collect();
        for version in &self.promised {
            assert!(
                openable.iter().any(|other| version.is_subset(other)),
                "{version:?} is lost after {history:?}"
            );
        }
    }
}

/// `STORE_SEEDS=1000` makes it a long run.
#[test]
fn every_version_that_was_not_discarded_can_still_be_opened() {
    let mut kinds = BTreeSet::new();
    for seed in 0..std::env::var("STORE_SEEDS").map_or(6, |count| count.parse().unwrap()) {
        let mut world = World::new(seed);
        let mut history = Vec::new();
        for _ in 0..50 {
            history.push(world.step());
            world.check(&history);
        }
        let last = world.windows[0].beside(|_| Route::Title);
        for (key, action) in &REBINDS[..world.rebound] {
            let bindings = &last.app.services.saves.settings().bindings;
            assert_eq!(bindings.action(&Control::named(&format!("{key:?}"))), Some(*action), "seed {seed}");
        }
        kinds.extend(history);
    }
    assert_eq!(kinds.len(), 11, "{kinds:?}");
}
