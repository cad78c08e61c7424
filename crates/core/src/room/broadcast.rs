//! A room's part in a broadcast: who holds its key, and what may go out.

use super::links::{Links, Serial};
use super::message::Message;
use super::{Contest, Roster};
use crate::netplay::BroadcastKey;

/// The host and its heirs.
#[derive(Default)]
pub(super) struct Keyholder {
    key: Option<BroadcastKey>,
    told: Vec<Serial>,
}

/// The latest match, as far as it may be published.
pub struct Footage<'a> {
    pub of_match: u64,
    /// Changes when the bytes start again.
    pub edition: u32,
    pub bytes: &'a [u8],
}

impl Keyholder {
    pub(super) fn holding(key: Option<BroadcastKey>) -> Self {
        Self { key, told: Vec::new() }
    }

    pub(super) fn to(&self, roster: &Roster) -> Option<BroadcastKey> {
        self.key.filter(|key| roster.broadcast() == Some(key.id()))
    }

    /// It may come ahead of the roster that names it.
    pub(super) fn hear(&mut self, key: BroadcastKey, roster: &Roster) {
        if self.to(roster).is_none() {
            *self = Self::holding(Some(key));
        }
    }

    /// Only with those who have the roster, and so can keep it.
    pub(super) fn share(&mut self, roster: &Roster, links: &mut Links) {
        let Some(key) = self.to(roster) else { return };
        let heirs = roster.heirs().into_iter().filter(|&id| links.follows(id, roster.host()));
        links.send_to_all(
            links.untold(&mut self.told, heirs.collect()),
            &Message::BroadcastKey(key),
        );
    }
}

impl<'a> Footage<'a> {
    pub(super) fn of(contest: &'a Contest, roster: &Roster) -> Option<Self> {
        let (edition, bytes) = contest.feed().publishable();
        let is_latest = roster.last_match().is_some_and(|it| it.id == contest.id());
        (is_latest && !bytes.is_empty()).then(|| Self {
            of_match: contest.id().short(),
            edition,
            bytes,
        })
    }
}
