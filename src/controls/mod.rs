//! From timed device events to one input a tick.
