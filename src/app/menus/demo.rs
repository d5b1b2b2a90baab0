//! A room playing itself along its route: behind the title, and for "Show me".

use blinkstep::campaign::Entry;
use blinkstep::controls::Action;
use blinkstep::replay::Playback;
use blinkstep::sim::{Game, Input, seconds};

use super::parts;
use crate::app::play::hud;
use crate::app::{Context, Next, Screen, Session};
use crate::draw::canvas::fade;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon};

/// Seconds: of each half of the wipe, and of standing before the route and after it.
const WIPE: f64 = 0.3;
const BEFORE: f64 = 0.8;
const AFTER: f64 = 1.2;

pub struct Demo {
    pub session: Session,
    playback: Playback,
    input: Input,
    age: f64,
    /// Seconds since the route ended.
    rested: f64,
}

impl Demo {
    pub fn new(cx: &Context, stop: &Entry) -> Self {
        let game = Game::of((*stop.level).clone());
        let playback = Playback::on(game.clone(), stop.room.route().unwrap_or_default());
        Self { session: Session::new(cx, game), playback, input: Input::NONE, age: 0.0, rested: 0.0 }
    }

    /// Runs and draws a frame. Gives whether it is over.
    pub fn frame(&mut self, cx: &mut Context) -> bool {
        self.age += cx.seconds;
        let ticks = self.session.due(cx);
        for _ in (0..ticks).filter(|_| self.age > BEFORE) {
            let input = self.session.follow(cx, &mut self.playback);
            self.input = input.unwrap_or(Input::NONE);
            if input.is_none() {
                self.session.tick(cx, Input::NONE);
                self.rested += seconds(1);
            }
        }
        self.session.draw(cx, cx.window());
        let progress =
            if self.rested > AFTER { ((self.rested - AFTER) / WIPE).min(1.0) - 1.0 } else { self.age / WIPE };
        hud::wipe(cx, self.session.game().level.theme, progress as f32);
        self.rested > AFTER + WIPE
    }
}

pub struct ShowMe(pub Demo);

impl Screen for ShowMe {
    fn frame(&mut self, cx: &mut Context) -> Next {
        let over = self.0.frame(cx);
        let (input, climbing) = (self.0.input, self.0.session.game().rules().allow_climb);
        let speed = &mut self.0.session.clock.speed;
        let left = cx.ui(|ui, _| {
            ui.page("show me");
            let mut bar = parts::page(ui)
                .cut_bottom(MENU_ROW + GAP)
                .centered(if climbing { 640.0 } else { 580.0 }, 100.0);
            ui.canvas.card(bar);
            bar = bar.inset(GAP + 2.0, GAP + 2.0);
            let left = ui.button(bar.cut_right(84.0), "Done") || ui.back();
            bar.cut_right(GAP);
            if ui.button(bar.cut_right(84.0), Button::new("Slow").selected(*speed < 1.0)) {
                *speed = if *speed < 1.0 { 1.0 } else { 0.4 };
            }
            let arrows = [
                (Input::LEFT, Icon::Left),
                (Input::UP, Icon::Up),
                (Input::DOWN, Icon::Down),
                (Input::RIGHT, Icon::Right),
            ];
            let moves =
                [(Input::JUMP, Action::Jump), (Input::DASH, Action::Dash), (Input::GRAB, Action::Grab)];
            let lamp = |key| if input.has(key) { (INK, NIGHT) } else { (fade(NIGHT, 0.6), MUTED) };
            let unit = (bar.w - PAD) / if climbing { 9.4 } else { 7.6 };
            for (key, icon) in arrows {
                let (rect, (fill, ink)) = (bar.cut_left(unit).inset(2.0, 0.0), lamp(key));
                ui.canvas.rounded_rect(rect, RADIUS, fill);
                ui.canvas.icon(icon, rect.center(), 18.0, ink);
            }
            for &(key, action) in &moves[..2 + usize::from(climbing)] {
                let (rect, (fill, ink)) = (bar.cut_left(unit * 1.8).inset(2.0, 0.0), lamp(key));
                ui.canvas.rounded_rect(rect, RADIUS, fill);
                ui.label(rect, action.label(), BODY.bold().centered().color(ink));
            }
            left
        });
        if over || left { Next::Pop } else { Next::Stay }
    }

    fn status(&self) -> String {
        let game = self.0.session.game();
        format!("show me: {}{}", game.level.name, if game.state.finished { "; finished" } else { "" })
    }
}
