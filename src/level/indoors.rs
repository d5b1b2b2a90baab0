//! Which tiles lie indoors. It matters only to the picture.

use super::{Grid, Tile};

impl Grid {
    /// How far a tile looks for plain air to learn whether it is indoors.
    pub const INDOOR_REACH: i32 = 24;

    /// Plain air is as it is typed, and ground is never indoors. Any other tile goes with the nearest plain air
    /// straight above, below or beside it, with no ground between. A tie is outdoors.
    pub fn is_indoors(&self, x: i32, y: i32) -> bool {
        match self.get(x, y) {
            Tile::Indoors => return true,
            tile if tile == Tile::Air || tile.is_fixed() => return false,
            _ => {}
        }
        let mut ways = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(Some);
        for distance in 1..=Self::INDOOR_REACH {
            let mut indoors = 0;
            let mut outdoors = 0;
            for way in &mut ways {
                let Some((across, down)) = *way else { continue };
                match self.get(x + across * distance, y + down * distance) {
                    Tile::Indoors => indoors += 1,
                    Tile::Air => outdoors += 1,
                    tile if tile.is_fixed() => *way = None,
                    _ => {}
                }
            }
            if indoors + outdoors > 0 {
                return indoors > outdoors;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Cell;
    use crate::level::edit::Document;

    #[test]
    fn a_thing_or_a_wind_goes_with_the_nearest_air_that_it_can_see() {
        let grid = Grid::parse("##########\n.*!,*))),#\n##########\n#,#*)))).#\n##########").unwrap();
        let row = |y| (0..10).map(|x| if grid.is_indoors(x, y) { 'i' } else { '-' }).collect::<String>();
        assert_eq!(row(1), "--iiiiiii-");
        assert_eq!(row(3), "-i--------");
    }

    #[test]
    fn moving_the_start_leaves_no_hole_in_a_back_wall() {
        let mut document = Document::open(",,,..\n,P,.E\n#####").unwrap();
        document.paint(Cell::new(3, 1).into(), Tile::Start);
        assert_eq!(document.grid().to_string(), ",,,..\n,,,PE\n#####\n");
    }
}
