//! A review in plain words.

use blinkstep::level::{Cell, Need};
use blinkstep::review::{Difficulty, Report, Skill};

use crate::cli::counted;

/// The most places that are named in one line.
const MOST: usize = 6;

fn place(cell: Cell) -> String {
    format!("column {}, row {}", cell.x, cell.y)
}

pub fn headline(report: &Report) -> String {
    let rating = report
        .difficulty
        .as_ref()
        .map(|it| format!(" Difficulty {:.1} of 10.", it.rating))
        .unwrap_or_default();
    match report.beatable() {
        Some(true) if report.passes() => format!("Beatable, and no trap was found.{rating}"),
        Some(true) => match report.faults() {
            Some(faults) => format!("Beatable, but it has {faults}.{rating}"),
            None => format!("Beatable, but not checked in full.{rating}"),
        },
        Some(false) => "It cannot be beaten: the exit is sealed off from the start.".into(),
        None => "No route was found, though one may exist.".into(),
    }
}

fn faults(report: &Report) -> Vec<String> {
    let traps =
        report.traps().iter().map(|it| format!("Trap at {}: {}.", place(it.cell), it.kind.explanation()));
    let shortcuts = report.broken_needs().iter().map(|it| it.need.name());
    traps
        .chain(shortcuts.map(|name| format!("Shortcut: `needs:` lists {name}, and a route does without it.")))
        .collect()
}

fn table(difficulty: &Difficulty) -> Vec<String> {
    let row = |skill: Skill| {
        let clear = difficulty.clear_rate[skill as usize] * 100.0;
        format!("  {:<10}{clear:>14.0}%{:>18.2}", skill.name(), difficulty.deaths_to_clear[skill as usize])
    };
    let heading = format!("  {:<10}{:>15}{:>18}", "", "with no death", "deaths to clear");
    std::iter::once(heading).chain(Skill::ALL.map(row)).collect()
}

/// `None` if there is nothing to list.
fn list(title: &str, items: Vec<String>) -> Option<String> {
    let more = if items.len() > MOST { format!("; and {} more", items.len() - MOST) } else { String::new() };
    (!items.is_empty()).then(|| format!("{title}: {}{more}.", items[..items.len().min(MOST)].join("; ")))
}

pub fn report(report: &Report) -> String {
    let mut lines = vec![headline(report)];
    lines.extend(faults(report));
    if let Some(difficulty) = &report.difficulty {
        lines.push(String::new());
        lines.extend(table(difficulty));
        lines.push(String::new());
        let worst = difficulty
            .deaths
            .iter()
            .take(3)
            .map(|(cell, share)| format!("{:.0}% at {}", share * 100.0, place(*cell)));
        lines.extend(list("The practised player's deaths", worst.collect()));
    }
    if !report.needs.is_empty() {
        lines.push(format!("No route was found without: {}.", Need::list(report.needs.iter().copied())));
    }
    if !report.optional.is_empty() {
        lines.push(format!(
            "It can be done without: {}.",
            Need::list(report.optional.iter().map(|it| it.need))
        ));
    }
    let unused = report.unused.iter().map(|(tile, cell)| format!("the {} at {}", tile.name(), place(*cell)));
    lines.extend(list("It is no harder without", unused.collect()));
    if !report.complete {
        lines.push("A limit cut the review short, so it may have missed something.".into());
    }
    lines.join("\n").trim_end().to_owned() + "\n"
}

/// A line for each room, and one for each of its faults.
pub fn game(rooms: &[(String, Report)]) -> String {
    let mut text = String::new();
    for (file, report) in rooms {
        let note = if report.complete { "" } else { " A limit cut the review short." };
        text += &format!("{file}: {}{note}\n", headline(report));
        text.extend(faults(report).iter().map(|fault| format!("  {fault}\n")));
    }
    let passed = rooms.iter().filter(|(_, report)| report.passes()).count();
    text + &format!("{passed} of {} passed.\n", counted(rooms.len(), "room"))
}
