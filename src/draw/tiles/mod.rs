//! Every tile that is not plain ground.
use super::canvas::Canvas;
use super::world::World;
use blinkstep::{anim::Clips, level::Tile};
use macroquad::math::Rect;
pub fn behind(_: &mut Canvas, _: &World) {}
pub fn in_front(_: &mut Canvas, _: &World) {}
pub fn waiting(_: &mut Canvas, _: &World, _: &Clips) {}
pub fn bounds(_: Tile) -> Rect {
    Rect::new(0.0, 0.0, 1.0, 1.0)
}
