//! Hands files to the `tiled` crate in the one form that it reads safely.
//!
//! The crate reads neither JSON nor tiles stored as XML. It also trusts every size and reference in a file, so a
//! damaged one could make it panic, recurse for ever or run out of memory.

use std::io::{self, Cursor, Read};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use blinkstep::level::Grid;
use blinkstep::text;

use super::super::names::lists;
use super::super::{in_file, parse_json};
use super::element::Element;
use super::json;

/// In all the layers of a map.
const MOST_TILES: usize = 16_000_000;
/// The crate stores an infinite map in squares of this side, however small its chunks are.
const SQUARE: usize = 16;
/// How far from the origin a chunk may lie.
const FARTHEST: u32 = 1 << 24;

/// Only what the import uses is passed on, so that nothing else in a file can get it refused.
const ELEMENTS: &str = "map template tileset tile image layer data chunk objectgroup imagelayer group object point \
    ellipse polygon polyline text properties property";
const ATTRIBUTES: &str = "name type class value id gid firstgid source template orientation infinite x y width height \
    tilewidth tileheight offsetx offsety parallaxx parallaxy rotation objectalignment points encoding compression";

pub struct Reader;

impl tiled::ResourceReader for Reader {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        read(path).map(Cursor::new).map_err(io::Error::other)
    }
}

fn read(path: &Path) -> Result<String, String> {
    let source = text::read(path)?;
    let mut root = if source.trim_start().starts_with('{') {
        json::root(&parse_json(path, &source)?)
    } else {
        Element::from_xml(&source).map_err(|error| in_file(path, error))?
    };
    let mut checker = Checker { is_infinite: root.get("infinite") == "1", tiles: 0 };
    let is_map = root.name == "map";
    checker.check(&mut root, is_map).map_err(|error| in_file(path, error))?;
    Ok(root.to_string())
}

fn size(element: &Element) -> Result<(usize, usize), String> {
    let side = |name| element.get(name).parse().map_err(|_| format!("its {name} is not a whole number"));
    let (width, height) = (side("width")?, side("height")?);
    Grid::within_limits(width, height)?;
    Ok((width, height))
}

struct Checker {
    is_infinite: bool,
    tiles: usize,
}

impl Checker {
    /// Only a map's own objects may name a template, which rules out a loop of them.
    fn check(&mut self, element: &mut Element, allows_templates: bool) -> Result<(), String> {
        element
            .attributes
            .retain(|name, value| lists(ATTRIBUTES, name) && (!value.is_empty() || name == "value"));
        let is_plain =
            |child: &Element| child.name != "property" || matches!(child.get("type"), "" | "string" | "bool");
        element.children.retain(|child| lists(ELEMENTS, &child.name) && is_plain(child));
        match element.name.as_str() {
            "map" => {
                if !self.is_infinite {
                    size(element)?;
                }
                element.set("version", "1.0");
            }
            "tileset" if element.get("source").is_empty() => {
                // The crate makes room for this many tiles, though only those with a description matter here.
                element.set("tilecount", "0");
                element.set("columns", "1");
            }
            // The crate would take the closing tag of a reference for the end of the map.
            "tileset" => {
                element.attributes.retain(|name, _| name == "firstgid" || name == "source");
                element.children.clear();
                element.text.clear();
            }
            "image" => ["width", "height"].into_iter().for_each(|side| element.set(side, "1")),
            "object" if !allows_templates => drop(element.attributes.remove("template")),
            "layer" => {
                self.layer(element)
                    .map_err(|error| format!("the layer `{}`: {error}", element.get("name")))?;
            }
            _ => {}
        }
        element.children.retain(|child| child.name != "image" || !child.get("source").is_empty());
        let allows_templates = allows_templates && element.name != "tileset";
        element.children.iter_mut().try_for_each(|child| self.check(child, allows_templates))
    }

    fn layer(&mut self, layer: &mut Element) -> Result<(), String> {
        let whole = if self.is_infinite { None } else { Some(size(layer)?) };
        for data in layer.children.iter_mut().filter(|child| child.name == "data") {
            let encoding = data.attributes.remove("encoding").unwrap_or_default();
            let compression = data.attributes.remove("compression").unwrap_or_default();
            data.set("encoding", "base64");
            if let Some(size) = whole {
                self.unpack(data, size, &encoding, &compression)?;
                continue;
            }
            if !data.text.trim().is_empty() {
                return Err("the map is infinite, but its tiles are not in chunks".into());
            }
            for chunk in data.children.iter_mut().filter(|child| child.name == "chunk") {
                let is_near =
                    |axis| chunk.get(axis).parse().is_ok_and(|at: i32| at.unsigned_abs() <= FARTHEST);
                if !is_near("x") || !is_near("y") {
                    return Err("a chunk has no position, or lies too far out".into());
                }
                self.unpack(chunk, size(chunk)?, &encoding, &compression)?;
            }
        }
        Ok(())
    }

    /// Leaves exactly the stated number of tiles in `data`, as plain Base64.
    fn unpack(
        &mut self,
        data: &mut Element,
        size: (usize, usize),
        encoding: &str,
        compression: &str,
    ) -> Result<(), String> {
        let (width, height) = size;
        self.tiles += width.next_multiple_of(SQUARE) * height.next_multiple_of(SQUARE);
        if self.tiles > MOST_TILES {
            return Err("the map is over the limit of 16 million tiles in all its layers".into());
        }
        let length = width * height * 4;
        let bytes = match encoding {
            "" => {
                numbers(data.children.iter().map(|tile| tile.attributes.get("gid").map_or("0", |gid| gid)))?
            }
            "csv" => numbers(data.text.split([',', '\n', '\r']).filter(|word| !word.trim().is_empty()))?,
            "base64" => decompressed(&data.text, compression, length)
                .map_err(|error| format!("its tiles cannot be unpacked: {error}"))?,
            other => return Err(format!("unknown encoding `{other}`")),
        };
        if bytes.len() != length {
            let amount = if bytes.len() < length { "fewer" } else { "more" };
            return Err(format!("it holds {amount} tiles than its size, {width} by {height}"));
        }
        data.text = STANDARD.encode(bytes);
        data.children.clear();
        Ok(())
    }
}

fn numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    for word in words.map(str::trim) {
        let number: u32 = word.parse().map_err(|_| format!("`{word:.20}` is not the number of a tile"))?;
        bytes.extend(number.to_le_bytes());
    }
    Ok(bytes)
}

/// At most one byte more than `length`, which is enough to show that there are too many.
fn decompressed(
    encoded: &str,
    compression: &str,
    length: usize,
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed = STANDARD.decode(encoded.split_whitespace().collect::<String>())?;
    let packed = packed.as_slice();
    let decoder: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed)?),
        other => return Err(format!("unknown compression `{other}`").into()),
    };
    let mut bytes = Vec::new();
    decoder.take(length as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
