//! Reads a level as people type it, and says where each mistake is.

use std::borrow::Cow;

use super::title::title;
use super::{Cell, Context, Grid, Level, Tile};
use crate::assets::Assets;
use crate::text::{self, Line, Problem, Problems};
use crate::tuning::Id;

/// Where each part of a level stands in its file. Line numbers count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// Each key, in lower case, and its line.
    pub keys: Vec<(String, usize)>,
    /// The line of each row of the grid.
    pub rows: Vec<usize>,
    /// Characters dropped from the start of every row.
    pub indent: usize,
}

impl Layout {
    /// An error that points at a tile of the level read from `source`.
    pub fn error(&self, source: &str, cell: Cell, message: impl Into<String>) -> Problem {
        let number = self.rows.get(cell.y as usize).copied().unwrap_or(1);
        let line = text::lines(source).nth(number - 1).unwrap_or(Line { number, text: "" });
        Problem::new(line, self.indent + cell.x as usize + 1, message.into())
    }
}

impl Level {
    /// As [`Self::parse_with`] the built-in assets.
    pub fn parse(source: &str) -> Result<Self, Problems> {
        Self::parse_with(source, &Assets::default())
    }

    pub fn parse_with(source: &str, assets: &Assets) -> Result<Self, Problems> {
        let (level, _, problems) = Self::read_with(source, assets);
        problems.or(level)
    }

    /// For a level in a recording or a share code, whose theme and music may not have come with it.
    pub fn parse_portable(source: &str) -> Result<Self, Problems> {
        let (level, _, problems) = Self::read_in(Context::lenient(&Assets::default()), source, true);
        problems.or(level)
    }

    /// As [`Self::read_with`] the built-in assets.
    pub fn read(source: &str) -> (Self, Layout, Problems) {
        Self::read_with(source, &Assets::default())
    }

    /// As much of a level as `source` holds, where it stands, and what is wrong with it. Its theme, music and preset
    /// must be among `assets`.
    pub fn read_with(source: &str, assets: &Assets) -> (Self, Layout, Problems) {
        Self::read_in(Context::strict(assets), source, true)
    }

    /// A level in the making, which may lack its start or its exit.
    pub(super) fn draft(context: Context, source: &str) -> Result<(Self, Layout), Problems> {
        let (level, layout, problems) = Self::read_in(context, source, false);
        problems.or((level, layout))
    }

    fn read_in(context: Context, source: &str, must_be_whole: bool) -> (Self, Layout, Problems) {
        let source = &*unfenced(source);
        let mut reader = Reader::default();
        let mut lines = uncommented(source);
        while !reader.problems.is_full() {
            let rows = lines.clone();
            let Some(line) = lines.next() else {
                let line = Line { number: 1, text: text::lines(source).next().map_or("", |line| line.text) };
                let message = "there is no grid; add rows of tiles with a start P and an exit E";
                reader.problems.push(Problem::new(line, 1, message.into()));
                break;
            };
            if !is_blank(line) && !reader.header_line(context, line, lines.clone()) {
                if reader.level.preset.is_none()
                    && let Err(message) = reader.level.load_preset(context.assets)
                {
                    reader.problems.push(Problem::new(line, 1, message));
                }
                if reader.grid(rows) && must_be_whole {
                    reader.check_counts(source);
                }
                break;
            }
        }
        (reader.level, reader.layout, reader.problems)
    }
}

impl Grid {
    /// Reads rows of tiles with no header: a piece of a map. Blank text gives an empty grid.
    pub fn parse(source: &str) -> Result<Self, Problems> {
        let mut reader = Reader::default();
        reader.grid(uncommented(&unfenced(source)).skip_while(|line| is_blank(*line)));
        reader.problems.or(reader.level.grid)
    }
}

/// A key above a code fence still counts, since dropping it would change how the level plays.
pub(super) fn unfenced(source: &str) -> Cow<'_, str> {
    text::unfenced(source, |line| text::entry(line).is_some_and(|(key, _)| is_key(key)))
}

fn uncommented(source: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text::lines(source).filter(|line| !line.text.trim_start().starts_with(is_comment_mark))
}

/// Whether a line is a row as the game writes one: glyphs alone, and as many as in any row beneath.
fn is_printed_row(line: Line, beneath: Option<Line>) -> bool {
    let exact = |glyph| Tile::from_glyph(glyph).is_some_and(|tile| tile.glyph() == text::plain_char(glyph));
    line.text.trim_start().chars().all(exact)
        && beneath.is_none_or(|next| next.text.chars().count() == line.text.chars().count())
}

/// Nearly every letter is a glyph, so a note among the rows would pass for one. Words made only of the first release's
/// glyphs have always been read as tiles.
fn is_note(line: Line) -> bool {
    let is_small_piece = |letter: char| {
        letter.is_lowercase() && Tile::from_glyph(letter).is_some_and(|tile| !tile.is_original())
    };
    line.text.trim_start().starts_with(char::is_alphabetic)
        && line.text.contains(is_small_piece)
        && title(line.text, false).is_some()
}

fn is_comment_mark(letter: char) -> bool {
    text::plain_char(letter) == ';'
}

fn is_blank(line: Line) -> bool {
    line.text.trim_start().is_empty()
}

/// The key and value of a line that is shaped like one of the header's.
fn header_entry(line: Line<'_>) -> Option<(&str, &str)> {
    text::entry(line.text).filter(|(key, _)| {
        let wordlike =
            key.chars().all(|letter| letter.is_alphanumeric() || " _-".contains(text::plain_char(letter)));
        wordlike && key.chars().count() > 1 && key.starts_with(char::is_alphabetic)
    })
}

fn is_key(key: &str) -> bool {
    Level::keys().any(|known| known.eq_ignore_ascii_case(&text::plain(key))) || Id::named(key).is_some()
}

/// The blank characters that a row starts with, every kind of space alike.
fn indentation(line: Line<'_>) -> impl Iterator<Item = bool> {
    line.text.chars().take_while(|letter| letter.is_whitespace()).map(|letter| letter == '\t')
}

#[derive(Default)]
struct Reader {
    level: Level,
    layout: Layout,
    problems: Problems,
}

impl Reader {
    /// Takes `line` if it is not yet the grid.
    fn header_line<'a>(
        &mut self,
        context: Context,
        line: Line,
        mut rest: impl Iterator<Item = Line<'a>> + Clone,
    ) -> bool {
        if let Some((key, value)) = header_entry(line) {
            if let Err(problem) = self.key(context, line, key, value) {
                self.problems.push(problem);
            }
            return true;
        }
        let set_apart =
            rest.clone().next().is_some_and(|next| is_blank(next) || header_entry(next).is_some());
        let plain = Line { text: &text::plain(line.text), ..line };
        let Some(title) = title(plain.text, set_apart) else { return false };
        let is_only_row = rest.clone().all(is_blank) && is_printed_row(line, None);
        if is_only_row || (!set_apart && is_printed_row(line, rest.clone().next())) {
            return false;
        }
        let has_start = |line: Line| {
            header_entry(line).is_none()
                && line.text.contains(|glyph| Tile::from_glyph(glyph) == Some(Tile::Start))
        };
        let all_tiles = title.chars().all(|glyph| Tile::from_glyph(glyph).is_some());
        if all_tiles && has_start(line) && !rest.any(has_start) {
            return false;
        }
        let message = match title.split_once(' ') {
            Some((key, value)) if is_key(key) => format!("this key has no colon; write `{key}: {value}`"),
            _ => format!(
                "this looks like a title with no key; write `name: {title}`, or start a comment with `;` \
                 (if it is a row of tiles, put a row of dots above it)"
            ),
        };
        self.problems.push(plain.error(title, message));
        true
    }

    fn key(&mut self, context: Context, line: Line, typed: &str, value: &str) -> Result<(), Problem> {
        let key = text::plain(typed).to_ascii_lowercase();
        if !is_key(&key) {
            return Err(line.error(typed, Level::unknown_key(typed)));
        }
        if let Some((_, first)) = self.layout.keys.iter().find(|(other, _)| *other == key) {
            return Err(line.error(typed, text::repeated(&key, *first)));
        }
        self.layout.keys.push((key.clone(), line.number));
        self.level.set_key_in(context, &key, value).map_err(|message| line.error(value, message))
    }

    /// Reads the rows, the first of which is not blank. False if the grid is past a limit.
    fn grid<'a>(&mut self, rows: impl Iterator<Item = Line<'a>> + Clone) -> bool {
        let Some(first) = rows.clone().next() else { return false };
        let mut indent = usize::MAX;
        let mut longest = 0;
        let mut height = 0;
        for (index, line) in rows.clone().enumerate().filter(|(_, line)| !is_blank(*line)) {
            let shared = indentation(line).zip(indentation(first)).take_while(|(this, that)| this == that);
            indent = indent.min(shared.count());
            longest = longest.max(line.text.trim_end().chars().count());
            height = index + 1;
        }
        self.layout.indent = indent;
        match Grid::new(longest - indent, height) {
            Ok(grid) => self.level.grid = grid,
            Err(message) => {
                self.problems.push(Problem::new(first, 1, message));
                return false;
            }
        }
        for (line, y) in rows.take(height).zip(0..) {
            self.layout.rows.push(line.number);
            self.row(line, y);
        }
        true
    }

    fn row(&mut self, line: Line, y: i32) {
        if is_note(line) {
            let message = "this looks like words, not tiles; start a comment with `;` (if it is a row, type it in capitals)";
            return self.problems.push(line.error(line.text.trim(), message));
        }
        let mut previous = None;
        for ((offset, glyph), x) in line.text.trim_end().char_indices().skip(self.layout.indent).zip(0..) {
            if let Some(tile) = Tile::from_glyph(glyph) {
                self.level.grid.set(x, y, tile);
            } else if self.problems.is_full() {
                // Nothing more would be shown.
            } else if let Some((key, _)) = header_entry(line).filter(|(key, _)| is_key(key)) {
                (0..x).for_each(|x| self.level.grid.set(x, y, Tile::Air));
                return self
                    .problems
                    .push(line.error(key, format!("`{key}` is a key; move it above the grid")));
            } else if previous != Some(glyph) {
                self.problems.push(line.error(&line.text[offset..], unknown_tile(glyph)));
                if is_comment_mark(glyph) {
                    return;
                }
            }
            previous = Some(glyph);
        }
    }

    /// Checks the number of starts, exits and moving things.
    fn check_counts(&mut self, source: &str) {
        let grid = &self.level.grid;
        let mut report = |cell, message: &str| self.problems.push(self.layout.error(source, cell, message));
        let mut starts = grid.find(Tile::Start);
        match starts.next() {
            None => report(Cell::default(), "there is no start; put one P in the grid"),
            Some(first) => {
                let line = self.layout.rows[first.y as usize];
                let message = format!("a second start; keep only one P (the first is on line {line})");
                starts.take(Problems::MOST).for_each(|extra| report(extra, &message));
            }
        }
        if grid.find(Tile::Exit).next().is_none() {
            report(Cell::default(), "there is no exit; put an E in the grid");
        }
        if let Some(extra) = grid.moving_things().nth(Grid::MAX_MOVING) {
            report(
                extra,
                "too many moving things; the limit is 1,024 enemies, drones, turrets and platforms in all",
            );
        }
    }
}

fn unknown_tile(glyph: char) -> String {
    let likely = match text::plain_char(glyph) {
        '\t' => return "a tab inside a row has no fixed width; use dots or spaces".into(),
        ';' => return "a comment needs a line of its own; move it above this row".into(),
        '…' => return "`…` is one character; type three dots".into(),
        '0' => Tile::Crystal,
        '=' | '_' | '–' | '—' => Tile::OneWay,
        '@' => Tile::Start,
        '$' => Tile::Gem,

        '1' | '█' => Tile::Stone,
        _ => Tile::Air,
    };
    let shown = if glyph.is_ascii_graphic() { String::new() } else { format!(" (U+{:04X})", glyph as u32) };
    format!(
        "unknown tile `{glyph}`{shown}; use a tile from the legend, such as `{}` ({})",
        likely.glyph(),
        likely.name()
    )
}
