//! A Nostr relay for one topic, with strfry's rules on dates and storage, and noteguard's on rate.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::routes::{Address, Node, Routes};
use super::tcp::{Arrival, Connections, Service, SocketId};
use crate::transport::platform::Payload;

const EVENTS_PER_MINUTE: i64 = 8;
const OLDEST_SECONDS: u64 = 60;
const NEWEST_SECONDS: u64 = 900;
const KEPT_SECONDS: u64 = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Manner {
    #[default]
    Working,
    RefusesEvents(&'static str),
    RefusesSubscriptions(&'static str),
    IgnoresEvents,
    Mute,
}

struct Client {
    address: Address,
    /// The name of its subscription to the topic.
    subscription: Option<String>,
}

#[derive(Default)]
pub(super) struct Relay {
    pub(super) is_strict: bool,
    pub(super) manner: Manner,
    pub(super) taken: usize,
    pub(super) refused: usize,
    pub(super) connections: usize,
    pub(super) senders: Vec<Node>,
    clients: BTreeMap<SocketId, Client>,
    /// Each address's tokens, and when it last had an event taken.
    buckets: BTreeMap<Address, (i64, Duration)>,
    /// Each with its date. All are given out, whatever the subscription's limit.
    stored: VecDeque<(u64, String)>,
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
        let (tokens, last) = self.buckets.entry(address).or_insert((EVENTS_PER_MINUTE + 1, now));
        let earned = (now - *last).as_secs().min(60) as i64 * EVENTS_PER_MINUTE / 60;
        let most =
            if *tokens > EVENTS_PER_MINUTE { EVENTS_PER_MINUTE } else { EVENTS_PER_MINUTE - 1 };
        *tokens = (*tokens + earned - 1).clamp(0, most);
        let allowed = *tokens > 0 || !self.is_strict;
        if allowed {
            *last = now;
        }
        allowed
    }

    fn objection(&mut self, from: Address, date: u64, routes: &Routes) -> Option<&'static str> {
        match self.manner {
            _ if date + OLDEST_SECONDS < routes.unix_seconds() => {
                Some("invalid: ephemeral event expired")
            }
            _ if date > routes.unix_seconds() + NEWEST_SECONDS => {
                Some("invalid: created_at too late")
            }
            Manner::RefusesEvents(reason) => Some(reason),
            _ => (!self.allows(from, routes.now)).then_some("rate-limited: you note too much"),
        }
    }

    fn subscribe(&mut self, socket: SocketId, text: &str) -> Option<Vec<String>> {
        let name = quoted_after(text, r#"["REQ","#)?;
        if let Manner::RefusesSubscriptions(reason) = self.manner {
            return Some(vec![format!(r#"["CLOSED","{name}","{reason}"]"#)]);
        }
        let mut replies = Vec::new();
        if text.contains("#t") {
            self.clients.get_mut(&socket)?.subscription = Some(name.into());
            replies.extend(self.stored.iter().map(|(_, it)| format!(r#"["EVENT","{name}",{it}"#)));
        }
        replies.push(format!(r#"["EOSE","{name}"]"#));
        Some(replies)
    }

    fn publish(
        &mut self,
        socket: SocketId,
        event: &str,
        routes: &Routes,
    ) -> Option<Vec<(SocketId, String)>> {
        let (id, from) = (quoted_after(event, r#""id":"#)?, self.clients.get(&socket)?.address);
        let date = event.split_once(r#""created_at":"#)?.1.split(',').next()?.parse().ok()?;
        self.senders.push(from.node);
        if let Some(reason) = self.objection(from, date, routes) {
            self.refused += 1;
            return Some(vec![(socket, format!(r#"["OK","{id}",false,"{reason}"]"#))]);
        }
        self.taken += 1;
        self.stored.retain(|(date, _)| date + KEPT_SECONDS > routes.unix_seconds());
        self.stored.push_front((date, event.into()));
        let copies = self.clients.iter().filter_map(|(&socket, client)| {
            Some((socket, format!(r#"["EVENT","{}",{event}"#, client.subscription.as_ref()?)))
        });
        Some([(socket, format!(r#"["OK","{id}",true,""]"#))].into_iter().chain(copies).collect())
    }

    fn answer(
        &mut self,
        socket: SocketId,
        text: &str,
        routes: &Routes,
    ) -> Option<Vec<(SocketId, String)>> {
        match (text.strip_prefix(r#"["EVENT","#), self.manner) {
            (_, Manner::Mute) | (Some(_), Manner::IgnoresEvents) => None,
            (Some(event), _) => self.publish(socket, event, routes),
            (None, _) => {
                Some(self.subscribe(socket, text)?.into_iter().map(|it| (socket, it)).collect())
            }
        }
    }
}

impl Service for Relay {
    fn handle(&mut self, arrival: Arrival, tcp: &mut Connections, routes: &mut Routes) {
        match arrival {
            Arrival::Connected { socket, from, .. } => {
                self.connections += 1;
                self.clients.insert(socket, Client { address: from, subscription: None });
            }
            Arrival::Message(socket, Payload::Text(text)) => {
                for (to, reply) in self.answer(socket, &text, routes).unwrap_or_default() {
                    tcp.reply(routes, to, Payload::Text(reply));
                }
            }
            Arrival::Message(_, Payload::Binary(_)) => {}
            Arrival::Closed(socket) => _ = self.clients.remove(&socket),
        }
    }
}
