//! What surrounds a room: where it came from, and what follows it.

use blinkstep::sim::Game;

use crate::app::lab::Files;
use crate::app::menus::{Pause, Results};
use crate::app::{Context, Next, Screen, Session};

/// What a screen over [`Play`](super::Play) can tell it to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Resume,
    /// From the checkpoint.
    Retry,
    /// The whole room.
    Restart,
    Lab,
    Leave,
}

/// What happens once the exit has been reached.
pub enum After {
    /// A wipe, then this room.
    Room(Game),
    Screen(Next),
}

/// The part of playing that differs between the campaign, a level file and a try-out. A screen that it opens can
/// answer with [`Next::give`] and a [`Choice`] or a changed [`Session`].
pub trait Course {
    /// The exit has just been reached.
    fn finished(&mut self, _cx: &mut Context, _run: &Session) {}

    /// A moment later, when the arrival has been seen.
    fn after(&mut self, _cx: &mut Context, run: &Session) -> After {
        After::Screen(Next::push(Results::new(run, None)))
    }

    /// The screen for Esc, and for when the window loses focus.
    fn pause(&mut self, _cx: &mut Context, run: &Session) -> Box<dyn Screen> {
        Box::new(Pause::new(run, None))
    }

    /// Every frame, paused or not, between the room and its HUD. It may change the session, and draw.
    fn frame(&mut self, _cx: &mut Context, _run: &mut Session) {}

    /// Those that the lab is to follow while it is open.
    fn files(&self) -> Files {
        Files::default()
    }

    /// Errors to show over the room.
    fn errors(&self) -> Option<&str> {
        None
    }

    /// As [`Screen::save`].
    fn save(&mut self, _cx: &mut Context, _run: &Session) {}
}

/// One room, and then its results.
#[cfg(test)]
pub struct Alone;

#[cfg(test)]
impl Course for Alone {}
