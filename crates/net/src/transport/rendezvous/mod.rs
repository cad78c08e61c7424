//! The small service that every way to meet gives: an id, word of others, a message to one of them.

mod listeners;
mod nostr;
mod scout;
mod server;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tandem_core::netplay::{PeerId, Presence, Testimony, Witness};
use web_time::Instant;

use super::cipher::Packet;
use super::listing::Voucher;
use super::{IceServers, NetworkError, SocketUrl};
pub(super) use listeners::Listeners;
pub(super) use nostr::{NostrClient, WrongClock};
pub(super) use server::{Key, ServerClient};

pub(super) const MAX_NOTE_BYTES: usize = 128;

pub(super) trait Rendezvous: Send {
    /// All that has happened since the last call.
    fn poll(&mut self, now: Instant) -> Vec<Notice>;

    /// May be lost. With no receiver it goes to everybody who can be reached.
    fn signal(&mut self, to: Option<PeerId>, signal: Signal);

    /// Says something again, if the place can spare it.
    fn repeat(&mut self, to: PeerId, signal: Signal) {
        self.signal(Some(to), signal);
    }

    /// Sends what has been kept back to go together. Call it at the end of each round.
    fn flush(&mut self, _now: Instant) {}

    /// Whether the place limits how often we may speak. Such a place takes signals before it is
    /// `Ready`, and is ready only once it has taken one.
    fn is_rationed(&self) -> bool {
        false
    }

    /// Whether our latest call to this peer waits for the place to take events again.
    fn holds_back_call_to(&self, _peer: PeerId) -> bool {
        false
    }

    /// Our id, if it is known before the place is `Ready`.
    fn id(&self) -> Option<PeerId> {
        None
    }

    /// A guest is waiting for the room to open, so a place that has refused us is asked again soon.
    fn keep_trying(&mut self) {}

    /// The place's own fault, if that is what is behind `symptom`.
    fn explain(&self, _now: Instant, symptom: NetworkError) -> NetworkError {
        symptom
    }

    /// Does nothing where there is no relay.
    fn relay(&mut self, _to: PeerId, _packet: &[u8]) {}

    /// Says what beacons carry, and whether to send them and watch the connection.
    fn set_presence(&mut self, presence: &Presence);

    /// This machine's addresses have changed, so its connections may be dead.
    fn moved(&mut self, now: Instant);

    /// Whether a signal sent now can be expected to get out.
    fn is_alive(&self) -> bool;

    /// In a room with no code: this peer has started a server of its own.
    fn add_own_server(&mut self, _url: SocketUrl) {}
}

/// What peers say to each other at a meeting place, sealed for those who have the code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Signal {
    /// A guest asks for the host.
    Seeking,
    /// A would-be host asks whether the code is free.
    Claiming,
    /// The answer to both.
    Hosting,
    /// Of a link that has no relay.
    Packet(Packet),
    /// A guest's greeting to whoever would say `Hosting`, who replies to it instead.
    Knock(Packet),
    /// Shows that the sender is here, with a note from its room.
    Beacon {
        /// Tells the sender which of its beacons has come back.
        serial: u32,
        #[serde(with = "hex")]
        note: Vec<u8>,
    },
    /// Sent to ourselves, to see whether a server still answers.
    Probe,
    /// From a new connection to a relay: asks the others for a beacon.
    RollCall,
    /// How long the sender has been at this code, for two hosts who come from different servers.
    Held { seconds: u64 },
    /// From a host on a phone, for a relay to store.
    MaySleep,
}

#[derive(Debug)]
pub(super) enum Notice {
    /// The meeting place works, for the first time or again. A Tandem server relays, and names
    /// whoever opened the room there. A stock server gives a new id each time.
    Ready {
        me: PeerId,
        host: Option<PeerId>,
    },
    Ice(IceServers),
    /// This peer has come to the server.
    Arrived(PeerId),
    Signal {
        from: PeerId,
        signal: Signal,
    },
    /// The peer has said something to somebody else.
    Overheard(PeerId),
    /// Somebody was in the room a short while ago.
    Trace,
    /// The server has just started, so for this long the room may still be at another of its pool.
    Settling(Duration),
    /// The place has told us to wait before we speak again.
    Slowed,
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    WrongClock(WrongClock),
    Testimony(Witness, Testimony),
    /// Frames for the peer take another server from now on, so some may have been lost.
    Rerouted(PeerId),
    Relayed {
        from: PeerId,
        packet: Packet,
    },
    HostMaySleep,
    Listed,
    Voucher(Voucher),
    /// The peer's connection to the server has ended, which its links may outlive.
    Left(PeerId),
    /// The meeting place does not work. `Ready` may yet follow.
    Down(NetworkError),
}

fn json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages have only string keys")
}
