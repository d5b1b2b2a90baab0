//! What surrounds a room: where it came from, and what follows it.

use blinkstep::level::rooms;
use blinkstep::sim::Game;

use super::dialog::Dialog;
use crate::app::{Context, Next, Screen, Session};

/// What happens once the exit has been reached.
pub enum After {
    /// A wipe, then this room.
    Room(Game),
    Screen(Next),
}

/// The part of playing that differs between the campaign, a level file and a try-out. A screen that it opens can
/// answer with [`Next::give`] and a [`Choice`](super::Choice) or a changed [`Session`].
pub trait Course {
    /// The exit has just been reached.
    fn finished(&mut self, _cx: &mut Context, _run: &Session) {}

    /// A moment later, when the arrival has been seen.
    fn after(&mut self, _cx: &mut Context, run: &Session) -> After {
        After::Screen(Next::push(Dialog::results(run)))
    }

    /// The screen for Esc, and for when the window loses focus.
    fn pause(&mut self, _cx: &mut Context, run: &Session) -> Box<dyn Screen> {
        Box::new(Dialog::pause(run))
    }

    /// Every frame, paused or not, between the room and its HUD. It may change the session, and draw.
    fn frame(&mut self, _cx: &mut Context, _run: &mut Session) {}

    /// Errors to show over the room.
    fn errors(&self) -> Option<&str> {
        None
    }

    /// As [`Screen::save`].
    fn save(&mut self, _cx: &mut Context, _run: &Session) {}
}

/// One room, and then its results.
pub struct Alone;

impl Course for Alone {}

/// The built-in rooms in order.
#[derive(Default)]
pub struct Tour {
    entered: usize,
}

impl Tour {
    pub fn next_room(&mut self) -> Option<Game> {
        let room = rooms::all().nth(self.entered)?;
        self.entered += 1;
        Some(Game::of(room.level()))
    }
}

impl Course for Tour {
    fn after(&mut self, cx: &mut Context, run: &Session) -> After {
        self.next_room().map_or_else(|| Alone.after(cx, run), After::Room)
    }
}
