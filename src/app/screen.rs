//! Screens, and the stack that they stand in.

use std::any::Any;

use super::Context;

/// What a screen asks for at the end of its frame.
pub enum Next {
    Stay,
    Push(Box<dyn Screen>),
    /// Popping the last screen ends the game; in a browser, which cannot end, it leads home.
    Pop,
    /// Pops, and hands a value to the [`Screen::resume`] of the screen beneath.
    Return(Box<dyn Any>),
    Replace(Box<dyn Screen>),
    /// Closes every screen, and starts again from this one.
    Root(Box<dyn Screen>),
    Quit,
}

impl Next {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    pub fn give(value: impl Any) -> Self {
        Self::Return(Box::new(value))
    }
}

pub trait Screen: Any {
    /// One frame as the top screen: reads input, updates and draws.
    fn frame(&mut self, cx: &mut Context) -> Next;

    /// One line that says what is showing, for tests and scripts. It starts with the screen's name, and changes only
    /// when something happens.
    fn status(&self) -> String;

    /// Whether the screen beneath shows through.
    fn is_overlay(&self) -> bool {
        false
    }

    /// One frame beneath an overlay: draws, and takes no input.
    fn behind(&mut self, _cx: &mut Context) {}

    /// The screen above has gone, leaving `result` if it ended with [`Next::Return`].
    fn resume(&mut self, _cx: &mut Context, _result: Option<Box<dyn Any>>) -> Next {
        Next::Stay
    }

    /// Saves whatever must not be lost. It is called as the screen closes, and whenever the game may be about to end.
    fn save(&mut self, _cx: &mut Context) {}
}

/// Bottom first.
pub struct Stack(Vec<Box<dyn Screen>>);

impl Stack {
    pub fn new(first: Box<dyn Screen>) -> Self {
        Self(vec![first])
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.0.last().map(Box::as_ref)
    }

    fn lowest_showing(&self) -> usize {
        self.0.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    pub fn showing(&self) -> impl DoubleEndedIterator<Item = &dyn Screen> {
        self.0[self.lowest_showing()..].iter().map(Box::as_ref)
    }

    /// Draws what shows through, then runs the top screen.
    pub fn frame(&mut self, cx: &mut Context) -> Next {
        let lowest = self.lowest_showing();
        let Some((top, beneath)) = self.0[lowest..].split_last_mut() else { return Next::Stay };
        beneath.iter_mut().for_each(|screen| screen.behind(cx));
        top.frame(cx)
    }

    pub fn follow(&mut self, cx: &mut Context, next: Next) {
        let depth = self.0.len();
        let (keep, new, result) = match next {
            Next::Stay => return,
            Next::Push(screen) => (depth, Some(screen), None),
            Next::Pop => (depth.saturating_sub(1), None, None),
            Next::Return(result) => (depth.saturating_sub(1), None, Some(result)),
            Next::Replace(screen) => (depth.saturating_sub(1), Some(screen), None),
            Next::Root(screen) => (0, Some(screen), None),
            Next::Quit => (0, None, None),
        };
        self.0.drain(keep..).rev().for_each(|mut screen| screen.save(cx));
        cx.screen_changed();
        if let Some(screen) = new {
            self.0.push(screen);
        } else if let Some(uncovered) = self.0.last_mut() {
            let next = uncovered.resume(cx, result);
            self.follow(cx, next);
        }
    }

    pub fn save(&mut self, cx: &mut Context) {
        self.0.iter_mut().rev().for_each(|screen| screen.save(cx));
    }
}
