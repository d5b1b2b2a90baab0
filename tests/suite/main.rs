//! Every test that goes through the library's or the binary's public face, in one executable.

mod dash;
mod enemies;
mod generated;
mod jump;
mod properties;
mod run;
mod scene;
mod terrain;
mod tiles;
mod walls;
