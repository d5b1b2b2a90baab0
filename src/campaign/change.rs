//! A change to a game's files. It says what it expects to find, and can be turned round to undo it.

use std::collections::BTreeMap;

use super::Bundle;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A file, or a folder with all that is in it, goes to a path that is free.
    Move { from: String, to: String },
    /// `None` stands for no file.
    Write { path: String, old: Option<String>, new: Option<String> },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change(pub Vec<Step>);

/// The files are not as a change expects.
#[derive(Debug, PartialEq)]
pub struct Conflict;

impl Step {
    pub fn reversed(&self) -> Self {
        match self.clone() {
            Self::Move { from, to } => Self::Move { from: to, to: from },
            Self::Write { path, old, new } => Self::Write { path, old: new, new: old },
        }
    }
}

impl Change {
    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().map(Step::reversed).collect())
    }

    /// Where the file or folder at `path` is afterwards.
    pub fn follow(&self, path: &str) -> String {
        self.0.iter().fold(path.into(), |path, step| match step {
            Step::Move { from, to } if is_within(&path, from) => format!("{to}{}", &path[from.len()..]),
            _ => path,
        })
    }

    /// The files that it makes.
    pub fn added(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|step| match step {
            Step::Write { path, old: None, .. } => Some(path.as_str()),
            _ => None,
        })
    }
}

fn is_within(path: &str, place: &str) -> bool {
    path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The paths of a file, or of all the files in a folder.
fn paths_within<T>(files: &BTreeMap<String, T>, place: &str) -> Vec<String> {
    let candidates =
        files.range(place.to_owned()..).map(|(path, _)| path).take_while(|path| path.starts_with(place));
    candidates.filter(|path| is_within(path, place)).cloned().collect()
}

pub(super) fn move_files<T>(files: &mut BTreeMap<String, T>, from: &str, to: &str) {
    for path in paths_within(files, from) {
        if let Some(file) = files.remove(&path) {
            files.insert(format!("{to}{}", &path[from.len()..]), file);
        }
    }
}

impl Bundle {
    /// Whether a file or a folder is at `path`.
    pub(super) fn holds(&self, path: &str) -> bool {
        !paths_within(&self.files, path).is_empty() || !paths_within(&self.unreadable, path).is_empty()
    }

    pub fn changed(mut self, change: &Change) -> Result<Self, Conflict> {
        for step in &change.0 {
            match step {
                Step::Move { from, to } if self.holds(from) && !self.holds(to) => {
                    move_files(&mut self.files, from, to);
                    move_files(&mut self.unreadable, from, to);
                }
                Step::Write { path, old, new }
                    if self.files.get(path) == old.as_ref() && !self.unreadable.contains_key(path) =>
                {
                    self.files.remove(path);
                    self.files.extend(new.clone().map(|text| (path.clone(), text)));
                }
                _ => return Err(Conflict),
            }
        }
        Ok(self)
    }
}
