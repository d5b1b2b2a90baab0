//! Counts work and pauses it. Long jobs are `async` only so that they can stop anywhere and go on later.

use std::cell::Cell;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

#[derive(Default)]
pub(super) struct Meter {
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
        std::future::poll_fn(|_| if self.allowance.get() == 0 { Poll::Pending } else { Poll::Ready(()) })
            .await;
    }
}
