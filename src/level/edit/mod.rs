//! A level being edited: every change can be undone, and its text keeps all that was not changed.

mod area;
mod history;
mod source_text;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use area::{Area, line};
use history::{Change, Contents, History};
use source_text::SourceText;

use super::{Cell, Context, Grid, Level, Tile};
use crate::assets::Assets;
use crate::text::Problems;

/// Edits gather in an open step until [`Self::commit`] makes them one thing to undo or [`Self::cancel`] takes them
/// back, which is also how a shape is previewed. Whatever falls outside the map is left out.
#[derive(Clone, Debug)]
pub struct Document {
    contents: Contents,
    history: History,
    assets: Assets,
}

impl Document {
    /// `text` may start with a byte-order mark, and may lack a start or an exit.
    pub fn open(text: &str) -> Result<Self, Problems> {
        Self::open_in(Context::strict(&Assets::default()), text)
    }

    /// As [`Self::open`], with the presets of `assets`. A theme or a song that they lack is kept, so that a level
    /// opens away from its game too.
    pub fn open_with(text: &str, assets: &Assets) -> Result<Self, Problems> {
        Self::open_in(Context::lenient(assets), text)
    }

    fn open_in(context: Context, text: &str) -> Result<Self, Problems> {
        let (source_text, level) = SourceText::read(context, text)?;
        let contents = Contents { level, source_text: Arc::new(source_text), origin: Cell::default() };
        Ok(Self { contents, history: History::default(), assets: context.assets.clone() })
    }

    /// What the names in its header are looked up in.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// For assets that have changed since it was opened. The level stays as it is until its header is next edited.
    pub fn set_assets(&mut self, assets: &Assets) {
        self.assets = assets.clone();
    }

    pub fn level(&self) -> &Level {
        &self.contents.level
    }

    pub fn grid(&self) -> &Grid {
        &self.contents.level.grid
    }

    /// Where the top left tile of the text that was opened now lies. Resizing moves it.
    pub fn origin(&self) -> Cell {
        self.contents.origin
    }

    /// The text that was opened, with the edits made in it.
    pub fn text(&self) -> String {
        self.contents.source_text.write(
            Context::lenient(&self.assets),
            &self.contents.level,
            self.contents.origin,
        )
    }

    /// Names the state after the last committed step. Undoing back to a state gives its number again; it is 0 as opened.
    pub fn version(&self) -> u64 {
        self.history.version()
    }

    pub fn has_open_step(&self) -> bool {
        self.history.is_open()
    }

    pub fn commit(&mut self) {
        self.history.commit();
    }

    pub fn cancel(&mut self) {
        self.history.cancel(&mut self.contents);
    }

    pub fn can_undo(&self) -> bool {
        self.version() != 0
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.contents);
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.contents);
    }

    /// A level has one start, so painting it moves it, to the area's first tile.
    pub fn paint(&mut self, area: Area, tile: Tile) {
        let Some(mut area) = area.within(self.grid()) else { return };
        if tile == Tile::Start {
            area = area.corner().into();
            for other in self.grid().find(tile).filter(|&cell| cell != area.corner()).collect::<Vec<_>>() {
                let is_indoors = self.grid().is_indoors(other.x, other.y);
                self.paint(other.into(), if is_indoors { Tile::Indoors } else { Tile::Air });
            }
        }
        for y in area.rows() {
            self.history.paint(&mut self.contents.level.grid, y, area.columns(), tile);
        }
    }

    /// Paints every like tile that is joined to `from` by its sides.
    pub fn fill(&mut self, from: Cell, tile: Tile) {
        let old = self.grid().at(from);
        if tile == Tile::Start || tile == old || !self.grid().contains(from.x, from.y) {
            return self.paint(from.into(), tile);
        }
        let grid = &mut self.contents.level.grid;
        let mut seeds = vec![from];
        while let Some(Cell { x, y }) = seeds.pop() {
            let (before, after) = grid.row(y).split_at(x as usize);
            if after[0] != old {
                continue;
            }
            let left = before.iter().rposition(|&it| it != old).map_or(0, |at| at + 1);
            let right = before.len() + history::run_length(after);
            self.history.paint(grid, y, left as i32..right as i32, tile);
            for y in [y - 1, y + 1].into_iter().filter(|&y| grid.contains(0, y)) {
                let runs = history::runs(&grid.row(y)[left..right]).filter(|run| run.1 == old);
                seeds.extend(runs.map(|(run, _)| Cell::new((left + run.start) as i32, y)));
            }
        }
    }

    pub fn copy(&self, area: Area) -> Grid {
        area.within(self.grid())
            .and_then(|area| area.cut(self.grid(), |_| Tile::Air).ok())
            .unwrap_or_default()
    }

    /// Lays `piece`, its air too, with its top left tile at `corner`.
    pub fn stamp(&mut self, corner: Cell, piece: &Grid) {
        let mut start = None;
        for (row, y) in piece.rows().zip(corner.y..) {
            for (run, mut tile) in history::runs(row) {
                let area = Area { x: corner.x + run.start as i32, y, width: run.len() as i32, height: 1 };
                if tile == Tile::Start {
                    start = start.or(area.within(self.grid()));
                    tile = Tile::Air;
                }
                self.paint(area, tile);
            }
        }
        start.into_iter().for_each(|area| self.paint(area, Tile::Start));
    }

    /// Makes the map `area`, which may reach past any side. Ground at an edge runs on into the new tiles, as it is
    /// drawn in play.
    pub fn resize(&mut self, area: Area) -> Result<(), String> {
        if area.width < 1 || area.height < 1 {
            return Err("a map needs at least one tile each way".into());
        }
        if area != Area::of(self.grid()) {
            let grid = area.cut(self.grid(), |edge| if edge.is_fixed() { edge } else { Tile::Air })?;
            let level = Level { grid, ..self.header() };
            let origin = self.contents.origin.shifted(-area.x, -area.y);
            let contents = Contents { level, origin, source_text: self.contents.source_text.clone() };
            self.history.apply(&mut self.contents, Change::Contents(Box::new(contents)));
        }
        Ok(())
    }

    /// Sets a key of the header as a file would. An empty value removes it.
    pub fn set_key(&mut self, key: &str, value: &str) -> Result<(), String> {
        let key = key.trim().to_ascii_lowercase();
        let value = value.trim();
        let old = self.header();
        let mut new = Level::default();
        for (other, value) in old.header().into_iter().filter(|(other, _)| *other != key) {
            new.set_key_in(Context::lenient(&self.assets), other, &value)?;
        }
        if !value.is_empty() {
            new.set_key_in(Context::strict(&self.assets), &key, value)?;
        }
        new.load_preset(&self.assets)?;
        // As in the text, a key that was there keeps its place.
        new.settings.sort_by_key(|it| old.settings.iter().take_while(|other| other.id() != it.id()).count());
        if new != old {
            self.history.apply(&mut self.contents, Change::Header(Box::new(new)));
        }
        Ok(())
    }

    /// Takes another text in place of this one, as an edit like any other.
    pub fn replace(&mut self, text: &str) -> Result<(), Problems> {
        let contents = Self::open_with(text, &self.assets)?.contents;
        self.history.apply(&mut self.contents, Change::Contents(Box::new(contents)));
        Ok(())
    }

    /// The level without its grid.
    fn header(&self) -> Level {
        let Level { name, author, hint, signs, needs, settings, own_preset, .. } = self.level();
        let own_preset = own_preset.clone();
        let name = name.clone();
        let author = author.clone();
        let hint = hint.clone();
        let signs = signs.clone();
        let settings = settings.clone();
        let needs = needs.clone();
        Level {
            name,
            author,
            hint,
            signs,
            needs,
            settings,
            own_preset,
            grid: Grid::default(),
            ..*self.level()
        }
    }
}
