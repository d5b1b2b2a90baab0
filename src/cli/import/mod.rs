//! `blinkstep import`: a reader makes a [`Map`], `choose` gives its things their glyphs, and `paint` lays them out.

mod choose;
mod ldtk;
mod map;
mod names;
mod paint;
mod report;
mod tiled;

use std::fmt::Display;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use blinkstep::level::{Grid, Level, Tile};
use blinkstep::text::{self, printable};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use self::choose::Mapping;
use self::map::Map;
use self::paint::Painted;
use self::report::Report;
use super::source::shown;
use super::{Answer, Outcome, counted, tell};
use crate::platform::storage::file_name;

/// Turn the maps of a Tiled or LDtk file into text levels
#[derive(clap::Args)]
pub struct Arguments {
    /// Tiled's .tmx, .tmj or .world, or LDtk's .ldtk or .ldtkl
    file: PathBuf,
    /// The folder for the levels; nothing in it is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The tile for a layer, tile, object or entity of this name, or . to leave it out; may be repeated
    #[arg(long = "map", value_name = "NAME=GLYPH")]
    mappings: Vec<Mapping>,
}

/// In all the levels of one import.
const MOST_TILES: usize = 64_000_000;
/// The most characters of a map's name that a level keeps.
const LONGEST_NAME: usize = 100;

fn in_file(path: &Path, error: impl Display) -> String {
    format!("{}: {}", shown(path), printable(&error.to_string()))
}

fn parse_json<T: DeserializeOwned>(path: &Path, source: &str) -> Result<T, String> {
    serde_json::from_str(source).map_err(|error| in_file(path, format!("{:.300}", error.to_string())))
}

struct Room {
    /// Its place in [`Rooms::worlds`].
    world: Option<usize>,
    name: String,
    painted: Painted,
}

/// The levels made so far. Each map is reduced to its grid at once, since its layers are many times as large.
struct Rooms<'a> {
    mappings: &'a [Mapping],
    worlds: Vec<String>,
    rooms: Vec<Room>,
    tiles: usize,
    report: Report,
}

impl Rooms<'_> {
    /// The maps that follow go in a sub-folder, if their world has a name.
    fn start_world(&mut self, name: Option<&str>) {
        self.worlds.extend(name.map(String::from));
    }

    fn add(&mut self, map: &Map) -> Result<(), String> {
        let choices = choose::choose(map, self.mappings);
        let painted = paint::paint(map, &choices)?;
        self.tiles += painted.grid.width() as usize * painted.grid.height() as usize;
        if self.tiles > MOST_TILES {
            return Err("the maps are over the limit of 64 million tiles in all".into());
        }
        self.report.add(map, &choices);
        self.rooms.push(Room { world: self.worlds.len().checked_sub(1), name: map.name.clone(), painted });
        Ok(())
    }

    /// Several rooms are numbered, so that the folder is a game with the same order and no two names clash.
    fn files(&self, folder: &Path) -> Vec<PathBuf> {
        let numbered = |index: usize, count: usize, name: &str| {
            let name = name.replace(char::is_whitespace, "-");
            let digits = count.to_string().len();
            file_name(&if count > 1 { format!("{:0digits$}-{name}", index + 1) } else { name })
        };
        let file = |(index, room): (usize, &Room)| {
            let world = room.world.map(|world| numbered(world, self.worlds.len(), &self.worlds[world]));
            let name = format!("{}.{}", numbered(index, self.rooms.len(), &room.name), Level::EXTENSION);
            folder.join(world.unwrap_or_default()).join(name)
        };
        self.rooms.iter().enumerate().map(file).collect()
    }
}

/// The keys that tell one kind of JSON file from another, since people also save them all as `.json`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    layers: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    worlds: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
}

fn read(path: &Path, rooms: &mut Rooms) -> Result<(), String> {
    let source = text::read(path)?;
    let other =
        || in_file(path, "this is no map; give Tiled's .tmx, .tmj or .world, or LDtk's .ldtk or .ldtkl");
    match source.trim_start().chars().next() {
        Some('<') if source.contains("<map") => tiled::read_map(path, rooms),
        Some('{') => match parse_json(path, &source)? {
            Keys { layers: Some(_), .. } => tiled::read_map(path, rooms),
            Keys { maps: Some(_), .. } | Keys { patterns: Some(_), .. } => {
                tiled::read_world(path, &source, rooms)
            }
            Keys { levels: Some(_), .. } | Keys { worlds: Some(_), .. } => {
                ldtk::read_project(path, &source, rooms)
            }
            Keys { layer_instances: Some(_), .. } => ldtk::read_level(path, &source, rooms),
            _ => Err(other()),
        },
        _ => Err(other()),
    }
}

impl Room {
    fn text(&self) -> String {
        let words =
            printable(&self.name.replace(|letter: char| letter == '_' || letter.is_whitespace(), " "));
        let name = words.trim().chars().take(LONGEST_NAME).collect();
        Level { name, grid: self.painted.grid.clone(), ..Level::default() }.to_string()
    }

    /// What was lost, and what the level needs before it plays.
    fn remarks(&self) -> Vec<String> {
        let Painted { grid, outside, extra_starts, crowded } = &self.painted;
        let mut remarks = Vec::new();
        for tile in [Tile::Start, Tile::Exit].into_iter().filter(|&tile| grid.find(tile).next().is_none()) {
            remarks.push(format!("it has no {} yet; add the glyph {}", tile.name(), tile.glyph()));
        }
        if grid.moving_things().nth(Grid::MAX_MOVING).is_some() {
            remarks.push("it has more than 1,024 moving things; remove some".into());
        }
        let losses = [
            (outside, "thing", "outside the map"),
            (extra_starts, "start", "after the first"),
            (crowded, "thing", "on a tile that another had taken"),
        ];
        for (&count, what, why) in losses.into_iter().filter(|(count, ..)| **count > 0) {
            remarks.push(format!("left out {} {why}", counted(count, what)));
        }
        remarks
    }
}

fn write_room(file: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(file.with_file_name(""))?;
    super::output::write_new(file, text)
}

pub fn run(Arguments { file, output, mappings }: &Arguments, out: &mut impl Write) -> Outcome {
    let mut rooms =
        Rooms { mappings, worlds: Vec::new(), rooms: Vec::new(), tiles: 0, report: Report::default() };
    read(file, &mut rooms)?;
    if rooms.rooms.is_empty() {
        return Err(in_file(file, "it holds no map").into());
    }
    let files = rooms.files(output);
    if let Some(taken) = files.iter().find(|file| file.symlink_metadata().is_ok()) {
        return Err(in_file(taken, "already exists, so nothing was written; choose another folder").into());
    }
    for (room, file) in rooms.rooms.iter().zip(&files) {
        write_room(file, &room.text()).map_err(|error| in_file(file, error))?;
    }
    for (room, file) in rooms.rooms.iter().zip(&files) {
        let grid = &room.painted.grid;
        writeln!(out, "Wrote {}, {} by {} tiles", shown(file), grid.width(), grid.height())?;
        room.remarks().iter().try_for_each(|remark| writeln!(out, "  {remark}"))?;
    }
    rooms.report.print(out)?;
    out.flush()?;
    rooms.report.unused(mappings).for_each(tell);
    Ok(Answer::Yes)
}
