#![no_main]

#[allow(dead_code)]
#[path = "../../tests/suite/readers.rs"]
mod readers;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(source) = blinkstep::text::decode(bytes) {
        readers::save(&source);
    }
});
