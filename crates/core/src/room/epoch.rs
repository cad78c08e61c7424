//! Who is in a match, and who may go on with it.

use serde::{Deserialize, Serialize};

use super::identity::{Credential, Signature, hash};
use super::pause::StandingPause;
use crate::catalogue::Catalogue;
use crate::netplay::{Lineup, MemberId, Witness};
use crate::replay::{EpochRecord, Header, PlayedBy};
use crate::sim::{Checksum, MAX_SEATS, SeatSet, Setup};

/// With more members in its seats, a match is played through a hub.
const MESH_PLAYERS: usize = 4;
/// Beside a hub's host, so many vote.
pub(super) const DEPUTIES: usize = MESH_PLAYERS;

/// The hash of a `Start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchId(u128);

impl MatchId {
    /// Enough to tell a room's matches apart, and exact in any JSON reader.
    pub(super) fn short(self) -> u64 {
        self.0 as u64 >> 11
    }
}

/// The hash of an `Epoch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct EpochId(u128);

/// Enough of an `EpochId` to tell a datagram from a stale one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct EpochTag([u8; 4]);

/// All that the host settles when a match starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Start {
    /// Tells apart two matches with one seed, started within a second.
    pub(super) nonce: u128,
    pub(super) header: Header,
    /// The host, and then the players in the order in which they sat down.
    pub(super) members: Vec<Credential>,
    /// Each seat's member, or `None` for a bot.
    pub(super) owners: Vec<Option<MemberId>>,
    pub(super) wait_seconds: u16,
    /// That of the first epoch.
    pub(super) witness: Option<Witness>,
    /// Where play begins, which is frame 0 unless it goes on from a replay.
    pub(super) first_frame: u32,
    pub(super) checksum: Checksum,
}

/// A stretch of a match with one host, one set of voters and one ggrs session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Epoch {
    pub(super) number: u32,
    pub(super) parent: EpochId,
    pub(super) first_frame: u32,
    pub(super) checksum: Checksum,
    pub(super) host: MemberId,
    /// Those who run it, the host among them.
    pub(super) voters: Vec<MemberId>,
    /// In a hub they never change, since its log says who plays.
    pub(super) seats: Vec<Sitter>,
    pub(super) goodbyes: Vec<Goodbye>,
    /// The last but one voter is gone, on a witness's word.
    pub(super) by_evidence: bool,
    pub(super) counts_down: bool,
    /// The one meeting place whose word counts towards a forfeit.
    pub(super) witness: Option<Witness>,
    pub(super) pause: Option<StandingPause>,
    /// In a hub: only the deputies have changed, and play has not stopped.
    pub(super) is_seamless: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Sitter {
    Person(MemberId),
    /// It runs on the host.
    Bot,
    /// A stand-in on the host plays the seat, and gives it up at that frame.
    Away {
        member: MemberId,
        gives_up_at: u32,
    },
    Vacant,
}

/// A member's word that it has left the match for good. Anybody may pass it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Goodbye {
    pub(super) member: MemberId,
    pub(super) last_signed: u32,
    pub(super) signature: Signature,
}

/// An epoch that has opened, with each voter's signature in the voters' order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Certificate {
    pub(super) epoch: Epoch,
    pub(super) signatures: Vec<Signature>,
}

impl EpochId {
    pub(super) fn tag(self) -> EpochTag {
        EpochTag((self.0 as u32).to_le_bytes())
    }
}

impl Start {
    pub(super) fn id(&self) -> MatchId {
        MatchId(hash(self))
    }

    pub(super) fn member_ids(&self) -> Vec<MemberId> {
        self.members.iter().map(Credential::id).collect()
    }

    pub(super) fn seats_of(&self, member: MemberId) -> SeatSet {
        (0..)
            .zip(&self.owners)
            .filter(|(_, owner)| **owner == Some(member))
            .map(|it| it.0)
            .collect()
    }

    pub(super) fn has_winner(&self, catalogue: &Catalogue) -> bool {
        let setup = &self.header.setup;
        let game = catalogue.find(&setup.options.game);
        game.is_ok_and(|game| game.has_winner(&setup.options, setup.seats.len()))
    }

    /// The setup itself is checked when the match is built.
    pub(super) fn is_sound(&self) -> bool {
        let members = self.member_ids();
        (1..=MAX_SEATS + 1).contains(&members.len())
            && are_distinct(&members)
            && (is_hub(&self.owners) || members.len() <= 1 + MESH_PLAYERS)
            && self.owners.len() == self.header.setup.seats.len()
            && self.owners.iter().flatten().all(|owner| members.contains(owner))
            && self.header.taken_over.is_none()
    }

    pub(super) fn first_epoch(&self) -> Epoch {
        let mut voters = self.member_ids();
        voters.truncate(1 + DEPUTIES);
        Epoch {
            number: 0,
            parent: EpochId(self.id().0),
            first_frame: self.first_frame,
            checksum: self.checksum,
            host: voters[0],
            voters,
            seats: self
                .owners
                .iter()
                .map(|owner| owner.map_or(Sitter::Bot, Sitter::Person))
                .collect(),
            goodbyes: Vec::new(),
            by_evidence: false,
            // Past the game's own countdown, hands still need time to find the keys.
            counts_down: self.first_frame > 0,
            witness: self.witness,
            pause: None,
            is_seamless: false,
        }
    }
}

impl Epoch {
    pub(super) fn id(&self) -> EpochId {
        EpochId(hash(self))
    }

    /// The voters that still count. A goodbye from somebody who has signed a later epoch says
    /// nothing of this one: that epoch may have opened, and be going on elsewhere.
    pub(super) fn counting(&self, goodbyes: &[Goodbye]) -> Vec<MemberId> {
        let has_left = |voter: &MemberId| {
            goodbyes.iter().any(|bye| bye.member == *voter && bye.last_signed <= self.number)
        };
        self.voters.iter().copied().filter(|voter| !has_left(voter)).collect()
    }

    /// Whether `group` may open this epoch's successor. Any two such groups share a member.
    pub(super) fn yields_to(&self, group: &[MemberId], goodbyes: &[Goodbye]) -> bool {
        is_quorum(&self.counting(goodbyes), group, &self.host)
    }

    pub(super) fn lineup(&self, me: MemberId, window_frames: u8) -> Lineup {
        let owner = |sitter: &Sitter| match *sitter {
            Sitter::Person(member) => Some(member),
            Sitter::Bot | Sitter::Away { .. } => Some(self.host),
            Sitter::Vacant => None,
        };
        let owners: Vec<_> = self.seats.iter().map(owner).collect();
        let onlookers = self.voters.iter().copied().filter(|&voter| !owners.contains(&Some(voter)));
        Lineup { me, onlookers: onlookers.collect(), owners, window_frames, takes_rows: false }
    }

    /// For the host of a hub, and for whoever takes a host's rows: the host has all but `own`.
    pub(super) fn hub_lineup(&self, me: MemberId, own: SeatSet) -> Lineup {
        // A row makes a round trip, also for a newcomer to a mesh.
        let window_frames = Setup::WIDEST_WINDOW_FRAMES;
        let owner = |seat| Some(if own.contains(seat) { me } else { self.host });
        let owners = Vec::from_iter((0..self.seats.len() as u8).map(owner));
        let onlookers = [me, self.host].into_iter().filter(|&it| !owners.contains(&Some(it)));
        Lineup {
            me,
            onlookers: onlookers.collect(),
            owners,
            window_frames,
            takes_rows: me != self.host,
        }
    }

    pub(super) fn record(&self) -> EpochRecord {
        let played_by = |sitter: &Sitter| match sitter {
            Sitter::Person(_) => PlayedBy::Person,
            Sitter::Bot => PlayedBy::Bot,
            Sitter::Away { .. } => PlayedBy::StandIn,
            Sitter::Vacant => PlayedBy::Nobody,
        };
        let seats = self.seats.iter().map(played_by).collect();
        EpochRecord { number: self.number, frame: self.first_frame, seats }
    }
}

/// `owners` has each seat's member.
pub(super) fn is_hub(owners: &[Option<MemberId>]) -> bool {
    std::collections::BTreeSet::from_iter(owners.iter().flatten()).len() > MESH_PLAYERS
}

/// More than half of `voters`, or half with the `chair` and one other.
pub(super) fn is_quorum<T: PartialEq>(voters: &[T], group: &[T], chair: &T) -> bool {
    let held = voters.iter().filter(|voter| group.contains(voter)).count();
    2 * held > voters.len() || 2 * held == voters.len() && held > 1 && group.contains(chair)
}

pub(super) fn are_distinct(members: &[MemberId]) -> bool {
    members.iter().enumerate().all(|(index, member)| !members[..index].contains(member))
}
