//! macroquad's loop: the one file of the game that has a real window.

use blinkstep::assets::Assets;
use macroquad::math::Vec2;
use macroquad::miniquad::{self, window};
use macroquad::window::{get_internal_gl, next_frame};

use super::current_game::CurrentGame;
use super::documents::Documents;
use super::input::subframes::Subframes;
use super::{App, Frame, Route, Router, Services, crash, icon};
use crate::platform::{self, Input, Storage};

/// Opens the window, and runs from `first` until the game ends.
pub fn run(game: CurrentGame, assets: Assets, router: Box<dyn Router>, first: Route) {
    let conf = miniquad::conf::Conf {
        window_title: game.campaign.about.title.clone(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(icon::icon()),
        platform: miniquad::conf::Platform { linux_wm_class: "blinkstep", ..Default::default() },
        ..Default::default()
    };
    platform::open_window(conf, async move {
        let storage = Storage::open();
        crash::install(storage.clone());
        let input = Input::new(storage.clone());
        let mut services = Services::new(storage, Documents::open(), game, assets);
        // A browser goes full screen only when it is asked to by hand.
        services.saves.change_settings(|settings| settings.fullscreen &= !platform::IS_WEB);
        let _speaker = services.audio.start(services.skin.bank.clone());
        let mut app = App::new(services, router, first);
        if let Some(fragment) = platform::fragment() {
            app.import(&platform::Arrival::Fragment(fragment));
        }
        Window::new(app, input).run().await;
    });
}

struct Window {
    app: App,
    input: Input,
    subframes: Subframes,
    last_frame: f64,
    status: String,
    fragment: String,
    asked_full: bool,
    was_full: bool,
}

impl Window {
    fn new(app: App, input: Input) -> Self {
        Self {
            app,
            input,
            subframes: Subframes::new(platform::is_scripted()),
            last_frame: platform::now(),
            status: String::new(),
            fragment: platform::fragment().unwrap_or_default(),
            asked_full: false,
            was_full: false,
        }
    }

    async fn run(mut self) {
        loop {
            self.update();
            if platform::interrupted() || self.app.has_ended() {
                self.app.save();
                // A page may be brought back from the browser's history, and play on.
                if !platform::IS_WEB {
                    return;
                }
            }
            self.match_fullscreen();
            platform::set_text_field(self.app.widgets.text_field());
            platform::set_shortcuts_by_letter(!self.app.input.plays_with_ctrl());
            if platform::is_frame_shown() {
                self.draw();
            }
            next_frame().await;
        }
    }

    fn update(&mut self) {
        let now = platform::now().max(self.last_frame);
        let dpi = window::dpi_scale();
        let frame = Frame {
            seconds: now - self.last_frame,
            size: Vec2::from(window::screen_size()) / dpi,
            dpi,
            events: self.input.take(),
            unseen: !platform::is_frame_shown(),
        };
        self.last_frame = now;
        for frame in self.subframes.split(frame) {
            self.app.frame(&frame);
        }
    }

    /// Whichever of the option and the window has changed, the other follows.
    fn match_fullscreen(&mut self) {
        let saves = &mut self.app.services.saves;
        let wanted = saves.settings().fullscreen;
        let is_full = platform::is_fullscreen();
        if self.was_full != is_full {
            self.was_full = is_full;
            self.asked_full = is_full;
            saves.change_settings(|settings| settings.fullscreen = is_full);
        } else if wanted != self.asked_full {
            self.asked_full = wanted;
            platform::set_fullscreen(wanted);
        }
    }

    fn draw(&mut self) {
        let rate = self.app.frame_rate();
        // SAFETY: nothing else of macroquad's is called while this borrow lasts.
        let graphics = unsafe { get_internal_gl() }.quad_context;
        self.app.canvas.present(graphics, rate.is_some());
        let status = self.app.status();
        if status != self.status {
            platform::announce(&status);
            self.status = status;
        }
        let fragment = self.app.fragment();
        if fragment != self.fragment {
            platform::set_fragment(&fragment);
            self.fragment = fragment;
        }
        platform::pace(rate);
    }
}
