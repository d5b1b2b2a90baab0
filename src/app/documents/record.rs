//! The file that `play --record` names.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::app::attempt::Attempt;
use crate::platform;

/// Its clones are the same file, so that the lab can write it while it has the attempt.
#[derive(Clone)]
pub struct RecordFile {
    path: PathBuf,
    holds_finished_run: Rc<Cell<bool>>,
}

impl RecordFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, holds_finished_run: Rc::default() }
    }

    /// A run that reached the exit is replaced only by another that does.
    pub fn offer(&self, attempt: &Attempt) -> Result<(), String> {
        let finished = attempt.game().state.finished;
        if finished || !self.holds_finished_run.get() {
            platform::write_file(&self.path, attempt.replay().to_string())?;
            self.holds_finished_run.set(finished);
        }
        Ok(())
    }
}
