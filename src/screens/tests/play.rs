//! A room in play.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use blinkstep::assets::{Assets, Kind};
use blinkstep::campaign::Campaign;
use blinkstep::controls::{Action, Button, Control, Controls, PadEvent, Rebinding};
use blinkstep::level::{Level, ThemeName};
use blinkstep::replay::{Playback, Replay, Verdict};
use blinkstep::save::Change;
use blinkstep::sim::{Game, State};
use blinkstep::sound::{Cue, Sound};
use blinkstep::tuning::{Overrides, Preset};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::vec2;

use super::driver::{self, Driver, game};
use crate::app::documents::{Followed, RecordFile};
use crate::app::input::subframes::Subframes;
use crate::app::route::{Files, LevelToPlay};
use crate::app::{Event, Frame, Route, hud};
use crate::ui::Piece;

const ROOM: &str =
    "name: Flat\n\n....................\n....................\n.P....C............E\n####################";

fn playing(text: &str) -> Driver {
    Driver::new(driver::playing(game(text)))
}

fn state(driver: &Driver) -> State {
    driver.session().game().state.clone()
}

fn run_right(driver: &mut Driver, seconds: f64) {
    driver.key(KeyCode::Right, true);
    driver.wait(seconds);
    driver.key(KeyCode::Right, false);
    driver.wait(0.2);
}

fn replayed(replay: Replay) -> Playback {
    let mut playback = Playback::new(replay, None, &Overrides::default()).unwrap();
    playback.finish();
    assert_eq!(playback.verdict, Verdict::Matches);
    playback
}

fn replay_in(path: &Path) -> Playback {
    replayed(Replay::parse(&fs::read_to_string(path).unwrap()).unwrap())
}

/// `play room.txt --preset feel.tuning --record run.replay`, and those three paths.
fn playing_files() -> (Driver, [PathBuf; 3]) {
    let home = tempfile::tempdir().unwrap();
    let paths = ["room.txt", "feel.tuning", "run.replay"].map(|name| home.path().join(name));
    let [room, feel, record] = paths.clone();
    fs::write(&room, ROOM).unwrap();
    fs::write(&feel, "gravity = 70").unwrap();
    let (followed, game) = Followed::open([room.clone(), feel.clone()], move || {
        let level = Level::parse(&fs::read_to_string(&room).unwrap()).map_err(|it| it.render("room.txt"))?;
        Ok(Game::new(level, Preset::parse(&fs::read_to_string(&feel).unwrap()).unwrap().tuning()))
    })
    .unwrap();
    let files = Files { level: Some(followed), record: Some(RecordFile::new(record)), ..Files::default() };
    (
        Driver::open(Rc::new(home), Assets::default(), |_| {
            LevelToPlay { files, ..LevelToPlay::new(game) }.into()
        }),
        paths,
    )
}

#[test]
fn each_built_in_route_finishes_its_room_through_the_keyboard() {
    for room in Campaign::built_in().entries.iter().take(8) {
        let Some(route) = room.route() else { continue };
        let mut driver = playing(Campaign::built_in().text(room));
        driver.play(route);
        assert!(state(&driver).finished, "{}", room.name);
    }
    let mut driver = playing(ROOM);
    let route = Replay::parse("20,R\n30,R,J\n1,R,X\n200,R").unwrap();
    driver.play(&route);
    let expected = replayed(Replay::record(&game(ROOM), route.inputs())).game.state.hash();
    driver.wait_for(&format!("hash {expected:016x}"));
}

#[test]
fn the_exit_leads_to_the_next_room_with_the_held_key_still_working() {
    let [first, second, ..] = &Campaign::built_in().entries[..] else { panic!("there are rooms") };
    let mut driver = Driver::new(Route::Campaign { entry: 0, onward: true });
    driver.play(first.route().unwrap());
    driver.key(KeyCode::D, true);
    driver.wait_for(&second.level.name);
    assert_eq!(state(&driver).tick, 0);
    driver.wait(0.1);
    assert!(state(&driver).player.vx > 0);
}

#[test]
fn a_pause_stops_time_and_the_key_that_ends_it_does_not_jump() {
    let mut driver = playing(ROOM);
    driver.wait(0.5);
    let before = state(&driver).tick;
    driver.tap(&[KeyCode::Escape]);
    driver.wait(1.0);
    assert!(driver.status().starts_with("pause"));
    assert!(driver.app.frame_rate().is_some_and(|rate| rate < 15.0), "a pause idles");
    driver.key(KeyCode::Space, true);
    assert_eq!(state(&driver).tick, before);
    driver.wait(0.1);
    assert!(state(&driver).player.grounded);
    assert_eq!(driver.app.frame_rate(), None);
}

#[test]
fn losing_focus_pauses_and_releases_every_key() {
    let mut driver = playing(ROOM);
    driver.key(KeyCode::Right, true);
    driver.send([Event::Focus(false)]);
    driver.send([Event::Focus(true)]);
    driver.click("Resume");
    driver.wait(0.3);
    assert_eq!(state(&driver).player.vx, 0);
}

#[test]
fn a_pad_alone_pauses_and_leaves() {
    let mut driver = playing(ROOM);
    let tap = |driver: &mut Driver, button| {
        for down in [true, false] {
            driver.send([Event::Pad(PadEvent::Button { pad: 0, button, down })]);
        }
    };
    tap(&mut driver, Button::Start);
    for y in [-1.0, 0.0] {
        driver.send([Event::Pad(PadEvent::Stick { pad: 0, x: 0.0, y })]);
    }
    assert_eq!(driver.app.widgets.focused(), Some("Leave"));
    tap(&mut driver, Button::South);
    assert!(driver.app.has_ended());
}

#[test]
fn restart_returns_to_the_checkpoint_and_held_to_the_start() {
    let mut driver = playing(ROOM);
    let start = state(&driver);
    run_right(&mut driver, 0.8);
    driver.tap(&[KeyCode::R]);
    let retried = state(&driver);
    assert_eq!((retried.player.x - start.player.x, retried.deaths), (5 * blinkstep::sim::ONE, 0));
    assert!(retried.tick > 120);
    driver.key(KeyCode::R, true);
    driver.wait(2.0);
    assert_eq!(state(&driver), start);
}

#[test]
fn a_saved_level_shows_within_a_fifth_of_a_second_and_keeps_the_player_in_place() {
    let (mut driver, [room, ..]) = playing_files();
    run_right(&mut driver, 0.8);
    let before = state(&driver);
    fs::write(&room, ROOM.replace("Flat", "Flatter")).unwrap();
    driver.wait(0.1);
    assert!(driver.status().contains("Flatter"));
    assert_eq!((state(&driver).player.x, state(&driver).checkpoint), (before.player.x, before.checkpoint));

    fs::write(&room, ROOM.replace("C............E", "#############E")).unwrap();
    driver.wait(0.1);
    assert_eq!(state(&driver).player.x, game(ROOM).state.player.x, "the place is no longer free");
}

#[test]
fn a_broken_level_shows_its_errors_over_the_last_good_one_even_while_paused() {
    let (mut driver, [room, ..]) = playing_files();
    fs::write(&room, ROOM.replace("C", "??")).unwrap();
    run_right(&mut driver, 0.2);
    assert!(driver.status().ends_with("errors") && state(&driver).player.x > game(ROOM).state.player.x);
    driver.send([Event::Focus(false)]);
    fs::write(&room, ROOM.replace("Flat", "Mended")).unwrap();
    driver.wait(0.1);
    assert!(driver.status().ends_with("play: Mended; deaths 0"), "{}", driver.status());
}

#[test]
fn a_saved_tuning_acts_at_once_and_the_recording_stays_true() {
    let (mut driver, [_, feel, record]) = playing_files();
    driver.key(KeyCode::Right, true);
    driver.wait(0.3);
    fs::write(&feel, "run_speed = 20 # faster").unwrap();
    driver.wait(0.3);
    assert_eq!(state(&driver).player.vx, 20 * blinkstep::sim::ONE);
    driver.wait_for("results");
    assert!(driver.status().contains(&format!("{:016x}", replay_in(&record).game.state.hash())));

    driver.click("Play again");
    driver.app.save();
    assert!(replay_in(&record).game.state.finished, "half a run does not replace a whole one");
}

#[test]
fn quitting_writes_the_recording() {
    let (mut driver, [.., record]) = playing_files();
    run_right(&mut driver, 0.3);
    let last = state(&driver);
    driver.tap(&[KeyCode::Escape]);
    driver.click("Leave");
    assert!(driver.app.has_ended());
    assert_eq!(replay_in(&record).game.state, last);
}

#[test]
fn a_theme_in_the_assets_folder_reloads_and_a_broken_one_leaves_the_last() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("skin");
    fs::create_dir_all(folder.join("themes")).unwrap();
    let assets = Assets::in_folder(&folder);
    let mut driver = Driver::open(Rc::new(home), assets, |_| driver::playing(game(ROOM)));
    let (_, frost) = Kind::Theme.files().find(|(name, _)| *name == "frost.theme").unwrap();
    for (text, broken) in [(frost, false), ("stone = nonsense", true)] {
        fs::write(folder.join("themes/dusk.theme"), text).unwrap();
        driver.wait(0.1);
        let skin = &driver.app.services.skin;
        assert_eq!(skin.theme(ThemeName::DUSK).colors, skin.theme(ThemeName::FROST).colors);
        assert_eq!(skin.errors.as_ref().is_some_and(|errors| errors.contains("dusk.theme:1:")), broken);
    }
}

#[test]
fn quitting_with_the_lab_open_records_what_was_played_there() {
    let (mut driver, [.., record]) = playing_files();
    driver.tap(&[KeyCode::Tab]);
    run_right(&mut driver, 0.5);
    driver.app.save();
    assert!(replay_in(&record).game.state.player.x > 5 * blinkstep::sim::ONE);
}

#[test]
fn a_jump_is_heard_in_the_frame_of_its_press() {
    let mut driver = playing(ROOM);
    driver.key(KeyCode::Space, true);
    let heard = driver.app.services.audio.heard();
    assert!(heard.iter().any(|cue| matches!(cue, Cue::Play { sound: Sound::Jump, .. })));
    assert!(heard.contains(&Cue::Music(Some(ThemeName::DUSK.0))));
}

#[test]
fn a_hint_shows_what_is_bound_on_the_device_last_used() {
    use Piece::{Key, Text};
    let mut controls = Controls::default();
    controls.bindings.unbind(&Control::named("Space"));
    let hint = "{Move}, {jump}} {{nope} {";
    let expected = [Key("Left"), Key("Right"), Text(", "), Key("C"), Text("}"), Text(" {{nope}"), Text(" {")];
    assert_eq!(hud::pieces(hint, &controls), expected);
    controls.pad(PadEvent::Button { pad: 0, button: Button::North, down: true });
    assert_eq!(hud::pieces("{dash}", &controls), [Piece::Button("X")]);
}

#[test]
fn keys_that_have_no_name_on_azerty_can_be_bound() {
    let key = |key, down| Event::Key { key, down };
    let mut driver = playing(ROOM);
    driver.send([Event::Char('é'), key(KeyCode::Unknown, true), key(KeyCode::Unknown, false)]);
    let control = driver.app.input.controls.pressed_controls()[0].clone();
    driver.app.services.saves.note(Change::Rebind(Rebinding::Assign(control, Action::Right)));
    driver.send([Event::Char('ù'), key(KeyCode::Unknown, true)]);
    assert_eq!(state(&driver).player.vx, 0);
    driver.send([Event::Char('é'), key(KeyCode::Unknown, true)]);
    assert!(state(&driver).player.vx > 0);
    driver.send([key(KeyCode::Unknown, false)]);
    assert!(!driver.app.input.controls.held(Action::Right));

    driver.key(KeyCode::Z, true);
    driver.send([Event::Char('x'), key(KeyCode::X, true), key(KeyCode::X, false)]);
    assert_eq!(
        driver.app.input.controls.prompt(Action::Grab),
        Some("Z"),
        "a quick tap does not rename a held key"
    );
}

#[test]
fn a_click_and_a_move_in_one_slow_frame_are_kept_apart() {
    let button = |down| Event::Button { button: MouseButton::Left, down };
    let events =
        vec![Event::Pointer(vec2(1.0, 1.0)), button(true), button(false), Event::Pointer(vec2(9.0, 9.0))];
    let frame = Frame { seconds: 0.05, size: vec2(10.0, 10.0), dpi: 1.0, events, unseen: false };
    let frames = Subframes::new(false).split(frame);
    let shapes: Vec<_> =
        frames.iter().map(|frame| (frame.events.len(), frame.seconds, frame.unseen)).collect();
    assert_eq!(shapes, [(2, 0.0, true), (1, 0.0, true), (1, 0.05, false)]);
}

#[test]
fn random_input_in_windows_of_any_size_leaves_a_true_recording() {
    let sizes = [vec2(1280.0, 720.0), vec2(0.0, 0.0), vec2(1.0, 4000.0), vec2(360.0, 740.0)];
    for (seed, size) in (0..12).zip(sizes.into_iter().cycle()) {
        let (mut driver, [.., record]) = playing_files();
        driver.size = size;
        driver.mash(seed, 3000);
        driver.app.save();
        replay_in(&record);
    }
}

#[test]
fn a_player_who_is_stuck_alive_is_shown_the_restart_key() {
    let mut driver = playing("..........\n......###.\nE.P.....#.\n####}}}}##");
    driver.wait(5.0);
    assert!(!driver.status().contains("stuck"));
    driver.key(KeyCode::Down, true);
    run_right(&mut driver, 2.0);
    driver.key(KeyCode::Down, false);
    driver.wait(4.0);
    assert!(driver.status().contains("stuck"));
    driver.tap(&[KeyCode::R]);
    assert!(!driver.status().contains("stuck"));
}
