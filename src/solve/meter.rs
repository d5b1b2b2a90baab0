//! Counts work and pauses it. Long jobs are `async` only so that they can stop anywhere and go on later.

use std::cell::Cell;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Waker};

/// Stops a search for good, from any thread. Slices are counted in ticks, and a tick among a thousand enemies takes
/// hundreds of times as long as a plain one, so only this can hold a search to a time.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
pub(crate) struct Meter {
    pub interrupt: Interrupt,
    simulated: Cell<u64>,
    /// What is left of the present slice.
    allowance: Cell<u64>,
}

impl Meter {
    /// Lets `job`, which reports to this meter, go on for about `ticks`.
    pub fn run<T>(&self, job: Pin<&mut (impl Future<Output = T> + ?Sized)>, ticks: u64) -> Option<T> {
        self.allowance.set(ticks);
        match job.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    pub fn simulated(&self) -> u64 {
        self.simulated.get()
    }

    /// Counts ticks that were simulated.
    pub async fn spend(&self, ticks: u64) {
        self.simulated.set(self.simulated.get() + ticks);
        self.count_work(ticks).await;
    }

    /// Counts other work, as the ticks that would have taken as long.
    pub async fn count_work(&self, ticks: u64) {
        self.allowance.set(self.allowance.get().saturating_sub(ticks));
        let must_pause = || self.allowance.get() == 0 || self.interrupt.is_raised();
        std::future::poll_fn(|_| if must_pause() { Poll::Pending } else { Poll::Ready(()) }).await;
    }
}
