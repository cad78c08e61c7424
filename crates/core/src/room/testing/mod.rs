//! Rooms on an in-memory network, with a clock that the test owns.

pub mod pins;
mod probes;
pub mod wires;
pub mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

pub const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// Runs `case` on `quick` seeds, or on `full` with `TANDEM_FULL=1`.
pub fn for_each_seed(quick: u64, full: u64, case: impl Fn(u64) + Sync) {
    run_seeds((0..scale(quick, full)).collect(), case);
}

/// Runs `case` on `seeds`, on all cores, or on `TANDEM_SEED` alone.
pub fn run_seeds(seeds: Vec<u64>, case: impl Fn(u64) + Sync) {
    const MAX_FAILURES: usize = 20;
    let seeds = std::env::var("TANDEM_SEED").map_or(seeds, |seed| vec![seed.parse().unwrap()]);
    let (next, failed) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(&seed) = seeds.get(next.fetch_add(1, Ordering::Relaxed))
                    && failed.lock().unwrap().len() < MAX_FAILURES
                {
                    if catch_unwind(AssertUnwindSafe(|| case(seed))).is_err() {
                        println!("seed {seed} fails");
                        failed.lock().unwrap().push(seed);
                    }
                }
            });
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "repeat these with TANDEM_SEED: {failed:?}");
}

pub fn scale<T>(quick: T, full: T) -> T {
    if std::env::var_os("TANDEM_FULL").is_some() { full } else { quick }
}
