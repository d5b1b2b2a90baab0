//! What the widgets are told about the devices, once a frame.

use macroquad::math::Vec2;

/// A step in a menu, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Left,
    Right,
    Up,
    Down,
    /// Enter, Jump, or a pad's south button.
    Confirm,
    /// Escape, or a pad's east button.
    Back,
    /// Tab, and with Shift.
    Next,
    Previous,
    /// Page Down and Page Up, or a pad's bumpers.
    NextTab,
    PreviousTab,
}

/// A keystroke as a text field sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Typed or pasted.
    Insert(String),
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    SelectAll,
    Enter,
    Escape,
}

/// The mouse, or the newest finger. A quick tap is `pressed` and `released` in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// In logical pixels in an [`Input`], and in layout units from [`Ui::pointer`](super::Ui::pointer).
    pub at: Vec2,
    pub down: bool,
    pub pressed: bool,
    pub released: bool,
    /// Notches; positive scrolls towards the top.
    pub wheel: f32,
    pub touch: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// Since the last frame.
    pub seconds: f32,
    pub pointer: Pointer,
    /// Fresh presses, in order, without auto-repeat.
    pub nav: Vec<Nav>,
    /// A direction that is down. The widgets repeat it.
    pub held: Option<Nav>,
    /// In order, with auto-repeat. While a field is being typed in it reads these, and a keyboard's `nav` is ignored.
    pub edits: Vec<Edit>,
    pub shift: bool,
    /// Whether a gamepad was used last.
    pub pad: bool,
    /// Another frame will replace this one before it is shown, so nothing need be drawn.
    pub unseen: bool,
}
