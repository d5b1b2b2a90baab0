//! A level's text as its author typed it, and how to write an edited level back into it.

use crate::level::parse::unfenced;
use crate::level::{Cell, Context, Layout, Level, Tile};
use crate::text::{self, MARK, Problems};

#[derive(Debug)]
pub struct SourceText {
    marked: bool,
    text: String,
    layout: Layout,
    header: Vec<(&'static str, String)>,
    size: (i32, i32),
}

/// A line and its end, which the last may lack.
type Piece<'a> = (&'a str, &'a str);

fn value<'a>(header: &'a [(&str, String)], key: &str) -> Option<&'a str> {
    header.iter().find(|(other, _)| *other == key).map(|(_, value)| &**value)
}

impl SourceText {
    pub fn read(context: Context, source: &str) -> Result<(Self, Level), Problems> {
        let text = source.strip_prefix(MARK).unwrap_or(source);
        let marked = text.len() < source.len();
        // Fences are read once and for all, so that edits can go by whole lines.
        let text = &*unfenced(text);
        let (level, layout) = Level::draft(context, text)?;
        let size = (level.grid.width(), level.grid.height());
        Ok((Self { marked, text: text.into(), layout, header: level.header(), size }, level))
    }

    /// `origin` is where the first tile of this text lies in `level`.
    pub fn write(&self, context: Context, level: &Level, origin: Cell) -> String {
        // Short rows and spaces for air can stay as long as the rows that gave the map its shape do.
        let keep_rows =
            (origin.x == 0 && level.grid.width() == self.size.0).then(|| self.compose(level, origin, true));
        let reads_back =
            |text: &String| Level::draft(context, text).is_ok_and(|(read, _)| read.grid == level.grid);
        let mut text = keep_rows.filter(reads_back).unwrap_or_else(|| self.compose(level, origin, false));
        text.insert_str(0, if self.marked { MARK } else { "" });
        text
    }

    fn pieces(&self) -> Vec<Piece<'_>> {
        let mut rest = &*self.text;
        let piece = |line: text::Line| {
            let (text, after) = rest.split_at(line.text.len());
            let end;
            (end, rest) = after.split_at(if after.starts_with("\r\n") { 2 } else { after.len().min(1) });
            (text, end)
        };
        text::lines(&self.text).map(piece).collect()
    }

    fn compose(&self, level: &Level, origin: Cell, keep_rows: bool) -> String {
        let pieces = self.pieces();
        let header = level.header();
        let rows = &self.layout.rows;
        let newline = pieces.iter().map(|piece| piece.1).find(|end| !end.is_empty()).unwrap_or("\n");
        let indent: String = pieces[rows[0] - 1].0.chars().take(self.layout.indent).collect();
        let plain_row =
            |y| indent.chars().chain(level.grid.row(y).iter().map(|tile| tile.glyph())).collect::<String>();
        let is_new = |key| self.layout.keys.iter().all(|(other, _)| other != key);
        let added: Vec<_> = header.iter().filter(|(key, _)| is_new(*key)).collect();
        // New keys follow the last of the old ones; with none, they open the file.
        let added_before = self.layout.keys.last().map_or(1, |(_, line)| line + 1);

        let mut out = String::with_capacity(self.text.len());
        let mut put = |line: &str, end: &str| {
            // An empty line that ended in LF would join the CR before it, once the line between them has gone.
            let joins = line.is_empty() && end == "\n" && out.ends_with('\r');
            out.extend([
                line,
                if joins {
                    "\r"
                } else if end.is_empty() {
                    newline
                } else {
                    end
                },
            ]);
        };
        for (&(line, end), number) in pieces.iter().zip(1..) {
            if number == added_before && !added.is_empty() {
                added.iter().for_each(|(key, value)| put(&format!("{key}: {value}"), newline));
                if number == rows[0] {
                    put("", newline);
                }
            }
            if number == rows[0] {
                (0..origin.y.min(level.grid.height())).for_each(|y| put(&plain_row(y), newline));
            }
            if let Some((key, _)) = self.layout.keys.iter().find(|(_, line)| *line == number) {
                match value(&header, key) {
                    new if new == value(&self.header, key) => put(line, end),
                    Some(new) => put(&with_value(line, new), end),
                    None => {}
                }
            } else if let Ok(row) = rows.binary_search(&number) {
                match row as i32 + origin.y {
                    y if !level.grid.contains(0, y) => {}
                    y if keep_rows => put(&patched(line, &indent, level.grid.row(y)), end),
                    y => put(&plain_row(y), end),
                }
                if row + 1 == rows.len() {
                    let below = (self.size.1 + origin.y).max(0)..level.grid.height();
                    below.for_each(|y| put(&plain_row(y), newline));
                }
            } else {
                put(line, end);
            }
        }
        if pieces.last().is_some_and(|piece| piece.1.is_empty()) {
            out.truncate(out.trim_end_matches(['\r', '\n']).len());
        }
        out
    }
}

/// A line of the header with another value, and its key and spacing as they were.
fn with_value(line: &str, value: &str) -> String {
    let old = line.split_once(text::is_separator).map_or("", |(_, old)| old);
    let start = line.len() - old.trim_start().len();
    let space = if old.is_empty() { " " } else { "" };
    [&line[..start], space, value, &line[start + old.trim().len()..]].concat()
}

/// A row with only those characters replaced that no longer spell their tile.
fn patched(line: &str, indent: &str, tiles: &[Tile]) -> String {
    let (typed, trailing) = line.split_at(line.trim_end().len());
    let margin = typed.char_indices().nth(indent.chars().count()).map_or(typed.len(), |(at, _)| at);
    let mut glyphs = typed[margin..].chars();
    let needed = tiles.iter().rposition(|&tile| tile != Tile::Air).map_or(0, |last| last + 1);
    let mut row = String::from(if typed.is_empty() && needed > 0 { indent } else { &typed[..margin] });
    for (x, &tile) in tiles.iter().enumerate() {
        match glyphs.next() {
            Some(glyph) if Tile::from_glyph(glyph) == Some(tile) => row.push(glyph),
            None if x >= needed => break,
            _ => row.push(tile.glyph()),
        }
    }
    row + trailing
}
