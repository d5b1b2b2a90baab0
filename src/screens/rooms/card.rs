//! A room's card: its picture, and the player's records in it.

use blinkstep::anim::middle;
use blinkstep::campaign::{Campaign, Entry, Rule};
use blinkstep::level::{Grid, Tile};
use blinkstep::save::Progress;
use macroquad::math::{Rect, Vec2, vec2};

use crate::app::Services;
use crate::app::hud::{medal_color, time};
use crate::draw::canvas::{fade, mix};
use crate::draw::scene;
use crate::draw::view::View;
use crate::ui::look::*;
use crate::ui::menu::{self, GOLD};
use crate::ui::{Cut, Feedback, Icon, Ui};

/// The height of the words under the picture.
pub const CAPTION_HEIGHT: f32 = 52.0;

/// Gives whether the room was chosen, and is open.
pub fn show(ui: &mut Ui, rect: Rect, index: usize, services: &Services) -> bool {
    let Services { skin, saves, .. } = services;
    let campaign = services.campaign();
    let entry = &campaign.entries[index];
    let response = ui.interact(rect, &entry.level.name);
    let lit = ui.ease(("card", index), f32::from(response.focused));
    let open = (ui.shows(rect) || response.clicked) && campaign.is_open(saves.get(), index);
    if ui.shows(rect) {
        ui.canvas.rounded_rect(rect, RADIUS, mix(fade(NIGHT, if open { 0.8 } else { 0.45 }), RAISED, lit));
        let mut picture = rect.inset(TIGHT, TIGHT);
        let mut words = picture.cut_bottom(CAPTION_HEIGHT - TIGHT).inset(GAP, 2.0);
        let mut top = words.cut_top(WIDE + 2.0);
        let number = match entry.hidden {
            true => "★".into(),
            false => (index - campaign.chapters[entry.chapter].entries.start + 1).to_string(),
        };
        let style = BODY.bold().color(if open { ACCENT } else { MUTED });
        ui.label(top.cut_left(style.width(&number) + GAP), &number, style);
        if open {
            let level = &entry.level;
            let theme = skin.theme(level.theme).for_level(level);
            scene::map(ui.canvas, framed(picture, &level.grid), &level.grid, &theme, &skin.clips, 1.0);
            progress(ui, &mut top, words, entry, entry.progress(saves.get()));
        } else {
            ui.canvas.rounded_rect(picture, TIGHT, fade(NIGHT, 0.4));
            ui.canvas.icon(Icon::Lock, picture.center(), 26.0, fade(MUTED, 0.6));
            what_opens(ui, words, entry, campaign);
        }
        let name = if entry.hidden && !open { "A hidden room" } else { &entry.level.name };
        ui.label(top, name, BODY.bold().color(if open { INK } else { MUTED }));
        let outline = rect.inset(-2.0 * lit, -2.0 * lit);
        ui.canvas.frame(outline, RADIUS + 2.0 * lit, 1.0 + 2.0 * lit, mix(fade(LINE, 0.6), INK, lit));
    }
    ui.sound_if(response.clicked, if open { Feedback::Confirm } else { Feedback::Refuse }) && open
}

fn what_opens(ui: &mut Ui, mut rect: Rect, entry: &Entry, campaign: &Campaign) {
    match entry.rule {
        Some(Rule::Gems(gems)) => {
            menu::fact(ui, &mut rect, Icon::Gem, GOLD, &format!("{gems} to open"), SMALL)
        }
        Some(Rule::GemsOf(room)) => {
            let words = format!("Search {}", campaign.entries[room].level.name);
            menu::fact(ui, &mut rect, Icon::Gem, GOLD, &words, SMALL);
        }
        _ => ui.label(rect, "Locked", SMALL.color(fade(MUTED, 0.7))),
    }
}

/// Fills `picture` with a room; of a long or tall one, with a screenful round its start.
fn framed(picture: Rect, grid: &Grid) -> View {
    let size = vec2(grid.width() as f32, grid.height() as f32);
    let zoom = (picture.size() / size).max_element().max(picture.w / 56.0);
    let half = (picture.size() / zoom).min(size) / 2.0;
    let start = grid.find(Tile::Start).next().map_or(Vec2::ZERO, middle);
    let center = (size / 2.0).clamp(start - half * 0.8, start + half * 0.8).max(half).min(size - half);
    View { area: picture, center, zoom }
}

/// Gems go at the right of the `top` line, and times and deaths on the `lower`.
fn progress(ui: &mut Ui, top: &mut Rect, mut lower: Rect, entry: &Entry, record: Progress) {
    for gem in (0..entry.gems.min(5)).rev() {
        let color = if gem < record.gems { GOLD } else { fade(MUTED, 0.3) };
        ui.canvas.icon(Icon::Gem, top.cut_right(17.0).center(), 15.0, color);
    }
    let quiet = SMALL.color(MUTED);
    let medal = record.best.and_then(|best| entry.medal_for(best));

    match (record.best, record.assisted_best) {
        (Some(best), _) if let Some(color) = medal.map(medal_color) => {
            menu::fact(ui, &mut lower, Icon::Medal, color, &time(best), SMALL.color(color));
        }
        (Some(best), _) => menu::fact(ui, &mut lower, Icon::Clock, MUTED, &time(best), SMALL),
        (None, Some(best)) => menu::fact(ui, &mut lower, Icon::Heart, ACCENT, &time(best), SMALL),
        (None, None) if let Some(old) = record.old_best => {
            menu::fact(ui, &mut lower, Icon::Clock, MUTED, &format!("{}, old map", time(old)), quiet);
        }
        (None, None) => {
            let words = if record.skipped { "Skipped" } else { "New" };
            ui.label(lower.cut_left(SMALL.width(words) + PAD), words, SMALL.color(ACCENT));
        }
    }
    if record.deaths > 0 {
        menu::fact(ui, &mut lower, Icon::Skull, MUTED, &record.deaths.to_string(), quiet);
    }
    // Until a room has a time, par is the one to aim for, and its fast route need not be played through.
    let goal = match record.best {
        None => entry.par().map(|par| ("par".into(), par)),
        Some(best) => entry.next_medal(best).map(|(medal, ticks)| (medal.name().to_lowercase(), ticks)),
    };
    let words = |(name, ticks)| format!("{name} {}", time(ticks).trim_end_matches('0').trim_end_matches('.'));
    if let Some(words) = goal.map(words).filter(|words| quiet.width(words) <= lower.w) {
        ui.label(lower.cut_right(quiet.width(&words)), &words, quiet);
    }
}
