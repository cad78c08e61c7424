//! The people in a room.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::catalogue::SeatOptions;
use crate::netplay::{MemberId, PeerId};
use crate::room::Cause;
use crate::sim::{Line, Name, PersonKey};

/// At one machine, the member included.
pub const MAX_PEOPLE: usize = 4;

/// `host:port`.
pub(in crate::room) type Listener = Line<64>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: Name,
    pub seat_options: SeatOptions,
    /// The others at this machine.
    pub couch: Vec<Companion>,
}

/// Somebody else at a member's machine, who sits, leaves and comes back with that member.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Companion {
    pub name: Name,
    pub seat_options: SeatOptions,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    pub access: Access,
    /// For the next match. Whoever has the controls says by it that they want one.
    pub ready: bool,
    pub away: Option<Away>,
    /// It follows the host and reaches the other players.
    pub(in crate::room) is_connected: bool,
    /// The names of its companions, while it has a seat.
    pub couch: Vec<Name>,
    pub(in crate::room) key: PersonKey,
    /// Where to call it. The host's own is unknown to the host.
    pub(in crate::room) peer: Option<PeerId>,
    pub(in crate::room) can_listen: bool,
    pub(in crate::room) listener: Option<Listener>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// It came to play, or has asked for a seat since.
    Plays,
    Watches,
    /// It came by a watch link.
    WatchOnly,
}

/// As the host found it when this last changed. Guests count down by their own clocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Away {
    pub cause: Cause,
    pub(in crate::room) seconds_left: Option<u16>,
    pub(in crate::room) has_stand_in: bool,
}

impl Person {
    pub fn alone(name: Name, seat_options: SeatOptions) -> Self {
        Self { name, seat_options, couch: Vec::new() }
    }

    pub(in crate::room) fn couch_names(&self) -> Vec<Name> {
        self.couch.iter().take(MAX_PEOPLE - 1).map(|it| it.name.clone()).collect()
    }
}

impl Member {
    pub(in crate::room) fn new(id: MemberId, key: PersonKey, name: Name, access: Access) -> Self {
        let (ready, away, is_connected, couch, peer, can_listen, listener) = Default::default();
        Self { id, name, access, ready, away, is_connected, couch, key, peer, can_listen, listener }
    }

    pub(super) fn is_valid(&self, is_seated: bool) -> bool {
        self.couch.len() < if is_seated { MAX_PEOPLE } else { 1 }
            && self.listener.as_ref().is_none_or(|it| it.as_str().is_ascii())
    }
}

/// Members in the order of their ids, since every edit looks each one up.
pub(super) struct Ids(Vec<MemberId>);

impl FromIterator<MemberId> for Ids {
    fn from_iter<I: IntoIterator<Item = MemberId>>(ids: I) -> Self {
        let mut ids = Vec::from_iter(ids);
        ids.sort();
        Self(ids)
    }
}

impl Ids {
    pub(super) fn contains(&self, id: MemberId) -> bool {
        self.0.binary_search(&id).is_ok()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn are_distinct(&self) -> bool {
        self.0.windows(2).all(|pair| pair[0] != pair[1])
    }
}

/// The names in use, as they look, each with the number from which its namesakes go on.
pub(super) struct TakenNames(BTreeMap<String, usize>);

impl TakenNames {
    pub(super) fn of<'a>(members: impl Iterator<Item = &'a Member>) -> Self {
        let mut taken = Self(BTreeMap::new());
        members.for_each(|it| _ = taken.claim(&it.name));
        taken
    }

    /// None if the name was free, and otherwise the next number to try after it.
    fn claim(&mut self, name: &Name) -> Option<usize> {
        let number = self.0.entry(name.visible().collect()).or_default();
        *number += 1;
        Some(*number).filter(|&number| number > 1)
    }

    /// The name itself or, if it is taken, the first that is free with a number after it.
    pub(super) fn take(&mut self, wanted: &Name) -> Name {
        let wanted = if wanted.is_blank() { Name::new("Player") } else { wanted.clone() };
        while let Some(number) = self.claim(&wanted) {
            let suffix_chars = if number < 100 { " 99".len() } else { " 999".len() };
            let stem = wanted.as_str().chars().take(Name::MAX_CHARS - suffix_chars);
            let name = Name::new(&format!("{} {number}", String::from_iter(stem)));
            if self.claim(&name).is_none() {
                return name;
            }
        }
        wanted
    }
}
