//! Links between peers, the routes that they take and the ways to meet. The only user of matchbox.
//!
//! Everything here is driven by `Network::poll`. Only a `Platform` knows of threads, sockets and
//! the time: that of `system`, which is `native` or `browser`, or a simulated one.

#[cfg(target_family = "wasm")]
mod browser;
mod call;
mod candidate;
mod carry;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod checkup;
mod cipher;
mod code;
mod fallback;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod ice;
mod invite;
mod link;
pub(crate) mod listing;
pub(crate) mod live;
mod mesh;
#[cfg(not(target_family = "wasm"))]
mod native;
mod network;
mod obstacle;
mod page;
mod platform;
mod redial;
mod rendezvous;
mod report;
mod search;
#[cfg(test)]
pub(crate) mod tests;
mod web;
pub(crate) mod wire;

#[cfg(target_family = "wasm")]
use browser as system;
#[cfg(feature = "server")]
pub(crate) use cipher::Secret;
pub(crate) use code::RoomCode;
pub(crate) use fallback::Fallbacks;
pub(crate) use ice::{IceServers, Login};
pub(crate) use invite::{Address, Hints, Place, SocketUrl, Target};
pub(crate) use mesh::{Mesh, Plan, Venue};
#[cfg(not(target_family = "wasm"))]
use native as system;
#[cfg(not(target_family = "wasm"))]
pub(crate) use native::lan::{Announcement, reachable_address};
pub(crate) use network::{Invite, Network, NetworkEvent, Route};
pub(crate) use obstacle::Obstacle;
pub(crate) use page::WebPage;
pub(crate) use report::{Causes, Detail, NetworkError, Progress};
pub(crate) use search::Role;
#[cfg(feature = "gui")]
pub(crate) use system::Ticker;
pub(crate) use system::{Nearby, may_sleep};
pub(crate) use web::{Reply, Web, WebError, poll_json, system_web};

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
