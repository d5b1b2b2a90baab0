//! One parameter, and one value given to it: how both are named, read and written.

use std::fmt;

use super::unit::{Kind, UNLIMITED};
use super::{Look, Physics};
use crate::text::{self, Line, Problem};

/// A row of the table.
#[derive(Debug, PartialEq)]
pub struct Parameter {
    pub name: &'static str,
    pub group: &'static str,
    pub unit: &'static str,
    pub kind: Kind,
    /// As a person would type it.
    pub default: &'static str,
    /// The least and most of a number or a count.
    pub range: (f64, f64),
    pub help: &'static str,
}

impl Parameter {
    /// Reads a value as people type it.
    pub fn parse(&self, typed: &str) -> Result<f64, String> {
        let name = self.name;
        let (least, most) = self.range;
        let word = text::plain(typed).to_ascii_lowercase();
        match self.kind {
            Kind::Count if word == "unlimited" => Ok(UNLIMITED.into()),
            Kind::Number | Kind::Count => match text::number(typed)? {
                value if !(least..=most).contains(&value) => {
                    Err(format!("{name} is out of range; use a value from {least} to {most}"))
                }
                value if self.kind == Kind::Count && value.fract() != 0.0 => {
                    Err(format!("{name} is a count; use a whole number or `unlimited`"))
                }
                // Adding zero turns -0 into 0.
                value => Ok(value + 0.0),
            },
            Kind::Switch => match word.as_str() {
                "true" | "yes" | "on" | "1" => Ok(1.0),
                "false" | "no" | "off" | "0" => Ok(0.0),
                _ => Err(text::unknown(&format!("{name} value"), typed, ["true", "false"])),
            },
            Kind::Choice(names) => text::choice(name, typed, names).map(|index| index as f64),
            Kind::Color => text::color(typed).map(f64::from),
        }
    }

    /// The text that [`Self::parse`] reads back as `value`.
    pub fn show(&self, value: f64) -> String {
        match self.kind {
            Kind::Count if value == f64::from(UNLIMITED) => "unlimited".into(),
            Kind::Number | Kind::Count => value.to_string(),
            Kind::Switch => (value != 0.0).to_string(),
            Kind::Choice(names) => names[value as usize].into(),
            Kind::Color => text::color_name(value as u32),
        }
    }
}

/// Which parameter: the simulation's come first, then the cosmetic ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(super) usize);

impl Id {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Physics::TABLE.len() + Look::TABLE.len()).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = text::plain(name);
        Self::all().find(|id| id.name.eq_ignore_ascii_case(&name))
    }

    pub fn parameter(self) -> &'static Parameter {
        Physics::TABLE.get(self.0).unwrap_or_else(|| &Look::TABLE[self.0 - Physics::TABLE.len()])
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::all().map(|id| id.parameter().name)
    }

    pub fn is_cosmetic(self) -> bool {
        self.0 >= Physics::TABLE.len()
    }

    /// This parameter with the value that `typed` spells.
    pub fn set(self, typed: &str) -> Result<Setting, String> {
        Ok(Setting { id: self, value: self.parse(typed)? })
    }
}

impl std::ops::Deref for Id {
    type Target = Parameter;

    fn deref(&self) -> &Parameter {
        self.parameter()
    }
}

/// A parameter with a value that is known to be in its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    pub(super) id: Id,
    pub(super) value: f64,
}

impl Setting {
    pub fn id(self) -> Id {
        self.id
    }

    pub fn value(self) -> f64 {
        self.value
    }

    /// Reads `name = value` from `part` of a line.
    pub fn read(line: Line, part: &str) -> Result<Self, Problem> {
        let (name, value) = text::entry(part).ok_or_else(|| line.error(part, "expected name = value"))?;
        let id =
            Id::named(name).ok_or_else(|| line.error(name, text::unknown("parameter", name, Id::names())))?;
        id.set(value).map_err(|message| line.error(value, message))
    }
}

impl std::str::FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(Line { number: 1, text }, text).map_err(|problem| problem.message)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} = {}", self.id.name, self.id.show(self.value))
    }
}
