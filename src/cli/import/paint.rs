//! Lays the things of a map out on a grid of tiles.

use std::ops::Range;

use blinkstep::level::{Cell, Grid, Tile};
use glam::DVec2;

use super::choose::Choices;
use super::map::{Map, Turn};
use super::names::Meaning;

/// Rows of air over an infinite map, whose top would otherwise be a ceiling on its highest tile.
const HEADROOM: f64 = 4.0;
/// Shapes that cover one another could take any time to paint.
const MOST_STEPS: usize = 50_000_000;

/// Tiles that turn into one another, each with the way that it points or the corner that it fills.
const FAMILIES: [&[(Tile, (i32, i32))]; 4] = [
    SPIKES,
    SLOPES,
    &[(Tile::BeltLeft, (-1, 0)), (Tile::BeltRight, (1, 0))],
    &[(Tile::WindLeft, (-1, 0)), (Tile::WindRight, (1, 0)), (Tile::WindUp, (0, -1))],
];
const SPIKES: &[(Tile, (i32, i32))] = &[
    (Tile::SpikesUp, (0, -1)),
    (Tile::SpikesDown, (0, 1)),
    (Tile::SpikesRight, (1, 0)),
    (Tile::SpikesLeft, (-1, 0)),
];
const SLOPES: &[(Tile, (i32, i32))] = &[
    (Tile::SlopeRight, (1, 1)),
    (Tile::SlopeLeft, (-1, 1)),
    (Tile::CeilingRight, (1, -1)),
    (Tile::CeilingLeft, (-1, -1)),
];

pub struct Painted {
    pub grid: Grid,
    /// Things that lie off the map.
    pub outside: usize,
    /// Starts after the first.
    pub extra_starts: usize,
    /// Single things whose tile another had taken.
    pub crowded: usize,
}

/// One thing to paint, measured in tiles.
struct Thing {
    meaning: Meaning,
    turn: Turn,
    low: DVec2,
    high: DVec2,
    /// Empty for a tile of a layer.
    outline: Vec<DVec2>,
}

/// However large it is drawn, it takes one tile.
fn is_single(meaning: Meaning) -> bool {
    use Tile::*;
    matches!(
        meaning,
        Meaning::Tile(Start | Exit | Checkpoint | Gem | Walker | Bat | Crystal | Spark | Drone | Key | Sign)
    )
}

fn things<'a>(
    map: &'a Map,
    choices: &'a Choices,
    cell: DVec2,
    origin: DVec2,
) -> impl Iterator<Item = Thing> + 'a {
    let all = map.layers.iter().zip(&choices.kinds).flat_map(move |(layer, kinds)| {
        let place = move |pixel: DVec2| (pixel + layer.offset) / cell - origin;
        let tiles = layer.tiles.iter().map(move |tile| Thing {
            meaning: kinds[usize::from(tile.kind)].meaning,
            turn: tile.turn,
            low: place(tile.at.as_dvec2() * layer.cell),
            high: place((tile.at.as_dvec2() + 1.0) * layer.cell),
            outline: Vec::new(),
        });
        let objects = layer.objects.iter().map(move |object| {
            let outline: Vec<DVec2> = object.outline.iter().copied().map(place).collect();
            Thing {
                meaning: kinds[usize::from(object.kind)].meaning,
                turn: object.turn,
                low: outline.iter().copied().fold(DVec2::INFINITY, DVec2::min),
                high: outline.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max),
                outline,
            }
        });
        tiles.chain(objects)
    });
    all.filter(|thing| thing.meaning != Meaning::Nothing && thing.low.is_finite() && thing.high.is_finite())
}

/// The tiles whose middles lie between two lines, or else the one that holds the middle of the two.
fn span(low: f64, high: f64) -> Range<f64> {
    let middle = ((low + high) / 2.0).floor();
    if low.round() < high.round() { low.round()..high.round() } else { middle..middle + 1.0 }
}

fn clipped(span: Range<f64>, size: i32) -> Range<i32> {
    (span.start as i32).max(0)..(span.end as i32).min(size)
}

fn turned(tile: Tile, turn: Turn) -> Tile {
    let in_family = |family: &[(Tile, (i32, i32))]| {
        let &(_, way) = family.iter().find(|(member, _)| *member == tile)?;
        family.iter().find(|(_, other)| *other == turn.apply(way)).map(|&(member, _)| member)
    };
    FAMILIES.into_iter().find_map(in_family).unwrap_or(tile)
}

/// Where the inside of an outline starts and ends, by turns, along the line at `y`.
fn crossings(outline: &[DVec2], y: f64) -> Vec<f64> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossing = edges.filter(|(from, to)| (from.y < y) != (to.y < y));
    let mut found: Vec<f64> =
        crossing.map(|(from, to)| from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x)).collect();
    found.sort_by(f64::total_cmp);
    found
}

struct Painter {
    painted: Painted,
    /// Spikes and slopes that take their direction from the finished ground.
    undirected: Vec<(Cell, Tile)>,
    has_start: bool,
    steps: usize,
}

impl Painter {
    fn fill(&mut self, thing: &Thing) -> Result<(), String> {
        let (tile, is_undirected) = match thing.meaning {
            Meaning::Tile(tile) => (turned(tile, thing.turn), false),
            Meaning::Spikes => (turned(Tile::SpikesUp, thing.turn), thing.turn == Turn::default()),
            _ => (Tile::SlopeRight, true),
        };
        let grid = &mut self.painted.grid;
        let mut is_inside = false;
        for y in clipped(span(thing.low.y, thing.high.y), grid.height()) {
            let mut edges = crossings(&thing.outline, f64::from(y) + 0.5);
            if edges.is_empty() {
                edges = vec![thing.low.x, thing.high.x];
            }
            self.steps += thing.outline.len();
            for pair in edges.chunks_exact(2) {
                for x in clipped(span(pair[0], pair[1]), grid.width()) {
                    grid.set(x, y, tile);
                    is_inside = true;
                    self.steps += 1;
                    if is_undirected {
                        self.undirected.push((Cell::new(x, y), tile));
                    }
                }
            }
            if self.steps > MOST_STEPS {
                return Err("its shapes are over the limit of 50 million tiles in all".into());
            }
        }
        self.painted.outside += usize::from(!is_inside);
        Ok(())
    }

    fn direct(&mut self) {
        let grid = &mut self.painted.grid;
        for (cell, tile) in self.undirected.drain(..) {
            let is_solid = |x, y| grid.at(cell.shifted(x, y)).is_solid();
            let found = if tile == Tile::SpikesUp {
                let below = cell.shifted(0, 1);
                let stands = grid.at(below) != Tile::Air || below.y == grid.height();
                let is_row = |x| grid.at(cell.shifted(x, 0)) == Tile::SpikesUp;
                let is_column = grid.at(below).spikes().is_some() && !is_row(-1) && !is_row(1);
                SPIKES.iter().find(|(_, (x, y))| is_solid(-x, -y) || (*y < 0 && stands && !is_column))
            } else {
                let fits = |(x, y): (i32, i32)| i32::from(is_solid(x, 0)) + i32::from(is_solid(0, y));
                SLOPES.iter().rev().max_by_key(|(_, (x, y))| fits((*x, *y)) - fits((-x, -y)))
            };
            if let Some(&(directed, _)) = found.filter(|_| grid.at(cell) == tile) {
                grid.set(cell.x, cell.y, directed);
            }
        }
    }

    /// Puts a single thing where its feet are.
    fn place(&mut self, thing: &Thing, tile: Tile) {
        let grid = &mut self.painted.grid;
        let column = ((thing.low.x + thing.high.x) / 2.0).floor();
        let row = span(thing.low.y, thing.high.y).end - 1.0;
        let mut cell = Cell::new(column as i32, row as i32);
        // A point on the floor's own line, or feet a little sunk into it, belong to the tile above.
        let is_sunk = grid.at(cell).is_solid() || grid.at(cell).is_one_way() || cell.y == grid.height();
        if is_sunk && thing.low.y <= row + 0.25 && !thing.outline.is_empty() && cell.y > 0 {
            let above = cell.shifted(0, -1);
            if !grid.at(above).is_solid() && (thing.low.y < row || thing.high.y < row + 0.5) {
                cell = above;
            }
        }
        if !grid.contains(cell.x, cell.y) {
            self.painted.outside += 1;
        } else if tile == Tile::Start && self.has_start {
            self.painted.extra_starts += 1;
        } else if is_single(Meaning::Tile(grid.at(cell))) {
            self.painted.crowded += 1;
        } else {
            grid.set(cell.x, cell.y, tile);
            self.has_start |= tile == Tile::Start;
        }
    }
}

/// The top left corner and the size of the level, in tiles.
fn bounds(map: &Map, choices: &Choices, cell: DVec2) -> (DVec2, DVec2) {
    if let Some(size) = map.size {
        return (DVec2::ZERO, (size / cell).ceil());
    }
    let mut low = DVec2::INFINITY;
    let mut high = DVec2::NEG_INFINITY;
    for thing in things(map, choices, cell, DVec2::ZERO) {
        let columns = span(thing.low.x, thing.high.x);
        let rows = span(thing.low.y, thing.high.y);
        low = low.min(DVec2::new(columns.start, rows.start - HEADROOM));
        high = high.max(DVec2::new(columns.end, rows.end));
    }
    if low.is_finite() { (low, high - low) } else { (DVec2::ZERO, DVec2::ONE) }
}

pub fn paint(map: &Map, choices: &Choices) -> Result<Painted, String> {
    let ground = map
        .layers
        .iter()
        .zip(&choices.collides)
        .filter(|(layer, collides)| **collides && !layer.tiles.is_empty());
    let cell = ground.map(|(layer, _)| layer.cell).reduce(DVec2::min).unwrap_or(map.cell);
    if cell.min_element() <= 0.0 {
        return Err("its tiles have no size".into());
    }
    let (origin, size) = bounds(map, choices, cell);
    let grid = Grid::new((size.x as usize).max(1), (size.y as usize).max(1))?;
    let painted = Painted { grid, outside: 0, extra_starts: 0, crowded: 0 };
    let mut painter = Painter { painted, undirected: Vec::new(), has_start: false, steps: 0 };
    let things = || things(map, choices, cell, origin);
    // Ground goes first, so that a mask on a higher layer does not hide the spikes that it also covers.
    let is_stone = |thing: &Thing| thing.meaning == Meaning::Tile(Tile::Stone);
    let others = things().filter(|thing| !is_stone(thing) && !is_single(thing.meaning));
    for thing in things().filter(is_stone).chain(others) {
        painter.fill(&thing)?;
    }
    painter.direct();
    let mut singles: Vec<Thing> = things().filter(|thing| is_single(thing.meaning)).collect();
    singles.sort_by_key(|thing| !matches!(thing.meaning, Meaning::Tile(Tile::Start | Tile::Exit)));
    for thing in &singles {
        if let Meaning::Tile(tile) = thing.meaning {
            painter.place(thing, tile);
        }
    }
    Ok(painter.painted)
}
