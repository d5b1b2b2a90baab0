//! Everything cosmetic about one game in play.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::camera::Subject;
use super::clip::Cue;
use super::creatures::Creatures;
use super::dash::Ghosts;
use super::ease::TICK;
use super::effects::{self, Effects};
use super::keys::Keys;
use super::passes::Passes;
use super::{Actor, Camera, Clips, Creature, Figure, Particles, Pass, Speech, place};
use crate::level::{Cell, Tile};
use crate::sim::fixed::to_f32;
use crate::sim::player::HEIGHT;
use crate::sim::{Event, Game, Mode};
use crate::tuning::Look;

/// How many tiles' last events are remembered.
const TOUCHES: usize = 32;
/// With reduced flashing, how far an invincible body takes the dash's colour.
const STEADY_TINT: f32 = 0.55;
/// With reduced motion, the share of the particles that is kept.
const CALM_PARTICLES: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shake {
    Off,
    Half,
    #[default]
    Full,
}

impl Shake {
    pub const ALL: [Self; 3] = [Self::Off, Self::Half, Self::Full];
}

/// A player's own choices, which no tuning overrides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Comfort {
    pub shake: Shake,
    /// A steady tint replaces the blink, and the scarf does not glint.
    pub reduced_flashing: bool,
    /// No shake, few particles, and a view that neither leads nor glides.
    pub reduced_motion: bool,
}

/// Call [`Animation::tick`] after each tick of the game. A `blend` is how far a frame lies from the tick before the last
/// (0) to the last (1). Places are in tiles.
#[derive(Clone, Debug)]
pub struct Animation {
    pub comfort: Comfort,
    actor: Actor,
    /// `None` for those that fall due after the exit, where a dash stays frozen and would pile them up.
    ghosts: Ghosts<Option<Figure>>,
    camera: Camera,
    particles: Particles,
    passes: Passes,
    creatures: Creatures,
    keys: Keys,
    speech: Speech,
    /// Tiles that something happened to, and on which of [`Self::ticks`], newest first.
    touches: [Option<(Cell, u32)>; TOUCHES],
    footstep: Option<Tile>,
    ticks: u32,
    shifted: Vec2,
    shielded: bool,
    finished: bool,
}

impl Animation {
    pub fn new(clips: Arc<Clips>, game: &Game) -> Self {
        let mut creatures = Creatures::default();
        creatures.reset(game);
        Self {
            comfort: Comfort::default(),
            actor: Actor::new(clips, game),
            ghosts: Ghosts::default(),
            camera: Camera::new(&subject(game, false), game.look()),
            particles: Particles::new(game.state.tick.into()),
            passes: Passes::default(),
            creatures,
            keys: Keys::new(game),
            speech: Speech::new(game),
            touches: [None; TOUCHES],
            footstep: None,
            ticks: game.state.tick,
            shifted: Vec2::ZERO,
            shielded: is_shielded(game),
            finished: game.state.finished,
        }
    }

    /// Starts afresh from the game as it now is: after a seek, a rewind or a change of level.
    pub fn reset(&mut self, game: &Game) {
        *self = Self { comfort: self.comfort, ..Self::new(self.clips().clone(), game) };
    }

    /// Takes up clips that were loaded again.
    pub fn set_clips(&mut self, clips: Arc<Clips>, game: &Game) {
        self.actor = Actor::new(clips, game);
    }

    /// `events` are those of the tick and of any command before it. Keep calling this once the exit is reached,
    /// with no events, for the effects to play out.
    pub fn tick(&mut self, game: &Game, events: &[Event]) {
        let look = game.look();
        let calm = self.comfort.reduced_motion;
        let subject = subject(game, calm);
        self.ticks = self.ticks.wrapping_add(1);
        if self.actor.was_moved(game, events) {
            self.camera.relocate(&subject, look);
            self.creatures.reset(game);
            self.keys = Keys::new(game);
            self.touches = [None; TOUCHES];
            self.passes = Passes::default();
        }
        self.actor.tick(game, events);
        self.creatures.tick(self.actor.clips(), game);
        self.keys.tick(game, events);
        self.speech.tick(game);
        self.ghosts.tick(game, || (!self.finished).then(|| Figure { alpha: 1.0, ..self.actor.figure(1.0) }));
        self.footstep =
            self.actor.cued(Cue::Step).then(|| effects::touched(game)).filter(|&it| it != Tile::Air);
        self.shielded = is_shielded(game);
        self.finished = game.state.finished;

        self.passes.tick(game, events, self.comfort);
        self.particles.tick();
        let amount = look.particles * if calm { CALM_PARTICLES } else { 1.0 };
        let mut effects = Effects { particles: &mut self.particles, game, amount };
        effects.follow(&self.actor);
        let shake = if calm { 0.0 } else { self.comfort.shake as u8 as f32 / 2.0 };
        for &event in events {
            effects.emit_for(event);
            self.camera.impulse(effects::impulse(game, event) * shake, look);
            if let Some(cell) = effects::tile_of(event) {
                self.touches.rotate_right(1);
                self.touches[0] = Some((cell, self.ticks));
            }
        }
        self.camera.tick(&subject, look);
    }

    /// Carries on in `game`, another level, in which everything lies `offset` tiles from where it was.
    pub fn shift(&mut self, game: &Game, offset: Vec2) {
        self.shifted += offset;
        self.actor.shift(offset);
        self.ghosts.frozen_mut().flatten().for_each(|ghost| ghost.shift(offset));
        self.camera.shift(offset);
        self.particles.shift(offset);
        self.passes.shift(offset);
        self.keys.shift(offset);
        self.creatures.shift(game, offset);
        for (cell, _) in self.touches.iter_mut().flatten() {
            *cell = place::cell(place::middle(*cell) + offset);
        }
    }

    /// The sum of every [`Self::shift`].
    pub fn shifted(&self) -> Vec2 {
        self.shifted
    }

    pub fn clips(&self) -> &Arc<Clips> {
        self.actor.clips()
    }

    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    pub fn figure(&self, blend: f32) -> Figure {
        let figure = self.actor.figure(blend);
        if !self.comfort.reduced_flashing {
            return figure;
        }
        Figure { alpha: 1.0, flash: 0.0, tint: if self.shielded { STEADY_TINT } else { 0.0 }, ..figure }
    }

    /// The dash's ghosts and their opacities, oldest first.
    pub fn ghosts(&self, look: &Look) -> impl Iterator<Item = (&Figure, f32)> {
        self.ghosts.iter(look).filter_map(|(ghost, alpha)| Some((ghost.as_ref()?, alpha)))
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The middle of the view, shake included.
    pub fn view_center(&self, blend: f32) -> Vec2 {
        self.camera.center(blend) + self.camera.shake(blend)
    }

    pub fn particles(&self) -> &Particles {
        &self.particles
    }

    /// The passes through dangers that have not yet settled, newest first.
    pub fn passes(&self, blend: f32) -> impl Iterator<Item = Pass> {
        self.passes.iter(blend)
    }

    /// The walkers and bats whose centres lie between two corners.
    pub fn creatures(&self, low: Vec2, high: Vec2, blend: f32) -> impl Iterator<Item = Creature> {
        self.creatures.within(self.clips(), low, high, blend)
    }

    /// Where the keys that follow the player are.
    pub fn keys(&self, blend: f32) -> impl Iterator<Item = Vec2> {
        self.keys.places(blend)
    }

    pub fn speech(&self) -> Speech {
        self.speech
    }

    /// What a foot or a hand came down on during the last tick.
    pub fn footstep(&self) -> Option<Tile> {
        self.footstep
    }

    /// A clock for things that move by themselves. It runs on through deaths and after the exit.
    pub fn seconds(&self, blend: f32) -> f32 {
        (self.ticks as f32 + blend) * TICK
    }

    /// Seconds since a spring, gem, checkpoint, crystal or block in this tile last did something, if lately.
    pub fn since(&self, cell: Cell, blend: f32) -> Option<f32> {
        let (_, tick) = self.touches.iter().flatten().find(|touch| touch.0 == cell)?;
        Some((self.ticks.wrapping_sub(*tick) as f32 + blend) * TICK)
    }
}

fn is_shielded(game: &Game) -> bool {
    game.look().dash_blink && game.state.player.timers.invincible > 0 && !game.state.finished
}

/// The middle of the standing body, so that a crouch does not move the view.
fn subject(game: &Game, calm: bool) -> Subject {
    let player = &game.state.player;
    let grid = &game.stage.grid;
    Subject {
        at: place::feet(player) - place::down(player) * to_f32(HEIGHT) / 2.0,
        down: player.gravity.into(),
        supported: player.grounded || matches!(player.mode, Mode::Climb | Mode::WallSlide),
        drop: place::drop(grid, player, game.look().camera_fall_ahead),
        runner: game.stage.runner,
        calm,
        map: vec2(grid.width() as f32, grid.height() as f32),
    }
}
