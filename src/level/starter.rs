//! The level that a maker starts from.

use super::Tile;

const ROOM: &str = "\
name: My Room
hint: Dash through anything pink.
theme: dusk
; A line that starts with a semicolon is a comment.
; Other keys: author, par, mode, preset, and any tuning parameter, as in
; dash_cooldown: 0.3

................................
..................######........
..................######........
....................!...........
.............*......!...........
....................!........E..
............---.....!....../####
....................!...../#####
..P.................!..../######
#######...######################
#######^^^######################
################################
";

/// A small room with its keys and the whole legend in comments.
pub fn starter() -> String {
    let entry = |tile: &Tile| format!("{} {:<24}", tile.glyph(), tile.name());
    let row = |tiles: &[Tile]| format!(";   {}\n", tiles.iter().map(entry).collect::<String>().trim_end());
    format!("{ROOM}\n; The tiles:\n{}", Tile::ALL.chunks(3).map(row).collect::<String>())
}
