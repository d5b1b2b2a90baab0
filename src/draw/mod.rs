//! Immediate-mode drawing of the world.
