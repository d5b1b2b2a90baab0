//! Reads LDtk's projects (`.ldtk`) and separate levels (`.ldtkl`).

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use blinkstep::level::Grid;
use blinkstep::text;
use glam::{DVec2, IVec2};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::map::{Form, Kind, Layer, Map, Object, PlacedTile, Turn, rectangle};
use super::{Rooms, in_file, parse_json};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    defs: Definitions,
    default_grid_size: Option<f64>,
    levels: Vec<Level>,
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    identifier: String,
    levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<ValueDefinition>,
    parallax_factor_x: f64,
    parallax_factor_y: f64,
}

#[derive(Deserialize)]
struct ValueDefinition {
    /// Before version 0.8, values were numbered by their order.
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tileset {
    uid: i64,
    identifier: String,
    enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EnumTag {
    enum_value_id: String,
    tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    px_wid: u32,
    px_hei: u32,
    /// From the top down. A level with a file of its own has none here.
    layer_instances: Option<Vec<LayerInstance>>,
    external_rel_path: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerInstance {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__type")]
    form: String,
    #[serde(rename = "__cWid")]
    columns: u32,
    #[serde(rename = "__cHei")]
    rows: u32,
    #[serde(rename = "__gridSize")]
    grid_size: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    int_grid_csv: Option<Vec<u32>>,
    /// What versions before 0.8 wrote in place of the list above.
    int_grid: Option<Vec<OldValue>>,
    grid_tiles: Vec<TileInstance>,
    auto_layer_tiles: Vec<IgnoredAny>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct OldValue {
    #[serde(rename = "coordId")]
    index: u32,
    /// Counted from 0.
    v: u32,
}

#[derive(Deserialize)]
struct TileInstance {
    px: [i32; 2],
    #[serde(default, rename = "t")]
    id: u32,
    #[serde(default, rename = "f")]
    flips: u8,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(default, rename = "__pivot")]
    pivot: [f64; 2],
    #[serde(default, rename = "__tags")]
    tags: Vec<String>,
    px: [f64; 2],
    width: Option<f64>,
    height: Option<f64>,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__type")]
    form: String,
    #[serde(default, rename = "__value")]
    value: Value,
}

pub fn read_project(path: &Path, source: &str, rooms: &mut Rooms) -> Result<(), String> {
    let project: Project = parse_json(path, source)?;
    let several = project.worlds.len() > 1;
    let worlds = project.worlds.iter().map(|world| (several.then_some(&*world.identifier), &world.levels));
    for (world, levels) in [(None, &project.levels)].into_iter().chain(worlds) {
        rooms.start_world(world);
        for level in levels {
            match &level.external_rel_path {
                Some(file) if level.layer_instances.is_none() => {
                    let file = path.with_file_name("").join(file);
                    add(&project, &parse_json(&file, &text::read(&file)?)?, &file, rooms)?;
                }
                _ => add(&project, level, path, rooms)?,
            }
        }
    }
    Ok(())
}

/// LDtk keeps the levels of `NAME.ldtk` in the folder `NAME`. Without that file, IntGrid values have only numbers.
pub fn read_level(path: &Path, source: &str, rooms: &mut Rooms) -> Result<(), String> {
    let whole_path = path.canonicalize().map_err(|error| in_file(path, error))?;
    let project = match whole_path.parent().map(|folder| folder.with_added_extension("ldtk")) {
        Some(file) if file.is_file() => parse_json(&file, &text::read(&file)?)?,
        _ => Project::default(),
    };
    add(&project, &parse_json(path, source)?, path, rooms)
}

fn add(project: &Project, level: &Level, path: &Path, rooms: &mut Rooms) -> Result<(), String> {
    let in_level = |error| in_file(path, format!("the level `{}`: {error}", level.identifier));
    let instances = level.layer_instances.as_deref().unwrap_or_default();
    let layers = instances.iter().rev().map(|instance| instance.layer(&project.defs));
    let layers: Vec<Layer> = layers.collect::<Result<_, _>>().map_err(in_level)?;
    let cell = layers.first().map_or(project.default_grid_size.unwrap_or(16.0), |layer| layer.cell.x);
    let size = DVec2::new(level.px_wid.into(), level.px_hei.into());
    let map = Map { name: level.identifier.clone(), cell: DVec2::splat(cell), size: Some(size), layers };
    rooms.add(&map).map_err(in_level)
}

impl LayerInstance {
    fn layer(&self, definitions: &Definitions) -> Result<Layer, String> {
        if self.grid_size == 0 {
            return Err(format!("the layer `{}` has no grid size", self.identifier));
        }
        let definition = definitions.layers.iter().find(|layer| layer.identifier == self.identifier);
        let scrolls = definition.is_some_and(|it| it.parallax_factor_x != 0.0 || it.parallax_factor_y != 0.0);
        let form = match self.form.as_str() {
            _ if scrolls => Form::Scenery,
            "IntGrid" => Form::IntGrid,
            "Tiles" => Form::Tiles,
            "Entities" => Form::Objects,
            _ => Form::Scenery,
        };
        let cell = DVec2::splat(self.grid_size.into());
        let mut layer =
            Layer::new(vec![self.identifier.clone()], form, cell, DVec2::new(self.offset_x, self.offset_y));
        if self.form == "IntGrid" {
            self.add_values(&mut layer, definition.map_or(&[], |it| &it.int_grid_values))?;
        } else if !self.auto_layer_tiles.is_empty() {
            layer.add_scenery("tiles drawn by rules")?;
        }
        self.add_tiles(&mut layer, definitions.tilesets.iter().find(|set| Some(set.uid) == self.tileset))?;
        for entity in &self.entity_instances {
            let size = DVec2::new(entity.width.unwrap_or(cell.x), entity.height.unwrap_or(cell.y));
            let outline = rectangle(DVec2::from(entity.px) - size * DVec2::from(entity.pivot), size);
            let kind = layer.number_of(entity.kind())?;
            layer.objects.push(Object { outline, kind, turn: Turn::default() });
        }
        Ok(layer)
    }

    fn add_values(&self, layer: &mut Layer, definitions: &[ValueDefinition]) -> Result<(), String> {
        let (columns, rows) = (self.columns as usize, self.rows as usize);
        Grid::within_limits(columns, rows)?;
        let values: Vec<(u32, u32)> = match (&self.int_grid_csv, &self.int_grid) {
            (Some(list), _) if list.len() != columns * rows => {
                let name = &self.identifier;
                return Err(format!(
                    "the layer `{name}` has {} values, and not {columns} by {rows}",
                    list.len()
                ));
            }
            (Some(list), _) => (0..).zip(list.iter().copied()).filter(|&(_, value)| value != 0).collect(),
            (None, old) => old.iter().flatten().map(|old| (old.index, old.v.saturating_add(1))).collect(),
        };
        let mut kinds = HashMap::new();
        for (index, value) in values {
            let kind = match kinds.get(&value) {
                Some(&kind) => kind,
                None => {
                    let found =
                        (1..).zip(definitions).find(|(place, it)| it.value.unwrap_or(*place) == value);
                    let names = found.and_then(|(_, it)| it.identifier.clone()).into_iter().collect();
                    let ids = vec![format!("{}:{value}", self.identifier), value.to_string()];
                    layer.number_of(Kind { names, ids, ..Kind::default() })?
                }
            };
            kinds.insert(value, kind);
            let at = IVec2::new((index % self.columns.max(1)) as i32, (index / self.columns.max(1)) as i32);
            layer.tiles.push(PlacedTile { at, kind, turn: Turn::default() });
        }
        Ok(())
    }

    fn add_tiles(&self, layer: &mut Layer, tileset: Option<&Tileset>) -> Result<(), String> {
        let mut tags: HashMap<u32, Vec<String>> = HashMap::new();
        for tag in tileset.filter(|_| !self.grid_tiles.is_empty()).iter().flat_map(|set| &set.enum_tags) {
            tag.tile_ids.iter().for_each(|&id| tags.entry(id).or_default().push(tag.enum_value_id.clone()));
        }
        let set_name = tileset.map_or(&self.identifier, |set| &set.identifier);
        for tile in &self.grid_tiles {
            let names = tags.get(&tile.id).cloned().unwrap_or_default();
            let kind = layer.number_of(Kind {
                names,
                ids: vec![format!("{set_name}:{}", tile.id)],
                ..Kind::default()
            })?;
            let turn =
                Turn { horizontal: tile.flips & 1 != 0, vertical: tile.flips & 2 != 0, ..Turn::default() };
            let at = (IVec2::from(tile.px).as_dvec2() / layer.cell).floor().as_ivec2();
            layer.tiles.push(PlacedTile { at, kind, turn });
        }
        Ok(())
    }
}

impl Entity {
    /// An `Item` whose field says `Key` answers to both names.
    fn kind(&self) -> Kind {
        let choices = self.field_instances.iter().filter(|field| field.form.contains("Enum"));
        let chosen = choices.filter_map(|field| field.value.as_str());
        let names = [&*self.identifier].into_iter().chain(chosen).chain(self.tags.iter().map(String::as_str));
        Kind { names: names.map(String::from).collect(), ..Kind::default() }
    }
}
