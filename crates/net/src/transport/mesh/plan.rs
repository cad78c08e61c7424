//! How to open or enter one room.

use std::sync::Arc;

use crate::transport::cipher::Secret;
use crate::transport::platform::Platform;
use crate::transport::rendezvous::{Key, Listeners, NostrClient, Rendezvous, ServerClient};
use crate::transport::wire::Entrance;
use crate::transport::{
    Address, Causes, Detail, Fallbacks, IceServers, Invite, NetworkError, Place, Role, RoomCode,
    SocketUrl,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Venue {
    /// The server that a host embeds.
    Host(Address),
    Coded(RoomCode, Place),
}

impl Venue {
    pub(super) fn secret(&self) -> Secret {
        if let &Self::Coded(code, _) = self { Secret::of(code) } else { Secret::NONE }
    }

    /// One relay that can be used is enough.
    fn check_secure(&self) -> Result<(), NetworkError> {
        let urls = match self {
            Self::Host(address) => vec![SocketUrl::of(address)?],
            Self::Coded(_, place) => place.urls(),
        };
        match urls.first().filter(|_| !urls.iter().any(SocketUrl::is_secure)) {
            Some(url) => Err(NetworkError::Insecure { url: Detail::new(&url.to_string()) }),
            None => Ok(()),
        }
    }

    /// The error for a place that has neither let us in nor said why not.
    pub(in crate::transport) fn silent(&self) -> NetworkError {
        let detail = |name: &dyn ToString| Detail::new(&name.to_string());
        let cause = Detail::new("no answer");
        match self {
            Self::Host(address) => NetworkError::NobodyAt { address: detail(address), cause },
            Self::Coded(_, Place::Server(url)) => {
                NetworkError::ServerUnreachable { url: detail(url), cause }
            }
            Self::Coded(_, relays) => {
                let urls = relays.urls();
                NetworkError::RelaysUnreachable(Causes::of(urls.iter().map(|url| (url, &cause))))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(crate) role: Role,
    pub(crate) venue: Venue,
    /// `None` turns down a server's offer too.
    pub(crate) ice: Option<IceServers>,
    pub(crate) fallbacks: Fallbacks,
    pub(crate) invite: Invite,
    /// In a room with no code: further addresses to try at once, as `host:port`.
    pub(crate) listeners: Vec<String>,
    pub(crate) allows_port_mapping: bool,
    /// This is a phone's page, which stands still while its owner is in another app.
    pub(crate) may_sleep: bool,
    /// The invite link says that of the host.
    pub(crate) host_may_sleep: bool,
}

impl Plan {
    /// Those who meet on this network have no need of the router.
    pub(crate) fn maps_ports(&self) -> bool {
        let is_far = |place: &Place| !place.urls().iter().all(SocketUrl::is_local);
        self.allows_port_mapping && matches!(&self.venue, Venue::Coded(_, place) if is_far(place))
    }

    pub(in crate::transport) fn rendezvous(
        &self,
        platform: Arc<dyn Platform>,
    ) -> Result<Box<dyn Rendezvous>, NetworkError> {
        if platform.demands_tls() {
            self.venue.check_secure()?;
        }
        // The room's name takes 20 ms to derive, which TCP's handshake can cover.
        if let Venue::Coded(_, place) = &self.venue {
            place.urls().iter().for_each(|url| platform.preconnect(url.url()));
        }
        // A room may have outlived whoever opened it, so every guest enters as one who returns.
        let entrance = if self.role == Role::Guest { Entrance::Returning } else { Entrance::Host };
        let key = Key::new(platform.as_ref());
        Ok(match self.venue.clone() {
            Venue::Host(address) => {
                let first = SocketUrl::of(&address)?;
                Box::new(Listeners::new(platform, key, first, entrance, &self.listeners))
            }
            Venue::Coded(code, Place::Server(url)) => {
                let mut client = ServerClient::new(platform, url, Some(code), entrance, key);
                (client.has_been_in, client.may_sleep) =
                    (self.role == Role::Answerer, self.may_sleep);
                Box::new(client)
            }
            Venue::Coded(code, relays) => Box::new(NostrClient::new(platform, relays.urls(), code)),
        })
    }
}
