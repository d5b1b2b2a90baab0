//! The ending: a game's last words, over its last scene.

use blinkstep::level::Music;
use macroquad::math::Rect;

use crate::app::attempt::Standing;
use crate::app::demo::Demo;
use crate::app::hud::time;
use crate::app::whole_run::WholeRun;
use crate::app::{Activity, FrameInput, Next, Route, Screen, Services};
use crate::draw::canvas::{Canvas, Paint, fade};
use crate::ui::look::*;
use crate::ui::menu::{self, Figure};
use crate::ui::{Button, Cut, Icon, Style, Ui};

pub struct Ending {
    scene: Demo,
    /// The run through the whole story that has just ended, if there was one.
    run: Option<WholeRun>,
    age: f32,
}

impl Ending {
    pub fn new(services: &mut Services) -> Self {
        let campaign = services.campaign();
        let last_room = &campaign.entries[campaign.story[campaign.story.len() - 1]];
        let scene = Demo::scene(campaign.ending_scene.as_ref().unwrap_or(last_room), &services.skin);
        let run = services.game.whole_run.take().filter(|run| run.standing != Standing::Practice);
        Self { scene, run, age: 0.0 }
    }

    fn totals(&self, services: &Services) -> Vec<Figure<'static>> {
        let campaign = services.campaign();
        let story = campaign.totals(services.saves.get(), campaign.story.iter().copied());
        let all = campaign.totals(services.saves.get(), campaign.everything());
        let (gems, color) = menu::gems(all.gems, all.gems_available);
        let mut figures = vec![Figure::new("Rooms", format!("{} / {}", story.cleared, story.rooms), INK)];
        figures.extend((all.gems_available > 0).then(|| Figure::new("Gems", gems, color)));
        figures.push(Figure::new("Deaths", story.deaths, INK));
        figures.extend(match &self.run {
            Some(run) if run.standing == Standing::Assisted => {
                Some(Figure::new("This run", time(run.ticks), ACCENT).icon(Icon::Heart))
            }
            Some(run) => Some(Figure::new("This run", time(run.ticks), INK)),
            None => story.best.map(|best| Figure::new("Best times", time(best), INK)),
        });
        figures
    }

    /// The time at the end of each chapter, and how it compares with the best run's. Of many chapters, the last few.
    fn splits(&self, ui: &mut Ui, area: &mut Rect, services: &Services) {
        let Some(run) = self.run.as_ref().filter(|run| run.splits.len() > 1) else { return };
        let campaign = services.campaign();
        let ends = campaign.story.iter().filter(|&&entry| campaign.ends_chapter(entry));
        let titles = ends.map(|&entry| &campaign.chapters[campaign.entries[entry].chapter].title);
        let count = run.splits.len().min((area.w / 64.0) as usize).max(1);
        let splits = titles.zip(&run.splits).enumerate().skip(run.splits.len() - count);
        for (mut cell, (index, (title, &ticks))) in area.row(54.0).columns(count, TIGHT).zip(splits) {
            ui.label(cell.cut_top(18.0), title, SMALL.centered().color(MUTED));
            ui.label(cell.cut_top(18.0), &time(ticks), SMALL.bold().centered());
            if let Some((difference, color)) = run.difference(index) {
                ui.label(cell, &difference, SMALL.centered().color(color));
            }
        }
    }

    /// Each part fades in after the one before, and the buttons last, so that nothing is pressed by accident.
    fn page(&self, ui: &mut Ui, services: &Services) -> Option<Route> {
        ui.page("ending");
        let campaign = services.campaign();
        let about = &campaign.about;
        let screen = ui.screen();
        let after = |seconds: f32| (self.age - seconds) * 1.5;
        // A scene that was made for the ending leaves room for the words. A room that was not must be dimmed.
        let (high, low) = if campaign.ending_scene.is_some() { (0.3, 0.0) } else { (0.75, 0.55) };
        ui.canvas.block(screen, Paint::vertical(0.0, fade(NIGHT, high), screen.h * 0.8, fade(NIGHT, low)));
        let mut area = menu::page(ui).centered(680.0, 1e4);
        area.cut_top(((screen.h - 560.0) * 0.15).max(0.0));
        let heading = area.cut_top((screen.h * 0.13).min(92.0));
        let title = if about.ending.is_empty() { "The end." } else { &about.ending };
        let words = if about.ending_text.is_empty() { "Thank you for playing." } else { &about.ending_text };
        // A long ending goes where a heading cannot hold it.
        let style = Style::new(heading.h * 0.86).centered();
        let is_heading = style.bold().width(title) < heading.w * 2.0;
        let words = if is_heading { words.into() } else { format!("{title}\n{}", about.ending_text) };
        ui.faded(after(1.0), |ui| {
            menu::headline(ui.canvas, heading, if is_heading { title } else { "The end." }, style)
        });

        let room_for_words = area.h - 64.0 - MENU_ROW - 2.0 * GAP;
        let fits = |style: &Style| style.height(&words, area.w) <= room_for_words;
        let style = [LARGE, BODY].into_iter().find(fits).unwrap_or(SMALL).centered();
        let place = area.row(style.height(&words, area.w).min(room_for_words));
        ui.faded(after(1.8), |ui| ui.canvas.paragraph(&words, place, style));
        ui.faded(after(2.4), |ui| {
            menu::figures(ui, area.row(64.0), &self.totals(services));
            if area.h > 54.0 + GAP + MENU_ROW {
                self.splits(ui, &mut area, services);
            }
        });
        let extra = campaign.chapters.iter().find(|chapter| chapter.optional);
        let row = area.cut_top(MENU_ROW).centered(if extra.is_some() { 440.0 } else { 220.0 }, MENU_ROW);
        let mut places = row.columns(1 + usize::from(extra.is_some()), GAP);
        ui.faded(Some(after(3.0)).filter(|shown| *shown > 0.0)?, |ui| {
            if let Some(extra) = extra
                && ui.button(places.next()?, Button::new(&extra.title).icon(Icon::Gem))
            {
                return Some(Route::Rooms { entry: extra.entries.start });
            }
            (ui.button(places.next()?, Button::new("Title").icon(Icon::Home)) || ui.back())
                .then_some(Route::Title)
        })
    }
}

impl Screen for Ending {
    fn status(&self) -> String {
        format!("ending; deaths {}", self.scene.game().state.deaths)
    }

    fn update(&mut self, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.age += input.seconds as f32;
        self.scene.update(input.seconds, services);
        None
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        self.scene.draw(canvas, input.window(), services);
    }

    fn widgets(&mut self, ui: &mut Ui, _: &mut FrameInput, services: &mut Services) -> Option<Next> {
        self.page(ui, services).map(Next::Replace)
    }

    fn activity(&self) -> Activity {
        if self.age < 4.0 { Activity::Playing } else { Activity::Background }
    }

    fn music(&self) -> Option<Music> {
        Some(self.scene.game().level.music())
    }
}
