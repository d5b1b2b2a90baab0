//! This frame's input and time, as the screens see them.

mod devices;
mod event;
pub mod subframes;
mod touch;

use blinkstep::controls::{Controls, elapsed};
use blinkstep::sim::Game;
use macroquad::math::{Rect, Vec2};

pub use devices::{Devices, Stroke};
pub use event::{Event, Frame, key_name};
use touch::Touch;

use crate::platform::pads::{self, RawControl};
use crate::ui;

#[derive(Default)]
pub struct FrameInput {
    /// This frame's length, with a stall cut short.
    pub seconds: f64,
    /// Seconds since the start, by the wall clock.
    pub time: f64,
    /// The window, in logical pixels. It is never empty.
    pub size: Vec2,
    /// The bound actions.
    pub controls: Controls,
    /// The keyboard, pointer and focus, whatever is bound.
    pub devices: Devices,
    /// In order, for a screen that needs more than those two.
    pub events: Vec<Event>,
    /// The pads' own controls that were pushed, whether or not they have a role, each with its pad.
    pub pad_pushes: Vec<(u32, RawControl)>,
    /// The keys are going into a text field.
    pub typing: bool,
    /// The pointer went down in this frame, on one of the last frame's widgets.
    pub pressed_on_widget: bool,
    /// Frames are coming too slowly for smooth motion, because nothing needs them.
    pub resting: bool,
    pub(super) touch: Touch,
}

impl FrameInput {
    pub fn window(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    /// The window in the widgets' layout units.
    pub fn layout_window(&self) -> Rect {
        let size = self.size / ui::scale(self.size);
        Rect::new(0.0, 0.0, size.x, size.y)
    }

    /// Shows the touch controls that suit `game`, and reads them in the next frame.
    pub fn offer_touch_controls(&mut self, game: &Game) {
        self.touch.offer(game);
    }

    /// Keeps this frame's touch controls to the window's top left `size`, in layout units.
    pub fn confine_touch_controls(&mut self, size: Vec2) {
        self.touch.confine(size);
    }

    /// Whether a game is taking input and Ctrl is one of its controls, so that Ctrl with a key is no shortcut.
    pub fn plays_with_ctrl(&self) -> bool {
        self.touch.is_offered() && devices::is_ctrl_bound(&self.controls)
    }

    /// `widgets` is as the last frame left it.
    pub(super) fn read(&mut self, frame: &Frame, widgets: &ui::State) {
        self.seconds = elapsed(frame.seconds);
        self.time += frame.seconds.max(0.0);
        self.size = frame.size.max(Vec2::ONE);
        self.events.clone_from(&frame.events);
        self.pad_pushes = pads::take_pushes();
        self.typing = widgets.is_typing();
        self.devices.read(&frame.events, self.seconds, &mut self.controls);
        self.pressed_on_widget =
            self.devices.ui.pointer.pressed && widgets.covers(self.devices.ui.pointer.at);
        self.devices.ui.unseen = frame.unseen;
        self.touch.read(&frame.events, self.seconds, self.size, widgets, &mut self.controls);
    }
}
