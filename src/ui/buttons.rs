//! Panels, labels, and the controls that are pressed.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::look::*;
use super::{Cut, Feedback, Icon, Nav, Response, Style, Ui};
use crate::draw::canvas::{fade, mix};

/// A button's words and look. A plain `&str` converts to one.
#[derive(Clone, Copy)]
pub struct Button<'a> {
    label: &'a str,
    detail: &'a str,
    icon: Option<Icon>,
    kind: Kind,
    selected: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Primary,
    Row,
}

impl<'a> From<&'a str> for Button<'a> {
    fn from(label: &'a str) -> Self {
        Self::new(label)
    }
}

impl<'a> Button<'a> {
    pub const fn new(label: &'a str) -> Self {
        Self { label, detail: "", icon: None, kind: Kind::Plain, selected: false }
    }

    pub const fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// The one that most people want.
    pub const fn primary(self) -> Self {
        Self { kind: Kind::Primary, ..self }
    }

    /// A line of a menu or list: no face until it is lit, words on the left, and `detail` on the right.
    pub const fn row(self, detail: &'a str) -> Self {
        Self { kind: Kind::Row, detail, ..self }
    }

    pub const fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// The width that it needs at this height.
    pub fn width(self, height: f32) -> f32 {
        let style = style_for(height);
        style.bold().width(self.label) + self.icon.map_or(0.0, |_| style.size * 1.75) + height * 0.8
    }
}

impl Ui<'_> {
    /// A card that holds widgets and keeps the pointer from what lies behind. Gives the room inside it.
    pub fn panel(&mut self, rect: Rect) -> Rect {
        self.state.covered.push(rect);
        self.canvas.card(rect);
        rect.inset(PAD, PAD)
    }

    /// One line, shortened to fit.
    pub fn label(&mut self, rect: Rect, text: &str, style: Style) {
        #[cfg(test)]
        if self.place.layer == self.state.top_layer && self.is_in_view(rect) {
            self.state.words.push(style.shorten(text, rect.w).into());
        }
        if self.shows(rect) {
            self.canvas.text_in(text, rect, style);
        }
    }

    /// Wrapped text, cut from the top of `area`.
    pub fn paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        let rect = area.row(style.height(text, area.w));
        self.canvas.paragraph(text, rect, style);
    }

    /// Small capitals and a rule over a group of controls, cut from the top of `area`.
    pub fn caption(&mut self, area: &mut Rect, text: &str) {
        let mut rect = area.cut_top(DENSE_ROW);
        let text = text.to_uppercase();
        self.label(rect.column(CAPTION.width(&text)), &text, CAPTION);
        self.canvas.rect(rect.centered(rect.w, 1.0), fade(LINE, 0.7));
    }

    #[track_caller]
    pub fn button<'a>(&mut self, rect: Rect, button: impl Into<Button<'a>>) -> bool {
        let Button { label, detail, icon, kind, selected } = button.into();
        let response = self.interact(rect, label);
        if self.shows(rect) {
            let ink = self.face(rect, response, kind, selected);
            let style = style_for(rect.h).bold().color(ink);
            let icon_width = icon.map_or(0.0, |_| style.size * 1.75);
            let mut inside = match kind {
                Kind::Row => rect.inset(rect.h / 3.0, 0.0),
                _ => rect.inset(TIGHT, 0.0).centered(style.width(label) + icon_width, rect.h),
            };
            if let Some(icon) = icon {
                let left = inside.cut_left(icon_width).x;
                self.canvas.icon(
                    icon,
                    vec2(left + style.size * 0.55, rect.center().y),
                    style.size * 1.2,
                    ink,
                );
            }
            if !detail.is_empty() {
                let quiet = style_for(rect.h - GAP).right().color(mix(MUTED, NIGHT, response.lit));
                let width = quiet.width(detail).min(inside.w - style.width(label).min(inside.w / 2.0) - GAP);
                self.label(inside.cut_right(width.max(0.0)), detail, quiet);
            }
            self.label(inside, label, style);
        }
        self.sound_if(response.clicked, Feedback::Confirm)
    }

    /// `label` is its tooltip.
    #[track_caller]
    pub fn icon_button(&mut self, rect: Rect, icon: Icon, label: &str, selected: bool) -> bool {
        let response = self.interact(rect, label);
        let ink = self.face(rect, response, Kind::Plain, selected);
        self.canvas.icon(icon, rect.center(), rect.w.min(rect.h) * 0.56, ink);
        self.tooltip(label);
        self.sound_if(response.clicked, Feedback::Confirm)
    }

    /// Gives whether it changed.
    #[track_caller]
    pub fn toggle(&mut self, rect: Rect, label: &str, on: &mut bool) -> bool {
        let (response, mut inside) = self.setting(rect, label);
        let changed = response.clicked || self.sideways(response) == if *on { -1 } else { 1 };
        *on ^= changed;
        let share = self.ease((response.id, "on"), f32::from(*on));
        let height = (rect.h * 0.52).round();
        let track = inside.cut_right(height * 1.8).centered(height * 1.8, height);
        if self.shows(rect) {
            self.canvas.rounded_rect(track, height, mix(LINE, ACCENT, share));
            let knob = track.center() + vec2((share - 0.5) * (track.w - height), 0.0);
            self.canvas.circle(knob, height * 0.37, mix(MUTED, NIGHT, share));
            self.label(inside, label, style_for(rect.h));
        }
        self.sound_if(changed, Feedback::Adjust)
    }

    /// One of a few options, stepped through in a ring. Gives whether it changed.
    #[track_caller]
    pub fn choice(
        &mut self,
        rect: Rect,
        label: &str,
        options: &[impl AsRef<str>],
        chosen: &mut usize,
    ) -> bool {
        let (response, mut inside) = self.setting(rect, label);
        let style = style_for(rect.h);
        let widest = options.iter().map(|option| style.bold().width(option.as_ref())).fold(0.0, f32::max);
        let width = if label.is_empty() { inside.w } else { (widest + rect.h * 1.5).min(inside.w * 0.62) };
        let mut value = inside.cut_right(width);
        let on_left = response.held
            && self.pointer().at.x < value.x + value.w / 3.0
            && self.pointer().at.x > value.x - PAD;
        let step = if response.clicked { 1 - 2 * i32::from(on_left) } else { self.sideways(response) };
        *chosen = (*chosen as i32 + step).rem_euclid(options.len().max(1) as i32) as usize;
        for (icon, end) in
            [(Icon::Left, value.cut_left(style.size)), (Icon::Right, value.cut_right(style.size))]
        {
            self.canvas.icon(icon, end.center(), style.size, mix(MUTED, ACCENT, response.lit));
        }
        self.label(value, options.get(*chosen).map_or("", AsRef::as_ref), style.bold().centered());
        self.label(inside, label, style);
        self.sound_if(step != 0, Feedback::Adjust)
    }

    /// A strip of tabs, which the bumpers and page keys also turn. Gives whether it changed.
    #[track_caller]
    pub fn tabs(&mut self, rect: Rect, labels: &[impl AsRef<str>], chosen: &mut usize) -> bool {
        let before = *chosen;
        let count = labels.len().max(1);
        let response = self.interact(rect, labels.first().map_or("", AsRef::as_ref));
        let pointed = (((self.pointer().at.x - rect.x) / rect.w * count as f32) as usize).min(count - 1);
        let turned = i32::from(self.take(Nav::NextTab)) - i32::from(self.take(Nav::PreviousTab));
        let step = turned + self.sideways(response) + i32::from(response.clicked);
        *chosen = (*chosen as i32 + step).rem_euclid(count as i32) as usize;
        if response.clicked && response.held {
            *chosen = pointed;
        }
        self.canvas.rounded_rect(rect, RADIUS, fade(NIGHT, 0.7));
        let inside = rect.inset(3.0, 3.0);
        let width = inside.w / count as f32;
        let x = inside.x + width * self.ease((response.id, "tab"), *chosen as f32);
        let lit = if self.state.pointing { 0.0 } else { response.lit };
        self.canvas.rounded_rect(Rect { x, w: width, ..inside }, RADIUS - 2.0, mix(LINE, ACCENT, lit));
        for (index, (cell, label)) in inside.columns(count, 0.0).zip(labels).enumerate() {
            let ink = match index {
                _ if index == *chosen => mix(INK, NIGHT, lit),
                _ if index == pointed && response.hovered => INK,
                _ => MUTED,
            };
            self.label(
                cell.inset(2.0, 0.0),
                label.as_ref(),
                style_for(inside.h).bold().centered().color(ink),
            );
        }
        self.sound_if(*chosen != before, Feedback::Move)
    }

    /// As [`Self::tabs`], with a value for each tab.
    #[track_caller]
    pub fn tabs_of<T: Copy + PartialEq>(&mut self, rect: Rect, tabs: &[(T, &str)], chosen: &mut T) -> bool {
        let labels: Vec<&str> = tabs.iter().map(|tab| tab.1).collect();
        let mut index = tabs.iter().position(|tab| tab.0 == *chosen).unwrap_or(0);
        let changed = self.tabs(rect, &labels, &mut index);
        *chosen = tabs[index].0;
        changed
    }

    /// The highlight of a row that holds a label and a value, and the room for them.
    #[track_caller]
    pub fn setting(&mut self, rect: Rect, label: &str) -> (Response, Rect) {
        let response = self.interact(rect, label);
        if response.lit > 0.0 {
            self.canvas.rounded_rect(rect, RADIUS, fade(RAISED, response.lit));
            self.canvas.frame(rect, RADIUS, 1.5, fade(ACCENT, response.lit * 0.8));
        }
        (response, rect.inset(rect.h / 3.0, 0.0))
    }

    /// Takes Left and Right from a focused control, as -1 and 1.
    pub fn sideways(&mut self, response: Response) -> i32 {
        if response.focused { i32::from(self.take(Nav::Right)) - i32::from(self.take(Nav::Left)) } else { 0 }
    }

    /// Draws a button's face and gives the colour for what goes on it.
    fn face(&mut self, rect: Rect, response: Response, kind: Kind, selected: bool) -> Color {
        let (fill, ink, lit_fill) = match kind {
            _ if selected => (mix(RAISED, ACCENT, 0.3), INK, ACCENT),
            Kind::Plain => (RAISED, INK, ACCENT),
            Kind::Primary => (mix(RAISED, ACCENT, 0.42), INK, ACCENT),
            Kind::Row => (fade(ACCENT, 0.0), INK, ACCENT),
        };
        let rect = if response.held { rect.inset(1.0, 1.0) } else { rect };
        if fill.a + response.lit > 0.0 {
            self.canvas.rounded_rect(rect, RADIUS, mix(fill, lit_fill, response.lit));
        }
        if selected {
            self.canvas.frame(rect, RADIUS, 1.5, mix(ACCENT, INK, response.lit));
        }
        mix(ink, NIGHT, response.lit)
    }
}
