//! `blinkstep measure`

use std::io::Write;

use blinkstep::level::Level;
use blinkstep::solve::measure::{Figure, Trials, caveat};

use super::source::TuningArguments;
use super::{Answer, Outcome, tell};

/// Show the feel of a tuning in numbers: how wide a gap and how high a wall to draw
#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tuning: TuningArguments,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Outcome {
    let tuning = Level::default().tuning_with(&arguments.tuning.overrides(&Default::default())?);
    let figures = Trials::default().measure(&tuning);
    if let Some(caveat) = caveat(&tuning) {
        tell(caveat);
    }
    let rounded = |value: f64, scale: f64| ((value * scale).round() / scale).to_string();
    if arguments.json {
        let field = |it: &Figure| {
            format!("\"{}\":{}", it.name, it.value.map_or("null".into(), |it| rounded(it, 1e4)))
        };
        writeln!(out, "{{{}}}", figures.iter().map(field).collect::<Vec<_>>().join(","))?;
    } else {
        for Figure { name, unit, help, value } in figures {
            writeln!(
                out,
                "{name:<19}{:>8} {unit:<7}{help}",
                value.map_or("never".into(), |it| rounded(it, 1e3))
            )?;
        }
    }
    Ok(Answer::Yes)
}
