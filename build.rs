//! Cuts the font and the levels folder down to what the game needs, and names the embedded folders for Cargo's change
//! detection.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::{fs, io};

use skera::{DEFAULT_DROP_TABLES, Plan, SubsetFlags};
use skrifa::raw::collections::IntSet;
use skrifa::{FontRef, Tag};

/// Latin with Vietnamese, Greek, Cyrillic and punctuation. Anything else is drawn from the system's fonts.
const SCRIPTS: [RangeInclusive<char>; 7] =
    [' '..='\u{17f}', 'Ơ'..='ư', 'Ș'..='ț', 'Ά'..='ώ', 'Ѐ'..='џ', 'Ạ'..='ỹ', '‐'..='›'];
const SYMBOLS: &str = "Ґґ€№←↑→↓↖↗↘↙−≈≤≥∞✓✗★▲▶▼◀◆●○■□⌫";
/// Those that src/ui/text/inter.rs looks up.
const FEATURES: [&[u8; 4]; 6] = [b"kern", b"tnum", b"cv05", b"cv08", b"cv11", b"ss03"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let levels = out.join("levels");
    if levels.exists() {
        fs::remove_dir_all(&levels)?;
    }
    copy_levels("levels".as_ref(), &levels)?;
    fs::write(out.join("Inter.ttf"), inter_subset())
}

/// An ordinary TrueType file. The whole of Inter would be a third of the browser's download.
fn inter_subset() -> Vec<u8> {
    let font = FontRef::new(damascene_fonts_inter::INTER_VARIABLE).expect("Inter is a font");
    let characters = SCRIPTS.into_iter().flatten().chain(SYMBOLS.chars()).map(u32::from).collect();
    let dropped_tables = DEFAULT_DROP_TABLES.iter().copied().collect();
    let features = FEATURES.into_iter().map(Tag::new).collect();
    let plan = Plan::new(
        &IntSet::empty(),
        &characters,
        &font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING,
        &dropped_tables,
        &IntSet::all(),
        &features,
        &IntSet::all(),
        &IntSet::all(),
    );
    skera::subset_font(&font, &plan).expect("Inter can be subset")
}

/// Of a route only the inputs are kept: the rest repeats its level and the tuning.
fn copy_levels(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_levels(&from, &to)?;
        } else if from.extension().is_some_and(|it| it == "replay") {
            let is_step =
                |line: &&str| line.starts_with(|first: char| first.is_ascii_digit() || first == '@');
            fs::write(
                to,
                fs::read_to_string(from)?.split_inclusive('\n').filter(is_step).collect::<String>(),
            )?;
        } else {
            fs::write(to, fs::read(from)?)?;
        }
    }
    Ok(())
}
