//! `blinkstep levels`

use std::io::Write;

use blinkstep::rooms;

use super::{Answer, Outcome};

pub fn run(out: &mut impl Write) -> Outcome {
    for room in rooms::all() {
        let level = room.level();
        let par = level.par.map(|par| format!("par {par} s")).unwrap_or_default();
        let line = format!("{:<22}{:<13}{:<22}{par}", room.name, room.chapter, level.name);
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(Answer::Yes)
}
