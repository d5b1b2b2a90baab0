//! The pieces of a course. Each is a level that can also be played alone.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::level::{Grid, Level, Tile};
use crate::sim::Fx;

/// Rows in every chunk.
pub const HEIGHT: i32 = 23;
/// The top row of the ground at a join.
pub const FLOOR: i32 = 17;
/// Columns of bare, flat stone at each end of a chunk.
pub const JOIN: i32 = 4;

#[derive(Debug)]
pub struct Chunk {
    pub level: Level,
    /// It occurs only where the runner's speed stays within its `run_speed` and `runner_top_speed`.
    pub speeds: RangeInclusive<Fx>,
}

pub struct Chunks {
    /// Opens every course.
    pub start: Chunk,
    /// Stands between two districts.
    pub gate: Chunk,
    /// Those that a seed picks from, in order of file name.
    pub pool: Vec<Chunk>,
}

impl Chunks {
    pub fn built_in() -> &'static Self {
        static CHUNKS: LazyLock<Chunks> = LazyLock::new(|| {
            static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/runner");
            let levels = FILES.files().filter_map(|file| Some(Level::read(file.contents_utf8()?).0));
            let mut pool: Vec<Chunk> = levels.map(Chunk::new).collect();
            let mut take = |name| {
                pool.remove(pool.iter().position(|it| it.level.name == name).expect("the chunks are tested"))
            };
            Chunks { start: take("Start"), gate: take("Gate"), pool }
        });
        &CHUNKS
    }

    pub fn all(&self) -> impl Iterator<Item = &Chunk> {
        [&self.start, &self.gate].into_iter().chain(&self.pool)
    }
}

impl Chunk {
    fn new(level: Level) -> Self {
        let physics = level.tuning().physics();
        Self { level, speeds: physics.run_speed..=physics.runner_top_speed }
    }

    pub fn width(&self) -> i32 {
        self.level.grid.width()
    }

    /// Copies it into `grid` from `column` on, as far as it fits, without its own start and exit.
    pub fn stamp(&self, grid: &mut Grid, column: i32) {
        for (row, y) in self.level.grid.rows().zip(0..) {
            for (&tile, x) in row.iter().zip(column..) {
                grid.set(x, y, if matches!(tile, Tile::Start | Tile::Exit) { Tile::Air } else { tile });
            }
        }
    }
}

/// A stretch of the ground that chunks meet on.
pub fn flat(width: i32) -> Grid {
    let mut grid = Grid::new(width as usize, HEIGHT as usize).unwrap_or_default();
    (FLOOR..HEIGHT).for_each(|y| (0..width).for_each(|x| grid.set(x, y, Tile::Stone)));
    grid
}
