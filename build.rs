//! Cuts the typeface down to what the game shows, and names the embedded folders for Cargo's change detection.

#[path = "src/ui/text/subset.rs"]
mod subset;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    subset::write(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR").as_ref())
}
