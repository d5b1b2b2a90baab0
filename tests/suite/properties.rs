//! What must hold on every map, for every input, at every tuning. `PROPTEST_CASES` runs more.

use blinkstep::level::{Cell, Grid, Level, Tide, Tile};
use blinkstep::random::Random;
use blinkstep::sim::{Event, Game, Input, Mode, ONE};
use blinkstep::solve::{Failure, Options, solve};
use blinkstep::tuning::unit::Kind;
use blinkstep::tuning::{Id, Preset, Setting, Tuning};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Any value of any parameter, often an extreme one.
pub fn setting() -> impl Strategy<Value = Setting> {
    let share = prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, 0.0..0.1];
    (prop::sample::select(Id::all().collect::<Vec<_>>()), share).prop_map(|(id, share): (Id, f64)| {
        let value = match id.kind {
            Kind::Number => id.range.0 + (id.range.1 - id.range.0) * share,
            Kind::Count => (id.range.1 * share).round(),
            Kind::Switch | Kind::Choice(_) | Kind::Color => share.round(),
        };
        id.set(&id.show(value)).unwrap()
    })
}

fn tuning() -> impl Strategy<Value = Tuning> {
    let settings =
        prop_oneof![prop::collection::vec(setting(), 0..4), prop::collection::vec(setting(), 0..150)];
    (prop::sample::select(Preset::names()), settings)
        .prop_map(|(preset, settings)| Preset::built_in(preset).unwrap().tuning().with(&settings))
}

fn inputs() -> impl Strategy<Value = Vec<Input>> {
    let hold = (0..128u8, 1..30usize).prop_map(|(bits, ticks)| vec![Input::from_bits(bits); ticks]);
    prop::collection::vec(hold, 1..80).prop_map(|holds| holds.concat())
}

/// Short strokes of a few kinds of tile, thrown anywhere, and a wall one tile thick in column 16.
fn map() -> impl Strategy<Value = Level> {
    (any::<u64>(), 0..60usize, prop::bool::weighted(0.1)).prop_map(|(seed, strokes, runner)| {
        let mut random = Random::new(seed);
        let mut grid = Grid::new(20, 14).unwrap();
        let kinds: Vec<Tile> =
            (0..2 + random.below(8)).map(|_| Tile::ALL[random.below(Tile::ALL.len())]).collect();
        (0..20).for_each(|x| grid.set(x, 13, Tile::Stone));
        for _ in 0..strokes {
            let x = random.below(20) as i32;
            let y = random.below(14) as i32;
            let tile = kinds[random.below(kinds.len())];
            let (dx, dy, rail) =
                [(1, 0, Tile::RailAcross), (0, 1, Tile::RailUpright), (1, -1, Tile::Air)][random.below(3)];
            for step in (0..1 + random.below(6) as i32).filter(|_| !matches!(tile, Tile::Start | Tile::Exit))
            {
                grid.set(
                    x + dx * step,
                    y + dy * step,
                    if tile == Tile::Platform && step > 1 { rail } else { tile },
                );
            }
        }
        (0..14).for_each(|y| grid.set(16, y, Tile::Stone));
        grid.set(random.below(16) as i32, random.below(13) as i32, Tile::Start);
        let tide = Tide::ALL.get(random.below(24)).copied();
        Level { grid, runner, tide, ..Level::default() }
    })
}

/// Looks at the tiles themselves, not through the collision code.
fn is_inside_a_tile(game: &Game) -> bool {
    let body = game.state.player.body();
    body.cells().any(|cell @ Cell { x, y }| {
        let tile = game.stage.grid.at(cell);
        let depth = body.bottom.min((y + 1) * ONE) - y * ONE;
        let height = (y + 1) * ONE - body.top.max(y * ONE);
        let props = &game.state.props;
        match tile {
            Tile::SlopeRight => depth > ((x + 1) * ONE - body.right).max(0),
            Tile::SlopeLeft => depth > (body.left - x * ONE).max(0),
            Tile::CeilingRight => height > ((x + 1) * ONE - body.right).max(0),
            Tile::CeilingLeft => height > (body.left - x * ONE).max(0),
            Tile::Veil => game.state.player.mode != Mode::Dash,
            Tile::ShutterA | Tile::ShutterB => tile == props.shutters_out() && !props.is_gone(cell),
            Tile::Door => !props.is_gone(game.stage.fixtures.first_of_group(cell)),
            _ => (tile.is_solid() && !props.is_gone(cell)) || x < 0 || y < 0,
        }
    })
}

proptest! {
    #![proptest_config(config())]

    /// A test build checks every sum for overflow, too.
    #[test]
    fn the_body_stays_out_of_solids_and_makes_only_listed_transitions(level in map(), tuning in tuning(), inputs in inputs()) {
        let mut game = Game::new(level, tuning);
        for input in inputs {
let mut mode = game.state.player.mode;
let mut events = Vec::new();
            game.tick(input, &mut events);
            for event in events {
                if let Event::Transition { from, cause } = event {
                    prop_assert!(from == mode && cause.from().contains(&from), "{cause:?} from {mode:?}");
                    mode = cause.to();
                }
            }
            let player = game.state.player;
            prop_assert_eq!(player.mode, mode);
            // A body that has fallen out of the map may end under the wall.
            if mode != Mode::Dead {
                prop_assert!(player.body().right <= 16 * ONE, "through the wall: {:?}\n{}", game.state, game.level);
                prop_assert_eq!(player.low, mode.is_low());
                prop_assert!(!is_inside_a_tile(&game), "{:?}\n{}", game.state, game.level);
                let platforms = game.stage.platforms.iter().map(|it| it.rect(game.state.clock, game.rules()));
                prop_assert!(!platforms.into_iter().any(|it| it.overlaps(player.body())), "{:?}\n{}", game.state, game.level);
            }
        }
    }

    /// Wherever play has gone, an exit there is not called sealed off.
    #[test]
    fn no_place_that_was_reached_is_sealed(level in map(), inputs in inputs()) {
        let mut game = Game::of(level.clone());
        let mut reached = None;
        for input in inputs {
            game.tick(input, &mut ());
            let cell = game.state.player.body().cell();
            let is_open = level.grid.contains(cell.x, cell.y) && level.grid.at(cell).air().is_some();
            reached = is_open.then_some(cell).or(reached);
        }
        if let Some(exit) = reached {
            let mut level = level;
            level.grid.set(exit.x, exit.y, Tile::Exit);
            let found = solve(&Game::of(level), Options { threads: 1, ..Options::default() }, 1);
            prop_assert_ne!(found, Err(Failure::ExitSealed), "{}", game.level);
        }
    }

    /// The same box of walls, made of one material and of a patchwork of them.
    #[test]
    fn no_seam_catches(seed: u64, tuning in tuning(), inputs in inputs()) {
let mut random = Random::new(seed);
let mut grid = Grid::new(30, 12).unwrap();
        for (x, y) in (0..30).flat_map(|x| (0..12).map(move |y| (x, y))).filter(|&(x, y)| x % 29 == 0 || y % 11 == 0) {
            grid.set(x, y, [Tile::Stone, Tile::Grass, Tile::Metal][random.below(3)]);
        }
        grid.set(15, 10, Tile::Start);
        let mut game = Game::new(Level { grid, ..Level::default() }, tuning);
        for input in inputs {
            let mut events = Vec::new();
            game.tick(input, &mut events);
let player = game.state.player;
let body = game.state.player.body();
            prop_assert!(player.blocked == 0 || body.left == ONE || body.right == 29 * ONE, "stopped in the open");
            prop_assert!(!player.grounded || body.bottom == 11 * ONE, "standing on a wall");
            prop_assert!(!events.contains(&Event::Bump) || body.top == ONE, "bumped on a wall");
        }
    }

    #[test]
    fn rewinding_and_playing_again_gives_the_same_hashes(level in map(), tuning in tuning(), inputs in inputs(), at: prop::sample::Index) {
        let hashes = |game: &mut Game, inputs: &[Input]| -> Vec<u64> {
            inputs.iter().map(|&input| (game.tick(input, &mut ()), game.state.hash()).1).collect()
        };
let mut game = Game::new(level, tuning);
let (before, after) = inputs.split_at(at.index(inputs.len()));
        hashes(&mut game, before);
        let saved = game.state.clone();
        let first = hashes(&mut game, after);
        game.state.copy_from(&saved);
        prop_assert_eq!(&hashes(&mut game, after), &first);

        // The control: a rewind that forgets one thing is caught.
        game.state.copy_from(&saved);
        game.state.clock += 1;
        prop_assert!(game.state.hash() != saved.hash());
    }
}
