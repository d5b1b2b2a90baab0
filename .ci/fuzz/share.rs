#![no_main]

#[allow(dead_code)]
#[path = "../../tests/suite/readers.rs"]
mod readers;

// A checksum stops nearly all damage to a code, so the bytes are also tried as the contents of a sound one.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    readers::share_code(&String::from_utf8_lossy(bytes));
    readers::share_code(&blinkstep::share::encode(bytes).unwrap());
});
