use crate::scene::play;

const TWO_DOORS: &str = "....DD..D....\nP.K.DD..D....\n#############";

#[test]
fn a_key_opens_the_whole_of_one_door_without_slowing_a_run() {
    let scene = play(TWO_DOORS, "150,R");
    assert_eq!((scene.when("key").len(), scene.when("door").len(), scene.end().x), (1, 1, 7.625));
    assert_eq!(scene.first(|frame| frame.player.blocked != 0), scene.first(|frame| frame.x == 7.625));
    assert_eq!(play(&TWO_DOORS.replace('K', "."), "150,R").end().x, 3.625);
}

#[test]
fn one_key_between_two_doors_opens_only_one() {
    let scene = play("door_reach: 2\nD.K.D\nD.P.D\n#####", "10");
    assert_eq!(scene.when("door").len(), 1);
    assert_eq!(scene.end().state.props.total(), 2);
}

#[test]
fn a_death_undoes_what_happened_since_the_checkpoint() {
    let after_death = |row: &str| {
        let scene = play(&format!(".....D......\n{row}\n############"), "110,R 70");
        let props = &scene.end().state.props;
        assert_eq!(scene.end().state.deaths, 1);
        (props.keys(), props.total())
    };
    assert_eq!(after_death("P.K..D...L.."), (0, 0));
    assert_eq!(after_death("PKC..D...L.."), (1, 1));
    assert_eq!(after_death("P.K..D.C.L.."), (0, 2));
}

#[test]
fn keys_are_not_gems() {
    assert_eq!(play("......\nP.K.C.\n######", "60,R").end().state.props.gems(), 0);
}
