//! What is promised of every built-in room. After a change of physics, `scripts/routes` renews the routes.

use std::path::Path;

use blinkstep::campaign::{Campaign, Entry};
use blinkstep::level::Level;
use blinkstep::level::Tile;
use blinkstep::lint;
use blinkstep::replay::{Playback, Replay, Verdict};
type Room = &'static Entry;
use blinkstep::sim::{Game, Input, seconds};
use blinkstep::solve::slack::{self, Slack};
use blinkstep::solve::{Options, solve};
use blinkstep::tuning::Overrides;

use crate::solver::finishes;

fn route(room: Room) -> Vec<Input> {
    room.route().unwrap_or_else(|| panic!("{} has no route", room.name)).inputs().collect()
}

/// The route as it is kept beside the room: the game holds only its inputs.
pub fn recording(room: Room) -> Replay {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels").join(&room.path);
    Replay::parse(&blinkstep::text::read(&path.with_extension(Replay::EXTENSION)).unwrap()).unwrap()
}

#[test]
fn every_room_is_clean_and_has_a_name_of_its_own() {
    for room in Campaign::built_in().entries.iter() {
        assert_eq!(lint::check(Campaign::built_in().text(room)).render(&room.path), "");
        assert_eq!(Campaign::built_in().find(&room.level.name).unwrap().path, room.path);
        println!("MAP {} {} {}", room.name, room.gems, room.map_digest());
    }
}

#[test]
fn every_route_finishes_its_room_well_within_par() {
    for room in Campaign::built_in().entries.iter() {
        let end = finishes(&Game::of(Level::clone(&room.level)), route(room))
            .unwrap_or_else(|| panic!("{}", room.name));
        assert!(room.level.par.unwrap() >= seconds(end.state.tick) * 1.5, "{}", room.name);
        assert_eq!(room.route().unwrap().steps, recording(room).steps, "{}", room.name);
        let mut playback = Playback::new(recording(room), None, &Overrides::default()).unwrap();
        playback.finish();
        assert_eq!(playback.verdict, Verdict::Matches, "{}", room.name);
    }
}

#[test]
fn indoor_air_plays_exactly_as_plain_air_does() {
    for room in Campaign::built_in().entries.iter() {
        let mut games = [Tile::Air, Tile::Indoors].map(|air| {
            let mut level = Level::clone(&room.level);
            for cell in room.level.grid.cells(|tile| matches!(tile, Tile::Air | Tile::Indoors)) {
                level.grid.set(cell.x, cell.y, air);
            }
            Game::of(level)
        });
        for input in route(room) {
            games.iter_mut().for_each(|game| game.tick(input, &mut ()));
            assert_eq!(games[0].state.hash(), games[1].state.hash(), "{}", room.name);
        }
    }
}

#[test]
fn every_gem_can_be_had() {
    for room in Campaign::built_in().entries.iter() {
        let game = Game::of(Level::clone(&room.level));
        let found = solve(&game, Options { gems: true, ..Options::default() }, 60_000_000);
        let end =
            finishes(&game, found.unwrap_or_else(|failure| panic!("{}: {failure}", room.name))).unwrap();
        assert!(game.stage.gems > 0 && end.state.props.gems() == game.stage.gems, "{}", room.name);
    }
}

/// A room says so with a comment such as `; needs: allow_dash`.
#[test]
fn a_room_that_teaches_a_move_has_no_route_without_it() {
    let mut taught = std::collections::BTreeSet::new();
    for room in Campaign::built_in().entries.iter() {
        for switch in
            Campaign::built_in().text(room).lines().filter_map(|line| line.strip_prefix("; needs: "))
        {
            let mut level = Level::clone(&room.level);
            level.set_key(switch, "false").unwrap();
            assert!(
                solve(&Game::of(level), Options::default(), 4_000_000).is_err(),
                "{} without {switch}",
                room.name
            );
            taught.insert(switch);
        }
    }
    assert!(
        ["allow_slide", "allow_dash", "allow_wall_jump", "allow_climb"].iter().all(|it| taught.contains(it))
    );
}

#[test]
fn the_rooms_are_fair_and_each_chapter_is_tighter_than_the_last() {
    let tightest = |room: &Room| {
        let windows = Slack::new(Game::of(Level::clone(&room.level)), route(room)).finish().unwrap();
        // The search stops widening a window at about a fifth of a second.
        slack::tightest(&windows).map_or(200.0, |window| window.milliseconds().min(200.0))
    };
    let (all, mut before): (Vec<Room>, _) = (Campaign::built_in().entries.iter().collect(), f64::MAX);
    let chapters: Vec<_> = all.chunk_by(|one, next| one.chapter == next.chapter).collect();
    assert_eq!(chapters.iter().map(|rooms| rooms.len()).collect::<Vec<_>>(), [8; 5]);
    for (rooms, least) in chapters.into_iter().zip([120.0, 65.0, 65.0, 65.0, 30.0]) {
        let windows: Vec<f64> = rooms.iter().map(tightest).collect();
        let mean = windows.iter().sum::<f64>() / 8.0;
        assert!(
            windows.iter().all(|&window| window >= least) && mean < before,
            "{}: {windows:?}",
            rooms[0].chapter
        );
        before = mean;
    }
}

#[test]
fn every_tile_has_a_place() {
    let course = blinkstep::lab::TestCourse::get().level.clone();
    let levels: Vec<_> =
        Campaign::built_in().entries.iter().map(|room| Level::clone(&room.level)).chain([course]).collect();
    for &tile in Tile::ALL {
        assert!(levels.iter().any(|level| level.grid.find(tile).next().is_some()), "{}", tile.name());
    }
}

#[test]
fn a_typical_room_with_its_run_is_under_a_thousand_characters() {
    let rooms =
        Campaign::built_in().entries.iter().map(|room| (Level::clone(&room.level), room.route().cloned()));
    let mut lengths: Vec<usize> = rooms
        .chain([(Level::parse(&blinkstep::level::starter()).unwrap(), None)])
        .map(|(level, route)| blinkstep::share::pack(&Game::of(level), route.as_ref()).unwrap().len())
        .collect();
    lengths.sort_unstable();
    assert!(lengths[lengths.len() * 3 / 4] < 1000, "{lengths:?}");
}
