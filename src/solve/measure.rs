//! The feel of a tuning in numbers, found by playing standard trials.

use crate::level::{Grid, Level, Tile};
use crate::sim::fixed::to_f64;
use crate::sim::player::WIDTH;
use crate::sim::{Command, Fx, Game, Input, Mode, ONE, Player, Rules, TICK_RATE, seconds};
use crate::tuning::Tuning;
use crate::tuning::unit::DashStyle;

/// The course is a floor that ends at a ledge. No gap or wall can be larger than the room round that.
const LEDGE: i32 = 400;
const FLOOR: i32 = 100;
const BEYOND: i32 = 100;
/// A trial that takes longer than this has no result.
pub const LONGEST: u32 = 20 * TICK_RATE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub name: &'static str,
    pub unit: &'static str,
    pub help: &'static str,
    /// `None` if the trial never ends, or the tuning lacks the move.
    pub value: Option<f64>,
}

/// The course, which is worth keeping between measurements.
pub struct Trials(Game);

impl Default for Trials {
    fn default() -> Self {
        let mut grid = Grid::new((LEDGE + BEYOND + 1) as usize, FLOOR as usize + 30).unwrap_or_default();
        (0..LEDGE).for_each(|x| grid.set(x, FLOOR, Tile::Stone));
        grid.set(1, FLOOR - 1, Tile::Start);
        Self(Game::of(Level { grid, ..Level::default() }))
    }
}

/// Holds `input` until the player is `done`, on a floor with no end and no ceiling. Returns the ticks, the one that did it
/// included. `game` comes from [`Trials::standing`].
pub fn until(game: &mut Game, input: Input, mut done: impl FnMut(&Player) -> bool) -> Option<u32> {
    /// Far enough from the course's edges for any one tick.
    const NEAR_EDGE: Fx = 50 * ONE;
    for ticks in 1..=LONGEST {
        // The player is moved into the course for the tick, and back afterwards.
        let player = &mut game.state.player;
        let across = (player.x - NEAR_EDGE).max(0);
        let down = (NEAR_EDGE - player.y).max(0);
        player.x -= across;
        player.y += down;
        game.tick(input, &mut ());
        let player = &mut game.state.player;
        player.x = player.x.checked_add(across)?;
        player.y -= down;
        if done(player) {
            return Some(ticks);
        }
    }
    None
}

fn height(player: &Player) -> f64 {
    to_f64(FLOOR * ONE - player.y)
}

/// The peak of a jump from `game`, and the ticks to it, with Jump held on after the first tick or not.
pub fn peak(mut game: Game, held: Input) -> Option<(f64, u32)> {
    game.tick(Input::JUMP, &mut ());
    let mut highest = height(&game.state.player);
    let ticks = until(&mut game, held, |player| {
        let rising = height(player) > highest;
        highest = highest.max(height(player));
        !rising
    });
    ticks.map(|ticks| (highest, if highest > 0.0 { ticks } else { 0 }))
}

/// How far the player goes across while `during` holds, from the tick on which `input` is first held.
fn carry(mut game: Game, input: Input, during: impl Fn(&Player) -> bool) -> Option<f64> {
    let (start, mut end) = (game.state.player.x, None);
    until(&mut game, input, |player| {
        end = during(player).then_some(player.x).or(end);
        !during(player)
    })?;
    end.map(|end| to_f64(end - start))
}

/// A jump to the right on level ground.
pub struct Jump {
    /// Distance and height in tiles, at the take-off and after each tick. Empty if the tuning has no jump.
    pub path: Vec<(f64, f64)>,
    /// Its distance and its time, if it lands.
    pub landing: Option<(f64, f64)>,
}

impl Jump {
    /// With Jump `held` on after the first tick, or not.
    pub fn from(mut game: Game, held: Input) -> Self {
        let start = game.state.player.x;
        let place = |player: &Player| (to_f64(player.x - start), height(player));
        until(&mut game, Input::RIGHT | Input::JUMP, |_| true);
        if game.state.player.grounded {
            return Self { path: Vec::new(), landing: Some((0.0, 0.0)) };
        }
        let mut path = vec![(0.0, 0.0), place(&game.state.player)];
        let ticks = until(&mut game, Input::RIGHT | held, |player| {
            path.push(place(player));
            player.grounded
        });
        Self { path, landing: ticks.map(|ticks| (place(&game.state.player).0, seconds(ticks + 1))) }
    }
}

/// Why some of a tuning's figures are not what its parameters ask for, if there is a known reason.
pub fn caveat(tuning: &Tuning) -> Option<&'static str> {
    let rules = Rules::new(tuning.physics());
    let never_peaks = rules.pull(0, true, false) == 0;
    (rules.jump_height > 0 && never_peaks).then_some(
        "jump_height cannot be met: with gravity or apex_gravity at 0 a held jump never peaks, so the player takes off \
         at almost no speed. Raise that parameter, or set jump_height to 0 and use jump_speed.",
    )
}

impl Trials {
    /// The way of the feet through a running jump to the right, from the take-off, in tiles. The player dashes at
    /// its peak if `aim` holds a direction.
    pub fn arc(&self, tuning: &Tuning, aim: Input) -> Vec<(f64, f64)> {
        let mut game = self.0.retuned(tuning.clone());
        let top = game.rules().run_speed;
        until(&mut game, Input::RIGHT, |player| player.vx >= top);
        let start = game.state.player.x;
        let mut path = vec![(0.0, 0.0)];
        let mut note = |player: &Player| path.push((to_f64(player.x - start), -height(player)));
        let held = Input::RIGHT | Input::JUMP;
        let dash = if aim == Input::NONE { held } else { aim | Input::JUMP | Input::DASH };
        for (input, ended) in [
            (held, (|player| player.vy >= 0) as fn(&Player) -> bool),
            (dash, |player| !player.mode.is_dashing()),
            (held, |player| player.grounded),
        ] {
            until(&mut game, input, |player| {
                note(player);
                ended(player)
            });
        }
        path
    }

    /// A player at rest at the start of a long flat floor.
    pub fn standing(&self, tuning: &Tuning) -> Game {
        self.0.retuned(tuning.clone())
    }

    pub fn measure(&self, tuning: &Tuning) -> Vec<Figure> {
        let standing = self.standing(tuning);
        let mut running = standing.clone();
        let top = standing.rules().run_speed;
        let speeding = until(&mut running, Input::RIGHT, |player| player.vx >= top);
        let running = speeding.map(|_| running);
        let mut stopping = running.clone();
        let stop = stopping.as_mut().and_then(|game| until(game, Input::NONE, |player| player.vx == 0));
        let skid = stopping
            .zip(running.as_ref())
            .map(|(end, start)| to_f64(end.state.player.x - start.state.player.x));
        let held = peak(standing.clone(), Input::JUMP);
        let tap = peak(standing.clone(), Input::NONE);
        let from_run =
            |input, during: fn(&Player) -> bool| carry(running.clone()?, Input::RIGHT | input, during);
        let jump = running.clone().and_then(|game| Jump::from(game, Input::JUMP).landing);
        let dash = carry(standing.clone(), Input::DASH, |player| player.mode.is_dashing());
        let slide = from_run(Input::DOWN, |player| player.mode == Mode::Slide);
        let gap = |dash| Some(widest_gap(&standing, dash));
        let wall = |dash| Some(highest_wall(&standing, dash));

        let figure = |name, unit, value, help| Figure { name, unit, help, value };
        vec![
            figure("time_to_top_speed", "s", speeding.map(seconds), "from rest"),
            figure("stop_time", "s", stop.map(seconds), "from top speed"),
            figure("stop_distance", "tiles", stop.and(skid), "from top speed"),
            figure("jump_height", "tiles", held.map(|it| it.0), "Jump held"),
            figure("tap_jump_height", "tiles", tap.map(|it| it.0), "Jump held for one tick"),
            figure("time_to_apex", "s", held.map(|it| seconds(it.1)), "Jump held"),
            figure("air_time", "s", jump.map(|it| it.1), "a held jump on level ground"),
            figure("jump_distance", "tiles", jump.map(|it| it.0), "the same jump at top speed"),
            figure("dash_distance", "tiles", dash.or(Some(0.0)), "from launch to end"),
            figure("slide_distance", "tiles", slide.or(Some(0.0)), "from top speed"),
            figure("widest_jump_gap", "tiles", gap(false), "perfectly timed, with no dash"),
            figure("widest_gap", "tiles", gap(true), "perfectly timed, with jumps and dashes"),
            figure("highest_jump_wall", "tiles", wall(false), "with no dash, and no help from the wall"),
            figure("highest_wall", "tiles", wall(true), "with jumps and dashes, and no help from the wall"),
        ]
    }
}

/// Follows a jump from `game` with every timing of what is left, and returns the best that `score` gave any tick.
/// Air jumps come once the player is `sinking`.
fn best_flight(
    game: &Game,
    steer: Input,
    dashes: &[Input],
    sinking: fn(&Player) -> bool,
    score: fn(&Player) -> i32,
) -> i32 {
    let fly = |game: &mut Game, dash: Option<Input>| {
        let player = &game.state.player;
        let rules = game.rules();
        let again = sinking(player) && player.air_jumps_used < rules.air_jumps && player.mode == Mode::Air;
        let input = match dash {
            Some(aim) if player.mode.is_dashing() => aim,
            Some(aim) if player.can_dash(rules) && !player.held.has(Input::DASH) => aim | Input::DASH,
            _ if again && player.held.has(Input::JUMP) => steer,
            _ => steer | Input::JUMP,
        };
        game.tick(input, &mut ());
        let player = &game.state.player;
        let lost = player.y > (FLOOR + 8) * ONE || player.blocked != 0 || player.y < 2 * ONE;
        (score(player), !player.grounded && !lost)
    };
    let mut jump = game.clone();
    let mut trial = game.clone();
    let mut best = i32::MIN;
    // A slow flight needs no finer timing than a quick one.
    let spacing = (game.rules().rise(game.rules().jump_speed, true, 0).0 / 16).max(1);
    for tick in 0..LONGEST {
        for &aim in dashes.iter().filter(|_| tick.is_multiple_of(spacing) && tick / spacing < 80) {
            trial.state.copy_from(&jump.state);
            for _ in 0..LONGEST {
                let (score, flying) = fly(&mut trial, Some(aim));
                best = best.max(score);
                if !flying {
                    break;
                }
            }
        }
        let (score, flying) = fly(&mut jump, None);
        best = best.max(score);
        if !flying {
            break;
        }
    }
    best
}

fn bursts(game: &Game, dash: bool) -> bool {
    dash && game.rules().allow_dash && game.rules().dash_style == DashStyle::Burst
}

fn highest_wall(standing: &Game, dash: bool) -> f64 {
    let dashes: &[Input] = if bursts(standing, dash) { &[Input::UP] } else { &[] };
    let highest =
        best_flight(standing, Input::NONE, dashes, |it| it.vy >= 0 && !it.grounded, |it| FLOOR * ONE - it.y);
    to_f64(highest.max(0)).floor()
}

/// In whole tiles, between two ledges of one height.
fn widest_gap(standing: &Game, dash: bool) -> f64 {
    let rules = standing.rules();
    let bursts = bursts(standing, dash);
    let run = if dash && !bursts { Input::RIGHT | Input::DASH } else { Input::RIGHT };
    let mut game = standing.clone();
    game.apply(&Command::Place { x: (LEDGE - 40) * ONE, y: FLOOR * ONE }, &mut ());

    // The last moment at which a jump still works: after a run, after a dash, and after one that was refilled.
    let mut take_offs: [Option<Game>; 3] = [None, None, None];
    let mut consider = |mut game: Game, dashed: bool| {
        while game.state.player.timers.coyote != 1 && game.state.tick < LONGEST && game.state.deaths == 0 {
            let player = &game.state.player;
            let ready = player.mode != Mode::Windup && (player.mode != Mode::Dash || player.timers.mode == 1);
            if dashed && ready && player.mode != Mode::Dash && player.timers.long_jump <= 1 {
                break;
            }
            let slot = &mut take_offs[usize::from(dashed) * (1 + usize::from(player.dashes_used == 0))];
            if ready
                && player.x > (LEDGE - 3) * ONE
                && slot.as_ref().is_none_or(|it| it.state.player.x < player.x)
            {
                *slot = Some(game.clone());
            }
            game.tick(run, &mut ());
        }
    };
    consider(game.clone(), false);
    let dash_reach =
        (rules.dash_speed / TICK_RATE as i32).saturating_mul(i32::from(rules.dash_time + rules.jump_buffer));
    while bursts && game.state.player.grounded && game.state.tick < LONGEST {
        if game.state.player.x > LEDGE * ONE - dash_reach && game.state.tick.is_multiple_of(2) {
            let mut dashing = game.clone();
            dashing.tick(run | Input::DASH, &mut ());
            consider(dashing, true);
        }
        game.tick(run, &mut ());
    }
    let dashes: &[Input] = if bursts { &[Input::RIGHT, Input::RIGHT | Input::UP] } else { &[] };
    let across = |it: &Player| if it.y <= FLOOR * ONE { it.x - LEDGE * ONE } else { 0 };
    let flights = take_offs
        .iter()
        .flatten()
        .map(|game| best_flight(game, run, dashes, |it| it.vy > 0 && it.y >= FLOOR * ONE, across));
    // A toe on the far ledge will do for one jump. A chain of moves is left that much to spare.
    to_f64(flights.fold(0, i32::max) + if bursts { 0 } else { WIDTH / 2 - 1 }).floor()
}
