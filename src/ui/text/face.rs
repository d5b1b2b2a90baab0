//! The typeface as `subset.rs` wrote it, and the picture of a glyph at one size.

use std::sync::LazyLock;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use macroquad::math::{Vec2, vec2};

/// Heights as shares of the size.
pub const CAP_HEIGHT: f32 = 0.7275;
const X_HEIGHT: f32 = 0.546;
const EM: f32 = 1024.0;
/// Stands in for any character that the face lacks.
const MISSING: char = '□';

pub struct Glyph {
    pub letter: char,
    /// As a share of the size.
    pub advance: f32,
    points: &'static [[u8; 4]],
}

/// Each character's regular and bold, in order of character.
static GLYPHS: LazyLock<Vec<[Glyph; 2]>> = LazyLock::new(|| {
    let mut rest: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/outlines"));
    let mut next = || {
        let (head, tail) = rest.split_at_checked(6)?;
        let [letter, advance, count] = [0, 2, 4].map(|at| u16::from_le_bytes([head[at], head[at + 1]]));
        let points;
        (points, rest) = tail.split_at(4 * usize::from(count));
        Some(Glyph {
            letter: char::from_u32(letter.into())?,
            advance: f32::from(advance) / EM,
            points: points.as_chunks().0,
        })
    };
    std::iter::from_fn(|| Some([next()?, next()?])).collect()
});

pub fn glyph(letter: char, bold: bool) -> &'static Glyph {
    let find = |letter| GLYPHS.binary_search_by_key(&letter, |cuts| cuts[0].letter);
    let index = ascii(letter).unwrap_or_else(|| find(letter).or_else(|_| find(MISSING)).unwrap_or(0));
    &GLYPHS[index][usize::from(bold)]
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
        let place = |bytes: &[u8; 4]| {
            let [first, second] = [0, 2].map(|at| i16::from_le_bytes([bytes[at], bytes[at + 1]]));
            at += vec2((first >> 2).into(), second.into()) / EM;
            (first & 3, vec2(at.x * size.x + shift, -fitted(at.y, size.y)))
        };
        let points: Vec<(i16, Vec2)> = self.points.iter().map(place).collect();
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
