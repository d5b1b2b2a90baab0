//! The outermost edge: the one file of the game that listens to a real window.

use blinkstep::assets::Assets;
use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{self, EventHandler, KeyMods, TouchPhase, window};

use super::splitter::Splitter;
use super::{App, Context, Event, Frame, Screen, crash, icon};
use crate::platform::{self, Gamepads, Speaker, Storage};

/// Opens the window, and runs from the screen that `first` makes until the game ends.
pub fn run(assets: Assets, first: impl FnOnce(&mut Context) -> Box<dyn Screen> + 'static) {
    let conf = miniquad::conf::Conf {
        window_title: "Blinkstep".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(icon::icon()),
        platform: miniquad::conf::Platform { linux_wm_class: "blinkstep", ..Default::default() },
        ..Default::default()
    };
    platform::open_window(conf, move || {
        let storage = Storage::open();
        crash::install(storage.clone());
        let mut cx = Context::new(storage, assets);
        // A browser goes full screen only when it is asked to by hand.
        cx.options.fullscreen &= !platform::IS_WEB;
        cx.arrivals.extend(platform::fragment().map(platform::Arrival::Fragment));
        let (_speaker, first) = (cx.audio.start(cx.skin.bank.clone()), first(&mut cx));
        Window {
            app: App::new(cx, first),
            events: Vec::new(),
            pads: Gamepads::start(),
            splitter: Splitter::new(platform::is_scripted()),
            last_frame: platform::now(),
            status: String::new(),
            asked_full: false,
            was_full: false,
            _speaker,
        }
    });
}

struct Window {
    app: App,
    /// Since the last frame.
    events: Vec<Event>,
    pads: Gamepads,
    splitter: Splitter,
    last_frame: f64,
    status: String,
    asked_full: bool,
    was_full: bool,
    _speaker: Option<Speaker>,
}

impl Window {
    fn place(&self, x: f32, y: f32) -> Vec2 {
        vec2(x, y) / window::dpi_scale()
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, down: bool) {
        self.mouse_motion_event(x, y);
        self.events.push(Event::Button { button, down });
    }

    /// Whichever of the option and the window has changed, the other follows.
    fn match_fullscreen(&mut self) {
        let (wanted, is_full) = (&mut self.app.cx.options.fullscreen, platform::is_fullscreen());
        if std::mem::replace(&mut self.was_full, is_full) != is_full {
            (*wanted, self.asked_full) = (is_full, is_full);
        } else if *wanted != self.asked_full {
            self.asked_full = *wanted;
            platform::set_fullscreen(*wanted);
        }
    }
}

impl EventHandler for Window {
    fn update(&mut self) {
        self.match_fullscreen();
        let mut events = std::mem::take(&mut self.events);
        events.extend(self.pads.poll().into_iter().map(Event::Pad));
        events.extend(platform::arrivals().into_iter().map(Event::Arrival));
        let (now, dpi) = (platform::now(), window::dpi_scale());
        let seconds = now - std::mem::replace(&mut self.last_frame, now);
        let frame =
            Frame { seconds, size: Vec2::from(window::screen_size()) / dpi, dpi, events, unseen: false };
        self.splitter.split(frame).iter().for_each(|frame| self.app.frame(frame));
        if platform::interrupted() || self.app.has_ended() {
            self.app.save();
            platform::close_window();
        }
    }

    fn draw(&mut self) {
        let (rate, canvas) = (self.app.cx.frame_rate(), &mut self.app.cx.canvas);
        if rate.is_none() {
            canvas.forget();
        }
        // At rest, a picture is not drawn twice. A page goes on showing its last; a window needs a copy.
        if rate.is_none() || !canvas.repeats() {
            canvas.flush(platform::graphics());
        } else if !platform::IS_WEB {
            canvas.flush_again(platform::graphics());
        }
        let status = self.app.status();
        if status != self.status {
            platform::announce(&status);
            self.status = status;
        }
        platform::pace(rate);
    }

    fn resize_event(&mut self, _: f32, _: f32) {
        // A page's canvas is wiped even if its size comes out the same.
        self.app.cx.canvas.forget();
    }

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        if key == KeyCode::V && (held.ctrl || held.logo) && !repeat {
            platform::paste_key_pressed();
        }
        // macOS reports no release while Cmd is down.
        let lost_release = (held.ctrl || held.logo) && !repeat;
        self.events.extend(lost_release.then_some(Event::Key { key, down: false }));
        self.events.push(Event::Key { key, down: true });
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.events.push(Event::Key { key, down: false });
    }

    fn char_event(&mut self, letter: char, held: KeyMods, _: bool) {
        // Windows reports AltGr as Ctrl with Alt, and macOS its function keys as private-use characters.
        let shortcut = held.ctrl && !held.alt || held.logo;
        if !(shortcut || letter.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&letter)) {
            self.events.push(Event::Char(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::Pointer(self.place(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.events.push(Event::Wheel(vec2(x, y) / platform::wheel_notch()));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        self.events.push(Event::Touch { finger, phase: phase.into(), at: self.place(x, y) });
    }

    fn window_minimized_event(&mut self) {
        self.events.push(Event::Focus(false));
    }

    fn window_restored_event(&mut self) {
        self.events.push(Event::Focus(true));
    }
}
