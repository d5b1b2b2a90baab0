//! The sky.
use super::canvas::{Canvas, Paint};
use super::world::World;
pub fn draw(canvas: &mut Canvas, world: &World) {
    let paint = Paint::vertical(world.seen.y, world.ink.sky_top, world.seen.bottom(), world.ink.sky_low);
    canvas.opaque(|canvas| canvas.block(world.seen, paint));
}
pub fn veil(_: &mut Canvas, _: &World) {}
