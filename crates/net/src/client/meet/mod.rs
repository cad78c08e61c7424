//! Turns a way to meet, as flags and settings give it, into a network.
//!
//! Flags outrank an invite link, which outranks the settings, which outrank the public defaults.

#[cfg(feature = "server")]
mod embedded;
#[cfg(test)]
mod tests;

use crate::transport::{
    Address, Fallbacks, Hints, IceServers, Invite, Mesh, Network, NetworkError, Place, Plan, Role,
    RoomCode, Target, Venue, WebPage, may_sleep,
};

/// For `listen`: every interface, on the usual port or, if that is taken, on any.
pub const DEFAULT_LISTEN: &str = "0.0.0.0";
/// Whether this build can run a server for a room with no code, and so become its host.
pub(crate) const CAN_LISTEN: bool = cfg!(feature = "server");
/// The last is for mainland China, where the others are hard to reach.
const PUBLIC_STUN: [&str; 3] =
    ["stun:stun.l.google.com:19302", "stun:stun.cloudflare.com:3478", "stun:stun.miwifi.com:3478"];

/// The flags of the same names, as typed.
#[derive(Clone, Debug, Default)]
pub struct Meeting {
    pub listen: Option<String>,
    pub server: Option<String>,
    pub room: Option<String>,
    pub nostr: Vec<String>,
    pub ice: Vec<String>,
    pub fallback: Vec<String>,
    pub port_mapping: bool,
    /// For `join` by address: further addresses of the same room, which are tried at once.
    pub listeners: Vec<String>,
    /// For `join` by address: what the Join screens show if this peer comes to host the room.
    pub title: String,
    /// With `listen`: do not announce the room by mDNS.
    pub unlisted: bool,
    pub web_url: Option<String>,
    /// With `listen`: the browser build to give out.
    #[cfg(feature = "server")]
    pub site: Option<crate::server::Site>,
    pub saved: Saved,
}

/// The settings of the same names. Empty ones stand for the public defaults.
#[derive(Clone, Debug, Default)]
pub struct Saved {
    pub server: Option<String>,
    pub relays: Vec<String>,
    pub ice: Vec<String>,
    pub fallback: Vec<String>,
    pub web: Option<String>,
}

/// Opens a room. `title` is what the Join screens on this network show.
pub fn host(meeting: &Meeting, title: &str) -> Result<Box<dyn Network>, NetworkError> {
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
pub fn join(meeting: &Meeting, room: &str) -> Result<Box<dyn Network>, NetworkError> {
    let plan = meeting.guest_plan(room)?;
    #[cfg(feature = "server")]
    if matches!(plan.venue, Venue::Host(_)) {
        return embedded::join(meeting.clone(), plan);
    }
    Ok(Box::new(Mesh::start(plan)?))
}

/// The `Invite::room` of a code, an invite link or an address, however it was typed.
pub fn room_name(room: &str) -> Option<String> {
    room.parse().ok().map(|target: Target| target.invite().room)
}

impl Meeting {
    /// For the list of rooms and for broadcasts, which only a server has.
    pub fn server_address(&self) -> Result<url::Url, NetworkError> {
        match self.flagged_place()?.map_or_else(|| self.saved.place(), Ok)? {
            Place::Server(url) if self.listen.is_none() => Ok(url.for_http()),
            _ => Err(NetworkError::NeedsServer),
        }
    }

    /// Hosts with the code of an invite link, at the place where its other holders will look.
    pub fn return_to(&mut self, link: &str) {
        let Ok(Target::Code { code, hints }) = link.parse() else { return };
        self.room = Some(code.to_string());
        (self.saved.server, self.saved.relays) = match hints.place {
            Some(Place::Server(url)) => (Some(url.to_string()), Vec::new()),
            Some(Place::Relays(urls)) => (None, urls.iter().map(ToString::to_string).collect()),
            Some(Place::PublicRelays) => (None, Vec::new()),
            None => return,
        };
    }

    pub fn host_plan(&self) -> Result<Plan, NetworkError> {
        let code = self.room.as_deref().map_or_else(|| Ok(RoomCode::random()), str::parse)?;
        let role = Role::Host { chosen_code: self.room.is_some() };
        self.coded_plan(role, code, Hints::default())
    }

    fn guest_plan(&self, room: &str) -> Result<Plan, NetworkError> {
        match room.parse()? {
            Target::Code { code, hints } => self.coded_plan(Role::Guest, code, hints),
            Target::Address(address) => {
                let invite = Target::Address(address.clone())
                    .invite()
                    .through(self.flagged_page()?.as_ref());
                self.local_plan(Role::Guest, address, invite)
            }
        }
    }

    /// On one network nothing leaves it, whatever the settings say.
    fn local_plan(
        &self,
        role: Role,
        address: Address,
        invite: Invite,
    ) -> Result<Plan, NetworkError> {
        Ok(Plan {
            role,
            venue: Venue::Host(address),
            ice: read_ice(&self.ice)?,
            fallbacks: Fallbacks::parse(&self.fallback)?,
            invite,
            listeners: self.listeners.clone(),
            allows_port_mapping: false,
            may_sleep: false,
            host_may_sleep: false,
        })
    }

    fn coded_plan(&self, role: Role, code: RoomCode, linked: Hints) -> Result<Plan, NetworkError> {
        let flagged = self.flagged_place()?;
        let named_by_flag = flagged.is_some();
        let follows_link = !named_by_flag && linked.place.is_some();
        let place = flagged.or(linked.place).map_or_else(|| self.saved.place(), Ok)?;

        let takes_public = match place {
            Place::PublicRelays => true,
            Place::Relays(_) => !named_by_flag && !follows_link,
            Place::Server(_) => false,
        };
        let named = if self.ice.is_empty() { &self.saved.ice } else { &self.ice };
        let wants_public_stun = named.is_empty() && takes_public;
        let mut ice = if wants_public_stun { read_ice(&PUBLIC_STUN)? } else { read_ice(named)? };
        if !named_by_flag {
            ice = ice.map(|ours| ours.with(linked.stun));
        }
        let fallbacks = self.fallbacks(linked.fallbacks, named_by_flag, takes_public)?;

        // With the public relays, every guest has the other public servers already.
        let is_public = place == Place::PublicRelays;
        let hints = Hints {
            place: Some(place.clone()),
            stun: ice.clone().filter(|_| !(is_public && wants_public_stun)).unwrap_or_default(),
            fallbacks: Some(fallbacks.clone())
                .filter(|it| !(is_public && *it == Fallbacks::public()))
                .unwrap_or_default(),
            host_may_sleep: linked.host_may_sleep || role != Role::Guest && may_sleep(),
        };
        let target = Target::Code { code, hints };
        let page = self.web_url.as_ref().or(self.saved.web.as_ref());
        let invite = target.invite().through(page.map(|url| url.parse()).transpose()?.as_ref());
        Ok(Plan {
            role,
            venue: Venue::Coded(code, place),
            ice,
            invite,
            listeners: Vec::new(),
            allows_port_mapping: self.port_mapping,
            fallbacks,
            may_sleep: may_sleep(),
            host_may_sleep: linked.host_may_sleep,
        })
    }

    /// Two peers need one in common, so a link's come beside the settings', unless those say `none`.
    fn fallbacks(
        &self,
        mut linked: Fallbacks,
        is_place_flagged: bool,
        takes_public: bool,
    ) -> Result<Fallbacks, NetworkError> {
        if is_place_flagged || !self.fallback.is_empty() {
            return Fallbacks::parse(&self.fallback);
        }
        let saved = Fallbacks::parse(&self.saved.fallback)?;
        match (self.saved.fallback.is_empty(), saved.is_empty()) {
            (false, true) => return Ok(saved),
            (true, _) if takes_public && linked.is_empty() => return Ok(Fallbacks::public()),
            _ => linked.add(saved),
        }
        Ok(linked)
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
