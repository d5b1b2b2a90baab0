use glam::{Vec2, vec2};

use super::{Take, assert_near};
use crate::anim::FigureClip::{self, *};
use crate::anim::{Actor, Clips, Skeleton, dash, middle, place};
use crate::level::{Cell, Tile};
use crate::random::Random;
use crate::sim::{Event, Input, Stance};
use crate::tuning::{Id, Tuning};

fn clips(mut take: Take, inputs: &str) -> Vec<FigureClip> {
    let mut clips = take.watch(inputs, Take::clip);
    clips.dedup();
    clips
}

/// Whether the figure shows its clip's own pose, with nothing of an earlier one left.
fn is_pure(take: &Take) -> bool {
    let clips = take.animation.clips();
    let pure = Skeleton::new(clips, &clips.figure(take.clip()).pose(take.phase()), 1.0, 0.0);
    let shown = take.animation.figure(1.0).skeleton;
    shown.head.distance(pure.head) + shown.toes[0].distance(pure.toes[0]) < 1e-5
}

/// How wide and how tall the figure is drawn.
fn scale(take: &Take) -> Vec2 {
    let matrix = take.animation.figure(1.0).transform.matrix2;
    vec2(matrix.x_axis.x, matrix.y_axis.y)
}

#[test]
fn each_move_plays_its_clips_in_order() {
    let flat = || Take::flat("air_jumps: 1");
    assert_eq!(clips(flat(), "5 60,R 60"), [Idle, RunStart, Run, Skid, Idle]);
    assert_eq!(clips(flat(), "90,J 60"), [TakeOff, Rise, Apex, Fall, Land, Idle]);
    assert_eq!(clips(flat(), "30,J 1 20,J"), [TakeOff, Rise, AirJump]);
    assert_eq!(clips(flat(), "1,X 90"), [Windup, Dash, Idle]);
    assert_eq!(clips(flat().after("30,R"), "30,R,D 80,R"), [SlideIn, Slide, SlideOut, Run]);
    assert_eq!(clips(flat(), "20,D 20,D,R"), [Crouch, Crawl]);
    let wall = || Take::new("allow_climb: true", &[".#", ".#", ".#", ".#", ".#", ".#", "P#"]);
    assert_eq!(clips(wall(), "70,R,J"), [TakeOff, Rise, Apex, WallSlide]);
    assert_eq!(clips(wall().after("90,R"), "90,R"), [Idle]);
    assert_eq!(clips(wall(), "20,G,U 20,G"), [Climb, Hang]);
    assert_eq!(clips(Take::new("", &["P.!"]), "25,R 120"), [RunStart, Run, Death, Respawn, Idle]);
}

#[test]
fn poses_cross_fade_for_as_long_as_the_tuning_says() {
    for (keys, ticks) in [("", 10), ("pose_blend: 0.21", 26), ("pose_blend: 0", 1)] {
        let pure = Take::flat(keys).after("10").watch("40,D", is_pure);
        assert_eq!(pure.iter().position(|&pure| pure), Some(ticks - 1), "{keys}");
    }
}

#[test]
fn a_dash_cuts_in_and_out() {
    let seen = Take::flat("pose_blend: 1").after("30,R").watch("1,R,X 40,R", |it| (it.clip(), is_pure(it)));
    let first = seen.iter().position(|it| it.0 == Dash).unwrap();
    assert_eq!(seen[first - 1], (Windup, false));
    assert!(seen[first..].iter().all(|it| it.1));
    assert_eq!(seen.last().unwrap().0, Run);
}

#[test]
fn a_transition_gives_way_on_the_tick_that_control_asks() {
    let mut take = Take::flat("").after("60,J");
    while take.clip() != Land {
        take.tick(Input::NONE);
    }
    assert_eq!(clips(take.clone(), "1,J"), [TakeOff]);
    assert_eq!(clips(take.clone(), "1,D"), [Crouch]);
    assert_eq!(clips(take, "1,J 1,X"), [TakeOff, Windup]);
}

#[test]
fn the_run_plays_at_a_rate_that_follows_speed() {
    let mut take = Take::flat("run_accel: 6").after("30,R");
    let seconds = take.animation.clips().figure(Run).seconds;
    let seen = take.watch("300,R", |it| (it.phase(), place::point(it.game.state.player.velocity()).x));
    for pair in seen.windows(2) {
        let rate = (pair[1].0 - pair[0].0).rem_euclid(1.0) * seconds * 120.0;
        assert_near(rate, 0.8 + 0.4 * pair[1].1 / 12.0, 1e-3);
    }
    assert!(seen[0].1 < 2.0 && seen[299].1 == 12.0);
}

#[test]
fn the_rise_lasts_as_long_as_the_jump_rises_under_any_tuning() {
    let tunings = [
        "",
        "preset: summit",
        "preset: floaty",
        "preset: heavy",
        "jump_height: 20",
        "gravity: 9",
        "gravity: 900",
    ];
    for (keys, inputs) in tunings.into_iter().flat_map(|keys| [(keys, "400,J"), (keys, "4,J 400")]) {
        let seen =
            Take::flat(keys).watch(inputs, |it| (it.game.state.player.stance(), it.clip(), it.phase()));
        for &(stance, clip, _) in &seen {
            assert_eq!(stance == Stance::Jump, matches!(clip, TakeOff | Rise), "{keys} {inputs}");
        }
        let rise: Vec<f32> = seen.iter().filter(|it| it.1 == Rise).map(|it| it.2).collect();
        assert!(rise.is_sorted(), "{keys} {inputs}");
        if rise.len() >= 10 {
            assert_near(rise[rise.len() - 1], 0.95, 0.05);
        }
    }
}

#[test]
fn footsteps_fall_on_foot_plants_at_any_rate() {
    for (rate, steps) in [(0.5, 8), (1.25, 20), (5.0, 80)] {
        let mut take = Take::flat(&format!("run_rate: {rate}\nrun_rate_gain: 0")).after("43,R");
        let seen =
            take.watch("480,R", |it| (it.animation.footstep(), it.animation.figure(1.0).skeleton.legs));
        let ankles = |it: &(_, [[Vec2; 3]; 2])| it.1.map(|leg| leg[2].y);
        let planted: Vec<_> = seen.iter().filter(|it| it.0 == Some(Tile::Stone)).map(ankles).collect();
        assert_eq!(planted.len(), steps);
        for pair in planted.windows(2) {
            assert_near(pair[0][0].max(pair[0][1]), -0.065, 0.03);
            assert_ne!(pair[0][0] > pair[0][1], pair[1][0] > pair[1][1], "the feet take turns");
        }
    }
}

#[test]
fn a_footstep_names_what_is_under_the_foot_or_the_hand() {
    let heard = |mut take: Take, inputs| {
        let mut heard: Vec<_> =
            take.watch(inputs, |it| it.animation.footstep()).into_iter().flatten().collect();
        heard.dedup();
        heard
    };
    assert_eq!(
        heard(Take::new("", &["P", "GGGGGGMMMMMM------"]), "170,R"),
        [Tile::Grass, Tile::Metal, Tile::OneWay]
    );
    assert_eq!(
        heard(Take::new("allow_climb: true", &[".M", ".M", ".M", ".M", "PM"]), "40,G,U"),
        [Tile::Metal]
    );
    assert_eq!(heard(Take::flat(""), "60,R,J"), []);
}

#[test]
fn turning_is_smoothed() {
    let turns = Take::flat("").watch("12,L", |it| it.animation.figure(1.0).skeleton.turn);
    assert!(turns[0] > 0.9 && turns.is_sorted_by(|a, b| a >= b));
    assert_eq!(turns.iter().position(|&turn| turn == -1.0), Some(9));
}

#[test]
fn on_a_slope_the_figure_leans_and_its_feet_reach_the_ground() {
    let take = Take::new("", &["..../#", ".../##", "../###", "P/####"]).after("24,R 60");
    let transform = take.animation.figure(1.0).transform;
    assert_near(transform.matrix2.x_axis.to_angle().to_degrees(), -45.0 / 4.0, 0.01);
    let foot_of_slope = middle(take.game.stage.start) + 0.5;
    assert_near(foot_of_slope.y - transform.translation.y, transform.translation.x - foot_of_slope.x, 0.01);
}

#[test]
fn flipped_gravity_turns_the_figure_over_and_keeps_its_facing() {
    let zone = format!("..{}", "F".repeat(30));
    let mut take = Take::new("", &[&"#".repeat(32), &zone, &zone, &zone.replacen('.', "P", 1)]);
    let heights = take.watch("120,R", |it| scale(it).y);
    assert!(heights.windows(2).take(36).all(|pair| (pair[0] - pair[1]).abs() < 0.3));
    let figure = take.after("60").animation.figure(1.0);
    let [feet, head, eyes] =
        [Vec2::ZERO, figure.skeleton.head, figure.skeleton.head + Vec2::X * figure.skeleton.turn]
            .map(|point| figure.transform.transform_point2(point));
    assert_near(feet.y, 42.0, 1e-3);
    assert!(head.y > feet.y + 0.9 && eyes.x > head.x);
}

#[test]
fn running_stretches_and_jumps_and_landings_squash() {
    assert!(scale(&Take::flat("").after("60,R")).abs_diff_eq(vec2(1.1, 0.95), 1e-5));
    let jumped = scale(&Take::flat("").after("1,J"));
    assert!(jumped.abs_diff_eq(vec2(1.0 / 1.24, 1.24), 1e-5));
    let lowest = |inputs| Take::flat("").watch(inputs, |it| scale(it).y).into_iter().fold(1.0, f32::min);
    assert!(lowest("120,J") < 0.8 && lowest("120,J") < lowest("1,J 120") - 0.05);
    assert_eq!(scale(&Take::flat("").after("150,J")), Vec2::ONE);
}

#[test]
fn a_dash_is_drawn_with_exactly_its_stretch_blink_and_ghosts_in_all_eight_directions() {
    for keys in ["R", "R,U", "U", "L,U", "L", "L,D", "D", "R,D"] {
        let mut take = Take::flat("jump_height: 9").after("50,J");
        let mut counted = dash::Ghosts::default();
        let mut stretches = Vec::new();
        take.watch(&format!("1,X,{keys} 60,{keys}"), |Take { game, animation, .. }| {
            let figure = animation.figure(1.0);
            let aim = place::aim(&game.state.player);
            let stretch_of = |figure: &crate::anim::Figure| figure.transform.transform_vector2(aim).dot(aim);
            if game.state.player.stance() == Stance::Dash {
                assert_near(stretch_of(&figure), dash::stretch(game), 1e-4);
                stretches.push(dash::stretch(game));
            }
            assert_eq!(figure.alpha, dash::alpha(game));
            counted.tick(game, || figure.transform);
            let drawn = animation.ghosts(game.look()).map(|(ghost, alpha)| (&ghost.transform, alpha));
            assert!(drawn.eq(counted.iter(game.look())), "{keys}");
        });
        assert_near(stretches.into_iter().fold(0.0, f32::max), 2.35, 1e-4);
    }
}

#[test]
fn the_scarf_trails_settles_and_shows_whether_the_dash_is_ready() {
    let tip = |take: &Take| {
        let scarf = take.animation.figure(1.0).scarf;
        scarf[scarf.len() - 1] - scarf[0]
    };
    let still = || Take::flat("scarf_breeze: 0\nscarf_ripple: 0\nscarf_length: 0.7");
    assert!(tip(&still().after("90,R")).x < -0.6 && tip(&still().after("90,L")).x > 0.6);
    assert!(tip(&still().after("90,R 300")).abs_diff_eq(vec2(0.0, 0.7), 0.05));

    let ready = |inputs| Take::flat("").after(inputs).animation.figure(1.0).ready;
    assert_eq!(["1", "1,U,X 60,U", "1,U,X 200,U", "1,X 40", "1,X 70"].map(ready), [1.0, 0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn the_scarf_lies_on_a_floor_or_a_slope_and_not_in_it() {
    let mut take = Take::new("scarf_length: 3", &["..../#\\", ".../###\\", "../#####\\", "P/#######\\"]);
    take.watch("110,R 200 10,L 30,J 200 60,D", |Take { game, animation, .. }| {
        let buried = |point: &Vec2| place::is_in_ground(&game.stage.grid, *point);
        assert!(!animation.figure(1.0).scarf.iter().any(buried), "on tick {}", game.state.tick);
    });
}

#[test]
fn a_climber_shows_the_stamina_that_is_left() {
    let rows: Vec<&str> = std::iter::repeat_n(".#", 30).chain(["P#"]).collect();
    let take = Take::new("allow_climb: true", &rows).after("144,G,U");
    assert_eq!((take.animation.figure(1.0).gauge, take.animation.figure(1.0).stamina), (1.0, 0.5));
    assert_eq!(take.after("300").animation.figure(1.0).gauge, 0.0);
}

#[test]
fn a_respawn_is_never_blended_across_the_room() {
    let mut take = Take::new("", &["P.........!"]);
    let seen = take.watch("200,R", |it| (it.events.contains(&Event::Respawn), it.animation.figure(0.0)));
    let (_, figure) = seen.iter().find(|it| it.0).unwrap();
    let start = middle(Cell::new(0, 41));
    assert!(figure.transform.translation.distance(start) < 0.6);
    assert!(figure.scarf.iter().all(|point| point.distance(start) < 2.0));
}

#[test]
fn an_actor_alone_plays_as_it_does_in_a_show() {
    let mut take = Take::flat("");
    let mut rival = Actor::new(Clips::built_in(), &take.game);
    take.watch("40,R 30,R,J 1,U,X 90,L", |it| {
        rival.tick(&it.game, &it.events);
        assert_eq!(rival.figure(0.3), it.animation.figure(0.3));
    });
}

#[test]
fn nothing_comes_apart_at_the_ends_of_any_range() {
    let mut random = Random::new(5);
    for _ in 0..60 {
        let mut tuning = Tuning::default();
        for id in Id::all().filter(|id| id.range.1 > 0.0) {
            let end =
                [id.range.0, id.range.1].get(random.below(if id.is_cosmetic() { 3 } else { 12 })).copied();
            end.inspect(|value| tuning.set(id.set(&value.to_string()).unwrap()));
        }
        let mut take = Take::new("", &["..FFF..B..UU.#", "..FFF.O*..UU.#", "P.S./#\\.%W.X!#"]);
        take.game = take.game.retuned(tuning.clone());
        take.animation.reset(&take.game);
        for _ in 0..40 {
            let input = Input::from_bits(random.below(128) as u8);
            for _ in 0..random.below(20) {
                take.tick(input);
                let animation = &take.animation;
                let figure = take.animation.figure(0.5);
                let points = figure.scarf.into_iter().chain(figure.hair).chain(figure.skeleton.toes);
                let mut points = points
                    .chain(animation.particles().iter(0.5).map(|it| it.at))
                    .chain([animation.view_center(0.5)]);
                assert!(figure.transform.is_finite() && points.all(Vec2::is_finite), "{tuning:?}");
            }
        }
    }
}
