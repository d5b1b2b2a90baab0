//! The game as a person sees it: a stack of screens that turns each frame's events into shapes on the canvas.
//!
//! Only `window` knows of a real window, so tests play the real screens through `driver` with none.

mod arrivals;
mod audio;
mod context;
mod crash;
mod devices;
#[cfg(test)]
pub mod driver;
pub mod editor;
mod errors;
mod event;
mod icon;
pub mod lab;
pub mod menus;
pub mod play;
pub mod runner;
mod saves;
mod screen;
mod session;
pub mod shelf;
mod skin;
#[cfg(test)]
mod soak;
mod splitter;
#[cfg(test)]
mod tests;
mod touch;
pub mod window;

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

pub use context::Context;
pub use devices::Stroke;
pub use event::{Event, key_name};
pub use screen::{Next, Screen};
pub use session::Session;

use crate::platform;
use screen::Stack;

/// Where the game starts when no command says otherwise.
pub fn home(cx: &mut Context) -> Box<dyn Screen> {
    Box::new(menus::Title::new(cx))
}

/// What happened since the last frame.
pub struct Frame {
    /// By the wall clock.
    pub seconds: f64,
    /// The window's size in logical pixels, each `dpi` device pixels wide.
    pub size: Vec2,
    pub dpi: f32,
    pub events: Vec<Event>,
    /// Another frame will replace this one before it is shown.
    pub unseen: bool,
}

pub struct App {
    pub cx: Context,
    stack: Stack,
}

impl App {
    pub fn new(cx: Context, first: Box<dyn Screen>) -> Self {
        Self { cx, stack: Stack::new(first) }
    }

    /// Runs one frame, and leaves its picture on the canvas.
    pub fn frame(&mut self, frame: &Frame) {
        let cx = &mut self.cx;
        cx.begin(frame);
        if cx.devices.pressed(KeyCode::F11) && !platform::IS_WEB {
            platform::set_fullscreen(!platform::is_fullscreen());
        }
        let next = self.stack.frame(cx);
        self.stack.follow(cx, next);
        for arrival in std::mem::take(&mut cx.arrivals) {
            let next = lab::open_replay(cx, &arrival).unwrap_or_else(|| arrivals::open(cx, arrival));
            self.stack.follow(cx, next);
        }
        if platform::IS_WEB && self.stack.top().is_none() {
            self.stack = Stack::new(home(cx));
        }
        cx.end();
    }

    /// The status of each screen that shows, from the top down.
    pub fn status(&self) -> String {
        self.stack.showing().rev().map(|screen| screen.status()).collect::<Vec<_>>().join(" / ")
    }

    pub fn has_ended(&self) -> bool {
        self.stack.top().is_none()
    }

    /// The game may be about to end.
    pub fn save(&mut self) {
        self.stack.save(&mut self.cx);
        self.cx.saves.flush();
    }
}
