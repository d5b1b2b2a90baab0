//! What is promised of every built-in room. After a change to a room or to the physics, `scripts/routes` renews the
//! routes. What takes a whole review of each room is in `tests/e2e/campaign.js`.

use std::path::Path;

use blinkstep::campaign::{Campaign, Entry, Medal, Rule};
use blinkstep::level::{Level, Tile};
use blinkstep::replay::{Playback, Replay, Verdict};
use blinkstep::save::{Change, Save};
use blinkstep::share;
use blinkstep::sim::{Game, Input, TICK_RATE, seconds};
use blinkstep::tuning::Overrides;

use crate::solver::finishes;

fn rooms() -> impl Iterator<Item = &'static Entry> {
    Campaign::built_in().entries.iter()
}

fn story() -> impl Iterator<Item = &'static Entry> {
    Campaign::built_in().story.iter().map(|&index| &Campaign::built_in().entries[index])
}

fn route(room: &Entry) -> Vec<Input> {
    room.route().unwrap_or_else(|| panic!("{} has no route", room.name)).inputs().collect()
}

/// The route as it is kept beside the room: the game holds only its inputs.
pub fn recording(room: &Entry) -> Replay {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels").join(&room.path);
    Replay::parse(&blinkstep::text::read(&path.with_extension(Replay::EXTENSION)).unwrap()).unwrap()
}

#[test]
fn there_are_five_chapters_of_twelve_each_with_a_secret_and_a_song_for_its_last_room() {
    let campaign = Campaign::built_in();
    assert_eq!((&campaign.errors, campaign.story.len(), campaign.entries.len()), (&None, 60, 80));
    for (number, rooms) in campaign.story.chunks(12).enumerate() {
        assert!(rooms.iter().all(|&room| campaign.entries[room].chapter == number));
        let last = &campaign.entries[rooms[11]].level;
        assert_eq!(story().filter(|room| room.level.music() == last.music()).count(), 1, "{}", last.name);
        let hidden = &campaign.entries[rooms[11] + 1];
        let Some(Rule::GemsOf(secret)) = hidden.rule else { panic!("{} has no secret", hidden.name) };
        let has_false_wall = campaign.entries[secret].level.grid.find(Tile::FalseWall).next().is_some();
        assert!(hidden.hidden && rooms.contains(&secret) && has_false_wall);
    }
    for room in rooms() {
        assert_eq!(campaign.find(&room.level.name).map(|it| &it.path), Some(&room.path));
        assert!(!room.level.needs.is_empty() && room.gems > 0, "{}", room.name);
    }
}

#[test]
fn every_route_finishes_its_room_well_within_par_and_the_story_takes_twenty_minutes() {
    for room in rooms() {
        let end = finishes(&room.game(), route(room)).unwrap_or_else(|| panic!("{}", room.name));
        assert!(room.level.par.unwrap() >= seconds(end.state.tick) * 1.5, "{}", room.name);
        let mut playback = Playback::new(recording(room), None, &Overrides::default()).unwrap();
        playback.finish();
        assert_eq!(
            (playback.verdict, &playback.game.level.grid),
            (Verdict::Matches, &room.level.grid),
            "{}",
            room.name
        );
    }
    assert!(story().flat_map(|room| room.level.par).sum::<f64>() >= 20.0 * 60.0);
}

#[test]
fn every_room_has_three_medals_and_its_fast_route_wins_the_gold() {
    for room in rooms() {
        let (_, fast) = room.fast_route().unwrap_or_else(|| panic!("{} has no fast route", room.name));
        let times: Vec<u32> = room.medals().into_iter().map(|(_, ticks)| ticks).collect();
        assert!(times.len() == 3 && times.is_sorted_by(|slower, faster| slower > faster), "{}", room.name);
        assert!(
            room.medal_for(fast) == Some(Medal::Gold) && fast as usize <= route(room).len(),
            "{}",
            room.name
        );
    }
}

#[test]
fn show_me_uses_only_the_moves_that_have_been_taught() {
    let mut untaught = vec![
        ("dash", "allow_dash", "false"),
        // `allow_wall_jump` would also take away the slide down a wall, which needs no teaching.
        ("wall_jump", "wall_jump_push", "0"),
        ("slide", "allow_slide", "false"),
        ("climb", "allow_climb", "false"),
        ("long_jump", "dash_jump_keep", "0"),
    ];
    for room in story() {
        untaught.retain(|(name, ..)| !room.level.needs.iter().any(|need| need.name() == *name));
        let mut level = Level::clone(&room.level);
        untaught.iter().for_each(|(_, key, value)| level.set_key(key, value).unwrap());
        assert!(finishes(&Game::of(level), route(room)).is_some(), "{} without {untaught:?}", room.name);
    }
    assert_eq!(untaught, []);
}

/// A minute of holding toward the exit, and pressing Jump and Dash every so many ticks.
fn mashing_finishes(room: &Entry, up: bool, jump: u32, dash: u32) -> bool {
    let column = |tile| room.level.grid.find(tile).next().unwrap().x;
    let held = Input::toward(if column(Tile::Exit) >= column(Tile::Start) { 1 } else { -1 }, -i32::from(up));
    let mut game = room.game();
    (0..60 * TICK_RATE).any(|tick| {
        let jumps = if tick % jump < jump * 3 / 4 { Input::JUMP } else { Input::NONE };
        let dashes = if dash > 0 && tick % dash >= dash - 6 { Input::DASH } else { Input::NONE };
        game.tick(held | jumps | dashes, &mut ());
        game.state.finished
    })
}

#[test]
fn holding_toward_the_exit_and_mashing_beats_only_the_first_room() {
    let falls = |room: &&Entry| {
        let with =
            |up, jump| [0, 26, 44, 70, 110].into_iter().any(|dash| mashing_finishes(room, up, jump, dash));
        [24, 40, 60, 90].into_iter().any(|jump| with(false, jump) || with(true, jump))
    };
    assert_eq!(
        rooms().filter(falls).map(|room| &room.name).collect::<Vec<_>>(),
        [&rooms().next().unwrap().name]
    );
}

#[test]
fn indoor_air_plays_exactly_as_plain_air_does() {
    for room in rooms() {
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
fn every_tile_has_a_place() {
    for &tile in Tile::ALL {
        assert!(rooms().any(|room| room.level.grid.find(tile).next().is_some()), "{}", tile.name());
    }
}

#[test]
fn a_typical_room_with_its_run_is_a_code_of_under_a_thousand_characters() {
    let mut lengths: Vec<usize> =
        rooms().map(|room| share::pack(&room.game(), room.route()).unwrap().len()).collect();
    lengths.sort_unstable();
    assert!(lengths[lengths.len() / 2] < 1000, "{lengths:?}");
}

/// The first release had 32 rooms that opened in order, and then eight that each took four more gems.
#[test]
fn a_first_version_save_keeps_every_clear_gem_time_and_open_room() {
    let campaign = Campaign::built_in();
    let released: Vec<Vec<&str>> =
        include_str!("../stored/1-rooms.list").lines().map(|it| it.split(' ').collect()).collect();
    let index =
        |place: usize| campaign.entries.iter().position(|room| room.name == released[place][0]).unwrap();
    let mut save = Save::default();
    let mut all_gems = 0;
    for (place, room) in released.iter().enumerate() {
        let expert_rooms = (32..40).take(all_gems as usize / 4);
        assert!((0..=place).chain(expert_rooms).all(|open| campaign.is_open(&save, index(open))), "{room:?}");

        let gems = room[1].parse().unwrap();
        all_gems += gems;
        save.apply(&Change::Finished { room: room[0].into(), ticks: 999, gems, assisted: false });
        let entry = &campaign.entries[index(place)];
        let progress = entry.progress(&save);
        let times = if entry.map_digest() == room[2] { (Some(999), None) } else { (None, Some(999)) };
        assert!(progress.cleared && (progress.best, progress.old_best) == times, "{room:?}");
        assert_eq!(campaign.totals(&save, campaign.everything()).gems, all_gems, "{room:?}");
    }
}
