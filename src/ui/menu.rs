//! What the game's menus are made of, beyond the plain widgets.

use blinkstep::controls::Device;
use blinkstep::theme::GOAL;
use macroquad::color::Color;
use macroquad::math::{Affine2, Mat2, Rect, Vec2, vec2};

use super::look::*;
use super::{Button, Cut, Feedback, Icon, Piece, Style, Ui};
use crate::draw::canvas::{Canvas, Paint, fade, mix, rgb};

pub const GOLD: Color = rgb(GOAL);
/// How far the top of anything that leans is ahead of its foot, as a share of its height.
const LEAN: f32 = 0.2;

/// The window without its margins, which are slim on a phone.
pub fn page(ui: &Ui) -> Rect {
    let screen = ui.screen();
    screen.inset((screen.w * 0.055).min(72.0), ((screen.h - 420.0) * 0.14).clamp(PAD, 44.0))
}

/// Darkens the left of the picture, for a menu to stand on.
pub fn scrim(ui: &mut Ui, floor: f32) {
    let mut rest = ui.screen();
    let shades =
        [(300.0, 0.88, 0.8), (200.0, 0.8, 0.45), (140.0, 0.45, 0.15), (140.0, 0.15, 0.0), (1e5, 0.0, 0.0)];
    for (width, from, to) in shades {
        let band = rest.cut_left(width);
        let [from, to] = [from, to].map(|it| fade(NIGHT, it + (1.0 - it) * floor));
        if from.a > 0.0 {
            ui.canvas.block(band, Paint::linear(band.point(), from, band.point() + vec2(width, 0.0), to));
        }
    }
}

/// Runs `draw` leaning forward about the height `y`, as the figure does in a dash.
pub fn leaning(canvas: &mut Canvas, y: f32, draw: impl FnOnce(&mut Canvas)) {
    let shear = Mat2::from_cols(Vec2::X, vec2(-LEAN, 1.0));
    canvas.transformed(Affine2::from_mat2_translation(shear, vec2(LEAN * y, 0.0)), draw);
}

/// Large leaning words, as large as fits `rect`.
pub fn headline(canvas: &mut Canvas, rect: Rect, text: &str, style: Style) {
    let style = style.bold().tracked(-0.025);
    let size = (style.size * (rect.w - 1.0) / style.width(text).max(1.0)).clamp(style.size * 0.5, style.size);
    leaning(canvas, rect.center().y, |canvas| canvas.text_in(text, rect, style.sized(size)));
}

/// Lines or buttons to choose from. It always opens on its first.
#[derive(Default)]
pub struct Menu {
    opened: bool,
}

impl Menu {
    /// What it takes when there is room. A long menu is set closer.
    pub fn height(lines: usize) -> f32 {
        lines as f32 * if lines > 6 { MENU_ROW - TIGHT } else { MENU_ROW + TIGHT }
    }

    pub fn show(&mut self, ui: &mut Ui, area: Rect, lines: &[(Icon, &str)]) -> Option<usize> {
        let height = (area.h.min(Self::height(lines.len())) / lines.len() as f32).floor().max(ROW);
        ui.scroll(Rect { x: area.x - PAD, w: area.w.min(340.0), ..area }, "menu", |ui, column| {
            let mut chosen = None;
            for (index, &(icon, label)) in lines.iter().enumerate() {
                chosen = line(ui, column.cut_top(height), icon, label).then_some(index).or(chosen);
                self.focus_first(ui);
            }
            column.cut_top(GAP);
            chosen
        })
    }

    /// At the foot of `area`, the first button large and the rest in a row under it.
    pub fn show_buttons(&mut self, ui: &mut Ui, mut area: Rect, buttons: &[Button]) -> Option<usize> {
        let lower = area.row_from_bottom(ROW + TIGHT);
        let places = std::iter::once(area.cut_bottom(MENU_ROW)).chain(lower.columns(buttons.len() - 1, GAP));
        let mut chosen = None;
        for (index, (place, &button)) in places.zip(buttons).enumerate() {
            if ui.button(place, if index == 0 { button.primary() } else { button }) {
                chosen = Some(index);
            }
            self.focus_first(ui);
        }
        chosen
    }

    fn focus_first(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.opened, true) {
            ui.focus_last();
        }
    }
}

fn line(ui: &mut Ui, rect: Rect, icon: Icon, label: &str) -> bool {
    let response = ui.interact(rect, label);
    let lit = ui.ease(("line", response.id), f32::from(response.focused));
    let bar = rect.inset(rect.h * LEAN / 2.0, 2.0);
    let ink = mix(INK, NIGHT, lit);
    if lit > 0.0 {
        let bar = Rect { w: bar.w * (0.6 + 0.4 * lit), ..bar };
        leaning(ui.canvas, bar.center().y, |canvas| canvas.rounded_rect(bar, TIGHT, fade(INK, lit)));
    }
    let mut inside = rect.inset(PAD, 0.0).offset(vec2(GAP * lit, 0.0));
    let size = (rect.h * 0.46).round().max(18.0);
    ui.canvas.icon(icon, inside.column(size + GAP).center(), size * 0.85, mix(ACCENT, NIGHT, lit));
    ui.label(inside, label, Style::new(size).bold().color(ink));
    ui.sound_if(response.clicked, Feedback::Confirm)
}

/// An icon and a few words, cut from the left of `area`.
pub fn fact(ui: &mut Ui, area: &mut Rect, icon: Icon, tint: Color, text: &str, style: Style) {
    if area.w >= style.size * 2.0 {
        ui.canvas.icon(icon, area.cut_left(style.size).center(), style.size * 0.95, tint);
        area.cut_left(style.size * 0.4);
        ui.label(area.cut_left(style.width(text)), text, style);
        area.cut_left(style.size * 1.1);
    }
}

/// A dark pill, cut from the top right of `area`.
pub fn badge(ui: &mut Ui, area: &mut Rect, (icon, tint): (Icon, Color), text: &str, style: Style) {
    let mut row = area.cut_top(style.size + PAD);
    area.cut_top(TIGHT);
    let pill = row.cut_right(style.width(text) + style.size * 1.4 + WIDE + 1.0);
    ui.canvas.rounded_rect(pill, pill.h, fade(NIGHT, 0.66));
    fact(ui, &mut pill.inset(WIDE / 2.0, 0.0), icon, tint, text, style);
}

/// A value under its name.
pub struct Figure<'a> {
    name: &'a str,
    value: String,
    color: Color,
    icon: Option<Icon>,
}

impl<'a> Figure<'a> {
    pub fn new(name: &'a str, value: impl ToString, color: Color) -> Self {
        Self { name, value: value.to_string(), color, icon: None }
    }

    /// It stands before the name.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }
}

pub fn figures(ui: &mut Ui, rect: Rect, figures: &[Figure]) {
    for (cell, figure) in rect.columns(figures.len(), GAP).zip(figures) {
        ui.canvas.rounded_rect(cell, RADIUS, fade(NIGHT, 0.85));
        let mut inside = cell.centered(cell.w - GAP, 46.0);
        let mut caption = inside.cut_top(18.0);
        let name = figure.name.to_uppercase();
        if let Some(icon) = figure.icon {
            caption = caption.centered(CAPTION.width(&name) + 20.0, caption.h);
            ui.canvas.icon(icon, caption.cut_left(16.0).center(), 12.0, figure.color);
        }
        ui.label(caption, &name, CAPTION.centered());
        ui.label(inside, &figure.value, Style::new(20.0).bold().centered().color(figure.color));
    }
}

/// `3 / 8`, in gold when it is all of them.
pub fn gems(found: u32, there: u32) -> (String, Color) {
    (format!("{found} / {there}"), if found >= there && there > 0 { GOLD } else { INK })
}

/// What the menu keys do, at the right of `rect`. A touch screen has no such keys.
pub fn prompts(ui: &mut Ui, rect: Rect, device: Device, confirm: &str, back: &str, turn: &str) {
    let chips: [&[Piece]; 3] = match device {
        Device::Touch => return,
        Device::Keyboard => {
            [&[Piece::Key("PgUp"), Piece::Key("PgDn")], &[Piece::Key("Enter")], &[Piece::Key("Esc")]]
        }
        Device::Pad => {
            [&[Piece::Button("LB"), Piece::Button("RB")], &[Piece::Button("A")], &[Piece::Button("B")]]
        }
    };
    let mut pieces = Vec::new();
    let style = BODY.right().color(fade(INK, 0.9));
    for (chips, words) in chips.into_iter().zip([turn, confirm, back]).filter(|it| !it.1.is_empty()) {
        pieces.extend([&[Piece::Text("      ")], chips, &[Piece::Text(" "), Piece::Text(words)]].concat());
    }
    if style.prompt_width(&pieces) <= rect.w {
        ui.canvas.prompt(&pieces, vec2(rect.right(), rect.center().y), style);
    }
}
