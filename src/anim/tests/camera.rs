use glam::{Vec2, vec2};

use super::{Take, assert_near};
use crate::anim::{VIEW, place};
use crate::sim::Event;

fn center(take: &Take) -> Vec2 {
    take.animation.camera().center(1.0)
}

/// From the player to the middle of the view.
fn lead(take: &Take) -> Vec2 {
    center(take) - place::center(&take.game.state.player)
}

/// A floor with as much map under it as over it, so that the view is free to move.
fn in_the_open(keys: &str, floor: usize) -> Take {
    let air = ".\n".repeat(80);
    let indent = ".".repeat(60);
    Take::of(&format!("{keys}\nE\n{air}{indent}P\n{}\n{air}{}", "#".repeat(floor), "#".repeat(400)))
}

#[test]
fn it_never_jitters_against_the_player_at_any_frame_rate() {
    for rate in [30, 60, 75, 144, 240] {
        let mut take = Take::flat("").after("360,R");
        let steady = lead(&take).x;
        let mut ticks = 0;
        for frame in 1..rate * 2 {
            let time = frame as f32 * 120.0 / rate as f32;
            while ticks < time as u32 {
                take = take.after("1,R");
                ticks += 1;
            }
            let view = take.animation.view_center(time.fract());
            let figure = take.animation.figure(time.fract());
            // This is a hundredth of a pixel in a window 720 high.
            assert_near(view.x - figure.transform.translation.x, steady, 3e-4);
        }
    }
}

#[test]
fn it_moves_smoothly_and_only_the_way_the_player_goes() {
    let xs = Take::flat("").watch("100,R 1,R,X 40,R 30 60,R,J 200", |it| center(it).x);
    assert!(xs.is_sorted());
    assert!(xs.windows(3).all(|x| (x[2] - 2.0 * x[1] + x[0]).abs() < 0.012));
}

#[test]
fn it_looks_ahead_of_a_run_and_ignores_a_shuffle_a_crouch_and_a_jump() {
    assert!(lead(&Take::flat("").after("240,R")).x > 2.0);
    assert!(lead(&Take::flat("").after("240,L")).x < -2.0);
    let mut take = in_the_open("", 400);
    let start = center(&take);
    assert!(take.watch("6,R 20 8,L 20 30,D 10 120,J", center).iter().all(|it| it.distance(start) < 1e-3));
}

#[test]
fn it_shows_a_landing_well_before_it_comes_and_does_not_bounce() {
    let seen = in_the_open("", 62).watch("40,R 400,D", |it| (center(it).y, it.game.state.player.grounded));
    let landing = 60 + seen[60..].iter().position(|it| it.1).unwrap();
    assert!(seen[landing - 48].0 + VIEW.y / 2.0 > 163.0, "0.4 s before, falling fast");
    assert!(seen.iter().all(|it| it.0 < seen[439].0 + 0.01));
}

#[test]
fn it_stays_inside_the_map_and_centres_a_small_one() {
    let seen = Take::flat("run_speed: 90").watch("300,L 900,R", center);
    assert_eq!(seen.iter().fold(seen[0], |low, &it| low.min(it)), vec2(20.0, 43.0 - 11.25));
    assert_eq!(seen.iter().fold(seen[0], |high, &it| high.max(it)), vec2(380.0, 43.0 - 11.25));
    assert!(
        Take::of("E.......\n.P......\n########").watch("60,R", center).iter().all(|&it| it == vec2(4.0, 1.5))
    );
}

#[test]
fn it_keeps_the_player_in_view_whatever_the_lag() {
    let leads = Take::flat("run_speed: 100\ncamera_lag: 3").watch("300,R", lead);
    assert!(leads.iter().all(|lead| lead.x.abs() <= 16.001));
}

#[test]
fn a_runner_sees_most_of_the_view_ahead() {
    assert!(Take::flat("mode: runner").watch("1200", lead).iter().all(|lead| (6.0..=16.0).contains(&lead.x)));
}

#[test]
fn it_glides_to_a_near_checkpoint_and_cuts_to_a_far_one() {
    for (distance, cuts) in [(8, false), (60, true)] {
        let mut take = Take::new("", &[&format!("{}P{}!", ".".repeat(60), ".".repeat(distance))]);
        let seen = take.watch("700,R", |it| {
            (it.events.contains(&Event::Respawn), center(it), it.animation.camera().center(0.0))
        });
        let respawn = seen.iter().position(|it| it.0).unwrap();
        assert_eq!(seen[respawn].1.distance(seen[respawn - 1].1) > 0.1, cuts);
        assert!(seen[respawn].1.distance(seen[respawn].2) < 0.1, "a cut is not blended");
    }
}

#[test]
fn a_shift_into_another_level_cannot_be_seen() {
    let level = |indent: usize| Take::new("", &[&format!("{}P", ".".repeat(indent))]);
    let inputs = "100,R 1,R,X 20,R";
    let stayed = level(100).after(inputs);
    let mut moved = level(100).after(inputs);
    moved.game = level(30).after(inputs).game;
    moved.animation.shift(&moved.game, vec2(-70.0, 0.0));
    let on_screen = |take: Take| {
        let Take { animation, game, .. } = take.after("1,R");
        let ghosts = animation.ghosts(game.look()).map(|(ghost, _)| ghost.transform.translation);
        let points =
            ghosts.chain(animation.particles().iter(0.5).map(|it| it.at)).chain(animation.figure(0.5).scarf);
        points.map(|point| point - animation.view_center(0.5)).collect::<Vec<_>>()
    };
    let stayed = on_screen(stayed);
    let moved = on_screen(moved);
    assert!(stayed.len() > 25 && stayed.len() == moved.len());
    assert!(stayed.iter().zip(&moved).all(|(a, b)| a.distance(*b) < 1e-3));
}
