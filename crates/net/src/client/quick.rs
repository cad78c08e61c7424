//! Quick match. Until it has company, a seeker hosts a listed room of its own. So nobody is ever
//! left out: the server only ever tells one of two such rooms to go to the other.

use std::time::Duration;

use tandem_core::catalogue::{Catalogue, Choices, GameEntry};
use tandem_core::room::{Approach, Room, RoomSettings, Wish};
use tandem_core::sim::Line;

use super::meet::{self, Meeting};
use super::visit::Visit;
use super::{Config, Plan};
use crate::transport::listing::{Code, MAX_AVOIDED, Seeking};
use crate::transport::{NetworkError, RoomCode};

/// A room that is there lets a seeker in within a few round trips.
const DOOR_WAIT: Duration = Duration::from_secs(5);

pub(super) struct Seeker {
    plan: Plan,
    meeting: Meeting,
    pub(super) seeking: Seeking,
    /// The room that it has been sent to.
    trying: Option<Code>,
    set_out: Duration,
}

pub(super) fn has_company(room: &Room) -> bool {
    room.roster().is_some_and(|it| it.players().count() + it.queue().len() > 1 || it.in_match())
}

impl Seeker {
    pub(super) fn new(
        catalogue: &Catalogue,
        game: Option<&GameEntry>,
        meeting: Meeting,
    ) -> Result<Self, NetworkError> {
        meeting.server_address()?;
        let all = catalogue.games.iter().filter(|it| game.is_none_or(|game| game.id == it.id));
        let options = all.clone().find_map(|game| game.options(&Choices::default(), 2).ok());
        let settings = RoomSettings::new(options.ok_or(NetworkError::NotForTwo)?);
        let plan = Plan::new(RoomSettings { max_players: 2, is_listed: true, ..settings });
        let seeking =
            Seeking { games: all.map(|game| Line::new(game.id)).collect(), avoids: Vec::new() };
        Ok(Self { plan, meeting, seeking, trying: None, set_out: Duration::ZERO })
    }

    pub(super) fn is_late(&self, now: Duration) -> bool {
        self.trying.is_some() && now >= self.set_out + DOOR_WAIT
    }

    /// The room to go to instead: the one `advised`, or our own again if that `has_failed` us.
    pub(super) fn move_on(
        &mut self,
        advised: Option<Code>,
        has_failed: bool,
        now: Duration,
        config: &Config,
    ) -> Option<Visit> {
        if advised.is_some() {
            (self.trying, self.set_out) = (advised, now);
        } else if has_failed && self.seeking.avoids.len() < MAX_AVOIDED {
            self.seeking.avoids.push(self.trying.take()?);
        } else {
            return None;
        }
        self.visit(config).ok()
    }

    pub(super) fn visit(&self, config: &Config) -> Result<Visit, NetworkError> {
        let Some(room) = &self.trying else {
            let network = meet::host(&self.meeting, config.person.name.as_str())?;
            return Ok(Visit::host(config, self.plan.clone(), Some(network)));
        };
        // A server names a room of its own, never an address or a link to somewhere else.
        let code = room.as_str().parse::<RoomCode>()?.to_string();
        let wish = Wish::Play { ready: config.autopilot.is_some() };
        let config = Config { approach: Approach::List, ..config.clone() };
        Visit::join(&config, wish, &code, |_| meet::join(&self.meeting, &code))
    }
}
