use super::*;
use crate::assets::Assets;
use crate::level::ThemeName;

const DUSK: &str = include_str!("../../assets/themes/dusk.theme");

/// The line and message of each problem.
fn problems(source: &str) -> Vec<(usize, String)> {
    Theme::parse(source, &Assets::default())
        .unwrap_err()
        .iter()
        .map(|problem| (problem.line, problem.message.clone()))
        .collect()
}

fn line_of(start: &str) -> usize {
    1 + DUSK.lines().position(|line| line.starts_with(start)).unwrap()
}

/// The WCAG contrast ratio.
fn contrast(a: u32, b: u32) -> f32 {
    let [a, b] = [a, b].map(|color| {
        let [_, red, green, blue] = color.to_be_bytes().map(|part| (f32::from(part) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    a.max(b) / a.min(b)
}

#[test]
fn each_built_in_theme_has_lit_edges_that_stand_out() {
    for name in ThemeName::BUILT_IN {
        let usual = Theme::built_in(name);
        for (colors, least) in [(usual.colors, 2.5), (usual.high_contrast().colors, 9.0)] {
            for top in [colors.stone_top, colors.grass_top, colors.metal_top, colors.ice_top] {
                assert!(contrast(top, colors.near) > least, "{name:?} {top:06x}");
            }
        }
        let stark = usual.high_contrast().colors;
        for meaning in [DANGER, DEADLY, DASH, GOAL] {
            assert!(contrast(meaning, stark.sky_low) > 4.5, "{name:?} {meaning:06x}");
        }
    }
}

#[test]
fn a_theme_reads_the_same_however_it_was_typed() {
    let clean = Theme::parse(DUSK, &Assets::default()).unwrap();
    let reversed = DUSK.lines().rev().collect::<Vec<_>>().join("\n");
    let spaced = DUSK.replace('\n', " \t; a note\r\n\u{a0} ");
    for typed in [
        DUSK.to_uppercase(),
        DUSK.replace(" = ", ":"),
        DUSK.replace('#', ""),
        DUSK.replace('\n', "\r"),
        reversed,
        spaced,
    ] {
        assert_eq!(Theme::parse(&typed, &Assets::default()), Ok(clean), "{typed}");
    }
}

#[test]
fn each_mistake_is_one_problem_on_its_own_line() {
    let end = DUSK.lines().count();
    for (typed, line, message) in [
        (DUSK.replace("haze =", "hazy ="), line_of("haze"), "unknown key `hazy`; did you mean `haze`?"),
        (DUSK.replace("haze = #", "haze = #f"), line_of("haze"), "is not a colour"),
        (DUSK.replace("haze =", "haze"), line_of("haze"), "write a name and its value"),
        (DUSK.replace("haze =", "; haze ="), end, "the theme lacks haze;"),
        (DUSK.replace("= city", "= citty"), line_of("scenery"), "did you mean `city`?"),
        (format!("{DUSK}scenery = city"), end + 1, "already set on line 2"),
        (String::new(), 1, "the theme lacks sky_top, sky_middle"),
    ] {
        let found = problems(&typed);
        assert!(found.len() == 1 && found[0].0 == line && found[0].1.contains(message), "{found:?}");
    }
}

#[test]
fn a_folder_replaces_a_built_in_theme_and_its_errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let assets = Assets::in_folder(folder.path());
    let path = folder.path().join("themes/frost.theme");
    std::fs::create_dir(folder.path().join("themes")).unwrap();
    std::fs::write(&path, DUSK).unwrap();
    let frost = Theme { music: Name::of("frost"), ..Theme::built_in(ThemeName::DUSK) };
    assert_eq!(Theme::load(&assets, ThemeName::FROST), Ok(frost));
    assert_eq!(Theme::load(&assets, ThemeName::GARDEN), Ok(Theme::built_in(ThemeName::GARDEN)));
    std::fs::write(&path, "\n  skye_top = red").unwrap();
    assert!(Theme::load(&assets, ThemeName::FROST).unwrap_err().contains("frost.theme:2:3: unknown key"));
}

#[test]
fn a_theme_takes_what_it_leaves_out_from_its_base_and_finds_its_music() {
    let song = "[one]\nsine\n| 1 |";
    let assets = Assets::default().with_files([
        ("themes/pond.theme", "stone = #010203\nbase = garden"),
        ("themes/mud.theme", "base = pond\nwood = #040506"),
        ("themes/well.theme", "base = pond\nmusic = frost"),
        ("themes/frost.theme", "base = frost\nice = #070809"),
        ("themes/whole.theme", &DUSK.replace("= city", "= sea")),
        ("themes/hen.theme", "base = egg"),
        ("themes/egg.theme", "\nbase = hen"),
        ("sounds/pond.music", song),
        ("sounds/well.music", song),
    ]);
    let load = |name| Theme::load(&assets, ThemeName(Name::of(name)));
    let garden = Theme::built_in(ThemeName::GARDEN);
    assert_eq!(load("mud").unwrap().colors, Colors { stone: 0x010203, wood: 0x040506, ..garden.colors });
    let frost = Theme::built_in(ThemeName::FROST);
    assert_eq!(load("frost").unwrap().colors, Colors { ice: 0x070809, ..frost.colors });
    for (theme, music) in [("pond", "pond"), ("mud", "pond"), ("well", "frost"), ("whole", "harbour")] {
        assert_eq!(load(theme).unwrap().music.as_str(), music, "{theme}");
    }
    assert!(load("hen").unwrap_err().contains("egg.theme:2:8: `hen` starts from itself"));
    assert!(problems("base = gardn")[0].1.contains("did you mean `garden`?"));
}

#[test]
fn a_part_replaces_the_scenerys_own_wherever_its_line_stands() {
    let parts = |source| Theme::parse(source, &Assets::default()).unwrap().parts;
    let wanted =
        Parts { sun: Sun::None, near_layer: Some(Scenery::Peaks), rain: true, ..Scenery::Works.parts() };
    assert_eq!(parts("Sun = None\nnear_layer = peaks\nrain = yes\nscenery = works\nbase = garden"), wanted);
    assert!(problems("base = dusk\nmotes = bubles")[0].1.contains("did you mean `bubbles`?"));
}

#[test]
fn the_manual_lists_every_part_and_its_values() {
    let manual = include_str!("../../docs/themes.md");
    for (key, words) in Parts::KEYS {
        let row = manual
            .lines()
            .find(|row| row.split('|').nth(1).is_some_and(|it| it.contains(&format!("`{key}`"))));
        let is_listed = |word: &&str| row.unwrap().contains(&format!("`{word}`"));
        assert!(["city", "no"].contains(&words[0]) || words.iter().all(is_listed), "{key}");
        assert!(row.is_some(), "{key}");
    }
}

#[test]
fn the_manual_lists_every_colour() {
    let manual = include_str!("../../docs/themes.md");
    for (name, help) in COLORS {
        assert!(manual.contains(&format!("| `{name}` | {help} |")), "{name}");
    }
}
