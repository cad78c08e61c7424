//! The host's second network, where those who came by a watch link meet it.

use super::{Client, ClientEvent};
use crate::room::{Command, Refusal, RoomSettings};
use crate::sim::Line;
use crate::transport::{Invite, NetworkEvent, RoomCode};

/// Far more than its watchers send, so that a flood there leaves the players their turn.
const MAX_EVENTS_PER_TICK: usize = 1000;

pub(crate) fn new_code() -> Line<16> {
    Line::new(&RoomCode::random().to_string())
}

impl Client {
    /// A room has no watch link until one is wanted, since it costs a second connection.
    fn open_gallery(&mut self) -> Result<(), Refusal> {
        let settings = self.room.roster().ok_or(Refusal::NotInRoom)?.settings.clone();
        let gallery = settings.gallery.clone().or_else(|| Some(new_code()));
        self.room.command(self.now, Command::Configure(RoomSettings { gallery, ..settings }))
    }

    fn gallery_code(&self) -> Option<RoomCode> {
        self.room.roster()?.settings.gallery.as_ref()?.as_str().parse().ok()
    }

    pub(super) fn take_invite(&mut self, invite: Invite) {
        if invite.is_on_page() && invite.has_code() {
            self.open_gallery().ok();
        }
        let invite = invite.with_gallery(self.gallery_code());
        if let Some(online) = &mut self.online {
            online.membership.set_invite(&invite);
            online.invite = Some(invite.clone());
        }
        self.events
            .extend(self.room.is_host().then_some(ClientEvent::Opened(invite, self.station())));
    }

    pub(super) fn read_gallery(&mut self) {
        let (code, now) = (self.gallery_code(), self.now);
        let Some(online) = self.online.as_mut().filter(|it| it.invite.is_some()) else { return };
        let has_changed = std::mem::replace(&mut online.gallery_code, code) != code;
        if has_changed {
            online.invite = online.invite.take().map(|invite| invite.with_gallery(code));
        }
        if online.gallery.take_if(|_| has_changed || !self.room.is_host()).is_some() {
            self.room.empty_gallery(now);
        }
        if let Some(code) = code.filter(|_| self.room.is_host() && online.gallery.is_none()) {
            online.gallery = online.network.gallery(code);
            online.gallery.iter_mut().for_each(|it| it.set_presence(online.presence.clone()));
        }
        let Some(gallery) = &mut online.gallery else { return };
        for event in std::iter::from_fn(|| gallery.poll()).take(MAX_EVENTS_PER_TICK) {
            match event {
                NetworkEvent::Linked { peer, me } => self.room.linked_in_gallery(now, peer, me),
                NetworkEvent::Unlinked(peer) => self.room.unlinked(now, peer),
                NetworkEvent::Message { from, channel, bytes } => {
                    self.room.receive(now, from, channel, &bytes)
                }
                NetworkEvent::Heard { from, note } => {
                    self.room.heard_in_gallery(now, from, note.as_deref())
                }
                _ => {}
            }
        }
    }
}
