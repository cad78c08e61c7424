//! Rooms on an in-memory network, with a clock that the test owns.

mod desyncs;
mod evening;
mod hostile;
mod play;
mod spectators;
mod wires;
pub(crate) mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

pub(crate) const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Runs `case` on `quick` seeds, or on `full` with `TANDEM_FULL=1`, or on `TANDEM_SEED` alone.
pub(crate) fn for_each_seed(quick: u64, full: u64, mut case: impl FnMut(u64)) {
    let chosen = std::env::var("TANDEM_SEED").map(|seed| seed.parse::<u64>().unwrap());
    for seed in chosen.map_or(0..scale(quick, full), |seed| seed..seed + 1) {
        assert!(
            catch_unwind(AssertUnwindSafe(|| case(seed))).is_ok(),
            "repeat this with TANDEM_SEED={seed}"
        );
    }
}

pub(crate) fn scale<T>(quick: T, full: T) -> T {
    if std::env::var_os("TANDEM_FULL").is_some() { full } else { quick }
}
