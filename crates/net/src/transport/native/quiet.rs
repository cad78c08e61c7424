//! matchbox reports a bad offer or a missing multicast route by panicking. Those are ordinary
//! failures of one link, so they are caught and go to the log. Any other panic prints as usual.

use std::cell::Cell;
use std::future::poll_fn;
use std::panic::{self, AssertUnwindSafe};
use std::pin::pin;
use std::sync::Once;

use futures::FutureExt;

thread_local! {
    static EXPECTING_PANIC: Cell<bool> = const { Cell::new(false) };
}

pub(super) async fn catch_panic<T>(task: impl Future<Output = T>) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if EXPECTING_PANIC.get() {
                tracing::debug!(cause = info.payload_as_str(), "WebRTC gave up");
            } else {
                usual(info);
            }
        }));
    });
    let mut task = pin!(AssertUnwindSafe(task).catch_unwind());
    let result = poll_fn(|context| {
        EXPECTING_PANIC.set(true);
        let state = task.as_mut().poll(context);
        EXPECTING_PANIC.set(false);
        state
    });
    result.await.ok()
}
