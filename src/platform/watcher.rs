//! Notices that a file was saved, however the editor goes about it.

use std::path::{Path, PathBuf};

use std::time::SystemTime;

use blinkstep::campaign::Bundle;

/// Watches files, and folders with the folders inside them, by path rather than by handle, so that saving
/// by rename is just another change. In a browser there are no files and nothing ever changes.
#[derive(Clone, Debug, Default)]
pub struct Watcher {
    paths: Vec<PathBuf>,
    reported: Vec<Stamp>,
    last_look: f64,
    /// Since when a file has been empty or gone.
    hollow_since: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Stamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Watcher {
    /// Seconds between looks, and how many more for each file, so that a large game is no more work to watch.
    const INTERVAL: f64 = 0.03;
    const INTERVAL_A_FILE: f64 = 0.0004;
    /// How long an editor may leave a file empty or gone in the middle of a save.
    const PATIENCE: f64 = 0.5;

    /// Make it before reading the files, so that no save falls between the two.
    pub fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut watcher = Self { paths: paths.into_iter().collect(), ..Self::default() };
        watcher.reported = watcher.look();
        watcher
    }

    /// Whether it is time to read the files again. `now` is in seconds; call it every frame.
    pub fn changed(&mut self, now: f64) -> bool {
        let interval = Self::INTERVAL.max(Self::INTERVAL_A_FILE * self.reported.len() as f64);
        if (0.0..interval).contains(&(now - self.last_look)) {
            return false;
        }
        self.last_look = now;
        let stamps = self.look();
        let hollow = stamps.len() < self.reported.len();
        if hollow && now - *self.hollow_since.get_or_insert(now) < Self::PATIENCE {
            return false;
        }
        self.hollow_since = None;
        let changed = stamps != self.reported;
        self.reported = stamps;
        changed
    }

    /// A stamp for each file that has something in it.
    fn look(&self) -> Vec<Stamp> {
        let mut stamps = Vec::new();
        // It keeps a look short when it is pointed at some huge folder by mistake.
        let mut allowance = Bundle::MAX_FILES;
        self.paths.iter().for_each(|path| stamp(path, 4, &mut allowance, &mut stamps));
        stamps.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
        stamps
    }
}

fn stamp(path: &Path, depth: u32, allowance: &mut usize, stamps: &mut Vec<Stamp>) {
    *allowance = allowance.saturating_sub(1);
    let Ok(file) = path.metadata() else { return };
    if file.is_dir() && depth > 0 {
        for entry in path.read_dir().into_iter().flatten().flatten() {
            if *allowance == 0 {
                break;
            }
            // Editors keep their swap files hidden.
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                stamp(&entry.path(), depth - 1, allowance, stamps);
            }
        }
    } else if file.is_file() && file.len() > 0 {
        let (modified, created) = (file.modified().ok(), file.created().ok());
        stamps.push(Stamp { path: path.into(), length: file.len(), modified, created });
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use std::fs;

    fn watched() -> (tempfile::TempDir, PathBuf, Watcher) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("room.txt");
        fs::write(&path, "P.E").unwrap();
        let watcher = Watcher::new([path.clone()]);
        (folder, path, watcher)
    }

    #[test]
    fn a_save_by_rename_is_one_change() {
        let (folder, path, mut watcher) = watched();
        fs::rename(&path, folder.path().join("room.txt~")).unwrap();
        assert!(!watcher.changed(1.0));
        fs::write(folder.path().join("new"), "P..E").unwrap();
        fs::rename(folder.path().join("new"), &path).unwrap();
        assert!(watcher.changed(1.05));
        assert!(!watcher.changed(1.1));
    }

    #[test]
    fn a_truncated_file_is_waited_for_but_not_for_ever() {
        let (_folder, path, mut watcher) = watched();
        fs::write(&path, "").unwrap();
        assert!(!watcher.changed(1.0) && !watcher.changed(1.2));
        fs::write(&path, "P..E").unwrap();
        assert!(watcher.changed(1.25));
        fs::write(&path, "").unwrap();
        assert!(!watcher.changed(2.0) && watcher.changed(2.6) && !watcher.changed(4.0));
    }

    #[test]
    fn a_new_file_in_a_watched_folder_is_a_change() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("themes")).unwrap();
        let mut watcher = Watcher::new([folder.path().into()]);
        fs::write(folder.path().join("themes/.dusk.theme.swp"), "swap").unwrap();
        assert!(!watcher.changed(1.0));
        fs::write(folder.path().join("themes/dusk.theme"), "sky").unwrap();
        assert!(watcher.changed(2.0));
    }
}
