//! Reads a `.world`: a list of maps, and patterns for the names of more.

use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde::Deserialize;

use super::super::{in_file, parse_json};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Listed>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
struct Listed {
    #[serde(rename = "fileName")]
    file: PathBuf,
}

#[derive(Deserialize)]
struct Pattern {
    /// Its two groups are the map's column and row.
    regexp: String,
}

/// The listed maps in their order, then those that match a pattern, row by row.
pub fn maps(path: &Path, source: &str) -> Result<Vec<PathBuf>, String> {
    let world: World = parse_json(path, source)?;
    let folder = path.with_file_name("");
    let mut files: Vec<PathBuf> = world.maps.iter().map(|map| folder.join(&map.file)).collect();
    for pattern in &world.patterns {
        let pattern =
            Regex::new(&pattern.regexp).map_err(|error| in_file(path, format!("a pattern: {error}")))?;
        let mut matching = Vec::new();
        for entry in folder.join(".").read_dir().map_err(|error| in_file(path, error))?.flatten() {
            if let Some(groups) = pattern.captures(&entry.file_name().to_string_lossy()) {
                let number = |group| groups.get(group).and_then(|found| found.as_str().parse::<i64>().ok());
                matching.push((number(2), number(1), folder.join(entry.file_name())));
            }
        }
        matching.retain(|(_, _, file)| !files.contains(file));
        matching.sort();
        files.extend(matching.into_iter().map(|(_, _, file)| file));
    }
    Ok(files)
}
