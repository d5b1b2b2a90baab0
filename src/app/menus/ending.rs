//! The ending: the courier comes to rest on the last roof.

use crate::app::play::hud::time;
use blinkstep::campaign::Campaign;
use blinkstep::level::Level;
use blinkstep::sim::{Game, Input};
use macroquad::math::Rect;

use super::Title;
use super::parts;
use super::rooms::Rooms;
use crate::app::play::hud;
use crate::app::{Context, Next, Screen, Session};
use crate::draw::canvas::{Paint, fade};
use crate::ui::look::*;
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
    session: Session,
    age: f32,
}

impl Ending {
    pub fn new(cx: &Context) -> Self {
        let mut session = Session::new(cx, Game::of(Level::read(&(".\n".repeat(SKY) + ROOFS)).0));
        session.background = true;
        Self { session, age: 0.0 }
    }

    /// Gives the screen to go on to. Each part comes in after the one before, and nothing can be pressed by accident.
    fn page(&self, ui: &mut Ui, cx: &Context) -> Option<Next> {
        ui.page("ending");
        let (campaign, save, screen) = (Campaign::built_in(), cx.saves.get(), ui.screen());
        let (story, all) =
            (campaign.totals(save, campaign.story()), campaign.totals(save, campaign.everything()));
        let after = |seconds: f32| (self.age - seconds) * 1.5;
        let sky = Rect { h: screen.h * 0.8, ..screen };
        ui.canvas.block(sky, Paint::vertical(0.0, fade(NIGHT, 0.7), sky.h, fade(NIGHT, 0.0)));
        let mut area = parts::page(ui).centered(640.0, 1e4);
        area.cut_top(((screen.h - 500.0) * 0.2).max(0.0));
        let heading = area.cut_top((screen.h * 0.14).min(100.0));
        ui.faded(after(1.0), |ui| {
            parts::headline(ui.canvas, heading, "Delivered.", Style::new(heading.h * 0.86).centered())
        });
        let words =
            "The last letter reached the observatory, and the city never woke.\nThank you for playing.";
        ui.faded(after(1.8), |ui| ui.paragraph(&mut area, words, LARGE.centered()));
        area.cut_top(GAP);
        let (gems, color) = parts::gems(all.gems, all.gems_available);
        let mut figures = vec![
            ("Rooms", format!("{} / {}", story.cleared, campaign.story().len()), INK),
            ("Gems", gems, color),
            ("Deaths", story.deaths.to_string(), INK),
        ];
        figures.extend(story.best.map(|best| ("Best times", time(best), INK)));
        ui.faded(after(2.4), |ui| parts::figures(ui, area.row(64.0), &figures));
        area.cut_top(GAP);
        let expert = campaign.chapters.iter().find(|chapter| chapter.expert);
        let row = area.cut_top(MENU_ROW).centered(if expert.is_some() { 440.0 } else { 220.0 }, MENU_ROW);
        let mut places = row.columns(1 + usize::from(expert.is_some()), GAP);
        ui.faded(Some(after(3.0)).filter(|shown| *shown > 0.0)?, |ui| {
            if let Some(expert) = expert
                && ui.button(places.next()?, Button::new("Expert rooms").icon(Icon::Gem))
            {
                return Some(Next::replace(Rooms::at(expert.entries.start)));
            }
            (ui.button(places.next()?, Button::new("Title").icon(Icon::Home)) || ui.back())
                .then(|| Next::replace(Title::new(cx)))
        })
    }
}

impl Screen for Ending {
    fn frame(&mut self, cx: &mut Context) -> Next {
        self.age += cx.seconds as f32;
        if self.age < 4.0 {
            cx.wake();
        }
        for _ in 0..self.session.due(cx) {
            self.session.tick(cx, steps(self.session.game().state.tick));
        }
        self.session.draw(cx, cx.window());
        hud::wipe(cx, self.session.game().level.theme, self.age * 2.0);
        cx.ui(|ui, cx| self.page(ui, cx)).unwrap_or(Next::Stay)
    }

    fn status(&self) -> String {
        format!("ending; deaths {}", self.session.game().state.deaths)
    }
}
