//! What lies in and beside the running program.

use std::fs::File;
use std::path::{Path, PathBuf};

use blinkstep::campaign::Bundle;
use blinkstep::campaign::export::{self, Runtime};
use blinkstep::text::printable;

use crate::platform::NoRuntime;

/// The game that this program is, if it was made by `export --desktop`.
pub fn own_game() -> Option<Result<Bundle, String>> {
    export::game_in_program(&mut File::open(std::env::current_exe().ok()?).ok()?)
}

/// From `web/` beside the program, or else from `dist/web` in the checkout that it was built in.
pub fn web_runtime() -> Result<Runtime, NoRuntime> {
    const ADVICE: &str = "there is no browser build to make the page from. Put the `web` folder of a Blinkstep \
        download beside this program, or run scripts/web in a checkout; the browser version can also export by itself";
    let program = std::env::current_exe().unwrap_or_default();
    let is_checkout = |folder: &PathBuf| folder.join("Cargo.toml").is_file();
    // Cargo sets the variable for a program that it runs, wherever its target folder is.
    let run_by_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let checkouts = program.ancestors().map(PathBuf::from).chain(run_by_cargo).filter(is_checkout);
    let mut folders =
        [program.with_file_name("web")].into_iter().chain(checkouts.map(|it| it.join("dist/web")));
    let folder = folders.find(|folder| folder.join("blinkstep.wasm").is_file());
    Ok(web_runtime_in(&folder.ok_or(ADVICE.to_owned())?)?)
}

pub fn web_runtime_in(folder: &Path) -> Result<Runtime, String> {
    let read = |name: &str| match std::fs::read(folder.join(name)) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| format!("{name}: {error}")),
    };
    Runtime::read(read).map_err(|error| format!("{}: {error}", printable(&folder.to_string_lossy())))
}
