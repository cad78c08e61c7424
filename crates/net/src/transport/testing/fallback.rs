//! `iroh-relay`: it logs clients in, passes datagrams between them, and throttles by pausing its reads.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::routes::Routes;
use super::tcp::{Arrival, Connections, Service, SocketId};
use crate::transport::platform::Payload;

/// How far ahead of its rate a client may be.
const BURST: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Client {
    key: Option<Vec<u8>>,
    /// Each message with the time at which it arrives.
    unread: VecDeque<(Duration, Vec<u8>)>,
    /// The relay reads all that waits, and then nothing until the rate has caught up.
    paused_until: Duration,
}

#[derive(Default)]
pub(super) struct Fallback {
    /// Added to each message, for a relay that is farther than the rest.
    pub(super) delay: Duration,
    pub(super) bytes_per_second: Option<u32>,
    pub(super) carried_bytes: usize,
    clients: BTreeMap<SocketId, Client>,
}

impl Fallback {
    pub(super) fn forget(&mut self) {
        self.clients.clear();
    }

    pub(super) fn clients(&self) -> usize {
        self.clients.len()
    }

    pub(super) fn advance(&mut self, tcp: &mut Connections, routes: &mut Routes) {
        let heeded = self.clients.iter().filter(|it| it.1.paused_until <= routes.now);
        for socket in Vec::from_iter(heeded.map(|it| *it.0)) {
            while let Some(client) = self.clients.get_mut(&socket)
                && let Some((_, message)) = client.unread.pop_front_if(|it| it.0 <= routes.now)
            {
                if let Some(rate) = self.bytes_per_second {
                    let takes = Duration::from_secs(1) * message.len() as u32 / rate;
                    client.paused_until =
                        client.paused_until.max(routes.now.saturating_sub(BURST)) + takes;
                }
                if let Some((to, reply)) = self.answer(socket, &message) {
                    tcp.reply(routes, to, Payload::Binary(reply));
                }
            }
        }
    }

    /// The latest connection of a key gets its datagrams.
    fn answer(&mut self, socket: SocketId, message: &[u8]) -> Option<(SocketId, Vec<u8>)> {
        let client = self.clients.get_mut(&socket)?;
        match message {
            [1, login @ ..] => {
                client.key = Some(login[..32].to_vec());
                Some((socket, vec![2]))
            }
            [4, datagram @ ..] => {
                let (from, (to, rest)) = (client.key.clone()?, datagram.split_at(32));
                let (&to, _) = self.clients.iter().rfind(|it| it.1.key.as_deref() == Some(to))?;
                self.carried_bytes += message.len();
                Some((to, [&[6], &from[..], rest].concat()))
            }
            [9, token @ ..] => Some((socket, [&[10], token].concat())),
            _ => panic!("iroh-relay would hang up at {message:?}"),
        }
    }
}

impl Service for Fallback {
    fn handle(&mut self, arrival: Arrival, tcp: &mut Connections, routes: &mut Routes) {
        match arrival {
            Arrival::Connected { socket, .. } => {
                self.clients.insert(socket, Client::default());
                tcp.reply(routes, socket, Payload::Binary(vec![0; 17]));
            }
            Arrival::Message(socket, Payload::Binary(message)) => {
                let Some(Client { unread, .. }) = self.clients.get_mut(&socket) else { return };
                unread.push_back((routes.now + self.delay, message));
            }
            Arrival::Message(_, Payload::Text(_)) => panic!("iroh-relay takes no text"),
            Arrival::Closed(socket) => _ = self.clients.remove(&socket),
        }
    }
}
