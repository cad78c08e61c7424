//! What a person is told while connecting, and when it fails.

use std::fmt;

use tandem_core::sim::Line;

use super::wire::Refusal;
use super::{Obstacle, RoomCode};

/// Text that was typed, or came from a server or the operating system.
pub(crate) type Detail = Line<160>;

/// Each relay with its own fault. Those that share one are named together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Causes(Vec<(Vec<String>, Detail)>);

impl Causes {
    pub(super) fn of<'a>(faults: impl Iterator<Item = (impl fmt::Display, &'a Detail)>) -> Self {
        let mut groups: Vec<(Vec<String>, Detail)> = Vec::new();
        for (relay, cause) in faults {
            let name = Detail::new(&relay.to_string()).to_string();
            match groups.iter_mut().find(|group| group.1 == *cause) {
                Some((relays, _)) => relays.push(name),
                None => groups.push((vec![name], cause.clone())),
            }
        }
        Self(groups)
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn without_names(&self) -> String {
        self.0.iter().map(|(_, cause)| cause.as_str()).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Causes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups = self.0.iter().map(|(relays, cause)| format!("{}: {cause}", relays.join(", ")));
        f.write_str(&groups.collect::<Vec<_>>().join("; "))
    }
}

/// Something that a person waiting to connect, or playing, should be told. `Display` says it in English.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Progress {
    #[display("contacting the meeting place")]
    Contacting,
    #[display("looking for the room")]
    Searching,
    #[display("a relay limits how often we may speak, so this takes longer")]
    Slowed,
    #[display("found the room, connecting to its host")]
    Connecting,
    #[display("WebRTC cannot start at one end (no multicast route?), so play goes over the relay")]
    RelayWithoutWebRtc,
    #[display("no direct path was found, so play goes over the relay")]
    RelayWithoutPath,
    #[display("the direct path went quiet, so play moved to the relay")]
    MovedToRelay,
    #[display("the direct path is back")]
    LeftRelay,
    #[display("there is no direct path to one player, so another passes play on")]
    ThroughPeer,
    #[display("somebody tried to join, but {_0}")]
    GuestBlocked(Obstacle),
    #[display("lost the meeting place: direct play goes on, but nobody can join for now")]
    MeetingLost,
    #[display("lost the server that relays play: trying to reach it again")]
    RelayLost,
    #[display("no fallback relay works ({_0}): trying to reach one again")]
    FallbackLost(Causes),
    #[display(
        "the fallback relay {_0} throttles us or is slow to reach, so play may lag; name another with --fallback"
    )]
    Throttled(Detail),
    #[display(
        "this room is large for Nostr relays, which limit how fast people can join or find a new host; meet at a --server, or with --listen"
    )]
    Crowded,
    #[display("the host is on a phone, and may be in another app: waiting for them")]
    HostAway,
    #[display("the meeting place is back")]
    MeetingBack,
}

/// `Display` is one line that names the cause and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    #[error(
        "\"{text}\" is not a room code: it has {length} letters and digits, and a code has 10, like 7KQ2M-X9TB4"
    )]
    CodeLength { text: Detail, length: usize },
    #[error(
        "\"{text}\" is not a room code: no code contains {character:?}; check it with the host"
    )]
    CodeCharacter { text: Detail, character: char },
    #[error("\"{text}\" is not an invite link: copy the whole link, with the part after #")]
    BadLink { text: Detail },
    #[error("\"{text}\" is not an address: write HOST:PORT, like 192.168.1.20:3536")]
    BadAddress { text: Detail },
    #[error("\"{text}\" is not a WebSocket URL: write ws://HOST:PORT or wss://HOST")]
    BadUrl { text: Detail },
    #[error("\"{text}\" is not a web address: write https://HOST/PATH")]
    BadPage { text: Detail },
    #[error("an https:// page cannot connect to {url}: use a wss:// server, or an http:// page")]
    Insecure { url: Detail },
    #[error(
        "\"{text}\" is not a STUN or TURN server: write stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT, or just none"
    )]
    BadIce { text: Detail },
    #[error(
        "\"{text}\" is not a fallback relay: write https://HOST with no login or query, or just none"
    )]
    BadFallback { text: Detail },
    #[error("{url} needs a login: write turn:USER:PASSWORD@HOST:PORT")]
    TurnNeedsLogin { url: Detail },
    #[error(
        "the TURN servers have different logins, and only one can be used: keep those that share it"
    )]
    MixedTurnLogins,
    #[error("more than {most} relays or ICE servers are named: keep the best {most}")]
    TooManyServers { most: usize },
    #[error("--listen, --server and --nostr are different ways to meet: give only one")]
    TwoWaysToMeet,
    #[error(
        "listed rooms and broadcasts need a Tandem server; name one with --server, or in the settings"
    )]
    NeedsServer,
    #[error("a quick match needs a game that two can play")]
    NotForTwo,
    #[error("this is the address of a broadcast, which has no seats; use `tandem watch`")]
    IsBroadcast,
    #[error(
        "this link is for watching only; use `tandem watch`, or ask the host for an invitation"
    )]
    IsWatchLink,
    #[error("{address} is already in use: close the program that has it, or choose another port")]
    PortInUse { address: Detail },
    #[error(
        "cannot listen on {address} ({cause}): use an address of this machine, like 0.0.0.0:3536"
    )]
    CannotListen { address: Detail, cause: Detail },
    #[error(
        "nobody is hosting at {address} ({cause}): check the address, and that the host's firewall lets it in"
    )]
    NobodyAt { address: Detail, cause: Detail },
    #[error(
        "cannot reach the server {url} ({cause}): check the URL, and that the server is running"
    )]
    ServerUnreachable { url: Detail, cause: Detail },
    #[error(
        "no Nostr relay works ({0}): check your connection, or name another with --nostr, or a server with --server"
    )]
    RelaysUnreachable(Causes),
    #[error(
        "no Nostr relay will serve us ({0}): name another with --nostr, or a server with --server; a limit on rate passes within a minute"
    )]
    RelaysRefuse(Causes),
    #[error(
        "nobody is hosting room {code} at the relays that serve us, and the host may be at one that does not ({causes}): check the code, or both name one relay with --nostr"
    )]
    NoSuchRoomAtTheRest { code: RoomCode, causes: Causes },
    #[error(
        "nobody is hosting room {code}: check the code, that the room is still open, and that you both use the same server or relays"
    )]
    NoSuchRoom { code: RoomCode },
    #[error("room {code} is open in another version of Tandem: both of you need the same version")]
    OtherVersion { code: RoomCode },
    #[error("somebody is already hosting room {code}: choose another code, or leave out --room")]
    CodeTaken { code: RoomCode },
    #[error("the server refused: {0}")]
    Refused(Refusal),
    #[error("the room's host does not answer: check that the room is still open, and try again")]
    HostSilent,
    #[error("found the room, but {0}")]
    NoPath(Obstacle),
    #[error("found the room, but no fallback relay works ({1}), and {0}")]
    NoPathNorFallback(Obstacle, Causes),
    #[error("the owner has locked the room, or it is full; ask them to let you in")]
    Shut,
    #[error(
        "the server has altered what was sent through it, so the link was refused: meet elsewhere"
    )]
    Tampered,
    #[error(
        "WebRTC cannot start at one end (no multicast route?) and there is no relay: connect to a network, or meet with --listen or at a `tandem serve`"
    )]
    NoWebRtc,
}
