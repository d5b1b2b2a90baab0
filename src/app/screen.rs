//! What a screen is to the loop.

use std::any::Any;

use blinkstep::assets::Assets;
use blinkstep::level::Music;
use macroquad::math::Rect;

use super::imports::Import;
use super::{Activity, FrameInput, Next, Outcome, Route, Services};
use crate::draw::canvas::Canvas;
use crate::ui::Ui;

/// Builds the screen that a route names. It is the only code that knows every screen.
pub trait Router {
    fn build(&mut self, route: Route, services: &mut Services) -> Box<dyn Screen>;
}

/// Each frame the top screen is updated, drawn, and then asked for its widgets.
pub trait Screen: Any {
    /// One line that says what is showing, for tests and scripts. It starts with the screen's name, and changes only
    /// when something happens.
    fn status(&self) -> String;

    /// Reads input, and moves the screen's world on.
    fn update(&mut self, _input: &mut FrameInput, _services: &mut Services) -> Option<Next> {
        None
    }

    /// In place of [`Self::update`], while the screen shows beneath an overlay and takes no input.
    fn update_covered(&mut self, _input: &FrameInput, _services: &mut Services) {}

    /// Draws what lies under the widgets. It is skipped for a frame that will not be shown.
    fn draw(&self, _canvas: &mut Canvas, _input: &FrameInput, _services: &Services) {}

    /// Makes the widgets, and acts on what was done to them.
    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next>;

    /// Takes a dropped file, a paste or a link. The error is ready to show.
    fn import(&mut self, import: Import, services: &mut Services) -> Result<Option<Next>, String> {
        import.open(services)
    }

    /// The screen above has closed.
    fn resume(&mut self, _outcome: Outcome, _services: &mut Services) -> Option<Next> {
        None
    }

    /// Saves whatever must not be lost: before the screen is covered or closed, and when the game may be about to end.
    fn save(&mut self, _services: &mut Services) {}

    /// The room of the campaign that it plays or has chosen, so that it can be opened again when the list of rooms changes.
    fn place_in_game(&self) -> Option<Route> {
        None
    }

    /// Whether the screen beneath shows through.
    fn is_overlay(&self) -> bool {
        false
    }

    fn activity(&self) -> Activity {
        Activity::Resting
    }

    /// `None` leaves whatever is playing.
    fn music(&self) -> Option<Music> {
        None
    }

    /// The assets of a game that it edits, for it and for the screens over it.
    fn assets(&self) -> Option<&Assets> {
        None
    }

    /// What is wrong with the files that the screen follows, as `Problems::render` gives it.
    fn errors(&self) -> Option<&str> {
        None
    }

    /// The part of `window`, in layout units, in which notices and errors cover no control.
    fn message_area(&self, window: Rect) -> Rect {
        window
    }

    /// What should follow `#` in the page's address while the screen is open.
    fn fragment(&self) -> Option<String> {
        None
    }
}
