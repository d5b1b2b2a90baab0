//! A game as it is seen and heard. Nothing here changes the game.

use std::sync::Arc;

use blinkstep::anim::Animation;
use blinkstep::controls::Clock;
use blinkstep::sim::{Event, Game};
use blinkstep::sound;
use macroquad::math::Rect;

use super::Services;
use super::skin::Skin;
use crate::draw::canvas::Canvas;
use crate::draw::scene;
use crate::draw::view::View;
use crate::ui::speech;

#[derive(Clone)]
pub struct Presenter {
    pub animation: Animation,
    /// Turns frames into ticks. Set its `speed` for slow motion.
    pub clock: Clock,
}

impl Presenter {
    pub fn new(game: &Game, skin: &Skin) -> Self {
        Self { animation: Animation::new(skin.clips.clone(), game), clock: Clock::default() }
    }

    /// Animates and sounds a tick or a command that `game` has just played.
    pub fn present(&mut self, game: &Game, events: &[Event], services: &Services) {
        self.present_silently(game, events, services);
        sound::cues(game, events, self.animation.footstep(), |cue| services.audio.cue(cue));
    }

    /// With no events, it lets a tick pass for the effects while the game stands still.
    pub fn present_silently(&mut self, game: &Game, events: &[Event], services: &Services) {
        self.follow_skin(game, &services.skin);
        self.animation.comfort = services.saves.settings().comfort;
        self.animation.tick(game, events);
    }

    /// Takes up clips that were loaded again.
    pub fn follow_skin(&mut self, game: &Game, skin: &Skin) {
        if !Arc::ptr_eq(self.animation.clips(), &skin.clips) {
            self.animation.set_clips(skin.clips.clone(), game);
        }
    }

    /// The camera's view, in `area` of the window.
    pub fn view(&self, area: Rect) -> View {
        View::game(area, self.animation.view_center(self.clock.blend()))
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, game: &Game, skin: &Skin) {
        let view = scene::draw(
            canvas,
            area,
            game,
            &self.animation,
            skin.theme(game.level.theme),
            self.clock.blend(),
        );
        speech::draw(canvas, view, game, &self.animation);
    }
}
