//! What one client may ask of the server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clap::value_parser;

use super::lock;
use crate::transport::wire::MAX_MESSAGE_BYTES;

/// A rate may be exceeded for as long as this much of its allowance lasts.
pub(super) const BURST: Duration = Duration::from_secs(4);

const DEFAULT: Limits = Limits {
    max_message_bytes: 64 * 1024,
    // The host of a full room may relay a packet to each guest in every tick, and acknowledgements too.
    max_messages_per_second: 16_000,
    max_bytes_per_second: 4 << 20,
    // A full room has 132. Those whom it turns away need a place to be told.
    max_peers_per_room: 160,
    max_rooms: 10_000,
    // A full room in one building, with its scouts and its next connections.
    max_connections_per_address: 384,
    idle_seconds: 60,
    max_broadcasts: 64,
    max_broadcast_bytes: 8 << 20,
    broadcast_seconds: 600,
    max_listed_rooms: 500,
};

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The largest message; relayed play needs 33000
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_MESSAGE_BYTES as i64), default_value_t = DEFAULT.max_message_bytes)]
    pub(crate) max_message_bytes: u32,
    /// Messages a second from one connection
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT.max_messages_per_second)]
    pub(crate) max_messages_per_second: u32,
    /// Bytes a second from one connection
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT.max_bytes_per_second)]
    pub(crate) max_bytes_per_second: u32,
    /// Players and spectators in one room
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT.max_peers_per_room)]
    pub max_peers_per_room: u32,
    /// Rooms open at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT.max_rooms)]
    pub max_rooms: u32,
    /// Connections from one IPv4 address or IPv6 /64
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT.max_connections_per_address)]
    pub(crate) max_connections_per_address: u32,
    /// Close a connection that sends nothing for this long
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), default_value_t = DEFAULT.idle_seconds)]
    pub(crate) idle_seconds: u32,
    /// Broadcasts at once; 0 takes none
    #[arg(long, value_name = "N", default_value_t = DEFAULT.max_broadcasts)]
    pub(crate) max_broadcasts: u32,
    /// What is kept of one broadcast; its earlier matches go first
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=32 << 20), default_value_t = DEFAULT.max_broadcast_bytes)]
    pub(crate) max_broadcast_bytes: u32,
    /// Forget a broadcast this long after its last upload
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(5..), default_value_t = DEFAULT.broadcast_seconds)]
    pub(crate) broadcast_seconds: u32,
    /// Rooms in the list at once; 0 lists none
    #[arg(long, value_name = "N", default_value_t = DEFAULT.max_listed_rooms)]
    pub(crate) max_listed_rooms: u32,
}

impl Default for Limits {
    fn default() -> Self {
        DEFAULT
    }
}

impl Limits {
    pub(super) fn idle(&self) -> Duration {
        Duration::from_secs(self.idle_seconds.into())
    }
}

/// Counts what each address holds.
#[derive(Clone)]
pub(super) struct PerAddress {
    most: u32,
    counts: Arc<Mutex<HashMap<IpAddr, u32>>>,
}

/// Gives its place back when dropped.
pub(super) struct Permit {
    counter: PerAddress,
    address: IpAddr,
}

impl PerAddress {
    pub(super) fn new(most: u32) -> Self {
        Self { most, counts: Arc::default() }
    }

    pub(super) fn is_any_full(&self) -> bool {
        lock(&self.counts).values().any(|&count| count >= self.most)
    }

    pub(super) fn take(&self, address: IpAddr) -> Option<Permit> {
        let address = match address.to_canonical() {
            // One subscriber has a whole /64.
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        };
        let mut counts = lock(&self.counts);
        let count = counts.entry(address).or_default();
        (*count < self.most).then(|| {
            *count += 1;
            Permit { counter: self.clone(), address }
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = lock(&self.counter.counts);
        match counts.get_mut(&self.address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = counts.remove(&self.address),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ipv6_network_is_one_address() {
        let counter = PerAddress::new(1);
        let take = |address: &str| counter.take(address.parse().unwrap());
        let held = take("2001:db8::1");
        assert!(
            held.is_some() && take("2001:db8::2").is_none() && take("2001:db8:0:1::1").is_some()
        );
        drop(held);
        assert!(counter.counts.lock().unwrap().is_empty());
    }
}
