//! The typeface as `subset.rs` wrote it, and the picture of a glyph at one size.

use std::sync::LazyLock;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use macroquad::math::{Vec2, vec2};

/// Heights as shares of the size.
pub const CAP_HEIGHT: f32 = 0.7275;
const X_HEIGHT: f32 = 0.546;
const EM: f32 = 512.0;
/// Stands in for any character that the face lacks.
const MISSING: char = '□';

pub struct Glyph {
    pub letter: char,
    /// As a share of the size.
    pub advance: f32,
    /// Each point's kind, and the step to it.
    points: Vec<(u8, [i16; 2])>,
}

/// In order of character: the regular ones, then as many bold.
static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(|| {
    let glyphs: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/glyphs"));
    let mut kinds = include_bytes!(concat!(env!("OUT_DIR"), "/kinds")).iter();
    let mut steps = include_bytes!(concat!(env!("OUT_DIR"), "/steps")).iter();
    let mut byte = || steps.next().copied().unwrap_or(0);
    let mut step = || match byte() {
        128 => i16::from_le_bytes([byte(), byte()]),
        small => i16::from(small as i8),
    };
    let glyph = |head: &[u8; 6]| {
        let [letter, advance, count] = [0, 2, 4].map(|at| u16::from_le_bytes([head[at], head[at + 1]]));
        Glyph {
            letter: char::from_u32(letter.into()).unwrap_or(MISSING),
            advance: f32::from(advance) / EM,
            points: kinds.by_ref().take(count.into()).map(|&kind| (kind, [step(), step()])).collect(),
        }
    };
    glyphs.as_chunks().0.iter().map(glyph).collect()
});

pub fn glyph(letter: char, bold: bool) -> &'static Glyph {
    let count = GLYPHS.len() / 2;
    let cut = &GLYPHS[usize::from(bold) * count..][..count];
    let find = |letter| cut.binary_search_by_key(&letter, |glyph| glyph.letter);
    &cut[ascii(letter).unwrap_or_else(|| find(letter).or_else(|_| find(MISSING)).unwrap_or(0))]
}

/// What to add to the advance between two characters, as a share of the size.
pub fn kerning(left: char, right: char) -> f32 {
    static PAIRS: &[u8; 95 * 95] = include_bytes!(concat!(env!("OUT_DIR"), "/kerning"));
    ascii(left).zip(ascii(right)).map_or(0.0, |(left, right)| f32::from(PAIRS[left * 95 + right] as i8) / EM)
}

fn ascii(letter: char) -> Option<usize> {
    matches!(letter, ' '..='~').then(|| letter as usize - 32)
}

/// How much of each pixel a glyph covers, with a blank border.
pub struct Picture {
    /// From the pen's place on the baseline to the top left corner.
    pub offset: Vec2,
    pub width: usize,
    pub texels: Vec<u8>,
}

impl Glyph {
    pub fn is_blank(&self) -> bool {
        self.points.is_empty()
    }

    /// The glyph at `size` pixels across and up, moved `shift` of a pixel to the right.
    pub fn picture(&self, size: Vec2, shift: f32) -> Picture {
        let mut at = Vec2::ZERO;
        let place = |&(kind, [x, y]): &(u8, [i16; 2])| {
            at += vec2(x.into(), y.into()) / EM;
            (kind, vec2(at.x * size.x + shift, -fitted(at.y, size.y)))
        };
        let points: Vec<(u8, Vec2)> = self.points.iter().map(place).collect();
        let bound = |pick: fn(Vec2, Vec2) -> Vec2| {
            points.iter().map(|point| point.1).reduce(pick).unwrap_or_default()
        };
        let offset = bound(Vec2::min).floor() - 1.0;
        let extent = bound(Vec2::max).ceil() + 1.0 - offset;
        let mut raster = Rasterizer::new(extent.x as usize, extent.y as usize);
        let (mut pen, mut control) = (point(0.0, 0.0), None);
        for (kind, to) in points {
            let to = point(to.x - offset.x, to.y - offset.y);
            match (kind, control.take()) {
                (2, earlier) => {
                    if let Some(earlier) = earlier {
                        let Point { x, y } = earlier;
                        let halfway = point((x + to.x) / 2.0, (y + to.y) / 2.0);
                        raster.draw_quad(std::mem::replace(&mut pen, halfway), earlier, halfway);
                    }
                    control = Some(to);
                    continue;
                }
                (1, Some(control)) => raster.draw_quad(pen, control, to),
                (1, None) => raster.draw_line(pen, to),
                _ => {}
            }
            pen = to;
        }
        let mut texels = Vec::with_capacity((extent.x * extent.y) as usize);
        raster.for_each_pixel(|_, covered| texels.push((covered * 255.0).round() as u8));
        Picture { offset, width: extent.x as usize, texels }
    }
}

/// A height in pixels, stretched so that small letters and capitals both end on a whole pixel: what makes small
/// text crisp.
fn fitted(height: f32, size: f32) -> f32 {
    let [small, capital] = [X_HEIGHT, CAP_HEIGHT].map(|line| (line * size + 0.1).round());
    match height {
        ..X_HEIGHT => height / X_HEIGHT * small,
        ..CAP_HEIGHT => small + (height - X_HEIGHT) / (CAP_HEIGHT - X_HEIGHT) * (capital - small),
        _ => capital + (height - CAP_HEIGHT) * size,
    }
}
