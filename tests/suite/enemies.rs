//! Walkers and bats.

use blinkstep::sim::fixed::to_f64;
use blinkstep::sim::{Activity, Cause};

use crate::scene::{Scene, near, play};

fn span(scene: &Scene) -> (f64, f64) {
    let across = scene.iter().map(|it| to_f64(it.state.enemies[0].x));
    across.fold((f64::MAX, f64::MIN), |(least, most), x| (least.min(x), most.max(x)))
}

#[test]
fn a_walker_turns_at_walls_and_ledges_and_follows_slopes() {
    let scene = play("............#\n......./\\...#\nP...W./##\\..#\n#..##########", "1200");
    let (left, right) = span(&scene);
    near(left, 3.375, 0.03);
    near(right, 11.625, 0.03);
    assert!(scene.iter().any(|it| to_f64(it.state.enemies[0].body().bottom) == 1.0));
}

#[test]
fn a_walker_in_flipped_gravity_patrols_the_ceiling() {
    let (left, right) = span(&play("..######\n..FFWFFF\nP.FFFFFF\n#.......", "900"));
    assert!(left < 2.5 && right > 7.5);
}

#[test]
fn a_bat_gives_a_tell_and_chases_round_a_wall() {
    let scene = play("..#B.\n..#..\n.....\nP....\n#####", "400");
    let woke = scene.when("bat_wakes")[0];
    assert_eq!(scene.first(|it| it.state.enemies[0].body() != scene[0].state.enemies[0].body()), woke + 60);
    assert_eq!(scene.death(), Some(Cause::Caught));
    assert!(scene.iter().map(|it| it.state.enemies[0].body().cell()).all(|cell| cell.x != 2 || cell.y > 1));
}

#[test]
fn a_bat_gives_up_and_goes_home() {
    let scene = play(&format!("B\n.\n.\n...P\n{}", "#".repeat(60)), "60 300,R 600");
    let mut moods: Vec<Activity> = scene.iter().map(|it| it.state.enemies[0].activity).collect();
    moods.dedup();
    assert_eq!(moods, [Activity::Roost, Activity::Tell, Activity::Chase, Activity::GoHome, Activity::Roost]);
    assert_eq!(scene.end().state.enemies[0].body(), scene[0].state.enemies[0].body());
}

#[test]
fn a_bat_behind_a_wall_stays_asleep() {
    assert!(play("..#B\nP.#.\n####", "200").when("bat_wakes").is_empty());
}

#[test]
fn far_enemies_sleep() {
    let scene = play(&format!(".\nP{}W\n{}", ".".repeat(99), "#".repeat(110)), "500,R");
    near(100.5 - scene[scene.first(|it| !it.state.enemies.is_empty())].x, 60.0, 8.0);
}
