//! Choosing a chapter and a room.

mod card;

use std::sync::Arc;

use blinkstep::campaign::{Campaign, Chapter};
use blinkstep::level::{Level, Music};
use blinkstep::save::Save;
use macroquad::math::{Rect, vec2};

use crate::app::hud::time;
use crate::app::{FrameInput, Next, Route, Screen, Services};
use crate::draw::canvas::{Canvas, Paint, mix, rgb};
use crate::ui::look::*;
use crate::ui::menu::{self, GOLD};
use crate::ui::{Button, Cut, Icon, Style, Ui};

pub struct Rooms {
    campaign: Arc<Campaign>,
    chapter: usize,
    /// The room that the focus should start on.
    wanted: Option<usize>,
}

impl Rooms {
    pub fn at(entry: usize, services: &Services) -> Self {
        let campaign = services.campaign().clone();
        Self { chapter: campaign.entries[entry].chapter, wanted: Some(entry), campaign }
    }

    fn chapter(&self) -> &Chapter {
        &self.campaign.chapters[self.chapter]
    }

    /// The chapter's first, whose look and music the screen takes.
    fn level(&self) -> &Level {
        &self.campaign.entries[self.chapter().entries.start].level
    }

    /// Where a run through the chapter starts, if the story passes through it.
    fn first_room(&self) -> Option<usize> {
        self.chapter().entries.clone().find(|&entry| self.campaign.is_in_story(entry))
    }

    /// Of a game with more chapters than fit, those round the chosen one.
    fn chapter_tabs(&mut self, ui: &mut Ui, mut bar: Rect) {
        let chapters = &self.campaign.chapters;
        let count = chapters.len().min(((bar.w / 32.0) as usize).max(3));
        let first = self.chapter.saturating_sub(count / 2).min(chapters.len() - count);
        let narrow = bar.w < 110.0 * count as f32;
        let title = |index: usize| match (narrow, chapters[index].optional) {
            (false, _) => chapters[index].title.clone(),
            (true, false) => (index + 1).to_string(),
            (true, true) => "★".into(),
        };
        let titles: Vec<String> = (first..first + count).map(title).collect();
        let mut chosen = self.chapter - first;
        ui.tabs(bar.cut_left(150.0 * count as f32), &titles, &mut chosen);
        self.chapter = first + chosen;
    }

    /// Back, the chapters and the total of gems. Gives whether Back was pressed.
    fn top_bar(&mut self, ui: &mut Ui, mut bar: Rect, save: &Save) -> bool {
        let campaign = &self.campaign;
        let back = ui.icon_button(bar.column(bar.h), Icon::Left, "Back", false);
        let all = campaign.totals(save, campaign.everything());
        if all.gems_available > 0 {
            let gems = menu::gems(all.gems, all.gems_available).0;
            let mut total = bar.cut_right_spaced(LARGE.bold().width(&gems) + 26.0, PAD);
            menu::fact(ui, &mut total, Icon::Gem, GOLD, &gems, LARGE.bold());
        }
        if campaign.chapters.len() > 1 {
            self.chapter_tabs(ui, bar);
        }
        back
    }

    /// Gives whether the whole chapter was asked for.
    fn heading(&self, ui: &mut Ui, mut rect: Rect, save: &Save) -> bool {
        let campaign = &self.campaign;
        let chapter = self.chapter();
        let button = Button::new("Play the chapter").icon(Icon::Play);
        let offered = self.first_room().is_some_and(|entry| campaign.is_open(save, entry));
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
            if let Some(best) = campaign.totals(save, campaign.plain_rooms(self.chapter)).best {
                menu::fact(ui, &mut facts, Icon::Clock, MUTED, &time(best), BODY);
            }
        }
        asked
    }

    /// Gives the room that was chosen.
    fn cards(&mut self, ui: &mut Ui, area: Rect, gap: f32, services: &Services) -> Option<usize> {
        let entries = self.chapter().entries.clone();
        let across = match entries.len() {
            _ if area.w <= area.h => 2,
            13.. if area.w > 1000.0 => 5,
            _ => 4,
        };
        let rows = entries.len().div_ceil(across) as f32;
        let tallest = (area.w / across as f32 - gap) * 0.5625 + card::CAPTION_HEIGHT + TIGHT;
        let height = ((area.h - GAP - gap * (rows - 1.0)) / rows).floor().min(tallest).max(124.0);
        ui.scroll(area.inset(-TIGHT, 0.0), "cards", |ui, column| {
            let mut chosen = None;
            for first in entries.clone().step_by(across) {
                column.cut_top(if first == entries.start { TIGHT } else { gap });
                let places = column.cut_top(height).inset(TIGHT, 0.0).columns(across, gap);
                for (rect, entry) in places.zip(first..entries.end) {
                    if card::show(ui, rect, entry, services) {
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
        let colors = &services.skin.theme(self.level().theme).colors;
        let high = mix(rgb(colors.sky_top), NIGHT, 0.55);
        let low = mix(rgb(colors.sky_middle), NIGHT, 0.6);
        canvas.opaque(|canvas| canvas.block(input.window(), Paint::vertical(0.0, high, input.size.y, low)));
    }

    fn widgets(&mut self, ui: &mut Ui, input: &mut FrameInput, services: &mut Services) -> Option<Next> {
        ui.page("rooms");
        self.campaign = services.campaign().clone();
        let save = services.saves.get();
        let roomy = ui.screen().h >= 600.0;
        let mut area = menu::page(ui).centered(1240.0, 1e4);
        let back = self.top_bar(ui, area.cut_top(ROW + TIGHT), save) || ui.back();
        if roomy {
            let turn = if self.campaign.chapters.len() > 1 { "Chapter" } else { "" };
            menu::prompts(ui, area.cut_bottom(WIDE), input.controls.device(), "Play", "Back", turn);
        }
        area.cut_top(if roomy { WIDE } else { GAP });
        let whole_chapter = self.heading(ui, area.cut_top(if roomy { 64.0 } else { ROW + TIGHT }), save);
        area.cut_top(if roomy { PAD } else { TIGHT });
        if let Some(entry) = self.cards(ui, area, if roomy { PAD } else { GAP }, services) {
            let onward = !self.campaign.entries[entry].progress(save).cleared;
            Some(Next::Reset(Route::Campaign { entry, onward }))
        } else if whole_chapter {
            Some(Next::Reset(Route::Campaign { entry: self.first_room()?, onward: true }))
        } else {
            back.then_some(Next::Replace(Route::Title))
        }
    }

    fn music(&self) -> Option<Music> {
        Some(self.level().music())
    }

    fn errors(&self) -> Option<&str> {
        self.campaign.errors.as_deref()
    }

    fn place_in_game(&self) -> Option<Route> {
        Some(Route::Rooms { entry: self.chapter().entries.start })
    }

    fn message_area(&self, mut window: Rect) -> Rect {
        window.cut_bottom(window.h / 3.0)
    }
}
