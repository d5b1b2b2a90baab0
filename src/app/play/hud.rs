//! What is drawn over a room in play: its name, its hint, and the wipe to the next.

use std::f32::consts::TAU;

use blinkstep::controls::{Action, Controls, Device};
use blinkstep::level::{Level, ThemeName};
use blinkstep::sim::seconds;
use macroquad::math::{Vec2, vec2};

use crate::app::Context;
use crate::draw::canvas::{fade, rgb};
use crate::draw::scene;
use crate::ui::look::{BODY, GAP, HEADING, INK, LARGE, NIGHT, PAD, ROW, WIDE};
use crate::ui::{Cut, Piece, Style, Ui};

/// `1:02.35`, or `2.35` under a minute.
pub fn time(ticks: u32) -> String {
    let hundredths = (seconds(ticks) * 100.0).round() as u32;
    match (hundredths / 6000, hundredths / 100 % 60, hundredths % 100) {
        (0, seconds, hundredths) => format!("{seconds}.{hundredths:02}"),
        (minutes, seconds, hundredths) => format!("{minutes}:{seconds:02}.{hundredths:02}"),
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

/// Lines no wider than `width`, broken at spaces.
fn wrap<'a>(pieces: &[Piece<'a>], style: Style, width: f32) -> Vec<Vec<Piece<'a>>> {
    let words = pieces.iter().flat_map(|&piece| match piece {
        Piece::Text(text) => text.split_inclusive(' ').map(Piece::Text).collect(),
        chip => vec![chip],
    });
    let (mut lines, mut used) = (Vec::<Vec<Piece>>::new(), 0.0);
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

/// A dark lozenge with lines of prompts in it, at the top or the bottom of the window.
pub fn banner(ui: &mut Ui, pieces: &[Piece], at_top: bool) {
    const MOST_LINES: usize = 3;
    let (mut screen, style) = (ui.screen().inset(PAD, WIDE), LARGE.centered());
    let mut lines = wrap(pieces, style, screen.w.min(960.0) - 2.0 * WIDE);
    lines.truncate(MOST_LINES);
    let width = lines.iter().map(|line| style.prompt_width(line)).fold(0.0, f32::max) + 2.0 * WIDE;
    let height = lines.len() as f32 * (ROW - 4.0) + 1.5 * GAP;
    let mut area =
        if at_top { screen.cut_top(height) } else { screen.cut_bottom(height) }.centered(width, height);
    ui.canvas.rounded_rect(area, 22.0, fade(NIGHT, 0.72));
    area = area.inset(0.0, 0.75 * GAP);
    for line in lines {
        ui.canvas.prompt(&line, area.cut_top(ROW - 4.0).center(), style);
    }
}

/// `age` is the seconds spent in the room, and `player` the player's place in the window.
pub fn draw(cx: &mut Context, level: &Level, age: f64, player: Vec2) {
    const NAME_SECONDS: f32 = 3.5;
    let (age, player) = (age as f32, player / cx.window().size());
    cx.paint(|ui, controls| {
        let shown = ((age - 0.15) * 4.0).min((NAME_SECONDS - age) * 1.5);
        if shown > 0.0 {
            let mut area = ui.screen().inset(WIDE + GAP, WIDE);
            let (name, author) = (area.cut_top(ROW), area.cut_top(WIDE));
            let by = if level.author.is_empty() { String::new() } else { format!("by {}", level.author) };
            ui.faded(shown, |ui| {
                for (rect, text, style) in [(name, &level.name, HEADING), (author, &by, BODY)] {
                    ui.label(rect.offset(vec2(0.0, 1.5)), text, style.color(fade(NIGHT, 0.5)));
                    ui.label(rect, text, style);
                }
            });
        }
        if !level.hint.is_empty() {
            // It thins as the player comes near, so that it never hides them.
            let clear = ((0.93 - player.y) * 14.0).clamp(0.3, 1.0);
            ui.faded(((age - 0.4) * 3.0).min(clear), |ui| banner(ui, &pieces(&level.hint, controls), false));
        }
    });
}

/// Restart has been held for this share of the time that restarts the whole room.
pub fn restarting(cx: &mut Context, share: f32) {
    cx.paint(|ui, _| {
        let words = if share < 1.0 { "Hold to restart the room" } else { "Let go to start" };
        let middle = vec2(ui.screen().center().x, 2.0 * ROW + WIDE + GAP);
        ui.faded((share - 0.3) * 6.0, |ui| {
            banner(ui, &[Piece::Text(words)], true);
            ui.canvas.circle(middle, 22.0, fade(NIGHT, 0.72));
            ui.canvas.arc(middle, 13.0, -TAU / 4.0, TAU * share.min(1.0), 4.0, INK);
        });
    });
}

/// Stands in for a panel while the window lacks the focus, so that a level can be seen as it is edited elsewhere.
pub fn away(cx: &mut Context, title: &str) {
    cx.paint(|ui, _| banner(ui, &[Piece::Text(title)], false));
}

/// The wipe between rooms. It closes as `progress` goes from -1 to 0, and has opened again by 1.
pub fn wipe(cx: &mut Context, theme: ThemeName, progress: f32) {
    let (window, theme) = (cx.window(), cx.skin.theme(theme));
    if !cx.options.comfort.reduced_motion {
        scene::wipe(&mut cx.canvas, window, theme, progress);
    } else if progress.abs() < 1.0 {
        cx.canvas.block(window, fade(rgb(theme.colors.deep), 1.0 - progress.abs()));
    }
}
