//! Everything that peers say to each other, as postcard.

use serde::{Deserialize, Serialize};

use super::chat::ChatLine;
use super::contest::Report;
use super::epoch::{Certificate, Epoch, EpochId, EpochTag, Goodbye, MatchId, Start};
use super::feed::Chunk;
use super::identity::{Credential, Signature};
use super::pause::Hold;
use super::roster::{Rank, RoomId};
use super::{Approach, Edit, Person, Roster, Wish};
use crate::catalogue::Fingerprint;
use crate::netplay::{
    BroadcastKey, Evidence, GuestPacket, HashBatch, InputPacket, MemberId, PeerId, RowPacket,
    Violation,
};
use crate::sim::{Checksum, Line, SeatSet, State};

/// Raise it with any change to these types; `tests/data/wire` pins their bytes. `Message::Hello` stays the first variant, and this its
/// first field, so that any two builds can tell each other's version.
pub(super) const PROTOCOL: u32 = 7;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Message {
    /// From both ends of every link, before anything else.
    Hello {
        protocol: u32,
        games: Vec<Fingerprint>,
        challenge: u128,
    },
    /// The sender is closing the link.
    Goodbye(Farewell),
    /// The answer to a hello.
    Proof(Box<Introduction>, Signature),
    Allegiance(Allegiance),
    /// From the host to a guest that lacks it, and from any member to one who has lost track of the room.
    Roster(Box<Roster>),
    /// To a newcomer who has reached a guest.
    HostIsAt(PeerId),
    /// With those who got it straight from its author. The host passes a public line on to the rest.
    Chat(ChatLine, Vec<MemberId>),
    /// What was said while the receiver may not have been listening.
    ChatHistory(Vec<ChatLine>),
    /// From each player of a match to each other, on every new link.
    Start(Box<Start>),
    Match(MatchId, MatchMessage),

    /// To every link, since any member may come to host. Only the host takes the name.
    Update(Person),

    // From a guest to the host.
    Request(Edit),
    /// From whoever has the controls, for the match after so many.
    Begin {
        after: u32,
        seed: u64,
        started_at: i64,
    },
    FetchRoster,
    /// The other players whose links to the sender work, and the rollback window that the slowest needs.
    Mesh(Vec<MemberId>, u8),

    // From the host to a guest.
    /// Each with its actor, for the roster of that hash.
    Edits(u128, Vec<(MemberId, Edit)>),
    /// From whoever has it to the host and its heirs.
    BroadcastKey(BroadcastKey),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Introduction {
    pub(super) credential: Credential,
    /// Differs after a restart.
    pub(super) run: u64,
    /// `None` from a newcomer, and from a member that has restarted.
    pub(super) room: Option<RoomId>,
    pub(super) arrival: Arrival,
}

/// What a host needs to know to let somebody in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Arrival {
    pub(super) person: Person,
    pub(super) wish: Wish,
    pub(super) approach: Approach,
    pub(super) can_listen: bool,
}

/// Whose roster the sender goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Allegiance {
    pub(super) room: RoomId,
    pub(super) rank: Rank,
    pub(super) is_hosting: bool,
    /// That host is the sender, or answers it, or the sender's match will settle who hosts.
    pub(super) is_settled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum MatchMessage {
    During(EpochId, PlayMessage),
    /// The sender has stopped, or is away and wants to come back.
    Report(Report),
    Propose(Epoch),
    Sign(EpochId, Signature),
    Opened(Certificate),
    Goodbye(Goodbye),
    /// The sender takes no further part. With an ending, every voter has confirmed that one.
    Over(Option<Ending>),

    // The feed, which spectators take too.
    Fetch,
    Log(Chunk),
    Received(u32),

    /// Too many for a datagram.
    Rows(EpochTag, RowPacket),
    /// The sender's state of the frame in which that member differed from most voters.
    Outvoted(MemberId, Evidence),
}

/// Between the voters of one epoch, and between its host and those who take its rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum PlayMessage {
    Hashes(HashBatch),
    Evidence(Evidence),
    Pause(u16),
    Resume {
        pause: u16,
        countdown: bool,
    },
    Confirm(Ending),
    /// A guest's log has ended.
    Reached(Ending),
    /// How long the host holds play.
    Hold(Hold),
    /// The voters differ in this frame, with no majority.
    Deadlock(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ending {
    pub(super) frames: u32,
    pub(super) checksum: Checksum,
    /// In a hub, the winners who were not there to see it.
    pub(super) absent: SeatSet,
}

impl Ending {
    pub(super) fn of(state: &State) -> Self {
        Self { frames: state.frame(), checksum: state.checksum(), absent: SeatSet::EMPTY }
    }

    pub(super) fn is_of(self, state: &State) -> bool {
        self.frames == state.frame() && self.checksum == state.checksum()
    }
}

/// Why a link closes. `Display` goes after the name of the peer concerned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
pub enum Farewell {
    #[display("left")]
    Left,
    #[display("lost the connection")]
    Disconnected,
    #[display("did not answer in time")]
    Silent,
    #[display("held up the match for 20 seconds")]
    Stalling,
    #[display("could not reach another player")]
    Unreachable,
    #[display("kept sending {_0}")]
    Violation(Violation),
    #[display("was removed from the room")]
    Kicked,
    #[display("found the room full")]
    Full,
    #[display("cannot watch, as spectators are turned off")]
    NoSpectators,
    #[display("speaks protocol version {theirs}, not {ours}")]
    Protocol { ours: u32, theirs: u32 },
    #[display("has a build that plays {_0} differently")]
    Rules(Line<32>),
    #[display("came in from another copy of Tandem")]
    Replaced,
    #[display("has a build without {_0}")]
    Lacks(Line<32>),
    #[display("found no room to watch")]
    AudienceFull,
    #[display("found the room locked")]
    Locked,
    #[display("asked for a seat with a watch link")]
    WatchOnly,
    #[display("came by the list of rooms, which this one is not in")]
    NotListed,
}

impl Farewell {
    pub(super) fn is_for_misconduct(&self) -> bool {
        matches!(self, Self::Violation(_) | Self::Stalling)
    }

    /// The cause and the remedy, for the peer that has to go.
    pub(super) fn explained(&self) -> String {
        match self {
            Self::Full => {
                "the room is full; ask its owner for a seat, or use `tandem watch`".to_owned()
            }
            Self::AudienceFull => format!(
                "the room has {} spectators, which is all that it takes; try again when one has left",
                super::Roster::MAX_SPECTATORS
            ),
            Self::NoSpectators => {
                "the owner has turned spectators off; ask them to allow it, or join as a player"
                    .to_owned()
            }
            Self::Locked => "the owner has locked the room; ask them to unlock it".to_owned(),
            Self::WatchOnly => "this link is for watching only; use `tandem watch`, or ask the host for an invitation".to_owned(),
            Self::NotListed => "the room has left the list; ask its owner for an invitation".to_owned(),
            Self::Kicked => {
                "you were removed from the room; ask its owner before you join again".to_owned()
            }
            Self::Unreachable => "you cannot reach one of the players, so you cannot sit: ask the host to meet at a `tandem serve`, or use `tandem watch`".to_owned(),
            Self::Replaced => "a copy of your data folder holds your place in this room; close one of the two".to_owned(),
            Self::Lacks(game) => {
                format!("the room plays {game}, which this build does not have; get the host's build")
            }
            Self::Protocol { .. } | Self::Rules(_) => {
                format!("the host {self}; both of you need the same version of Tandem")
            }
            _ => format!(
                "you were dropped because this peer {self}; check the connection and join again"
            ),
        }
    }
}

/// All that a peer is sent unreliably in one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Datagram {
    /// The sender's clock in milliseconds, wrapping.
    pub(super) ping: Option<u16>,
    /// The receiver's last `ping`, plus the time that the sender held it.
    pub(super) pong: Option<u16>,
    pub(super) inputs: Option<(EpochTag, Packet)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Packet {
    /// Between two peers of a mesh.
    Inputs(InputPacket),
    Guest(GuestPacket),
    Rows(RowPacket),
}

impl Message {
    pub(super) fn greeting(games: &[Fingerprint], challenge: u128) -> Self {
        Self::Hello { protocol: PROTOCOL, games: games.to_vec(), challenge }
    }

    /// Those who came by a watch link meet the host under a code of their own, and never learn the
    /// room's. All else that they send is ignored, so no changed client gets from there to a seat.
    pub(super) fn is_for_watching(&self) -> bool {
        use Message::*;
        matches!(
            self,
            Goodbye(_)
                | Allegiance(_)
                | Chat(..)
                | ChatHistory(_)
                | Update(_)
                | FetchRoster
                | Match(_, MatchMessage::Fetch | MatchMessage::Received(_))
        )
    }

    /// As those who came by a watch link may see it: with no key, and no way to a member.
    pub(super) fn encode_for_gallery(&self) -> Option<Vec<u8>> {
        use Message::*;
        match self {
            Roster(roster) => Some(encode(&Roster(Box::new(roster.for_gallery())))),
            Hello { .. } | Proof(..) | Goodbye(_) | Allegiance(_) | Update(_) => Some(encode(self)),
            Chat(..) | ChatHistory(_) | Match(..) => Some(encode(self)),
            HostIsAt(_) | Start(_) | Edits(..) | BroadcastKey(_) => None,
            Request(_) | Begin { .. } | FetchRoster | Mesh(..) => None,
        }
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Violation> {
        match postcard::take_from_bytes::<(u32, u32)>(bytes) {
            // Nothing is known of the rest of another version's hello.
            Ok(((0, protocol), _)) if protocol != PROTOCOL => {
                Ok(Self::Hello { protocol, games: Vec::new(), challenge: 0 })
            }
            _ => postcard::from_bytes(bytes).map_err(|_| Violation::Unreadable),
        }
    }
}

impl Datagram {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Violation> {
        postcard::from_bytes(bytes).map_err(|_| Violation::Unreadable)
    }
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages are plain data")
}
