//! Pulses and turrets.

use blinkstep::sim::Cause;

use crate::scene::play;

const BEAT: usize = 168;

#[test]
fn pulses_are_lit_by_turns() {
    let room = |glyph: char| format!("...{glyph}....\nP..{glyph}....\n########");
    let later = format!("{BEAT} 60,R");
    let deaths = [
        play(&room('Y'), "60,R"),
        play(&room('Y'), &later),
        play(&room('Z'), "60,R"),
        play(&room('Z'), &later),
    ];
    assert_eq!(deaths.map(|scene| scene.death()), [Some(Cause::Zapped), None, None, Some(Cause::Zapped)]);
    assert_eq!(play(&room('Y'), "400").when("beat"), [BEAT, 2 * BEAT]);
}

#[test]
fn only_a_lit_pulse_is_passed_through() {
    let passes = |room: &str| play(room, "1,X 60").when("phase").len();
    assert_eq!((passes("...Y....\nP..Y....\n########"), passes("...Z....\nP..Z....\n########")), (1, 0));
}

#[test]
fn a_turret_fires_on_the_beat_away_from_its_wall() {
    let shot = play("............\nP.........T#\n############", "400");
    assert_eq!(shot.death(), Some(Cause::Shot));
    // From the muzzle at 10 to the edge of the hurt box, at 10 tiles a second.
    assert_eq!(shot.when("death")[0], BEAT + 109);
    assert_eq!(play("............\nP.........T.\n############", "400").death(), None, "this one fires up");
    assert_eq!(play(".#.\n.T.\n...\n...\n.P.\n###", "400").death(), Some(Cause::Shot));
}

#[test]
fn a_dash_passes_through_a_bolt() {
    let scene = play("............\nP.........T#\n############", "240 1,X 80");
    assert_eq!((scene.death(), scene.when("phase").len()), (None, 1));
}

#[test]
fn a_bolt_ends_at_any_solid() {
    let death = |glyph: char| play(&format!("............\nP....{glyph}....T#\n############"), "400").death();
    assert_eq!(['#', '/', '&', '[', 'D', 'X', '%', '+'].map(death), [None; 8]);
    assert_eq!([']', '-', 'H'].map(death), [Some(Cause::Shot); 3]);
}

#[test]
fn a_bolt_that_has_ended_does_not_come_back_when_its_shutter_opens() {
    let room = "dash_iframes: 0\n............\nP.......[.T#\n############";
    let scene = play(room, "220 8,L,X 300");
    assert!(scene.when("death")[0] > 2 * BEAT, "only the next bolt gets through");
}
