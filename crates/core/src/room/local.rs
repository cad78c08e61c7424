//! This peer: who it is, and how it reaches the others. Every part of a room works with it.

use super::circle::Circle;
use super::door::Door;
use super::identity::Identity;
use super::links::Links;
use super::message::Arrival;
use super::roster::{Access, Listener, Member};
use super::witnesses::Witnesses;
use super::{Approach, Notice, RoomEvent, Roster, Wish};
use crate::catalogue::Catalogue;
use crate::netplay::{MemberId, Privacy};
use crate::sim::PersonKey;

pub(super) struct Local {
    pub(super) catalogue: &'static Catalogue,
    pub(super) me: MemberId,
    pub(super) identity: Identity,
    /// Differs after a restart.
    pub(super) run: u64,
    pub(super) arrival: Arrival,
    pub(super) privacy: Privacy,
    /// In frames. With none, it follows our links.
    pub(super) input_delay: Option<u8>,
    pub(super) circle: Circle,
    /// Where it can be met, in a room that has no code.
    pub(super) listener: Option<Listener>,
    pub(super) door: Door,
    pub(super) links: Links,
    pub(super) witnesses: Witnesses,
    /// What must outlast a restart has changed.
    pub(super) is_unsaved: bool,
}

impl Local {
    pub(super) fn notify(&mut self, notice: Notice) {
        self.links.tell(RoomEvent::Notice(notice));
    }

    /// Tells of the newcomers, the new host and who has the controls.
    pub(super) fn notify_of(&mut self, old: &Roster, new: &Roster) {
        let me = self.me;
        for member in new.members().iter().filter(|it| it.id != me && old.member(it.id).is_none()) {
            self.notify(Notice::Joined(member.name.clone()));
        }
        let changed = |of: fn(&Roster) -> MemberId| {
            Some(new.member(of(new)).filter(|it| it.id != of(old))?.name.clone())
        };
        let notices = [
            changed(Roster::host).map(Notice::NewHost),
            changed(Roster::controller).map(Notice::NewController),
        ];
        notices.into_iter().flatten().for_each(|notice| self.notify(notice));
    }

    /// How a member wants to be known. `None` while there is no link to say.
    pub(super) fn arrival_of(&self, member: MemberId) -> Option<&Arrival> {
        let theirs = || Some(&self.links.get(member)?.introduction.arrival);
        (member == self.me).then_some(&self.arrival).or_else(theirs)
    }
}

impl Arrival {
    pub(super) fn member(&self, id: MemberId, key: PersonKey) -> Member {
        let access = match (self.wish, self.approach) {
            (Wish::Watch, Approach::WatchLink) => Access::WatchOnly,
            (Wish::Watch, _) => Access::Watches,
            (Wish::Play { .. }, _) => Access::Plays,
        };
        Member {
            ready: self.wish == Wish::Play { ready: true },
            can_listen: self.can_listen,
            ..Member::new(id, key, self.person.name.clone(), access)
        }
    }
}
