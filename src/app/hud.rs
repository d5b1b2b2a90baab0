//! What several screens draw over a room: times, hints with the bound keys in them, and the wipe between rooms.

use blinkstep::campaign::Medal;
use blinkstep::controls::{Action, Controls, Device};
use blinkstep::level::ThemeName;
use blinkstep::sim::seconds;
use macroquad::color::Color;
use macroquad::math::Rect;

use super::Services;
use crate::draw::canvas::{Canvas, fade, rgb};
use crate::draw::scene;
use crate::ui::look::{GAP, LARGE, NIGHT, PAD, ROW, WIDE};
use crate::ui::{self, Cut, Piece, Style, Ui};

/// `1:02.35`, or `2.35` under a minute.
pub fn time(ticks: u32) -> String {
    let hundredths = (seconds(ticks) * 100.0).round() as u32;
    match (hundredths / 6000, hundredths / 100 % 60, hundredths % 100) {
        (0, seconds, hundredths) => format!("{seconds}.{hundredths:02}"),
        (minutes, seconds, hundredths) => format!("{minutes}:{seconds:02}.{hundredths:02}"),
    }
}

/// For a sentence: `2.35 s`, or `1:02.35`, which needs no unit.
pub fn duration(ticks: u32) -> String {
    let time = time(ticks);
    if time.contains(':') { time } else { time + " s" }
}

pub fn medal_color(medal: Medal) -> Color {
    match medal {
        Medal::Bronze => rgb(0xc98f66),
        Medal::Silver => rgb(0xd5deea),
        Medal::Gold => ui::menu::GOLD,
    }
}

/// `text` with `{jump}`, `{move}` and the like replaced by what is bound on the device last used.
pub fn pieces<'a>(mut text: &'a str, controls: &'a Controls) -> Vec<Piece<'a>> {
    let chip = |action: Action| match (controls.device(), controls.prompt(action)) {
        (Device::Keyboard, Some(label)) => Piece::Key(label),
        (Device::Pad, Some(label)) => Piece::Button(label),
        _ => Piece::Button(action.label()),
    };
    let mut pieces = Vec::new();
    while let Some((open, close)) = text.find('}').map(|close| (text[..close].rfind('{'), close)) {
        let name = open.map_or("", |open| &text[open + 1..close]);
        let actions = match Action::all().find(|action| action.name().eq_ignore_ascii_case(name)) {
            None if name.eq_ignore_ascii_case("move") => vec![Action::Left, Action::Right],
            action => Vec::from_iter(action),
        };
        pieces.push(Piece::Text(&text[..open.filter(|_| !actions.is_empty()).unwrap_or(close + 1)]));
        pieces.extend(actions.into_iter().map(chip));
        text = &text[close + 1..];
    }
    pieces.push(Piece::Text(text));
    pieces.retain(|piece| *piece != Piece::Text(""));
    pieces
}

/// Lines no wider than `width`, broken between words.
fn wrap<'a>(pieces: &[Piece<'a>], style: Style, width: f32) -> Vec<Vec<Piece<'a>>> {
    let words = pieces.iter().flat_map(|&piece| match piece {
        Piece::Text(text) => ui::words(text).map(Piece::Text).collect(),
        chip => vec![chip],
    });
    let mut lines = Vec::<Vec<Piece>>::new();
    let mut used = 0.0;
    for word in words {
        let needed = style.prompt_width(&[word]);
        match lines.last_mut().filter(|_| used + needed <= width) {
            Some(line) => line.push(word),
            None => {
                lines.push(vec![word]);
                used = 0.0;
            }
        }
        used += needed;
    }
    lines
}

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Top,
    UnderNotices,
    Bottom,
    /// The bottom, clear of the thumbs' controls: between them where there is room, and else above them.
    BottomBetweenThumbs,
}

/// A dark pill with lines of prompts in it.
pub fn banner(ui: &mut Ui, pieces: &[Piece], edge: Edge) {
    const MOST_LINES: usize = 4;
    const THUMB_REACH: f32 = 240.0;
    let mut screen = ui.screen().inset(PAD, WIDE);
    if edge == Edge::BottomBetweenThumbs && screen.w > screen.h {
        screen.cut_left(THUMB_REACH - 70.0);
        screen.cut_right(THUMB_REACH);
    } else if edge == Edge::BottomBetweenThumbs {
        screen.cut_bottom(THUMB_REACH - WIDE);
    }
    let style = LARGE.centered();
    let mut lines = wrap(pieces, style, screen.w.min(960.0) - 2.0 * WIDE);
    lines.truncate(MOST_LINES);
    let width = lines.iter().map(|line| style.prompt_width(line)).fold(0.0, f32::max) + 2.0 * WIDE;
    let height = lines.len() as f32 * (ROW - 4.0) + 1.5 * GAP;
    let row = match edge {
        Edge::Top => screen.cut_top(height),
        Edge::UnderNotices => screen.cut_top(2.0 * ROW + height).cut_bottom(height),
        Edge::Bottom | Edge::BottomBetweenThumbs => screen.cut_bottom(height),
    };
    let mut area = row.centered(width, height);
    ui.canvas.rounded_rect(area, 22.0, fade(NIGHT, 0.72));
    area = area.inset(0.0, 0.75 * GAP);
    for line in lines {
        ui.canvas.prompt(&line, area.cut_top(ROW - 4.0).center(), style);
    }
}

/// Stands in for a panel while the window lacks the focus, so that a level can be seen as it is edited elsewhere.
pub fn unfocused(ui: &mut Ui, title: &str) {
    ui.page_without_widgets();
    banner(ui, &[Piece::Text(title)], Edge::Bottom);
}

/// The wipe between rooms. It closes as `progress` goes from -1 to 0, and has opened again by 1.
pub fn wipe(canvas: &mut Canvas, theme: ThemeName, progress: f32, services: &Services) {
    let window = Rect::new(0.0, 0.0, canvas.size().x, canvas.size().y);
    let theme = services.skin.theme(theme);
    if !services.saves.settings().comfort.reduced_motion {
        scene::wipe(canvas, window, theme, progress);
    } else if progress.abs() < 1.0 {
        canvas.block(window, fade(rgb(theme.colors.deep), 1.0 - progress.abs()));
    }
}
