//! `blinkstep levels`

use std::io::Write;

use blinkstep::campaign::Campaign;

use super::{Answer, Outcome};

pub fn run(out: &mut impl Write) -> Outcome {
    let campaign = Campaign::built_in();
    for room in &campaign.entries {
        let level = &room.level;
        let par = level.par.map(|par| format!("par {par} s")).unwrap_or_default();
        let line =
            format!("{:<22}{:<13}{:<22}{par}", room.name, campaign.chapters[room.chapter].name, level.name);
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(Answer::Yes)
}
