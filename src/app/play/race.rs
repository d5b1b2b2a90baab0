//! Playing someone's level, against their run if it came with one.

use blinkstep::replay::{Recorder, Replay};
use blinkstep::save::{Ghost, GhostPlayback};
use blinkstep::sim::{Game, ONE};
use macroquad::math::vec2;

use super::{Course, hud};
use crate::app::{Context, Session};
use crate::draw::canvas::{fade, mix};
use crate::draw::figure;
use crate::draw::view::View;
use crate::ui::Tone;
use crate::ui::look::{ACCENT, INK};

/// Brings a ghost to the same moment as `run`, and draws it.
pub fn draw_rival(cx: &mut Context, rival: &mut GhostPlayback, run: &Session) {
    if cx.unseen || run.game().state.finished {
        return;
    }
    let blend = run.clock.blend();
    rival.follow(run.game().state.tick);
    // It fades as it nears the player, so that it never hides them.
    let (ghost, player) = (rival.player(), &run.game().state.player);
    let apart = vec2((ghost.x - player.x) as f32, (ghost.y - player.y) as f32).length() / ONE as f32;
    let color = fade(mix(ACCENT, INK, 0.45), (apart * 0.35).min(0.7));
    let view = View::game(cx.window(), run.animation.view_center(blend));
    view.inside(&mut cx.canvas, |canvas| figure::rival(canvas, &rival.actor, blend, color));
}

/// The ghost, and the ticks that it takes.
#[derive(Default)]
pub struct Race(Option<(GhostPlayback, u32)>);

impl Race {
    /// A run that does not reach the exit of `game` is left out.
    pub fn new(cx: &mut Context, game: &Game, run: Option<Replay>) -> Self {
        Self(run.and_then(|run| {
            let ghost = Ghost::of(Replay { steps: run.steps, ..Recorder::new(game).replay() })?;
            cx.notices.push(Tone::Plain, format!("Race the author's ghost: {} s", hud::time(ghost.ticks)));
            Some((GhostPlayback::new(&ghost, cx.skin.clips.clone(), game), ghost.ticks))
        }))
    }
}

impl Course for Race {
    fn frame(&mut self, cx: &mut Context, run: &mut Session) {
        if let Some((rival, _)) = &mut self.0 {
            draw_rival(cx, rival, run);
        }
    }

    fn finished(&mut self, cx: &mut Context, run: &Session) {
        let Some((_, theirs)) = self.0 else { return };
        let ours = run.game().state.tick;
        let gap = hud::time(ours.abs_diff(theirs));
        match ours.cmp(&theirs) {
            std::cmp::Ordering::Less => cx.notices.push(Tone::Good, format!("You beat the ghost by {gap} s")),
            std::cmp::Ordering::Equal => cx.notices.push(Tone::Good, "A dead heat with the ghost"),
            std::cmp::Ordering::Greater => cx.notices.push(Tone::Plain, format!("The ghost won by {gap} s")),
        }
    }
}
