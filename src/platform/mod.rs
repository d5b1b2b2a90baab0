//! Everything that differs between the desktop and the browser. `native` and `web` offer the same items.

mod date;
mod input;
mod keyboard;
mod outline;
pub mod pads;
pub mod storage;
mod watcher;

#[cfg(not(target_arch = "wasm32"))]
#[path = "native/mod.rs"]
mod host;
#[cfg(target_arch = "wasm32")]
#[path = "web/mod.rs"]
mod host;

use std::cell::Cell;

use macroquad::math::Rect;

pub use date::Date;
#[cfg(test)]
pub use host::clipboard_get;
#[cfg(not(target_arch = "wasm32"))]
pub use host::web_runtime_in;
pub use host::{
    IS_WEB, Speaker, SystemGlyph, announce, ask_for_file, ask_for_paste, copy, crashed, download, failed,
    fragment, interrupted, is_frame_shown, is_fullscreen, is_scripted, now, open_window, pace, page_address,
    set_fragment, set_fullscreen, write_file,
};
pub use host::{own_game, web_runtime};
pub use input::{Event, Input};
pub use outline::{Outline, Picture};
pub use storage::Storage;
pub use watcher::Watcher;
pub use {host::can_be_fullscreen, host::storage_durability, keyboard::set_shortcuts_by_letter};

/// Says which text field has the focus, in logical pixels, once a frame. While one has, input methods are on and a
/// phone shows its keyboard. What they type comes as [`Event::Char`], and what they take back as Backspace.
pub fn set_text_field(field: Option<Rect>) {
    thread_local!(static FIELD: Cell<Option<Rect>> = const { Cell::new(None) });
    if FIELD.replace(field) != field {
        host::place_text_field(field);
    }
}

/// How long what is put in [`Storage`] will last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
pub enum Durability {
    Lasting,
    /// Safari, in another site's frame.
    UntilBrowserCloses,
    /// The browser forbids storage, and every write fails.
    NothingKept,
}

/// Why the browser build, which a web export is made of, is not to hand.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
pub enum NoRuntime {
    /// Ask again on a later frame.
    Loading,
    /// Ready to show.
    Missing(String),
}

impl From<String> for NoRuntime {
    fn from(error: String) -> Self {
        Self::Missing(error)
    }
}

/// Something that a person handed to the game from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// A file dropped on the window or chosen after [`ask_for_file`]. The error is ready to show.
    File {
        name: String,
        text: Result<String, String>,
    },
    /// Such a file that is a zip.
    Zip {
        name: String,
        bytes: Vec<u8>,
    },
    Paste(String),
    /// The part of the page's address after `#` was changed.
    Fragment(String),
}

impl Arrival {
    fn file(name: String, bytes: Result<Vec<u8>, String>) -> Self {
        let name = blinkstep::text::printable(&name);
        match bytes {
            Ok(bytes) if blinkstep::campaign::Bundle::is_zip(&bytes) => Self::Zip { name, bytes },
            bytes => {
                let text = bytes.and_then(|bytes| blinkstep::text::decode_verbatim(&bytes));
                Self::File { text: text.map_err(|error| format!("{name}: {error}")), name }
            }
        }
    }
}
