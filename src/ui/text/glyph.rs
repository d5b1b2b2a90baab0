//! The glyph for each character as a reader sees it: Inter's if it has one, else one of the system's, else a box.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use macroquad::math::Vec2;
use skrifa::GlyphId16;

use super::inter::{self, InterGlyph};
use crate::platform::{Picture, SystemGlyph};

const MISSING: char = '□';
/// In bytes. No script needs more for one grapheme, and a pile of marks would be slow to shape.
const LONGEST: usize = 64;

pub struct Glyph {
    /// Tells its pictures from those of other glyphs in the atlas.
    pub key: u32,
    source: Source,
}

enum Source {
    Inter(InterGlyph),
    System(SystemGlyph),
}

/// The glyphs of one weight that have been used.
struct Known {
    /// Nearly all text is ASCII, which is found without hashing.
    ascii: [Option<Rc<Glyph>>; 128],
    others: HashMap<String, Rc<Glyph>>,
}

thread_local! {
    /// Regular, then bold.
    static KNOWN: RefCell<[Known; 2]> =
        RefCell::new([(); 2].map(|()| Known { ascii: [const { None }; 128], others: HashMap::new() }));
    static KERNING: RefCell<HashMap<[GlyphId16; 2], f32>> = RefCell::default();
}

impl Glyph {
    pub fn of(grapheme: &str, bold: bool) -> Rc<Self> {
        let make = || Rc::new(Self::new(grapheme, bold));
        KNOWN.with_borrow_mut(|known| {
            let Known { ascii, others } = &mut known[usize::from(bold)];
            match *grapheme.as_bytes() {
                [byte] => ascii[usize::from(byte)].get_or_insert_with(make).clone(),
                _ => match others.get(grapheme) {
                    Some(glyph) => glyph.clone(),
                    None => others.entry(grapheme.into()).or_insert_with(make).clone(),
                },
            }
        })
    }

    fn new(grapheme: &str, bold: bool) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let inter = |letter| InterGlyph::find(letter, bold).map(Source::Inter);
        let system = || SystemGlyph::find(grapheme, bold).map(Source::System);
        let source = match grapheme.parse::<char>() {
            _ if grapheme.trim().is_empty() => inter(' '),
            _ if grapheme.len() > LONGEST || grapheme.starts_with(char::is_control) => None,
            Ok(letter) => inter(letter).or_else(system),
            Err(_) => system(),
        };
        let source = source.or_else(|| inter(MISSING)).expect("Inter has a box");
        Self { key: MADE.fetch_add(1, Ordering::Relaxed), source }
    }

    /// In ems.
    pub fn advance(&self) -> f32 {
        match &self.source {
            Source::Inter(glyph) => glyph.advance,
            Source::System(glyph) => glyph.advance,
        }
    }

    /// What to add to the advance when `next` follows, in ems.
    pub fn kerning(&self, next: &Self) -> f32 {
        let (Source::Inter(left), Source::Inter(right)) = (&self.source, &next.source) else { return 0.0 };
        let look_up = || inter::kerning(left.id, right.id).unwrap_or(0.0);
        KERNING.with_borrow_mut(|known| *known.entry([left.id, right.id]).or_insert_with(look_up))
    }

    pub fn is_blank(&self) -> bool {
        matches!(&self.source, Source::Inter(glyph) if glyph.is_blank())
    }

    /// At `size` pixels to the em, across and up, and moved `shift` of a pixel to the right.
    pub fn picture(&self, size: Vec2, shift: f32) -> Picture {
        match &self.source {
            Source::Inter(glyph) => glyph.picture(size, shift),
            Source::System(glyph) => glyph.picture(size, shift),
        }
    }
}
