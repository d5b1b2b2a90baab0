//! What people stored with a release opens, whole, in every later one. The files in `tests/stored/` never change.

use blinkstep::anim::Clips;
use blinkstep::campaign::{Bundle, Campaign};
use blinkstep::level::{Level, ThemeName};
use blinkstep::replay::{Playback, Replay, Verdict};
use blinkstep::save::{Ghost, Save};
use blinkstep::share;
use blinkstep::sound::Bank;
use blinkstep::theme::Theme;
use blinkstep::tuning::Overrides;
use nanoserde::DeRon;

#[test]
fn a_first_version_level_replay_and_share_code_agree() {
    let level = Level::parse(include_str!("../stored/1.txt")).unwrap();
    assert_eq!(
        (level.name.as_str(), level.theme, level.preset),
        ("Café", ThemeName::GARDEN, Some(blinkstep::assets::Name::of("heavy")))
    );

    let replay = Replay::parse(include_str!("../stored/1.replay")).unwrap();
    let shared = share::unpack(include_str!("../stored/1.code")).unwrap();
    assert_eq!((&shared.level, &shared.run.unwrap().steps), (&level, &replay.steps));

    // If the simulation has changed, its version must say so.
    let mut playback = Playback::new(replay, None, &Overrides::default()).unwrap();
    playback.finish();
    assert_eq!(*playback.game.level, level);
    assert!(
        matches!(playback.verdict, Verdict::Matches | Verdict::OtherPhysics(1)),
        "{:?}",
        playback.verdict
    );
}

#[test]
fn a_first_version_save_keeps_its_progress_settings_and_ghost() {
    let save = Save::parse(include_str!("../stored/1-progress.ron")).unwrap();
    assert_eq!((save.record("first-light").best, save.settings().fullscreen), (Some(657), true));
    assert_eq!(Ghost::deserialize_ron(include_str!("../stored/1-ghost.ron")).unwrap().ticks, 657);
}

#[test]
fn a_game_and_its_save_open_with_their_assets_times_and_splits() {
    let game = Campaign::new(Bundle::from_zip("", include_bytes!("../stored/2-game.zip")).unwrap()).unwrap();
    assert_eq!((game.entries.len(), &game.errors), (6, &None));
    assert!(Clips::load(&game.assets).is_ok() && Bank::built_in().reload(&game.assets).is_empty());
    assert!(
        game.entries
            .iter()
            .all(|room| room.route().is_some() && Theme::load(&game.assets, room.level.theme).is_ok())
    );

    let save = Save::parse(include_str!("../stored/2-progress.ron")).unwrap();
    assert_eq!(save.game, Some(game.save_name()));
    assert!(game.entries.iter().all(|room| room.progress(&save).best.is_some()));
    assert_eq!(save.splits(&game.story_key()).map(<[u32]>::len), Some(2));
}
