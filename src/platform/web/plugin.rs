//! The functions of the scripts in `assets/web`. Text goes out as a [`Text`]; text that comes back is queued in the
//! plugin and fetched with [`reply`].

use std::marker::PhantomData;

/// A borrowed string. The plugin is given its address, and reads the two fields from memory.
#[repr(C)]
pub struct Text<'a> {
    start: *const u8,
    length: usize,
    borrowed: PhantomData<&'a [u8]>,
}

impl<'a> Text<'a> {
    pub fn of(text: &'a str) -> Self {
        Self::of_bytes(text.as_bytes())
    }

    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        Self { start: bytes.as_ptr(), length: bytes.len(), borrowed: PhantomData }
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

    /// An index into `Durability`.
    pub safe fn storage_durability() -> usize;

    pub safe fn frame_seconds() -> f64;
    pub safe fn frame_is_shown() -> bool;
    pub safe fn frame_may_be_last() -> bool;
    pub safe fn frame_pace(seconds: f64);

    pub safe fn page_announce(status: Text);
    pub safe fn page_crashed(message: Text, replay: Text);
    pub safe fn page_is_scripted() -> bool;
    pub safe fn page_can_be_fullscreen() -> bool;
    pub safe fn page_is_fullscreen() -> bool;
    pub safe fn page_set_fullscreen(on: bool);
    /// The reply is the game that an exported page holds, in Base64, and otherwise empty.
    pub safe fn page_game();
    /// A file of the browser build: 0 while it is being fetched, 1 with a reply, and -1 if it cannot be had.
    pub safe fn page_file(name: Text) -> i32;
    pub safe fn page_address();
    pub safe fn page_fragment();
    pub safe fn page_set_fragment(fragment: Text);

    pub safe fn clipboard_copy(text: Text) -> bool;
    pub safe fn clipboard_ask();
    pub safe fn file_ask();
    pub safe fn file_download(name: Text, text: Text);
    /// The kind of the next arrival, whose parts become replies; 0 if there is none.
    pub safe fn inbox_next() -> i32;

    pub safe fn typing_place(left: f32, top: f32, width: f32, height: f32);

    /// How many reports follow as replies.
    pub safe fn pads_sample() -> usize;

    pub safe fn glyph_advance(grapheme: Text, bold: bool) -> f32;
    /// Sets `place` to the picture's left, top and width. Its texels are the reply.
    pub safe fn glyph_draw(
        grapheme: Text,
        bold: bool,
        across: f32,
        up: f32,
        shift: f32,
        place: &mut [f32; 3],
    );

    pub safe fn audio_start(rate: u32);
}

pub fn reply() -> String {
    String::from_utf8(reply_bytes()).unwrap_or_default()
}

pub fn reply_bytes() -> Vec<u8> {
    let mut bytes = vec![0; reply_length()];
    // SAFETY: the plugin writes exactly as many bytes as it has just announced.
    unsafe { reply_take(bytes.as_mut_ptr()) };
    bytes
}
