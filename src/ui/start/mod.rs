//! The screens that lead to a match: Play, Host, Join or Watch, Rejoin, and playing on from a replay.

mod host;
mod join;
mod keys;
mod listed;
pub(super) mod options;
mod picker;
mod play;
mod play_on;
mod presets;
pub(super) mod rejoin;
mod venue;
mod welcome;

pub(super) use host::Host;
pub(super) use join::Join;
pub(super) use picker::GamePicker;
pub(super) use play::Play;
pub(super) use play_on::PlayOnForm;
pub(super) use welcome::follow;
#[cfg(test)]
pub(super) use welcome::follow_as;

use super::app::App;
use super::notice::Notice;
use super::screen::Go;
use super::session::Session;
use super::words;
use crate::client::meet::{Meeting, Saved};
use crate::client::{Client, Config};
use crate::room::{Approach, Wish};
use crate::transport::{Invite, NetworkError};

fn meeting(app: &App) -> Meeting {
    Meeting {
        saved: Saved { server: app.server().cloned(), ..Saved::from(&app.settings) },
        port_mapping: app.settings.port_mapping,
        web_url: app.site.page.clone(),
        ..Meeting::default()
    }
}

/// `room` is a code, an invite link or an address.
pub(super) fn enter(room: &str, wish: Wish, app: &mut App) -> Go {
    enter_as(app.party_config(), room, wish, app)
}

fn enter_as(config: Config, room: &str, wish: Wish, app: &mut App) -> Go {
    let meeting = Meeting { title: config.person.name.to_string(), ..meeting(app) };
    let dial = |listeners| app.reach.join(&Meeting { listeners, ..meeting }, room);
    let wish = if Invite::is_to_watch(room) { Wish::Watch } else { wish };
    let door = Door { room: room.to_owned(), approach: config.approach };
    match Client::join_over(config, wish, room, dial) {
        Err(error @ (NetworkError::IsBroadcast | NetworkError::IsWatchLink)) => {
            Go::open(cannot_connect(&error).offering(Some(door)))
        }
        client => connect(client, app, |session| {
            session.streaming(Invite::is_to_stream(room)).reached_by(door)
        }),
    }
}

/// How a room was reached, for somebody who finds no seat there and may still watch.
pub(super) struct Door {
    room: String,
    approach: Approach,
}

impl Door {
    pub(super) fn watch(&self, app: &mut App) -> Go {
        let config = Config { approach: self.approach, ..app.party_config() };
        enter_as(config, &self.room, Wish::Watch, app)
    }
}

fn connect(
    client: Result<Client, NetworkError>,
    app: &mut App,
    prepare: impl FnOnce(Session) -> Session,
) -> Go {
    app.save_settings();
    match client {
        Ok(client) => Go::open(prepare(Session::new(client, app))),
        Err(error) => Go::open(cannot_connect(&error)),
    }
}

fn cannot_connect(error: &NetworkError) -> Notice {
    Notice::new(tr!("cannot-connect"), words::network_error(error))
}
