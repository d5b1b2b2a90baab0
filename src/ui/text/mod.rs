//! Text: measuring, wrapping and drawing it.

mod glyph;
mod inter;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::rc::Rc;

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::look::INK;
use crate::draw::canvas::Canvas;
use glyph::Glyph;
use inter::CAP_HEIGHT;

/// A cell of fixed-pitch text, as a share of the size.
const PITCH: f32 = 0.62;

/// How text is set: `Style::new(15.0).bold().centered()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub size: f32,
    pub color: Color,
    bold: bool,
    fixed: bool,
    /// The share of the spare width that goes on the left.
    pub(super) align: f32,
    tracking: f32,
}

impl Style {
    pub const fn new(size: f32) -> Self {
        Self { size, color: INK, bold: false, fixed: false, align: 0.0, tracking: 0.0 }
    }

    pub const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Every character as wide as any other: for rows of tiles, and an excerpt with a caret under it.
    pub const fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    pub const fn centered(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// Adds this share of the size between letters: a little more for capitals, a little less for a title.
    pub const fn tracked(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.4).round()
    }

    pub fn width(self, text: &str) -> f32 {
        self.set(text).last().map_or(0.0, |placed| placed.right)
    }

    /// The height of `text` wrapped to `width`.
    pub fn height(self, text: &str, width: f32) -> f32 {
        self.wrap(text, width).count() as f32 * self.line_height()
    }

    /// Lines no wider than `width`, broken at line ends, else between words, else anywhere.
    pub fn wrap(self, text: &str, width: f32) -> impl Iterator<Item = &str> {
        text.lines().flat_map(move |line| {
            let mut rest = Some(line);
            std::iter::from_fn(move || {
                let text = rest.take()?;
                let first = text.graphemes(true).next().map_or(0, str::len);
                let fits = self.fitting(text, width).max(first);
                if fits == text.len() {
                    return Some(text);
                }
                let (line, after) = text.split_at(last_break(text, fits).unwrap_or(fits));
                rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
                Some(line.trim_end_matches(' '))
            })
        })
    }

    /// `text`, or as much as fits in `width` with an ellipsis.
    pub fn shorten(self, text: &str, width: f32) -> Cow<'_, str> {
        if self.fitting(text, width) == text.len() {
            return text.into();
        }
        let room = width - self.width("…") - self.tracking * self.size;
        if room < 0.0 {
            "".into()
        } else {
            format!("{}…", text[..self.fitting(text, room)].trim_end()).into()
        }
    }

    /// The boundary between characters, in bytes, that is nearest to `x`.
    pub fn index_at(self, text: &str, x: f32) -> usize {
        self.set(text)
            .find(|placed| placed.left + placed.right > 2.0 * x)
            .map_or(text.len(), |placed| placed.index)
    }

    /// How many bytes fit in `width`. The slack lets text fit a box that was cut to its own width.
    fn fitting(self, text: &str, width: f32) -> usize {
        self.set(text).find(|placed| placed.right > width + 0.01).map_or(text.len(), |placed| placed.index)
    }

    fn set(self, text: &str) -> impl Iterator<Item = Placed> {
        let mut pen = 0.0;
        let mut previous: Option<Rc<Glyph>> = None;
        text.grapheme_indices(true).map(move |(index, grapheme)| {
            let glyph = Glyph::of(grapheme, self.bold);
            let before = previous.replace(glyph.clone()).filter(|_| !self.fixed);
            let left = pen + before.map_or(0.0, |before| before.kerning(&glyph)) * self.size;
            let right = left + if self.fixed { PITCH } else { glyph.advance() } * self.size;
            pen = right + self.tracking * self.size;
            Placed { index, glyph, left, right }
        })
    }
}

/// Where a line may end, apart from at spaces. Inter's scripts all have spaces, and Unicode would also break them at
/// hyphens and slashes, and so split flags and paths.
fn unspaced_breaks(text: &str) -> impl Iterator<Item = usize> {
    unicode_linebreak::linebreaks(text).map(|(at, _)| at).filter(|&at| {
        let neighbours = [text[..at].chars().next_back(), text[at..].chars().next()];
        !neighbours.into_iter().flatten().all(inter::has)
    })
}

/// The last place within the first `fits` bytes at which a line may end.
fn last_break(text: &str, fits: usize) -> Option<usize> {
    let ahead = &text[..text.ceil_char_boundary(fits + 1)];
    let space = ahead.rfind(' ').filter(|&at| at > 0);
    space.max(unspaced_breaks(ahead).filter(|&at| at <= fits).last())
}

/// The parts of `text` that a line may end after, with their spaces.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(' ').flat_map(|spaced| {
        let mut start = 0;
        let ends = unspaced_breaks(spaced).chain([spaced.len()]);
        ends.map(move |end| &spaced[std::mem::replace(&mut start, end)..end]).filter(|word| !word.is_empty())
    })
}

struct Placed {
    index: usize,
    glyph: Rc<Glyph>,
    left: f32,
    right: f32,
}

impl Canvas {
    /// One line. `at` is halfway up its capitals, and at its left, centre or right as the style says.
    pub fn text(&mut self, text: &str, at: Vec2, style: Style) {
        /// Up to this many device pixels a glyph is drawn pixel for pixel. Above it, sizes share pictures.
        const EXACT: f32 = 48.0;
        /// Up to this many, a glyph has a picture for each third of a pixel that it can start at.
        const FINE: f32 = 26.0;
        /// Larger text is enlarged from this, with its edges sharpened.
        const LARGEST: f32 = 224.0;

        let pixels = style.size / self.pixel();
        if !(2.0..1e5).contains(&pixels) {
            return;
        }
        let exact = pixels <= EXACT;
        let size = if exact {
            (pixels * 2.0).round() / 2.0
        } else {
            ((pixels.log2() * 4.0).ceil() / 4.0).exp2().min(LARGEST)
        };
        let texel = if exact { self.pixel() } else { style.size / size };
        let phases = if pixels <= FINE { 3.0 } else { 1.0 };
        let indent = if style.align > 0.0 { style.align * style.width(text) } else { 0.0 };
        let origin = self.snap(at + vec2(-indent, style.size * CAP_HEIGHT / 2.0));
        for Placed { glyph, left, right, .. } in style.set(text).filter(|placed| !placed.glyph.is_blank()) {
            // In fixed pitch a wide letter is squeezed into its cell, and a narrow one is centred in it.
            let squeeze = if style.fixed { (PITCH / glyph.advance()).min(1.0) } else { 1.0 };
            let x = (left + right - glyph.advance() * squeeze * style.size) / 2.0 / texel;
            let x = if exact { (x * phases).round() / phases } else { x };
            let shift = if exact { x - x.floor() } else { 0.0 };
            let variant = u32::from(squeeze < 1.0) | ((shift * phases).round() as u32) << 1;
            let stored = self.atlas().cached([glyph.key, size.to_bits(), variant], || {
                let picture = glyph.picture(vec2(size * squeeze, size), shift);
                (picture.offset, picture.width, picture.texels)
            });
            if let Some((offset, source)) = stored {
                let corner = origin + (offset + vec2(x - shift, 0.0)) * texel;
                let rect = Rect::new(corner.x, corner.y, source.w * texel, source.h * texel);
                self.glyph(rect, source, style.color);
            }
        }
    }

    /// One line, centred in the height of `rect` and shortened to its width.
    pub fn text_in(&mut self, text: &str, rect: Rect, style: Style) {
        self.text(&style.shorten(text, rect.w), rect.point() + rect.size() * vec2(style.align, 0.5), style);
    }

    /// Wrapped lines from the top of `rect`, as many as fit in it. Gives the height used.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: Style) -> f32 {
        let mut used = 0.0;
        for line in style.wrap(text, rect.w).take((rect.h / style.line_height() + 0.01) as usize) {
            self.text(
                line,
                rect.point() + vec2(rect.w * style.align, used + style.line_height() / 2.0),
                style,
            );
            used += style.line_height();
        }
        used
    }
}
