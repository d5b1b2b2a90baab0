//! The review's benchmark as a program of its own. As WebAssembly it takes its clock and its output from
//! tests/e2e/review-speed.js.

#[path = "figures/review.rs"]
mod review;
#[path = "figures/target.rs"]
mod target;

#[cfg(target_arch = "wasm32")]
mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn cpu_seconds() -> f64;
        safe fn print_line(text: *const u8, length: usize);
    }

    pub fn print(line: &str) {
        print_line(line.as_ptr(), line.len());
    }
}

#[cfg(not(target_arch = "wasm32"))]
#[path = "figures/host.rs"]
mod host;

fn main() {
    review::run();
}
