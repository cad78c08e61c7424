//! A guest's side of a room: its links to the other players, and what it has told the host.

use std::time::Duration;

use super::links::{Links, Serial};
use super::local::Local;
use super::message::Message;
use super::{Edit, Roster};
use crate::limiter::Limiter;
use crate::netplay::MemberId;

pub(super) struct Guest {
    /// The link to the host, and what we last said of the others.
    reported: Option<(Serial, Vec<MemberId>, u8)>,
    /// Since the roster or that link last changed.
    requested: Vec<Edit>,
    /// A screen may ask for the start in every picture until it comes.
    pub(super) starts: Limiter,
}

impl Default for Guest {
    fn default() -> Self {
        let starts = Limiter::new(1, Duration::from_millis(500));
        Self { reported: None, requested: Vec::new(), starts }
    }
}

impl Guest {
    /// Expects links to the host and, in the council, to the rest of it.
    pub(super) fn link_up(old: Option<&Roster>, new: &Roster, Local { me, links, .. }: &mut Local) {
        let (was_seated, council) =
            (old.is_some_and(|old| old.council().contains(me)), new.council());
        for member in new.members().iter().filter(|member| member.id != *me) {
            let plays_with_us = [member.id, *me].iter().all(|id| council.contains(id));
            if let Some(peer) = member.peer.filter(|_| plays_with_us || member.id == new.host()) {
                links.expect(member.id, peer);
                // Whoever sits down calls those who sat before.
                // A host that has been passed the job calls everybody itself.
                let is_new_host =
                    member.id == new.host() && old.is_some_and(|it| it.host() != member.id);
                let calls = old.is_none() || !was_seated && plays_with_us;
                if calls && !is_new_host && !links.has(member.id) && member.away.is_none() {
                    links.call(peer);
                }
            }
        }
    }

    /// Notes a request, and says whether it is a repeat.
    pub(super) fn has_asked(&mut self, edit: &Edit) -> bool {
        let is_repeat = self.requested.contains(edit);
        self.requested.extend((!is_repeat).then(|| edit.clone()));
        is_repeat
    }

    pub(super) fn forget_requests(&mut self) {
        self.requested.clear();
    }

    /// Tells the host of our links.
    pub(super) fn report(&mut self, roster: &Roster, links: &mut Links) {
        let Some(link) =
            links.serial(roster.host()).filter(|_| links.follows(roster.host(), roster.host()))
        else {
            self.reported = None;
            return self.forget_requests();
        };
        let players = roster.council().into_iter();
        // A link counts once its round trip is known, since that decides the window.
        let is_timed = |id| links.answers(id) && links.ping(id).is_some();
        let linked = Vec::from_iter(players.filter(|&id| id != roster.host() && is_timed(id)));
        let window_frames = links.window_for(linked.iter().copied());
        let report = Some((link, linked.clone(), window_frames));
        if self.reported != report {
            self.reported = report;
            links.send(roster.host(), &Message::Mesh(linked, window_frames));
        }
    }
}
