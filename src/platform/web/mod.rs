//! The browser, through the scripts in `assets/web`. The items are documented in `native`.

mod fonts;
mod pads;
mod plugin;
mod store;

use std::cell::RefCell;
use std::path::Path;

use blinkstep::campaign::Bundle;
use blinkstep::campaign::export::{self, Runtime};
use macroquad::math::Rect;
use macroquad::miniquad::conf::Conf;

use super::{Arrival, Durability, NoRuntime};
pub use fonts::SystemGlyph;
pub use pads::Gamepads;
use plugin::{Text, reply};
pub use store::Store;

pub const IS_WEB: bool = true;

pub fn open_window(conf: Conf, game: impl Future<Output = ()> + 'static) {
    macroquad::Window::from_config(conf, game);
}

pub fn polled_focus() -> Option<bool> {
    None
}

pub fn interrupted() -> bool {
    plugin::frame_may_be_last()
}

pub fn now() -> f64 {
    plugin::frame_seconds()
}

pub fn is_frame_shown() -> bool {
    plugin::frame_is_shown()
}

pub fn pace(rate: Option<f64>) {
    plugin::frame_pace(rate.map_or(0.0, |rate| 1.0 / rate));
}

pub fn wheel_notch() -> f32 {
    100.0
}

pub fn is_scripted() -> bool {
    plugin::page_is_scripted()
}

pub fn announce(status: &str) {
    plugin::page_announce(Text::of(status));
}

pub fn failed(_message: &str) {}

pub fn crashed(message: &str, replay: Option<&str>) {
    plugin::page_crashed(Text::of(message), Text::of(replay.unwrap_or_default()));
}

pub fn can_be_fullscreen() -> bool {
    plugin::page_can_be_fullscreen()
}

pub fn is_fullscreen() -> bool {
    plugin::page_is_fullscreen()
}

pub fn set_fullscreen(on: bool) {
    plugin::page_set_fullscreen(on);
}

pub fn place_text_field(field: Option<Rect>) {
    let Rect { x, y, w, h } = field.unwrap_or_default();
    plugin::typing_place(x, y, w, h);
}

pub fn storage_durability() -> Durability {
    [Durability::Lasting, Durability::UntilBrowserCloses, Durability::NothingKept]
        [plugin::storage_durability()]
}

pub fn copy(text: &str) -> bool {
    plugin::clipboard_copy(Text::of(text))
}

pub fn ask_for_paste() {
    plugin::clipboard_ask();
}

pub fn paste_key_pressed() {}

pub fn ask_for_file() -> bool {
    plugin::file_ask();
    true
}

pub fn download(name: &str, bytes: &[u8]) -> bool {
    plugin::file_download(Text::of(name), Text::of_bytes(bytes));
    true
}

pub fn own_game() -> Option<Result<Bundle, String>> {
    plugin::page_game();
    Some(reply()).filter(|element| !element.is_empty()).map(|element| export::game_in_page(&element))
}

pub fn web_runtime() -> Result<Runtime, NoRuntime> {
    Runtime::read(|name| match plugin::page_file(Text::of(name)) {
        0 => Err(NoRuntime::Loading),
        1 => Ok(Some(plugin::reply_bytes())),
        _ => Ok(None),
    })
}

pub fn set_fragment(fragment: &str) {
    plugin::page_set_fragment(Text::of(fragment));
}

pub fn write_file(path: &Path, _contents: impl AsRef<[u8]>) -> Result<(), String> {
    Err(format!("cannot save {}: a browser has no files", path.display()))
}

pub fn arrivals() -> Vec<Arrival> {
    let next = || match plugin::inbox_next() {
        1 => Some(Arrival::file(reply(), Ok(plugin::reply_bytes()))),
        2 => Some(Arrival::Paste(reply())),
        3 => Some(Arrival::Fragment(reply())),
        4 => Some(Arrival::file(reply(), Err("this cannot be read as a file".into()))),
        _ => None,
    };
    std::iter::from_fn(next).collect()
}

pub fn page_address() -> Option<String> {
    plugin::page_address();
    Some(reply()).filter(|address| !address.is_empty())
}

pub fn fragment() -> Option<String> {
    plugin::page_fragment();
    Some(reply()).filter(|fragment| !fragment.is_empty())
}

type Fill = Box<dyn FnMut(&mut [f32])>;

thread_local! {
    static SOUND: RefCell<Option<(Fill, Vec<f32>)>> = const { RefCell::new(None) };
}

pub struct Speaker;

impl Speaker {
    pub fn start(rate: u32, fill: impl FnMut(&mut [f32]) + Send + 'static) -> Self {
        SOUND.set(Some((Box::new(fill), Vec::new())));
        plugin::audio_start(rate);
        Self
    }
}

/// The plugin calls this between frames for the next `frames` of interleaved stereo.
#[unsafe(no_mangle)]
extern "C" fn audio_fill(frames: usize) -> *const f32 {
    SOUND.with_borrow_mut(|sound| {
        let Some((fill, samples)) = sound else { return std::ptr::null() };
        samples.resize(frames * 2, 0.0);
        fill(samples);
        samples.as_ptr()
    })
}
