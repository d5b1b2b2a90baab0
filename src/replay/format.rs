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

/// The first line of a recording that the game wrote.
const HEADING: &str = "; A Blinkstep replay";
/// Every recording ends with this parameter's line, which is how one that is cut short is known. Released recordings
/// fix the choice, wherever the parameter stands in the table.
const CLOSING_PARAMETER: &str = "shake_rate";

pub(super) const CUT_SHORT: &str =
    "this recording is cut short: it lacks the `hash:` or `tuning:` lines at its end";

impl Replay {
    /// A recording that is cut short is read as far as it goes, if its level is whole.
    pub fn parse(source: &str) -> Result<Self, Problems> {
        let source = &text::unfenced(source, |_| true);
        let mut reader = Reader::default();
        let mut problems = Problems::default();
        let mut lines = text::lines(source).filter(|line| !line.text.trim().is_empty()).peekable();
        reader.has_heading = text::lines(source).take(3).any(|line| line.text.trim() == HEADING);
        while let Some(line) = lines.next() {
            let may_be_severed = lines.peek().is_none() && reader.is_cut_short();
            if let Err(problem) = reader.line(line)
                && (reader.refused || !may_be_severed)
            {
                problems.push(problem);
            }
            if problems.is_full() || reader.refused {
                return Err(problems);
            }
        }
        let recording = reader.recording(source, &mut problems);
        problems.or(Self { steps: reader.steps, recording })
    }

    /// Every error in a replay's text, which include its being cut short.
    pub fn check(source: &str) -> Problems {
        match Self::parse(source) {
            Ok(replay) if replay.recording.as_ref().is_some_and(|it| it.cut_short) => {
                cut_short(source).into()
            }
            read => read.err().unwrap_or_default(),
        }
    }
}

/// The error at the end of a recording that is cut short.
fn cut_short(source: &str) -> Problem {
    let last = text::lines(source).last().unwrap_or(Line { number: 1, text: "" });
    Problem::new(last, last.text.chars().count() + 1, CUT_SHORT.into())
}

#[derive(Default)]
struct Reader {
    steps: Vec<Step>,
    ticks: u32,
    /// The number of the first line that only a recording has.
    first_key: Option<usize>,
    has_heading: bool,
    /// The closing parameter has been read.
    is_closed: bool,
    physics: Option<u32>,
    tuning: Tuning,
    hashes: Vec<(u32, u64)>,
    level: String,
    /// Nothing after this point can be understood.
    refused: bool,
}

fn is_quote(letter: char) -> bool {
    text::plain_char(letter) == QUOTE
}

/// What follows the quote mark on a line of the level.
fn quoted(line: Line<'_>) -> Option<&str> {
    line.text.trim_start().strip_prefix(is_quote)
}

/// The words of `part`, between commas or spaces.
fn fields(part: &str) -> impl Iterator<Item = &str> {
    part.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|field| !field.is_empty())
}

fn whole(line: Line, part: &str) -> Result<u32, Problem> {
    part.parse().map_err(|_| line.error(part, format!("`{part}` is not a whole number")))
}

impl Reader {
    /// A person who writes a replay by hand gives it neither the heading nor hashes, and may leave out any tuning.
    fn is_cut_short(&self) -> bool {
        let recorded = (self.has_heading && self.first_key.is_some()) || !self.hashes.is_empty();
        recorded && !self.is_closed
    }

    fn line(&mut self, line: Line) -> Result<(), Problem> {
        if let Some(row) = quoted(line) {
            self.first_key.get_or_insert(line.number);
            self.level.extend([row, "\n"]);
            return Ok(());
        }
        let line = Line { text: &text::plain(line.text), ..line };
        let content = line.content();
        if let Some(command) = content.strip_prefix('@') {
            self.steps.push(Step::Command(read_command(line, command.trim_start())?));
        } else if let Some((key, value)) =
            text::entry(content).filter(|_| content.starts_with(char::is_alphabetic))
        {
            self.first_key.get_or_insert(line.number);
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
            "tuning" => {
                let setting = Setting::read(line, value)?;
                self.is_closed |= setting.id().name == CLOSING_PARAMETER;
                self.tuning.set(setting);
            }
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
        let first = text::lines(source).nth(self.first_key? - 1)?;
        let (level, found) = match Level::parse_portable(&self.level) {
            Ok(level) => (level, Problems::default()),
            Err(found) => (Level::default(), found),
        };
        let is_cut_short = self.is_cut_short();
        if is_cut_short && self.steps.is_empty() && !found.is_empty() {
            problems.push(cut_short(source));
            return None;
        }
        let Some(physics) = self.physics.filter(|_| !self.level.is_empty()) else {
            let message = "this recording lacks its `physics:` line or its level; it may have been cut short";
            problems.push(Problem::new(first, 1, message.into()));
            return None;
        };
        for problem in found.iter() {
            let line = text::lines(source)
                .filter(|line| quoted(*line).is_some())
                .nth(problem.line - 1)
                .unwrap_or(first);
            let margin = line.text.chars().take_while(|&letter| !is_quote(letter)).count() + 1;
            problems.push(Problem::new(line, margin + problem.column, problem.message.clone()));
        }
        let tuning = self.tuning.clone();
        let hashes = std::mem::take(&mut self.hashes);
        Some(Recording { physics, level: Arc::new(level), tuning, hashes, cut_short: is_cut_short })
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
            writeln!(out, "{HEADING}\nformat: {FORMAT_VERSION}\nphysics: {physics}\n")?;
            level.to_string().lines().try_for_each(|line| writeln!(out, "{QUOTE}{line}"))?;
            writeln!(out)?;
        }
        self.steps.iter().try_for_each(|step| writeln!(out, "{step}"))?;
        if let Some(Recording { tuning, hashes, cut_short, .. }) = &self.recording {
            writeln!(out)?;
            hashes.iter().try_for_each(|(tick, hash)| writeln!(out, "hash: {tick} {hash:016x}"))?;
            writeln!(out)?;
            let (closing, others): (Vec<_>, Vec<_>) =
                tuning.settings().partition(|it| it.id().name == CLOSING_PARAMETER);
            for setting in others.into_iter().chain(closing.into_iter().filter(|_| !cut_short)) {
                writeln!(out, "tuning: {setting}")?;
            }
        }
        Ok(())
    }
}
