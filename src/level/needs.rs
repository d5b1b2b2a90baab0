//! The level key `needs:`, in which a maker lists what every route is meant to use.

use super::{Tile, Zone};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Jump,
    Dash,
    LongJump,
    WallJump,
    Slide,
    Climb,
    /// A tile that has a [stand-in](Tile::stand_in).
    Tile(Tile),
}

impl Need {
    pub fn all() -> impl Iterator<Item = Self> {
        let tiles = Tile::ALL.iter().copied().filter(|tile| tile.stand_in().is_some());
        [Self::Jump, Self::Dash, Self::LongJump, Self::WallJump, Self::Slide, Self::Climb]
            .into_iter()
            .chain(tiles.map(Self::Tile))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Dash => "dash",
            Self::LongJump => "long_jump",
            Self::WallJump => "wall_jump",
            Self::Slide => "slide",
            Self::Climb => "climb",
            Self::Tile(tile) => tile.name(),
        }
    }

    /// Reads names with commas between. Letter case does not matter, and a space, `_` and `-` are alike.
    pub fn parse_list(value: &str) -> Result<Vec<Self>, String> {
        let plain = |name: &str| name.to_lowercase().replace(['_', '-'], " ");
        let mut needs = Vec::new();
        for typed in value.split([',', '，', '、']).map(str::trim).filter(|typed| !typed.is_empty()) {
            let need = Self::all().find(|need| plain(need.name()) == plain(typed));
            let need = need.ok_or_else(|| text::unknown("need", typed, Self::all().map(Self::name)))?;
            if !needs.contains(&need) {
                needs.push(need);
            }
        }
        Ok(needs)
    }

    pub fn list(needs: impl IntoIterator<Item = Self>) -> String {
        needs.into_iter().map(Self::name).collect::<Vec<_>>().join(", ")
    }
}

impl Tile {
    /// A thing that is put in a room, one at a time, to help the player on.
    pub const fn is_helper(self) -> bool {
        matches!(self, Self::Spring | Self::Crystal | Self::Platform | Self::Spark | Self::Key)
    }

    /// A route does without this kind of tile if it finishes with every one of them replaced by the stand-in.
    pub fn stand_in(self) -> Option<Self> {
        match self {
            Self::Lava => None,
            Self::BeltLeft | Self::BeltRight | Self::Breakable | Self::Door | Self::FalseWall => {
                Some(Self::Stone)
            }
            Self::OneWay | Self::Crumble | Self::ShutterA | Self::ShutterB => Some(Self::Air),
            Self::Walker | Self::Bat | Self::Veil | Self::PulseA | Self::PulseB | Self::Drone => {
                Some(Self::Lava)
            }
            _ if self.is_helper() || self.air().is_some_and(|zone| zone != Zone::None) => Some(Self::Air),
            _ if self.is_hazard() => Some(Self::Lava),
            _ => None,
        }
    }
}
