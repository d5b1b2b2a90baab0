//! Levels as people type and save them, and what they are told when something is wrong.

use blinkstep::level::{self, Level, Tile, Zone};
use blinkstep::lint;
use blinkstep::text::{self, Severity};

const CLEAN: &str = "name: Café\ntheme: frost\ndash_time: 0.3\n\n#....v\n#P.G.E\n####..\n";

/// Each problem as `line:column message`.
fn problems(source: &str) -> Vec<String> {
    lint::check(source).iter().map(|it| format!("{}:{} {}", it.line, it.column, it.message)).collect()
}

#[track_caller]
fn reports(source: &str, place: &str, words: &str) {
    let found = problems(source);
    assert!(
        found.len() == 1 && found[0].starts_with(&format!("{place} ")) && found[0].contains(words),
        "{found:?}"
    );
}

#[test]
fn every_way_of_saving_gives_the_same_level() {
    let indented = |indent: &str| CLEAN.replace("\n#", &format!("\n{indent}#"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n"),
        format!("\u{feff}{CLEAN}"),
        format!("\n\n; hello\n{CLEAN}\n\n; bye\n"),
        CLEAN.replace(": ", " = "),
        CLEAN.replace(": ", ":\u{a0}").replace("....", "\u{a0} \u{a0} "),
        CLEAN.replace("theme: frost", "THEME: Frost").replace("P.G.E", "p.g.e").replace('v', "V"),
        CLEAN.replace("####..", "; a comment adds no row\n####"),
        CLEAN.trim_end().into(),
        indented("    "),
        indented("\t"),
    ];
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(Level::parse(&text::decode(&bytes).unwrap()), Level::parse(CLEAN), "{bytes:?}");
    }
    assert_eq!(Level::parse(CLEAN).unwrap().to_string(), CLEAN);
}

#[test]
fn each_mistake_is_placed_and_has_its_fix() {
    reports("P.0E\n####", "1:3", "`O` (crystal)");
    reports("P.\tE\n####", "1:3", "tab");
    reports("nmae: A\nPE\n##", "1:1", "did you mean `name`?");
    reports("Ice Climb\n\nPE\n##", "1:1", "name: Ice Climb");
    reports("Ice Climb\n..\nPE\n##", "1:1", "name: Ice Climb");
    reports("name: A\nNAME: B\nPE\n##", "2:1", "line 1");
    reports("gravity: 7,5\nPE\n##", "1:10", "7.5");
    reports("gravity: -1\nPE\n##", "1:10", "from 0 to 2000");
    reports("theme: forst\nPE\n##", "1:8", "`frost`");
    reports("PE\n##\nname: A", "3:1", "above the grid");
    reports(".E\n##", "1:1", "no start");
    reports("  PEP\n  ###", "1:5", "second start");
    reports("P.\n##", "1:1", "no exit");
    reports("", "1:1", "no grid");
    assert_eq!(problems(&format!("PE\n{}", "?\n".repeat(50))).len(), 20);
    assert_eq!(lint::check("P?E").render("a.txt").lines().skip(1).collect::<Vec<_>>(), ["  P?E", "   ^"]);
}

#[test]
fn each_limit_holds_at_its_value_and_is_named_past_it() {
    let map =
        |width: usize, height: usize| format!("PE{}\n{}", ".".repeat(width - 2), "#\n".repeat(height - 1));
    for (width, height) in [(4096, 2), (2, 4096), (2000, 2000)] {
        assert!(Level::parse(&map(width, height)).is_ok());
    }
    reports(&map(4097, 2), "1:1", "4,096");
    reports(&map(2, 4097), "1:1", "4,096");
    reports(&map(2001, 2000), "1:1", "4 million");
    assert!(Level::parse(&format!("PE{}", "W".repeat(1024))).is_ok());
    reports(&format!("PE{}", "W".repeat(1025)), "1:1027", "1,024");
}

#[test]
fn likely_mistakes_are_warned_of() {
    for (source, place, words) in [
        ("..#.\nP.#E\n####", "2:4", "exit is walled off"),
        ("..#.\nPE#*\n####", "2:4", "gem is walled off"),
        ("..\nPE\n.#", "2:1", "over a pit"),
        ("!.\nPE\n##", "2:1", "in a hazard"),
        ("..\nPE\n.#\nL#", "2:1", "into a hazard"),
        ("..^^\nPE..\n####", "1:3", "spikes float"),
        ("../.\nPE..\n####", "1:3", "unsupported"),
        ("..++\nPE..\n####", "1:3", "no rail"),
        ("#..\n\n#PE\n###", "2:1", "cuts a wall"),
    ] {
        reports(source, place, words);
        assert_eq!(lint::check(source)[0].severity, Severity::Warning);
    }
    assert_eq!(problems(&level::starter()), [""; 0]);
}

#[test]
fn a_thing_in_a_zone_is_part_of_it() {
    let grid = Level::parse("FFF...\nF*F.*.\nFPF.E.").unwrap().grid;
    assert_eq!(
        (grid.at(level::Cell::new(1, 1)), grid.zone(1, 1), grid.zone(4, 1)),
        (Tile::Gem, Zone::Flip, Zone::None)
    );
}

#[test]
fn a_terminal_never_gets_a_control_code() {
    let shown = lint::check("\u{1b}[2Jx: 1\ntheme: \u{1b}[31m\nP\u{7}E").render("\u{1b}.txt");
    assert!(!shown.is_empty() && shown.chars().all(|letter| letter == '\n' || !letter.is_control()));
}
