//! The browser's local storage.

use super::plugin::{self, Text, reply};

#[derive(Clone, Debug)]
pub struct Store;

fn outcome(verb: &str, name: &str, status: i32) -> Result<Option<String>, String> {
    match status {
        0 => Ok(None),
        1 => Ok(Some(reply())),
        _ => Err(format!("cannot {verb} {name}: {}", reply())),
    }
}

impl Store {
    pub fn open() -> Self {
        Self
    }

    pub fn place(&self, name: &str) -> String {
        format!("{name} in this browser's storage")
    }

    pub fn path(&self, _name: &str) -> Result<std::path::PathBuf, String> {
        Err("a browser has no files".into())
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String> {
        Ok(outcome("read", name, plugin::storage_read(Text::of(name)))?.map(String::into_bytes))
    }

    /// The browser stores only text, and so gives back only text: no other bytes ever come here.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        outcome(
            "save",
            name,
            plugin::storage_write(Text::of(name), Text::of(&String::from_utf8_lossy(bytes))),
        )
        .map(drop)
    }

    pub fn remove(&self, name: &str) -> Result<(), String> {
        outcome("remove", name, plugin::storage_remove(Text::of(name))).map(drop)
    }

    pub fn list(&self, folder: &str) -> Result<Vec<String>, String> {
        let names = outcome("list", folder, plugin::storage_list(Text::of(&format!("{folder}/"))))?;
        Ok(names.unwrap_or_default().lines().map(String::from).collect())
    }

    /// Browsers offer no lock that can be taken within a frame. But the work never yields, and only the tab with the
    /// focus is being played, so another tab's write cannot realistically fall inside it.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        work()
    }
}
