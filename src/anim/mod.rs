//! Animation, effects and camera as numbers. Nothing here draws or feeds back into the simulation.

pub mod dash;
