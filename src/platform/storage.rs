//! The one place where the game keeps things: files in the user's data folder, or the browser's local storage.

use std::path::PathBuf;

use blinkstep::text::{decode_verbatim, printable, within_limit};

use super::host::Store;

/// Named texts. A name is `file` or `folder/file`, each part as [`file_name`] leaves it.
/// A write replaces an entry whole or not at all. Every error is ready to show.
#[derive(Clone, Debug)]
pub struct Storage(Store);

impl Storage {
    pub fn open() -> Self {
        Self(Store::open())
    }

    #[cfg(test)]
    pub fn at(folder: &std::path::Path) -> Self {
        Self(Store::at(folder.into()))
    }

    /// `None` if there is no such entry.
    pub fn read_bytes(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        self.0.read(checked(name)?)
    }

    /// With its byte-order mark, if it has one.
    pub fn read(&self, name: &str) -> Result<Option<String>, String> {
        let text = self.read_bytes(name)?.map(|bytes| decode_verbatim(&bytes)).transpose();
        text.map_err(|error| format!("{}: {error}", self.place(name)))
    }

    pub fn write_bytes(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        within_limit(bytes.len()).map_err(|error| format!("cannot save {}: {error}", printable(name)))?;
        self.0.write(checked(name)?, bytes)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<(), String> {
        self.write_bytes(name, text.as_bytes())
    }

    /// An entry's file. A browser has none.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.0.path(name).ok()
    }

    /// Removing what is not there succeeds.
    pub fn remove(&self, name: &str) -> Result<(), String> {
        self.0.remove(checked(name)?)
    }

    /// The files in `folder`, sorted, without the folder's name.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        let mut files = self.0.list(checked(folder)?)?;
        files.retain(|file| file_name(file) == *file);
        files.sort_by_key(String::clone);
        Ok(files)
    }

    /// Runs `work` while no other window is doing the same: how to save what two windows may both add to.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> Result<T, String> {
        self.0.exclusively(|| Ok(work()))
    }

    /// Where an entry is, for a message.
    pub fn place(&self, name: &str) -> String {
        printable(&self.0.place(name))
    }
}

/// A person's text as a file name that is harmless and valid on every system.
pub fn file_name(text: &str) -> String {
    const LONGEST: usize = 120;
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let mut name = printable(text).replace(|letter| "/\\:*?\"<>|\u{fffd}".contains(letter), "_");
    let stem = name.trim_start_matches(['.', ' ']).split('.').next().unwrap_or_default().trim_end();
    let stem = stem.strip_suffix(|digit: char| digit.is_ascii_digit()).unwrap_or(stem);
    if DEVICES.iter().any(|device| device.eq_ignore_ascii_case(stem)) {
        name.insert(0, '_');
    }
    match name[..name.floor_char_boundary(LONGEST)].trim_matches(['.', ' ']) {
        "" => "untitled".into(),
        name => name.into(),
    }
}

fn checked(name: &str) -> Result<&str, String> {
    if name.splitn(2, '/').all(|part| file_name(part) == part) {
        Ok(name)
    } else {
        Err(format!("`{}` cannot be the name of a file; try `{}`", printable(name), file_name(name)))
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    fn storage() -> (tempfile::TempDir, Storage) {
        let home = tempfile::tempdir().unwrap();
        let storage = Storage::at(&home.path().join("data"));
        (home, storage)
    }

    #[test]
    fn entries_are_written_listed_read_and_removed() {
        let (_home, storage) = storage();
        assert_eq!(storage.read("levels/b.txt"), Ok(None));
        assert_eq!(storage.list("levels"), Ok(vec![]));
        for (name, text) in [("levels/b.txt", "old"), ("levels/b.txt", "né\r\n"), ("levels/a é.txt", "")] {
            storage.write(name, text).unwrap();
        }
        assert_eq!(storage.list("levels").unwrap(), ["a é.txt", "b.txt"]);
        assert_eq!(storage.read("levels/b.txt").unwrap().unwrap(), "né\r\n");
        for _ in 0..2 {
            storage.remove("levels/b.txt").unwrap();
        }
        assert_eq!(storage.list("levels").unwrap(), ["a é.txt"]);
    }

    #[test]
    fn a_name_cannot_leave_the_folder() {
        let (home, storage) = storage();
        for name in ["../a", "/a", "a/../../b", "a\\b", "c:a", "", "a/", ".lock", "NUL.txt", "a\n", "a."] {
            assert!(storage.write(name, "text").unwrap_err().contains("cannot be the name"), "{name:?}");
            assert!(checked(&file_name(name)).is_ok(), "{name:?}");
        }
        assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
        assert_eq!(file_name(&"é".repeat(200)).len(), 120);
    }

    #[test]
    fn a_data_folder_that_is_a_file_gives_errors_that_name_it() {
        let (home, storage) = storage();
        std::fs::write(home.path().join("data"), "").unwrap();
        assert!(storage.write("save", "text").unwrap_err().contains("data"));
        assert!(storage.exclusively(|| ()).unwrap_err().contains("data"));
    }

    #[test]
    fn simultaneous_updates_lose_nothing() {
        let (_home, storage) = storage();
        std::thread::scope(|windows| {
            for letter in ["a", "b", "c"] {
                let storage = storage.clone();
                windows.spawn(move || {
                    for _ in 0..10 {
                        let add =
                            || storage.write("save", &(storage.read("save")?.unwrap_or_default() + letter));
                        while storage.exclusively(add).is_err() {}
                    }
                });
            }
        });
        assert_eq!(storage.read("save").unwrap().unwrap().len(), 30);
    }
}
