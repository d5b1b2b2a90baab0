//! What every screen shares: this frame's input, the canvas, and the services that outlive a screen.

use blinkstep::assets::Assets;
use blinkstep::controls::{Controls, elapsed};
use blinkstep::save::Settings;
use blinkstep::sound::{Cue, Sound};
use macroquad::math::{Rect, Vec2};

use super::audio::Audio;
use super::devices::Devices;
use super::saves::Saves;
use super::skin::Skin;
use super::touch::Touch;
use super::{Event, Frame, errors};
use crate::draw::canvas::Canvas;
use crate::platform::{self, Arrival, Storage};
use crate::ui::{self, Feedback, Notices, Tone, Ui};

pub struct Context {
    pub canvas: Canvas,
    /// The bound actions, and the bindings.
    pub controls: Controls,
    /// The keyboard, pointer and focus, whatever is bound.
    pub devices: Devices,
    /// This frame's events in order, for a screen that needs more than those two.
    pub events: Vec<Event>,
    /// This frame's files and pastes. A screen removes those that it uses; a level among the rest is played.
    pub arrivals: Vec<Arrival>,
    pub widgets: ui::State,
    pub notices: Notices,
    pub audio: Audio,
    pub skin: Skin,
    pub storage: Storage,
    pub saves: Saves,
    /// As the lab was left.
    pub lab: Option<super::lab::Desk>,
    /// The player's choices. A change takes effect on the next frame, and is saved. Bindings are changed in `controls`.
    pub options: Settings,
    saved_options: Settings,
    pub(super) touch: Touch,
    /// This frame's length, with a stall cut short.
    pub seconds: f64,
    /// Seconds since the start, by the wall clock.
    pub time: f64,
    /// Another frame will replace this one before it is shown, so costly drawing may be left out.
    pub unseen: bool,
    size: Vec2,
    /// For [`Self::paint`], which must not disturb the widgets' focus.
    painter: ui::State,
    had_widgets: bool,
    errors: Vec<String>,
    awake_until: f64,
    stirred: bool,
}

impl Context {
    pub fn new(storage: Storage, assets: Assets) -> Self {
        let mut cx = Self {
            canvas: Canvas::new(),
            controls: Controls::default(),
            devices: Devices::default(),
            events: Vec::new(),
            arrivals: Vec::new(),
            widgets: ui::State::default(),
            notices: Notices::default(),
            audio: Audio::default(),
            skin: Skin::new(assets),
            lab: None,
            saves: Saves::open(storage.clone()),
            storage,
            options: Settings::default(),
            saved_options: Settings::default(),
            touch: Touch::default(),
            seconds: 0.0,
            time: 0.0,
            unseen: false,
            size: Vec2::ONE,
            painter: ui::State::default(),
            had_widgets: false,
            errors: Vec::new(),
            awake_until: 0.0,
            stirred: false,
        };
        cx.load_options();
        cx
    }

    /// Takes the options from the save.
    pub fn load_options(&mut self) {
        self.options = self.saves.get().settings();
        self.saved_options.clone_from(&self.options);
        self.controls.bindings.clone_from(&self.options.bindings);
    }

    fn keep_options(&mut self) {
        if self.options.bindings != self.controls.bindings {
            self.options.bindings.clone_from(&self.controls.bindings);
        }
        if self.options != self.saved_options {
            self.options
                .changes_from(&self.saved_options)
                .into_iter()
                .for_each(|change| self.saves.note(change));
            self.saved_options.clone_from(&self.options);
        }
    }

    /// The whole window in logical pixels. It is never empty.
    pub fn window(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }

    /// The top screen's widgets, at most once a frame. Inside, draw on `ui.canvas`: the context's is lent to it.
    pub fn ui<T>(&mut self, widgets: impl FnOnce(&mut Ui, &mut Self) -> T) -> T {
        let (mut widgets, mut result) = (Some(widgets), None);
        self.ui_any(&mut |ui, cx| result = widgets.take().map(|make| make(ui, cx)));
        result.expect("the widgets are made once")
    }

    /// Not generic, so that it is compiled once.
    fn ui_any(&mut self, widgets: &mut dyn FnMut(&mut Ui, &mut Self)) {
        let (mut state, mut canvas) = (std::mem::take(&mut self.widgets), std::mem::take(&mut self.canvas));
        let input = self.devices.ui.clone();
        state.frame(&mut canvas, &input, |ui| widgets(ui, self));
        for feedback in state.take_feedback() {
            self.audio.cue(match feedback {
                Feedback::Move | Feedback::Adjust => Sound::MenuMove,
                Feedback::Confirm => Sound::MenuConfirm,
                Feedback::Back | Feedback::Refuse => Sound::MenuBack,
            });
        }
        (self.widgets, self.canvas, self.had_widgets) = (state, canvas, true);
    }

    /// Draws in the widgets' layout units and takes no input, as often as is wanted: for a HUD.
    pub fn paint<T>(&mut self, draw: impl FnOnce(&mut Ui, &Controls) -> T) -> T {
        self.painter.frame(&mut self.canvas, &ui::Input::default(), |ui| draw(ui, &self.controls))
    }

    /// Shows the outcome of a save or the like as a notice.
    pub fn report(&mut self, outcome: Result<String, String>) {
        match outcome {
            Ok(message) => self.notices.push(Tone::Good, message),
            Err(error) => self.notices.push(Tone::Bad, error),
        }
    }

    /// Where to go, or else to stay with the reason shown.
    pub fn or_report(&mut self, next: Result<super::Next, String>) -> super::Next {
        next.map_err(|error| self.report(Err(error))).unwrap_or(super::Next::Stay)
    }

    /// A failure that the person must learn of even if the window is closing.
    pub fn fail(&mut self, error: String) {
        platform::failed(&error);
        self.report(Err(error));
    }

    /// Shows a file's errors over everything, for this frame.
    pub fn show_errors(&mut self, errors: &str) {
        self.errors.push(errors.into());
    }

    /// Asks for the full frame rate for a moment. Input, a running session and moving widgets do so by themselves.
    pub fn wake(&mut self) {
        self.awake_until = self.time + 0.5;
    }

    /// Something is moving in the background, for which a modest frame rate will do.
    pub fn stir(&mut self) {
        self.stirred = true;
    }

    /// Frames a second, or `None` for as many as the display shows.
    pub fn frame_rate(&self) -> Option<f64> {
        match (self.devices.focused, self.time < self.awake_until) {
            (true, true) => None,
            (false, true) => Some(30.0),
            (true, false) if self.stirred => Some(30.0),
            (_, false) => Some(12.0),
        }
    }

    pub(super) fn begin(&mut self, frame: &Frame) {
        self.seconds = elapsed(frame.seconds);
        self.time += frame.seconds.max(0.0);
        (self.size, self.unseen) = (frame.size.max(Vec2::ONE), frame.unseen);
        (self.had_widgets, self.stirred) = (false, false);
        self.canvas.begin(self.size, frame.dpi);
        self.events.clone_from(&frame.events);
        self.devices.read(&frame.events, self.seconds, &mut self.controls);
        self.touch.read(&frame.events, self.seconds, self.size, &self.widgets, &mut self.controls);
        self.skin.high_contrast = self.options.high_contrast;
        for event in &frame.events {
            match event {
                // A text field has taken it.
                Event::Arrival(Arrival::Paste(_)) if self.widgets.is_typing() => {}
                Event::Arrival(arrival) => self.arrivals.push(arrival.clone()),
                Event::Focus(true) => self.saves.refresh(),
                _ => {}
            }
        }
        let reskinned = self.skin.poll(self.time);
        if reskinned {
            self.audio.set_bank(self.skin.bank.clone());
        }
        if reskinned || !frame.events.is_empty() {
            self.wake();
        }
    }

    pub(super) fn screen_changed(&mut self) {
        self.controls.settle();
        self.wake();
    }

    pub(super) fn end(&mut self) {
        if !self.had_widgets {
            self.ui(|ui, _| {
                ui.page("no widgets");
                ui.pointer_only();
            });
        }
        self.keep_options();
        for notice in self.saves.poll() {
            self.notices.push(Tone::Bad, notice);
        }
        self.errors.extend(self.skin.errors.clone());
        let input = ui::Input { seconds: self.seconds as f32, ..Default::default() };
        self.painter.frame(&mut self.canvas, &input, |ui| {
            self.touch.draw(ui, &self.controls);
            errors::draw(ui, &self.errors.join("\n"));
            self.notices.show(ui);
        });
        self.errors.clear();
        self.stirred |= self.notices.texts().next().is_some();
        if self.widgets.is_animating() {
            self.wake();
        }
        self.audio.cue(Cue::Volumes(self.options.volumes));
    }
}
