//! The sound device on Linux and macOS. The library finds a sound server at run time, so building needs no headers.

use std::sync::mpsc;

use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// JACK is left out because its library prints to standard error when no server runs.
const BACKENDS: [Backend; 3] = [Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];

/// The device buffers three periods, so a sound starts at most 24 ms after its cue.
const PERIOD_MILLISECONDS: u32 = 8;

/// Plays for as long as it is kept.
pub struct Speaker {
    _stop: mpsc::Sender<()>,
}

impl Speaker {
    /// Calls `fill` for interleaved stereo at `rate` frames a second. With no device it is never called.
    pub fn start(rate: u32, mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Self {
        let (_stop, stopped) = mpsc::channel();
        // Finding a sound server can take longer than the first frame should.
        std::thread::spawn(move || -> maudio::MaResult<()> {
            #[cfg(target_os = "linux")]
            silence_alsa();
            let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
            let mut device = DeviceBuilder::playback()
                .f32()
                .context(&context)
                .playback_channels(2)
                .sample_rate(rate.try_into()?)
                .period_size_millis(PERIOD_MILLISECONDS)
                .with_callback(move |_, samples| fill(samples))?;
            device.device_start()?;
            _ = stopped.recv();
            Ok(())
        });
        Self { _stop }
    }
}

/// Left alone, ALSA's library prints a line for each device that it fails to find.
#[cfg(target_os = "linux")]
fn silence_alsa() {
    extern "C" fn ignore() {}
    // SAFETY: the function takes one pointer to a handler, which may leave its arguments unread since the caller
    // clears them away. The library is never closed, so the handler stays set.
    unsafe {
        let library = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_LAZY);
        let symbol = libc::dlsym(library, c"snd_lib_error_set_handler".as_ptr());
        if !symbol.is_null() {
            std::mem::transmute::<*mut libc::c_void, extern "C" fn(extern "C" fn()) -> libc::c_int>(symbol)(
                ignore,
            );
        }
    }
}
