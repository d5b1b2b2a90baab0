//! Everything that differs between the desktop and the browser. `native` and `web` offer the same items.

mod date;
pub mod storage;
mod watcher;

#[cfg(not(target_arch = "wasm32"))]
#[path = "native/mod.rs"]
mod host;
#[cfg(target_arch = "wasm32")]
#[path = "web/mod.rs"]
mod host;

pub use date::Date;
#[cfg(test)]
pub use host::clipboard_get;
pub use host::{
    Gamepads, IS_WEB, Speaker, announce, arrivals, ask_for_file, ask_for_paste, close_window, copy, crashed,
    export, failed, fragment, graphics, interrupted, is_fullscreen, is_scripted, now, open_window, pace,
    page_address, paste_key_pressed, set_fullscreen, wheel_notch, write_file,
};
pub use storage::Storage;
pub use watcher::Watcher;

/// Something that a person handed to the game from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// A file dropped on the window or chosen after [`ask_for_file`]. The error is ready to show.
    File {
        name: String,
        text: Result<String, String>,
    },
    Paste(String),
    /// The part of the page's address after `#` was changed.
    Fragment(String),
}

impl Arrival {
    fn file(name: String, text: Result<String, String>) -> Self {
        let name = blinkstep::text::printable(&name);
        let text = text.map_err(|error| format!("{name}: {error}"));
        Self::File { name, text }
    }
}
