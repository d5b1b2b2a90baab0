//! The second game, which is made of text files alone.

use std::path::Path;

use blinkstep::campaign::{Bundle, Campaign};
use blinkstep::level::Level;
use blinkstep::sim::Game;

use crate::commands::Shell;
use crate::solver::finishes;

#[test]
fn it_is_clean_and_every_route_finishes_its_room_with_the_games_own_feel() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("games/pondlife");
    let checked = Shell::with(&[]).command("check").arg(&folder).output().unwrap();
    assert!(checked.status.success() && checked.stdout.is_empty(), "{checked:?}");

    let campaign = Campaign::new(Bundle::from_folder(&folder).unwrap()).unwrap();
    assert_eq!(campaign.entries.len(), 6);
    for room in &campaign.entries {
        let game = Game::of(Level::clone(&room.level));
        assert_ne!(*game.tuning(), Default::default(), "{}", room.name);
        let route: Vec<_> = room.route().unwrap().inputs().collect();
        assert!(finishes(&game, route).is_some(), "{}", room.name);
    }
}
