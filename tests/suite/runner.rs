//! The runner's chunks and the course that is made of them.

use std::collections::BTreeSet;

use blinkstep::level::{Cell, Grid, Level, ThemeName, Tile};
use blinkstep::runner::{self, Chunk, Chunks, FLOOR, Generator, HEIGHT, JOIN, flat, proof};
use blinkstep::sim::fixed::{self, Fx, ONE};
use blinkstep::sim::{Event, Game, Input, Mode, Player, Rect};
use blinkstep::solve::Options;

/// Simulated ticks for one crossing.
const BUDGET: u64 = 3_000_000;

fn cross(game: &Game, join: Fx) -> Option<Vec<Input>> {
    proof::cross(game, join, Options { threads: 1, ..Options::default() }, BUDGET).ok()
}

/// The runner arriving at `chunk` at a steady speed after `lead` tiles, and the join at its far end.
fn approach(chunk: &Chunk, speed: Fx, lead: i32) -> (Game, Fx) {
    let mut grid = flat(lead + chunk.width() + JOIN);
    chunk.stamp(&mut grid, lead);
    grid.set(0, FLOOR - 1, Tile::Start);
    let mut game = Game::new(Level { runner: true, grid, ..Level::default() }, runner::steady(speed));
    while game.state.player.x < lead * ONE + ONE / 2 {
        game.tick(Input::NONE, &mut ());
    }
    (game, (lead + chunk.width()) * ONE + ONE / 2)
}

/// The chunk with a barrier wherever a pulse, a drone or a bolt can ever be. `None` if it has none of those.
fn with_every_danger_lit(chunk: &Chunk) -> Option<Chunk> {
    let game = Game::of(chunk.level.clone());
    let fixtures = &game.stage.fixtures;
    let pulses = chunk.level.grid.cells(|tile| matches!(tile, Tile::PulseA | Tile::PulseB));
    let rails = fixtures.drones.iter().flat_map(|drone| drone.bounds.cells());
    let lanes = fixtures.turrets.iter().flat_map(|turret| turret.bounds.cells());
    let cells: Vec<Cell> = pulses.chain(rails).chain(lanes).collect();
    let mut level = chunk.level.clone();
    for &cell in cells.iter().filter(|&&cell| !chunk.level.grid.at(cell).is_solid()) {
        level.grid.set(cell.x, cell.y, Tile::Barrier);
    }
    (!cells.is_empty()).then(|| Chunk { level, speeds: chunk.speeds.clone() })
}

/// Each speed has another run-up, so that the runner meets the join at another part of a tick, and walkers at
/// another part of their beat.
fn speeds_and_leads(chunk: &Chunk) -> impl Iterator<Item = (Fx, i32)> {
    let &slowest = chunk.speeds.start();
    let &fastest = chunk.speeds.end();
    let speeds = (slowest..fastest).step_by(ONE as usize / 2).chain([fastest]);
    speeds.zip([64, 21, 50, 37, 8, 57, 30].into_iter().cycle())
}

fn arrives(mut game: Game, route: &[Input], join: Fx) -> bool {
    route.iter().for_each(|&input| game.tick(input, &mut ()));
    game.state.deaths == 0 && game.state.player.x >= join && proof::is_settled(&game)
}

/// Sets the runner down on the next join, and gives the leg that follows.
fn skip(course: &mut Generator, game: &mut Game) {
    game.state.player.x = course.next_join();
    *game = course.follow(game).unwrap();
}

fn names(seed: u32, count: usize) -> Vec<&'static str> {
    let (mut course, mut game) = Generator::new(seed, runner::tuning());
    let next = |_| {
        skip(&mut course, &mut game);
        course.chunk().level.name.as_str()
    };
    (0..count).map(next).collect()
}

#[test]
fn every_chunk_ends_in_the_standard_join_and_has_nothing_that_a_join_would_upset() {
    assert!(Chunks::built_in().pool.len() >= 24);
    for chunk in Chunks::built_in().all() {
        let Level { name, grid, .. } = &chunk.level;
        let width = chunk.width();
        assert!(grid.height() == HEIGHT && width >= 40, "{name}");
        for column in [0, JOIN - width] {
            let mut end = Grid::new(JOIN as usize, HEIGHT as usize).unwrap();
            chunk.stamp(&mut end, column);
            assert_eq!(end, flat(JOIN), "{name}");
        }
        assert_eq!(
            grid.cells(|tile| matches!(tile, Tile::Platform | Tile::Checkpoint)).next(),
            None,
            "{name}"
        );
        let game = Game::of(chunk.level.clone());
        for turret in game.stage.fixtures.turrets.iter() {
            let own_columns = JOIN..width - JOIN;
            assert!(turret.bounds.cells().all(|cell| own_columns.contains(&cell.x)), "{name}");
        }
        let keys: Vec<_> = chunk.level.settings.iter().map(|it| it.id().parameter().name).collect();
        assert_eq!(
            (chunk.level.runner, chunk.level.preset),
            (true, Some(blinkstep::assets::Name::of("runner"))),
            "{name}"
        );
        assert_eq!(keys, ["run_speed", "runner_top_speed"], "{name}");
    }
}

/// A chunk with shutters is crossed with each set out on arrival.
#[test]
fn every_chunk_is_crossed_from_join_to_join_at_each_speed() {
    let mut failures = Vec::new();
    for chunk in Chunks::built_in().all() {
        let mut arrivals = vec![chunk.level.clone()];
        if chunk.level.grid.find(Tile::ShutterA).next().is_some() {
            let mut swapped = chunk.level.clone();
            for (from, to) in [(Tile::ShutterA, Tile::ShutterB), (Tile::ShutterB, Tile::ShutterA)] {
                chunk.level.grid.find(from).for_each(|cell| swapped.grid.set(cell.x, cell.y, to));
            }
            arrivals.push(swapped);
        }
        for level in arrivals {
            let chunk = Chunk { level, speeds: chunk.speeds.clone() };
            for (speed, lead) in speeds_and_leads(&chunk) {
                let (game, join) = approach(&chunk, speed, lead);
                assert!(proof::is_settled(&game) && game.pace() == speed);
                if !cross(&game, join).is_some_and(|route| arrives(game, &route, join)) {
                    failures.push((chunk.level.name.clone(), fixed::to_f64(speed)));
                }
            }
        }
    }
    assert_eq!(failures, []);
}

/// The route is found as if every such danger were everywhere at once, and then played on the chunk itself.
#[test]
fn one_route_passes_pulses_drones_and_bolts_whatever_the_clock_says() {
    /// Ticks: more than two beats, and more than the lap of a drone on a rail of 12 tiles.
    const CYCLE: u32 = 560;
    let mut tried = 0;
    for chunk in Chunks::built_in().all() {
        let Some(lit) = with_every_danger_lit(chunk) else { continue };
        let name = &chunk.level.name;
        for (speed, lead) in speeds_and_leads(chunk) {
            let (worst, join) = approach(&lit, speed, lead);
            let route = cross(&worst, join).expect(name);
            let (game, _) = approach(chunk, speed, lead);
            assert!(game.stage.fixtures.drones.iter().all(|it| it.track.back + it.track.ahead <= 12));
            for clock in CYCLE..2 * CYCLE {
                let mut game = game.clone();
                game.state.clock = clock;
                assert!(arrives(game, &route, join), "{name} at {speed}, from tick {clock}");
            }
        }
        tried += 1;
    }
    assert!(tried >= 3);
}

#[test]
fn no_turret_is_turned_by_the_edge_of_a_map() {
    let mut turrets = 0;
    for seed in 0..100 {
        let (mut course, mut game) = Generator::new(seed, runner::tuning());
        for _ in 0..50 {
            skip(&mut course, &mut game);
            for turret in game.stage.fixtures.turrets.iter() {
                let behind = turret.cell.x - turret.way.0;
                assert!((0..game.stage.grid.width()).contains(&behind), "seed {seed}");
                turrets += 1;
            }
        }
    }
    assert!(turrets > 100);
}

#[test]
fn the_keys_in_hand_stay_as_they_are_when_a_key_or_its_door_is_left_behind() {
    let mut grid = flat(40);
    for (x, tile) in [(0, Tile::Start), (2, Tile::Key), (4, Tile::Key), (8, Tile::Door)] {
        grid.set(x, FLOOR - 1, tile);
    }
    let level = |grid| Level { runner: true, grid, ..Level::default() };
    let mut game = Game::starting_course(level(grid), runner::tuning());
    while game.state.player.x < 20 * ONE {
        game.tick(Input::NONE, &mut ());
    }
    assert_eq!((game.state.deaths, game.state.props.keys()), (0, 1));
    for _ in 0..12 {
        game = game.carried_into(level(flat(40)), 1);
        assert_eq!(game.state.props.keys(), 1);
    }
}

#[test]
fn no_chunk_but_the_start_is_crossed_without_input_and_a_blocked_one_has_no_proof() {
    for chunk in Chunks::built_in().all() {
        for speed in [*chunk.speeds.start(), *chunk.speeds.end()] {
            let lit = with_every_danger_lit(chunk);
            let (mut game, join) = approach(lit.as_ref().unwrap_or(chunk), speed, 1);
            while game.state.deaths == 0 && game.state.player.x < join {
                game.tick(Input::NONE, &mut ());
            }
            assert_eq!(game.state.deaths == 0, chunk.level.name == "Start", "{}", chunk.level.name);
        }
    }
    let gate = &Chunks::built_in().gate;
    let level = Level::parse(&gate.level.to_string().replace('!', "L")).unwrap();
    let (game, join) = approach(&Chunk { level, speeds: gate.speeds.clone() }, 12 * ONE, 1);
    assert_eq!(cross(&game, join), None);
}

#[test]
fn a_seed_decides_the_course_and_each_day_has_its_own() {
    assert_eq!(names(7, 60), names(7, 60));
    let openings: BTreeSet<_> = (20_000..20_030).map(|day| names(runner::short_seed(day), 8)).collect();
    assert_eq!(openings.len(), 30);
}

#[test]
fn chunks_occur_within_their_speeds_never_twice_in_a_while_and_all_in_the_end() {
    let mut seen = BTreeSet::new();
    for seed in 0..30 {
        let (mut course, mut game) = Generator::new(seed, runner::tuning());
        let mut recent = Vec::new();
        let mut themes = vec![ThemeName::DUSK];
        while course.score(&game).distance < 3000 {
            let chunk = course.chunk();
            let entered = game.pace();
            let border = course.border();
            skip(&mut course, &mut game);
            let name = chunk.level.name.as_str();
            assert!(chunk.speeds.contains(&entered) && chunk.speeds.contains(&game.pace()), "{name}");
            assert!(
                name == "Gate" || !recent.iter().rev().take(9).any(|other| *other == name),
                "{name} in {seed}"
            );
            recent.push(name);
            themes.extend((name == "Gate").then_some(border.themes[1]));
            assert_eq!(themes.last(), Some(&course.border().theme_at(fixed::to_f32(game.state.player.x))));
        }
        let districts: Vec<_> = themes.iter().map(|theme| theme.0.as_str()).collect();
        assert_eq!(districts, ["dusk", "garden", "foundry", "harbour", "frost", "dusk"]);
        assert_eq!(game.pace(), 20 * ONE);
        seen.extend(recent);
    }
    assert_eq!(seen.len(), Chunks::built_in().all().count());
}

/// The route is found for one chunk at a time, but each join is also crossed in the air, in a slide and in a dash.
#[test]
fn a_course_plays_tick_for_tick_like_one_long_level() {
    const LENGTH: i32 = 3000;
    const PIECES: [Tile; 7] =
        [Tile::Spark, Tile::Veil, Tile::ShutterA, Tile::Key, Tile::PulseA, Tile::Drone, Tile::Turret];
    let has_every_piece = |&seed: &u32| {
        let names = names(seed, 36);
        let chunks = || Chunks::built_in().all().filter(|chunk| names.contains(&chunk.level.name.as_str()));
        PIECES.iter().all(|&tile| chunks().any(|chunk| chunk.level.grid.find(tile).next().is_some()))
    };
    let seed = (0..1000).find(has_every_piece).unwrap();
    let (mut course, mut game) = Generator::new(seed, runner::tuning());
    let mut grid = flat(LENGTH + 400);
    let mut scout = course.clone();
    let mut ahead = game.clone();
    while ahead.stage.origin < LENGTH + 100 {
        scout.chunk().stamp(&mut grid, ahead.stage.origin + ahead.stage.start.x);
        skip(&mut scout, &mut ahead);
    }
    grid.set(game.stage.start.x, FLOOR - 1, Tile::Start);
    let mut long = Game::new(Level { runner: true, grid, ..Level::default() }, runner::tuning());
    let seen = |game: &Game| {
        let player = game.state.player;
        let origin = game.stage.origin * ONE;
        let near = game.state.enemies.iter().filter(|it| it.x > player.x - 30 * ONE);
        let enemies: Vec<_> = near.map(|it| (it.x + origin, it.y, it.activity, it.facing)).collect();
        let state = &game.state;
        let view = player.body().inset(-40 * ONE, -HEIGHT * ONE);
        let fixtures = &game.stage.fixtures;
        let solids = state.solids(&game.stage, game.rules());
        let bolts =
            fixtures.turrets.iter().flat_map(|it| it.bolts_in(view, solids).map(|flown| it.bolt(flown)));
        let drones = fixtures.drones.iter().map(|it| it.rect(state.clock, game.rules()));
        let gone = view.cells().filter(|&cell| state.tick.is_multiple_of(16) && state.props.is_gone(cell));
        let gone = gone.map(Rect::of);
        let pieces = bolts.chain(drones).chain(gone).filter(|area| area.overlaps(view));
        let pieces: BTreeSet<_> = pieces.map(|area| (area.left + origin, area.top)).collect();
        let room = (state.props.keys(), state.props.shutters_out(), game.rules().lit_pulses(state.clock));
        (Player { x: player.x + origin, ..player }, enemies, pieces, room)
    };
    let mut gems = 0;
    let mut enemies = 0;
    let mut modes = Vec::new();
    let mut moves = [Input::DOWN, Input::JUMP, Input::DASH].into_iter().cycle();
    while game.stage.origin < LENGTH {
        let name = &course.chunk().level.name;
        let mut route = cross(&game, course.next_join()).expect(name);
        route.truncate(route.len() - 3);
        let mut inputs = route.into_iter().chain(std::iter::repeat(moves.next().unwrap()));
        game = loop {
            let input = inputs.next().unwrap();
            let mut events = Vec::new();
            game.tick(input, &mut events);
            long.tick(input, &mut ());
            assert_eq!(seen(&game), seen(&long));
            gems += events.iter().filter(|event| matches!(event, Event::Gem(_))).count();
            if let Some(next) = course.follow(&game) {
                break next;
            }
        };
        enemies += game.state.enemies.len();
        modes.push(game.state.player.mode);
    }
    assert!([Mode::Slide, Mode::Air, Mode::Dash].iter().all(|mode| modes.contains(mode)) && enemies > 0);
    let score = course.score(&game);
    let distance = fixed::tile(long.state.player.x) - long.stage.start.x;
    assert_eq!((score.distance as i32, score.gems as usize, long.state.deaths), (distance, gems, 0));
    assert!(gems > 0 && gems == long.state.props.gems() && score.total() == score.distance + 10 * score.gems);
}

/// Ten thousand chunks are some nine hours of running.
#[test]
fn memory_stays_flat() {
    let (mut course, mut game) = Generator::new(1, runner::tuning());
    let mut most = |chunks| {
        let held = |_| {
            // Taking a chunk's gems and waking its enemies is what makes a state grow.
            for gem in game.level.clone().grid.find(Tile::Gem).filter(|gem| gem.x > 48).take(3) {
                let at = (gem.x * ONE + ONE / 2, (gem.y + 1) * ONE);
                game.state.player =
                    Player { x: at.0, y: at.1, low: true, mode: Mode::Crouch, ..game.state.player };
                game.tick(Input::DOWN, &mut ());
            }
            game.state.player.mode = Mode::Air;
            skip(&mut course, &mut game);
            let map = (game.stage.grid.width() * HEIGHT) as usize;
            [course.heap_bytes(), map, game.state.heap_bytes()]
        };
        (0..chunks).map(held).fold([0; 3], |most, now| [0, 1, 2].map(|index| now[index].max(most[index])))
    };
    let early = most(500);
    let late = most(9500);
    assert!((0..3).all(|index| early[index] > 0 && late[index] < 2 * early[index]), "{early:?} {late:?}");
    let score = course.score(&game);
    assert!(score.distance > 600_000 && score.gems > 10_000 && game.pace() == 20 * ONE, "{score:?}");
}
