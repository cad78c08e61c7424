//! A room's ways out: its network, the host's second one for a watch link, its ticket on the disk,
//! its place in a server's list and its broadcast.

use std::collections::VecDeque;
use std::time::Duration;

use tandem_core::netplay::{PeerId, Presence};
use tandem_core::room::{Edit, Entrance, Exposure, Output, Room, RoomEvent, RoomSettings};
use tandem_core::sim::Line;

use super::broadcast::Studio;
use super::lister::Lister;
use super::membership::Membership;
use super::{ClientEvent, Config};
use crate::transport::live::Station;
use crate::transport::{Invite, Network, NetworkError, NetworkEvent, Progress, RoomCode, Route};

/// More than any tick brings, unless a peer floods us: then the match still gets its turn.
const MAX_EVENTS_PER_TICK: usize = 20_000;
/// Far more than its watchers send, so that a flood there leaves the players their turn.
const MAX_GALLERY_EVENTS_PER_TICK: usize = 1000;

pub(super) struct Online {
    network: Box<dyn Network>,
    /// The watch link's code, and the network that answers for it while this peer hosts.
    gallery: Option<(RoomCode, Option<Box<dyn Network>>)>,
    /// The gallery's, which is never listed. Nobody is sought there: that would spend a relay's
    /// ration, and a rival host would take us for a watcher.
    presence: Presence,
    pub(super) membership: Membership,
    /// Once the meeting place has let us in.
    pub(super) invite: Option<Invite>,
    pub(super) progress: Option<Progress>,
    /// What the shell was last told.
    pub(super) exposure: Option<Exposure>,
    pub(super) studio: Studio,
    pub(super) lister: Lister,
}

pub fn new_gallery_code() -> Line<16> {
    Line::new(&RoomCode::random().to_string())
}

fn gallery_code(room: &Room) -> Option<RoomCode> {
    room.roster()?.settings().gallery.as_ref()?.as_str().parse().ok()
}

/// Hands the room an event that concerns a link, and gives any other back.
fn deliver(
    event: NetworkEvent,
    entrance: Entrance,
    room: &mut Room,
    now: Duration,
) -> Option<NetworkEvent> {
    match event {
        NetworkEvent::Linked { peer, binding } => room.linked(now, peer, binding, entrance),
        NetworkEvent::Unlinked(peer) => room.unlinked(now, peer),
        NetworkEvent::Message { from, channel, bytes } => room.receive(now, from, channel, &bytes),
        NetworkEvent::Heard { from, note } => room.heard(now, from, note.as_deref(), entrance),
        other => return Some(other),
    }
    None
}

impl Online {
    pub(super) fn new(network: Box<dyn Network>, membership: Membership, config: &Config) -> Self {
        let (gallery, presence, invite, progress, exposure) = Default::default();
        // It names this run to a server.
        let token = uuid::Uuid::new_v4().as_u64_pair().1;
        let (studio, lister) =
            (Studio::new(token, config.web.clone()), Lister::new(config.web.clone()));
        Self { network, gallery, presence, membership, invite, progress, exposure, studio, lister }
    }

    /// Hands the room what the networks have brought. Fails if it could not be opened or joined.
    pub(super) fn read(
        &mut self,
        room: &mut Room,
        now: Duration,
        events: &mut VecDeque<ClientEvent>,
    ) -> Result<(), NetworkError> {
        self.read_gallery(room, now);
        self.network.confide(room.trust(Entrance::Main));
        for _ in 0..MAX_EVENTS_PER_TICK {
            let Some(event) = self.network.poll() else { break };
            if !matches!(event, NetworkEvent::Message { .. }) {
                tracing::debug!(?event, "network");
            }
            match deliver(event, Entrance::Main, room, now) {
                Some(NetworkEvent::Progress(progress)) => {
                    events.push_back(ClientEvent::Progress(self.progress.insert(progress).clone()))
                }
                Some(NetworkEvent::Opened { invite }) => {
                    events.extend(self.open(invite, room, now))
                }
                Some(
                    NetworkEvent::Failed(NetworkError::NoSuchRoom { code })
                    | NetworkEvent::HostAway(code),
                ) if room.reopen() => {
                    self.network =
                        self.network.answer_for(code).ok_or(NetworkError::NoSuchRoom { code })?;
                }
                Some(NetworkEvent::HostAway(_)) => events.push_back(ClientEvent::Progress(
                    self.progress.insert(Progress::HostAway).clone(),
                )),
                Some(NetworkEvent::Listed) => room.hear_of_listing(),
                Some(NetworkEvent::Voucher(voucher)) => {
                    room.hear_of_listing();
                    self.lister.voucher = Some(voucher);
                }
                Some(NetworkEvent::Failed(error)) => return Err(error),
                Some(NetworkEvent::Testimony(witness, testimony)) => {
                    room.testified(now, witness, testimony)
                }
                Some(NetworkEvent::Listening(address)) => room.listens_at(&address),
                _ => {}
            }
        }
        Ok(())
    }

    fn open(&mut self, invite: Invite, room: &mut Room, now: Duration) -> Option<ClientEvent> {
        // A room has no watch link until one is wanted, since it costs a second connection.
        if let Some(settings) = room.roster().filter(|it| it.is_untouched()).map(|it| it.settings())
            && settings.gallery.is_none()
            && invite.is_on_page()
            && invite.has_code()
        {
            let settings = RoomSettings { gallery: Some(new_gallery_code()), ..settings.clone() };
            room.command(now, Edit::Configure(Box::new(settings))).ok();
        }
        let invite = invite.with_gallery(gallery_code(room));
        self.membership.set_invite(&invite);
        self.invite = Some(invite.clone());
        room.is_host().then(|| ClientEvent::Opened(invite, self.station(room)))
    }

    fn read_gallery(&mut self, room: &mut Room, now: Duration) {
        let code = gallery_code(room).filter(|_| self.invite.is_some());
        if self.gallery.as_ref().map(|it| it.0) != code {
            self.invite = self.invite.take().map(|invite| invite.with_gallery(code));
            self.gallery = code.map(|code| (code, None));
            room.empty_gallery(now);
        }
        let Some((code, network)) = &mut self.gallery else { return };
        if !room.is_host() {
            return network.take().into_iter().for_each(|_| room.empty_gallery(now));
        } else if network.is_none() {
            *network = self.network.answer_for(*code);
            network.iter_mut().for_each(|it| it.set_presence(self.presence.clone()));
        }
        network.iter_mut().for_each(|it| it.confide(room.trust(Entrance::Gallery)));
        for event in
            std::iter::from_fn(|| network.as_mut()?.poll()).take(MAX_GALLERY_EVENTS_PER_TICK)
        {
            deliver(event, Entrance::Gallery, room, now);
        }
    }

    /// The network that `peer` is on.
    fn towards(&mut self, peer: PeerId, room: &Room) -> &mut dyn Network {
        let gallery = self.gallery.as_mut().filter(|_| room.entrance_of(peer) == Entrance::Gallery);
        gallery.and_then(|it| it.1.as_mut()).unwrap_or(&mut self.network).as_mut()
    }

    /// Does what the room asks of the network and the disk, and gives an event back.
    pub(super) fn carry_out(&mut self, output: Output, room: &Room) -> Option<RoomEvent> {
        match output {
            Output::Event(event) => return Some(event),
            Output::Send { to, channel, bytes } => self.towards(to, room).send(to, channel, &bytes),
            Output::Link(peer) => self.towards(peer, room).link(peer),
            Output::Unlink(peer) => self.towards(peer, room).unlink(peer),
            Output::Presence(presence) => {
                self.membership.set_listeners(&presence.listeners);
                self.presence =
                    Presence { is_listed: false, is_missing_someone: false, ..presence.clone() };
                let gallery = self.gallery.iter_mut().flat_map(|it| &mut it.1);
                gallery.for_each(|it| it.set_presence(self.presence.clone()));
                self.network.set_presence(presence);
            }
            Output::Save(memory) => self.membership.remember(memory),
        }
        None
    }

    pub(super) fn route(&self, peer: PeerId) -> Option<Route> {
        self.network.route(peer).or_else(|| self.gallery.as_ref()?.1.as_ref()?.route(peer))
    }

    /// Where the room's broadcast is.
    pub(super) fn station(&self, room: &Room) -> Option<Station> {
        Some(Station::at(&self.invite.as_ref()?.server()?, room.roster()?.broadcast()?))
    }

    /// Closing its links in good order would tell the others nothing, and a page cannot wait for it.
    #[cfg(any(feature = "testing", target_family = "wasm"))]
    pub(super) fn vanish(self) {
        // A simulated machine's sockets are dead already, and there are thousands of them.
        if cfg!(target_family = "wasm") {
            std::mem::forget((self.network, self.gallery));
        }
    }
}
