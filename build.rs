//! Embedded folders are invisible to Cargo's change detection unless they are named here.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
}
