//! A line of words with keys and buttons drawn in it.

use macroquad::math::{Rect, Vec2, vec2};

use super::look::{INK, NIGHT};
use super::{Icon, Style};
use crate::draw::canvas::{Canvas, mix};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// A key cap. `Left`, `Right`, `Up` and `Down` are drawn as arrows.
    Key(&'a str),
    /// A round button of a pad or of the touch screen.
    Button(&'a str),
}

impl Style {
    pub fn prompt_width(self, pieces: &[Piece]) -> f32 {
        pieces.iter().map(|&piece| self.piece_width(piece)).sum()
    }

    fn piece_width(self, piece: Piece) -> f32 {
        match piece {
            Piece::Text(text) => self.width(text),
            Piece::Key(label) | Piece::Button(label) => {
                let words = if arrow(label).is_some() { 0.0 } else { self.on_chip().width(label) };
                (words + self.size * 0.75).max(self.size * 1.4) + self.size * 0.2
            }
        }
    }

    fn on_chip(self) -> Self {
        Self::new(self.size * 0.8).bold().centered().color(NIGHT)
    }
}

fn arrow(label: &str) -> Option<Icon> {
    let arrows = [("Left", Icon::Left), ("Right", Icon::Right), ("Up", Icon::Up), ("Down", Icon::Down)];
    arrows.into_iter().find(|(name, _)| *name == label).map(|(_, icon)| icon)
}

impl Canvas {
    /// Placed as [`Canvas::text`] is.
    pub fn prompt(&mut self, pieces: &[Piece], at: Vec2, style: Style) {
        let mut left = at.x - style.prompt_width(pieces) * style.align;
        for &piece in pieces {
            let width = style.piece_width(piece);
            let size = style.size;
            match piece {
                Piece::Text(text) => self.text(text, vec2(left + width * style.align, at.y), style),
                Piece::Key(label) | Piece::Button(label) => {
                    let cap =
                        Rect::new(left + size * 0.1, at.y - size * 0.74, width - size * 0.2, size * 1.4);
                    let radius = if matches!(piece, Piece::Key(_)) { size * 0.28 } else { size };
                    self.rounded_rect(cap.offset(vec2(0.0, size * 0.14)), radius, mix(INK, NIGHT, 0.5));
                    self.rounded_rect(cap, radius, INK);
                    match arrow(label) {
                        Some(icon) => self.icon(icon, cap.center(), size, NIGHT),
                        None => self.text(label, cap.center(), style.on_chip()),
                    }
                }
            }
            left += width;
        }
    }
}
