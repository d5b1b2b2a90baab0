//! The `blinkstep` binary.
// What only the command line uses is left over in the browser's build. The desktop's build catches what is truly dead.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod draw;
mod platform;
mod screens;
mod ui;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::run()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    match screens::run_export() {
        None => screens::run(Default::default(), app::Route::Title),
        Some(Ok(())) => {}
        Some(Err(error)) => platform::crashed(&error, None),
    }
}
