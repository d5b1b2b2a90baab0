//! `blinkstep review`

use super::{SLOT, course};
use crate::commands::{ROOM, Shell};

const OVER_PIT: &str = "needs: dash\n\n............\n.....C......\n.P.........E\n####....####\n####....####";

#[test]
fn a_sound_room_passes() {
    let ran = Shell::with(&[("flat.txt", &course(".P....E.", "########"))]).run("review flat.txt --json");
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let all = |figure| format!(r#"{{"novice":{figure},"practised":{figure},"expert":{figure}}}"#);
    let lists = r#""traps":[],"needs":[],"broken_needs":[],"optional":[],"unused":[]"#;
    let figures =
        format!(r#""clear_rate":{},"deaths_to_clear":{},"deaths":[],"rating":1.0"#, all("1.0"), all("0.0"));
    assert_eq!(ran.out, format!("{{\"beatable\":true,\"complete\":true,{lists},{figures}}}\n"));
}

#[test]
fn faults_are_told_drawn_and_written_as_replays() {
    let shell = Shell::with(&[("pit.txt", OVER_PIT)]);
    let ran = shell.run("review pit.txt -o pit.png --routes routes");
    assert_eq!(ran.status, 1);
    assert!(ran.out.starts_with("Beatable, but it has 1 trap and 1 shortcut."), "{}", ran.out);
    assert!(std::fs::read(shell.path().join("pit.png")).unwrap().starts_with(b"\x89PNG"));
    for name in ["route", "without-dash", "checkpoint-5-1"] {
        assert_eq!(shell.run(&format!("replay routes/{name}.replay")).status, 0, "{name}");
    }
    let json = shell.run("review pit.txt --json").out;
    assert!(json.contains(
        r#""traps":[{"column":5,"row":1,"kind":"checkpoint"}],"needs":[],"broken_needs":["dash"]"#
    ));
}

#[test]
fn unbeatable_is_said_only_with_proof() {
    let high = format!("E.\n{}PL\n##", "..\n".repeat(16));
    let shell = Shell::with(&[("slot.txt", &SLOT.replace(".P.", "LP.")), ("high.txt", &high)]);
    for (line, start) in [
        ("slot.txt", r#"{"beatable":false,"complete":true,"#),
        ("high.txt --set allow_jump=false --set allow_dash=false", r#"{"beatable":null,"complete":true,"#),
    ] {
        let ran = shell.run(&format!("review {line} --json"));
        assert!(
            ran.status == 1 && ran.out.starts_with(start) && ran.out.contains(r#""rating":null"#),
            "{}",
            ran.out
        );
    }
}

#[test]
fn a_folder_is_reviewed_in_natural_order() {
    let shell = Shell::with(&[]);
    std::fs::create_dir_all(shell.path().join("game/3 caves")).unwrap();
    let names = ["2.txt", "3 caves/room 9.txt", "3 caves/Room 10.txt", "10.txt"];
    names.iter().for_each(|name| shell.write(&format!("game/{name}"), ROOM));
    let ran = shell.run("review game --json");
    let files = ran.out.split(r#"{"file":""#).skip(1).filter_map(|room| room.split('"').next());
    assert_eq!(files.map(|file| file.replace("\\\\", "/")).collect::<Vec<_>>(), names);
    assert!(ran.status == 0 && ran.out.starts_with(r#"{"rooms":["#));

    shell.write("game/4.txt", OVER_PIT);
    let ran = shell.run("review game");
    assert!(ran.status == 1 && ran.out.ends_with("4 of 5 rooms passed.\n"), "{}", ran.out);
}

#[test]
fn what_cannot_be_done_is_refused() {
    let shell = Shell::with(&[("room.txt", ROOM), ("notes.png", "notes")]);
    std::fs::create_dir(shell.path().join("empty")).unwrap();
    for (line, words) in [
        ("empty", "holds no level"),
        (". -o all.png", "not a game"),
        ("room.txt -o room.gif", "must end in .png"),
        ("room.txt -o notes.png", "would overwrite"),
    ] {
        let ran = shell.run(&format!("review {line}"));
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(words), "{line}: {}", ran.err);
    }
}
