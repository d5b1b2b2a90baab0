//! The lines of a level's signs.

use super::{Cell, Level, Tile};

/// What a sign shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sign {
    /// A notice board has none.
    pub speaker: Option<String>,
    pub text: String,
}

impl Sign {
    /// The header's keys for the signs' lines, which go to the signs from left to right.
    pub const KEYS: [&str; 20] = [
        "sign1", "sign2", "sign3", "sign4", "sign5", "sign6", "sign7", "sign8", "sign9", "sign10", "sign11",
        "sign12", "sign13", "sign14", "sign15", "sign16", "sign17", "sign18", "sign19", "sign20",
    ];
    /// The most characters in a line. More would hide the room.
    pub const MAX_TEXT: usize = 200;

    /// Reads `text`, or `speaker | text`. `None` if there is nothing to show.
    pub fn read(line: &str) -> Option<Self> {
        let (speaker, text) = line.split_once('|').unwrap_or(("", line));
        let speaker = Some(speaker.trim()).filter(|name| !name.is_empty()).map(String::from);
        Some(Self { speaker, text: text.trim().into() }).filter(|sign| !sign.text.is_empty())
    }
}

impl Level {
    /// The sign tiles in the order of their keys: from left to right, and downward in one column.
    pub fn sign_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.grid.find(Tile::Sign).collect();
        cells.sort_unstable();
        cells
    }

    /// The signs that have both a tile and a line, in that order.
    pub fn placed_signs(&self) -> Vec<(Cell, Sign)> {
        let lines = self.sign_cells().into_iter().zip(&self.signs);
        lines.filter_map(|(cell, line)| Some((cell, Sign::read(line)?))).collect()
    }
}
