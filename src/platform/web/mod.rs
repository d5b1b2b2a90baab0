//! The browser, through `assets/web/plugin.js`. The items are documented in `native`.

mod plugin;
mod store;

use std::cell::{OnceCell, RefCell};
use std::path::Path;

use blinkstep::controls::{Button, PadEvent};
use blinkstep::text;
use macroquad::miniquad::conf::Conf;
use macroquad::miniquad::{self, EventHandler, GlContext};

use super::Arrival;
use super::storage::{Storage, file_name};
use plugin::{Text, reply};
pub use store::Store;

pub const IS_WEB: bool = true;

/// macroquad's own loop would add its font reader, image decoder and widgets to the download, so the page runs on the
/// layer beneath it.
pub fn open_window<H: EventHandler + 'static>(conf: Conf, start: impl FnOnce() -> H + 'static) {
    miniquad::start(conf, || Box::new(start()));
}

pub fn close_window() {}

/// Not as `dyn RenderingBackend`, which would keep every method that the game never calls.
pub fn graphics() -> &'static mut GlContext {
    thread_local!(static BACKEND: OnceCell<*mut GlContext> = const { OnceCell::new() });
    let backend = BACKEND.with(|it| *it.get_or_init(|| Box::into_raw(Box::new(GlContext::new()))));
    // SAFETY: it is never freed. The one caller asks once a frame, and keeps the borrow only while it draws.
    unsafe { &mut *backend }
}

pub fn interrupted() -> bool {
    plugin::page_is_closing()
}

pub fn now() -> f64 {
    plugin::page_seconds()
}

pub fn pace(rate: Option<f64>) {
    plugin::page_pace(rate.map_or(0.0, |rate| 1.0 / rate));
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

pub fn is_fullscreen() -> bool {
    plugin::page_is_fullscreen()
}

pub fn set_fullscreen(on: bool) {
    plugin::page_set_fullscreen(on);
}

pub fn copy(text: &str) {
    plugin::clipboard_copy(Text::of(text));
}

pub fn ask_for_paste() {
    plugin::clipboard_ask();
}

pub fn paste_key_pressed() {}

pub fn ask_for_file(extensions: &str) -> bool {
    plugin::file_ask(Text::of(extensions));
    true
}

pub fn export(_storage: &Storage, name: &str, text: &str) -> Result<String, String> {
    let name = file_name(name);
    plugin::file_download(Text::of(&name), Text::of(text));
    Ok(format!("Downloading {name}"))
}

pub fn write_file(path: &Path, _contents: impl AsRef<[u8]>) -> Result<(), String> {
    Err(format!("cannot save {}: a browser has no files", path.display()))
}

pub fn arrivals() -> Vec<Arrival> {
    let next = || match plugin::inbox_next() {
        1 => Some(Arrival::file(reply(), file_text())),
        2 => Some(Arrival::Paste(reply())),
        3 => Some(Arrival::Fragment(reply())),
        4 => Some(Arrival::file(reply(), Err("this cannot be read as a file".into()))),
        _ => None,
    };
    std::iter::from_fn(next).collect()
}

/// The browser has decoded the file, and put the replacement character for bytes that are not text.
fn file_text() -> Result<String, String> {
    let (size, decoded) = (reply(), reply());
    text::within_limit(size.parse().unwrap_or(usize::MAX))?;
    let malformed = decoded.contains(char::REPLACEMENT_CHARACTER);
    text::accept(decoded, malformed)
}

pub fn page_address() -> Option<String> {
    plugin::page_address();
    Some(reply())
}

pub fn fragment() -> Option<String> {
    plugin::page_fragment();
    Some(reply()).filter(|fragment| !fragment.is_empty())
}

/// The browser reports states rather than events, so each frame is compared with the one before.
#[derive(Default)]
pub struct Gamepads([Option<(u16, f32, f32)>; 4]);

impl Gamepads {
    pub fn start() -> Self {
        Self::default()
    }

    pub fn poll(&mut self) -> Vec<PadEvent> {
        let mut events = Vec::new();
        for (pad, known) in (0..).zip(&mut self.0) {
            let buttons = u16::try_from(plugin::pad_buttons(pad)).ok();
            let state = buttons.map(|buttons| (buttons, plugin::pad_axis(pad, 0), plugin::pad_axis(pad, 1)));
            let before = std::mem::replace(known, state);
            let Some((buttons, x, y)) = state else {
                events.extend(before.map(|_| PadEvent::Unplugged { pad }));
                continue;
            };
            let (old_buttons, old_x, old_y) = before.unwrap_or_default();
            if (x, y) != (old_x, old_y) {
                events.push(PadEvent::Stick { pad, x, y });
            }
            // Backwards, so that the direction pad comes before a dash pressed in the same frame.
            for button in
                Button::all().rev().filter(|&button| (buttons ^ old_buttons) >> button as u16 & 1 == 1)
            {
                events.push(PadEvent::Button { pad, button, down: buttons >> button as u16 & 1 == 1 });
            }
        }
        events
    }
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
