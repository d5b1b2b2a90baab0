//! What a whole tick costs.

use std::hint::black_box;

use blinkstep::level::{Grid, Level, Tile};
use blinkstep::random::Random;
use blinkstep::sim::{Game, Input};

use crate::collision::{Course, MOVES};
use crate::generated::random_hold;

pub fn random_inputs(ticks: usize) -> Vec<Input> {
    let mut random = Random::new(2);
    let holds = std::iter::repeat_with(|| random_hold(&mut random));
    holds.flat_map(|(input, ticks)| std::iter::repeat_n(input, ticks)).take(ticks).collect()
}

fn play(start: &Game, inputs: &[Input]) -> u64 {
    let mut game = start.clone();
    black_box(inputs).iter().for_each(|&input| game.tick(input, &mut ()));
    game.state.hash()
}

/// A closed room of one screen in the corner of a map of this size, with `things` in it.
fn room(width: usize, height: usize, things: &[(i32, i32, &str)]) -> Grid {
    let mut grid = Grid::new(width, height).unwrap();
    let ledges =
        [(0, 22, "#".repeat(40)), (8, 19, "#".repeat(6)), (18, 16, "#".repeat(6)), (28, 19, "#".repeat(5))];
    let rows = ledges.iter().map(|(x, y, row)| (*x, *y, row.as_str())).chain((0..23).map(|y| (39, y, "#")));
    for (x, y, row) in rows.chain([(3, 21, "P")]).chain(things.iter().copied()) {
        row.chars().zip(x..).for_each(|(glyph, x)| grid.set(x, y, Tile::from_glyph(glyph).unwrap()));
    }
    grid
}

pub fn run() {
    let game = |grid| Game::of(Level { grid, ..Level::default() });
    let (inputs, plain, mut course) = (random_inputs(MOVES), game(room(40, 23, &[])), Course::new(8));
    let (_, mut peer) = course.jobs();
    let each = |seconds: f64| seconds * 1e9 / MOVES as f64;
    let [tick, peer] =
        crate::race([&mut || _ = black_box(play(&plain, &inputs)), &mut || _ = black_box(peer())]).map(each);
    let figure = format!("{tick:.1} ns against {peer:.1} ns: {:.2}", tick / peer);
    crate::report("plain room, against the peer's bare move", figure, "0.5", tick / peer <= 0.5);

    let in_view = [(20, 15, "W"), (30, 4, "B"), (6, 12, "+++~~~~~")];
    let mut far = in_view.to_vec();
    far.extend(
        (0..1000).map(|n| (200 + n % 40 * 40, 200 + n / 40 * 60, ["W", "B", "++~~~"][n as usize % 3])),
    );
    let (small, huge) = (game(room(40, 23, &in_view)), game(room(2000, 2000, &far)));
    let [small, huge] = crate::race([&mut || _ = black_box(play(&small, &inputs)), &mut || {
        _ = black_box(play(&huge, &inputs))
    }])
    .map(each);
    let figure = format!("{huge:.1} ns against {small:.1} ns: {:.2}", huge / small);
    crate::report("2,000 x 2,000 with 1,000 far things", figure, "2", huge / small <= 2.0);

    let pieces = Game::of(Level::parse(crate::frame::EVERY_PIECE).unwrap());
    let hills = game(hills());
    let [pieces, hills] = crate::race([&mut || _ = black_box(play(&pieces, &inputs)), &mut || {
        _ = black_box(play(&hills, &inputs))
    }])
    .map(each);
    crate::report(
        "a screen full of pieces, with a tide",
        format!("{pieces:.1} ns"),
        "150 ns",
        pieces <= 150.0,
    );
    crate::report("four walkers on slopes", format!("{hills:.1} ns"), "150 ns", hills <= 150.0);
}

/// The plain room, under a shelf on which each of four walkers has a valley to itself.
fn hills() -> Grid {
    let rows = ["#\\.W../#", "##\\../##", "###\\/###", "########"].map(|row| row.repeat(4));
    let things: Vec<_> = rows.iter().zip(4..).map(|(row, y)| (4, y, row.as_str())).collect();
    room(40, 23, &things)
}
