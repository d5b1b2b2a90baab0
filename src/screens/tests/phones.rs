//! Every screen at the sizes of phones and tablets: no control lies over another or off the screen, and no label is cut.
//! `PICTURES=DIR` also writes a picture of each.

use blinkstep::campaign::Campaign;
use blinkstep::save::{Change, Save};
use macroquad::input::{KeyCode, TouchPhase};
use macroquad::math::{Rect, Vec2, vec2};

use super::driver::Driver;
use crate::app::Route;
use crate::app::documents::LevelFile;
use crate::app::route::{Files, LabSubject, RunnerCourse};
use crate::ui::{self, Cut};

const SIZES: [Vec2; 6] = [
    vec2(360.0, 640.0),
    vec2(640.0, 360.0),
    vec2(390.0, 844.0),
    vec2(667.0, 375.0),
    vec2(844.0, 390.0),
    vec2(768.0, 1024.0),
];

/// Makes the touch screen the device last used, and presses nothing.
fn use_touch(driver: &mut Driver) {
    driver.touch(1, TouchPhase::Started, Vec2::ZERO);
    driver.touch(1, TouchPhase::Cancelled, Vec2::ZERO);
}

struct Tour {
    size: Vec2,
    faults: Vec<String>,
}

impl Tour {
    /// On a touch screen, with the first room cleared.
    fn open(&self, route: Route) -> Driver {
        let mut driver = Driver::new(route);
        driver.size = self.size;
        let room = Campaign::built_in().entries[0].key().into();
        driver.app.services.saves.note(Change::Finished { room, ticks: 9000, gems: 1, assisted: false });
        use_touch(&mut driver);
        driver
    }

    fn tap(driver: &mut Driver, label: &str) {
        driver.wait(0.7);
        let at = driver.control(label).center();
        driver.tap_at(at);
    }

    fn look(&mut self, driver: &mut Driver, name: &str) {
        driver.wait(0.8);
        driver.draw_every = 1;
        driver.send([]);
        driver.draw_every = 16;
        let name = format!("{name}-{}x{}", self.size.x, self.size.y);
        let window = self.size / ui::scale(self.size);
        let controls: Vec<(&str, Rect)> = driver.app.widgets.visible_controls().collect();
        for (index, &(label, rect)) in controls.iter().enumerate() {
            if rect.x < -0.5
                || rect.right() > window.x + 0.5
                || rect.bottom() > window.y + 0.5
                || rect.w < 20.0
            {
                self.faults.push(format!("{name}: `{label}` is at {rect:?}"));
            }
            for (other, _) in controls[..index]
                .iter()
                .filter(|it| rect.h > 2.0 && it.1.inset(1.0, 1.0).overlaps(&rect.inset(1.0, 1.0)))
            {
                self.faults.push(format!("{name}: `{label}` lies over `{other}`"));
            }
        }
        // A field scrolls to show what it holds: here a share code, and the starters' hint and ending.
        let is_in_field = |words: &str| {
            ["blink1-", "Dash through", "This is your ending"].iter().any(|start| words.starts_with(start))
        };
        let cut = driver.app.widgets.words.iter().filter(|words| words.ends_with('…') && !is_in_field(words));
        self.faults.extend(cut.map(|words| format!("{name}: `{words}` is cut")));
        if let Some(folder) = std::env::var_os("PICTURES") {
            let file = std::fs::File::create(std::path::Path::new(&folder).join(name + ".png")).unwrap();
            let mut encoder = png::Encoder::new(file, self.size.x as u32, self.size.y as u32);
            encoder.set_color(png::ColorType::Rgba);
            encoder
                .write_header()
                .unwrap()
                .write_image_data(driver.app.canvas.capture().as_flattened())
                .unwrap();
        }
    }

    fn show(&mut self, name: &str, route: Route) -> Driver {
        let mut driver = self.open(route);
        self.look(&mut driver, name);
        driver
    }

    fn menus(&mut self) {
        self.show("title", Route::Title);
        self.show("rooms", Route::Rooms { entry: 0 });
        self.show("import", Route::ImportSave { name: "save.ron".into(), save: Box::<Save>::default() });
        self.show("pad", Route::PadSetup(None));
        let mut driver = self.open(Route::Ending);
        driver.wait(4.0);
        self.look(&mut driver, "ending");
        let mut driver = self.open(Route::Options);
        for tab in ["game", "comfort", "assists", "controls", "save"] {
            self.look(&mut driver, &format!("options-{tab}"));
            driver.tap(&[KeyCode::PageDown]);
        }
    }

    fn playing(&mut self) {
        let mut driver = self.show("play", Route::Campaign { entry: 0, onward: false });
        driver.tap_at(vec2(self.size.x - 33.0, 33.0));
        self.look(&mut driver, "pause");
        Self::tap(&mut driver, "Resume");
        driver.play(Campaign::built_in().entries[0].route().unwrap());
        driver.wait_for("results");
        self.look(&mut driver, "results");
        let campaign = Campaign::built_in();
        let climbing =
            campaign.entries.iter().position(|entry| entry.level.tuning().physics().allow_climb).unwrap();
        self.show("show-me", Route::ShowMe { entry: climbing });
        self.show("runner-start", Route::Runner(None));
        let mut driver = self.show("runner", Route::Runner(Some(RunnerCourse::Seeded(1))));
        driver.wait_for("over");
        self.look(&mut driver, "runner-over");
    }

    fn making_a_game(&mut self) {
        let mut driver = self.open(Route::MyLevels);
        driver.paste(&blinkstep::level::starter());
        driver.wait(5.0);
        Self::tap(&mut driver, "New game");
        for (label, name) in
            [("Add a room", "game-add"), ("Cancel", ""), ("Add a chapter", ""), ("Add it", "game")]
        {
            Self::tap(&mut driver, label);
            if !name.is_empty() {
                self.look(&mut driver, name);
            }
        }
        for tab in ["game-about", "game-export"] {
            driver.tap(&[KeyCode::PageDown]);
            use_touch(&mut driver);
            self.look(&mut driver, tab);
        }
        Self::tap(&mut driver, "Back");
        self.look(&mut driver, "my-levels-game");
    }

    fn making(&mut self) {
        let mut driver = self.show("my-levels-empty", Route::MyLevels);
        driver.paste(&blinkstep::level::starter());
        driver.wait(5.0);
        self.look(&mut driver, "my-levels");
        let mut driver = self.open(Route::editor(LevelFile::starter()));
        driver.think();
        Self::tap(&mut driver, "Review");
        self.look(&mut driver, "editor-review");
        let mut driver = self.show("editor", Route::editor(LevelFile::starter()));
        for (label, name) in [
            ("Select", ""),
            ("Select everything", "editor-selection"),
            ("Share", "editor-share"),
            ("Done", ""),
            ("Level", "editor-level"),
            ("Menu", "editor-menu"),
            ("Keys", "editor-keys"),
        ] {
            Self::tap(&mut driver, label);
            if !name.is_empty() {
                self.look(&mut driver, name);
            }
        }
        let mut driver = self.open(Route::MyLevels);
        driver.paste(&blinkstep::level::starter());
        Self::tap(&mut driver, "Edit");

        driver.ctrl(KeyCode::A);
        driver.tap(&[KeyCode::Delete]);
        std::fs::write(driver.home().join("levels/My Room.txt"), "PE").unwrap();
        driver.ctrl(KeyCode::S);
        driver.wait(5.0);
        self.look(&mut driver, "editor-conflict");

        let mut driver = self.open(Route::lab(LabSubject::TestCourse, Files::default()));
        for tab in ["tune", "presets", "compare", "course", "view"] {
            self.look(&mut driver, &format!("lab-{tab}"));
            driver.tap(&[KeyCode::PageDown]);
            use_touch(&mut driver);
        }
    }
}

#[test]
fn nothing_covers_anything_or_is_cut_off() {
    let mut faults = Vec::new();
    for size in SIZES {
        let mut tour = Tour { size, faults: Vec::new() };
        tour.menus();
        tour.playing();
        tour.making();
        tour.making_a_game();
        faults.extend(tour.faults);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
