//! A room's part in a broadcast: who holds its key, and what may go out.

use super::links::Serial;
use super::message::Message;
use super::{Room, Roster};
use crate::netplay::BroadcastKey;

/// The host and the players, since any of them may come to host.
#[derive(Default)]
pub(super) struct Keyholder {
    key: Option<BroadcastKey>,
    told: Vec<Serial>,
}

/// The latest match, as far as it may be published.
pub(crate) struct Footage<'a> {
    pub(crate) of_match: u64,
    /// Changes when the bytes start again.
    pub(crate) edition: u32,
    pub(crate) bytes: &'a [u8],
}

impl Keyholder {
    pub(super) fn holding(key: Option<BroadcastKey>) -> Self {
        Self { key, told: Vec::new() }
    }

    fn key_to(&self, roster: &Roster) -> Option<BroadcastKey> {
        self.key.filter(|key| roster.broadcast == Some(key.id()))
    }
}

impl Room {
    /// If this peer is the one to publish.
    pub(crate) fn broadcast_key(&self) -> Option<BroadcastKey> {
        self.keyholder
            .key_to(self.roster.as_ref().filter(|_| self.is_host() && self.closed.is_none())?)
    }

    pub(crate) fn footage(&self) -> Option<Footage<'_>> {
        let (contest, roster) = (self.contest()?, self.roster.as_ref()?);
        let (edition, bytes) = contest.feed().publishable();
        let footage = Footage { of_match: contest.id().short(), edition, bytes };
        Some(footage).filter(|_| roster.match_id() == Some(contest.id()) && !bytes.is_empty())
    }

    /// It may come ahead of the roster that names it.
    pub(super) fn hear_key(&mut self, key: BroadcastKey) {
        if self.roster.as_ref().is_none_or(|roster| self.keyholder.key_to(roster).is_none()) {
            self.keyholder = Keyholder::holding(Some(key));
        }
    }

    pub(super) fn share_key(&mut self) {
        let Some(roster) = &self.roster else { return };
        let Some(key) = self.keyholder.key_to(roster) else { return };
        let told = std::mem::take(&mut self.keyholder.told);
        for id in roster.by_seniority().into_iter().chain([roster.host]) {
            let serial = self.links.serial(id);
            self.keyholder.told.extend(serial);
            if serial.is_some_and(|serial| !told.contains(&serial)) {
                self.links.send(id, &Message::BroadcastKey(key));
            }
        }
    }
}
