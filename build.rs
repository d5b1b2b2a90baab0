//! Cuts the typeface and the levels folder down to what the game needs, and names the embedded folders for Cargo's
//! change detection.

#[path = "src/ui/text/subset.rs"]
mod subset;

use std::path::{Path, PathBuf};
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let levels = out.join("levels");
    if levels.exists() {
        fs::remove_dir_all(&levels)?;
    }
    copy_levels("levels".as_ref(), &levels)?;
    subset::write(&out)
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
