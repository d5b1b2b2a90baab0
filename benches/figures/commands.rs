//! Whole commands, from the start of the process to its end, on the largest inputs and on a room.

use std::process::{Command, Stdio};

use blinkstep::level::Tile;
use blinkstep::random::Random;

use crate::{generated, time};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    let (room, random) = (generated::solvable(5, 120, 23).0, &mut Random::new(5));
    let mut huge = blinkstep::level::Grid::new(2000, 2000).unwrap();
    for (x, y) in (0..2000).flat_map(|x| (0..2000).map(move |y| (x, y))) {
        let tile = room.grid.get(x % 120, y % 23);
        let once = matches!(tile, Tile::Start | Tile::Exit | Tile::Walker | Tile::Bat | Tile::Platform);
        huge.set(x, y, if once && (x >= 120 || y >= 23) { Tile::Air } else { tile });
    }
    write("room.txt", room.to_string());
    write("huge.txt", huge.to_string());
    write(
        "pen.txt",
        format!("{}P{}#E\n{}", format!("{}#\n", ".".repeat(30)).repeat(9), ".".repeat(29), "#".repeat(32)),
    );
    let holds = std::iter::repeat_with(|| generated::random_hold(random).0).take(86_400);
    write("hours.replay", holds.map(|input| format!("20,{input}\n")).collect());
    for line in [
        "check room.txt",
        "solve room.txt",
        "solve room.txt --forgiving -o room.replay",
        "replay room.replay --slack",
        "measure",
        "share room.txt",
        "shot room.txt -o room.png",
        "check huge.txt",
        "solve huge.txt",
        "share huge.txt",
        "replay hours.replay --level pen.txt",
        "replay hours.replay --level pen.txt --trace",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blinkstep"));
        command.args(line.split(' ')).current_dir(folder.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut once = || time(|| assert!(command.status().unwrap().success(), "{line}")).1;
        println!("  {line:<48}{:.3} s", once().min(once()));
    }
}
