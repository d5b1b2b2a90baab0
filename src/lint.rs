//! Likely mistakes in a level that is valid.

use crate::assets::Assets;
use crate::level::{Cell, Grid, Layout, Level, Tile};
use crate::sim::{Cause, Command, Event, Game, Input, Mode, TICK_RATE};
use crate::solve::seals;
use crate::text::{self, Problems};

/// Each one costs half a second of play.
const MOST_CHECKPOINTS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub cell: Cell,
    /// What looks wrong and the likely fix.
    pub message: &'static str,
}

/// The first warnings of each kind for a game at its start, in reading order.
pub fn warnings(game: &Game) -> Vec<Warning> {
    let grid = &game.stage.grid;
    let mut found: Vec<Warning> = deadly_start(game).into_iter().collect();

    let flood = seals::flood(game, |tile| tile == Tile::Lava);
    let walled_off = |tile| grid.find(tile).filter(|&cell| !flood.reaches(cell));
    add(&mut found, walled_off(Tile::Exit), "this exit is walled off from the start; open a way to it");
    add(&mut found, walled_off(Tile::Gem), "this gem is walled off from the start; open a way to it");

    let checkpoints = grid.find(Tile::Checkpoint).take(MOST_CHECKPOINTS);
    found.extend(checkpoints.filter_map(|cell| deadly_checkpoint(game, cell)).take(Problems::MOST));

    let first_of_run = |cell: Cell, test: fn(&Grid, Cell) -> bool| {
        let continues = |other| grid.at(other) == grid.at(cell) && test(grid, other);
        test(grid, cell) && !continues(cell.shifted(-1, 0)) && !continues(cell.shifted(0, -1))
    };
    add(
        &mut found,
        grid.cells(|tile| tile.spikes().is_some()).filter(|&cell| first_of_run(cell, spikes_float)),
        "these spikes float; put a solid tile behind them, or use the kind that points away from the wall",
    );
    add(
        &mut found,
        grid.cells(|tile| tile.slope() != 0).filter(|cell| !supports(grid, cell.shifted(0, 1))),
        "this slope is unsupported; put a solid tile under it",
    );
    add(
        &mut found,
        grid.tracks().filter(|track| track.back + track.ahead == 0).map(|track| track.corner),
        "this platform has no rail, so it never moves; put ~ beside it, or | above or below it",
    );
    add(
        &mut found,
        grid.cells(|tile| tile.ceiling_slope() != 0).filter(|cell| !supports(grid, cell.shifted(0, -1))),
        "this ceiling slope hangs from nothing; put a solid tile over it",
    );
    let tracks = game.stage.fixtures.drones.iter().map(|drone| drone.track);
    add(
        &mut found,
        tracks.filter(|track| track.back + track.ahead == 0).map(|track| track.corner),
        "this drone has no rail, so it never moves; put ~ beside it, or | above or below it",
    );
    add(
        &mut found,
        grid.find(Tile::Turret).filter(|&cell| grid.turret_way(cell).is_none()),
        "this turret never fires; put ground on one side of it, and leave the opposite side open",
    );
    add(&mut found, walled_off(Tile::Key), "this key is walled off from the start; open a way to it");
    let has_key = grid.find(Tile::Key).next().is_some();
    add(
        &mut found,
        grid.find(Tile::Door).take(usize::from(!has_key)),
        "this door has no key; put a K in the grid",
    );
    add(
        &mut found,
        silent_signs(game),
        "this sign has no line; the signs from left to right take the keys `sign1` to `sign20`",
    );
    add(
        &mut found,
        unsigned_line(game),
        "a `sign` key has no sign to show it; put one A in the grid for each",
    );
    found.sort_by_key(|warning| (warning.cell.y, warning.cell.x));
    found
}

fn add(found: &mut Vec<Warning>, cells: impl Iterator<Item = Cell>, message: &'static str) {
    found.extend(cells.take(Problems::MOST).map(|cell| Warning { cell, message }));
}

fn silent_signs(game: &Game) -> impl Iterator<Item = Cell> {
    let has_line = |cell| game.stage.fixtures.signs.iter().any(|(place, _)| *place == cell);
    game.level.sign_cells().into_iter().filter(move |&cell| !has_line(cell))
}

/// The start stands in for the missing tile.
fn unsigned_line(game: &Game) -> impl Iterator<Item = Cell> {
    let mut spare = game.level.signs.iter().skip(game.level.sign_cells().len());
    spare.any(|line| !line.is_empty()).then_some(game.stage.start).into_iter()
}

fn supports(grid: &Grid, cell: Cell) -> bool {
    !grid.contains(cell.x, cell.y) || grid.at(cell).is_solid() || grid.at(cell) == Tile::FalseWall
}

fn spikes_float(grid: &Grid, cell: Cell) -> bool {
    let behind = grid.at(cell).spikes().map_or(cell, |(x, y)| cell.shifted(-x, -y));
    !supports(grid, behind) && grid.at(behind) != Tile::OneWay && !grid.at(behind).is_slope()
}

/// Plays with no input until the player stands still on the ground or dies.
fn deadly_start(game: &Game) -> Option<Warning> {
    let mut game = game.clone();
    let mut events = Vec::new();
    let at_rest = |game: &Game| game.state.player.grounded && game.state.tick > 2;
    while game.state.deaths == 0 && !game.state.finished && !at_rest(&game) && game.state.tick < 5 * TICK_RATE
    {
        events.clear();
        game.tick(Input::NONE, &mut events);
    }
    let killed_by = |cause| {
        events.iter().any(|event| matches!(event, Event::Transition { cause: it, .. } if *it == cause))
    };
    let message = match game.state.tick {
        _ if game.state.deaths == 0 => return None,
        _ if killed_by(Cause::Fell) => "the start is over a pit; put a floor under it",
        ..=2 => "the start is in a hazard; leave room round it for a body two tiles tall",
        _ => "the start drops the player into a hazard; put a floor under it",
    };
    Some(Warning { cell: game.stage.start, message })
}

/// What kills a player who has just respawned, if anything does within half a second of standing still.
pub fn killer_on_respawn(game: &Game) -> Option<Cause> {
    let mut game = game.clone();
    let mut events = Vec::new();
    (0..TICK_RATE / 2).for_each(|_| game.tick(Input::NONE, &mut events));
    events.into_iter().find_map(|event| match event {
        Event::Transition { cause, .. } if cause.to() == Mode::Dead => Some(cause),
        _ => None,
    })
}

fn deadly_checkpoint(game: &Game, cell: Cell) -> Option<Warning> {
    let mut game = game.clone();
    game.apply(&Command::Start(cell), &mut ());
    let message = match killer_on_respawn(&game)? {
        Cause::Fell => "this checkpoint is over a pit, so one death leads to the next; put a floor under it",
        Cause::Caught => "an enemy kills a player who returns to this checkpoint; move the two apart",
        _ => "a player who returns to this checkpoint dies at once; move it clear of the danger",
    };
    Some(Warning { cell, message })
}

/// Every error in a level's text or, if there is none, every warning.
pub fn check(source: &str) -> Problems {
    check_with(source, &Assets::default())
}

/// As [`check`], for a level whose theme, music and preset are among `assets`.
pub fn check_with(source: &str, assets: &Assets) -> Problems {
    let (level, layout, mut problems) = Level::read_with(source, assets);
    if problems.is_empty() {
        let cuts = cut_walls(source, &level.grid, &layout);
        for Warning { cell, message } in
            cuts.into_iter().chain(warnings(&Game::of(level))).take(Problems::MOST)
        {
            problems.push(layout.error(source, cell, message).warning());
        }
    }
    problems
}

/// Blank lines with a wall above and below them.
fn cut_walls(source: &str, grid: &Grid, layout: &Layout) -> Vec<Warning> {
    let blank = text::lines(source).filter(|line| line.text.trim().is_empty());
    let rows: Vec<i32> =
        blank.filter_map(|line| layout.rows.binary_search(&line.number).ok()).map(|y| y as i32).collect();
    let cut = |gap: &[i32]| {
        let above = gap[0] - 1;
        let below = gap[gap.len() - 1] + 1;
        let x =
            (0..grid.width()).find(|&x| grid.get(x, above).is_solid() && grid.get(x, below).is_solid())?;
        let message = "this blank line is a row of air and cuts a wall; delete it, or type the row out";
        Some(Warning { cell: Cell::new(x, gap[0]), message })
    };
    rows.chunk_by(|one, next| one + 1 == *next).filter_map(cut).collect()
}
