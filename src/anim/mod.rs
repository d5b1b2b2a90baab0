//! Animation, effects and camera as numbers. Nothing here draws or feeds back into the simulation.

mod actor;
mod animation;
mod camera;
mod clip;
mod clip_player;
mod creatures;
pub mod dash;
pub mod ease;
mod effects;
mod figure;
mod keys;
mod particles;
mod passes;
mod place;
pub mod shapes;
mod skeleton;
mod speech;
mod strand;
#[cfg(test)]
mod tests;

pub use actor::Actor;
pub use animation::{Animation, Comfort, Shake};
pub use camera::{Camera, VIEW};
pub use clip::{Bone, Clips, FigureClip, Paint, Pickup, PickupClip};
pub use creatures::Creature;
pub use figure::Figure;
pub use particles::{Particle, Particles, Shape, Tint};
pub use passes::{Parting, Pass};
pub use place::middle;
pub use skeleton::Skeleton;
pub use speech::Speech;
