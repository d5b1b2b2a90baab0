//! The legend: one row a tile, from which the reader, the manual, the editor's palette and the far view all follow.

use crate::text::plain_char;

macro_rules! legend {
    ($(
        $tile:ident $glyph:literal $name:literal, form: $form:ident $(($($detail:expr),+))?, far: $far:ident,
        $(palette: $group:ident $place:literal $label:literal,)? $help:literal;
    )*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Tile {
            #[default]
            $(#[doc = $help] $tile,)*
        }

        impl Tile {
            pub const ALL: &[Self] = &[$(Self::$tile),*];

            const FORMS: &[Form] = &[$(Form::$form $(($($detail),+))?),*];

            /// Each tile that the palette shows, with its group, its place in that group and its label.
            const PALETTE: &[(Self, Group, u8, &str)] = &[$($((Self::$tile, Group::$group, $place, $label),)?)*];

            pub const fn glyph(self) -> char {
                [$($glyph),*][self as usize]
            }

            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub const fn help(self) -> &'static str {
                [$($help),*][self as usize]
            }

            pub const fn far_color(self) -> FarColor {
                [$(FarColor::$far),*][self as usize]
            }
        }
    };
}

// A new row goes at the end, because a tile's number is part of the state's hash.
legend! {
    Air '.' "air", form: Air(Zone::None), far: None,
        "Empty space. A space works too.";
    Stone '#' "stone", form: Fixed, far: Stone, palette: Ground 1 "Stone",
        "Solid.";
    Grass 'G' "grass", form: Fixed, far: Grass, palette: Ground 2 "Grass",
        "Solid, with its own look and footsteps.";
    Metal 'M' "metal", form: Fixed, far: Metal, palette: Ground 3 "Metal",
        "Solid, with its own look and footsteps.";
    Ice 'I' "ice", form: Fixed, far: Ice, palette: Ground 4 "Ice",
        "Solid and slippery. It cannot be slid down, jumped from sideways or climbed.";
    OneWay '-' "one-way platform", form: OneWay, far: Wood, palette: Ground 9 "One-way",
        "Holds a body that comes from above. Down and Jump drops through.";
    SlopeRight '/' "slope up to the right", form: Slope(1), far: Stone, palette: Ground 5 "Slope",
        "A 45° floor.";
    SlopeLeft '\\' "slope up to the left", form: Slope(-1), far: Stone, palette: Ground 6 "Slope",
        "A 45° floor.";
    Start 'P' "start", form: Open, far: White, palette: Goals 1 "Start",
        "Where the player begins. A level has exactly one.";
    Exit 'E' "exit", form: Open, far: Goal, palette: Goals 2 "Exit",
        "Ends the level. A level has one or more.";
    Checkpoint 'C' "checkpoint", form: Open, far: White, palette: Goals 3 "Checkpoint",
        "The player returns here after a death, with the gems brought this far.";
    Gem '*' "gem", form: Open, far: Goal, palette: Goals 4 "Gem",
        "Optional. It is lost in a death unless carried to a checkpoint.";
    Walker 'W' "walker", form: Open, far: Danger, palette: Dangers 9 "Walker",
        "Patrols, follows slopes, and turns at walls, ledges and hazards. A dash passes through.";
    Bat 'B' "bat", form: Open, far: Danger, palette: Dangers 10 "Bat",
        "Roosts, wakes, chases round walls, gives up and goes home. A dash passes through.";
    Platform '+' "moving platform", form: Open, far: Machine, palette: Forces 9 "Platform",
        "Solid. A run of them is one platform, which carries, pushes and crushes.";
    RailAcross '~' "rail across", form: Open, far: Rail, palette: Forces 10 "Rail",
        "The track of the platform at its end or in its middle.";
    RailUpright '|' "rail up and down", form: Open, far: Rail, palette: Forces 11 "Rail",
        "The track of the platform above or below it.";
    SpikesUp '^' "spikes up", form: Spikes(0, -1), far: Danger, palette: Dangers 1 "Spikes",
        "Kill unless the player is invincible or moving up.";
    SpikesDown 'v' "spikes down", form: Spikes(0, 1), far: Danger, palette: Dangers 2 "Spikes",
        "Kill unless the player is invincible or moving down.";
    SpikesLeft '<' "spikes left", form: Spikes(-1, 0), far: Danger, palette: Dangers 3 "Spikes",
        "Kill unless the player is invincible or moving left.";
    SpikesRight '>' "spikes right", form: Spikes(1, 0), far: Danger, palette: Dangers 4 "Spikes",
        "Kill unless the player is invincible or moving right.";
    Barrier '!' "barrier", form: Hazard, far: Danger, palette: Dangers 5 "Barrier",
        "Kills unless the player is invincible.";
    Lava 'L' "lava", form: Hazard, far: Deadly, palette: Dangers 8 "Lava",
        "Always kills.";
    Crumble '%' "crumbling block", form: Block, far: Wood, palette: Ground 10 "Crumbling",
        "Solid. It crumbles when stood on, then returns.";
    Breakable 'X' "breakable block", form: Block, far: Wood, palette: Ground 11 "Breakable",
        "Solid until dashed into.";
    Spring 'S' "spring", form: Open, far: Dash, palette: Forces 1 "Spring",
        "Launches, refills the dash and clears its cooldown.";
    Crystal 'O' "crystal", form: Open, far: Dash, palette: Forces 2 "Crystal",
        "Refills a spent dash and clears its cooldown, then returns.";
    BeltLeft '{' "conveyor left", form: Fixed, far: Machine, palette: Forces 7 "Conveyor",
        "Solid. It carries the player left, and a jump keeps that speed.";
    BeltRight '}' "conveyor right", form: Fixed, far: Machine, palette: Forces 8 "Conveyor",
        "Solid. It carries the player right, and a jump keeps that speed.";
    WindLeft '(' "wind left", form: Air(Zone::WindLeft), far: Wind, palette: Forces 13 "Wind",
        "Air that blows left. Wind does not bend a dash.";
    WindRight ')' "wind right", form: Air(Zone::WindRight), far: Wind, palette: Forces 14 "Wind",
        "Air that blows right.";
    WindUp 'U' "wind up", form: Air(Zone::WindUp), far: Wind, palette: Forces 15 "Wind",
        "Air that blows up: jumps go higher and falls are slower.";
    Flip 'F' "flipped gravity", form: Air(Zone::Flip), far: Flip, palette: Forces 12 "Flip",
        "Air in which up is down.";
    Spark 'Q' "spark", form: Open, far: Danger, palette: Forces 3 "Spark",
        "Kills on touch. A dash through it refills the dash and clears its cooldown, and it is gone for a while.";
    Veil '&' "veil", form: Panel, far: Danger, palette: Forces 4 "Veil",
        "Solid, but a dash goes on through it and leaves refilled. Meeting another solid inside it kills.";
    ShutterA '[' "shutter A", form: Panel, far: Machine, palette: Forces 5 "Shutter A",
        "Solid at first. Each dash swaps the two sets of shutters.";
    ShutterB ']' "shutter B", form: Panel, far: Rail, palette: Forces 6 "Shutter B",
        "Open at first. A shutter that would close on the player waits.";
    PulseA 'Y' "pulse A", form: Open, far: Danger, palette: Dangers 6 "Pulse A",
        "A barrier that is lit for the first beat and every second one after it.";
    PulseB 'Z' "pulse B", form: Open, far: Danger, palette: Dangers 7 "Pulse B",
        "A barrier that is lit while pulse A is not.";
    Drone 'N' "drone", form: Open, far: Danger, palette: Dangers 11 "Drone",
        "A barrier that shuttles on a rail, as a platform does.";
    Turret 'T' "turret", form: Fixed, far: Machine, palette: Dangers 12 "Turret",
        "Solid. On each beat it fires a bolt away from what it is fixed to. A dash passes through the bolt.";
    Key 'K' "key", form: Open, far: White, palette: Goals 5 "Key",
        "Follows the player and opens one door.";
    Door 'D' "door", form: Panel, far: Wood, palette: Goals 6 "Door",
        "Solid until a key comes near. Tiles that share a side are one door.";
    CeilingRight '9' "ceiling slope down to the right", form: CeilingSlope(1), far: Stone, palette: Ground 8 "Ceiling",
        "A 45° ceiling, and a floor where gravity is flipped.";
    CeilingLeft 'R' "ceiling slope down to the left", form: CeilingSlope(-1), far: Stone, palette: Ground 7 "Ceiling",
        "A 45° ceiling, and a floor where gravity is flipped.";
    Sign 'A' "sign", form: Open, far: White, palette: Goals 7 "Sign",
        "A notice board or a person. It shows a line from the header while the player is near.";
    FalseWall 'H' "false wall", form: Open, far: Stone, palette: Goals 8 "False wall",
        "Air that looks like the ground beside it, but for a crack. It fades when entered.";
    Indoors ',' "indoor air", form: Air(Zone::None), far: Wall, palette: Ground 20 "Indoors",
        "Plays as air does, and is drawn with a back wall.";
}

/// What collision, warnings and the search need to know about a tile.
#[derive(Clone, Copy, Debug)]
enum Form {
    Air(Zone),
    /// Neither air nor in the way: a pickup, a rail, or the place where something starts.
    Open,
    /// A square that is always solid. The search takes a wall of these as proof that there is no route.
    Fixed,
    /// A square that is solid only while its rules say so.
    Block,
    /// A block that is open so often that it has a zone, as air does.
    Panel,
    OneWay,
    /// 1 if it rises to the right, -1 to the left.
    Slope(i8),
    /// 1 if it comes down to the right, -1 to the left.
    CeilingSlope(i8),
    /// With the way that they point.
    Spikes(i8, i8),
    /// It hurts from any side.
    Hazard,
}

/// Which colour stands for a tile when it is too small to draw. The theme gives the exact shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FarColor {
    None,
    Stone,
    Grass,
    Metal,
    Ice,
    Wood,
    Machine,
    Rail,
    White,
    Goal,
    Danger,
    Deadly,
    Dash,
    Wind,
    Flip,
    Wall,
}

/// A section of the editor's palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Ground,
    Goals,
    Dangers,
    Forces,
}

impl Group {
    pub const ALL: [Self; 4] = [Self::Ground, Self::Goals, Self::Dangers, Self::Forces];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Ground => "Ground",
            Self::Goals => "Goals",
            Self::Dangers => "Dangers",
            Self::Forces => "Forces",
        }
    }

    /// Its tiles in order, each with a label short enough for a button. Air is in no group: it is the eraser.
    pub fn tiles(self) -> Vec<(Tile, &'static str)> {
        let mut rows: Vec<_> = Tile::PALETTE.iter().filter(|(_, group, ..)| *group == self).collect();
        rows.sort_by_key(|(_, _, place, _)| place);
        rows.into_iter().map(|&(tile, _, _, label)| (tile, label)).collect()
    }
}

/// What the air in a tile does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Zone {
    #[default]
    None,
    WindLeft,
    WindRight,
    WindUp,
    Flip,
}

impl Zone {
    pub const ALL: [Self; 5] = [Self::None, Self::WindLeft, Self::WindRight, Self::WindUp, Self::Flip];

    /// 1 where down is down, -1 where it is up.
    pub const fn gravity(self) -> i8 {
        if matches!(self, Self::Flip) { -1 } else { 1 }
    }
}

impl Tile {
    /// The tile for a glyph in either letter case or width; any space is air.
    pub fn from_glyph(glyph: char) -> Option<Self> {
        const BY_BYTE: [Option<Tile>; 128] = {
            let mut table = [None; 128];
            let mut index = 0;
            while index < Tile::ALL.len() {
                let tile = Tile::ALL[index];
                table[tile.glyph().to_ascii_lowercase() as usize] = Some(tile);
                table[tile.glyph().to_ascii_uppercase() as usize] = Some(tile);
                index += 1;
            }
            table
        };
        let space = || (glyph.is_whitespace() && !glyph.is_control()).then_some(Self::Air);
        BY_BYTE.get(plain_char(glyph) as usize).copied().flatten().or_else(space)
    }

    /// It was in the first release, so stored levels and share codes may hold it.
    pub const fn is_original(self) -> bool {
        self as u8 <= Self::Flip as u8
    }

    const fn form(self) -> Form {
        Self::FORMS[self as usize]
    }

    /// A whole square that never moves or goes away.
    pub const fn is_fixed(self) -> bool {
        matches!(self.form(), Form::Fixed)
    }

    /// A whole square that stays in its place, and is solid at least some of the time.
    pub const fn is_solid(self) -> bool {
        matches!(self.form(), Form::Fixed | Form::Block | Form::Panel)
    }

    /// It is in the zone of the air round it.
    pub const fn joins_zone(self) -> bool {
        !matches!(self.form(), Form::Air(_) | Form::Fixed | Form::Block)
    }

    pub const fn is_one_way(self) -> bool {
        matches!(self.form(), Form::OneWay)
    }

    /// 1 for a slope that rises to the right, -1 to the left, else 0.
    pub const fn slope(self) -> i8 {
        if let Form::Slope(slope) = self.form() { slope } else { 0 }
    }

    /// 1 for a ceiling that comes down to the right, -1 to the left, else 0.
    pub const fn ceiling_slope(self) -> i8 {
        if let Form::CeilingSlope(slope) = self.form() { slope } else { 0 }
    }

    /// The side to which it rises as a floor under this gravity, which is its solid side, or else 0.
    pub const fn rise(self, gravity: i32) -> i8 {
        if gravity > 0 { self.slope() } else { self.ceiling_slope() }
    }

    /// Of the floor or of the ceiling.
    pub const fn is_slope(self) -> bool {
        matches!(self.form(), Form::Slope(_) | Form::CeilingSlope(_))
    }

    /// The way that spikes point.
    pub const fn spikes(self) -> Option<(i32, i32)> {
        if let Form::Spikes(x, y) = self.form() { Some((x as i32, y as i32)) } else { None }
    }

    pub const fn is_hazard(self) -> bool {
        matches!(self.form(), Form::Spikes(..) | Form::Hazard)
    }

    /// The zone that this tile spells, if it is a kind of air.
    pub const fn air(self) -> Option<Zone> {
        if let Form::Air(zone) = self.form() { Some(zone) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tile_has_a_glyph_of_its_own() {
        for &tile in Tile::ALL {
            assert_eq!(Tile::from_glyph(tile.glyph()), Some(tile));
        }
    }

    #[test]
    fn every_tile_but_air_is_in_the_palette_once() {
        let mut listed: Vec<Tile> =
            Group::ALL.into_iter().flat_map(Group::tiles).map(|(tile, _)| tile).collect();
        listed.sort();
        assert_eq!(listed, Tile::ALL[1..]);
    }
}
