//! Decides what each kind of thing in a map becomes: by `--map`, by its name, or by the layer that it is in.

use std::str::FromStr;

use blinkstep::level::Tile;
use blinkstep::text;

use super::map::{Form, Kind, Layer, Map};
use super::names::{Meaning, meaning, means_collision, means_foreground};

/// One `--map`.
#[derive(Clone)]
pub struct Mapping {
    pub name: String,
    pub tile: Tile,
}

impl FromStr for Mapping {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (name, glyph) = typed.rsplit_once('=').ok_or("write NAME=GLYPH, such as Coin=*")?;
        let by_glyph = glyph.parse().ok().and_then(Tile::from_glyph);
        let by_name = Tile::ALL.iter().copied().find(|tile| tile.name().eq_ignore_ascii_case(glyph));
        let unknown = || text::unknown("tile", glyph, Tile::ALL.iter().map(|tile| tile.name()));
        Ok(Self { name: name.trim().into(), tile: by_glyph.or(by_name).ok_or_else(unknown)? })
    }
}

impl Mapping {
    pub fn is_for(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.trim().to_lowercase()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub meaning: Meaning,
    pub is_guess: bool,
}

pub struct Choices {
    /// For each layer, the choice for each of its kinds.
    pub kinds: Vec<Vec<Choice>>,
    /// Whether each layer is read as ground.
    pub collides: Vec<bool>,
}

const STONE: Meaning = Meaning::Tile(Tile::Stone);

/// How sure it is that a layer is the ground.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    /// People give this name both to the ground and to what is drawn in front of the player.
    Foreground,
    UnnamedTiles,
    GroundTiles,
    UnnamedIntGrid,
    GroundIntGrid,
    Collision,
}

fn guess(names: &[String]) -> Option<Meaning> {
    names.iter().find_map(|name| meaning(name))
}

/// Of two mappings for one name, the later wins.
fn mapped<'a>(mappings: &[Mapping], names: impl IntoIterator<Item = &'a String>) -> Option<Meaning> {
    let found = names.into_iter().find_map(|name| mappings.iter().rfind(|mapping| mapping.is_for(name)))?;
    Some(if found.tile == Tile::Air { Meaning::Nothing } else { Meaning::Tile(found.tile) })
}

fn is_ground(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Tile(tile) if tile.is_fixed())
}

fn claim(layer: &Layer, mappings: &[Mapping]) -> Claim {
    if layer.kinds.iter().all(|kind| kind.is_scenery)
        || layer.form == Form::Scenery
        || mapped(mappings, &layer.names).is_some()
    {
        return Claim::None;
    }
    let has_solid_tiles = layer.kinds.iter().any(|kind| kind.collides == Some(true));
    let has_ground_values = || layer.kinds.iter().any(|kind| guess(&kind.names).is_some_and(is_ground));
    match (guess(&layer.names), layer.form) {
        (_, Form::Tiles | Form::IntGrid) if means_foreground(layer.name()) => Claim::Foreground,
        (Some(meaning), _) if !is_ground(meaning) => Claim::None,
        _ if layer.names.iter().any(|name| means_collision(name)) => Claim::Collision,
        (Some(_), Form::IntGrid) => Claim::GroundIntGrid,
        (None, Form::IntGrid) if has_ground_values() => Claim::GroundIntGrid,
        (None, Form::IntGrid) => Claim::UnnamedIntGrid,
        (Some(_), _) => Claim::GroundTiles,
        (None, Form::Tiles) if has_solid_tiles => Claim::GroundTiles,
        (None, Form::Tiles) => Claim::UnnamedTiles,
        (None, _) => Claim::None,
    }
}

/// The layers with the best claim. Of unnamed ones it takes the fullest, unless that is a backdrop with no gap.
fn colliding(map: &Map, mappings: &[Mapping]) -> Vec<bool> {
    let claims: Vec<Claim> = map.layers.iter().map(|layer| claim(layer, mappings)).collect();
    let best = claims.iter().copied().max().unwrap_or(Claim::None);
    let is_named_by_user =
        map.layers.iter().any(|layer| mapped(mappings, &layer.names).is_some_and(is_ground));
    let mut collides = vec![false; claims.len()];
    let rivals = (0..claims.len()).filter(|&index| claims[index] == best);
    match best {
        Claim::None => {}
        Claim::Foreground | Claim::UnnamedTiles | Claim::UnnamedIntGrid if is_named_by_user => {}
        Claim::UnnamedTiles | Claim::UnnamedIntGrid => {
            let fullness = |&index: &usize| {
                let layer = &map.layers[index];
                let area = map.size.map(|size| (size / layer.cell).ceil()).map(|size| size.x * size.y);
                (area.is_none_or(|area| (layer.tiles.len() as f64) < area), layer.tiles.len())
            };
            rivals.max_by_key(fullness).into_iter().for_each(|index| collides[index] = true);
        }
        _ => {
            // Rectangles are never a picture of the ground, so they add to it.
            let is_shapes =
                |index: usize| claims[index] != Claim::None && map.layers[index].form == Form::Objects;
            (0..claims.len()).for_each(|index| collides[index] = claims[index] == best || is_shapes(index));
        }
    }
    collides
}

/// What a layer says of the things in it.
struct Surroundings {
    mapped: Option<Meaning>,
    guessed: Option<Meaning>,
    collides: bool,
    /// It was drawn only to say what is solid, so the pictures in it mean nothing.
    is_mask: bool,
    /// Most of its tiles have a collision shape, so the rest are meant to have none.
    has_shapes: bool,
    form: Form,
}

impl Surroundings {
    fn of(layer: &Layer, collides: bool, mappings: &[Mapping]) -> Self {
        let counts = layer.kinds.iter().zip(layer.counts());
        let shaped: usize =
            counts.filter(|(kind, _)| kind.collides == Some(true)).map(|(_, count)| count).sum();
        let start = Some(Meaning::Tile(Tile::Start));
        let guessed = match guess(&layer.names) {
            _ if layer.form == Form::Scenery => Some(Meaning::Nothing),
            Some(Meaning::Nothing) if collides => None,
            // In a layer of `Spawns` that has a `Player`, the others are not starts.
            guessed if guessed == start && layer.kinds.iter().any(|kind| guess(&kind.names) == start) => None,
            guessed => guessed,
        };
        Self {
            mapped: mapped(mappings, &layer.names),
            guessed,
            collides,
            is_mask: layer.names.iter().any(|name| means_collision(name)),
            has_shapes: layer.form == Form::Tiles && shaped * 2 > layer.tiles.len(),
            form: layer.form,
        }
    }

    fn choose(&self, kind: &Kind, mappings: &[Mapping]) -> Choice {
        if kind.is_scenery {
            return Choice { meaning: Meaning::Nothing, is_guess: true };
        }
        let own = guess(&kind.names);
        let is_plain = own.is_none_or(|own| is_ground(own) || own == Meaning::Nothing);
        let by_layer = self.mapped.filter(|&meaning| is_plain || meaning == Meaning::Nothing);
        match mapped(mappings, kind.ids.iter().chain(&kind.names)).or(by_layer) {
            Some(meaning) => Choice { meaning, is_guess: false },
            None => Choice { meaning: self.guess(kind, own), is_guess: true },
        }
    }

    fn guess(&self, kind: &Kind, own: Option<Meaning>) -> Meaning {
        let is_scenery = self.guessed == Some(Meaning::Nothing) && self.mapped.is_none();
        let is_passable = !self.is_mask && !kind.collides.unwrap_or(!self.has_shapes);
        let is_picture = self.form == Form::Tiles || !kind.ids.is_empty() && self.form == Form::Objects;
        let is_shaping = |meaning| is_ground(meaning) || meaning == Meaning::Slope;
        match own.or(self.guessed) {
            _ if is_scenery => Meaning::Nothing,
            Some(meaning) if !is_shaping(meaning) => meaning,
            Some(meaning) if own.is_some() && !is_picture => meaning,
            _ if self.collides && !is_passable => own.or(self.guessed).unwrap_or(STONE),
            // A layer of ice or of slopes is no picture of the stone that collides.
            Some(_) => {
                self.guessed.filter(|&layer| layer != STONE && !self.collides).unwrap_or(Meaning::Nothing)
            }
            None => Meaning::Nothing,
        }
    }
}

pub fn choose(map: &Map, mappings: &[Mapping]) -> Choices {
    let collides = colliding(map, mappings);
    let for_layer = |(layer, &collides): (&Layer, &bool)| {
        let surroundings = Surroundings::of(layer, collides, mappings);
        layer.kinds.iter().map(|kind| surroundings.choose(kind, mappings)).collect()
    };
    let mut kinds: Vec<Vec<Choice>> = map.layers.iter().zip(&collides).map(for_layer).collect();
    let has = |tile| kinds.iter().flatten().any(|choice| choice.meaning == Meaning::Tile(tile));
    let door = if has(Tile::Exit) || has(Tile::Key) { Tile::Door } else { Tile::Exit };
    for choice in kinds.iter_mut().flatten().filter(|choice| choice.meaning == Meaning::Door) {
        choice.meaning = Meaning::Tile(door);
    }
    Choices { kinds, collides }
}
