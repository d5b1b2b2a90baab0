//! The legend: every tile's glyph, name and meaning, in one table.

macro_rules! legend {
    ($($tile:ident $glyph:literal $name:literal $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Tile {
            #[default]
            $(#[doc = $help] $tile,)*
        }

        impl Tile {
            pub const ALL: &[Self] = &[$(Self::$tile),*];

            pub const fn glyph(self) -> char {
                [$($glyph),*][self as usize]
            }

            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub const fn help(self) -> &'static str {
                [$($help),*][self as usize]
            }
        }
    };
}

legend! {
    Air '.' "air" "Empty space. A space works too.";
    Stone '#' "stone" "Solid.";
    Grass 'G' "grass" "Solid, with its own look and footsteps.";
    Metal 'M' "metal" "Solid, with its own look and footsteps.";
    Ice 'I' "ice" "Solid and slippery. It cannot be slid down, jumped from sideways or climbed.";
    OneWay '-' "one-way platform" "Holds a body that comes from above. Down and Jump drops through.";
    SlopeRight '/' "slope up to the right" "A 45° floor.";
    SlopeLeft '\\' "slope up to the left" "A 45° floor.";
    Start 'P' "start" "Where the player begins. A level has exactly one.";
    Exit 'E' "exit" "Ends the level. A level has one or more.";
    Checkpoint 'C' "checkpoint" "The player returns here after a death, with the gems brought this far.";
    Gem '*' "gem" "Optional. It is lost in a death unless carried to a checkpoint.";
    Walker 'W' "walker" "Patrols, follows slopes, and turns at walls, ledges and hazards. A dash passes through.";
    Bat 'B' "bat" "Roosts, wakes, chases round walls, gives up and goes home. A dash passes through.";
    Platform '+' "moving platform" "Solid. A run of them is one platform, which carries, pushes and crushes.";
    RailAcross '~' "rail across" "The track of the platform at its end or in its middle.";
    RailUpright '|' "rail up and down" "The track of the platform above or below it.";
    SpikesUp '^' "spikes up" "Kill unless the player is invincible or moving up.";
    SpikesDown 'v' "spikes down" "Kill unless the player is invincible or moving down.";
    SpikesLeft '<' "spikes left" "Kill unless the player is invincible or moving left.";
    SpikesRight '>' "spikes right" "Kill unless the player is invincible or moving right.";
    Barrier '!' "barrier" "Kills unless the player is invincible.";
    Lava 'L' "lava" "Always kills.";
    Crumble '%' "crumbling block" "Solid. It crumbles when stood on, then returns.";
    Breakable 'X' "breakable block" "Solid until dashed into.";
    Spring 'S' "spring" "Launches, refills the dash and clears its cooldown.";
    Crystal 'O' "crystal" "Refills a spent dash and clears its cooldown, then returns.";
    BeltLeft '{' "conveyor left" "Solid. It carries the player left, and a jump keeps that speed.";
    BeltRight '}' "conveyor right" "Solid. It carries the player right, and a jump keeps that speed.";
    WindLeft '(' "wind left" "Air that blows left. Wind does not bend a dash.";
    WindRight ')' "wind right" "Air that blows right.";
    WindUp 'U' "wind up" "Air that blows up: jumps go higher and falls are slower.";
    Flip 'F' "flipped gravity" "Air in which up is down.";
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
    /// The tile for a glyph in either letter case; any space is air.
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
        BY_BYTE.get(glyph as usize).copied().flatten().or_else(space)
    }

    /// A whole square that never moves or goes away.
    pub const fn is_fixed(self) -> bool {
        matches!(self, Self::Stone | Self::Grass | Self::Metal | Self::Ice | Self::BeltLeft | Self::BeltRight)
    }

    /// A whole square that stays in its place, at least until it crumbles or breaks.
    pub const fn is_solid(self) -> bool {
        self.is_fixed() || matches!(self, Self::Crumble | Self::Breakable)
    }

    /// 1 for a slope that rises to the right, -1 to the left, else 0.
    pub const fn slope(self) -> i8 {
        match self {
            Self::SlopeRight => 1,
            Self::SlopeLeft => -1,
            _ => 0,
        }
    }

    /// The way that spikes point.
    pub const fn spikes(self) -> Option<(i32, i32)> {
        match self {
            Self::SpikesUp => Some((0, -1)),
            Self::SpikesDown => Some((0, 1)),
            Self::SpikesLeft => Some((-1, 0)),
            Self::SpikesRight => Some((1, 0)),
            _ => None,
        }
    }

    pub const fn is_hazard(self) -> bool {
        self.spikes().is_some() || matches!(self, Self::Barrier | Self::Lava)
    }

    /// The zone that this tile spells, if it is a kind of air.
    pub const fn air(self) -> Option<Zone> {
        match self {
            Self::Air => Some(Zone::None),
            Self::WindLeft => Some(Zone::WindLeft),
            Self::WindRight => Some(Zone::WindRight),
            Self::WindUp => Some(Zone::WindUp),
            Self::Flip => Some(Zone::Flip),
            _ => None,
        }
    }
}
