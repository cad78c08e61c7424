//! Turns a way to meet, as flags and settings give it, into a network.
//!
//! Flags outrank an invite link, which outranks the settings, which outrank the public defaults.

#[cfg(feature = "server")]
mod embedded;
#[cfg(all(test, feature = "server"))]
mod tests;

use crate::transport::{
    IceServers, Mesh, Network, NetworkError, Place, Plan, Role, RoomCode, Target, Venue, WebPage,
};

/// For `listen`: every interface, on the usual port or, if that is taken, on any.
pub(crate) const DEFAULT_LISTEN: &str = "0.0.0.0";
/// Whether this build can run a server for a room with no code, and so become its host.
pub(crate) const CAN_LISTEN: bool = cfg!(feature = "server");
const PUBLIC_STUN: [&str; 2] = ["stun:stun.l.google.com:19302", "stun:stun.cloudflare.com:3478"];

/// The flags of the same names, as typed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meeting {
    pub(crate) listen: Option<String>,
    pub(crate) server: Option<String>,
    pub(crate) room: Option<String>,
    pub(crate) nostr: Vec<String>,
    pub(crate) ice: Vec<String>,
    pub(crate) port_mapping: bool,
    /// For `join` by address: further addresses of the same room, which are tried at once.
    pub(crate) listeners: Vec<String>,
    /// For `join` by address: what the Join screens show if this peer comes to host the room.
    pub(crate) title: String,
    /// With `listen`: do not announce the room by mDNS.
    pub(crate) unlisted: bool,
    pub(crate) web_url: Option<String>,
    /// With `listen`: the browser build to give out.
    #[cfg(feature = "server")]
    pub(crate) site: Option<crate::server::Site>,
    pub(crate) saved: Saved,
}

/// The settings of the same names. Empty ones stand for the public defaults.
#[derive(Clone, Debug, Default)]
pub(crate) struct Saved {
    pub(crate) server: Option<String>,
    pub(crate) relays: Vec<String>,
    pub(crate) ice: Vec<String>,
    pub(crate) web: Option<String>,
}

/// Opens a room. `title` is what the Join screens on this network show.
pub(crate) fn host(meeting: &Meeting, title: &str) -> Result<Box<dyn Network>, NetworkError> {
    let Some(listen) = &meeting.listen else {
        return Ok(Box::new(Mesh::start(meeting.host_plan()?)?));
    };
    if meeting.server.is_some() || !meeting.nostr.is_empty() {
        return Err(NetworkError::TwoWaysToMeet);
    }
    #[cfg(feature = "server")]
    return embedded::host(Meeting { title: title.into(), ..meeting.clone() }, listen);
    #[cfg(not(feature = "server"))]
    {
        let _ = title;
        let [address, cause] =
            [listen, "this build has no server"].map(crate::transport::Detail::new);
        Err(NetworkError::CannotListen { address, cause })
    }
}

/// `room` is a code, an invite link or `host:port`.
pub(crate) fn join(meeting: &Meeting, room: &str) -> Result<Box<dyn Network>, NetworkError> {
    let plan = meeting.guest_plan(room)?;
    #[cfg(feature = "server")]
    if matches!(plan.venue, Venue::Host(_)) {
        return embedded::join(meeting.clone(), plan);
    }
    Ok(Box::new(Mesh::start(plan)?))
}

/// The `Invite::room` of a code, an invite link or an address, however it was typed.
pub(crate) fn room_name(room: &str) -> Option<String> {
    room.parse().ok().map(|target: Target| target.invite().room)
}

impl Meeting {
    /// For the list of rooms and for broadcasts, which only a server has.
    pub(crate) fn server_address(&self) -> Result<url::Url, NetworkError> {
        match self.flagged_place()?.map_or_else(|| self.saved.place(), Ok)? {
            Place::Server(url) if self.listen.is_none() => Ok(url.for_http()),
            _ => Err(NetworkError::NeedsServer),
        }
    }

    /// Hosts with the code of an invite link, at the place where its other holders will look.
    #[cfg(feature = "gui")]
    pub(crate) fn return_to(&mut self, link: &str) {
        let Ok(Target::Code { code, place, .. }) = link.parse() else { return };
        self.room = Some(code.to_string());
        (self.saved.server, self.saved.relays) = match place {
            Some(Place::Server(url)) => (Some(url.to_string()), Vec::new()),
            Some(Place::Relays(urls)) => (None, urls.iter().map(ToString::to_string).collect()),
            Some(Place::PublicRelays) => (None, Vec::new()),
            None => return,
        };
    }

    pub(crate) fn host_plan(&self) -> Result<Plan, NetworkError> {
        let code = self.room.as_deref().map_or_else(|| Ok(RoomCode::random()), str::parse)?;
        let role = Role::Host { chosen_code: self.room.is_some() };
        self.coded_plan(role, code, None, IceServers::default())
    }

    fn guest_plan(&self, room: &str) -> Result<Plan, NetworkError> {
        match room.parse()? {
            Target::Code { code, place, stun } => self.coded_plan(Role::Guest, code, place, stun),
            Target::Address(address) => Ok(Plan {
                role: Role::Guest,
                // On one network nothing leaves it, whatever the settings say.
                ice: read_ice(&self.ice)?,
                invite: Target::Address(address.clone())
                    .invite()
                    .through(self.flagged_page()?.as_ref()),
                venue: Venue::Host(address),
                listeners: self.listeners.clone(),
                allows_port_mapping: false,
            }),
        }
    }

    fn coded_plan(
        &self,
        role: Role,
        code: RoomCode,
        linked_place: Option<Place>,
        linked_stun: IceServers,
    ) -> Result<Plan, NetworkError> {
        let flagged = self.flagged_place()?;
        let named_by_flag = flagged.is_some();
        let follows_link = !named_by_flag && linked_place.is_some();
        let place = flagged.or(linked_place).map_or_else(|| self.saved.place(), Ok)?;

        let named = if self.ice.is_empty() { &self.saved.ice } else { &self.ice };
        let wants_public_stun = named.is_empty()
            && match place {
                Place::PublicRelays => true,
                Place::Relays(_) => !named_by_flag && !follows_link,
                Place::Server(_) => false,
            };
        let mut ice = if wants_public_stun { read_ice(&PUBLIC_STUN)? } else { read_ice(named)? };
        if !named_by_flag {
            ice = ice.map(|ours| ours.with(linked_stun));
        }

        // With the public relays, every guest has the public STUN servers already.
        let implied = wants_public_stun && place == Place::PublicRelays;
        let stun = ice.clone().filter(|_| !implied);
        let target =
            Target::Code { code, place: Some(place.clone()), stun: stun.unwrap_or_default() };
        let page = self.web_url.as_ref().or(self.saved.web.as_ref());
        let invite = target.invite().through(page.map(|url| url.parse()).transpose()?.as_ref());
        Ok(Plan {
            role,
            venue: Venue::Coded(code, place),
            ice,
            invite,
            listeners: Vec::new(),
            allows_port_mapping: self.port_mapping,
        })
    }

    /// A room on one network ignores the saved page, which is on the internet.
    fn flagged_page(&self) -> Result<Option<WebPage>, NetworkError> {
        self.web_url.as_deref().map(str::parse).transpose()
    }

    fn flagged_place(&self) -> Result<Option<Place>, NetworkError> {
        match (&self.server, self.nostr.as_slice()) {
            (None, []) => Ok(None),
            (Some(url), []) => Ok(Some(Place::Server(url.parse()?))),
            (None, urls) => Place::relays(urls).map(Some),
            (Some(_), _) => Err(NetworkError::TwoWaysToMeet),
        }
    }
}

impl Saved {
    fn place(&self) -> Result<Place, NetworkError> {
        match self.server.as_deref().filter(|url| !url.trim().is_empty()) {
            Some(url) => url.parse().map(Place::Server),
            None if self.relays.is_empty() => Ok(Place::PublicRelays),
            None => Place::relays(&self.relays),
        }
    }
}

/// `None` for a list that says `none`.
fn read_ice(list: &[impl AsRef<str>]) -> Result<Option<IceServers>, NetworkError> {
    let servers = IceServers::parse(list)?.require_login()?;
    Ok((list.is_empty() || !servers.urls.is_empty()).then_some(servers))
}
