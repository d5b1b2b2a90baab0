//! Every test that goes through the library's or the binary's public face, in one executable.

mod commands;
mod dash;
mod enemies;
mod fuzz;
mod generated;
mod jump;
mod level_files;
mod limits;
mod outputs;
mod phase;
mod properties;
mod readers;
mod reference;
mod rooms;
mod run;
mod runner;
mod scene;
mod sharing;
mod shot;
mod solver;
mod stored;
mod terrain;
mod tiles;
mod truth;
mod typed;
mod walls;
