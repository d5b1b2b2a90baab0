//! What a benchmark needs from the desktop. benches/review.rs has the same for WebAssembly.

/// Of this thread.
#[cfg(target_os = "linux")]
pub fn cpu_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to `time`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// On a quiet machine the time that has passed is nearly the same.
#[cfg(not(target_os = "linux"))]
pub fn cpu_seconds() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64()
}

pub fn print(line: &str) {
    println!("{line}");
}
