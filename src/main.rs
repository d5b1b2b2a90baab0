//! The `blinkstep` binary.

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod draw;
mod platform;
mod ui;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    cli::run()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    app::window::run(Default::default(), app::home);
}
