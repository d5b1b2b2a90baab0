//! Picks chunks ahead of the runner and forgets those behind.
//!
//! The game is always on a finite map of one chunk and enough of its neighbours that neither end is ever seen or
//! reached. At each join it is carried into the next map. Columns here count from the runner's start.

use std::collections::VecDeque;

use super::{Chunk, Chunks, FLOOR, flat};
use crate::assets::Name;
use crate::level::{Level, ThemeName, Tile};
use crate::random::{Random, mix};
use crate::sim::fixed::{self, Fx, ONE};
use crate::sim::{Game, Mode, Rules};
use crate::tuning::{Id, Tuning};

/// Columns of a map before its chunk, which fill the widest window, and after it, which hold every enemy that wakes.
const BEHIND: i32 = 48;
const AHEAD: i32 = 80;
/// Maps start at multiples of this, the side of the squares by which enemies wake.
const ALIGN: i32 = 8;

/// Tiles a second gained in each 100 tiles.
const GAIN: f64 = 0.35;
/// A gate follows the first join after each multiple of this.
const DISTRICT: i32 = 560;
/// The districts, in the order of the campaign's chapters.
const THEMES: [ThemeName; 5] =
    [ThemeName::DUSK, ThemeName::GARDEN, ThemeName::FOUNDRY, ThemeName::HARBOUR, ThemeName::FROST];
/// How many times likelier a chunk is in the district of its own theme.
const OWN_THEME_WEIGHT: usize = 3;
/// No chunk comes again until this many others have.
const REPEAT_GAP: usize = 9;

/// The tuning for which the chunks are proven.
pub fn tuning() -> Tuning {
    preset_with(&[("runner_gain", GAIN)])
}

/// The same at one speed, for trying a chunk.
pub fn steady(speed: Fx) -> Tuning {
    preset_with(&[("runner_gain", 0.0), ("run_speed", fixed::to_f64(speed))])
}

fn preset_with(values: &[(&str, f64)]) -> Tuning {
    let settings =
        values.iter().filter_map(|(name, value)| Id::named(name)?.set(&value.to_string()).ok()).collect();
    Level { preset: Some(Name::of("runner")), settings, ..Level::default() }.tuning()
}

/// A seed that is short enough to pass on, from any number: the time, or a day counted from 1970.
pub fn short_seed(number: u64) -> u32 {
    (mix(number) % 1_000_000) as u32
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Whole tiles.
    pub distance: u32,
    pub gems: u32,
}

impl Score {
    /// What a gem is worth, in tiles.
    pub const GEM: u32 = 10;

    pub fn total(self) -> u32 {
        self.distance.saturating_add(self.gems.saturating_mul(Self::GEM))
    }
}

/// Where one district's scenery gives way to the next one's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Border {
    pub themes: [ThemeName; 2],
    /// In tiles from the map's left edge.
    pub x: f32,
}

impl Border {
    /// One theme all the way.
    pub const fn none(theme: ThemeName) -> Self {
        Self { themes: [theme; 2], x: f32::INFINITY }
    }

    pub fn theme_at(&self, x: f32) -> ThemeName {
        self.themes[usize::from(x > self.x)]
    }
}

#[derive(Clone, Copy, Debug)]
struct PlacedChunk {
    chunk: &'static Chunk,
    column: i32,
    /// Gates before it.
    district: i32,
}

impl PlacedChunk {
    fn end(&self) -> i32 {
        self.column + self.chunk.width()
    }

    fn is_gate(&self) -> bool {
        std::ptr::eq(self.chunk, &Chunks::built_in().gate)
    }
}

fn theme(district: i32) -> ThemeName {
    THEMES[district as usize % THEMES.len()]
}

#[derive(Clone, Debug)]
pub struct Generator {
    random: Random,
    /// The last few, in order. The newest reaches the end of the map.
    recent: VecDeque<PlacedChunk>,
    /// The one that the runner is in.
    here: PlacedChunk,
    /// The column at which the map starts.
    left: i32,
    /// Taken in columns that are no longer in the map.
    gems_behind: u32,
}

impl Generator {
    /// A course, and the game at its start. `tuning` is [`tuning`], with any assists.
    pub fn new(seed: u32, tuning: Tuning) -> (Self, Game) {
        let here = PlacedChunk { chunk: &Chunks::built_in().start, column: 0, district: 0 };
        let random = Random::new(mix(seed.into()));
        let recent = VecDeque::from([here]);
        let mut generator = Self { random, recent, here, left: 0, gems_behind: 0 };
        let level = generator.build_map(&Rules::new(tuning.physics()));
        (generator, Game::starting_course(level, tuning))
    }

    /// Call this after each tick. If the runner has crossed a join, it gives the game to go on with.
    pub fn follow(&mut self, game: &Game) -> Option<Game> {
        let player = &game.state.player;
        if player.x < self.next_join() || player.mode == Mode::Dead {
            return None;
        }
        self.here = *self.recent.iter().find(|placed| placed.column == self.here.end())?;
        let left = self.left;
        let next = game.carried_into(self.build_map(game.rules()), self.left - left);
        self.gems_behind += (game.state.props.gems() - next.state.props.gems()) as u32;
        Some(next)
    }

    /// The chunk that the runner is in.
    pub fn chunk(&self) -> &'static Chunk {
        self.here.chunk
    }

    /// Where in the map that chunk ends: the middle of the next one's first column.
    pub fn next_join(&self) -> Fx {
        (self.here.end() - self.left) * ONE + ONE / 2
    }

    pub fn score(&self, game: &Game) -> Score {
        let distance = (self.left + fixed::tile(game.state.player.x)).max(0) as u32;
        Score { distance, gems: self.gems_behind + game.state.props.gems() as u32 }
    }

    pub fn border(&self) -> Border {
        let gate = self.recent.iter().find(|placed| placed.is_gate() && placed.end() > self.left);
        let border = gate.and_then(|gate| {
            let barrier = gate.column + gate.chunk.level.grid.find(Tile::Barrier).next()?.x;
            let themes = [gate.district, gate.district + 1].map(theme);
            Some(Border { themes, x: (barrier - self.left) as f32 + 0.5 })
        });
        border.unwrap_or(Border::none(theme(self.here.district)))
    }

    /// The memory that it holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        self.recent.capacity() * size_of::<PlacedChunk>()
    }

    /// The map round the chunk that the runner is in.
    fn build_map(&mut self, rules: &Rules) -> Level {
        self.left = (self.here.column - BEHIND).div_euclid(ALIGN) * ALIGN;
        let right = self.here.end() + AHEAD;
        while let Some(&last) = self.recent.back().filter(|last| last.end() < right) {
            let placed = self.pick(last, rules);
            self.recent.drain(..self.recent.len().saturating_sub(REPEAT_GAP - 1));
            self.recent.push_back(placed);
        }
        let mut grid = flat(right - self.left);
        self.recent.iter().for_each(|placed| placed.chunk.stamp(&mut grid, placed.column - self.left));
        // A turret would take the map's edge for its wall, and fire along the course into view.
        let edges = [0, grid.width() - 1];
        let on_edge: Vec<_> = grid.find(Tile::Turret).filter(|cell| edges.contains(&cell.x)).collect();
        on_edge.into_iter().for_each(|cell| grid.set(cell.x, cell.y, Tile::Metal));
        grid.set(self.here.column - self.left, FLOOR - 1, Tile::Start);
        Level { theme: theme(self.here.district), runner: true, grid, ..Level::default() }
    }

    fn pick(&mut self, last: PlacedChunk, rules: &Rules) -> PlacedChunk {
        let chunks = Chunks::built_in();
        let column = last.end();
        let district = last.district + i32::from(last.is_gate());
        let pace = |column: i32| rules.pace(column.min(Game::FURTHEST) * ONE);
        let copies = |chunk: &'static Chunk| {
            let fits = [column, column + chunk.width()].iter().all(|&x| chunk.speeds.contains(&pace(x)));
            let not_recent = !self.recent.iter().any(|placed| std::ptr::eq(placed.chunk, chunk));
            let count = if chunk.level.theme == theme(district) { OWN_THEME_WEIGHT } else { 1 };
            std::iter::repeat_n(chunk, if fits && not_recent { count } else { 0 })
        };
        let weighted: Vec<&Chunk> = chunks.pool.iter().flat_map(copies).collect();
        let drawn = weighted.get(self.random.below(weighted.len())).filter(|_| column / DISTRICT <= district);
        PlacedChunk { chunk: drawn.unwrap_or(&&chunks.gate), column, district }
    }
}
