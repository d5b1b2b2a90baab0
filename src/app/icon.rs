//! The window's icon: the player and two ghosts, as in the page's.

use macroquad::math::{Vec2, Vec4, vec2};
use macroquad::miniquad::conf::Icon;

use crate::draw::canvas::rgb;

/// Centre, radius, colour and opacity, on a square of side 64.
const DISCS: [(Vec2, f32, u32, f32); 3] = [
    (vec2(18.0, 46.0), 8.0, 0x4deeff, 0.3),
    (vec2(28.0, 36.0), 10.0, 0x4deeff, 0.65),
    (vec2(41.0, 23.0), 13.0, 0xfff6e8, 1.0),
];

pub fn icon() -> Icon {
    Icon { small: picture(), medium: picture(), big: picture() }
}

/// RGBA rows of a square.
fn picture<const BYTES: usize>() -> [u8; BYTES] {
    const CORNER: f32 = 14.0;
    let side = (BYTES / 4).isqrt();
    let pixel = 64.0 / side as f32;
    let cover = |distance: f32| (0.5 - distance / pixel).clamp(0.0, 1.0);
    let mut bytes = [0; BYTES];
    for (index, rgba) in bytes.chunks_exact_mut(4).enumerate() {
        let at = (vec2((index % side) as f32, (index / side) as f32) + 0.5) * pixel;
        let color = DISCS.iter().fold(rgb(0x1f1a45).to_vec(), |under, &(center, radius, color, opacity)| {
            under.lerp(rgb(color).to_vec(), opacity * cover(at.distance(center) - radius))
        });
        let outside = ((at - 32.0).abs() - (32.0 - CORNER)).max(Vec2::ZERO).length() - CORNER;
        let color = Vec4::from((color.truncate(), cover(outside)));
        rgba.copy_from_slice(&(color * 255.0).round().to_array().map(|part| part as u8));
    }
    bytes
}
