//! The system's fonts, for what the game's own face lacks. They are listed when the first such character is met.

use std::cell::{LazyCell, RefCell};
use std::sync::Arc;

use fontdb::{Database, FaceInfo, ID};
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use macroquad::math::{Vec2, vec2};
use skrifa::instance::LocationRef;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::platform::{Outline, Picture};

/// Beginnings of the names of the interface fonts of Windows, macOS and Linux, best first. Simplified Chinese leads,
/// since its fonts have nearly every character of the others, so that one name is drawn in one font.
const PREFERRED: [&str; 12] = [
    "Segoe UI",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Nirmala UI",
    "Leelawadee UI",
    "PingFang SC",
    "Hiragino Sans",
    "Apple SD Gothic",
    "Noto Sans CJK SC",
    "Noto Sans",
    "DejaVu Sans",
];

/// One character as a reader sees it, such as a syllable of Devanagari, drawn from one of the system's fonts.
pub struct SystemGlyph {
    /// In ems.
    pub advance: f32,
    outline: Outline,
}

impl SystemGlyph {
    /// `None` if no font has it.
    pub fn find(grapheme: &str, bold: bool) -> Option<Self> {
        thread_local!(static FONTS: LazyCell<RefCell<Fonts>> = LazyCell::new(|| RefCell::new(Fonts::list())));
        FONTS.with(|fonts| fonts.borrow_mut().find(grapheme, bold))
    }

    /// At `size` pixels to the em, across and up, and moved `shift` of a pixel to the right.
    pub fn picture(&self, size: Vec2, shift: f32) -> Picture {
        self.outline.picture(|at| vec2(at.x * size.x + shift, -at.y * size.y))
    }
}

struct Fonts {
    database: Database,
    /// The order in which to try them for regular text, and for bold.
    order: [Vec<ID>; 2],
}

impl Fonts {
    fn list() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let order = [400, 700].map(|weight| {
            let mut faces: Vec<&FaceInfo> = database.faces().collect();
            faces.sort_by_cached_key(|face| (rank(face, weight), &face.post_script_name));
            faces.iter().map(|face| face.id).collect()
        });
        Self { database, order }
    }

    fn find(&mut self, grapheme: &str, bold: bool) -> Option<SystemGlyph> {
        let first = grapheme.chars().next()?;
        self.order[usize::from(bold)].iter().find_map(|&id| {
            // SAFETY: the file is mapped into memory, which is sound unless it is rewritten in place. Installers
            // replace a font with a new file.
            let (data, index) = unsafe { self.database.make_shared_face_data(id) }?;
            let font = FontRef::from_index((*data).as_ref(), index).ok()?;
            font.charmap().map(first)?;
            shape(grapheme, &font, &harfrust::Font::new(Arc::clone(&data), index)?)
        })
    }
}

/// Lower is better.
fn rank(face: &FaceInfo, weight: u16) -> impl Ord + use<> {
    let family = face.families.first().map_or("", |(name, _)| name);
    let preference = PREFERRED.iter().position(|name| family.starts_with(name));
    // This font of macOS has a placeholder for every character.
    let is_placeholder = family.contains("LastResort");
    let is_unusual = face.style != fontdb::Style::Normal || face.stretch != fontdb::Stretch::Normal;
    (is_placeholder, is_unusual, preference.unwrap_or(usize::MAX), face.weight.0.abs_diff(weight))
}

/// Joins the grapheme's characters and places its marks. Fails if the font lacks any of them.
fn shape(grapheme: &str, font: &FontRef, shaping: &harfrust::Font) -> Option<SystemGlyph> {
    let mut buffer = Buffer::new();
    buffer.push_str(grapheme);
    buffer.set_direction(Direction::LeftToRight);
    buffer.guess_segment_properties();
    harfrust::shape(&ShaperFont::new(shaping), &mut buffer, ShapeOptions::new()).ok()?;

    let em = f32::from(font.head().ok()?.units_per_em().max(1));
    let mut outline = Outline::default();
    let mut advance = 0.0;
    for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        let glyph = Some(GlyphId::new(info.glyph_id)).filter(|&glyph| glyph != GlyphId::NOTDEF)?;
        let offset = vec2(position.x_offset as f32, position.y_offset as f32) / em;
        outline.add(font, LocationRef::default(), glyph, vec2(advance, 0.0) + offset)?;
        advance += position.x_advance as f32 / em;
    }
    // A font of colour emoji has empty outlines, and another font may have real ones.
    let is_blank = outline.is_empty() && advance > 0.0;
    (!is_blank).then_some(SystemGlyph { advance, outline })
}
