//! Back walls, light, arches and the hour of the day.

use macroquad::math::ivec2;

use super::*;
use crate::draw::light::Lights;

/// A hall 22 tiles wide of this air, with `row` along its floor.
fn hall(air: &str, row: &str) -> Grid {
    let walled = |inside: String| format!("#{inside}#\n");
    let roof = walled("#".repeat(22));
    let floor = walled(format!("{row}{}", air.repeat(22 - row.len())));
    Grid::parse(&format!("{roof}{}{floor}{roof}{roof}", walled(air.repeat(22)).repeat(7))).unwrap()
}

fn pixel_at(view: View, pixels: &[[u8; 4]], at: Vec2) -> [u8; 4] {
    let at = view.to_screen(at);
    pixels[at.y as usize * view.area.w as usize + at.x as usize]
}

fn brightness(pixel: [u8; 4]) -> f32 {
    0.3 * f32::from(pixel[0]) + 0.59 * f32::from(pixel[1]) + 0.11 * f32::from(pixel[2])
}

#[test]
fn indoors_the_sky_shows_only_through_windows_and_the_wall_is_lighter_than_the_ground() {
    let grid = hall(",", "");
    let view = View::whole(AREA, &grid);
    for name in ThemeName::BUILT_IN {
        let theme = Theme::built_in(name);
        let mut recolored = theme;
        let sky = &mut recolored.colors;
        for color in [&mut sky.sky_top, &mut sky.sky_middle] {
            *color = 0x00ff00;
        }
        let [usual, green] = [theme, recolored].map(|theme| map(view, &grid, &theme, 0.0).capture());
        let inside = (10..90).flat_map(|y| (10..230).map(move |x| vec2(x as f32, y as f32) / 10.0));
        let sky = inside.filter(|&at| pixel_at(view, &usual, at) != pixel_at(view, &green, at)).count();
        assert!((200..4400).contains(&sky), "{name:?}: {sky} of 17,600");
        let wall = brightness(pixel_at(view, &usual, vec2(8.3, 5.0)));
        let ground = brightness(pixel_at(view, &usual, vec2(8.3, 10.5)));
        assert!(wall > ground + 15.0, "{name:?}: {wall} against {ground}");
    }
}

#[test]
fn lava_and_barriers_light_what_is_near_but_not_through_ground() {
    for source in ["L", "!"] {
        let mut grid = hall(",", &format!(",,,,,,,,,,{source}"));
        (1..9).for_each(|y| grid.set(9, y, Tile::Stone));
        let world = World::new(&grid, &dusk(), Rect::new(0.0, 0.0, 24.0, 11.0), 0.0);
        let lights = Lights::new(&world, std::iter::empty());
        let [behind, near, further, far] = [9, 13, 15, 19].map(|x| lights.at(ivec2(x, 9)));
        assert!(near.a > further.a && further.a > 0.0 && near.r > near.g, "{source}: {near:?} {further:?}");
        assert_eq!([behind.a, far.a], [0.0; 2], "{source}");
    }
}

#[test]
fn steps_in_a_ceiling_are_smoothed_unless_they_can_be_stood_on() {
    for (air, is_filled) in [(".", true), ("F", false)] {
        let rows = (0..9).map(|row: usize| format!("{:.<12}\n", "#".repeat(6usize.saturating_sub(row))));
        let grid = Grid::parse(&rows.collect::<String>().replace('.', air)).unwrap();
        let view = View::whole(AREA, &grid);
        let world = World::new(&grid, &dusk(), view.visible(), 0.0);
        let lights = Lights::new(&world, std::iter::empty());
        let arches = |canvas: &mut Canvas| Terrain::new(&world).arches(canvas, &lights);
        let pixels = drawn(AREA, |canvas| view.inside(canvas, arches)).capture();
        assert_eq!(pixel_at(view, &pixels, vec2(3.3, 3.3)) != BLACK, is_filled);
        assert_eq!(pixel_at(view, &pixels, vec2(3.7, 3.7)), BLACK);
    }
}

#[test]
fn every_value_of_every_part_gives_a_picture_of_its_own() {
    let air = format!("{}{}\n", ",".repeat(12), ".".repeat(28)).repeat(19);
    let grid = Grid::parse(&(air + &format!("{}\n", "#".repeat(40)).repeat(4))).unwrap();
    let view = View::whole(Rect::new(0.0, 0.0, 480.0, 270.0), &grid);
    for (key, words) in blinkstep::theme::Parts::KEYS {
        // The other words for a switch mean the same as these two.
        let words = if words[0] == "no" { &words[..2] } else { words };
        let mut pictures: Vec<Vec<[u8; 4]>> = Vec::new();
        for word in words {
            let theme = Theme::parse(&format!("base = dusk\n{key} = {word}"), &Default::default()).unwrap();
            let picture = map(view, &grid, &Theme { progress: Some(50), ..theme }, 2.0).capture();
            // The plan has no landmark and no ornaments.
            let is_empty = *word == "plan" && ["landmark", "ornaments"].contains(key);
            assert!(!pictures.contains(&picture), "{key} = {word}");
            pictures.extend((!is_empty).then_some(picture));
        }
    }
}

#[test]
fn the_light_goes_or_comes_as_a_chapter_goes_on() {
    let grid = Grid::new(40, 23).unwrap();
    for name in ThemeName::BUILT_IN.into_iter().filter(|&name| name != ThemeName::BLUEPRINT) {
        let theme = Theme::built_in(name);
        let [first, middle, last] = [0.0, 0.5, 1.0].map(|progress| {
            let theme = theme.for_level(&Level { progress: Some(progress), ..Level::default() });
            map(View::whole(AREA, &grid), &grid, &theme, 0.0)
                .capture()
                .into_iter()
                .map(brightness)
                .sum::<f32>()
        });
        let order = if theme.parts.sun.rises() { [first, middle, last] } else { [last, middle, first] };
        assert!(order.is_sorted() && order[2] > 1.1 * order[0], "{name:?}: {order:?}");
    }
}

#[test]
fn trim_follows_a_ceiling_slope_in_flipped_gravity() {
    let frost = Theme::built_in(ThemeName::FROST);
    let shown = |rows: &str| {
        let grid = Grid::parse(&format!("{rows}{}", "FFFFFFFFFFFF\n".repeat(4))).unwrap();
        let view = View::whole(AREA, &grid);
        // In the air beside the slope, level with its lowest point.
        brightness(pixel_at(view, &map(view, &grid, &frost, 0.0).capture(), vec2(2.5, 3.9)))
    };
    let beside_slope = shown("############\nFF9#########\nFFF9########\nFFFF9#######\n");
    let in_the_open = shown(&"FFFFFFFFFFFF\n".repeat(4));
    assert!(beside_slope < in_the_open + 20.0, "{beside_slope} against {in_the_open}");
}
