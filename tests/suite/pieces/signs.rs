//! Signs and false walls, neither of which changes how the player moves.

use blinkstep::level::{Cell, Level, Sign};
use blinkstep::lint;

use crate::scene::{level, play};

const SIGNED: &str = "sign1: Mind the gap: it is deep.\nSIGN2 = Odile | Lovely night.\n\
                      ............A...\nP.....A........E\n################";

#[test]
fn lines_go_to_signs_from_left_to_right_and_survive_being_written() {
    let level = level(SIGNED);
    let sign =
        |speaker: Option<&str>, text: &str| Sign { speaker: speaker.map(String::from), text: text.into() };
    let expected = [
        (Cell::new(6, 1), sign(None, "Mind the gap: it is deep.")),
        (Cell::new(12, 0), sign(Some("Odile"), "Lovely night.")),
    ];
    assert_eq!(level.placed_signs(), expected);
    assert_eq!(Level::parse(&level.to_string()).unwrap(), level);
}

#[test]
fn each_speaks_once_as_the_player_comes_near_and_play_goes_on() {
    let scene = play(SIGNED, "140,R");
    assert_eq!(scene.when("sign").len(), 2);
    assert_eq!(scene.end().state.hash(), play(&SIGNED.replace('A', "."), "140,R").end().state.hash());
}

#[test]
fn a_false_wall_is_air_and_is_found_once() {
    let room = "...HHH..H...\nP..HHH..H...\n############";
    let scene = play(room, "110,R 110,L");
    assert_eq!(scene.when("reveal").len(), 2);
    assert_eq!(scene[110].player, play(&room.replace('H', "."), "110,R")[110].player);
}

#[test]
fn check_names_a_piece_that_cannot_work() {
    let cases = [
        ("", ".A.", "has no line"),
        ("sign1: Hello", "...", "no sign to show it"),
        ("", ".D.", "has no key"),
        ("", ".N.", "drone has no rail"),
        ("", ".T.", "never fires"),
        ("", ".9.", "hangs from nothing"),
    ];
    for (header, row, message) in cases {
        let problems = lint::check(&format!("{header}\n...\n{row}\n...\n...\nP.E\n###"));
        assert!(problems.len() == 1 && problems[0].message.contains(message), "{}", problems.render(row));
    }
    assert!(lint::check(SIGNED).is_empty());
    assert!(
        lint::check(&format!("sign1: {}\nPAE\n###", "a".repeat(201)))[0].message.contains("200 characters")
    );
}

#[test]
fn a_note_among_the_rows_is_not_read_as_tiles() {
    let problems = Level::parse("P..E\n####\n\nHave fun\n").unwrap_err();
    assert!(problems[0].message.contains("start a comment"), "{}", problems.render("level"));
    assert!(Level::parse("........\np k  d e\n########").is_ok());
}

#[test]
fn a_shot_shows_the_line_of_a_sign_that_is_near() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |line: &str, row: &str| {
        let [level, out] = ["room.txt", "room.png"].map(|name| folder.path().join(name));
        std::fs::write(&level, format!("sign1: {line}\n..........\n{row}\n##########")).unwrap();
        let mut shot = std::process::Command::new(env!("CARGO_BIN_EXE_blinkstep"));
        assert!(
            shot.arg("shot")
                .arg(&level)
                .args(["--size", "320x180", "-o"])
                .arg(&out)
                .output()
                .unwrap()
                .status
                .success()
        );
        std::fs::read(out).unwrap()
    };
    assert_ne!(picture("Yes", "P.A......E"), picture("No", "P.A......E"));
    assert_eq!(picture("Yes", "P......A.E"), picture("No", "P......A.E"));
}
