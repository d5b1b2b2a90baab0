//! Errors and warnings that point at a place in a file.

use super::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong and the likely fix.
    pub message: String,
    /// The part of the line round the column.
    pub excerpt: String,
    /// How many characters of the excerpt come before the column.
    pub caret: usize,
}

/// Users' text with everything that a terminal would act on made visible and harmless.
pub fn printable(text: &str) -> String {
    let replace = |letter: char| match letter {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(replace).collect()
}

impl Problem {
    const EXCERPT: usize = 100;
    const MESSAGE: usize = 400;

    pub fn new(line: Line, column: usize, message: String) -> Self {
        let skipped = column.saturating_sub(Self::EXCERPT - 20);
        let clip =
            |text: &str, skip, take| printable(&text.chars().skip(skip).take(take).collect::<String>());
        Self {
            severity: Severity::Error,
            line: line.number,
            column,
            message: clip(&message, 0, Self::MESSAGE),
            excerpt: clip(line.text, skipped, Self::EXCERPT),
            caret: column.saturating_sub(skipped + 1),
        }
    }

    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// `FILE:LINE:COLUMN: message`, then the line and a caret.
    pub fn render(&self, file: &str) -> String {
        let Self { line, column, message, excerpt, caret, .. } = self;
        let label = if self.severity == Severity::Warning { "warning: " } else { "" };
        let file = printable(file);
        let indent = " ".repeat(*caret);
        format!("{file}:{line}:{column}: {label}{message}\n  {excerpt}\n  {indent}^")
    }
}

/// The first problems found in one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub const MOST: usize = 20;

    pub fn push(&mut self, problem: Problem) {
        if !self.is_full() {
            let place = |problem: &Problem| (problem.line, problem.column);
            self.0.insert(self.0.partition_point(|other| place(other) <= place(&problem)), problem);
        }
    }

    /// A reader stops here: nothing more would be shown.
    pub fn is_full(&self) -> bool {
        self.0.len() >= Self::MOST
    }

    /// `value` if there is no problem.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn render(&self, file: &str) -> String {
        self.0.iter().map(|problem| problem.render(file)).collect::<Vec<_>>().join("\n")
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
