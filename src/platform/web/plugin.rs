//! The functions of `assets/web/plugin.js`. Text goes out as a [`Text`]; text that comes back is queued in the
//! plugin and fetched with [`reply`].

use std::marker::PhantomData;

/// A borrowed string. The plugin is given its address, and reads the two fields from memory.
#[repr(C)]
pub struct Text<'a> {
    start: *const u8,
    length: usize,
    borrowed: PhantomData<&'a str>,
}

impl<'a> Text<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { start: text.as_ptr(), length: text.len(), borrowed: PhantomData }
    }
}

#[link(wasm_import_module = "blinkstep")]
unsafe extern "C" {
    safe fn reply_length() -> usize;
    fn reply_take(into: *mut u8);

    /// These four return 0 for nothing, 1 for a reply, and -1 for a reply that is an error message.
    pub safe fn storage_read(name: Text) -> i32;
    pub safe fn storage_write(name: Text, text: Text) -> i32;
    pub safe fn storage_remove(name: Text) -> i32;
    pub safe fn storage_list(prefix: Text) -> i32;

    pub safe fn page_seconds() -> f64;
    pub safe fn page_pace(seconds: f64);
    pub safe fn page_announce(status: Text);
    pub safe fn page_crashed(message: Text, replay: Text);
    pub safe fn page_is_scripted() -> bool;
    pub safe fn page_is_closing() -> bool;
    pub safe fn page_is_fullscreen() -> bool;
    pub safe fn page_set_fullscreen(on: bool);
    pub safe fn page_address();
    pub safe fn page_fragment();

    pub safe fn clipboard_copy(text: Text);
    pub safe fn clipboard_ask();
    pub safe fn file_ask(extensions: Text);
    pub safe fn file_download(name: Text, text: Text);
    /// The kind of the next arrival, whose parts become replies; 0 if there is none.
    pub safe fn inbox_next() -> i32;

    /// A bit for each standard button, or -1 if there is no such pad.
    pub safe fn pad_buttons(pad: u32) -> i32;
    pub safe fn pad_axis(pad: u32, axis: u32) -> f32;

    pub safe fn audio_start(rate: u32);
}

pub fn reply() -> String {
    let mut bytes = vec![0; reply_length()];
    // SAFETY: the plugin writes exactly as many bytes as it has just announced.
    unsafe { reply_take(bytes.as_mut_ptr()) };
    String::from_utf8(bytes).unwrap_or_default()
}
