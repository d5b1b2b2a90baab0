//! A stored copy of unsaved work, which is rewritten as the work goes on.

use super::{Digest, Documents, Kind, Location, WriteError, digest};

/// It rewrites or removes its document only while that holds what it last read or wrote. If another window has taken
/// the document over, it starts a new one, so both versions are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backup(Option<(Location, Digest)>);

impl Backup {
    /// Takes over a document that was found to hold `text`.
    pub(super) fn adopt(location: Location, text: &str) -> Self {
        Self(Some((location, digest(text))))
    }

    pub fn location(&self) -> Option<&Location> {
        self.0.as_ref().map(|(location, _)| location)
    }

    /// Whether its document still holds what it last read or wrote.
    pub fn is_intact(&self, documents: &Documents) -> bool {
        let Some((location, seen)) = &self.0 else { return false };
        documents.read(location).is_ok_and(|held| held.as_deref().map(digest) == Some(*seen))
    }

    /// `title` names the document, if a new one is needed.
    pub fn write(
        &mut self,
        documents: &Documents,
        kind: Kind,
        title: &str,
        text: &str,
    ) -> Result<(), String> {
        let location = match &self.0 {
            None => documents.add(kind, title, text)?,
            Some((location, seen)) => match documents.save(location, Some(*seen), text) {
                Ok(()) => location.clone(),
                Err(WriteError::Conflict) => documents.add(kind, title, text)?,
                Err(WriteError::Failed(error)) => return Err(error),
            },
        };
        *self = Self::adopt(location, text);
        Ok(())
    }

    /// The work has been saved or given up. A copy that cannot be removed loses nothing, so there is no error.
    pub fn remove(&mut self, documents: &Documents) {
        if let Some((location, seen)) = self.0.take() {
            _ = documents.remove(&location, Some(seen));
        }
    }
}
