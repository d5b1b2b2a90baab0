//! Atomic files, and the data folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use blinkstep::text;
use etcetera::BaseStrategy;

/// Replaces a file whole or not at all, keeping its permissions and any link to it. The error is ready to show.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), String> {
    replace(path, contents.as_ref()).map_err(|error| failure("save", path, error))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = path.metadata().ok();
    match &existing {
        // A pipe or a terminal cannot be replaced, and a folder gives the right error this way.
        Some(file) if !file.is_file() => return fs::write(path, contents),
        Some(file) if file.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let path = behind_links(path)?;
    let folder = path.parent().ok_or(ErrorKind::InvalidFilename)?;
    // Made this way, it gets the usual permissions rather than the private ones of a temporary file.
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(file) = existing {
        draft.as_file().set_permissions(file.permissions())?;
    }
    draft.as_file().sync_data()?;
    draft.persist(path)?;
    Ok(())
}

/// The file that `path` leads to. Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links lead round in a circle"))
}

fn failure(verb: &str, path: &Path, error: io::Error) -> String {
    text::printable(&format!("cannot {verb} {}: {error}", path.display()))
}

/// The data folder, if the system has one. It is made on the first write.
#[derive(Clone, Debug)]
pub struct Store(Option<PathBuf>);

impl Store {
    pub fn open() -> Self {
        let usual =
            || Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("blinkstep"));
        Self(
            std::env::var_os("BLINKSTEP_HOME")
                .filter(|home| !home.is_empty())
                .map(PathBuf::from)
                .or_else(usual),
        )
    }

    #[cfg(test)]
    pub fn at(folder: PathBuf) -> Self {
        Self(Some(folder))
    }

    pub fn path(&self, name: &str) -> Result<PathBuf, String> {
        Ok(self.0.as_ref().ok_or("there is no data folder; set BLINKSTEP_HOME to one")?.join(name))
    }

    /// The path of an entry whose folder is sure to exist.
    fn prepare(&self, name: &str) -> Result<PathBuf, String> {
        let path = self.path(name)?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder).map_err(|error| failure("make the folder", folder, error))?;
        Ok(path)
    }

    pub fn place(&self, name: &str) -> String {
        self.path(name).map_or_else(|_| name.into(), |path| path.display().to_string())
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        let path = self.path(name)?;
        if matches!(path.try_exists(), Ok(false)) { Ok(None) } else { text::read_bytes(&path).map(Some) }
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        write_file(&self.prepare(name)?, bytes)
    }

    pub fn remove(&self, name: &str) -> Result<(), String> {
        let path = self.path(name)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(failure("remove", &path, error)),
            _ => Ok(()),
        }
    }

    pub fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        let path = self.path(folder)?;
        match path.read_dir() {
            Ok(entries) => {
                let files = entries.flatten().filter(|entry| entry.path().is_file());
                Ok(files.filter_map(|file| file.file_name().into_string().ok()).collect())
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(failure("list", &path, error)),
        }
    }

    /// Runs `work` under a lock that the system lets go of even if the process is killed.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        const PATIENCE: Duration = Duration::from_secs(1);
        let path = self.prepare(".lock")?;
        let lock = File::create(&path).map_err(|error| failure("write", &path, error))?;
        let start = Instant::now();
        // Any other error means a file system without locks, where saving unlocked beats not saving.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if start.elapsed() > PATIENCE {
                return Err("cannot save: another Blinkstep window is holding the data folder".into());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        work()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_names_the_path_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        assert!(write_file(&folder.path().join("missing/room.txt"), "P").unwrap_err().contains("room.txt"));
        assert!(write_file(folder.path(), "P").unwrap_err().starts_with("cannot save"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[cfg(unix)]
    #[test]
    fn a_write_keeps_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("room.txt"), folder.path().join("link.txt"));
        write_file(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_file(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
