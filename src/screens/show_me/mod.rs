//! "Show me": a room's proven route, with its inputs.

use blinkstep::campaign::Entry;
use blinkstep::controls::Action;
use blinkstep::level::Music;
use blinkstep::sim::Input;
use macroquad::math::Rect;

use crate::app::demo::Demo;
use crate::app::skin::Skin;
use crate::app::{Activity, FrameInput, Next, Screen, Services};
use crate::draw::canvas::{Canvas, fade};
use crate::ui::look::*;
use crate::ui::{Button, Cut, Icon, Ui, menu};

const SLOW: f64 = 0.4;
const ARROWS: [(Input, Icon); 4] = [
    (Input::LEFT, Icon::Left),
    (Input::UP, Icon::Up),
    (Input::DOWN, Icon::Down),
    (Input::RIGHT, Icon::Right),
];
const MOVES: [(Input, Action); 3] =
    [(Input::JUMP, Action::Jump), (Input::DASH, Action::Dash), (Input::GRAB, Action::Grab)];

pub struct ShowMe(Demo);

impl ShowMe {
    pub fn new(entry: &Entry, skin: &Skin) -> Self {
        Self(Demo::new(entry, true, skin))
    }

    /// Each input lights up while the route holds it.
    fn inputs(&self, ui: &mut Ui, mut bar: Rect, climbing: bool) {
        let colors = |input| if self.0.held.has(input) { (INK, NIGHT) } else { (fade(NIGHT, 0.6), MUTED) };
        let unit = (bar.w - PAD) / if climbing { 9.4 } else { 7.6 };
        for (input, icon) in ARROWS {
            let rect = bar.cut_left(unit).inset(2.0, 0.0);
            let (fill, ink) = colors(input);
            ui.canvas.rounded_rect(rect, RADIUS, fill);
            ui.canvas.icon(icon, rect.center(), 18.0, ink);
        }
        for &(input, action) in &MOVES[..2 + usize::from(climbing)] {
            let rect = bar.cut_left(unit * 1.8).inset(2.0, 0.0);
            let (fill, ink) = colors(input);
            let style = if unit < 36.0 { SMALL } else { BODY };
            ui.canvas.rounded_rect(rect, RADIUS, fill);
            ui.label(rect, action.label(), style.bold().centered().color(ink));
        }
    }
}

impl Screen for ShowMe {
    fn status(&self) -> String {
        let game = self.0.game();
        format!("show me: {}{}", game.level.name, if game.state.finished { "; finished" } else { "" })
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.0.update(input.seconds, services);
        self.0.is_over().then_some(Next::BACK)
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        self.0.draw(canvas, input.window(), services);
    }

    fn widgets(&mut self, ui: &mut Ui, _: &mut FrameInput, _: &mut Services) -> Option<Next> {
        ui.page("show me");
        let climbing = self.0.game().rules().allow_climb;
        let mut bar =
            menu::page(ui).cut_bottom(MENU_ROW + GAP).centered(if climbing { 640.0 } else { 580.0 }, 100.0);
        ui.canvas.card(bar);
        bar = bar.inset(GAP + 2.0, GAP + 2.0);
        let width = if bar.w < 500.0 { 56.0 } else { 84.0 };
        let done = ui.button(bar.cut_right_spaced(width, GAP), "Done") || ui.back();
        let speed = &mut self.0.presenter.clock.speed;
        if ui.button(bar.cut_right(width), Button::new("Slow").selected(*speed < 1.0)) {
            *speed = if *speed < 1.0 { 1.0 } else { SLOW };
        }
        self.inputs(ui, bar, climbing);
        done.then_some(Next::BACK)
    }

    fn activity(&self) -> Activity {
        Activity::Playing
    }

    fn music(&self) -> Option<Music> {
        Some(self.0.game().level.music())
    }
}
