//! A theme's music as text: a key, and parts that each loop their own bars.

use super::recipe::{self, Layer};
use crate::text::{self, Line, Problem, Problems};

const MOST_PARTS: usize = 8;
const MOST_BARS: usize = 256;
const MOST_STEPS: usize = 32;
const MOST_IN_CHORD: usize = 6;

/// Semitones from C. The upper roots lie below it, so that every key keeps effects in much the same register.
const ROOTS: [(&str, i32); 12] = [
    ("c", 0),
    ("db", 1),
    ("d", 2),
    ("eb", 3),
    ("e", 4),
    ("f", 5),
    ("gb", 6),
    ("g", -5),
    ("ab", -4),
    ("a", -3),
    ("bb", -2),
    ("b", -1),
];
/// Each scale is the major scale begun on another of its notes.
const MODES: [(&str, i32); 6] =
    [("major", 0), ("dorian", 1), ("phrygian", 2), ("lydian", 3), ("mixolydian", 4), ("minor", 5)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    root: i32,
    mode: i32,
}

impl Key {
    /// The pitch `steps` notes of the scale above the root near middle C.
    pub fn hertz(self, steps: i32) -> f32 {
        let major =
            |steps: i32| [0, 2, 4, 5, 7, 9, 11][steps.rem_euclid(7) as usize] + 12 * steps.div_euclid(7);
        let above_c = self.root + major(self.mode + steps) - major(self.mode);
        440.0 * ((above_c - 9) as f32 / 12.0).exp2()
    }
}

/// Times are in bars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start: f64,
    pub length: f64,
    /// Notes of the scale above the root.
    pub steps: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Part {
    pub layers: Vec<Layer>,
    /// In order of start.
    pub notes: Vec<Note>,
    pub bars: usize,
    /// How many of the last notes a `-` lengthens.
    sounding: usize,
}

#[derive(Clone, Debug)]
pub struct Song {
    pub(super) key: Key,
    pub(super) bar_seconds: f64,
    pub(super) parts: Vec<Part>,
}

impl Song {
    pub fn parse(source: &str) -> Result<Self, Problems> {
        let source = &text::cleaned(source);
        let mut song = Self { key: Key::default(), bar_seconds: 3.0, parts: Vec::new() };
        let mut problems = Problems::default();
        let mut headings = Vec::new();
        for line in text::lines(source).filter(|line| !line.content().is_empty()) {
            let content = line.content();
            let result = match (recipe::section(content), song.parts.last_mut()) {
                (Some(_), _) if headings.len() == MOST_PARTS => {
                    Err(line.error(content, format!("a song has at most {MOST_PARTS} parts")))
                }
                (Some(_), _) => {
                    headings.push(line);
                    song.parts.push(Part::default());
                    Ok(())
                }
                (None, None) => song.read_setting(line),
                (None, Some(part)) if content.contains('|') => part.read_bars(line),
                (None, Some(part)) => recipe::add_layer(line, &mut part.layers),
            };
            result.unwrap_or_else(|problem| problems.push(problem));
            if problems.is_full() {
                break;
            }
        }
        let unfinished = |part: &Part| part.layers.is_empty() || part.notes.is_empty();
        if let Some(index) = song.parts.iter().position(unfinished).filter(|_| problems.is_empty()) {
            let message = "a part needs a layer, such as `sine decay=1`, and bars, such as `| 1 3 5 - |`";
            problems.push(headings[index].error(headings[index].content(), message));
        }
        problems.or(song)
    }

    fn read_setting(&mut self, line: Line) -> Result<(), Problem> {
        let (name, value) = text::entry(line.content()).ok_or_else(|| {
            line.error(line.content(), "write a setting such as `key = D`, or a part such as [bass]")
        })?;
        match name.to_ascii_lowercase().as_str() {
            "key" => self.key.root = recipe::choice(line, "key", value, &ROOTS)?,
            "scale" => self.key.mode = recipe::choice(line, "scale", value, &MODES)?,
            "bar" => self.bar_seconds = recipe::number_in(line, "bar", value, &(1.0..=16.0))?.into(),
            _ => return Err(line.error(name, text::unknown("setting", name, ["key", "scale", "bar"]))),
        }
        Ok(())
    }
}

impl Part {
    /// The words of a bar share its time equally, so a bar cannot be too long or too short.
    fn read_bars(&mut self, line: Line) -> Result<(), Problem> {
        for bar in line.content().split('|').map(str::trim).filter(|bar| !bar.is_empty()) {
            let count = bar.split_whitespace().count();
            if count > MOST_STEPS || self.bars == MOST_BARS {
                return Err(
                    line.error(bar, format!("a part has at most {MOST_BARS} bars of {MOST_STEPS} steps"))
                );
            }
            let length = 1.0 / count as f64;
            for (step, word) in bar.split_whitespace().enumerate() {
                if word == "-" {
                    self.notes.iter_mut().rev().take(self.sounding).for_each(|note| note.length += length);
                    continue;
                }
                let chord = chord(word).ok_or_else(|| {
                    let fix =
                        format!("write up to {MOST_IN_CHORD} of 1 to 7, each with ' or , for its octave");
                    line.error(word, format!("`{word}` is not a note; {fix}, or . to rest, or - to hold"))
                })?;
                let start = self.bars as f64 + step as f64 * length;
                self.sounding = chord.len();
                self.notes.extend(chord.into_iter().map(|steps| Note { start, length, steps }));
            }
            self.bars += 1;
        }
        Ok(())
    }
}

/// The notes of a word such as `5,13`; none for a rest.
fn chord(word: &str) -> Option<Vec<i32>> {
    let mut notes = Vec::new();
    for letter in word.bytes().filter(|_| word != ".") {
        match letter {
            b'1'..=b'7' if notes.len() < MOST_IN_CHORD => notes.push(i32::from(letter - b'1')),
            b'\'' => *notes.last_mut().filter(|steps| **steps < 14)? += 7,
            b',' => *notes.last_mut().filter(|steps| **steps > -8)? -= 7,
            _ => return None,
        }
    }
    Some(notes)
}
