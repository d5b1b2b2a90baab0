//! A room's card: its picture, and the player's records in it.

use blinkstep::anim::middle;
use blinkstep::campaign::{Campaign, Entry};
use blinkstep::level::{Grid, Tile};
use blinkstep::save::{Record, Save};
use macroquad::math::{Rect, Vec2, vec2};

use crate::app::hud::time;
use crate::app::skin::Skin;
use crate::draw::canvas::{fade, mix};
use crate::draw::scene;
use crate::draw::view::View;
use crate::ui::look::*;
use crate::ui::menu::{self, GOLD};
use crate::ui::{Cut, Feedback, Icon, Ui};

/// The height of the words under the picture.
pub const CAPTION_HEIGHT: f32 = 52.0;

/// Gives whether the room was chosen, and is open.
pub fn show(ui: &mut Ui, rect: Rect, index: usize, save: &Save, skin: &Skin) -> bool {
    let campaign = Campaign::built_in();
    let entry = &campaign.entries[index];
    let open = campaign.is_open(save, index);
    let response = ui.interact(rect, &entry.level.name);
    let lit = ui.ease(("card", index), f32::from(response.focused));
    if ui.shows(rect) {
        ui.canvas.rounded_rect(rect, RADIUS, mix(fade(NIGHT, if open { 0.8 } else { 0.45 }), RAISED, lit));
        let mut picture = rect.inset(TIGHT, TIGHT);
        let mut words = picture.cut_bottom(CAPTION_HEIGHT - TIGHT).inset(GAP, 2.0);
        let mut top = words.cut_top(WIDE + 2.0);
        let number = (index - campaign.chapters[entry.chapter].entries.start + 1).to_string();
        ui.label(top.cut_left(PAD + 2.0), &number, BODY.bold().color(if open { ACCENT } else { MUTED }));
        if open {
            let level = &entry.level;
            let theme = skin.theme(level.theme).for_level(level);
            scene::map(ui.canvas, framed(picture, &level.grid), &level.grid, &theme, &skin.clips, 1.0);
            progress(ui, &mut top, words, entry, save.record(entry.room.name));
        } else {
            ui.canvas.rounded_rect(picture, TIGHT, fade(NIGHT, 0.4));
            ui.canvas.icon(Icon::Lock, picture.center(), 26.0, fade(MUTED, 0.6));
            match entry.gems_needed {
                Some(gems) => menu::fact(ui, &mut words, Icon::Gem, GOLD, &format!("{gems} to open"), SMALL),
                None => ui.label(words, "Locked", SMALL.color(fade(MUTED, 0.7))),
            }
        }
        ui.label(top, &entry.level.name, BODY.bold().color(if open { INK } else { MUTED }));
        let outline = rect.inset(-2.0 * lit, -2.0 * lit);
        ui.canvas.frame(outline, RADIUS + 2.0 * lit, 1.0 + 2.0 * lit, mix(fade(LINE, 0.6), INK, lit));
    }
    ui.sound_if(response.clicked, if open { Feedback::Confirm } else { Feedback::Refuse }) && open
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
fn progress(ui: &mut Ui, top: &mut Rect, mut lower: Rect, entry: &Entry, record: Record) {
    for gem in (0..entry.gems.min(5)).rev() {
        let color = if gem < record.gems { GOLD } else { fade(MUTED, 0.3) };
        ui.canvas.icon(Icon::Gem, top.cut_right(17.0).center(), 15.0, color);
    }
    let quiet = SMALL.color(MUTED);
    if let Some(par) = entry.par() {
        let words = format!("par {}", time(par).trim_end_matches('0').trim_end_matches('.'));
        ui.label(lower.cut_right(quiet.width(&words)), &words, quiet);
    }
    match (record.best, record.assisted_best) {
        (Some(best), _) if entry.par().is_some_and(|par| best <= par) => {
            menu::fact(ui, &mut lower, Icon::Star, GOLD, &time(best), SMALL.color(GOLD));
        }
        (Some(best), _) => menu::fact(ui, &mut lower, Icon::Clock, MUTED, &time(best), SMALL),
        (None, Some(best)) => menu::fact(ui, &mut lower, Icon::Heart, ACCENT, &time(best), SMALL),
        (None, None) => {
            let words = if record.skipped { "Skipped" } else { "New" };
            ui.label(lower.cut_left(SMALL.width(words) + PAD), words, SMALL.color(ACCENT));
        }
    }
    if record.deaths > 0 {
        menu::fact(ui, &mut lower, Icon::Skull, MUTED, &record.deaths.to_string(), quiet);
    }
}
