//! What the rest of Tandem sees of the network.

use std::fmt;

use serde::Serialize;
use tandem_core::netplay::{Binding, Channel, PeerId, Presence, Testimony, Trust, Witness};

use super::listing::Voucher;
use super::{NetworkError, Progress, RoomCode};

/// One peer's links to the others in a room. No method blocks, but dropping it waits briefly
/// for reliable messages that are still on their way.
pub trait Network: Send {
    /// The next thing that happened, if any. This drives the links: call it until `None`, every tick.
    fn poll(&mut self) -> Option<NetworkEvent>;

    /// Does nothing unless `to` is linked.
    fn send(&mut self, to: PeerId, channel: Channel, bytes: &[u8]);

    /// Calls a peer, which need not ask too. If the link exists but its WebRTC stays quiet, it
    /// calls again and keeps the link. A guest is linked to whoever answers for the room without asking.
    fn link(&mut self, peer: PeerId);

    /// Closes a link once the reliable messages already sent have had a short while to arrive.
    fn unlink(&mut self, peer: PeerId);

    /// Call it whenever `presence` changes.
    fn set_presence(&mut self, presence: Presence);

    /// Call it before each round of `poll`. Until then nobody gets our address.
    fn confide(&mut self, trust: Trust);

    /// As the meeting place knows us.
    #[cfg(feature = "testing")]
    fn id(&self) -> Option<PeerId> {
        None
    }

    /// The route in use; after a link has closed, the last one that it used.
    fn route(&self, peer: PeerId) -> Option<Route>;

    /// A second network at the same meeting place, which answers for `code`. A room with no code has none.
    fn answer_for(&self, _code: RoomCode) -> Option<Box<dyn Network>> {
        None
    }
}

#[derive(Debug)]
pub enum NetworkEvent {
    Progress(Progress),
    /// Comes before any link. On a host it means that the room can now be joined. It comes again
    /// when a room with no code moves to this peer's address.
    Opened {
        invite: Invite,
    },
    /// Both channels are ready.
    Linked {
        peer: PeerId,
        binding: Binding,
    },
    Message {
        from: PeerId,
        channel: Channel,
        bytes: Vec<u8>,
    },
    /// The link could not be made, or is closed, though a new one may follow. Mere silence is for the room to judge.
    Unlinked(PeerId),
    /// Another peer has said something at the meeting place. A beacon has a `note`.
    Heard {
        from: PeerId,
        note: Option<Vec<u8>>,
    },
    Testimony(Witness, Testimony),
    /// The room is, or has been, in its server's list, so anybody may have its code.
    Listed,
    /// The server's word that this peer hosts the room.
    Voucher(Voucher),
    /// The room would have been given up for gone, but its host may only be in another app.
    HostAway(RoomCode),
    /// In a room with no code: this peer can now be reached at this `host:port`.
    Listening(String),
    /// The room could not be opened or joined. Never comes once a link has been up.
    Failed(NetworkError),
}

/// How to join a room.
#[derive(Clone, PartialEq, Eq)]
pub struct Invite {
    /// What a guest passes to `join`: a code or `host:port`.
    pub room: String,
    /// Carries the code and where to meet.
    pub link: Option<String>,
    /// For spectators. It holds another code, except in a room that has none.
    pub watch_link: Option<String>,
}

/// A log must not let its reader in.
impl fmt::Debug for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Invite").finish_non_exhaustive()
    }
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, derive_more::Display)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    #[display("direct")]
    Direct,
    #[display("turn")]
    Turn,
    /// Through another member.
    #[display("peer")]
    Peer,
    #[display("relay")]
    Relay,
}
