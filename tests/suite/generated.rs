//! Random rooms that are solvable by construction: the exit goes where blind, random play has been.

use std::collections::BTreeMap;

use blinkstep::level::{Cell, Grid, Level, Tile};
use blinkstep::random::Random;
use blinkstep::sim::{Game, Input, State};

fn between(random: &mut Random, least: i32, most: i32) -> i32 {
    least + random.below((most - least + 1) as usize) as i32
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

/// Paints over air only.
fn fill(grid: &mut Grid, (x, y): (i32, i32), (width, height): (i32, i32), tile: Tile) {
    for (x, y) in (x..x + width).flat_map(|x| (y..y + height).map(move |y| (x, y))) {
        if grid.get(x, y) == Tile::Air {
            grid.set(x, y, tile);
        }
    }
}

/// Rolling ground with steps, slopes, pits and beds of hazards. Returns the row of the surface in each column.
fn lay_ground(grid: &mut Grid, random: &mut Random) -> Vec<i32> {
    use Tile::*;
    let (width, height) = (grid.width(), grid.height());
    let mut tops = Vec::new();
    let mut top = height - 4;
    while (tops.len() as i32) < width {
        let material = pick(random, &[Stone, Stone, Grass, Metal, Ice, BeltLeft, BeltRight]);
        let shape = if tops.is_empty() { 0 } else { random.below(9) };
        let slope = if top > height - 7 { 1 } else { -1 };
        if shape == 1 || shape == 2 {
            top = (top + between(random, -4, 4)).clamp(height - 12, height - 2);
        }
        for _ in 0..if shape == 3 { 3 } else { between(random, 3, 6) } {
            let x = tops.len() as i32;
            match shape {
                3 if slope > 0 => (grid.set(x, top - 1, SlopeRight), top -= 1).0,
                3 => (grid.set(x, top, SlopeLeft), top += 1).0,
                4 => grid.set(x, top, SpikesUp),
                5 => grid.set(x, top, Lava),
                6 => grid.set(x, top, Crumble),
                _ => {}
            }
            if shape != 6 && shape != 7 {
                fill(grid, (x, top), (1, 1), material);
                fill(grid, (x, top), (1, height), Stone);
            }
            tops.push(top);
        }
    }
    tops
}

fn add_feature(grid: &mut Grid, random: &mut Random, x: i32, ground: i32) {
    use Tile::*;
    let y = between(random, 1, ground - 3);
    let length = between(random, 2, 6);
    match random.below(14) {
        0..=2 => fill(grid, (x, y), (length, 1), pick(random, &[Stone, OneWay, OneWay, Crumble, Ice, Metal])),
        3 => fill(grid, (x, ground - 12), (1, 12), pick(random, &[Barrier, Breakable])),
        4 => fill(grid, (x, ground - 1), (1, 1), pick(random, &[Spring, Checkpoint, Gem])),
        5 => fill(grid, (x, y), (1, 1), pick(random, &[Crystal, Gem, Bat])),
        6 => fill(grid, (x, ground - 1), (1, 1), Walker),
        7 => fill(grid, (x, ground - 8), (length, 8), pick(random, &[WindLeft, WindRight, WindUp])),
        8 => {
            fill(grid, (x, y - 1), (length, 1), Stone);
            fill(grid, (x, y), (length, 3), Flip);
        }
        9 => {
            fill(grid, (x, y), (3, 1), Platform);
            fill(grid, (x + 3, y), (length + 1, 1), RailAcross);
        }
        10 => {
            fill(grid, (x, ground - 2), (2, 1), Platform);
            fill(grid, (x, ground - 3 - length), (1, length + 1), RailUpright);
        }
        11 => {
            fill(grid, (x, y), (2, length), Stone);
            fill(grid, (x - 1, y), (1, length), pick(random, &[Air, SpikesLeft]));
            fill(grid, (x + 2, y), (1, length), pick(random, &[Air, SpikesRight]));
            fill(grid, (x, y + length), (2, 1), pick(random, &[Air, SpikesDown]));
        }
        12 => fill(grid, (x, 0), (2, ground - between(random, 1, 4)), Stone),
        _ => fill(grid, (x, ground - length), (2, length), Stone),
    }
}

/// A map with a start and no exit.
pub fn terrain(random: &mut Random, width: usize, height: usize) -> Level {
    let mut grid = Grid::new(width, height).unwrap();
    let tops = lay_ground(&mut grid, random);
    grid.set(1, tops[1] - 1, Tile::Start);
    for _ in 0..width * height / 70 {
        let x = between(random, 4, width as i32 - 1);
        add_feature(&mut grid, random, x, tops[x as usize]);
    }
    Level { grid, ..Level::default() }
}

/// Any input but Grab, held for about as long as a person would.
pub fn random_hold(random: &mut Random) -> (Input, usize) {
    let mut input = Input::toward(pick(random, &[-1, 0, 1, 1]), pick(random, &[0, 0, 0, -1, -1, 1]));
    input |= pick(random, &[Input::NONE, Input::JUMP]);
    input |= pick(random, &[Input::NONE, Input::NONE, Input::NONE, Input::DASH]);
    (input, between(random, 5, 40) as usize)
}

/// A room of this size whose exit is the furthest open tile that random play reached, and the inputs that did.
pub fn solvable(seed: u64, width: usize, height: usize) -> (Level, Vec<Input>) {
    let mut random = Random::new(seed);
    loop {
        let mut level = terrain(&mut random, width, height);
        let mut game = Game::of(level.clone());
        let mut found: Vec<(State, Vec<Input>)> = vec![(game.state.clone(), Vec::new())];
        let mut first_at = BTreeMap::new();
        for _ in 0..width * 60 {
            let recent = if random.below(2) == 0 { found.len() } else { found.len().min(60) };
            let (state, mut inputs) = found[found.len() - 1 - random.below(recent)].clone();
            game.state = state;
            for _ in 0..4 {
                let (input, ticks) = random_hold(&mut random);
                (0..ticks).for_each(|_| game.tick(input, &mut ()));
                inputs.extend(std::iter::repeat_n(input, ticks));
                let cell = game.state.player.body().cell();
                if game.state.deaths == 0 && !first_at.contains_key(&cell) {
                    first_at.insert(cell, found.len());
                    found.push((game.state.clone(), inputs.clone()));
                }
            }
        }
        let start = game.stage.start;
        let distance = |cell: &Cell| cell.x - start.x + (start.y - cell.y).abs() * 2;
        let open = first_at
            .keys()
            .filter(|&&cell| level.grid.contains(cell.x, cell.y) && level.grid.at(cell) == Tile::Air);
        let Some(&exit) = open.max_by_key(|cell| distance(cell)).filter(|cell| cell.x > width as i32 * 4 / 5)
        else {
            continue;
        };
        level.grid.set(exit.x, exit.y, Tile::Exit);
        let mut proof = Game::of(level.clone());
        let inputs = found.swap_remove(first_at[&exit]).1;
        inputs.iter().for_each(|&input| proof.tick(input, &mut ()));
        if proof.state.finished && proof.state.deaths == 0 {
            return (level, inputs);
        }
    }
}

/// A solvable room of one to three screens, side by side or one above another.
pub fn room(seed: u64) -> Level {
    let (width, height) = [(40, 23), (80, 23), (120, 23), (40, 45)][seed as usize % 4];
    solvable(seed, width, height).0
}

/// A corridor full of gems, which holding Right wins.
pub fn gem_corridor(width: usize) -> String {
    let gems = "*".repeat(width);
    format!("{gems}\n{gems}\nP{}E\n{}\n", &gems[2..], "#".repeat(width))
}

pub fn plain_corridor() -> String {
    format!("{}\nP{}E\n{}\n", ".".repeat(200), ".".repeat(198), "#".repeat(200))
}

/// A room in which nearly as many walkers as a level may have are awake at once, and whose exit is far too high.
pub fn walkers() -> String {
    let shelves = format!("{}\n{}\n", "W".repeat(51), "-".repeat(51)).repeat(20);
    format!("E\n{}{shelves}.\n.\n.\nP\n{}\n", ".\n".repeat(30), "#".repeat(51))
}

/// Inputs that turn round `changes` times, and then run the length of the [`plain_corridor`].
pub fn wandering(changes: usize, mut ticks: impl FnMut() -> usize) -> String {
    let turns: String = (0..changes).map(|turn| format!("{},{}\n", ticks(), ["R", "L"][turn % 2])).collect();
    turns + "2100,R\n"
}
