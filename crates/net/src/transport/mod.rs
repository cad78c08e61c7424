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
pub mod checkup;
mod cipher;
mod code;
mod fallback;
#[cfg(any(feature = "testing", fuzzing))]
pub mod fuzzing;
mod ice;
mod invite;
mod link;
pub mod listing;
pub mod live;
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
#[cfg(feature = "testing")]
#[cfg_attr(not(test), allow(dead_code, reason = "the rest is for this crate's own tests"))]
pub mod testing;
#[cfg(test)]
pub(crate) mod tests;
mod web;
pub(crate) mod wire;

#[cfg(target_family = "wasm")]
use browser as system;
#[cfg(feature = "server")]
pub(crate) use cipher::Secret;
pub use code::RoomCode;
pub(crate) use fallback::Fallbacks;
pub(crate) use ice::IceServers;
#[cfg(feature = "server")]
pub(crate) use ice::Login;
pub(crate) use invite::{Address, Hints, Place, SocketUrl, Target};
pub use mesh::Plan;
pub(crate) use mesh::{Mesh, Venue};
#[cfg(not(target_family = "wasm"))]
use native as system;
#[cfg(feature = "server")]
pub(crate) use native::announcement::Announcement;
#[cfg(not(target_family = "wasm"))]
pub use native::lan::reachable_address;
pub use network::{Invite, Network, NetworkEvent, Route};
pub use obstacle::Obstacle;
pub(crate) use page::WebPage;
pub(crate) use report::Detail;
pub use report::{Causes, NetworkError, Progress};
pub use search::Role;
pub use system::{Nearby, Ticker};
pub(crate) use system::{may_sleep, page_address};
pub(crate) use web::{Reply, poll_json};
pub use web::{Web, WebError, system_web};

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
