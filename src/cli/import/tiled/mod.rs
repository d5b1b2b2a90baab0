//! Reads Tiled's maps and worlds.

mod element;
mod json;
mod reader;
mod world;

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::path::Path;

use glam::{DVec2, IVec2};
use tiled::{
    ChunkData, LayerTile, LayerType, ObjectAlignment, ObjectShape, PropertyValue, TileLayer, Tileset,
};

use super::map::{Form, Kind, Layer, Map, Object, PlacedTile, Turn, rectangle};
use super::names::means_collision;
use super::{Rooms, in_file};

pub fn read_world(path: &Path, source: &str, rooms: &mut Rooms) -> Result<(), String> {
    world::maps(path, source)?.iter().try_for_each(|file| read_map(file, rooms))
}

pub fn read_map(path: &Path, rooms: &mut Rooms) -> Result<(), String> {
    let read =
        tiled::Loader::with_reader(reader::Reader).load_tmx_map(path).map_err(|error| match error {
            tiled::Error::ResourceLoadingError { path: other, err } if other == path => err.to_string(),
            tiled::Error::ResourceLoadingError { err, .. } => in_file(path, format!("it needs {err}")),
            error => in_file(path, error),
        })?;
    if read.orientation != tiled::Orientation::Orthogonal {
        let orientation = read.orientation;
        return Err(in_file(
            path,
            format!("the map is {orientation}; only an orthogonal one has a grid of squares"),
        ));
    }
    let cell = DVec2::new(read.tile_width.into(), read.tile_height.into());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut map = Map {
        name: text_property(&read.properties, &["name", "title"]).unwrap_or(&stem).into(),
        cell,
        size: (!read.infinite()).then(|| DVec2::new(read.width.into(), read.height.into()) * cell),
        layers: Vec::new(),
    };
    let top = Layer::new(Vec::new(), Form::Tiles, cell, DVec2::ZERO);
    let added = read.layers().try_for_each(|layer| add_layer(layer, &top, &mut map.layers));
    added.and_then(|()| rooms.add(&map)).map_err(|error| in_file(path, error))
}

/// The value of the first of `keys` that is there, in any letter case.
fn text_property<'a>(properties: &'a tiled::Properties, keys: &[&str]) -> Option<&'a str> {
    let texts = properties.iter().filter_map(|(name, value)| match value {
        PropertyValue::StringValue(text) if !text.trim().is_empty() => {
            Some((keys.iter().position(|key| name.eq_ignore_ascii_case(key))?, text.as_str()))
        }
        _ => None,
    });
    texts.min().map(|(_, text)| text)
}

/// A thing answers to its `type` or `kind` property, and to the name of each property that is ticked.
fn property_names(properties: &tiled::Properties) -> Vec<String> {
    let is_ticked = |value: &PropertyValue| *value == PropertyValue::BoolValue(true);
    let mut ticked: Vec<&String> =
        properties.iter().filter(|(_, value)| is_ticked(value)).map(|(name, _)| name).collect();
    // `solid` says less than `ice` does, so it comes last.
    ticked.sort_by_key(|name| (means_collision(name), *name));
    let kind = text_property(properties, &["type", "kind"]).map(String::from);
    kind.into_iter().chain(ticked.into_iter().cloned()).collect()
}

fn add_layer(read: tiled::Layer, group: &Layer, layers: &mut Vec<Layer>) -> Result<(), String> {
    let mut names = vec![read.name.clone()];
    names.extend(Some(read.user_type.clone()).filter(|class| !class.is_empty()));
    names.extend(property_names(&read.properties));
    names.extend(group.names.iter().cloned());
    let scrolls = read.parallax_x != 1.0 || read.parallax_y != 1.0 || group.form == Form::Scenery;
    let form = match read.layer_type() {
        _ if scrolls => Form::Scenery,
        LayerType::Image(_) => Form::Scenery,
        LayerType::Objects(_) => Form::Objects,
        LayerType::Tiles(_) | LayerType::Group(_) => Form::Tiles,
    };
    let offset = group.offset + DVec2::new(read.offset_x.into(), read.offset_y.into());
    let mut layer = Layer::new(names, form, group.cell, offset);
    match read.layer_type() {
        LayerType::Group(inner) => {
            return inner.layers().try_for_each(|inner| add_layer(inner, &layer, layers));
        }
        LayerType::Image(_) => layer.add_scenery("an image")?,
        LayerType::Tiles(tiles) => add_tiles(&tiles, &mut layer)?,
        LayerType::Objects(objects) => {
            objects.objects().try_for_each(|object| add_object(&object, &mut layer))?
        }
    }
    layers.push(layer);
    Ok(())
}

fn tile_kind(tileset: &Tileset, id: u32, marks_collision: bool) -> Kind {
    let collides = marks_collision.then_some(false);
    let mut kind = Kind { ids: vec![format!("{}:{id}", tileset.name)], collides, ..Kind::default() };
    if let Some(tile) = tileset.get_tile(id) {
        kind.names.push(tile.user_type.clone());
        kind.names.extend(property_names(&tile.properties));
        let picture = tile.image.as_ref().and_then(|image| image.source.file_stem());
        kind.names.extend(picture.map(|stem| stem.to_string_lossy().into_owned()));
        let has_shape = tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty());
        if has_shape || kind.names.iter().any(|name| means_collision(name)) {
            kind.collides = Some(true);
        }
    }
    kind
}

/// Some tile has a property such as `collides`, so those without it are meant not to.
fn marks_collision(tileset: &Tileset) -> bool {
    let is_mark = |(name, value): (&String, &PropertyValue)| {
        *value == PropertyValue::BoolValue(true) && means_collision(name)
    };
    tileset.tiles().any(|(_, tile)| tile.properties.iter().any(is_mark))
}

fn add_tiles(tiles: &TileLayer, layer: &mut Layer) -> Result<(), String> {
    let mut kinds = HashMap::new();
    let mut marks = HashMap::new();
    let mut add = |at: IVec2, tile: LayerTile| {
        let key = (tile.tileset_index(), tile.id());
        let kind = match kinds.get(&key) {
            Some(&kind) => kind,
            None => {
                let marks = *marks.entry(key.0).or_insert_with(|| marks_collision(tile.get_tileset()));
                let kind = layer.number_of(tile_kind(tile.get_tileset(), tile.id(), marks))?;
                kinds.insert(key, kind);
                kind
            }
        };
        let turn =
            Turn { diagonal: tile.flip_d, horizontal: tile.flip_h, vertical: tile.flip_v, ..Turn::default() };
        layer.tiles.push(PlacedTile { at, kind, turn });
        Ok::<_, String>(())
    };
    let mut areas: Vec<(IVec2, IVec2)> = match tiles {
        TileLayer::Finite(whole) => {
            vec![(IVec2::ZERO, IVec2::new(whole.width() as i32, whole.height() as i32))]
        }
        TileLayer::Infinite(chunked) => {
            let size = IVec2::new(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
            chunked.chunks().map(|(place, _)| (IVec2::from(place) * size, size)).collect()
        }
    };
    areas.sort_by_key(|(corner, _)| (corner.y, corner.x));
    for (corner, size) in areas {
        for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| corner + IVec2::new(x, y))) {
            if let Some(tile) = tiles.get_tile(at.x, at.y) {
                add(at, tile)?;
            }
        }
    }
    Ok(())
}

/// The point of a tile object's picture that its position names, as a share of its size.
fn anchor(alignment: ObjectAlignment) -> DVec2 {
    DVec2::from(match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    })
}

fn add_object(object: &tiled::Object, layer: &mut Layer) -> Result<(), String> {
    let pair = |x: f32, y: f32| DVec2::new(x.into(), y.into());
    let mut kind = Kind { names: vec![object.name.clone(), object.user_type.clone()], ..Kind::default() };
    kind.names.extend(property_names(&object.properties));
    let clockwise_quarters = (object.rotation / 90.0).round().rem_euclid(4.0) as u8;
    let mut turn = Turn { clockwise_quarters, ..Turn::default() };
    let outline = match (&object.shape, object.get_tile()) {
        (&ObjectShape::Rect { width, height }, Some(tile)) => {
            let tileset = tile.get_tileset();
            let picture = tile_kind(tileset, tile.id(), false);
            kind.names.extend(picture.names);
            kind.ids = picture.ids;
            turn.horizontal = tile.flip_h;
            turn.vertical = tile.flip_v;
            let own_size = DVec2::new(tileset.tile_width.into(), tileset.tile_height.into());
            let size = if width == 0.0 { own_size } else { pair(width, height) };
            rectangle(-size * anchor(tileset.object_alignment), size)
        }
        (&(ObjectShape::Rect { width, height } | ObjectShape::Capsule { width, height }), _) => {
            rectangle(DVec2::ZERO, pair(width, height))
        }
        (&ObjectShape::Ellipse { width, height }, _) => {
            let rim =
                |step| (DVec2::from_angle(f64::from(step) / 16.0 * TAU) + 1.0) * pair(width, height) / 2.0;
            (0..16).map(rim).collect()
        }
        (ObjectShape::Polygon { points }, _) => points.iter().map(|&(x, y)| pair(x, y)).collect(),
        (ObjectShape::Point(..), _) => vec![DVec2::ZERO],
        (ObjectShape::Polyline { .. }, _) => return layer.add_scenery("a polyline"),
        (ObjectShape::Text { .. }, _) => return layer.add_scenery("a text"),
    };
    let rotation = DVec2::from_angle(f64::from(object.rotation).to_radians());
    // Rounding keeps a quarter turn exactly on the grid.
    let place = |point| ((pair(object.x, object.y) + rotation.rotate(point)) * 1024.0).round() / 1024.0;
    let kind = layer.number_of(kind)?;
    layer.objects.push(Object { outline: outline.into_iter().map(place).collect(), kind, turn });
    Ok(())
}
