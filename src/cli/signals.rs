//! Ctrl-C and SIGTERM, which ask a command to leave its room and give back its ports in good order.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::Failure;
use crate::client::SAYS_GOODBYE;

pub(super) struct Signals(Arc<AtomicBool>);

impl Signals {
    /// A second signal ends the process at once, in case the goodbye hangs.
    pub(super) fn catch() -> Result<Self, Failure> {
        let has_come = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&has_come))
                .and_then(|_| flag::register(signal, Arc::clone(&has_come)))
                .map_err(|error| Failure::new(format!("cannot catch Ctrl-C: {error}")))?;
        }
        SAYS_GOODBYE.store(true, Ordering::SeqCst);
        Ok(Self(has_come))
    }

    pub(super) fn ask_to_stop(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
