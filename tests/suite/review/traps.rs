//! Traps and seals, held against random play, the solver, and a search that shares no code with the review's.

use std::collections::{HashSet, VecDeque};

use blinkstep::level::{Cell, Grid, Level, Tile};
use blinkstep::lint;
use blinkstep::random::Random;
use blinkstep::review::{Stage, StuckWatch, TrapKind, review};
use blinkstep::sim::{Command, Game, Input, ONE};
use blinkstep::solve::{Options, Solver, seals};

use super::{SLOT, WELL, game, played, reviewed, rooms};
use crate::generated::{self, random_hold};

const OVER_PIT: &str = "............\n.....C......\n.P.........E\n####....####\n####....####";
const BY_WALKER: &str = "............\n.P...CW#...E\n############";
const CONVEYOR: &str = "..........\n......###.\nE.P.....#.\n####}}}}##";

fn traps(text: &str) -> Vec<(i32, i32, TrapKind)> {
    reviewed(&game(text), Stage::Traps).traps().iter().map(|it| (it.cell.x, it.cell.y, it.kind)).collect()
}

#[test]
fn a_checkpoint_that_kills_is_a_trap_and_a_warning() {
    for (room, words) in [(OVER_PIT, "over a pit"), (&format!("............\n{BY_WALKER}"), "an enemy")] {
        let cell = game(room).stage.grid.find(Tile::Checkpoint).next().unwrap();
        assert_eq!(traps(room), [(cell.x, cell.y, TrapKind::DeadlyCheckpoint)]);
        let warnings = lint::warnings(&game(room));
        assert!(
            matches!(&warnings[..], [it] if it.cell == cell && it.message.contains(words)),
            "{warnings:?}"
        );
    }
}

/// Nobody can get over the stone under so low a ceiling, though there is no proof of it.
#[test]
fn a_room_with_no_route_still_gets_a_whole_report() {
    let report = review(&game(BY_WALKER));
    assert_eq!(report.beatable(), None);
    assert!(matches!(report.traps(), [trap] if trap.kind == TrapKind::DeadlyCheckpoint));
    assert!(report.complete);
}

#[test]
fn a_well_is_a_trap_and_so_is_its_checkpoint() {
    assert_eq!(traps(WELL), [(6, 13, TrapKind::DeadEndCheckpoint), (5, 13, TrapKind::Stuck)]);
    assert_eq!(traps(&WELL.replace('I', "#")), []);
    assert_eq!(traps(&WELL.replace(".C.", ".C^")), [(6, 13, TrapKind::DeadEndCheckpoint)]);
}

#[test]
fn a_belt_that_outruns_a_crawl_is_a_trap() {
    assert!(matches!(traps(CONVEYOR)[..], [(6..=7, 2, TrapKind::Stuck)]));
    assert_eq!(traps(&format!("conveyor_speed: 3\n\n{CONVEYOR}")), []);
}

#[test]
fn bouncing_on_a_spring_for_ever_is_a_trap() {
    let shaft = "###I.I###\n";
    let room = format!(".........\n.P.....E.\n{}###ISI###\n{}#########", shaft.repeat(20), shaft.repeat(3));
    assert!(matches!(traps(&room)[..], [(4, _, TrapKind::Stuck)]), "{:?}", traps(&room));
}

#[test]
fn a_key_spent_on_the_wrong_door_is_a_trap() {
    let room = "..D...........D...\n..D....P.K....D.E.\n##################";
    assert!(matches!(traps(room)[..], [(_, 1, TrapKind::Stuck)]), "{:?}", traps(room));
    assert_eq!(traps(&room.replace("P.K", "PKK")), []);
}

/// A pit with walls of ice and these rows in it.
fn pit(rows: &[&str]) -> String {
    let width = rows[0].len();
    let rows: String = rows.iter().map(|row| format!("###I{row}I###\n")).collect();
    format!(
        "{0}\n{0}\n.P..{1}..E.\n{rows}{2}",
        ".".repeat(width + 8),
        ".".repeat(width),
        "#".repeat(width + 8)
    )
}

#[test]
fn a_pit_is_a_trap_once_its_only_step_is_broken() {
    let room = pit(&[&[".."; 7][..], &["X."], &[".."; 3]].concat());
    assert!(matches!(traps(&room)[..], [(_, 13, TrapKind::Stuck)]), "{:?}", traps(&room));
    assert_eq!(traps(&room.replace('X', "#")), []);
}

#[test]
fn a_pit_is_a_trap_once_none_of_its_lid_is_left_to_jump_from() {
    let room = pit(&[&["XXX"][..], &["..."; 10]].concat());
    assert!(matches!(traps(&room)[..], [(_, 13, TrapKind::Stuck)]), "{:?}", traps(&room));
}

#[test]
fn a_block_that_returns_over_a_crouching_player_is_a_trap() {
    assert_eq!(traps(&pit(&[".", ".", "%", "."])), [(4, 6, TrapKind::Stuck)]);
}

#[test]
fn a_belt_under_hanging_spikes_is_a_trap() {
    let room = ".....X#X.\n.....X#X.\nE.P..XvX.\n####}}}}#";
    assert_eq!(traps(room), [(6, 2, TrapKind::Stuck)]);
}

#[test]
fn a_trap_that_cannot_be_reached_is_none() {
    assert_eq!(traps(&WELL.replacen("I...I", "I###I", 1)), []);
    assert_eq!(
        traps(&format!(".....C......\n{}.P.........E\n####....####", "............\n".repeat(14))),
        []
    );
}

#[test]
fn a_slot_in_mid_air_is_a_wall_and_one_with_a_step_is_not() {
    let beatable = |text: &str| reviewed(&game(text), Stage::Route).beatable();
    assert_eq!(beatable(SLOT), Some(false));
    let mut stepped = Level::parse(SLOT).unwrap();
    stepped.grid.set(9, 4, Tile::OneWay);
    assert_eq!(beatable(&stepped.to_string()), Some(true));
    assert_eq!(beatable("......\n.P....\n###...\n###.L.\n###LEL\n######"), Some(true));
}

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

#[test]
fn random_play_never_gets_past_a_seal() {
    use Tile::*;
    let mut sealed = 0;
    for seed in 0..20 * rooms() {
        let mut random = Random::new(seed);
        let mut level =
            Level::parse(&SLOT.replace("#...E.", "#.....").replace("....\n#", "...E\n#")).unwrap();
        for _ in 0..random.below(7) {
            let tile = pick(
                &mut random,
                &[Stone, Stone, OneWay, Crumble, SlopeRight, Checkpoint, Spring, WindUp, Flip, Platform],
            );
            level.grid.set(3 + random.below(7) as i32, 1 + random.below(8) as i32, tile);
        }
        let start = Game::of(level);
        let flood = seals::flood(&start, |_| false);
        sealed += u64::from(!flood.reaches(Cell::new(10, 3)));
        let mut game = start.clone();
        for _ in 0..1000 {
            let (input, ticks) = random_hold(&mut random);
            (0..ticks).for_each(|_| game.tick(input, &mut ()));
            let cell = game.state.player.body().cell();
            assert!(flood.reaches(cell), "{cell:?} in\n{}", game.level);
        }
    }
    assert!(sealed > 5 * rooms());
}

/// Ground with pits of many kinds dug in it, some of which cannot be left.
fn pitted(seed: u64) -> Level {
    use Tile::*;
    const GROUND: i32 = 6;
    let random = &mut Random::new(seed);
    let mut grid = Grid::new(30, 22).unwrap();
    let mut fill = |x: i32, y: i32, width: i32, height: i32, tile| {
        (x..x + width).for_each(|x| (y..y + height).for_each(|y| grid.set(x, y, tile)));
    };
    fill(0, GROUND, 30, 16, Stone);
    for x in [5, 17] {
        let width = 1 + random.below(4) as i32;
        let depth = 5 + random.below(10) as i32;
        let floor = GROUND + depth;
        fill(x - 1, GROUND, width + 2, depth, pick(random, &[Ice, Ice, Ice, Stone]));
        fill(x, GROUND, width, depth, pick(random, &[Air, Air, Air, Air, WindUp, WindLeft]));
        fill(x, GROUND, width, 1, pick(random, &[Air, Air, Air, Crumble, OneWay, Breakable]));
        let thing =
            pick(random, &[Air, Air, Crystal, Spring, OneWay, Crumble, Breakable, Checkpoint, Barrier]);
        fill(x, floor - 1 - random.below(depth as usize - 1) as i32, 1, 1, thing);
        if random.below(3) == 0 {
            fill(x + width, floor - 1, 4, 1, Air);
            fill(x + width, floor, 4, 1, pick(random, &[BeltRight, BeltRight, BeltLeft, Ice]));
        }
    }
    grid.set(1, GROUND - 1, Start);
    grid.set(28, GROUND - 1, Exit);
    Level { grid, ..Level::default() }
}

/// The tiles that are visited in `ticks` of random play and as many of breadth-first search, every third tick and an
/// eighth of a tile apart. `None` if either finishes or dies.
fn confined(start: &Game, ticks: usize, random: &mut Random) -> Option<HashSet<Cell>> {
    let mut cells = HashSet::new();
    let mut play = |game: &mut Game, input, ticks| {
        (0..ticks).for_each(|_| game.tick(input, &mut ()));
        cells.insert(game.state.player.body().cell());
        (!game.state.finished && game.state.deaths == start.state.deaths).then_some(())
    };
    let mut game = start.clone();
    let mut queue = VecDeque::from([start.state.clone()]);
    for hold in 0..ticks / 20 {
        let (input, ticks) = random_hold(random);
        play(&mut game, input, ticks)?;
        queue.extend((hold % 100 == 0).then(|| game.state.clone()));
    }
    let inputs: Vec<Input> =
        (0..64).map(Input::from_bits).filter(|input| input.cancelled() == *input).collect();
    let mut seen = HashSet::new();
    for _ in 0..ticks / 3 / inputs.len() {
        let Some(state) = queue.pop_front() else { break };
        for &input in &inputs {
            game.state.copy_from(&state);
            play(&mut game, input, 3)?;
            let it = &game.state.player;
            let motion = [it.x * 8 / ONE, it.y * 8 / ONE, it.vx / ONE, it.vy / ONE];
            if seen.insert((motion, it.mode, it.timers.mode / 3, it.dashes_used, it.held.has(Input::JUMP))) {
                queue.push_back(game.state.clone());
            }
        }
    }
    Some(cells)
}

fn is_stuck(game: &Game, random: &mut Random) -> bool {
    let mut alive = game.clone();
    alive.state.deaths = 0;
    let mut solver = Solver::from_current_state(alive, Options { threads: 1, ..Options::default() });
    while !solver.work(10_000) && solver.answer().is_err() && solver.simulated_ticks() < 3_000_000 {}
    solver.answer().is_err() && confined(game, 1_000_000, random).is_some()
}

#[test]
fn no_trap_is_false_and_none_that_random_play_falls_into_is_missed() {
    let (mut reported, mut fallen_into) = (0, 0);
    let mut wrong = Vec::new();
    let first = std::env::var("SEED").map_or(6, |seed| seed.parse().expect("SEED is a number"));
    for seed in first..first + rooms() {
        let start = Game::of(if seed % 4 == 3 { generated::solvable(seed, 40, 23).0 } else { pitted(seed) });
        let random = &mut Random::new(seed);
        let report = reviewed(&start, Stage::Traps);
        let stuck: Vec<_> = report.traps().iter().filter(|trap| trap.kind == TrapKind::Stuck).collect();
        // A pocket within a pocket is not reported again.
        let mut known = HashSet::new();
        for trap in &stuck {
            let there = played(&start, &trap.route);
            assert_eq!(there.state.player.body().cell(), trap.cell);
            reported += 1;
            known.extend(confined(&there, 100_000, random).unwrap_or_default());
            if !is_stuck(&there, random) {
                wrong.push(format!("seed {seed}: a false trap at {:?}\n{}", trap.cell, start.level));
            }
        }

        let mut tried = HashSet::new();
        for _ in 0..12 {
            let mut game = start.clone();
            for (input, ticks) in (0..100).map(|_| random_hold(random)) {
                (0..ticks).for_each(|_| game.tick(input, &mut ()));
            }
            let cell = game.state.player.body().cell();
            let Some(cells) = confined(&game, 30_000, random) else { continue };
            if !known.is_disjoint(&cells) {
                fallen_into += 1;
            } else if tried.insert(cell) && is_stuck(&game, random) {
                wrong.push(format!("seed {seed}: a missed trap at {cell:?}\n{}", start.level));
                break;
            }
        }
    }
    println!("{reported} traps were reported, and random play fell into one {fallen_into} times");
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(reported > 0 && fallen_into > 0);
}

#[test]
fn a_player_in_the_well_is_seen_to_be_stuck_until_they_are_out() {
    let mut game = game(&WELL.replace('C', "."));
    let mut watch = StuckWatch::default();
    let mut hold = |game: &mut Game, input, frames| {
        for _ in 0..frames {
            (0..2).for_each(|_| game.tick(input, &mut ()));
            watch.follow(game, 2000);
        }
        watch.is_stuck()
    };
    assert!(!hold(&mut game, Input::NONE, 600));
    hold(&mut game, Input::RIGHT, 25);
    assert!(hold(&mut game, Input::NONE, 600));
    game.apply(&Command::Restart, &mut ());
    assert!(!hold(&mut game, Input::NONE, 1));
}
