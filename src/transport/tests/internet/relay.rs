//! A Nostr relay for one topic. It keeps no events.

use std::collections::BTreeMap;
use std::time::Duration;

use super::routes::{Address, Routes};
use super::tcp::{Arrival, Connections, Service, SocketId};
use crate::transport::platform::Payload;

const MINUTE: Duration = Duration::from_secs(60);
const EVENTS_PER_MINUTE: u32 = 8;

struct Client {
    address: Address,
    /// The name of its subscription to the topic.
    subscription: Option<String>,
}

#[derive(Default)]
pub(super) struct Relay {
    pub(super) is_strict: bool,
    pub(super) taken: usize,
    pub(super) refused: usize,
    clients: BTreeMap<SocketId, Client>,
    /// When each address's token bucket will be full again.
    buckets: BTreeMap<Address, Duration>,
}

/// The string that follows `prefix`. Parsing whole events would be much of a simulation's cost.
fn quoted_after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_once(prefix)?.1.split('"').nth(1)
}

impl Relay {
    pub(super) fn forget(&mut self) {
        self.clients.clear();
        self.buckets.clear();
    }

    fn allows(&mut self, address: Address, now: Duration) -> bool {
        let full_at = self.buckets.entry(address).or_default();
        let after = (*full_at).max(now) + MINUTE / EVENTS_PER_MINUTE;
        let allowed = !self.is_strict || after <= now + MINUTE;
        if allowed {
            *full_at = after.min(now + MINUTE);
        }
        allowed
    }

    fn answer(
        &mut self,
        socket: SocketId,
        text: &str,
        now: Duration,
    ) -> Option<Vec<(SocketId, String)>> {
        let client = self.clients.get_mut(&socket)?;
        let Some(event) = text.strip_prefix(r#"["EVENT","#) else {
            let name = quoted_after(text, r#"["REQ","#)?;
            if text.contains("#t") {
                client.subscription = Some(name.into());
            }
            return Some(vec![(socket, format!(r#"["EOSE","{name}"]"#))]);
        };
        let (id, address) = (quoted_after(event, r#""id":"#)?, client.address);
        if !self.allows(address, now) {
            self.refused += 1;
            return Some(vec![(
                socket,
                format!(r#"["OK","{id}",false,"rate-limited: slow down"]"#),
            )]);
        }
        self.taken += 1;
        let copies = self.clients.iter().filter_map(|(&socket, client)| {
            Some((socket, format!(r#"["EVENT","{}",{event}"#, client.subscription.as_ref()?)))
        });
        Some(copies.chain([(socket, format!(r#"["OK","{id}",true,""]"#))]).collect())
    }
}

impl Service for Relay {
    fn handle(&mut self, arrival: Arrival, tcp: &mut Connections, routes: &mut Routes) {
        match arrival {
            Arrival::Connected { socket, from, .. } => {
                self.clients.insert(socket, Client { address: from, subscription: None });
            }
            Arrival::Message(socket, Payload::Text(text)) => {
                for (to, reply) in self.answer(socket, &text, routes.now).unwrap_or_default() {
                    tcp.reply(routes, to, Payload::Text(reply));
                }
            }
            Arrival::Message(_, Payload::Binary(_)) => {}
            Arrival::Closed(socket) => _ = self.clients.remove(&socket),
        }
    }
}
