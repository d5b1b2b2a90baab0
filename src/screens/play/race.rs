//! Racing a ghost.

use blinkstep::lab::position;
use blinkstep::replay::{Recorder, Replay};
use blinkstep::save::{Ghost, GhostPlayback};
use blinkstep::sim::Game;
use macroquad::math::Rect;

use crate::app::hud::duration;
use crate::app::session::Session;
use crate::app::skin::Skin;
use crate::draw::canvas::{Canvas, fade, mix};
use crate::draw::figure;
use crate::ui::Tone;
use crate::ui::look::{ACCENT, INK};

pub fn draw_ghost(canvas: &mut Canvas, window: Rect, ghost: &GhostPlayback, session: &Session) {
    let state = &session.game().state;
    if state.finished {
        return;
    }
    // It fades as it nears the player, so that it never hides them.
    let apart = position(ghost.player()).distance(position(&state.player));
    let color = fade(mix(ACCENT, INK, 0.45), (apart * 0.35).min(0.7));
    let blend = session.presenter.clock.blend();
    session.presenter.view(window).inside(canvas, |canvas| figure::rival(canvas, &ghost.actor, blend, color));
}

/// Against a run that came with a level.
pub struct Race {
    pub ghost: GhostPlayback,
    pub ticks: u32,
}

impl Race {
    /// `None` unless `run` reaches the exit of `game`.
    pub fn new(game: &Game, run: Replay, skin: &Skin) -> Option<Self> {
        let ghost = Ghost::of(Replay { steps: run.steps, ..Recorder::new(game).replay() })?;
        Some(Self { ghost: GhostPlayback::new(&ghost, skin.clips.clone(), game), ticks: ghost.ticks })
    }

    /// For a player who finished in `ticks`.
    pub fn verdict(&self, ticks: u32) -> (Tone, String) {
        let gap = duration(ticks.abs_diff(self.ticks));
        match ticks.cmp(&self.ticks) {
            std::cmp::Ordering::Less => (Tone::Good, format!("You beat the ghost by {gap}")),
            std::cmp::Ordering::Equal => (Tone::Good, "A dead heat with the ghost".into()),
            std::cmp::Ordering::Greater => (Tone::Plain, format!("The ghost won by {gap}")),
        }
    }
}
