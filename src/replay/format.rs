//! The text of a replay.

use std::fmt;
use std::sync::Arc;

use super::{Recording, Replay, Step};
use crate::level::{Cell, Grid, Level};
use crate::sim::{Command, Input, fixed};
use crate::text::{self, Line, Problem, Problems};
use crate::tuning::{Setting, Tuning};

const FORMAT_VERSION: u32 = 1;
const KEYS: [&str; 4] = ["format", "physics", "tuning", "hash"];
const COMMANDS: [&str; 4] = ["restart", "set", "place", "start"];
/// Each line of the level starts with this.
const QUOTE: char = '|';

impl Replay {
    pub fn parse(source: &str) -> Result<Self, Problems> {
        let mut reader = Reader::default();
        let mut problems = Problems::default();
        for line in text::lines(source) {
            if let Err(problem) = reader.line(line) {
                problems.push(problem);
            }
            if problems.is_full() || reader.refused {
                return Err(problems);
            }
        }
        let recording = reader.recording(source, &mut problems);
        problems.or(Self { steps: reader.steps, recording })
    }
}

#[derive(Default)]
struct Reader<'a> {
    steps: Vec<Step>,
    ticks: u32,
    /// The first line that only a recording has.
    recorded: Option<Line<'a>>,
    physics: Option<u32>,
    tuning: Tuning,
    hashes: Vec<(u32, u64)>,
    level: String,
    /// Nothing after this point can be understood.
    refused: bool,
}

/// What follows the quote mark on a line of the level.
fn quoted(line: Line<'_>) -> Option<&str> {
    line.text.trim_start().strip_prefix(QUOTE)
}

/// The words of `part`, between commas or spaces.
fn fields(part: &str) -> impl Iterator<Item = &str> {
    part.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|field| !field.is_empty())
}

fn whole(line: Line, part: &str) -> Result<u32, Problem> {
    part.parse().map_err(|_| line.error(part, format!("`{part}` is not a whole number")))
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: Line<'a>) -> Result<(), Problem> {
        if let Some(row) = quoted(line) {
            self.recorded.get_or_insert(line);
            self.level.extend([row, "\n"]);
            return Ok(());
        }
        let content = line.content();
        if let Some(command) = content.strip_prefix('@') {
            self.steps.push(Step::Command(read_command(line, command.trim_start())?));
        } else if let Some((key, value)) =
            text::entry(content).filter(|_| content.starts_with(char::is_alphabetic))
        {
            self.recorded.get_or_insert(line);
            self.key(line, key, value)?;
        } else if !content.is_empty() {
            self.hold(line, content)?;
        }
        Ok(())
    }

    fn hold(&mut self, line: Line, content: &str) -> Result<(), Problem> {
        let (count, letters) =
            content.split_at(content.find(|it: char| !it.is_ascii_digit()).unwrap_or(content.len()));
        if count.is_empty() || letters.starts_with('.') {
            return Err(line.error(content, "a line starts with a whole number of ticks, as in 30,R,J"));
        }
        let mut input = Input::NONE;
        for field in fields(letters) {
            // Letters may run together, as in RJ, but a word such as `run` is not a list of them.
            for letter in field.chars() {
                let known = Input::LETTERS.iter().find(|(_, known)| known.eq_ignore_ascii_case(&letter));
                let help =
                    || format!("unknown input `{field}`; use L, R, U, D, J (jump), X (dash) or G (grab)");
                input |= known.ok_or_else(|| line.error(field, help()))?.0;
            }
        }
        let ticks = count.parse().unwrap_or(u32::MAX);
        self.ticks = self.ticks.saturating_add(ticks);
        if self.ticks > Replay::MAX_TICKS {
            self.refused = true;
            return Err(line.error(count, "the replay is over the limit of 4 hours (1,728,000 ticks)"));
        }
        self.steps.extend((ticks > 0).then_some(Step::Hold(ticks, input)));
        Ok(())
    }

    fn key(&mut self, line: Line, key: &str, value: &str) -> Result<(), Problem> {
        match KEYS[text::choice("key", key, &KEYS).map_err(|message| line.error(key, message))?] {
            "format" if whole(line, value)? > FORMAT_VERSION => {
                self.refused = true;
                return Err(
                    line.error(value, "this replay is from a newer Blinkstep; update the game to play it")
                );
            }
            "format" => {}
            "physics" => self.physics = Some(whole(line, value)?),
            "tuning" => self.tuning.set(Setting::read(line, value)?),
            _ => {
                let (tick, hash) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
                let tick = whole(line, tick)?;
                let in_order = tick > self.hashes.last().map_or(0, |(last, _)| *last);
                let hash = u64::from_str_radix(hash.trim(), 16).ok().filter(|_| in_order);
                let help = "expected a tick later than the last, then a hash in hexadecimal";
                self.hashes.push((tick, hash.ok_or_else(|| line.error(value, help))?));
            }
        }
        Ok(())
    }

    fn recording(&mut self, source: &str, problems: &mut Problems) -> Option<Recording> {
        let first = self.recorded?;
        let Some(physics) = self.physics.filter(|_| !self.level.is_empty()) else {
            let message = "this recording lacks its `physics:` line or its level; it may have been cut short";
            problems.push(Problem::new(first, 1, message.into()));
            return None;
        };
        let (level, _, found) = Level::read(&self.level);
        for problem in found.iter() {
            let line = text::lines(source).filter(|line| quoted(*line).is_some()).nth(problem.line - 1)?;
            let margin = line.text.chars().take_while(|letter| *letter != QUOTE).count() + 1;
            problems.push(Problem::new(line, margin + problem.column, problem.message.clone()));
        }
        let tuning = self.tuning.clone();
        let hashes = std::mem::take(&mut self.hashes);
        Some(Recording { physics, level: Arc::new(level), tuning, hashes })
    }
}

fn read_command(line: Line, command: &str) -> Result<Command, Problem> {
    let (name, rest) = command.split_at(command.find(char::is_whitespace).unwrap_or(command.len()));
    let pair = || {
        let in_reach =
            |field| text::number(field).ok().filter(|it| (0.0..=Grid::MAX_SIDE as f64).contains(it));
        match fields(rest).take(3).map(in_reach).collect::<Vec<_>>()[..] {
            [Some(x), Some(y)] => Ok((x, y)),
            _ => Err(line.error(command, format!("expected a place in the map, as in @{name} 12,5"))),
        }
    };
    match COMMANDS[text::choice("command", name, &COMMANDS).map_err(|message| line.error(name, message))?] {
        "restart" if rest.is_empty() => Ok(Command::Restart),
        "restart" => {
            Err(line.error(rest.trim_start(), "nothing follows @restart; put this on a line of its own"))
        }
        "set" => Setting::read(line, rest.trim_start()).map(Command::Set),
        "place" => pair().map(|(x, y)| Command::Place { x: fixed::from_f64(x), y: fixed::from_f64(y) }),
        _ => pair().map(|(x, y)| Command::Start(Cell::new(x as i32, y as i32))),
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Hold(ticks, Input::NONE) => write!(out, "{ticks}"),
            Self::Hold(ticks, input) => write!(out, "{ticks},{input}"),
            Self::Command(Command::Restart) => write!(out, "@restart"),
            Self::Command(Command::Set(it)) => {
                write!(out, "@set {}={}", it.id().name, it.id().show(it.value()))
            }
            Self::Command(Command::Place { x, y }) => {
                write!(out, "@place {},{}", fixed::to_f64(x), fixed::to_f64(y))
            }
            Self::Command(Command::Start(Cell { x, y })) => write!(out, "@start {x},{y}"),
        }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Recording { physics, level, .. }) = &self.recording {
            writeln!(out, "; A Blinkstep replay\nformat: {FORMAT_VERSION}\nphysics: {physics}\n")?;
            level.to_string().lines().try_for_each(|line| writeln!(out, "{QUOTE}{line}"))?;
            writeln!(out)?;
        }
        self.steps.iter().try_for_each(|step| writeln!(out, "{step}"))?;
        if let Some(Recording { tuning, hashes, .. }) = &self.recording {
            writeln!(out)?;
            hashes.iter().try_for_each(|(tick, hash)| writeln!(out, "hash: {tick} {hash:016x}"))?;
            writeln!(out)?;
            tuning.settings().try_for_each(|setting| writeln!(out, "tuning: {setting}"))?;
        }
        Ok(())
    }
}
