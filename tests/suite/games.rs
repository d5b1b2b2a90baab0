//! The commands that take a whole game.

use std::path::Path;

use blinkstep::campaign::{Bundle, Campaign};

use crate::commands::{ROOM, Shell};

/// A starter game with a preset and a theme of its own, a README, and a browser build that only has the real page.
fn shell() -> Shell {
    let shell = Shell::with(&[]);
    assert_eq!(shell.run("new --game moth").status, 0);
    for folder in ["moth/presets", "moth/themes", "web"] {
        std::fs::create_dir(shell.path().join(folder)).unwrap();
    }
    shell.write("moth/presets/quick.tuning", "run_speed = 14");
    shell.write("moth/themes/porch.theme", "base = garden");
    shell.write("moth/about.game", "title: Moth\npreset: quick");
    shell.write("moth/4-porch.txt", &format!("theme: porch\n{ROOM}"));
    shell.write("moth/README.txt", "Moth\n\nArrow keys to move.");
    shell.write("web/index.html", include_str!("../../assets/web/index.html"));
    ["main.js", "gl.js", "blinkstep.wasm"].iter().for_each(|name| shell.write(&format!("web/{name}"), name));
    shell
}

#[test]
fn a_folder_and_its_zip_check_and_review_alike() {
    let shell = shell();
    std::fs::write(shell.path().join("moth.zip"), Bundle::open(&shell.path().join("moth")).unwrap().to_zip())
        .unwrap();
    for command in ["check", "review"] {
        let [folder, zip] = ["moth", "moth.zip"].map(|game| shell.run(&format!("{command} {game} --json")));
        assert_eq!((folder.status, &folder.out), (0, &zip.out), "{}", folder.err);
    }
    assert_eq!(shell.run("new --game moth").status, 2);
    assert_eq!(shell.read("moth/about.game"), "title: Moth\npreset: quick");
    shell.write("moth/about.game", "open porch: after kitchen");
    let ran = shell.run("check moth");
    assert!(ran.status == 1 && ran.out.contains("about.game:1:13"), "{}", ran.out);
}

#[test]
fn a_room_alone_has_its_games_theme_and_preset() {
    let shell = shell();
    let ran = shell.run("solve moth/4-porch.txt");
    assert!(ran.status == 0 && ran.out.contains("tuning: run_speed = 14"), "{}", ran.err);
}

#[test]
fn an_export_warns_of_what_is_unproven_or_broken_and_replaces_only_an_export() {
    let shell = shell();
    shell.write("moth/5-sealed.txt", "P#E\n###");
    shell.write("moth/6-broken.txt", "name: B\nP?E\n###");
    for (name, flags) in [("m.html", "--runtime web"), ("m.zip", "--runtime web"), ("m.exe", "--desktop")] {
        let command = format!("export moth -o {name} {flags}");
        for _ in 0..2 {
            let ran = shell.run(&command);
            let warned =
                ran.err.contains("5-sealed.txt is not proven") && ran.err.contains("6-broken.txt:2:2");
            assert!(ran.status == 0 && warned && ran.out.contains("Moth, 5 rooms"), "{}", ran.err);
        }
        shell.write(name, "mine");
        assert_eq!((shell.run(&command).status, shell.read(name).as_str()), (2, "mine"));
    }
    let ran = shell.run("export moth -o other.html --runtime moth");
    assert!(ran.status == 2 && ran.err.contains("browser build"), "{}", ran.err);
}
#[test]
fn every_game_in_the_repository_is_clean_and_proven() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let games = root.join("games").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for folder in games.chain([root.join("levels")]) {
        let ran = Shell::with(&[]).command("check").arg(&folder).output().unwrap();
        assert_eq!((ran.status.code(), String::from_utf8_lossy(&ran.stdout)), (Some(0), "".into()));
        let campaign = Campaign::new(Bundle::open(&folder).unwrap()).unwrap();
        assert!(campaign.entries.iter().all(|room| room.route().is_some()));
    }
}
