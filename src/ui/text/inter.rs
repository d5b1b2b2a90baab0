//! The game's own face: Inter, under the SIL Open Font License.
//!
//! Its scripts need only alternate letters and kerning, which are looked up here. A whole shaping library would be a
//! tenth of the browser's download.

use std::sync::LazyLock;

use macroquad::math::{Vec2, vec2};
use skrifa::instance::{Location, Size};
use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::gsub::{SingleSubst, SubstitutionSubtables};
use skrifa::raw::tables::layout::FeatureList;
use skrifa::{FontRef, GlyphId16, MetadataProvider, Tag};

use crate::platform::{Outline, Picture};

/// Heights in ems.
pub const CAP_HEIGHT: f32 = 0.7275;
const X_HEIGHT: f32 = 0.546;

/// A one-storey a, round quotes, and an l and an I that cannot be taken for each other or for `|`.
const ALTERNATES: [&[u8; 4]; 4] = [b"cv11", b"ss03", b"cv05", b"cv08"];
/// Makes all digits equally wide, so that a timer stands still.
const TABULAR: &[u8; 4] = b"tnum";

/// The build script writes it, with the features above.
static FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Inter.ttf"));
static FONT: LazyLock<FontRef> = LazyLock::new(|| FontRef::new(FILE).expect("Inter is a font"));

pub struct InterGlyph {
    pub id: GlyphId16,
    /// In ems.
    pub advance: f32,
    outline: Outline,
}

pub fn has(letter: char) -> bool {
    FONT.charmap().map(letter).is_some()
}

impl InterGlyph {
    pub fn find(letter: char, bold: bool) -> Option<Self> {
        let mut id = GlyphId16::try_from(FONT.charmap().map(letter)?).ok()?;
        for feature in ALTERNATES.into_iter().chain(letter.is_ascii_digit().then_some(TABULAR)) {
            id = alternate(id, feature).unwrap_or(id);
        }
        let location = location(bold);
        let advance = FONT.glyph_metrics(Size::unscaled(), &location).advance_width(id.into())? / em();
        let mut outline = Outline::default();
        outline.add(&FONT, (&location).into(), id.into(), Vec2::ZERO)?;
        Some(Self { id, advance, outline })
    }

    pub fn is_blank(&self) -> bool {
        self.outline.is_empty()
    }

    /// At `size` pixels to the em, across and up, and moved `shift` of a pixel to the right.
    pub fn picture(&self, size: Vec2, shift: f32) -> Picture {
        self.outline.picture(|at| vec2(at.x * size.x + shift, -fitted(at.y, size.y)))
    }
}

/// What to add to the advance between two glyphs, in ems.
pub fn kerning(left: GlyphId16, right: GlyphId16) -> Option<f32> {
    let table = FONT.gpos().ok()?;
    let mut units = 0;
    for index in lookups(table.feature_list().ok()?, b"kern")? {
        let lookup = table.lookup_list().ok()?.lookups().get(index).ok()?;
        if let Ok(PositionSubtables::Pair(subtables)) = lookup.subtables() {
            units += subtables.iter().flatten().find_map(|pairs| kern(&pairs, left, right)).unwrap_or(0);
        }
    }
    Some(f32::from(units) / em())
}

fn kern(pairs: &PairPos, left: GlyphId16, right: GlyphId16) -> Option<i16> {
    let adjustment = match pairs {
        PairPos::Format1(pairs) => {
            let index = pairs.coverage().ok()?.get(left)?;
            *pairs.pair_sets().get(index as usize).ok()?.find_pair_value_record(right)?.value_record1()
        }
        PairPos::Format2(pairs) => {
            pairs.coverage().ok()?.get(left)?;
            let left = pairs.class_def1().ok()?.get(left);
            let right = pairs.class_def2().ok()?.get(right);
            pairs.value_record_refs(left as u16, right as u16)?[0]
        }
        // The other formats are for fonts of over 65,535 glyphs.
        _ => return None,
    };
    Some(adjustment.x_advance().unwrap_or(0))
}

/// What a feature puts in a glyph's place, if anything.
fn alternate(id: GlyphId16, feature: &[u8; 4]) -> Option<GlyphId16> {
    let table = FONT.gsub().ok()?;
    lookups(table.feature_list().ok()?, feature)?.find_map(|index| {
        let lookup = table.lookup_list().ok()?.lookups().get(index).ok()?;
        let SubstitutionSubtables::Single(subtables) = lookup.subtables().ok()? else { return None };
        subtables.iter().flatten().find_map(|single| substitute(&single, id))
    })
}

fn substitute(single: &SingleSubst, id: GlyphId16) -> Option<GlyphId16> {
    match single {
        SingleSubst::Format1(single) => {
            single.coverage().ok()?.get(id)?;
            Some(GlyphId16::new(id.to_u16().wrapping_add_signed(single.delta_glyph_id())))
        }
        SingleSubst::Format2(single) => {
            let index = single.coverage().ok()?.get(id)?;
            Some(single.substitute_glyph_ids().get(index as usize)?.get())
        }
        _ => None,
    }
}

/// The indices of a feature's lookups.
fn lookups(features: FeatureList<'static>, feature: &[u8; 4]) -> Option<impl Iterator<Item = usize> + use<>> {
    let record =
        features.feature_records().iter().find(|record| record.feature_tag() == Tag::new(feature))?;
    let indices = record.feature(features.offset_data()).ok()?.lookup_list_indices();
    Some(indices.iter().map(|index| index.get().into()))
}

fn location(bold: bool) -> Location {
    let (weight, optical_size) = if bold { (700.0, 18.0) } else { (450.0, 14.0) };
    FONT.axes().location([("wght", weight), ("opsz", optical_size)])
}

/// The font's units to an em.
fn em() -> f32 {
    FONT.head().expect("Inter has a header").units_per_em().into()
}

/// A height in pixels, stretched so that small letters and capitals both end on a whole pixel, which keeps small
/// text crisp.
fn fitted(height: f32, size: f32) -> f32 {
    let [small, capital] = [X_HEIGHT, CAP_HEIGHT].map(|line| (line * size + 0.1).round());
    match height {
        ..X_HEIGHT => height / X_HEIGHT * small,
        ..CAP_HEIGHT => small + (height - X_HEIGHT) / (CAP_HEIGHT - X_HEIGHT) * (capital - small),
        _ => capital + (height - CAP_HEIGHT) * size,
    }
}
