//! The ending: the courier comes to rest on the last roof.

use blinkstep::campaign::Campaign;
use blinkstep::level::{Level, Music};
use blinkstep::save::Save;
use blinkstep::sim::{Game, Input};
use macroquad::math::Rect;

use crate::app::hud::{self, time};
use crate::app::presenter::Presenter;
use crate::app::skin::Skin;
use crate::app::{Activity, FrameInput, Next, Route, Screen, Services};
use crate::draw::canvas::{Canvas, Paint, fade};
use crate::ui::look::*;
use crate::ui::menu::{self, Figure};
use crate::ui::{Button, Cut, Icon, Style, Ui};

/// Rows of empty sky, then the roofs.
const SKY: usize = 18;
const ROOFS: &str = "\
.P......................................
#######.........########................
#######.........########...#####......##
#######...###...########...#####..######
#######...###...########...#####..######";

/// Up to each tick, what the courier holds.
fn steps(tick: u32) -> Input {
    match tick {
        ..70 => Input::NONE,
        70..122 | 176..226 => Input::RIGHT,
        122..160 => Input::RIGHT | Input::JUMP,
        160..176 => Input::RIGHT | Input::DASH,
        _ => Input::NONE,
    }
}

pub struct Ending {
    game: Game,
    presenter: Presenter,
    age: f32,
}

impl Ending {
    pub fn new(skin: &Skin) -> Self {
        let game = Game::of(Level::read(&(".\n".repeat(SKY) + ROOFS)).0);
        Self { presenter: Presenter::new(&game, skin), game, age: 0.0 }
    }

    /// Each part fades in after the one before, and the buttons last, so that nothing is pressed by accident.
    fn page(&self, ui: &mut Ui, save: &Save) -> Option<Route> {
        ui.page("ending");
        let campaign = Campaign::built_in();
        let screen = ui.screen();
        let story = campaign.totals(save, campaign.story());
        let all = campaign.totals(save, campaign.everything());
        let after = |seconds: f32| (self.age - seconds) * 1.5;
        let sky = Rect { h: screen.h * 0.8, ..screen };
        ui.canvas.block(sky, Paint::vertical(0.0, fade(NIGHT, 0.7), sky.h, fade(NIGHT, 0.0)));
        let mut area = menu::page(ui).centered(640.0, 1e4);
        area.cut_top(((screen.h - 500.0) * 0.2).max(0.0));
        let heading = area.cut_top((screen.h * 0.14).min(100.0));
        ui.faded(after(1.0), |ui| {
            menu::headline(ui.canvas, heading, "Delivered.", Style::new(heading.h * 0.86).centered())
        });
        let words =
            "The last letter reached the observatory, and the city never woke.\nThank you for playing.";
        ui.faded(after(1.8), |ui| ui.paragraph(&mut area, words, LARGE.centered()));
        area.cut_top(GAP);
        let (gems, color) = menu::gems(all.gems, all.gems_available);
        let mut figures = vec![
            Figure::new("Rooms", format!("{} / {}", story.cleared, campaign.story().len()), INK),
            Figure::new("Gems", gems, color),
            Figure::new("Deaths", story.deaths, INK),
        ];
        figures.extend(story.best.map(|best| Figure::new("Best times", time(best), INK)));
        ui.faded(after(2.4), |ui| menu::figures(ui, area.row(64.0), &figures));
        area.cut_top(GAP);
        let expert = campaign.chapters.iter().find(|chapter| chapter.expert);
        let row = area.cut_top(MENU_ROW).centered(if expert.is_some() { 440.0 } else { 220.0 }, MENU_ROW);
        let mut places = row.columns(1 + usize::from(expert.is_some()), GAP);
        ui.faded(Some(after(3.0)).filter(|shown| *shown > 0.0)?, |ui| {
            if let Some(expert) = expert
                && ui.button(places.next()?, Button::new("Expert rooms").icon(Icon::Gem))
            {
                return Some(Route::Rooms { entry: expert.entries.start });
            }
            (ui.button(places.next()?, Button::new("Title").icon(Icon::Home)) || ui.back())
                .then_some(Route::Title)
        })
    }
}

impl Screen for Ending {
    fn status(&self) -> String {
        format!("ending; deaths {}", self.game.state.deaths)
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.age += input.seconds as f32;
        for _ in 0..self.presenter.clock.advance(input.seconds) {
            let mut events = Vec::new();
            self.game.tick(steps(self.game.state.tick), &mut events);
            self.presenter.present_silently(&self.game, &events, services);
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        self.presenter.draw(canvas, input.window(), &self.game, &services.skin);
        hud::wipe(canvas, self.game.level.theme, self.age * 2.0, services);
    }

    fn widgets(&mut self, ui: &mut Ui, _: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.page(ui, services.saves.get()).map(Next::Replace)
    }

    fn activity(&self) -> Activity {
        if self.age < 4.0 { Activity::Playing } else { Activity::Background }
    }

    fn music(&self) -> Option<Music> {
        Some(self.game.level.music())
    }
}
