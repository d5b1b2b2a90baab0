//! The errors of files that are being reloaded, over whatever goes on playing.

use macroquad::math::Rect;

use super::look::{BAD, BODY, GAP, INK, MUTED, PAD, ROW, SMALL};
use super::{Cut, Icon, Ui};

/// `errors` is as `Problems::render` gives it: each message, then its excerpt and caret indented.
pub fn error_card(ui: &mut Ui, within: Rect, errors: &str) {
    if errors.is_empty() {
        return;
    }
    let mut area = within.inset(PAD, PAD);
    area = area.cut_right(area.w.min(720.0));
    let width = area.w - 2.0 * PAD;
    let mut room = area.h / 2.0;
    let style =
        |line: &str| if line.starts_with(' ') { SMALL.fixed().color(MUTED) } else { SMALL.color(INK) };
    let height =
        |line: &str| if line.starts_with(' ') { SMALL.line_height() } else { SMALL.height(line, width) };
    let fitting = errors.lines().take_while(|line| {
        room -= height(line);
        room > 0.0
    });
    let lines: Vec<&str> = fitting.collect();
    let hidden = errors.lines().skip(lines.len()).filter(|line| !line.starts_with(' ')).count();

    let card = area.cut_top(lines.iter().map(|line| height(line)).sum::<f32>() + ROW + 1.5 * PAD);
    ui.canvas.card(card);
    let mut inside = card.inset(PAD, GAP);
    let mut heading = inside.cut_top(ROW);
    ui.canvas.icon(Icon::Warning, heading.column(20.0).center(), 20.0, BAD);
    if hidden > 0 {
        ui.label(heading.cut_right(90.0), &format!("and {hidden} more"), SMALL.right().color(MUTED));
    }
    ui.label(heading, "Not loaded: fix this and save again", BODY.bold().color(BAD));
    for line in lines {
        let row = inside.cut_top(height(line));
        if line.starts_with(' ') {
            ui.label(row, line, style(line));
        } else {
            ui.canvas.paragraph(line, row, style(line));
        }
    }
}
