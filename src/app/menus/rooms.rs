//! Choosing a chapter and a room.

use crate::app::play::hud::time;
use blinkstep::anim::middle;
use blinkstep::campaign::{Campaign, Chapter, Entry};
use blinkstep::level::{Grid, Tile};
use blinkstep::save::Record;
use blinkstep::sound::Cue;
use macroquad::math::{Rect, Vec2, vec2};

use super::parts::{self, GOLD};
use super::{Title, journey};
use crate::app::play::Choice;
use crate::app::{Context, Next, Screen};
use crate::draw::canvas::{Paint, fade, mix, rgb};
use crate::draw::scene;
use crate::draw::view::View;
use crate::ui::look::*;
use crate::ui::{Button, Cut, Feedback, Icon, Style, Ui};

/// The height of the words under a card's picture.
const CAPTION_HEIGHT: f32 = 52.0;

pub struct Rooms {
    chapter: usize,
    /// The room that the focus should start on.
    wanted: Option<usize>,
}

enum Step {
    Room(usize),
    Chapter,
    Back,
}

impl Rooms {
    pub fn at(stop: usize) -> Self {
        Self { chapter: Campaign::built_in().entries[stop].chapter, wanted: Some(stop) }
    }

    /// Out of a room: to its card if it is a built-in one, and otherwise to wherever it was opened from.
    pub fn leave(stop: Option<usize>) -> Next {
        stop.map_or_else(|| Next::give(Choice::Leave), |stop| Next::Root(Box::new(Self::at(stop))))
    }

    fn page(&mut self, ui: &mut Ui, cx: &Context) -> Option<Step> {
        ui.page("rooms");
        let (campaign, screen) = (Campaign::built_in(), ui.screen());
        let chapter = &campaign.chapters[self.chapter];
        let colors = &cx.skin.theme(campaign.entries[chapter.entries.start].level.theme).colors;
        let [high, low] =
            [(colors.sky_top, 0.55), (colors.sky_middle, 0.6)].map(|(sky, dark)| mix(rgb(sky), NIGHT, dark));
        ui.canvas.opaque(|canvas| canvas.block(screen, Paint::vertical(0.0, high, screen.h, low)));
        let (mut area, roomy) = (parts::page(ui).centered(1240.0, 1e4), screen.h >= 600.0);
        let mut step = ui.back().then_some(Step::Back);

        let mut bar = area.cut_top(ROW + TIGHT);
        step = ui.icon_button(bar.column(bar.h), Icon::Left, "Back", false).then_some(Step::Back).or(step);
        let narrow = bar.w < 120.0 * campaign.chapters.len() as f32;
        let title = |(chapter, number): (&Chapter, u32)| match (narrow, chapter.expert) {
            (false, _) => chapter.title.clone(),
            (true, false) => number.to_string(),
            (true, true) => "★".into(),
        };
        let titles: Vec<String> = campaign.chapters.iter().zip(1..).map(title).collect();
        ui.tabs(bar.cut_left(150.0 * titles.len() as f32), &titles, &mut self.chapter);
        let all = campaign.totals(cx.saves.get(), campaign.everything());
        let gems = parts::gems(all.gems, all.gems_available).0;
        if bar.w > 120.0 {
            parts::fact(
                ui,
                &mut bar.cut_right(LARGE.bold().width(&gems) + 26.0),
                Icon::Gem,
                GOLD,
                &gems,
                LARGE.bold(),
            );
        }
        if roomy {
            parts::prompts(ui, area.cut_bottom(WIDE), cx.controls.device(), "Play", "Back", "Chapter");
        }
        area.cut_top(if roomy { WIDE } else { GAP });
        let heading = area.cut_top(if roomy { 64.0 } else { ROW + TIGHT });
        step = self.heading(ui, cx, heading).then_some(Step::Chapter).or(step);
        area.cut_top(if roomy { PAD } else { TIGHT });

        let (entries, gap) = (campaign.chapters[self.chapter].entries.clone(), if roomy { PAD } else { GAP });
        let across = if area.w > area.h { 4 } else { 2 };
        let rows = entries.len().div_ceil(across) as f32;
        let tallest = (area.w / across as f32 - gap) * 0.5625 + CAPTION_HEIGHT + TIGHT;
        let height = ((area.h - GAP - gap * (rows - 1.0)) / rows).floor().min(tallest).max(124.0);
        let picked = ui.scroll(area.inset(-TIGHT, 0.0), "cards", |ui, column| {
            let mut picked = None;
            column.cut_top(TIGHT);
            for first in entries.clone().step_by(across) {
                column.cut_top(if first == entries.start { 0.0 } else { gap });
                for (rect, stop) in
                    column.cut_top(height).inset(TIGHT, 0.0).columns(across, gap).zip(first..entries.end)
                {
                    picked = card(ui, cx, rect, stop).then_some(stop).or(picked);
                    if self.wanted.take_if(|wanted| *wanted == stop).is_some() {
                        ui.focus_last();
                    }
                }
            }
            column.cut_top(GAP + TIGHT);
            picked
        });
        picked.map(Step::Room).or(step)
    }

    /// Gives whether the whole chapter was asked for.
    fn heading(&self, ui: &mut Ui, cx: &Context, mut rect: Rect) -> bool {
        let (campaign, save) = (Campaign::built_in(), cx.saves.get());
        let chapter = &campaign.chapters[self.chapter];
        let totals = campaign.totals(save, chapter.entries.clone());
        let button = Button::new("Play the chapter").icon(Icon::Play);
        let offered = !chapter.expert && campaign.is_open(save, chapter.entries.start);
        let asked =
            offered && ui.button(rect.cut_right(button.width(ROW)).centered(1e3, ROW + TIGHT), button);
        let style = Style::new(rect.h * 0.74).bold();
        parts::headline(
            ui.canvas,
            rect.cut_left(style.width(&chapter.title)).inset(1.0, 0.0),
            &chapter.title,
            style,
        );
        rect.cut_left(WIDE);
        let mut facts = rect.offset(vec2(0.0, rect.h * 0.17));
        if facts.w > 300.0 {
            parts::fact(
                ui,
                &mut facts,
                Icon::Flag,
                ACCENT,
                &format!("{} / {}", totals.cleared, chapter.entries.len()),
                BODY,
            );
            parts::fact(
                ui,
                &mut facts,
                Icon::Gem,
                GOLD,
                &parts::gems(totals.gems, totals.gems_available).0,
                BODY,
            );
            parts::fact(ui, &mut facts, Icon::Skull, MUTED, &totals.deaths.to_string(), BODY);
            totals
                .best
                .into_iter()
                .for_each(|best| parts::fact(ui, &mut facts, Icon::Clock, MUTED, &time(best), BODY));
        }
        asked
    }
}

/// Gives whether the room was chosen, and is open.
fn card(ui: &mut Ui, cx: &Context, rect: Rect, index: usize) -> bool {
    let (campaign, save) = (Campaign::built_in(), cx.saves.get());
    let (stop, open) = (&campaign.entries[index], campaign.is_open(save, index));
    let response = ui.interact(rect, &stop.level.name);
    let lit = ui.ease(("card", index), f32::from(response.focused));
    if ui.shows(rect) && !cx.unseen {
        ui.canvas.rounded_rect(rect, RADIUS, mix(fade(NIGHT, if open { 0.8 } else { 0.45 }), RAISED, lit));
        let mut inside = rect.inset(TIGHT, TIGHT);
        let (mut words, picture) = (inside.cut_bottom(CAPTION_HEIGHT - TIGHT).inset(GAP, 2.0), inside);
        let mut top = words.cut_top(WIDE + 2.0);
        let number = (index - campaign.chapters[stop.chapter].entries.start + 1).to_string();
        ui.label(top.cut_left(PAD + 2.0), &number, BODY.bold().color(if open { ACCENT } else { MUTED }));
        if open {
            let view = framed(picture, &stop.level.grid);
            scene::map(
                ui.canvas,
                view,
                &stop.level.grid,
                &cx.skin.theme(stop.level.theme).for_room(&stop.level.name),
                &cx.skin.clips,
                1.0,
            );
            progress(ui, &mut top, words, stop, save.record(stop.room.name));
        } else {
            ui.canvas.rounded_rect(picture, TIGHT, fade(NIGHT, 0.4));
            ui.canvas.icon(Icon::Lock, picture.center(), 26.0, fade(MUTED, 0.6));
            match stop.gems_needed {
                Some(gems_needed) => {
                    parts::fact(ui, &mut words, Icon::Gem, GOLD, &format!("{gems_needed} to open"), SMALL)
                }
                None => ui.label(words, "Locked", SMALL.color(fade(MUTED, 0.7))),
            }
        }
        ui.label(top, &stop.level.name, BODY.bold().color(if open { INK } else { MUTED }));
        ui.canvas.frame(
            rect.inset(-2.0 * lit, -2.0 * lit),
            RADIUS + 2.0 * lit,
            1.0 + 2.0 * lit,
            mix(fade(LINE, 0.6), INK, lit),
        );
    }
    ui.sound_if(response.clicked, if open { Feedback::Confirm } else { Feedback::Refuse }) && open
}

/// Fills `picture` with a room; of a long or tall one, with a screenful round its start.
fn framed(picture: Rect, grid: &Grid) -> View {
    let size = vec2(grid.width() as f32, grid.height() as f32);
    let zoom = (picture.size() / size).max_element().max(picture.w / 56.0);
    let half = (picture.size() / zoom).min(size) / 2.0;
    let start = grid.find(Tile::Start).next().map_or(Vec2::ZERO, middle);
    View {
        area: picture,
        center: (size / 2.0).clamp(start - half * 0.8, start + half * 0.8).max(half).min(size - half),
        zoom,
    }
}

/// Gems go at the right of the `top` line, and times and deaths on the `lower`.
fn progress(ui: &mut Ui, top: &mut Rect, mut lower: Rect, stop: &Entry, record: Record) {
    for gem in (0..stop.gems.min(5)).rev() {
        let color = if gem < record.gems { GOLD } else { fade(MUTED, 0.3) };
        ui.canvas.icon(Icon::Gem, top.cut_right(17.0).center(), 15.0, color);
    }
    let quiet = SMALL.color(MUTED);
    if let Some(par) = stop.par() {
        let words = format!("par {}", time(par).trim_end_matches('0').trim_end_matches('.'));
        ui.label(lower.cut_right(quiet.width(&words)), &words, quiet);
    }
    match (record.best, record.assisted_best) {
        (Some(best), _) if stop.par().is_some_and(|par| best <= par) => {
            parts::fact(ui, &mut lower, Icon::Star, GOLD, &time(best), SMALL.color(GOLD));
        }
        (Some(best), _) => parts::fact(ui, &mut lower, Icon::Clock, MUTED, &time(best), SMALL),
        (None, Some(best)) => parts::fact(ui, &mut lower, Icon::Heart, ACCENT, &time(best), SMALL),
        (None, None) => {
            let words = if record.skipped { "Skipped" } else { "New" };
            ui.label(lower.cut_left(SMALL.width(words) + PAD), words, SMALL.color(ACCENT));
        }
    }
    if record.deaths > 0 {
        parts::fact(ui, &mut lower, Icon::Skull, MUTED, &record.deaths.to_string(), quiet);
    }
}

impl Screen for Rooms {
    fn frame(&mut self, cx: &mut Context) -> Next {
        let campaign = Campaign::built_in();
        let step = cx.ui(|ui, cx| self.page(ui, cx));
        let first = campaign.chapters[self.chapter].entries.start;
        cx.audio.cue(Cue::Music(Some(campaign.entries[first].level.theme)));
        match step {
            Some(Step::Room(stop)) => {
                let cleared = cx.saves.get().record(campaign.entries[stop].room.name).is_cleared();
                journey::start(cx, stop, !cleared)
            }
            Some(Step::Chapter) => journey::start(cx, first, true),
            Some(Step::Back) => Next::replace(Title::new(cx)),
            None => Next::Stay,
        }
    }

    fn status(&self) -> String {
        format!("rooms: {}", Campaign::built_in().chapters[self.chapter].title)
    }
}
