//! What must hold between the figures of related rooms.

use blinkstep::level::{Grid, Level, Tile};
use blinkstep::review::{Difficulty, Skill, Stage};
use blinkstep::sim::Game;

use super::{course, game, played, reviewed, rooms};
use crate::generated;

const PRACTISED: usize = Skill::Practised as usize;

fn measured(game: &Game) -> Difficulty {
    let report = reviewed(game, Stage::Difficulty);
    assert!(played(game, &report.route.unwrap()).state.finished);
    let difficulty = report.difficulty.unwrap();
    assert!(difficulty.clear_rate.is_sorted(), "a better player clears it less: {difficulty:?}");
    assert!(difficulty.deaths_to_clear.iter().rev().is_sorted(), "a better player dies more: {difficulty:?}");
    difficulty
}

/// Gaps of these widths, with `between` in the middle of each floor that parts two.
fn gaps(header: &str, widths: &[usize], between: char) -> Game {
    let things: Vec<String> = widths.iter().map(|width| ".".repeat(width + 8)).collect();
    let floor: Vec<String> = widths.iter().map(|&width| format!("####{}####", ".".repeat(width))).collect();
    let things = format!(".P..{}..E.", things.join(&between.to_string()));
    game(&format!("{header}\n{}", course(&things, &format!("####{}####", floor.join("#")))))
}

const NO_DASH: &str = "allow_dash: false\nallow_wall_jump: false\n";

#[test]
fn a_flat_corridor_clears_every_time() {
    let flat = measured(&game(&generated::plain_corridor()));
    assert_eq!(
        flat,
        Difficulty { clear_rate: [1.0; 3], deaths_to_clear: [0.0; 3], deaths: vec![], rating: 1.0 }
    );
}

#[test]
fn a_wider_gap_is_never_easier() {
    for (header, widest) in [(NO_DASH, 10), ("", 20)] {
        let all: Vec<Difficulty> = (1..=widest).map(|width| measured(&gaps(header, &[width], '.'))).collect();

        for (pair, width) in all.windows(2).zip(2..) {
            // The figures come from 200 trials of a route that is nearly the best, so they are allowed one step of noise.
            assert!(pair[1].rating > pair[0].rating - 0.11, "{width}: {pair:?}");
            assert!(
                pair[1].clear_rate[PRACTISED] <= pair[0].clear_rate[PRACTISED] + 0.006,
                "{width}: {pair:?}"
            );
        }
        assert!(all[widest - 1].rating > all[0].rating + 0.5);
    }
}

#[test]
fn two_hard_jumps_are_harder_than_one_and_a_checkpoint_saves_deaths() {
    let one = measured(&gaps(NO_DASH, &[10], '.'));
    let two = measured(&gaps(NO_DASH, &[10, 10], '.'));
    let saved = measured(&gaps(NO_DASH, &[10, 10], 'C'));
    assert!(two.rating > one.rating && two.clear_rate[PRACTISED] < one.clear_rate[PRACTISED]);
    assert_eq!(saved.clear_rate, two.clear_rate);
    assert!(saved.deaths_to_clear[PRACTISED] < two.deaths_to_clear[PRACTISED] && saved.rating < two.rating);
    assert!((two.deaths_to_clear[0] - (1.0 / two.clear_rate[0] - 1.0)).abs() < 1e-9);
}

#[test]
fn deaths_are_in_the_pit_and_the_crowd_meets_them() {
    let game = gaps(NO_DASH, &[10], '.');
    let report = reviewed(&game, Stage::Difficulty);
    let deaths = report.difficulty.unwrap().deaths;
    assert!(deaths.iter().all(|(cell, _)| (8..=22).contains(&cell.x) && cell.y == 9), "{deaths:?}");
    assert!((deaths.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9);
    let died = |skill| report.crowd.iter().filter(|it| it.skill == skill && it.died).count();
    assert!(died(Skill::Novice) > died(Skill::Expert));
}

fn mirrored(level: &Level) -> Level {
    let flip = |glyph: char| {
        let pairs = ["/\\", "<>", "{}", "()"];
        let pair = pairs.into_iter().find(|pair| pair.contains(glyph));
        pair.and_then(|pair| pair.chars().find(|&other| other != glyph)).unwrap_or(glyph)
    };
    let rows: Vec<String> =
        level.grid.to_string().lines().map(|row| row.chars().rev().map(flip).collect()).collect();
    Level { grid: Level::parse(&rows.join("\n")).unwrap().grid, ..level.clone() }
}

/// The pit stays open below.
fn walled(level: &Level, thickness: i32) -> Level {
    let old = &level.grid;
    let mut grid =
        Grid::new((old.width() + 2 * thickness) as usize, (old.height() + thickness) as usize).unwrap();
    for cell in grid.clone().cells(|_| true) {
        let inner = cell.shifted(-thickness, -thickness);
        grid.set(cell.x, cell.y, if old.contains(inner.x, inner.y) { old.at(inner) } else { Tile::Stone });
    }
    Level { grid, ..level.clone() }
}

/// Walkers and platforms set off one way, so a mirror image with them is another room. Stone can be jumped from and
/// the map's edge cannot, so each room has a wall to begin with.
#[test]
fn a_room_rates_alike_when_mirrored_or_set_in_stone() {
    let mut unlike = Vec::new();
    for seed in 0..rooms() / 2 {
        let mut level = generated::solvable(7000 + seed, 40, 23).0;
        for cell in level.grid.clone().cells(|tile| matches!(tile, Tile::Walker | Tile::Platform)) {
            level.grid.set(cell.x, cell.y, Tile::Air);
        }
        let level = walled(&level, 1);
        let Some(first) = reviewed(&Game::of(level.clone()), Stage::Difficulty).difficulty else { continue };
        for other in [mirrored(&level), walled(&level, 3)].map(|level| measured(&Game::of(level))) {
            let rates = (other.clear_rate[PRACTISED] - first.clear_rate[PRACTISED]).abs();
            if (other.rating - first.rating).abs() > 0.301 || rates > 0.05 {
                unlike.push((seed, first.rating, other.rating, rates));
            }
        }
    }
    assert!(unlike.is_empty(), "{unlike:?}");
}

#[test]
fn other_ways_to_move_are_rated() {
    let room = course(".P............................E.", "##########....#######...########");
    for header in
        ["mode: runner", "dash_style: sprint", "air_jumps: 1", "dash_aim: horizontal", "allow_jump: false"]
    {
        let game = game(&format!("{header}\n\n{room}"));
        assert!(measured(&game).clear_rate[PRACTISED] > 0.9, "{header}");
    }
}
