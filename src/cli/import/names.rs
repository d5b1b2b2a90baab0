//! What the names that people give to layers, tiles and objects are likely to mean.

use std::sync::LazyLock;

use blinkstep::level::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Tile(Tile),
    /// Spikes that point away from whatever they stand on.
    Spikes,
    /// A slope that leans on the ground beside it.
    Slope,
    /// The exit, in a map with neither another exit nor a key.
    Door,
    /// Scenery, or something that this game lacks.
    Nothing,
}

const COLLISION: &str =
    "collision collide collider collidable colliding solid physic hitbox blocker blocked obstacle";

/// The first row that has one of a name's words wins, so `EnemySpawn` is a walker and `BackgroundWall` is nothing.
const WORDS: &[(&str, Meaning)] = &[
    (
        "background bg backdrop foreground fg decor deco decoration detail scenery sky cloud parallax shadow \
         camera light music sound ladder rope vine water",
        Meaning::Nothing,
    ),
    ("checkpoint savepoint respawn", Meaning::Tile(Tile::Checkpoint)),
    ("spike thorn hazard danger", Meaning::Spikes),
    ("lava magma acid kill killzone death deadly", Meaning::Tile(Tile::Lava)),
    ("barrier laser", Meaning::Tile(Tile::Barrier)),
    ("gem coin diamond star collectible collectable treasure", Meaning::Tile(Tile::Gem)),
    ("bat flyer flying", Meaning::Tile(Tile::Bat)),
    ("walker enemy enemie mob monster slime", Meaning::Tile(Tile::Walker)),
    ("spring trampoline bouncer jumppad", Meaning::Tile(Tile::Spring)),
    ("key", Meaning::Tile(Tile::Key)),
    ("exit goal finish levelend", Meaning::Tile(Tile::Exit)),
    ("door", Meaning::Door),
    ("oneway jumpthrough jumpthru semisolid passthrough", Meaning::Tile(Tile::OneWay)),
    ("crumble crumbling", Meaning::Tile(Tile::Crumble)),
    ("breakable destructible", Meaning::Tile(Tile::Breakable)),
    ("slope ramp", Meaning::Slope),
    ("ice", Meaning::Tile(Tile::Ice)),
    ("grass", Meaning::Tile(Tile::Grass)),
    ("metal", Meaning::Tile(Tile::Metal)),
    (COLLISION, Meaning::Tile(Tile::Stone)),
    ("ground wall floor terrain platform block brick dirt rock stone", Meaning::Tile(Tile::Stone)),
];

/// These count only with nothing but [`FILLER`] beside them: `BossSpawn` is no start.
const WHOLE_NAMES: &[(&str, Tile)] = &[
    ("end flag", Tile::Exit),
    ("player hero start spawn spawner entrance playerstart playerspawn spawnpoint startpoint", Tile::Start),
];
const FILLER: &str = "point pos position location level marker zone area the";

/// In lower case and the singular, split at anything but a letter and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_small = false;
    for letter in name.chars() {
        if after_small && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        after_small = letter.is_lowercase();
    }
    let singular = |word: &str| match word.strip_suffix('s') {
        Some(stem) if !stem.is_empty() && !stem.ends_with('s') => stem.to_owned(),
        _ => word.to_owned(),
    };
    spaced.to_lowercase().split_whitespace().map(singular).collect()
}

/// Whether `word` is among the words of `list`.
pub fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Two words in a row count as one too, as in `one-way` and `CheckPoint`.
fn lists_any(list: &str, words: &[String]) -> bool {
    words.iter().any(|word| lists(list, word)) || words.windows(2).any(|pair| lists(list, &pair.concat()))
}

pub fn means_collision(name: &str) -> bool {
    lists_any(COLLISION, &words(name)) && meaning(name) == Some(Meaning::Tile(Tile::Stone))
}

pub fn means_foreground(name: &str) -> bool {
    matches!(&words(name)[..], [word] if lists("foreground fg", word))
}

pub fn meaning(name: &str) -> Option<Meaning> {
    let words = words(name);
    if words.is_empty() {
        return None;
    }
    if let Some(&(_, tile)) = LEGEND.iter().find(|(name, _)| *name == words) {
        return Some(if tile == Tile::Air { Meaning::Nothing } else { Meaning::Tile(tile) });
    }
    if let Some(&(_, meaning)) = WORDS.iter().find(|(list, _)| lists_any(list, &words)) {
        return Some(meaning);
    }
    let is_all = |list| words.iter().all(|word| lists(list, word) || lists(FILLER, word));
    let found = WHOLE_NAMES.iter().find(|(list, _)| lists_any(list, &words) && is_all(list));
    found.map(|&(_, tile)| Meaning::Tile(tile))
}

/// The words of each tile's own name. A door is left to [`Meaning::Door`].
static LEGEND: LazyLock<Vec<(Vec<String>, Tile)>> = LazyLock::new(|| {
    Tile::ALL.iter().filter(|&&tile| tile != Tile::Door).map(|&tile| (words(tile.name()), tile)).collect()
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_people_write_them() {
        let cases = [
            (Tile::Start, "Player PlayerStart player_spawn SPAWN Spawn-Point start1 LevelStart"),
            (Tile::Exit, "Exit exit_door Goal LevelEnd end Flag"),
            (Tile::Walker, "EnemySpawn enemies Mob"),
            (Tile::Gem, "coins CoinSpawn Gem_2"),
            (Tile::OneWay, "one-way OneWayPlatforms jump_through"),
            (Tile::SpikesDown, "spikes_down SpikeDown"),
            (Tile::Checkpoint, "CheckPoint"),
            (Tile::PulseB, "Pulse_B"),
            (Tile::Grass, "grass"),
            (Tile::Stone, "Collisions walls Ground2"),
        ];
        for (tile, names) in cases {
            for name in names.split(' ') {
                assert_eq!(meaning(name), Some(Meaning::Tile(tile)), "{name}");
            }
        }
        for name in ["BossSpawn", "Monkey", "Friend", "Level", "12", ""] {
            assert_eq!(meaning(name), None, "{name}");
        }
        assert_eq!(meaning("BackgroundWalls"), Some(Meaning::Nothing));
    }
}
