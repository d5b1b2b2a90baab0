//! The event of passing through a danger.

use blinkstep::level::Tile;
use blinkstep::sim::{Event, State};

use crate::scene::{Scene, play};

const DASH: &str = "4,R 26,R,X 20";

/// Each pass's danger and place in its chain.
fn passes(scene: &Scene) -> Vec<(Tile, u8)> {
    let pass = |event: &Event| match *event {
        Event::Phase { danger, chain, .. } => Some((danger, chain)),
        _ => None,
    };
    scene.iter().flat_map(|frame| &frame.events).filter_map(pass).collect()
}

#[test]
fn a_danger_of_any_size_is_one_pass() {
    for (rows, danger) in [
        ("..!!......\n..!!......\nP.!!......", Tile::Barrier),
        ("..........\nP.^^^.....", Tile::SpikesUp),
        ("..........\nP..W......", Tile::Walker),
    ] {
        let scene = play(&format!("{rows}\n##########"), DASH);
        assert_eq!(scene.death(), None);
        assert_eq!(passes(&scene), [(danger, 0)]);
        assert_eq!(scene.when("phase"), [scene.first(|frame| frame.state.is_passing())]);
        assert!(!scene.end().state.is_passing());
    }
}

#[test]
fn air_lava_a_death_and_a_jump_up_through_spikes_are_no_pass() {
    assert_eq!(passes(&play("..........\nP.........\n##########", DASH)), []);
    assert_eq!(passes(&play("..........\nP.L.......\n##########", DASH)), []);
    assert_eq!(passes(&play("..........\nP.!.......\n##########", "60,R")), []);
    assert_eq!(passes(&play("...\n...\n...\n.^.\n...\n.P.\n###", "30,J")), []);
}

#[test]
fn a_chain_counts_up_until_a_pause_or_a_restart() {
    let room = "....................\nP.!.!....!..........\n####################";
    let chain = |between: &str| {
        let scene = play(room, &format!("{DASH} {between} {DASH}"));
        passes(&scene).into_iter().map(|(_, chain)| chain).collect::<Vec<_>>()
    };
    assert_eq!(chain("60"), [0, 1, 2]);
    assert_eq!(chain("240"), [0, 1, 0]);
    assert_eq!(chain("@restart"), [0, 1, 0, 1]);
}

#[test]
fn a_pass_leaves_no_mark_on_the_hash() {
    let scene = play("..........\nP.!.......\n##########", DASH);
    let inside = &scene[scene.when("phase")[0]].state;
    assert_eq!(State { contacts: Default::default(), ..inside.clone() }.hash(), inside.hash());
}
