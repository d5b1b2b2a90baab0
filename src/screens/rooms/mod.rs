//! Choosing a chapter and a room.

mod card;

use blinkstep::campaign::{Campaign, Chapter};
use blinkstep::level::{Music, ThemeName};
use blinkstep::save::Save;
use macroquad::math::{Rect, vec2};

use crate::app::hud::time;
use crate::app::{FrameInput, Next, Route, Screen, Services};
use crate::draw::canvas::{Canvas, Paint, mix, rgb};
use crate::ui::look::*;
use crate::ui::menu::{self, GOLD};
use crate::ui::{Button, Cut, Icon, Style, Ui};

pub struct Rooms {
    chapter: usize,
    /// The room that the focus should start on.
    wanted: Option<usize>,
}

impl Rooms {
    pub fn at(entry: usize) -> Self {
        Self { chapter: Campaign::built_in().entries[entry].chapter, wanted: Some(entry) }
    }

    fn chapter(&self) -> &'static Chapter {
        &Campaign::built_in().chapters[self.chapter]
    }

    fn theme(&self) -> ThemeName {
        Campaign::built_in().entries[self.chapter().entries.start].level.theme
    }

    /// Back, the chapters and the total of gems. Gives whether Back was pressed.
    fn top_bar(&mut self, ui: &mut Ui, mut bar: Rect, save: &Save) -> bool {
        let campaign = Campaign::built_in();
        let back = ui.icon_button(bar.column(bar.h), Icon::Left, "Back", false);
        let all = campaign.totals(save, campaign.everything());
        let gems = menu::gems(all.gems, all.gems_available).0;
        let mut total = bar.cut_right_spaced(LARGE.bold().width(&gems) + 26.0, PAD);
        menu::fact(ui, &mut total, Icon::Gem, GOLD, &gems, LARGE.bold());

        let narrow = bar.w < 110.0 * campaign.chapters.len() as f32;
        let title = |(chapter, number): (&Chapter, u32)| match (narrow, chapter.expert) {
            (false, _) => chapter.title.clone(),
            (true, false) => number.to_string(),
            (true, true) => "★".into(),
        };
        let titles: Vec<String> = campaign.chapters.iter().zip(1..).map(title).collect();
        ui.tabs(bar.cut_left(150.0 * titles.len() as f32), &titles, &mut self.chapter);
        back
    }

    /// Gives whether the whole chapter was asked for.
    fn heading(&self, ui: &mut Ui, mut rect: Rect, save: &Save) -> bool {
        let campaign = Campaign::built_in();
        let chapter = self.chapter();
        let button = Button::new("Play the chapter").icon(Icon::Play);
        let offered = !chapter.expert && campaign.is_open(save, chapter.entries.start);
        let asked =
            offered && ui.button(rect.cut_right(button.width(ROW)).centered(1e3, ROW + TIGHT), button);
        let style = Style::new(rect.h * 0.74).bold();
        let title = rect.cut_left_spaced(style.width(&chapter.title), WIDE);
        menu::headline(ui.canvas, title.inset(1.0, 0.0), &chapter.title, style);

        let mut facts = rect.offset(vec2(0.0, rect.h * 0.17));
        if facts.w > 300.0 {
            let totals = campaign.totals(save, chapter.entries.clone());
            let cleared = format!("{} / {}", totals.cleared, chapter.entries.len());
            menu::fact(ui, &mut facts, Icon::Flag, ACCENT, &cleared, BODY);
            menu::fact(
                ui,
                &mut facts,
                Icon::Gem,
                GOLD,
                &menu::gems(totals.gems, totals.gems_available).0,
                BODY,
            );
            menu::fact(ui, &mut facts, Icon::Skull, MUTED, &totals.deaths.to_string(), BODY);
            if let Some(best) = totals.best {
                menu::fact(ui, &mut facts, Icon::Clock, MUTED, &time(best), BODY);
            }
        }
        asked
    }

    /// Gives the room that was chosen.
    fn cards(&mut self, ui: &mut Ui, area: Rect, gap: f32, services: &Services) -> Option<usize> {
        let entries = self.chapter().entries.clone();
        let across = if area.w > area.h { 4 } else { 2 };
        let rows = entries.len().div_ceil(across) as f32;
        let tallest = (area.w / across as f32 - gap) * 0.5625 + card::CAPTION_HEIGHT + TIGHT;
        let height = ((area.h - GAP - gap * (rows - 1.0)) / rows).floor().min(tallest).max(124.0);
        ui.scroll(area.inset(-TIGHT, 0.0), "cards", |ui, column| {
            let mut chosen = None;
            for first in entries.clone().step_by(across) {
                column.cut_top(if first == entries.start { TIGHT } else { gap });
                let places = column.cut_top(height).inset(TIGHT, 0.0).columns(across, gap);
                for (rect, entry) in places.zip(first..entries.end) {
                    if card::show(ui, rect, entry, services.saves.get(), &services.skin) {
                        chosen = Some(entry);
                    }
                    if self.wanted.take_if(|wanted| *wanted == entry).is_some() {
                        ui.focus_last();
                    }
                }
            }
            column.cut_top(GAP + TIGHT);
            chosen
        })
    }
}

impl Screen for Rooms {
    fn status(&self) -> String {
        format!("rooms: {}", self.chapter().title)
    }

    fn draw(&self, canvas: &mut Canvas, input: &FrameInput, services: &Services) {
        let colors = &services.skin.theme(self.theme()).colors;
        let high = mix(rgb(colors.sky_top), NIGHT, 0.55);
        let low = mix(rgb(colors.sky_middle), NIGHT, 0.6);
        canvas.opaque(|canvas| canvas.block(input.window(), Paint::vertical(0.0, high, input.size.y, low)));
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("rooms");
        let save = services.saves.get();
        let roomy = ui.screen().h >= 600.0;
        let mut area = menu::page(ui).centered(1240.0, 1e4);
        let back = self.top_bar(ui, area.cut_top(ROW + TIGHT), save) || ui.back();
        if roomy {
            menu::prompts(ui, area.cut_bottom(WIDE), input.controls.device(), "Play", "Back", "Chapter");
        }
        area.cut_top(if roomy { WIDE } else { GAP });
        let whole_chapter = self.heading(ui, area.cut_top(if roomy { 64.0 } else { ROW + TIGHT }), save);
        area.cut_top(if roomy { PAD } else { TIGHT });
        if let Some(entry) = self.cards(ui, area, if roomy { PAD } else { GAP }, services) {
            let onward = !save.record(Campaign::built_in().entries[entry].room.name).is_cleared();
            Some(Next::Reset(Route::Campaign { entry, onward }))
        } else if whole_chapter {
            Some(Next::Reset(Route::Campaign { entry: self.chapter().entries.start, onward: true }))
        } else {
            back.then_some(Next::Replace(Route::Title))
        }
    }

    fn music(&self) -> Option<Music> {
        Some(self.theme().into())
    }

    fn message_area(&self, mut window: Rect) -> Rect {
        window.cut_bottom(window.h / 3.0)
    }
}
