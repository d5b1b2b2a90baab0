use crate::scene::play;

#[test]
fn a_is_out_first_and_each_dash_swaps_the_sets() {
    let room = "..[..].........\nP.[..].........\n###############";
    assert_eq!(play(room, "60,R").end().x, 1.625);
    let once = play(room, "1,X 90,R");
    assert_eq!((once.end().x, once.when("swap")), (4.625, once.when("dash")));
    assert!(play(room, "1,X 90,R 1,X 60").end().x > 6.0);
}

#[test]
fn one_that_would_close_on_the_player_waits_until_they_have_left() {
    let room = "..].........\nP.].........\n############";
    let scene = play(room, "24,R 30 1,X 60 90,L");
    assert!((1.7..3.3).contains(&scene[54].x));
    assert_eq!((scene.end().x, scene.death()), (3.375, None));
}

#[test]
fn a_restart_puts_a_back() {
    assert_eq!(play("..[.....\nP.[.....\n########", "1,X 40 @restart 60,R").end().x, 1.625);
}

#[test]
fn an_open_one_is_in_the_zone_of_the_air_round_it() {
    let scene = play("########\nFPF]]FFF\nFFF]]FFF\nFFFFFFFF", "90,R");
    assert!(scene.end().x > 6.0 && scene.when("flip").is_empty());
}
