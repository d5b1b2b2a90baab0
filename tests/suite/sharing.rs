//! `share`, and codes and links wherever a level is named.

use crate::commands::Shell;

const ROOM: &str = "name: Hop\n; mine\n\n..........\n..........\nP........E\n##########\n";

fn shell() -> Shell {
    Shell::with(&[
        ("hop.txt", ROOM),
        ("run.replay", "300,R\n"),
        ("short.replay", "3,R\n"),
        ("bad.txt", "P?E"),
    ])
}

#[test]
fn a_code_a_link_and_a_file_that_holds_one_play_as_the_level_did_with_its_tuning() {
    let shell = shell();
    let tuned = "--preset floaty --set run_speed=7";
    let played = |level: &str| shell.out(&format!("replay run.replay --json --level {level}"), 0);
    let code = shell.out(&format!("share hop.txt {tuned}"), 0);
    let link = shell.out(&format!("share {code} --link https://example.org/game/#old"), 0);
    assert_eq!(link, format!("https://example.org/game/#{code}"));
    shell.write("code.txt", &code);
    for level in [&code, &link, "code.txt"] {
        assert_eq!(played(level), played(&format!("hop.txt {tuned}")));
    }
    assert_ne!(played(&code), played("hop.txt"));
}

#[test]
fn a_run_goes_along_only_if_it_finishes() {
    let shell = shell();
    let code = shell.out("share hop.txt --replay run.replay", 0);
    assert_eq!(blinkstep::share::unpack(&code).unwrap().run.unwrap().ticks(), 300);
    assert_eq!(shell.out(&format!("share {code}"), 0), code);
    shell.refuses("share hop.txt --replay short.replay", "does not reach the exit");
}

#[test]
fn what_cannot_be_opened_is_explained_before_any_window() {
    let shell = shell();
    let code = shell.out("share hop.txt", 0);
    for command in ["play", "edit", "solve", "share"] {
        shell.refuses(&format!("{command} {}", &code[..40]), "cut off");
        shell.refuses(&format!("{command} bad.txt"), "bad.txt:1:2:");
    }
    shell.refuses("play https://example.org/game/", "no share code");
    shell.refuses("edit frist-light", "did you mean `first-light`");
    shell.refuses("edit missing/room.txt", "no such folder");
}
