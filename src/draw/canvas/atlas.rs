//! The one texture, which holds the glyphs, and the quads that read it.

use std::collections::HashMap;
use std::ops::Range;

use macroquad::color::Color;
use macroquad::math::{FloatExt, Rect, Vec2};

use super::Canvas;
use super::mesh::{Pass, Vertex};
use super::paint::pack;
use super::shapes::corners;

/// A square of one-byte texels, filled with rows of pictures.
#[derive(Default)]
pub struct Atlas {
    texels: Vec<u8>,
    /// Where the next picture goes, and the lower edge of its row.
    next: (usize, usize),
    row_bottom: usize,
    /// The rows of texels that the GPU has not seen.
    changed: Range<usize>,
    known: HashMap<[u32; 3], Option<(Vec2, Rect)>>,
}

impl Atlas {
    pub const SIDE: usize = 1024;

    /// Stores a picture of `width` texels a row and gives its place, or `None` if the atlas is full.
    pub fn add(&mut self, width: usize, texels: &[u8]) -> Option<Rect> {
        let height = texels.len().checked_div(width)?;
        let (x, y) = if self.next.0 + width > Self::SIDE { (0, self.row_bottom) } else { self.next };
        if x + width > Self::SIDE || y + height > Self::SIDE {
            return None;
        }
        self.texels.resize(Self::SIDE * Self::SIDE, 0);
        for (row, line) in texels.chunks_exact(width).enumerate() {
            self.texels[(y + row) * Self::SIDE + x..][..width].copy_from_slice(line);
        }
        // A blank texel between pictures keeps filtering from mixing them.
        self.next = (x + width + 1, y);
        self.row_bottom = self.row_bottom.max(y + height + 1);
        let top = if self.changed.is_empty() { y } else { self.changed.start };
        self.changed = top..self.changed.end.max(y + height);
        Some(Rect::new(x as f32, y as f32, width as f32, height as f32))
    }

    /// The offset and place of the picture called `key`. `make` gives its offset, width and texels the first time.
    pub fn cached(
        &mut self,
        key: [u32; 3],
        make: impl FnOnce() -> (Vec2, usize, Vec<u8>),
    ) -> Option<(Vec2, Rect)> {
        self.known.get(&key).copied().unwrap_or_else(|| {
            let (offset, width, texels) = make();
            let stored = self.add(width, &texels).map(|place| (offset, place));
            self.known.insert(key, stored);
            stored
        })
    }

    /// Between frames, empties an atlas that is nearly full, so that the next frame's glyphs fit.
    pub(super) fn make_room(&mut self) {
        if self.row_bottom > Self::SIDE * 3 / 4 {
            *self =
                Self { texels: vec![0; Self::SIDE * Self::SIDE], changed: 0..Self::SIDE, ..Self::default() };
        }
    }

    /// The value from 0 to 1 at a place from 0 to 1, filtered as the GPU does.
    pub(super) fn sample(&self, place: Vec2) -> f32 {
        let at = (place * Self::SIDE as f32 - 0.5).clamp(Vec2::ZERO, Vec2::splat(Self::SIDE as f32 - 1.001));
        let texel = |x, y| {
            self.texels
                .get((at.y as usize + y) * Self::SIDE + at.x as usize + x)
                .map_or(0.0, |&it| f32::from(it))
        };
        let row = |y| texel(0, y).lerp(texel(1, y), at.x.fract());
        row(0).lerp(row(1), at.y.fract()) / 255.0
    }

    pub(super) fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The first changed row and the texels from there to the last, once.
    pub(super) fn take_changes(&mut self) -> Option<(usize, &[u8])> {
        let rows = std::mem::take(&mut self.changed);
        (!rows.is_empty()).then(|| (rows.start, &self.texels[rows.start * Self::SIDE..rows.end * Self::SIDE]))
    }
}

impl Canvas {
    /// Draws the picture at `source` in the atlas over `rect`. Its texels say how much of each is covered.
    ///
    /// Enlarging a picture blurs its edges, so the contrast round half coverage grows with the enlargement.
    pub fn glyph(&mut self, rect: Rect, source: Rect, color: Color) {
        let gain = (rect.w / source.w / self.pixel()).max(1.0);
        let bias = 0.5 - 0.5 * gain;
        let color = pack(color, self.opacity);
        let places = corners(rect);
        let texels = corners(source);
        let vertices = std::array::from_fn(|corner| {
            Vertex::glyph(self.place(places[corner]), texels[corner] / Atlas::SIDE as f32, gain, bias, color)
        });
        self.mesh.set_pass(Pass::Textured);
        self.mesh.quad(vertices);
    }
}
