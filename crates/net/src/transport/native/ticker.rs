//! A timer that does not depend on the window's frames.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Calls a function again and again from a thread. Dropping it waits for the thread to end.
pub struct Ticker(Option<(Sender<()>, JoinHandle<()>)>);

impl Ticker {
    pub fn start(interval: Duration, mut tick: impl FnMut() + Send + 'static) -> Self {
        let (keep_going, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            while stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        Self(Some((keep_going, thread)))
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if let Some((keep_going, thread)) = self.0.take() {
            drop(keep_going);
            thread.join().ok();
        }
    }
}
