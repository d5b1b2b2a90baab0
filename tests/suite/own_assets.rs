//! Levels that name a maker's own theme, music and preset.

use blinkstep::assets::{Assets, Name};
use blinkstep::level::Level;
use blinkstep::level::edit::Document;
use blinkstep::tuning::Preset;

use crate::commands::Shell;

const FEEL: &str = "gravity = 30\nair_jumps = 1\n";
const THEME: &str = "base = garden\n";
const SONG: &str = "[one]\nsine\n| 1 |\n";
const GRID: &str = "\n......\nP....E\n##..##\n";

fn game_assets() -> Assets {
    Assets::default().with_files([
        ("presets/wet.tuning", FEEL),
        ("presets/broken.tuning", "\ngravty = 3"),
        ("themes/pond.theme", THEME),
        ("sounds/reeds.music", SONG),
    ])
}

#[test]
fn a_name_that_the_assets_lack_is_an_error_with_the_likely_fix() {
    for (line, message) in [
        ("theme: pnod", "did you mean `pond`?"),
        ("music: reed", "did you mean `reeds`?"),
        ("preset: wt", "did you mean `wet`?"),
        ("theme: ../themes/pond", "unknown theme"),
        ("preset: broken", "presets/broken.tuning:2:1: unknown"),
    ] {
        let problems = Level::parse_with(&format!("{line}\n{GRID}"), &game_assets()).unwrap_err();
        assert!(problems.len() == 1 && problems[0].message.contains(message), "{problems:?}");
    }
    assert!(Level::parse(&format!("theme: pond\n{GRID}")).is_err());
}

#[test]
fn a_games_default_preset_is_for_the_rooms_that_name_none() {
    let assets = game_assets().with_default_preset(Name::of("wet"));
    for (header, feel) in
        [("", FEEL), ("gravity: 40", "gravity = 40\nair_jumps = 1"), ("preset: default", "")]
    {
        let source = format!("{header}\n{GRID}");
        let level = Level::parse_with(&source, &assets).unwrap();
        let wanted = Preset::parse(feel).unwrap().tuning();
        assert_eq!(level.tuning(), wanted, "{header}");
        assert_eq!(Level::parse(&level.to_string()).unwrap().tuning(), wanted, "{header}");

        // The editor keeps the feel, and does not write it into the file.
        let mut document = Document::open_with(&source, &assets).unwrap();
        document.set_key("theme", "pond").unwrap();
        assert_eq!(document.level().tuning(), wanted, "{header}");
        assert!(!document.text().contains("air_jumps"));
    }
}

#[test]
fn a_recording_and_a_share_code_play_without_the_makers_files() {
    let shell = Shell::with(&[("room.txt", &format!("theme: Pond\nmusic: reeds\npreset: wet\n{GRID}"))]);
    for folder in ["mine/presets", "mine/themes", "mine/sounds"] {
        std::fs::create_dir_all(shell.path().join(folder)).unwrap();
    }
    shell.write("mine/presets/wet.tuning", FEEL);
    shell.write("mine/themes/pond.theme", &format!("{THEME}music = reeds"));
    shell.write("mine/sounds/reeds.music", SONG);
    shell.refuses("solve room.txt", "unknown theme `Pond`");
    shell.out("check room.txt mine --assets mine", 0);
    shell.out("check mine", 0);
    shell.out("solve room.txt --assets mine -o run.replay", 0);
    shell.out("replay run.replay", 0);
    shell.out("check run.replay", 0);
    let code = shell.out("share room.txt --assets mine --replay run.replay", 0);
    let shared = blinkstep::share::unpack(code.trim()).unwrap();
    assert_eq!((shared.level.tuning(), shared.other_rules), (Preset::parse(FEEL).unwrap().tuning(), false));
    shell.out(&format!("shot {} --size 32x18 -o out.png", code.trim()), 0);
}
