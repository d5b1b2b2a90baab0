//! The synthesiser and mixer: samples, no device.
