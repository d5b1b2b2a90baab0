use glam::{Vec2, vec2};

use super::{Take, assert_near};
use crate::anim::{Comfort, FigureClip, Particles, Shake, place};
use crate::level::{Cell, Tile};
use crate::sim::{Activity, Event, ONE};

fn particles(take: &Take) -> usize {
    take.animation.particles().iter(0.0).count()
}

fn most_shake(mut take: Take, inputs: &str) -> f32 {
    take.watch(inputs, |it| it.animation.camera().shake(1.0).length()).into_iter().fold(0.0, f32::max)
}

fn with(comfort: Comfort) -> Take {
    let mut take = Take::flat("");
    take.animation.comfort = comfort;
    take
}

#[test]
fn every_event_is_answered_with_particles_that_then_go() {
    use Event::*;
    let cell = Cell::new(58, 40);
    let land = Land { speed: 20 * ONE, floor: Tile::Stone };
    let own = [Jump, AirJump, WallJump, land, Bump, Dash, Slide, Death, Respawn, Flip, Exit];
    let tiles = [Gem, Checkpoint, Spring, Crystal, Shiver, Crumble, Break, Return].map(|event| event(cell));
    for event in own.into_iter().chain(tiles) {
        let mut take = Take::flat("");
        take.animation.tick(&take.game, &[event]);
        assert!(particles(&take) > 0, "{event:?}");
        assert_eq!(take.animation.since(cell, 0.0), tiles.contains(&event).then_some(0.0));
        assert_eq!(particles(&take.after("120")), 0, "{event:?}");
    }
}

#[test]
fn the_pools_are_fixed_and_the_newest_stay() {
    let mut take = Take::flat("particles: 4");
    take.animation.tick(&take.game, &[Event::Death; 50]);
    take.animation.tick(&take.game, &[Event::Gem(Cell::new(3, 3))]);
    assert_eq!(particles(&take), Particles::MOST);
    assert_eq!(take.animation.particles().iter(0.0).last().unwrap().at, vec2(3.5, 3.5));

    let take = Take::flat("dash_time: 2\ndash_ghost_interval: 0\nghost_lifetime: 5").after("1,X 200");
    assert_eq!(take.animation.ghosts(take.game.look()).count(), 64);
}

#[test]
fn a_landing_shakes_by_its_speed_and_briefly() {
    let high = || Take::flat("jump_height: 12");
    let [hop, fall, dive] = [(Take::flat(""), "1,J 100"), (high(), "240,J"), (high(), "90,J 150,D")]
        .map(|(take, inputs)| most_shake(take, inputs));
    assert!(hop == 0.0 && fall > 0.05 && dive > 1.5 * fall && dive < 0.25, "{hop} {fall} {dive}");
    assert_eq!(most_shake(Take::flat("").after("1,X 36"), "60"), 0.0);
}

#[test]
fn shake_can_be_halved_or_turned_off() {
    let dash = |comfort| most_shake(with(comfort), "1,X 40");
    let [off, half, full] =
        [Shake::Off, Shake::Half, Shake::Full].map(|shake| dash(Comfort { shake, ..Comfort::default() }));
    assert!(off == 0.0 && full > 0.05);
    assert_near(half, full / 2.0, 1e-6);
    assert_eq!(dash(Comfort { reduced_motion: true, ..Comfort::default() }), 0.0);
}

#[test]
fn reduced_motion_thins_the_particles_and_stops_the_view_leading() {
    let calm = || with(Comfort { reduced_motion: true, ..Comfort::default() });
    let total = |mut take: Take| take.watch("200,R 1,R,X 100,R,J", particles).into_iter().sum::<usize>();
    assert!(2 * total(calm()) < total(Take::flat("")));
    let take = calm().after("200,R 200");
    assert_near(take.animation.view_center(1.0).x, place::center(&take.game.state.player).x, 0.76);
}

#[test]
fn reduced_flashing_shows_invincibility_as_a_steady_tint() {
    let mut take = with(Comfort { reduced_flashing: true, ..Comfort::default() });
    let mut looks = take.watch("1,X 90", |it| {
        let figure = it.animation.figure(1.0);
        assert_eq!(figure.tint > 0.0, it.game.state.player.timers.invincible > 0);
        (figure.alpha, figure.flash, figure.tint)
    });
    looks.dedup();
    assert_eq!(looks, [(1.0, 0.0, 0.0), (1.0, 0.0, 0.55), (1.0, 0.0, 0.0)]);
}

#[test]
fn a_reset_leaves_only_the_figure_and_the_comfort() {
    let comfort = Comfort { shake: Shake::Half, ..Comfort::default() };
    let mut take = with(comfort).after("1,X 20");
    take.game = Take::flat("").after("300,R").game;
    take.animation.reset(&take.game);
    assert_eq!((particles(&take), take.animation.ghosts(take.game.look()).count()), (0, 0));
    assert_eq!((take.clip(), take.animation.comfort), (FigureClip::Run, comfort));
    assert!(
        take.animation.figure(0.0).transform.translation.distance(place::feet(&take.game.state.player))
            < 1e-4
    );
}

#[test]
fn the_show_plays_out_after_an_exit_in_mid_dash() {
    for gap in 1..5 {
        let take = Take::new("", &[&format!("P{}E", ".".repeat(gap))]).after("1,X 150");
        assert!(take.game.state.finished && !take.animation.figure(1.0).is_visible());
        assert_eq!((particles(&take), take.animation.ghosts(take.game.look()).count()), (0, 0));
    }
}

#[test]
fn a_walker_is_drawn_between_its_last_two_places() {
    let xs = Take::new("", &["P.........W"]).watch("3", |it| {
        [0.0, 0.5, 1.0].map(|blend| it.animation.creatures(Vec2::ZERO, Vec2::MAX, blend).next().unwrap().at.x)
    });
    assert_eq!(xs[1][2], xs[2][0]);
    assert_near(xs[2][1], xs[2][0] - 3.0 / 240.0, 1e-4);
}

#[test]
fn a_bat_raises_its_alarm_for_the_length_of_its_tell() {
    for tell in [0.3, 2.0] {
        let mut take = Take::new(&format!("bat_tell: {tell}"), &[".....B", ".", "P"]);
        let seen = take.watch("270", |it| {
            let [_, _, _, _, _, alarm, ..] =
                it.animation.creatures(Vec2::ZERO, Vec2::MAX, 1.0).next().unwrap().pose;
            (it.game.state.enemies[0].activity, alarm, it.game.state.deaths)
        });
        let telling: Vec<_> = seen.iter().filter(|it| it.0 == Activity::Tell && it.2 == 0).collect();
        assert!(telling[telling.len() * 3 / 4].1 > 0.9 && telling[telling.len() - 1].1 < 0.1, "{tell}");
    }
}
