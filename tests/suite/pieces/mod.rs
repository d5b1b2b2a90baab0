//! The rules of the pieces, a file each, and rooms that the solver beats only with them.

mod beat;
mod ceiling_slopes;
mod doors;
mod drones;
mod shutters;
mod signs;
mod solved;
mod sparks;
mod tide;
mod veils;
