//! `blinkstep replay --slack`, and how timing windows are put into words.

use std::io::Write;

use blinkstep::replay::Playback;
use blinkstep::sim::fixed::tile;
use blinkstep::sim::{Input, seconds};
use blinkstep::solve::slack::{self, FURTHEST, Slack, Window};
use nanoserde::SerJson;

use super::{Answer, Outcome, tell};

#[derive(SerJson)]
struct Report {
    finished: bool,
    #[nserde(serialize_none_as_null)]
    tightest_ms: Option<f64>,
    changes: Vec<Change>,
}

#[derive(SerJson)]
struct Change {
    tick: usize,
    from: String,
    to: String,
    early_ticks: usize,
    late_ticks: usize,
    window_ms: f64,
    /// False if the window is only an upper limit.
    exact: bool,
}

/// To a tenth.
pub fn milliseconds(window: Window) -> f64 {
    (window.milliseconds() * 10.0).round() / 10.0
}

fn change(window: Window) -> String {
    let name = |input: Input| if input == Input::NONE { "none".into() } else { input.to_string() };
    format!("{} -> {}", name(window.from), name(window.to))
}

pub const TIGHTEST: &str = "Tightest window";

pub fn verdict(label: &str, tightest: Option<Window>) -> String {
    let Some(window) = tightest else { return "Nothing has to be timed: the input never changes.".into() };
    let time = seconds(window.tick as u32);
    let x = tile(window.place.0);
    let y = tile(window.place.1 - 1);
    format!(
        "{label}: {:.0} ms, for {} at {time:.3} s (column {x}, row {y}).",
        window.milliseconds(),
        change(window)
    )
}

pub fn run(playback: Playback, json: bool, out: &mut impl Write) -> Outcome {
    let (slack, start) = Slack::of_last_attempt(playback);
    let found = slack.finish();
    let windows = found.as_deref().unwrap_or_default();
    if found.is_none() {
        tell("This run does not reach the exit, so it has no windows to measure.");
    } else if start > 0 {
        tell(format_args!("Measuring from {:.3} s, after the last death or @ line.", seconds(start)));
    }
    let inexact = windows.iter().filter(|window| !window.exact).count();
    if inexact > 0 {
        tell(format_args!(
            "This run is too long to follow every moved change to its end, so {inexact} of its windows may be narrower than shown."
        ));
    }
    let tightest = slack::tightest(windows);
    if json {
        let change = |&window: &Window| Change {
            tick: window.tick,
            from: window.from.to_string(),
            to: window.to.to_string(),
            early_ticks: window.early,
            late_ticks: window.late,
            window_ms: milliseconds(window),
            exact: window.exact,
        };
        let changes = windows.iter().map(change).collect();
        let report = Report { finished: found.is_some(), tightest_ms: tightest.map(milliseconds), changes };
        writeln!(out, "{}", report.serialize_json())?;
    } else if found.is_some() {
        for &window in windows {
            let side = |ticks| {
                format!("{:.0}{}", seconds(ticks as u32) * 1000.0, if ticks == FURTHEST { "+" } else { "" })
            };
            let time = seconds(window.tick as u32);
            let width = window.milliseconds();
            let room = format!("{} early, {} late", side(window.early), side(window.late));
            let limit = if window.exact { "" } else { " at most" };
            writeln!(out, "[{time:.3}] {:<18}{width:>5.0} ms{limit}  ({room})", change(window))?;
        }
        let scope = if inexact > 0 { "Tightest window found" } else { TIGHTEST };
        writeln!(out, "{}", verdict(scope, tightest))?;
    }
    Ok(Answer::from(found.is_some()))
}
