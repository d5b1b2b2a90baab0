//! A glyph's outline, and its picture at one size.

use ab_glyph_rasterizer::{Rasterizer, point};
use macroquad::math::{Vec2, vec2};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// How much of each pixel a glyph covers, with a blank border.
#[derive(Default)]
pub struct Picture {
    /// From the pen's place on the baseline to the top left corner.
    pub offset: Vec2,
    pub width: usize,
    pub texels: Vec<u8>,
}

/// Segments, each as the two, three or four points of a Bézier curve: in ems, with y growing up from the baseline.
#[derive(Default)]
pub struct Outline(Vec<Vec<Vec2>>);

impl Outline {
    /// Adds a glyph with its origin at `origin`. Fails if the font has no outline for it, as one of colour bitmaps.
    pub fn add(&mut self, font: &FontRef, location: LocationRef, glyph: GlyphId, origin: Vec2) -> Option<()> {
        let scale = 1.0 / f32::from(font.head().ok()?.units_per_em().max(1));
        let mut pen = Pen { segments: &mut self.0, origin, scale, start: Vec2::ZERO, at: Vec2::ZERO };
        let settings = DrawSettings::unhinted(Size::unscaled(), location);
        font.outline_glyphs().get(glyph)?.draw(settings, &mut pen).ok().map(drop)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `to_pixels` takes a point of the outline to pixels from the pen's place, with y growing down.
    pub fn picture(&self, to_pixels: impl Fn(Vec2) -> Vec2) -> Picture {
        /// Nothing larger fits in the atlas, and a damaged font must not ask for gigabytes.
        const LARGEST: f32 = 1024.0;
        let points = self.0.iter().flatten().map(|&at| to_pixels(at));
        let offset = points.clone().reduce(Vec2::min).unwrap_or_default().floor() - 1.0;
        let extent = points.reduce(Vec2::max).unwrap_or_default().ceil() + 1.0 - offset;
        if extent.max_element() > LARGEST {
            return Picture::default();
        }
        let mut raster = Rasterizer::new(extent.x as usize, extent.y as usize);
        let place = |at| {
            let at = to_pixels(at) - offset;
            point(at.x, at.y)
        };
        for segment in &self.0 {
            match segment[..] {
                [a, b] => raster.draw_line(place(a), place(b)),
                [a, b, c] => raster.draw_quad(place(a), place(b), place(c)),
                [a, b, c, d] => raster.draw_cubic(place(a), place(b), place(c), place(d)),
                _ => {}
            }
        }
        let mut texels = Vec::with_capacity(extent.element_product() as usize);
        raster.for_each_pixel(|_, covered| texels.push((covered * 255.0).round() as u8));
        Picture { offset, width: extent.x as usize, texels }
    }
}

struct Pen<'a> {
    segments: &'a mut Vec<Vec<Vec2>>,
    origin: Vec2,
    /// Ems to one of the font's units.
    scale: f32,
    /// Where the contour began, and where it has got to, in the font's units.
    start: Vec2,
    at: Vec2,
}

impl Pen<'_> {
    fn push(&mut self, controls: &[Vec2], to: Vec2) {
        let points = [&[self.at], controls, &[to]].concat();
        self.segments.push(points.into_iter().map(|at| self.origin + at * self.scale).collect());
        self.at = to;
    }
}

impl OutlinePen for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = vec2(x, y);
        self.at = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(&[], vec2(x, y));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.push(&[vec2(control_x, control_y)], vec2(x, y));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.push(&[vec2(first_x, first_y), vec2(second_x, second_y)], vec2(x, y));
    }

    fn close(&mut self) {
        self.push(&[], self.start);
    }
}
