//! The server's broadcasts and list without a socket, on a clock that a test moves.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::Instant;
use url::Url;

use super::broadcasts::Broadcasts;
use super::denial::Denial;
use super::list::Listings;
use super::notary::Notary;
use super::{Limits, lock};
use crate::transport::listing::Voucher;
use crate::transport::{Reply, RoomCode, Web, WebError, live};

struct State {
    began: Instant,
    elapsed: Duration,
    broadcasts: Broadcasts,
    listings: Listings,
}

#[derive(Clone)]
pub struct SimulatedWeb(Arc<Mutex<State>>);

impl SimulatedWeb {
    #[allow(clippy::new_without_default, reason = "it is for tests")]
    pub fn new() -> Self {
        let (broadcasts, listings) =
            (Broadcasts::new(Limits::default()), Listings::new(&Limits::default()));
        Self(Arc::new(Mutex::new(State {
            began: Instant::now(),
            elapsed: Duration::ZERO,
            broadcasts,
            listings,
        })))
    }

    pub fn vouch(code: RoomCode, elapsed: Duration) -> Voucher {
        Notary(Vec::new()).vouch(code, elapsed.as_millis() as u64)
    }

    pub fn set_time(&self, elapsed: Duration) {
        lock(&self.0).elapsed = elapsed;
    }

    pub fn restart(&self) {
        lock(&self.0).broadcasts = Broadcasts::new(Limits::default());
    }

    fn answer(&self, url: &Url, body: Option<Vec<u8>>) -> Result<Vec<u8>, Denial> {
        fn json(value: impl serde::Serialize) -> Vec<u8> {
            serde_json::to_vec(&value).unwrap()
        }
        let State { began, elapsed, broadcasts, listings } = &mut *lock(&self.0);
        let (now, from) = (*began + *elapsed, std::net::Ipv4Addr::LOCALHOST.into());
        match (&Vec::from_iter(url.path_segments().unwrap())[..], body) {
            (["list", "rooms"], None) => Ok(json(listings.list(now))),
            (["list", "rooms"], Some(body)) => listings
                .advertise(now, from, &body, (&Notary(Vec::new()), elapsed.as_millis() as u64))
                .map(json),
            (["live", id], Some(body)) => {
                broadcasts.upload(now, from, id.parse().unwrap(), &body).map(json)
            }
            (["live", id, "index"], None) => broadcasts.index(now, id.parse().unwrap()).map(json),
            (["live", id, take, run], None) => broadcasts
                .fragments(id.parse().unwrap(), take.parse().unwrap(), live::read_run(run).unwrap())
                .ok_or(Denial::NoSuchFragment),
            _ => panic!("{url}"),
        }
    }
}

impl Web for SimulatedWeb {
    fn request(&self, url: &Url, body: Option<Vec<u8>>) -> Reply {
        let refuse =
            |denial: Denial| WebError::check(denial.status().as_u16(), denial.to_string().into());
        let mut answer = Some(self.answer(url, body).or_else(refuse));
        Box::new(move || answer.take())
    }
}
