//! The particles and the shake that each event causes.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use super::clip::{Cue, FigureClip};
use super::ease::TICK;
use super::particles::{Burst, Particles, Shape, Tint};
use super::{Actor, Pass, place};
use crate::level::{Cell, Tile};
use crate::sim::fixed::to_f32;
use crate::sim::player::WIDTH;
use crate::sim::{Activity, Event, Fx, Game, Mode};

const DUST: Burst = Burst {
    shape: Shape::Puff,
    tint: Tint::Dust,
    count: 2,
    fan: 0.8,
    speed: (1.0, 3.5),
    size: (0.08, 0.15),
    seconds: (0.25, 0.42),
    scatter: 0.05,
    drag: 6.0,
    weight: -3.0,
};
const KICK: Burst = Burst { count: 4, fan: 0.45, speed: (2.5, 9.0), size: (0.1, 0.21), ..DUST };
const RING: Burst = Burst {
    shape: Shape::Ring,
    tint: Tint::Light,
    count: 1,
    fan: 0.0,
    speed: (0.0, 0.0),
    size: (1.1, 1.1),
    seconds: (0.34, 0.34),
    scatter: 0.0,
    drag: 5.0,
    weight: 0.0,
};
const HOOP: Burst = Burst { shape: Shape::Hoop, speed: (2.0, 2.0), size: (0.75, 0.75), ..RING };
const STREAKS: Burst = Burst {
    shape: Shape::Streak,
    count: 6,
    speed: (6.0, 18.0),
    size: (0.3, 0.65),
    seconds: (0.16, 0.3),
    scatter: 0.5,
    drag: 7.0,
    ..RING
};
const RAYS: Burst =
    Burst { count: 10, fan: TAU, speed: (13.0, 20.0), size: (0.2, 0.4), scatter: 0.0, ..STREAKS };
const STARS: Burst = Burst {
    shape: Shape::Star,
    count: 9,
    fan: TAU,
    speed: (3.0, 8.0),
    size: (0.12, 0.24),
    seconds: (0.35, 0.65),
    ..RING
};
const TRAIL: Burst = Burst { count: 1, speed: (0.3, 1.5), size: (0.07, 0.15), scatter: 0.4, ..STARS };
const RUBBLE: Burst = Burst {
    shape: Shape::Shard,
    tint: Tint::Rubble,
    count: 7,
    fan: TAU,
    speed: (0.5, 3.0),
    size: (0.1, 0.22),
    seconds: (0.4, 0.7),
    scatter: 0.35,
    drag: 1.5,
    weight: 26.0,
};
const GRIT: Burst = Burst { count: 3, size: (0.04, 0.08), ..RUBBLE };
const ORBS: Burst = Burst {
    shape: Shape::Orb,
    count: 8,
    fan: TAU,
    speed: (13.0, 13.0),
    size: (0.21, 0.21),
    seconds: (0.45, 0.45),
    drag: 6.0,
    ..RING
};
const GATHER: Burst = Burst { speed: (-13.0, -13.0), size: (0.17, 0.17), seconds: (0.2, 0.2), ..ORBS };
const SWEAT: Burst = Burst {
    shape: Shape::Orb,
    tint: Tint::Light,
    count: 2,
    fan: 1.2,
    speed: (3.0, 5.0),
    scatter: 0.0,
    ..GRIT
};
const SPARKS: Burst = Burst {
    shape: Shape::Spark,
    tint: Tint::Torn,
    count: 14,
    fan: 0.6,
    speed: (26.0, 68.0),
    size: (0.04, 0.085),
    seconds: (0.32, 0.62),
    scatter: 0.35,
    drag: 6.5,
    weight: 3.0,
};
const SPLINTERS: Burst = Burst {
    tint: Tint::Danger,
    count: 6,
    fan: 0.9,
    speed: (9.0, 22.0),
    size: (0.07, 0.14),
    drag: 3.5,
    ..RUBBLE
};
/// A longer chain adds no more hoops or stars.
const LONGEST_CHAIN: u8 = 4;

/// A landing slower than this share of `max_fall` does not shake the view.
const SOFT_LANDING: f32 = 0.7;

const fn tinted(tint: Tint, burst: Burst) -> Burst {
    Burst { tint, ..burst }
}

/// A landing's speed as a share of the top falling speed.
pub(super) fn impact(game: &Game, speed: Fx) -> f32 {
    (to_f32(speed.abs()) / to_f32(game.rules().max_fall).max(1.0)).min(1.5)
}

/// The first swing of an event's shake, in tiles.
pub(super) fn impulse(game: &Game, event: Event) -> Vec2 {
    let player = &game.state.player;
    let look = game.look();
    let down = place::down(player);
    let aim = place::aim(player);
    match event {
        Event::Land { speed, .. } => {
            down * look.shake_land * ((impact(game, speed) - SOFT_LANDING) / (1.0 - SOFT_LANDING)).max(0.0)
        }
        Event::Dash => aim * look.shake_dash,
        Event::Phase { .. } => aim * look.shake_dash,
        Event::Break(_) | Event::Veil(_) => aim * look.shake_dash * 1.6,
        Event::Spring(_) => down * look.shake_dash,
        Event::Death => vec2(0.8, -0.6) * look.shake_death,
        _ => Vec2::ZERO,
    }
}

/// The tile that an event happened to.
pub(super) fn tile_of(event: Event) -> Option<Cell> {
    use Event::*;
    match event {
        Gem(cell) | Checkpoint(cell) | Spring(cell) | Crystal(cell) | Shiver(cell) | Crumble(cell)
        | Break(cell) | Return(cell) | Spark(cell) | Key(cell) | Door(cell) | Reveal(cell) => Some(cell),
        _ => None,
    }
}

fn is_on_wall(game: &Game) -> bool {
    matches!(game.state.player.mode, Mode::Climb | Mode::WallSlide)
}

/// The wall that the player holds, or else the floor.
pub(super) fn touched(game: &Game) -> Tile {
    let player = &game.state.player;
    if !is_on_wall(game) {
        return player.floor;
    }
    let mut beside = player.body().beside(player.facing.into()).cells().map(|cell| game.stage.grid.at(cell));
    beside.find(|tile| tile.is_solid()).unwrap_or(Tile::Platform)
}

pub(super) struct Effects<'a> {
    pub particles: &'a mut Particles,
    pub game: &'a Game,
    /// Scales every count.
    pub amount: f32,
}

impl Effects<'_> {
    /// What comes of the figure's movement rather than of an event.
    pub fn follow(&mut self, actor: &Actor) {
        let game = self.game;
        let player = &self.game.state.player;
        if game.state.finished {
            return;
        }
        let up = -place::down(player);
        let ahead = Vec2::X * f32::from(player.facing);
        let every = |ticks: u32| game.state.tick.is_multiple_of(ticks);
        if actor.cued(Cue::Dust) && is_on_wall(game) {
            let toe = self.ground() + ahead * to_f32(WIDTH) / 2.0 + up * 0.2;
            self.emit(&[Burst { count: 1, ..DUST }], toe, up - ahead * 0.5);
        } else if actor.cued(Cue::Dust) && player.grounded {
            self.emit(&[DUST], self.ground() - ahead * 0.15, up * 0.6 - ahead);
        }
        let heading = Vec2::X * player.vx.signum() as f32;
        if actor.playing().0 == FigureClip::Skid && player.vx != 0 && every(3) {
            self.emit(&[Burst { count: 1, ..KICK }], self.ground() + heading * 0.2, heading + up * 0.5);
        }
        // The pieces gather just before the body is back, so nothing hides it once it can move.
        if player.mode == Mode::Dead && f32::from(player.timers.mode) == (GATHER.seconds.0 / TICK).round() {
            self.emit(&[GATHER], place::middle(game.state.checkpoint) - Vec2::Y * 0.2, up);
        }
        if player.mode == Mode::Dash && every(2) {
            self.emit(&[tinted(Tint::Dash, TRAIL)], place::center(player), -place::aim(player));
        }
        if game.state.is_passing() && player.mode == Mode::Dash && every(2) {
            let way = self.clear_of_floor(place::aim(player));
            self.emit(&[Burst { count: 1, speed: (15.0, 45.0), ..SPARKS }], place::center(player), way);
        }
        // Faster than a plain run or fall, the air rushes past.
        let rules = game.rules();
        let rushing = player.vx.abs() > rules.run_speed * 5 / 4 || player.fall_speed().abs() > rules.max_fall;
        if rushing && player.mode != Mode::Dash && every(4) {
            let streak = Burst { count: 1, speed: (2.0, 6.0), size: (0.25, 0.5), ..STREAKS };
            self.emit(&[streak], place::center(player), place::point(player.velocity()));
        }
        if player.mode == Mode::Climb && player.stamina(game.rules()) < game.look().tired_below && every(20) {
            self.emit(&[SWEAT], place::center(player) + up * 0.6 - ahead * 0.15, up - ahead);
        }
    }

    pub fn emit_for(&mut self, event: Event) {
        let game = self.game;
        let player = &self.game.state.player;
        let body = place::center(player);
        let up = -place::down(player);
        let ahead = Vec2::X * f32::from(player.facing);
        let at = tile_of(event).map_or(body, place::middle);
        let aim = place::aim(player);
        let [gold, cyan] = [Tint::Gold, Tint::Dash].map(|tint| [tinted(tint, RING), tinted(tint, STARS)]);
        match event {
            Event::Jump => {
                self.splash(0.55);
                self.emit(
                    &[Burst { count: 2, fan: 0.3, ..KICK }],
                    self.ground(),
                    place::point(player.velocity()),
                );
            }
            Event::Land { speed, .. } => self.splash(impact(game, speed)),
            Event::AirJump => self.emit(&[HOOP, Burst { fan: 2.0, ..KICK }], place::feet(player), -up),
            Event::WallJump => {
                let away = Vec2::X * player.vx.signum() as f32;
                self.emit(&[Burst { fan: 2.2, ..KICK }], body - away * 0.4 - up * 0.3, away);
            }
            Event::Bump => self.emit(&[Burst { count: 4, fan: PI, ..DUST }, GRIT], body + up * 0.65, -up),
            Event::Slide => self.emit(&[KICK], self.ground(), up * 0.35 - ahead),
            Event::Dash => {
                let hoop = Burst { size: (1.15, 1.15), ..tinted(Tint::Dash, HOOP) };
                self.emit(&[hoop], body, -aim);
                self.emit(&[STREAKS], body, aim);
                if player.grounded {
                    self.emit(&[KICK], self.ground(), up * 0.35 - ahead);
                }
            }
            Event::Death => {
                // A fall out of the map bursts at its edge, where it can be seen.
                let at = body.min(vec2(body.x, game.stage.grid.height() as f32));
                self.emit(
                    &[Burst { size: (1.7, 1.7), ..RING }, RAYS, ORBS, tinted(Tint::Dash, STARS)],
                    at,
                    up,
                );
            }
            Event::Respawn => self.emit(&[RING, Burst { count: 6, ..STARS }], body, up),
            Event::Flip => self.emit(&[RING], body, up),
            Event::Exit => {
                let wide = [
                    Burst { size: (2.4, 2.4), ..RING },
                    Burst { count: 22, speed: (4.0, 15.0), ..STARS },
                    RAYS,
                ];
                self.emit(&wide.map(|burst| tinted(Tint::Gold, burst)), body, up);
            }
            Event::Gem(_) => self.emit(&gold, at, up),
            Event::Crystal(_) => {
                let splinters = Burst { tint: Tint::Dash, speed: (4.0, 9.0), size: (0.06, 0.13), ..RUBBLE };
                self.emit(&[cyan[0], cyan[1], splinters], at, up);
            }
            Event::Checkpoint(_) => self.emit(&[RING, Burst { fan: 1.8, ..STARS }], at + up * 0.5, up),
            Event::Spring(_) => self.emit(&[HOOP, Burst { count: 4, scatter: 0.35, ..STREAKS }], at, up),
            Event::Shiver(_) => self.emit(&[GRIT], at - up * 0.3, up),
            Event::Crumble(_) => self.emit(&[RUBBLE, Burst { fan: TAU, scatter: 0.3, ..DUST }], at, up),
            Event::Break(_) => {
                let flung = Burst { count: 9, fan: 2.4, speed: (5.0, 15.0), ..RUBBLE };
                self.emit(&[flung, Burst { fan: TAU, scatter: 0.3, ..KICK }], at, aim);
            }
            Event::Return(cell) if game.stage.grid.at(cell) == Tile::Crystal => self.emit(&cyan[..1], at, up),
            Event::Return(cell) if game.stage.grid.at(cell) == Tile::Spark => {
                self.emit(&[Burst { size: (0.8, 0.8), ..tinted(Tint::Danger, RING) }], at, up);
            }
            Event::Spark(_) => self.emit(&[cyan[0], tinted(Tint::Danger, RAYS)], at, aim),
            Event::Veil(_) => {
                let glass =
                    Burst { tint: Tint::Danger, fan: 1.6, speed: (5.0, 14.0), size: (0.06, 0.15), ..RUBBLE };
                self.emit(&[tinted(Tint::Dash, HOOP), glass], body, aim);
            }
            Event::Key(_) => self.emit(&[RING, STARS], at, up),
            Event::Door(_) => self.emit(&[RING, STARS], body + ahead * 0.8, up),
            Event::Reveal(_) => {
                self.emit(&[Burst { count: 6, fan: TAU, scatter: 0.5, ..DUST }, GRIT], body, up)
            }
            Event::Swap | Event::Beat | Event::Sign(_) => {}
            Event::Return(_) => self.emit(&[Burst { count: 5, fan: TAU, scatter: 0.35, ..DUST }], at, up),
            Event::BatWakes => {
                let waking = |activity, timer| activity == Activity::Tell && timer == game.rules().bat_tell;
                for bat in game.state.enemies.iter().filter(|bat| waking(bat.activity, bat.timer)) {
                    self.emit(&[tinted(Tint::Danger, RING)], place::point((bat.x, bat.y)), up);
                }
            }
            Event::Phase { danger, at, chain } => self.pass(danger, place::point(at), chain),
            Event::Transition { .. } => {}
        }
    }

    /// Sparks fly on along the path. Each link of a chain adds a hoop and more stars.
    fn pass(&mut self, danger: Tile, met: Vec2, chain: u8) {
        let Pass { origin, way, .. } = Pass::new(self.game, met);
        let chain = chain.min(LONGEST_CHAIN);
        let inside = origin + way * 0.4;
        let stars = Burst { tint: Tint::Torn, count: 3 + 2 * chain, fan: 1.0, speed: (8.0, 24.0), ..STARS };
        self.emit(&[SPARKS, stars], inside, self.clear_of_floor(way));
        for link in (0..=chain).map(f32::from) {
            let speed = 4.0 + 6.0 * link;
            let size = 1.5 - 0.2 * link;
            self.emit(
                &[Burst { tint: Tint::Torn, speed: (speed, speed), size: (size, size), ..HOOP }],
                inside,
                way,
            );
        }
        if let Some((x, y)) = danger.spikes() {
            self.emit(&[SPLINTERS], met, way + vec2(x as f32, y as f32) * 0.7);
        } else if matches!(danger, Tile::Walker | Tile::Bat) {
            self.emit(&[Burst { tint: Tint::Torn, count: 8, ..RAYS }], met + way * 0.3, way);
        }
    }

    /// `way`, tilted up if the body is on a floor, so that a fan of sparks does not go into it.
    fn clear_of_floor(&self, way: Vec2) -> Vec2 {
        let player = &self.game.state.player;
        if player.grounded { way - place::down(player) * 0.24 } else { way }
    }

    /// Just above the floor under the player.
    fn ground(&self) -> Vec2 {
        let player = &self.game.state.player;
        let feet = place::feet(player);
        feet + place::down(player) * (place::gap_under(&self.game.stage.grid, feet, player.gravity) - 0.08)
    }

    /// Dust thrown out along the floor to both sides.
    fn splash(&mut self, strength: f32) {
        let up = -place::down(&self.game.state.player);
        let burst = Burst { speed: (1.5, 3.0 + 7.0 * strength), size: (0.08, 0.12 + 0.1 * strength), ..KICK };
        for side in [Vec2::X, Vec2::NEG_X] {
            self.particles.emit(&burst, self.ground() + side * 0.2, side + up * 0.22, self.amount * strength);
        }
    }

    fn emit(&mut self, bursts: &[Burst], at: Vec2, direction: Vec2) {
        bursts.iter().for_each(|burst| self.particles.emit(burst, at, direction, self.amount));
    }
}
