//! The sound device on Windows and macOS, which both convert to the device's own rate.

use std::sync::mpsc;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};

/// Plays for as long as it is kept.
pub struct Speaker {
    _stop: mpsc::Sender<()>,
}

impl Speaker {
    /// Calls `fill` for interleaved stereo at `rate` frames a second. With no device it is never called.
    pub fn start(rate: u32, mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Self {
        let (_stop, stopped) = mpsc::channel();
        // Opening a device can take longer than the first frame should.
        std::thread::spawn(move || {
            let device = cpal::default_host().default_output_device()?;
            let config = StreamConfig { channels: 2, sample_rate: rate, buffer_size: BufferSize::Default };
            let stream =
                device.build_output_stream(config, move |samples, _| fill(samples), drop, None).ok()?;
            stream.play().ok()?;
            stopped.recv().ok()
        });
        Self { _stop }
    }
}
