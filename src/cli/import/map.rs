//! A map as either editor holds it: layers of named things, measured in pixels.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

pub struct Map {
    pub name: String,
    /// The size of a tile, unless the layer that collides has its own.
    pub cell: DVec2,
    /// An infinite map has none.
    pub size: Option<DVec2>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    IntGrid,
    Tiles,
    Objects,
    /// An image, tiles that rules have drawn, or anything that scrolls at its own speed.
    Scenery,
}

pub struct Layer {
    /// Its own name, its class, then those of the groups round it.
    pub names: Vec<String>,
    pub form: Form,
    pub cell: DVec2,
    pub offset: DVec2,
    pub kinds: Vec<Kind>,
    pub tiles: Vec<PlacedTile>,
    pub objects: Vec<Object>,
    numbers: HashMap<Kind, u16>,
}

/// What a tile or an object is called. Everything of one kind in a layer becomes the same glyph.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Kind {
    /// The most particular first.
    pub names: Vec<String>,
    /// Names that `--map` takes but that say nothing, such as `terrain:12`.
    pub ids: Vec<String>,
    /// What its tileset says, by a property or a collision shape.
    pub collides: Option<bool>,
    /// It has no shape that could be painted.
    pub is_scenery: bool,
}

pub struct PlacedTile {
    pub at: IVec2,
    pub kind: u16,
    pub turn: Turn,
}

pub struct Object {
    /// The corners of its shape, or one point.
    pub outline: Vec<DVec2>,
    pub kind: u16,
    pub turn: Turn,
}

/// How a picture is mirrored and then rotated, in the order of these fields.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Turn {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
    pub clockwise_quarters: u8,
}

impl Turn {
    pub fn apply(self, (mut x, mut y): (i32, i32)) -> (i32, i32) {
        if self.diagonal {
            std::mem::swap(&mut x, &mut y);
        }
        if self.horizontal {
            x = -x;
        }
        if self.vertical {
            y = -y;
        }
        (0..self.clockwise_quarters).fold((x, y), |(x, y), _| (-y, x))
    }
}

impl Kind {
    pub fn label(&self) -> &str {
        self.names.iter().chain(&self.ids).next().map_or("", String::as_str)
    }
}

impl Layer {
    pub fn new(names: Vec<String>, form: Form, cell: DVec2, offset: DVec2) -> Self {
        Self {
            names,
            form,
            cell,
            offset,
            kinds: Vec::new(),
            tiles: Vec::new(),
            objects: Vec::new(),
            numbers: HashMap::new(),
        }
    }

    pub fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// The place of `kind` in [`Self::kinds`], to which it is added if it is new.
    pub fn number_of(&mut self, mut kind: Kind) -> Result<u16, String> {
        kind.names.retain(|name| !name.trim().is_empty());
        if let Some(&number) = self.numbers.get(&kind) {
            return Ok(number);
        }
        let number = u16::try_from(self.kinds.len())
            .map_err(|_| format!("the layer `{}` is over the limit of 65,536 kinds of tile", self.name()))?;
        self.numbers.insert(kind.clone(), number);
        self.kinds.push(kind);
        Ok(number)
    }

    /// Counts something that has no place on a grid, so that it is reported as left out.
    pub fn add_scenery(&mut self, what: &str) -> Result<(), String> {
        let kind = self.number_of(Kind { names: vec![what.into()], is_scenery: true, ..Kind::default() })?;
        self.objects.push(Object { outline: Vec::new(), kind, turn: Turn::default() });
        Ok(())
    }

    /// How many tiles and objects there are of each kind.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.kinds.len()];
        let objects = self.objects.iter().map(|object| object.kind);
        for kind in self.tiles.iter().map(|tile| tile.kind).chain(objects) {
            counts[usize::from(kind)] += 1;
        }
        counts
    }
}

pub fn rectangle(corner: DVec2, size: DVec2) -> Vec<DVec2> {
    [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|share| corner + size * share).into()
}
