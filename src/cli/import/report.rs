//! Tells the user what became of each name, over all the maps of a file.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use blinkstep::text::{self, printable};

use super::choose::{Choices, Mapping};
use super::map::Map;
use super::names::Meaning;

/// How many names one line lists.
const LISTED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Mapped,
    Guessed,
    LeftOut,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    section: Section,
    becomes: String,
    layer: String,
}

#[derive(Default)]
pub struct Report {
    /// For each line, how many things had each name.
    lines: BTreeMap<Line, BTreeMap<String, usize>>,
    /// Every name that `--map` could have used.
    names: BTreeSet<String>,
}

fn becomes(meaning: Meaning) -> String {
    match meaning {
        Meaning::Tile(tile) => format!("{} {}", tile.glyph(), tile.name()),
        Meaning::Spikes => "^ spikes".into(),
        Meaning::Slope => "/ slope".into(),
        Meaning::Door | Meaning::Nothing => String::new(),
    }
}

impl Report {
    pub fn add(&mut self, map: &Map, choices: &Choices) {
        for (layer, choices) in map.layers.iter().zip(&choices.kinds) {
            self.names.extend(layer.names.iter().cloned());
            for ((kind, choice), count) in layer.kinds.iter().zip(choices).zip(layer.counts()) {
                self.names.extend(kind.names.iter().chain(&kind.ids).cloned());
                let section = match choice.meaning {
                    Meaning::Nothing => Section::LeftOut,
                    _ if choice.is_guess => Section::Guessed,
                    _ => Section::Mapped,
                };
                let line = Line { section, becomes: becomes(choice.meaning), layer: layer.name().into() };
                *self.lines.entry(line).or_default().entry(kind.label().into()).or_default() += count;
            }
        }
    }

    /// A warning for each mapping that nothing answers to.
    pub fn unused<'a>(&'a self, mappings: &'a [Mapping]) -> impl Iterator<Item = String> + 'a {
        let unused = mappings.iter().filter(|mapping| !self.names.iter().any(|name| mapping.is_for(name)));
        unused.map(|mapping| {
            let nearest = text::nearest(&mapping.name, self.names.iter().map(String::as_str));
            let fix = nearest.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            printable(&format!("--map: nothing in the file is called `{}`{fix}", mapping.name))
        })
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let width = self.lines.keys().map(|line| line.becomes.len()).max().unwrap_or(0);
        let mut section = None;
        for (line, names) in &self.lines {
            if section.replace(line.section) != Some(line.section) {
                writeln!(out, "{}", ["Mapped:", "Guessed:", "Left out:"][line.section as usize])?;
            }
            let becomes =
                if line.becomes.is_empty() { String::new() } else { format!("{:width$}  ", line.becomes) };
            let words = format!("  {becomes}in the layer `{}`: {}", line.layer, listed(names));
            writeln!(out, "{}", printable(&words))?;
        }
        if self.lines.keys().any(|line| line.section != Section::Mapped) {
            writeln!(
                out,
                "To correct a guess, import again with --map NAME=GLYPH; the glyph . leaves a thing out."
            )?;
        }
        Ok(())
    }
}

/// The commonest names with their counts. Tiles that have only a number are cut short, and real names never are.
fn listed(names: &BTreeMap<String, usize>) -> String {
    let mut sorted: Vec<_> = names.iter().collect();
    sorted.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
    let is_numbered = |name: &str| name.rsplit_once(':').is_some_and(|(_, id)| id.parse::<u32>().is_ok());
    let (numbered, named): (Vec<_>, Vec<_>) = sorted.into_iter().partition(|(name, _)| is_numbered(name));
    let shown = named.iter().chain(numbered.iter().take(LISTED));
    let word = |(name, count): &(&String, &usize)| match name.as_str() {
        "" => format!("{count} with no name"),
        name => format!("{name} ({count})"),
    };
    let more = numbered.len().saturating_sub(LISTED);
    let rest = (more > 0).then(|| format!("and {more} more"));
    shown.map(word).chain(rest).collect::<Vec<_>>().join(", ")
}
