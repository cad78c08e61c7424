//! Our connection to one fallback relay, which is open only while some link needs it.

use std::sync::Arc;
use std::time::Duration;

use ed25519_dalek::SigningKey;
use web_time::Instant;

use super::protocol::{self, FromRelay};
use super::{FallbackUrl, Key};
use crate::transport::Detail;
use crate::transport::platform::{Payload, Platform, SocketEvent};
use crate::transport::redial::Redial;

/// For the last packets of a link that has gone direct.
const LINGER: Duration = Duration::from_millis(1500);
const LOGIN_WAIT: Duration = Duration::from_secs(5);
/// A relay throttles by pausing its reads, and rarer pings would fall between the pauses.
const PING_EVERY: Duration = Duration::from_millis(500);
/// A relay reads our ping after all that we sent before it, so a late answer shows a queue.
const LATE: Duration = Duration::from_secs(1);
/// Loss on a far link makes pings late too. Less than this behind one is no queue worth shortening.
const BACKLOG_BYTES: usize = 2048;
/// Of the last 32. An outage makes one late.
const LATE_PINGS_TO_BLAME: u32 = 2;

enum Health {
    Dialling,
    LoggingIn { until: Instant },
    Up,
    Down(Detail),
}

pub(super) struct Relay {
    pub(super) url: FallbackUrl,
    socket: Option<Redial>,
    health: Health,
    /// Counts logins, since whatever was sent before the latest may be lost.
    pub(super) logins: u32,
    needed_until: Instant,
    /// When the ping that is yet to be answered left.
    pinged: Option<Instant>,
    ping_at: Instant,
    bytes_since_ping: usize,
    /// A bit for each of the latest pings.
    late_pings: u32,
    pub(super) is_throttling: bool,
}

impl Relay {
    pub(super) fn new(now: Instant, url: FallbackUrl) -> Self {
        Self {
            url,
            socket: None,
            health: Health::Dialling,
            logins: 0,
            needed_until: now,
            pinged: None,
            ping_at: now,
            bytes_since_ping: 0,
            late_pings: 0,
            is_throttling: false,
        }
    }

    pub(super) fn is_up(&self) -> bool {
        self.is_logged_in() && self.socket.as_ref().is_some_and(Redial::is_alive)
    }

    fn is_logged_in(&self) -> bool {
        matches!(self.health, Health::Up)
    }

    pub(super) fn fault(&self) -> Option<&Detail> {
        if let Health::Down(cause) = &self.health { Some(cause) } else { None }
    }

    pub(super) fn need(&mut self, now: Instant) {
        self.needed_until = now + LINGER;
    }

    pub(super) fn moved(&mut self, now: Instant) {
        self.socket.iter_mut().for_each(|socket| socket.moved(now));
    }

    pub(super) fn send(&mut self, to: Key, bytes: &[u8]) {
        if self.is_logged_in() {
            self.say(protocol::datagram(to, bytes));
        }
    }

    fn say(&mut self, message: Vec<u8>) {
        if let Some(socket) = &mut self.socket {
            self.bytes_since_ping = self.bytes_since_ping.saturating_add(message.len());
            socket.send(Payload::Binary(message));
        }
    }

    /// For a relay that carries play.
    pub(super) fn check_pace(&mut self, now: Instant) {
        if self.pinged.is_none() && now >= self.ping_at {
            (self.pinged, self.ping_at) = (Some(now), now + PING_EVERY);
            self.bytes_since_ping = 0;
            self.say(protocol::ping());
        }
    }

    pub(super) fn has_backlog(&self, now: Instant) -> bool {
        self.bytes_since_ping > BACKLOG_BYTES && self.pinged.is_some_and(|sent| now >= sent + LATE)
    }

    /// The datagrams that have come. While somebody `is_sought`, a lost connection is made again quickly.
    pub(super) fn poll(
        &mut self,
        now: Instant,
        (platform, signer): (&Arc<dyn Platform>, &SigningKey),
        is_sought: bool,
    ) -> Vec<(Key, Vec<u8>)> {
        if now >= self.needed_until {
            (self.socket, self.health, self.pinged) = (None, Health::Dialling, None);
            return Vec::new();
        }
        let dial = || Redial::speaking(platform.clone(), protocol::SUBPROTOCOL);
        let socket = self.socket.get_or_insert_with(dial);
        // One that has never worked is not worth a dial every second.
        socket.watch(is_sought && self.logins > 0);
        let (events, mut datagrams) = (socket.poll(now, || self.url.socket_url()), Vec::new());
        for event in events {
            match event {
                SocketEvent::Opened => self.health = Health::LoggingIn { until: now + LOGIN_WAIT },
                SocketEvent::Message(Payload::Binary(message)) => {
                    datagrams.extend(self.read(now, &message, signer));
                }
                SocketEvent::Message(Payload::Text(_)) => {}
                // A refusal's reason stands.
                SocketEvent::Closed(_) if self.fault().is_some() => {}
                SocketEvent::Closed(cause) => self.health = Health::Down(cause),
            }
        }
        if matches!(self.health, Health::LoggingIn { until } if now >= until) {
            self.hang_up(now, "it does not answer as an iroh relay does");
        }
        if self.is_logged_in() && self.socket.as_mut().is_some_and(|socket| socket.take_probe(now))
        {
            self.say(protocol::ping());
        }
        datagrams
    }

    fn hang_up(&mut self, now: Instant, cause: &str) {
        self.health = Health::Down(Detail::new(cause));
        self.socket.iter_mut().for_each(|socket| socket.hang_up(now));
    }

    fn read(
        &mut self,
        now: Instant,
        message: &[u8],
        signer: &SigningKey,
    ) -> Option<(Key, Vec<u8>)> {
        match (FromRelay::read(message)?, &self.health) {
            (FromRelay::Challenge(challenge), Health::LoggingIn { .. }) => {
                self.say(protocol::login(signer, challenge));
            }
            (FromRelay::Accepted, Health::LoggingIn { .. }) => {
                (self.health, self.logins) = (Health::Up, self.logins + 1);
                self.end_ping(now);
            }
            (FromRelay::Denied(reason), _) => {
                self.hang_up(now, &format!("it refused us: {reason}"))
            }
            (FromRelay::Ping(token), _) => self.say(protocol::pong(token)),
            (FromRelay::Pong, _) => {
                self.socket.iter_mut().for_each(Redial::probe_answered);
                self.end_ping(now);
            }
            (FromRelay::RateLimited, _) => self.is_throttling = true,
            (FromRelay::Datagram { from, bytes }, Health::Up) => {
                return Some((from, bytes.to_vec()));
            }
            _ => {}
        }
        None
    }

    /// Only newer relays say that they throttle.
    fn end_ping(&mut self, now: Instant) {
        if let Some(sent) = self.pinged.take() {
            self.late_pings = self.late_pings << 1 | u32::from(now >= sent + LATE);
            self.is_throttling |= self.late_pings.count_ones() >= LATE_PINGS_TO_BLAME;
        }
    }
}
