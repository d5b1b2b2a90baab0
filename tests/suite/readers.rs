//! What must hold for any text that a reader is given. Both `fuzz.rs` and the targets in `.ci/fuzz` call these.
//! Each returns whether the text was accepted.

use std::sync::LazyLock;

use blinkstep::anim::Clips;
use blinkstep::campaign::Campaign;
use blinkstep::level::edit::Document;
use blinkstep::level::{self, Cell, Level, Tile};
use blinkstep::random::Random;
use blinkstep::replay::{Playback, Replay};
use blinkstep::save::{Ghost, GhostPlayback, Save};
use blinkstep::sim::{Game, Input};
use blinkstep::text::Severity;
use blinkstep::tuning::Overrides;
use blinkstep::{lint, share};
use nanoserde::DeRon;

/// A few bytes can ask for hours of play or millions of tiles, which would leave a fuzzer no time for anything else.
const MOST_TICKS: usize = 600;
const MOST_TILES: usize = 100_000;

pub fn starter() -> Level {
    Level::parse(&level::starter()).unwrap()
}

fn play(mut playback: Playback) {
    for _ in 0..MOST_TICKS {
        let before = playback.game.state.tick;
        if playback.tick(&mut Vec::new()).is_some() {
            assert_eq!(playback.game.state.tick, before + 1);
        }
    }
}

pub fn level(source: &str) -> bool {
    let (read, _, problems) = Level::read(source);
    if (read.grid.width() * read.grid.height()) as usize > MOST_TILES {
        return problems.is_empty();
    }
    let has_errors = lint::check(source).iter().any(|problem| problem.severity == Severity::Error);
    assert_eq!(has_errors, !problems.is_empty());
    if let Ok(mut document) = Document::open(source) {
        assert!(document.text() == source || source.contains("```"));
        document.paint(Cell::new(1, 0).into(), Tile::Ice);
        document.set_key("par", "7").unwrap();
        assert_eq!(Document::open(&document.text()).unwrap().level(), document.level());
    }
    if !has_errors {
        assert_eq!(Level::parse(&read.to_string()).as_ref(), Ok(&read));
        let mut game = Game::of(read);
        let mut random = Random::new(game.state.hash());
        for input in (0..8).map(|_| Input::from_bits(random.bits() as u8)) {
            (0..15).for_each(|_| game.tick(input, &mut ()));
        }
    }
    !has_errors
}

pub fn replay(source: &str) -> bool {
    let Ok(replay) = Replay::parse(source) else { return false };
    assert_eq!(Replay::parse(&replay.to_string()).as_ref(), Ok(&replay));
    let level = replay.recording.is_none().then(starter);
    play(Playback::new(replay, level, &Overrides::default()).unwrap());
    true
}

pub fn share_code(code: &str) -> bool {
    let Ok(shared) = share::unpack(code) else { return false };
    assert!(share::is_code(code));
    let game = Game::of(shared.level.clone());
    assert_eq!(share::unpack(&share::pack(&game, None).unwrap()).unwrap().level, shared.level);
    play(Playback::on(game, shared.run.unwrap_or_default()));
    true
}

/// The progress file, or a ghost.
pub fn save(source: &str) -> bool {
    static GAME: LazyLock<Game> = LazyLock::new(|| Game::of(starter()));
    if let Ok(ghost) = Ghost::deserialize_ron(source) {
        let mut playback = GhostPlayback::new(&ghost, Clips::built_in(), &GAME);
        [60, 300, 5].into_iter().for_each(|tick| playback.follow(tick));
        assert!(playback.actor.figure(0.5).transform.is_finite());
    }
    let Ok(save) = Save::parse(source) else { return false };
    assert_eq!(Save::parse(&save.text()).as_ref(), Ok(&save));
    assert!((0.0..=1.0).contains(&save.settings().volumes.master));
    let campaign = Campaign::built_in();
    assert!(campaign.next(&save).is_none_or(|next| campaign.is_open(&save, next)));
    let totals = campaign.totals(&save, campaign.everything());
    assert!(totals.gems <= totals.gems_available);
    true
}
