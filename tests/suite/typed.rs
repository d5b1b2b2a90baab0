//! Text typed on a Chinese or Japanese keyboard, or copied from a chat, reads as the plain text does.

use blinkstep::assets::Kind;
use blinkstep::level::edit::Document;
use blinkstep::level::{Cell, Grid, Level, Tile};
use blinkstep::tuning::Preset;

use crate::commands::Shell;

const LEVEL: &str = "theme: frost\n; a remark\nrun_speed = 9.5\nallow_climb: no\n\n..........\n..--..*...\nP...^....E\n####GG####\n";
const TUNING: &str = "# slow\ngravity = 60.5 ; low\ndash_style: sprint\nghost_color = #00ffee\n";
const INPUTS: &str = "; by hand\n20,R\n@set gravity=70\n10,R,J\n200,R\n";

fn wide(text: &str) -> String {
    let widen = |letter: char| match letter {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(letter as u32 + 0xfee0).unwrap(),
        _ => letter,
    };
    text.chars().map(widen).collect()
}

fn retyped(text: &str) -> [String; 6] {
    [
        wide(text),
        wide(text).replace('．', "。").replace('，', "、").replace('－', "ー"),
        format!("```\n{text}```\n"),
        format!("```text\r\n{}```", text.replace('\n', "\r\n")),
        format!("```{}```", text.trim_end()),
        format!("{text}```\n"),
    ]
}

#[test]
fn levels_tunings_replays_and_codes_play_the_same() {
    let shell = Shell::with(&[("a.txt", LEVEL), ("a.tuning", TUNING), ("a.replay", INPUTS)]);
    shell.write("code", &shell.out("share a.txt", 0));
    shell.out("solve a.txt -o solved.replay", 0);
    let all = "replay a.replay --level a.txt --preset a.tuning";
    for (file, line) in [
        ("a.txt", "share a.txt"),
        ("a.tuning", all),
        ("a.replay", all),
        ("solved.replay", "replay solved.replay"),
        ("code", "share code"),
    ] {
        let expected = shell.out(line, 0);
        let original = shell.read(file);
        for text in retyped(&original) {
            shell.write(file, &text);
            assert_eq!(shell.out(line, 0), expected, "{text}");
        }
        shell.write(file, &original);
    }
    assert_eq!(
        shell.out(&format!("measure --set {}", wide("gravity=50")), 0),
        shell.out("measure --set gravity=50", 0)
    );
}

#[test]
fn themes_clips_and_sounds_are_read_too() {
    let shell = Shell::with(&[]);
    for (name, source) in [Kind::Theme, Kind::Clip, Kind::Sound].into_iter().flat_map(Kind::files) {
        for (number, text) in retyped(source).iter().enumerate() {
            shell.write(&format!("{number}-{name}"), text);
        }
    }
    assert_eq!(shell.out("check .", 0), "");
}

#[test]
fn a_name_keeps_its_own_punctuation() {
    let shell = Shell::with(&[("a.txt", "name：夜明け：その１！\n\n.P..E\n#####\n")]);
    assert!(shell.out("solve a.txt", 0).contains("|name: 夜明け：その１！\n"));
}

#[test]
fn talk_round_a_fence_is_left_out_but_a_key_is_not() {
    let chat = format!("Ada: try this\ngravity: 50\n```\n{LEVEL}```\nlol\n");
    assert_eq!(Level::parse(&chat), Level::parse(&format!("gravity: 50\n{LEVEL}")));
    assert_eq!(Level::parse(&chat.replace('*', "?")).unwrap_err()[0].line, 10);
    assert_eq!(Grid::parse("look\n```\n＃＃\n```"), Grid::parse("##"));
    assert_eq!(Preset::parse(&format!("Ada: mine\n```ini\n{TUNING}```")), Preset::parse(TUNING));
}

#[test]
fn such_a_file_can_be_edited_and_written_back() {
    let mut expected = Level::parse(LEVEL).unwrap();
    expected.grid.set(9, 3, Tile::Ice);
    expected.set_key("theme", "garden").unwrap();
    for text in retyped(LEVEL) {
        let mut document = Document::open(&text).unwrap();
        document.paint(Cell::new(9, 3).into(), Tile::Ice);
        document.set_key("theme", "garden").unwrap();
        assert_eq!(Level::parse(&document.text()).as_ref(), Ok(&expected), "{text}");
    }
    let wanted = Preset::parse("gravity = 7\nair_jumps = 2").unwrap().tuning();
    for text in retyped(TUNING) {
        assert_eq!(Preset::parse(&wanted.written_into(&text).unwrap()).unwrap().tuning(), wanted, "{text}");
    }
}
