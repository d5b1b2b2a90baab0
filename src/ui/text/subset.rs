//! Part of the build script: copies the outlines that the game needs out of Inter, so that the binary carries a few
//! tens of kilobytes and no font reader. `face.rs` reads the result.

use std::path::Path;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable};
use ttf_parser::opentype_layout::{LayoutTable, Lookup};
use ttf_parser::{Face, GlyphId, OutlineBuilder, Tag};

const SYMBOLS: &str = "–—‘’“”•…‹›€←↑→↓↖↗↘↙−≈≤≥∞✓✗★▲▶▼◀◆●○■□⌫";
/// Weight and optical size of the regular and the bold.
const CUTS: [(f32, f32); 2] = [(450.0, 14.0), (700.0, 18.0)];
/// A one-storey a, round quotes, and an l and an I that cannot be taken for each other or for `|`.
const STYLE: [&[u8; 4]; 4] = [b"cv11", b"ss03", b"cv05", b"cv08"];
const EM: f32 = 512.0;

/// Writes four files, since like bytes compress best together.
///
/// `glyphs` is little-endian 16-bit words: for each character in order, the character, its advance and its count of
/// points; first all the regular ones, then the bold. `kinds` has a byte for each point, and `steps` its x and y as
/// [`Pen::point`] writes them. `kerning` is a signed byte for each pair of printable ASCII characters.
pub fn write(folder: &Path) -> std::io::Result<()> {
    let font = Face::parse(damascene_fonts_inter::INTER_VARIABLE, 0).expect("Inter is a font");
    let scale = EM / f32::from(font.units_per_em());
    let cuts = CUTS.map(|(weight, size)| {
        let mut cut = font.clone();
        cut.set_variation(Tag::from_bytes(b"wght"), weight);
        cut.set_variation(Tag::from_bytes(b"opsz"), size);
        cut
    });
    let mut letters: Vec<char> = (' '..='~').chain('\u{a0}'..='\u{17f}').chain(SYMBOLS.chars()).collect();
    letters.sort_unstable();
    let (mut glyphs, mut pen) =
        (Vec::new(), Pen { scale, at: [0; 2], last: ([0; 2], 0), kinds: Vec::new(), steps: Vec::new() });
    for cut in &cuts {
        for (letter, id) in letters.iter().filter_map(|&letter| Some((letter, styled(&font, letter)?))) {
            let before = pen.kinds.len();
            pen.at = [0; 2];
            cut.outline_glyph(id, &mut pen);
            let advance = f32::from(cut.glyph_hor_advance(id).unwrap_or(0)) * scale;
            let words = [letter as u16, advance.round() as u16, (pen.kinds.len() - before) as u16];
            glyphs.extend(words.into_iter().flat_map(u16::to_le_bytes));
        }
    }
    for (name, bytes) in [("glyphs", glyphs), ("kinds", pen.kinds), ("steps", pen.steps)] {
        std::fs::write(folder.join(name), bytes)?;
    }

    let ascii: Vec<GlyphId> =
        (' '..='~').map(|letter| styled(&font, letter).expect("Inter has ASCII")).collect();
    let kerns: Vec<Vec<PositioningSubtable>> =
        lookups(font.tables().gpos, b"kern").map(|lookup| lookup.subtables.into_iter().collect()).collect();
    let mut kerning = Vec::new();
    for (&left, &right) in ascii.iter().flat_map(|left| ascii.iter().map(move |right| (left, right))) {
        let sum: i16 =
            kerns.iter().filter_map(|tables| tables.iter().find_map(|table| kern(table, left, right))).sum();
        kerning.push((f32::from(sum) * scale).round() as i8 as u8);
    }
    std::fs::write(folder.join("kerning"), kerning)
}

fn lookups<'a>(table: Option<LayoutTable<'a>>, feature: &[u8; 4]) -> impl Iterator<Item = Lookup<'a>> {
    let table = table.expect("Inter has layout tables");
    let feature = table.features.into_iter().find(|found| found.tag == Tag::from_bytes(feature));
    let indices = feature.expect("Inter has this feature").lookup_indices;
    indices.into_iter().filter_map(move |index| table.lookups.get(index))
}

/// A character's glyph in the game's style. Digits are all as wide, so that a timer stands still.
fn styled(font: &Face, letter: char) -> Option<GlyphId> {
    let features = STYLE.into_iter().chain(letter.is_ascii_digit().then_some(b"tnum"));
    let lookups = features.flat_map(|feature| lookups(font.tables().gsub, feature));
    Some(lookups.fold(font.glyph_index(letter)?, |id, lookup| {
        lookup.subtables.into_iter().find_map(|table| substitute(table, id)).unwrap_or(id)
    }))
}

fn substitute(table: SubstitutionSubtable, id: GlyphId) -> Option<GlyphId> {
    let SubstitutionSubtable::Single(single) = table else { return None };
    let index = single.coverage().get(id)?;
    match single {
        SingleSubstitution::Format1 { delta, .. } => Some(GlyphId(id.0.wrapping_add_signed(delta))),
        SingleSubstitution::Format2 { substitutes, .. } => substitutes.get(index),
    }
}

fn kern(table: &PositioningSubtable, left: GlyphId, right: GlyphId) -> Option<i16> {
    let PositioningSubtable::Pair(pairs) = table else { return None };
    let index = pairs.coverage().get(left)?;
    let (first, _) = match pairs {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(left), classes.1.get(right)))?
        }
    };
    Some(first.x_advance)
}

/// Writes points as steps, so that an accented letter repeats its base letter's bytes and compresses to little.
struct Pen {
    scale: f32,
    at: [i16; 2],
    /// The latest step, and where in `steps` it starts.
    last: ([i16; 2], usize),
    kinds: Vec<u8>,
    steps: Vec<u8>,
}

impl Pen {
    /// `kind` is 0 to start a contour, 1 for a point on it, 2 for a curve's control point. A step is one
    /// signed byte, or -128 and then two.
    fn point(&mut self, kind: u8, x: f32, y: f32) {
        let to = [x, y].map(|value| (value * self.scale).round() as i16);
        self.kinds.push(kind);
        self.last = ([to[0] - self.at[0], to[1] - self.at[1]], self.steps.len());
        for step in self.last.0 {
            match step {
                -127..=127 => self.steps.push(step as u8),
                _ => self.steps.extend([128, step as u8, (step >> 8) as u8]),
            }
        }
        self.at = to;
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.point(0, x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.point(1, x, y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        // A point halfway between two control points goes without saying, which saves a third of the bytes.
        if let [.., 2, 1] = self.kinds[..] {
            let ahead = [control_x, control_y].map(|value| (value * self.scale).round() as i16);
            let (step, length) = self.last;
            let halfway = (0..2).all(|axis| (ahead[axis] - self.at[axis] - step[axis]).abs() <= 1);
            if halfway {
                self.kinds.pop();
                self.steps.truncate(length);
                self.at = [self.at[0] - step[0], self.at[1] - step[1]];
            }
        }
        self.point(2, control_x, control_y);
        self.point(1, x, y);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("TrueType outlines have no cubic curves");
    }

    /// The reader has already drawn the line back to the start.
    fn close(&mut self) {}
}
