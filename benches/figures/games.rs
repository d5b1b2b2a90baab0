//! A game of 1,000 rooms, which are the built-in ones over and over.

use std::fs;
use std::process::Command;

use blinkstep::assets::Assets;
use blinkstep::campaign::{Bundle, Campaign};
use blinkstep::save::Save;

use crate::{report, time};

const ROOMS: usize = 1000;

pub fn run() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("game");
    let built_in = Campaign::built_in();
    for (number, room) in built_in.entries.iter().cycle().take(ROOMS).enumerate() {
        let path = folder.join(format!("{}-chapter/room{number}.txt", number / 50));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, built_in.text(room)).unwrap();
    }
    fs::write(scratch.path().join("game.zip"), Bundle::open(&folder).unwrap().to_zip()).unwrap();
    for name in ["game", "game.zip"] {
        let (rooms, seconds) = time(|| {
            let campaign = Campaign::open(&scratch.path().join(name), &Assets::default(), None).unwrap();
            campaign.totals(&Save::default(), campaign.everything()).rooms
        });
        report(
            &format!("opening {name}, {rooms} rooms"),
            format!("{seconds:.3} s"),
            "under 0.3 s",
            seconds < 0.3,
        );
    }
    // No room has a route beside it, so the search for proofs uses all its allowance.
    for output in ["page.html", "itch.zip", "program --desktop"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blinkstep"));
        command.current_dir(scratch.path()).args(["export", "game", "-o"]).args(output.split(' '));
        let (ran, seconds) = time(|| command.output().unwrap());
        let figure = if ran.status.success() {
            format!("{seconds:.2} s")
        } else {
            "failed; run scripts/web first".into()
        };
        report(&format!("export -o {output}"), figure, "under 2 s", ran.status.success() && seconds < 2.0);
    }
}
