use blinkstep::lab::position;
use blinkstep::level::Level;
use blinkstep::replay::Playback;
use blinkstep::replay::Replay;
use blinkstep::sim::Stance;
use blinkstep::tuning::unit::Kind;
use blinkstep::tuning::{Id, Preset, Tuning};
use macroquad::input::KeyCode::*;
use macroquad::input::MouseButton;
use macroquad::math::vec2;

use super::*;
use crate::app::attempt::Standing;
use crate::app::documents::Followed;
use crate::app::{Event, Route};
use crate::screens::tests::driver::{Driver, playing};

const ROOM: &str = "name: Hall\n\n..............................\n\n\n\n\n\n.P...........................E\n##############################";

fn course() -> Route {
    Route::lab(LabSubject::TestCourse, Files::default())
}

fn room() -> Game {
    Game::of(Level::parse(ROOM).unwrap())
}

impl Driver {
    fn lab(&self) -> &Lab {
        self.top()
    }

    pub fn value(&self, name: &str) -> f64 {
        self.lab().model.playhead().game().tuning().get(Id::named(name).unwrap()).value()
    }

    pub fn distance_to_twin(&self) -> f32 {
        let playhead = self.lab().model.playhead();
        position(&playhead.timeline.twin().unwrap().state.player)
            .distance(position(&playhead.game().state.player))
    }

    /// Searches for a parameter, clicks its number and types.
    pub fn type_value(&mut self, name: &str, text: &str) {
        self.tap(&[LeftControl, F]);
        self.enter(name);
        self.wait(0.7);
        let row = self.control(name);
        self.drag(&[vec2(row.right() - 20.0, row.y + 10.0)]);
        self.enter(text);
    }

    /// Plays the recording's text with no lab, and checks that it arrives where the lab is.
    #[track_caller]
    fn assert_plays_true(&self) {
        let playhead = self.lab().model.playhead();
        let replay = Replay::parse(&playhead.session.attempt.replay().to_string()).unwrap();
        let mut playback = Playback::new(replay, None, &Default::default()).unwrap();
        playback.finish();
        let end = if playhead.mode == Mode::Live { playhead.game() } else { playhead.timeline.last() };
        assert_eq!(playback.verdict, Verdict::Matches);
        assert!(playhead.mode != Mode::Live || playback.game.state == end.state);
        assert_eq!(playback.game.state.tick, end.state.tick);
    }
}

#[test]
fn a_dragged_slider_changes_the_jump_as_predicted_and_a_saved_preset_is_found_again() {
    let mut driver = Driver::new(course());
    let before = driver.lab().panels.side.predicted_height().unwrap();
    let row = driver.control("jump_speed");
    driver.drag(&[0.0, 15.0, 30.0].map(|x| row.point() + vec2(40.0 + x, 10.0)));
    let predicted = driver.lab().panels.side.predicted_height().unwrap();
    let speed = driver.value("jump_speed");
    assert!(predicted > before + 2.0, "{before} to {predicted}");
    driver.hold(Space, 1.2);
    assert!(driver.status().contains(&format!("jumped {predicted:.3}")), "{}", driver.status());
    driver.assert_plays_true();

    driver.tap(&[LeftControl, S]);
    driver.enter("springy");
    let saved = std::fs::read_to_string(driver.home().join("presets/springy.tuning")).unwrap();
    assert_eq!(saved, format!("jump_speed = {speed}\n"));
    let mut driver = driver.reopen(|_| course());
    driver.tap(&[PageDown]);
    driver.click("springy");
    driver.wait(0.1);
    assert_eq!(driver.value("jump_speed"), speed);
}

#[test]
fn every_parameter_can_be_found_changed_and_reset() {
    let mut driver = Driver::new(course());
    for id in Id::all() {
        let usual = driver.value(id.name);
        match id.kind {
            Kind::Switch | Kind::Choice(_) => {
                driver.tap(&[LeftControl, F]);
                driver.enter(id.name);
                driver.click(id.name);
            }
            Kind::Color => driver.type_value(id.name, "#102030"),
            _ => driver.type_value(
                id.name,
                &format!("{} {}", if usual == id.range.1 { 0.0 } else { id.range.1 }, id.unit),
            ),
        }
        driver.hold(Space, 0.05);
        assert_ne!(driver.value(id.name), usual, "{}", id.name);
        driver.click(&format!("Reset {}", id.name));
        driver.wait(0.05);
        assert_eq!(driver.value(id.name), usual, "{}", id.name);
    }
    driver.assert_plays_true();
}

#[test]
fn a_bad_typed_value_is_explained_and_typing_does_not_play() {
    let mut driver = Driver::new(course());
    let start = driver.lab().model.playhead().game().state.player;
    driver.type_value("gravity", "9000");
    assert!(driver.notices().contains("use a value from 0 to 2000"));
    driver.tap(&[LeftControl, F]);
    driver.hold(D, 0.3);
    driver.tap(&[P]);
    assert_eq!(
        (driver.value("gravity"), driver.lab().model.playhead().game().state.player.x),
        (78.0, start.x)
    );
    assert!(!driver.lab().model.playhead().paused);
}

#[test]
fn the_keys_alone_can_work_the_panel() {
    let mut driver = Driver::new(course());
    driver.tap(&[Enter]);
    for _ in 0..40 {
        if driver.app.widgets.focused() != Some("gravity") {
            driver.tap(&[Tab]);
        }
    }
    driver.tap(&[Right]);
    driver.tap(&[Escape]);
    driver.hold(Right, 0.2);
    assert_eq!(driver.value("gravity"), 79.0);
    assert!(driver.lab().model.playhead().game().state.player.vx > 0 && driver.lab().dialog.is_none());
}

#[test]
fn undo_takes_back_a_whole_drag_and_a_loaded_preset() {
    let mut driver = Driver::new(course());
    let row = driver.control("gravity");
    driver.drag(&[0.0, 5.0, 10.0, 20.0].map(|x| row.point() + vec2(40.0 + x, 10.0)));
    let dragged = driver.value("gravity");
    driver.tap(&[PageDown]);
    driver.click("heavy");
    for expected in [dragged, 78.0] {
        driver.tap(&[LeftControl, Z]);
        assert_eq!(driver.value("gravity"), expected);
    }
}

#[test]
fn a_tuning_file_is_followed_and_saved_with_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("moon.tuning");
    std::fs::write(&path, "gravity = 30 # low\n").unwrap();
    let game = room().retuned(Preset::parse("gravity = 30").unwrap().tuning());
    let mut driver = Driver::new(Route::lab(
        LabSubject::Level(game),
        Files { preset: Some(path.clone()), ..Files::default() },
    ));
    driver.type_value("run_speed", "9");
    std::fs::write(&path, "# The moon\ngravty = 20 # low\n").unwrap();
    driver.wait_for("errors");
    driver.tap(&[LeftControl, S]);
    assert!(driver.notices().contains("Not saved") && driver.value("gravity") == 30.0);
    std::fs::write(&path, "# The moon\ngravity = 20 # low\n").unwrap();
    driver.wait(0.3);
    assert_eq!([driver.value("gravity"), driver.value("run_speed")], [20.0, 9.0]);
    driver.type_value("gravity", "25");
    driver.tap(&[LeftControl, S]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "# The moon\ngravity = 25 # low\nrun_speed = 9\n");
}

#[test]
fn a_dropped_tuning_is_imported_and_exported_and_unsaved_work_is_kept() {
    let mut driver = Driver::new(course());
    driver.drop_file("quick.tuning", "; Quick\nrun_speed = 20\n");
    driver.type_value("run_speed", "21");
    driver.tap(&[PageDown]);
    driver.click("Export");
    driver.app.save();
    for file in ["exports/quick.tuning", "presets/last unsaved A.tuning"] {
        assert_eq!(std::fs::read_to_string(driver.home().join(file)).unwrap(), "; Quick\nrun_speed = 21\n");
    }
}

#[test]
fn one_key_swaps_the_tunings_and_another_runs_both() {
    let mut driver = Driver::new(course());
    driver.tap(&[B]);
    assert_eq!(*driver.lab().model.playhead().game().tuning(), Preset::built_in("floaty").unwrap().tuning());
    driver.tap(&[G]);
    driver.hold(Right, 0.5);
    let playhead = driver.lab().model.playhead();
    let twin = playhead.timeline.twin().unwrap();
    assert!(*twin.tuning() == Tuning::default() && twin.state.player.x > playhead.game().state.player.x);
    driver.assert_plays_true();
}

#[test]
fn steps_go_one_tick_each_way_with_what_is_held() {
    let mut driver = Driver::new(course());
    driver.hold(Right, 0.3);
    driver.tap(&[P]);
    let start = driver.lab().model.playhead().game().state.clone();
    driver.tap(&[X]);
    driver.tap(&[Space, Period]);
    let state = driver.lab().model.playhead().game().state.clone();
    assert_eq!((state.tick, state.player.stance()), (start.tick + 1, Stance::Jump));
    for (key, expected) in [(Comma, &start), (Period, &state), (Comma, &start)] {
        driver.tap(&[key]);
        assert_eq!(driver.lab().model.playhead().game().state, *expected);
    }
    driver.click("Dash");
    driver.tap(&[Period]);
    driver.assert_plays_true();
}

#[test]
fn a_rewind_cuts_the_recording_back_and_keeps_the_tuning() {
    let mut driver = Driver::new(course());
    driver.hold(Right, 1.0);
    driver.type_value("gravity", "50");
    let end = driver.lab().model.playhead().end();
    driver.hold(Q, 0.4);
    driver.tap(&[Space]);
    assert!(
        driver.lab().model.playhead().end() < end - 80 && driver.lab().model.playhead().mode == Mode::Live
    );
    assert_eq!(driver.value("gravity"), 50.0);
    driver.assert_plays_true();
}

#[test]
fn a_saved_state_comes_back_and_slow_motion_runs_a_fifth_of_the_ticks() {
    let mut driver = Driver::new(course());
    driver.hold(Right, 0.3);
    driver.tap(&[P]);
    driver.tap(&[Key2]);
    let saved = driver.lab().model.playhead().game().state.clone();
    driver.tap(&[M]);
    driver.tap(&[P]);
    let tick = driver.lab().model.playhead().tick();
    driver.wait(1.0);
    assert_eq!(driver.lab().model.playhead().tick(), tick + 24);
    driver.tap(&[P]);
    driver.tap(&[Key2]);
    assert_eq!(driver.lab().model.playhead().game().state, saved);
    for (key, expected) in [(Minus, 0.1), (Equal, 4.0)] {
        (0..9).for_each(|_| driver.tap(&[key]));
        assert_eq!(driver.lab().model.playhead().speed(), expected);
    }
}

#[test]
fn one_key_opens_it_over_a_room_and_the_run_comes_back_as_practice() {
    let mut driver = Driver::new(playing(room()));
    driver.hold(Right, 0.5);
    assert_eq!(driver.session().attempt.standing(), Standing::Record);
    driver.tap(&[Tab]);
    driver.tap(&[M]);
    driver.type_value("run_speed", "20");
    driver.tap(&[RightBracket]);
    driver.click("Go to the test course");
    driver.click("Heights");
    driver.wait_for("at Heights");
    driver.tap(&[Tab]);
    let run = driver.session();
    assert!(
        run.attempt.standing() == Standing::Practice
            && run.presenter.clock.speed == 1.0
            && run.game().level.name == "Hall"
    );
    assert_eq!(run.game().tuning().changes_from(&Tuning::default()), ["run_speed=20".parse().unwrap()]);
}

#[test]
fn only_the_tide_station_has_a_tide() {
    let mut driver = Driver::new(playing(room()));
    driver.tap(&[Tab]);
    driver.tap(&[RightBracket]);
    driver.click("Go to the test course");
    for (key, has_tide) in [(LeftBracket, false), (LeftBracket, true), (RightBracket, false)] {
        driver.tap(&[key]);
        let model = &driver.lab().model;
        let (course, index) = model.station().unwrap();
        assert_eq!(course.stations[index].name == "Tide", has_tide);
        assert_eq!(model.playhead().game().level.tide.is_some(), has_tide);
    }
}

#[test]
fn watch_scrubs_reloads_and_hands_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    std::fs::write(&path, "60,R\n@set gravity=40\n60,J").unwrap();
    let file = path.clone();
    let load = move || {
        let replay =
            Replay::parse(&blinkstep::text::read(&file)?).map_err(|problems| problems.render("run"))?;
        Ok(Playback::on(room(), replay))
    };
    let (followed, playback) = Followed::open([path.clone()], load).unwrap();
    let mut driver = Driver::new(Route::lab(
        LabSubject::Replay(playback),
        Files { replay: Some(followed), ..Files::default() },
    ));
    driver.wait_for("paused at 120 of 120");
    assert_eq!(*driver.lab().model.tunings.tuning(), *driver.lab().model.playhead().game().tuning());
    std::fs::write(&path, "60,R\n@set gravity=40\n60,J\nleap").unwrap();
    driver.wait_for("errors");
    std::fs::write(&path, "100,R\n@set gravity=40\n300,J").unwrap();
    driver.wait_for("paused at 400 of 400");
    driver.click("Timeline");
    driver.wait_for("watch: Hall; A: default *; predicts");
    assert_eq!(driver.lab().model.playhead().tick(), 200);
    driver.tap(&[Left]);
    driver.tap(&[T]);
    assert!(driver.status().starts_with("lab: ") && driver.lab().model.playhead().end() < 90);
    assert_eq!(driver.value("gravity"), 78.0);
    driver.hold(Space, 0.2);
    driver.assert_plays_true();
}

#[test]
fn a_dropped_replay_is_watched_and_a_tampered_one_names_its_second() {
    let text = Replay::record(&room(), [[Input::JUMP; 150], [Input::RIGHT; 150]].concat()).to_string();
    for (text, expected) in [(text.clone(), "hashes match"), (text.replace("150,R", "150,L"), "at second 2")]
    {
        let mut driver = Driver::new(playing(room()));
        driver.drop_file("run.replay", &text);
        assert!(
            driver.status().starts_with("watch") && driver.status().contains(expected),
            "{}",
            driver.status()
        );
    }
}

#[test]
fn the_right_button_places_the_player_and_a_drag_measures() {
    let mut driver = Driver::new(course());
    driver.tap(&[P]);
    driver.drag(&[vec2(300.0, 200.0), vec2(500.0, 200.0)]);
    let [from, to] = driver.lab().panels.scene.tape.unwrap();
    driver.send([Event::Button { button: MouseButton::Right, down: true }]);
    assert!(to.x > from.x + 4.0 && position(&driver.lab().model.playhead().game().state.player) == to);
}

#[test]
fn the_player_is_in_the_clear_at_any_window_size_zoom_and_corner_of_a_map() {
    let rows = format!("P{}\n{}{}E", ".".repeat(90), ".\n".repeat(60), ".".repeat(90));
    let game = Game::of(Level::parse(&rows).unwrap());
    for size in [vec2(1280.0, 720.0), vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(2560.0, 1080.0)] {
        for (cell, zoom) in [((0, 1), 0.5), ((0, 1), 6.0), ((89, 60), 1.4), ((89, 1), 3.0)] {
            let mut driver = Driver::new(Route::Title);
            let services = &mut driver.app.services;
            let subject = LabSubject::Level(game.clone());
            let mut model = Lab::new(subject, Files::default(), None, SharedSetup::default(), services).model;
            model
                .current
                .playhead
                .apply(blinkstep::sim::Command::Start(blinkstep::level::Cell::new(cell.0, cell.1)), services);
            model.view.zoom = zoom;
            let window = size / ui::scale(size);
            let layout = Layout::new(Rect::new(0.0, 0.0, window.x, window.y), model.view);
            let body = position(&model.playhead().game().state.player) - vec2(0.0, 0.7);
            let at = scene::view(layout.scene, &model).to_screen(body);
            assert!(
                crate::ui::Cut::inset(layout.scene, 15.0, 60.0).contains(at),
                "{size} {cell:?} {zoom}: {at}"
            );
        }
    }
}

#[test]
fn whatever_is_pressed_the_recording_plays_true() {
    for seed in 0..6 {
        let mut driver = Driver::new(course());
        let mut checked = 0;
        for round in 0..20 {
            driver.size = [vec2(1280.0, 720.0), vec2(390.0, 844.0), vec2(40.0, 30.0)][seed as usize % 3];
            driver.mash(seed * 100 + round, 500);
            if driver.status().starts_with("lab: ") || driver.status().starts_with("watch: ") {
                driver.assert_plays_true();
                checked += 1;
            } else {
                driver = driver.reopen(|_| course());
            }
        }
        assert!(checked > 5, "{checked} rounds with seed {seed}");
    }
}

#[test]
fn the_manual_lists_every_key() {
    for command in COMMANDS.all().filter(|command| !command.keys.is_empty()) {
        let row = format!("| `{}` | {} |", command.keys, command.help);
        assert!(include_str!("../../../docs/lab.md").contains(&row), "{row}");
    }
}

#[test]
fn watching_ones_own_run_does_not_lose_the_tuning() {
    let mut driver = Driver::new(course());
    driver.hold(Right, 0.5);
    driver.type_value("gravity", "50");
    driver.tap(&[V]);
    assert_eq!(driver.value("gravity"), 78.0);
    driver.tap(&[T]);
    assert_eq!(driver.value("gravity"), 50.0);
    driver.assert_plays_true();
}
