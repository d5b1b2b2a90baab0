//! What hangs from the figure and follows it: scarf, hair and satchel.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, vec2};

use crate::anim::ease::{self, TICK};
use crate::anim::figure::{HAIR_POINTS, SCARF_POINTS};
use crate::anim::shapes::Tie;
use crate::anim::strand::{Air, Strand};
use crate::anim::{Clips, Figure, place};
use crate::level::Zone;
use crate::sim::fixed::to_f32;
use crate::sim::{Game, Mode};

const HAIR_LENGTH: f32 = 0.5;

/// The hair's own spring, as a wind in tiles a second that blows behind the head.
const HAIR_SPRING: Vec2 = vec2(-13.0, 7.0);
/// Ripples a second at rest, and what each tile a second adds.
const RIPPLE_RATE: (f32, f32) = (1.1, 0.33);
/// Tiles that the satchel lags for each tile a second, and at most.
const SATCHEL_LAG: (f32, f32) = (0.005, 0.09);

#[derive(Clone, Debug, Default)]
pub struct Cloth {
    scarf: Strand<SCARF_POINTS>,
    hair: Strand<HAIR_POINTS>,
    /// The ripple's phase in radians.
    phase: f32,
    /// The way the breeze blows, from -1 to 1. It comes round to the figure's back.
    breeze: f32,
}

impl Cloth {
    /// At rest, or streaming if the body is moving.
    pub fn new(clips: &Clips, game: &Game, figure: &mut Figure) -> Self {
        let mut cloth = Self { breeze: -f32::from(game.state.player.facing), ..Self::default() };
        let mut air = cloth.air(game);
        air.drift -= velocity(game);
        let [(neck, scarf), (tie, hair)] = roots(clips, game, figure);
        cloth.scarf = Strand::new(neck, scarf, &air);
        cloth.hair = Strand::new(tie, hair, &air);
        cloth.tick(clips, game, figure);
        cloth
    }

    pub fn tick(&mut self, clips: &Clips, game: &Game, figure: &mut Figure) {
        let player = &game.state.player;
        let velocity = velocity(game);
        let exposed = if player.grounded { 1.0 } else { 0.5 };
        self.breeze = ease::toward(self.breeze, -f32::from(player.facing) * exposed, ease::per_tick(0.1));
        let rate = RIPPLE_RATE.0 + RIPPLE_RATE.1 * (velocity - wind(game)).length().min(16.0);
        self.phase = (self.phase + rate * TAU * TICK) % TAU;
        let air = self.air(game);
        let [(neck, scarf), (tie, hair)] = roots(clips, game, figure);
        let solid = |at| place::is_in_ground(&game.stage.grid, at + place::down(player) * 0.1);
        self.scarf.tick(neck, scarf, &air, solid);
        let spring = figure.transform.transform_vector2(HAIR_SPRING * vec2(figure.skeleton.turn, 1.0));
        let hair_air = Air { drift: air.drift * 0.3 + spring, ..air };
        self.hair.tick(tie, hair, &hair_air, |_| false);
        figure.scarf = self.scarf.shape(&air, solid);
        figure.hair = self.hair.shape(&air, |_| false);
        let lag = (-velocity * f32::from(player.gravity) * SATCHEL_LAG.0).clamp_length_max(SATCHEL_LAG.1);
        figure.satchel = figure.satchel.lerp(lag, ease::closing(0.15));
    }

    pub fn shift(&mut self, offset: Vec2) {
        self.scarf.shift(offset);
        self.hair.shift(offset);
    }

    fn air(&self, game: &Game) -> Air {
        let look = game.look();
        let wind = wind(game);
        let gust = 1.0 + 0.25 * (game.state.clock as f32 * TICK * 1.3).sin();
        let breeze = if wind == Vec2::ZERO { Vec2::X * self.breeze * look.scarf_breeze * gust } else { wind };
        let rush = ((velocity(game) - wind).length() / 12.0).min(1.0);
        // A dash pulls the scarf taut.
        let ripple = if game.state.player.mode == Mode::Dash { 0.6 } else { 0.7.lerp(1.0, rush) };
        Air {
            drift: breeze + place::down(&game.state.player) * look.scarf_weight * 1.0.lerp(0.35, rush),
            ripple: look.scarf_ripple * ripple,
            phase: self.phase,
        }
    }
}

fn velocity(game: &Game) -> Vec2 {
    if game.state.finished { Vec2::ZERO } else { place::point(game.state.player.velocity()) }
}

/// Cloth feels more of a wind than the body does.
fn wind(game: &Game) -> Vec2 {
    let way = match game.stage.zone(game.state.player.body().cell()) {
        Zone::WindLeft => Vec2::NEG_X,
        Zone::WindRight => Vec2::X,
        Zone::WindUp => Vec2::NEG_Y,
        Zone::None | Zone::Flip => Vec2::ZERO,
    };
    way * 3.0 * to_f32(game.rules().wind_speed)
}

/// Where the scarf and the hair are tied, each with its length.
fn roots(clips: &Clips, game: &Game, figure: &Figure) -> [(Vec2, f32); 2] {
    [(Tie::Scarf, game.look().scarf_length), (Tie::Hair, HAIR_LENGTH)].map(|(tie, length)| {
        (figure.transform.transform_point2(figure.tie(clips, tie)), length * figure.size)
    })
}
