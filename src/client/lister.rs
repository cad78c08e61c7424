//! Keeps a room in its server's list, and trades it for a seat elsewhere in a quick match.

use std::time::Duration;

use super::meet::{self, Meeting};
use super::outage::Outage;
use super::{Client, ClientEvent, Config, Plan, Warning};
use crate::catalogue::{Choices, GameEntry};
use crate::room::{Format, Lock, RoomSettings, Roster, Wish};
use crate::sim::Line;
use crate::transport::listing::{
    self, ADVERTISE_EVERY, Advert, Advice, Code, Listed, MAX_AVOIDED, Seeking,
};
use crate::transport::{NetworkError, Reply, WebError, poll_json};

/// A change is told at once, but no oftener than this.
const LEAST_GAP: Duration = Duration::from_millis(200);
/// A new host's first adverts are refused until the last one's entry has run out.
const WARN_AFTER: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Lister {
    /// The last advert, and when it was sent.
    sent: Option<(Advert, Duration)>,
    reply: Option<Reply>,
    /// The shortest, since the first includes making the connection.
    round_trip: Option<Duration>,
    outage: Outage,
}

/// Until it has company, a seeker hosts a listed room of its own. So nobody is ever left out: the
/// server only ever tells one of two such rooms to go to the other.
pub(super) struct Seeker {
    plan: Plan,
    meeting: Meeting,
    seeking: Seeking,
    /// The room that it has been sent to.
    trying: Option<Code>,
}

impl Client {
    /// Sits in a listed room that plays `game`, or any. Failing that it opens one for two, and waits.
    pub(crate) fn quick(
        config: Config,
        game: Option<&GameEntry>,
        meeting: Meeting,
    ) -> Result<Self, NetworkError> {
        meeting.server_address()?;
        let all =
            config.catalogue.games.iter().filter(|it| game.is_none_or(|game| game.id == it.id));
        let options = all.clone().find_map(|game| game.options(&Choices::default(), 2).ok());
        let options = options.ok_or(NetworkError::NotForTwo)?;
        let settings =
            RoomSettings { max_players: 2, is_listed: true, ..RoomSettings::new(options) };
        let plan = Plan { settings, bots: Vec::new() };
        let seeking =
            Seeking { games: all.map(|game| Line::new(game.id)).collect(), avoids: Vec::new() };
        let seeker = Seeker { plan, meeting, seeking, trying: None };
        let mut client = seeker.client(config)?;
        client.seeker = Some(Box::new(seeker));
        Ok(client)
    }

    #[cfg(feature = "gui")]
    pub(crate) fn is_seeking(&self) -> bool {
        self.seeker.is_some()
    }

    pub(super) fn keep_listed(&mut self) {
        if let Some(reply) = &mut self.lister.reply {
            let Some(advice) = poll_json(reply) else { return };
            self.lister.reply = None;
            return self.hear_advice(advice);
        }
        let is_due = |gap| self.lister.sent.as_ref().is_none_or(|(_, at)| self.now >= *at + gap);
        if is_due(LEAST_GAP) {
            let (advert, last) = (self.advert(), self.lister.sent.as_ref().map(|it| &it.0));
            if advert.as_ref() != last || is_due(ADVERTISE_EVERY) {
                self.advertise(advert);
            }
        }
    }

    /// `None` takes the room off the list, if it was on it.
    pub(super) fn advertise(&mut self, advert: Option<Advert>) {
        let last =
            std::mem::replace(&mut self.lister.sent, advert.clone().map(|it| (it, self.now)));
        let advert = advert.or(last.map(|(last, _)| Advert { is_withdrawn: true, ..last }));
        if let Some((advert, server)) = advert.and_then(|it| Some((it, self.invite()?.server()?))) {
            let body = serde_json::to_vec(&advert).ok();
            self.lister.reply = Some(self.config.web.request(&listing::list_url(&server), body));
        }
    }

    fn advert(&self) -> Option<Advert> {
        let roster = self.room.roster().filter(|_| self.room.is_host() && self.stop.is_none())?;
        let RoomSettings { options, is_listed, lock, format, .. } = &roster.settings;
        (*is_listed && *lock != Lock::Locked).then_some(())?;
        let people = roster.players().count() + roster.queue().len();
        let listed = Listed {
            room: Line::new(&self.invite()?.room),
            host: roster.member(roster.host)?.name.clone(),
            game: Line::new(&options.game),
            mode: Line::new(&options.mode),
            rules: Line::new(&options.rules),
            custom: !options.values.is_empty() || options.own_map.is_some(),
            people: people as u8,
            seats: seats_for_people(roster) as u8,
            queue: *format != Format::Fixed && roster.has_room_to_wait(),
            playing: roster.in_match(),
            ping_ms: self
                .lister
                .round_trip
                .map_or(0, |it| it.as_millis().try_into().unwrap_or(u16::MAX)),
        };
        let seeks = self.seeker.as_ref().map(|seeker| seeker.seeking.clone());
        Some(Advert { token: self.token, listed, is_withdrawn: false, seeks })
    }

    fn hear_advice(&mut self, advice: Result<Advice, WebError>) {
        let (now, lister) = (self.now, &mut self.lister);
        match advice {
            Ok(Advice { join }) => {
                let took = lister.sent.as_ref().map(|(_, at)| now - *at);
                lister.round_trip = lister.round_trip.into_iter().chain(took).min();
                lister.outage.end();
                if join.is_some() {
                    self.seek_at(join);
                }
            }
            Err(fault) => {
                let is_plain = matches!(fault, WebError::Refused { status, .. } if status != 409);
                if lister.outage.is_news(now, if is_plain { Duration::ZERO } else { WARN_AFTER }) {
                    self.events.push_back(ClientEvent::Warning(Warning::NotListed(fault)));
                }
            }
        }
    }

    /// A search ends with company. If the room that it was sent to fails it, it hosts again.
    pub(super) fn follow_search(&mut self) {
        let Some(seeker) = &mut self.seeker else { return };
        let roster = self.room.roster();
        if roster.is_some_and(|it| it.players().count() + it.queue().len() > 1 || it.in_match()) {
            self.seeker = None;
        } else if self.stop.is_some()
            && seeker.seeking.avoids.len() < MAX_AVOIDED
            && let Some(room) = seeker.trying.take()
        {
            seeker.seeking.avoids.push(room);
            self.events.retain(|event| !matches!(event, ClientEvent::Stopped(_)));
            self.seek_at(None);
        }
    }

    /// Becomes a guest of `room`, or a host.
    fn seek_at(&mut self, room: Option<Code>) {
        let Some(mut seeker) = self.seeker.take() else { return };
        seeker.trying = room;
        if let Ok(next) = seeker.client(self.config.clone()) {
            let mut last = std::mem::replace(self, next);
            (self.events, self.now) = (std::mem::take(&mut last.events), last.now);
        }
        self.seeker = Some(seeker);
    }
}

impl Seeker {
    fn client(&self, config: Config) -> Result<Client, NetworkError> {
        let Some(room) = &self.trying else {
            let network = meet::host(&self.meeting, config.person.name.as_str())?;
            return Ok(Client::host(config, self.plan.clone(), network));
        };
        // A server names a room of its own, never an address or a link to somewhere else.
        let code = room.as_str().parse::<crate::transport::RoomCode>()?.to_string();
        let wish = Wish::Play { ready: config.autopilot.is_some() };
        Client::join(config, wish, &code, &self.meeting)
    }
}

fn seats_for_people(roster: &Roster) -> usize {
    match roster.settings.format {
        Format::Tournament { entrants: Some(entrants), .. } if roster.tournament().is_none() => {
            entrants.into()
        }
        _ => roster.capacity() - (roster.seats.len() - roster.players().count()),
    }
}
