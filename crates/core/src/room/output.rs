//! What comes out of a room.

use super::roster::End;
use super::{Absence, ChatLine, Edit, Farewell, NetStats, Roster};
use crate::catalogue::GameEntry;
use crate::netplay::{Channel, DesyncReport, PeerId, Presence, RollbackFault};
use crate::replay::{Credit, Header, MatchResult};
use crate::sim::{Name, Outcome, SeatSet, Setup, State};

pub enum Output {
    Send {
        to: PeerId,
        channel: Channel,
        bytes: Vec<u8>,
    },
    Link(PeerId),
    Unlink(PeerId),
    Presence(Presence),
    /// To be on the disk before the next output is acted on. See `Startup::memory`.
    Save(Vec<u8>),
    Event(RoomEvent),
}

pub enum RoomEvent {
    Notice(Notice),
    Chat(ChatLine),
    /// A match that this peer runs has begun.
    Started(Box<Header>),
    /// The next bytes of that match's replay.
    Recorded(Vec<u8>),
    /// All of it so far, in place of what has been recorded.
    Rewritten(Vec<u8>),
    /// Somebody's state has differed from most voters', and play goes on.
    Outvoted(Box<DesyncReport>),
    Concluded(Box<Conclusion>),
    /// The next bytes of the replay of a match that this peer watches.
    Feed {
        part: FeedPart,
        bytes: Vec<u8>,
    },
    Closed(Closed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeedPart {
    /// Of a new match. It holds a whole header.
    First,
    /// The same match from its header on, as from a new host.
    Again,
    More,
}

/// Something that everyone in the room should hear of.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Notice {
    #[display("{_0} joined")]
    Joined(Name),
    #[display("{_0} {_1}")]
    Parted(Name, Farewell),
    #[display("{_0}")]
    Away(Absence),
    #[display("{name} is back")]
    Back { name: Name, seat: Option<u8> },
    #[display("{name} has taken over seat {} in this match", seat + 1)]
    DroppedIn { name: Name, seat: u8 },
    #[display("{_0} is the host now")]
    NewHost(Name),
    #[display("{_0} has the controls now")]
    NewController(Name),
    #[display("{name} has a build that cannot play {} with this one", game.id)]
    Unshared { name: Name, game: &'static GameEntry },
    /// For the host alone.
    #[display("somebody who tried to join {_0}")]
    TurnedAway(Farewell),
    /// For the host alone.
    #[display(
        "your connection cannot carry this room: most players are losing packets; after the match, make a member with a faster line the host"
    )]
    Overloaded,
}

impl Notice {
    /// Who leaves by an edit, and why.
    pub(super) fn of(edit: &Edit, before: &Roster) -> Option<Self> {
        let (member, farewell) = match edit {
            Edit::Remove(member, farewell) => (member, farewell.clone()),
            Edit::Kick(member) => (member, Farewell::Kicked),
            _ => return None,
        };
        Some(Self::Parted(before.member(*member)?.name.clone(), farewell))
    }
}

pub struct Conclusion {
    pub header: Header,
    /// With the names of those who have dropped in.
    pub shown_setup: Setup,
    pub result: MatchResult,
    pub(super) end: End,
    pub state: State,
    /// The seats of people, or their stand-in bots, at this machine. Empty for a spectator.
    pub own_seats: SeatSet,
    /// For each of those, the number of its person. The room may be at its next match by now.
    pub people: Vec<usize>,
    pub has_dropped_in: bool,
    /// The seats that were given up, and those whose person was away at the end.
    pub left: SeatSet,
    pub away: SeatSet,
    pub credit: Credit,
    /// Those with whom it ended.
    pub peers: Vec<PeerId>,
    pub stats: NetStats,
    pub desync: Option<DesyncReport>,
}

impl Conclusion {
    /// Whether it belongs in the records.
    pub fn has_result(&self) -> bool {
        self.end != End::CalledOff
            && !matches!(self.result.outcome, Outcome::Desync | Outcome::Interrupted)
    }
}

/// Why this peer is no longer in the room. `Display` gives the cause and what to do.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Closed {
    #[display("you left the room")]
    Left,
    #[display(
        "the host {_0} and nobody has taken over, so the room is closed; ask for a new invitation"
    )]
    HostGone(Farewell),
    /// The host refused this peer or removed it, or this peer refused the host's build.
    #[display("{}", _0.explained())]
    Removed(Farewell),
    #[display("{_0}")]
    Fault(RollbackFault),
}
