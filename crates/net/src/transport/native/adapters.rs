//! This machine's addresses. Listing them is slow on Windows, so that is done in the background.

use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const FRESH_FOR: Duration = Duration::from_millis(200);
/// Past this nobody has been asking, and the list could be of another network.
const USABLE_FOR: Duration = Duration::from_secs(5);

/// With when a listing last began.
static KNOWN: Mutex<Option<(Instant, Vec<IpAddr>)>> = Mutex::new(None);

fn known() -> MutexGuard<'static, Option<(Instant, Vec<IpAddr>)>> {
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn list() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses: Vec<_> = interfaces.iter().map(if_addrs::Interface::ip).collect();
    addresses.sort();
    *known() = Some((Instant::now(), addresses.clone()));
    addresses
}

pub(super) fn addresses() -> Vec<IpAddr> {
    if let Some((at, addresses)) = known().as_mut().filter(|it| it.0.elapsed() < USABLE_FOR) {
        if at.elapsed() >= FRESH_FOR {
            *at = Instant::now();
            super::RUNTIME.spawn_blocking(list);
        }
        return addresses.clone();
    }
    list()
}
