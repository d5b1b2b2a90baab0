//! The sound device on Windows, where the other systems' library does not compile with the GNU toolchain.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, Stream, StreamConfig};

type Fill = Arc<Mutex<dyn FnMut(&mut [f32]) + Send>>;

/// Plays for as long as it is kept.
pub struct Speaker {
    _stop: mpsc::Sender<()>,
}

impl Speaker {
    /// Calls `fill` for interleaved stereo at `rate` frames a second. With no device it is never called.
    pub fn start(rate: u32, fill: impl FnMut(&mut [f32]) + Send + 'static) -> Self {
        let (_stop, stopped) = mpsc::channel();
        let fill: Fill = Arc::new(Mutex::new(fill));
        // Opening a device can take longer than the first frame should.
        std::thread::spawn(move || {
            let is_lost = Arc::new(AtomicBool::new(false));
            let mut stream = open(rate, fill.clone(), is_lost.clone());
            // A stream does not follow when headphones are plugged in or pulled out, so it is opened again.
            while stopped.recv_timeout(Duration::from_millis(500)) == Err(RecvTimeoutError::Timeout) {
                if is_lost.swap(false, Ordering::Relaxed) || stream.is_none() {
                    stream = open(rate, fill.clone(), is_lost.clone());
                }
            }
        });
        Self { _stop }
    }
}

/// Windows converts to the device's own rate and channels.
fn open(rate: u32, fill: Fill, is_lost: Arc<AtomicBool>) -> Option<Stream> {
    let config = StreamConfig { channels: 2, sample_rate: rate, buffer_size: BufferSize::Default };
    let play = move |samples: &mut [f32], _: &_| {
        if let Ok(mut fill) = fill.lock() {
            fill(samples);
        }
    };
    let fail = move |error: cpal::Error| {
        if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated) {
            is_lost.store(true, Ordering::Relaxed);
        }
    };
    let stream =
        cpal::default_host().default_output_device()?.build_output_stream(config, play, fail, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
