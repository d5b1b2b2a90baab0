use super::*;

const DUSK: &str = include_str!("../../assets/themes/dusk.theme");

/// The line and message of each problem.
fn problems(source: &str) -> Vec<(usize, String)> {
    Theme::parse(source).unwrap_err().iter().map(|problem| (problem.line, problem.message.clone())).collect()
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
fn each_built_in_theme_has_its_own_scenery_and_lit_edges_that_stand_out() {
    assert_eq!(ThemeName::ALL.map(|name| Theme::built_in(name).scenery), Scenery::ALL);
    for name in ThemeName::ALL {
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
    let clean = Theme::parse(DUSK).unwrap();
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
        assert_eq!(Theme::parse(&typed), Ok(clean), "{typed}");
    }
}

#[test]
fn each_mistake_is_one_problem_on_its_own_line() {
    let end = DUSK.lines().count();
    for (typed, line, message) in [
        (DUSK.replace("haze =", "hase ="), line_of("haze"), "unknown colour `hase`; did you mean `haze`?"),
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
    let assets = Assets { folder: Some(folder.path().into()) };
    let path = folder.path().join("themes/frost.theme");
    std::fs::create_dir(folder.path().join("themes")).unwrap();
    std::fs::write(&path, DUSK).unwrap();
    assert_eq!(Theme::load(&assets, ThemeName::Frost), Ok(Theme::built_in(ThemeName::Dusk)));
    assert_eq!(Theme::load(&assets, ThemeName::Garden), Ok(Theme::built_in(ThemeName::Garden)));
    std::fs::write(&path, "\n  skye_top = red").unwrap();
    assert!(Theme::load(&assets, ThemeName::Frost).unwrap_err().contains("frost.theme:2:3: unknown colour"));
}

#[test]
fn the_manual_lists_every_colour() {
    let manual = include_str!("../../docs/themes.md");
    for (name, help) in COLORS {
        assert!(manual.contains(&format!("| `{name}` | {help} |")), "{name}");
    }
}
