use std::cell::{Cell, RefCell};

use super::*;
use crate::anim::{Clips, Shake};
use crate::controls::{Action, Control};
use crate::level::Level;
use crate::random::Random;
use crate::replay::{Playback, Replay};

use crate::sim::{Game, Input, ONE};
use crate::tuning::{Id, Tuning};

const MAIN: &str = "progress.ron";

#[derive(Default)]
struct Memory {
    entries: RefCell<BTreeMap<String, String>>,
    full: Cell<bool>,
}

impl Store for Memory {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        match self.entries.borrow().get(name).cloned() {
            Some(text) if text == "forbidden" => Err("it is forbidden".into()),
            text => Ok(text.map(String::into_bytes)),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        if self.full.get() {
            return Err("it is full".into());
        }
        self.entries.borrow_mut().insert(name.into(), String::from_utf8(bytes.into()).unwrap());
        Ok(())
    }

    fn place(&self, name: &str) -> String {
        name.into()
    }
}

impl Memory {
    fn played() -> Self {
        let memory = Self::default();
        assert!(store(&memory, &[finished("a", 500, false), Change::Died("a".into())]).written);
        memory
    }

    fn holds(&self, text: &str) -> bool {
        self.entries.borrow().values().any(|entry| entry == text)
    }
}

fn finished(room: &'static str, ticks: u32, assisted: bool) -> Change {
    Change::Finished { room: room.into(), ticks, gems: 1, assisted }
}

fn run() -> (Game, Replay) {
    let game = Game::of(
        Level::read("....................\n....................\nP..................E\n####################")
            .0,
    );
    let moves = [(30, Input::RIGHT), (10, Input::JUMP), (20, Input::DASH), (400, Input::RIGHT)];
    let replay = Replay::record(&game, moves.into_iter().flat_map(|(ticks, input)| vec![input; ticks]));
    (game, replay)
}

#[test]
fn two_windows_add_to_each_other_and_assisted_times_stay_apart() {
    let memory = Memory::played();
    let quiet = Settings { ghost: false, ..Settings::default() };
    let timed = Settings { timer: true, ..Settings::default() };
    store(&memory, &[Change::Died("a".into()), finished("a", 600, false), finished("a", 100, true)]);
    store(&memory, &quiet.changes_from(&Settings::default()));
    store(&memory, &timed.changes_from(&Settings::default()));
    let save = store(&memory, &[Change::Died("a".into()), Change::Skipped("b".into())]).save;
    assert_eq!(
        save.record("a"),
        Record { gems: 1, deaths: 3, skipped: false, best: Some(500), assisted_best: Some(100) }
    );
    assert!(save.progress("b", || "b").is_passed() && !save.progress("b", || "b").cleared);
    assert_eq!(save.settings(), Settings { timer: true, ..quiet });
}

#[test]
fn every_truncated_save_is_kept_aside_and_the_last_good_one_is_used() {
    let whole = Memory::played().entries.borrow()[MAIN].clone();
    for length in 0..whole.trim_end().len() {
        let memory = Memory::played();
        memory.write(MAIN, &whole.as_bytes()[..length]).unwrap();
        let stored = store(&memory, &[]);
        assert_eq!(stored.save.record("a").best, Some(500));
        assert!(stored.notices[0].contains("damaged-"), "{length}");
        assert!(
            store(&memory, &[Change::Died("a".into())]).notices.is_empty() && memory.holds(&whole[..length])
        );
    }
}

#[test]
fn a_newer_or_unreadable_save_is_never_overwritten_and_play_is_still_saved() {
    for (text, cause) in [("( version: 2, shape: [] )", "newer"), ("forbidden", "forbidden")] {
        let memory = Memory::played();
        memory.write(MAIN, text.as_bytes()).unwrap();
        assert!(store(&memory, &[Change::Died("a".into())]).notices[0].contains(cause));
        assert_eq!(store(&memory, &[]).save.record("a").deaths, 2);
        assert_eq!(memory.entries.borrow()[MAIN], text);
    }
}

#[test]
fn full_storage_gives_a_notice_and_takes_nothing() {
    let memory = Memory::played();
    memory.full.set(true);
    let stored = store(&memory, &[Change::Died("a".into())]);
    assert!(!stored.written && stored.notices[0].contains("it is full"));
    assert_eq!(stored.save.record("a").deaths, 1);
}

#[test]
fn an_export_carries_everything_and_importing_twice_changes_nothing() {
    let room = "a";
    let ghost = Ghost::of(run().1).unwrap();
    let here = Memory::played();
    let there = Memory::default();
    let save =
        store(&here, &[Change::Ghost(room.into(), ghost.clone()), Change::Ran { score: 7, day: Some(3) }])
            .save;
    let typed = format!("\u{feff}{}", with_ghosts(&here, &save).text().replace('\n', "\r\n"));
    let import = Change::Import(Save::parse(&typed).unwrap().into());
    assert_eq!(store(&there, &[import.clone(), import]).save, save);
    assert_eq!(load_ghost(&there, room), Some(ghost));
}

#[test]
fn the_daily_best_is_of_the_latest_day() {
    let mut save = Save::default();
    for (score, day) in [(90, Some(4)), (30, Some(5)), (20, Some(5)), (60, None)] {
        save.apply(&Change::Ran { score, day });
    }
    assert_eq!((save.runner.best, save.runner.daily(5), save.runner.daily(6)), (90, 30, 0));
}

#[test]
fn a_daily_score_from_a_clock_that_was_ahead_neither_blocks_nor_displaces_todays() {
    let ran = |day, score| Change::Ran { score, day: Some(day) };
    let ahead = store(&Memory::default(), &[ran(9, 500)]).save;
    for changes in [[ran(9, 500), ran(5, 30)], [ran(5, 30), Change::Import(ahead.into())]] {
        let memory = Memory::default();
        store(&memory, &changes);
        store(&memory, &[ran(5, 20)]);
        let scores = store(&memory, &[]).save.runner;
        assert_eq!([scores.daily(5), scores.daily(6), scores.daily(9)], [30, 0, 500]);
    }
}

#[test]
fn settings_survive_storage_and_nonsense_gives_the_default() {
    let mut settings = Settings { high_contrast: true, ..Settings::default() };
    settings.volumes.music = 0.35;
    settings.comfort.shake = Shake::Half;
    settings.assists.dashes = Dashes::Extra;
    for key in ["Q", ":", "É"] {
        settings.bindings.assign(Control::named(key), Action::Left);
    }
    settings.bindings.legends.extend([
        ("Key2".into(), "É".into()),
        ("Equal".into(), "=".into()),
        ("Key3".into(), "\"".into()),
    ]);
    let memory = Memory::default();
    store(&memory, &settings.changes_from(&Settings::default()));
    assert_eq!(store(&memory, &[]).save.settings(), settings);
    let nonsense = ["bindings", "speed", "shake"].map(|name| Change::Setting(name.into(), "jump=NaN".into()));
    assert_eq!(store(&Memory::default(), &nonsense).save.settings(), Settings::default());
}

#[test]
fn each_assist_changes_its_parameter() {
    let assists = Assists { dashes: Dashes::Extra, invincible: true, ledge_guard: true, speed: 1.0 };
    let changed = |assists: Assists| {
        let changes = assists.on(&Tuning::default()).changes_from(&Tuning::default());
        changes.iter().map(|it| format!("{}={}", it.id().name, it.id().show(it.value()))).collect::<Vec<_>>()
    };
    assert_eq!(changed(assists), ["ledge_guard=true", "air_dashes=2", "invincible=true"]);
    assert_eq!(
        changed(Assists { dashes: Dashes::Unlimited, ..Assists::default() }),
        ["air_dashes=unlimited"]
    );
}

#[test]
fn a_ghost_retraces_its_run_under_other_physics() {
    let (game, replay) = run();
    let heavy = game.retuned(Tuning::default().with(&[Id::named("gravity").unwrap().set("200").unwrap()]));
    let mut rival = GhostPlayback::new(&Ghost::of(replay.clone()).unwrap(), Clips::built_in(), &heavy);
    let mut playback = Playback::on(game, replay);
    while playback.tick(&mut ()).is_some() {
        rival.follow(playback.game.state.tick);
        let ghost = rival.player();
        let player = playback.game.state.player;
        assert!((ghost.x - player.x).abs() + (ghost.y - player.y).abs() < ONE / 3);
    }
    rival.follow(0);
    assert_eq!(rival.player().x, ONE / 2);
}

#[test]
fn a_mangled_export_never_panics() {
    let (game, replay) = run();
    let mut random = Random::new(3);
    let mut save = store(
        &Memory::played(),
        &Settings { timer: true, ..Settings::default() }.changes_from(&Settings::default()),
    )
    .save;
    save.ghosts.insert("a".into(), Ghost::of(replay).unwrap());
    for _ in 0..1500 {
        let mut text = save.text();
        let at = random.below(text.len());
        text.replace_range(
            at..=at,
            ["", "\"", "\\", "é", "-", "2147483647", " 999999999 ", "(", "/*", "{", "\\u{"][random.below(11)],
        );
        for ghost in Save::parse(&text).iter().flat_map(|save| save.ghosts.values()) {
            let mut rival = GhostPlayback::new(ghost, Clips::built_in(), &game);
            (0..4).for_each(|step| rival.follow(step * 60));
        }
    }
}
