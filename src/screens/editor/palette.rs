//! Every tile, with its picture, name and glyph.

use blinkstep::level::{Group, ThemeName};
use macroquad::math::{Rect, vec2};

use super::bars;
use super::commands::Action;
use super::tools::Tools;
use crate::app::skin::Skin;
use crate::draw::canvas::{fade, mix, rgb};
use crate::draw::scene;
use crate::ui::look::*;
use crate::ui::{Cut, Feedback, Ui};

const CELL: (f32, f32) = (68.0, 45.0);

pub fn width(columns: usize) -> f32 {
    // With room for a scroll bar.
    columns as f32 * CELL.0 + WIDE + TIGHT
}

pub fn show(ui: &mut Ui, area: Rect, tools: &Tools, theme: ThemeName, skin: &Skin) -> Option<Action> {
    let area = bars::background(ui, area);
    let theme = skin.theme(theme);
    let columns = ((area.w / CELL.0) as usize).max(1);
    let mut chosen = None;
    ui.scroll(area.inset(GAP, TIGHT), "palette", |ui, column| {
        for group in Group::ALL {
            ui.caption(column, group.name());
            for row in group.tiles().chunks(columns) {
                for (cell, &(tile, name)) in column.cut_top(CELL.1).columns(columns, 0.0).zip(row) {
                    let mut cell = cell.inset(2.0, 2.0);
                    let selected = tools.tile == tile && tools.tool.paints();
                    let response = ui.interact(cell, tile.name());
                    ui.tooltip(&format!("{}  {}. {}", tile.glyph(), tile.name(), tile.help()));
                    chosen = ui.sound_if(response.clicked, Feedback::Move).then_some(tile).or(chosen);
                    if !ui.shows(cell) {
                        continue;
                    }
                    let sky = mix(RAISED, rgb(theme.colors.sky_middle), 0.36);
                    let lit = if selected { 0.36 } else { 0.2 * response.lit };
                    ui.canvas.rounded_rect(cell, RADIUS - 2.0, mix(sky, ACCENT, lit));
                    if selected {
                        ui.canvas.frame(cell, RADIUS - 2.0, 2.0, ACCENT);
                    }
                    let glyph = tile.glyph().to_string();
                    let words = cell.cut_bottom(15.0);
                    let ink = if selected { INK } else { mix(MUTED, INK, 0.5) };
                    let picture = cell.centered(23.0, 23.0).offset(vec2(0.0, 2.0));
                    scene::icon(ui.canvas, picture, tile, theme, &skin.clips, 0.0);
                    ui.label(words.offset(vec2(0.0, -1.0)), name, SMALL.sized(11.0).centered().color(ink));
                    let key = Rect::new(cell.right() - 19.0, cell.y + 3.0, 16.0, 16.0);
                    ui.canvas.rounded_rect(key, TIGHT, fade(NIGHT, 0.55));
                    ui.canvas.text(&glyph, key.center(), SMALL.sized(11.0).bold().centered().color(ink));
                }
            }
        }
        column.cut_top(GAP);
    });
    chosen.map(Action::Tile)
}
