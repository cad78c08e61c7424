//! Keeps a room in its server's list.

use std::sync::Arc;
use std::time::Duration;

use tandem_core::room::{Format, Room, RoomSettings, Roster};
use tandem_core::sim::Line;
use url::Url;

use super::Warning;
use super::outage::Outage;
use crate::transport::listing::{
    self, ADVERTISE_EVERY, Advert, Advice, Code, Listed, Seeking, Voucher,
};
use crate::transport::{Invite, Reply, Web, WebError, poll_json};

/// A change is told at once, but no oftener than this.
const LEAST_GAP: Duration = Duration::from_millis(200);
/// A server that gives no voucher by then is asked without one, to hear why.
const VOUCHER_WAIT: Duration = Duration::from_secs(3);
/// A new host's adverts are refused until the server has seen the last one go.
const WARN_AFTER: Duration = Duration::from_secs(10);

pub(super) struct Lister {
    pub(super) voucher: Option<Voucher>,
    wanted_since: Option<Duration>,
    web: Arc<dyn Web>,
    /// The last advert, and where and when it was sent.
    sent: Option<(Advert, Url, Duration)>,
    reply: Option<Reply>,
    /// The shortest, since the first includes making the connection.
    round_trip: Option<Duration>,
    outage: Outage,
}

impl Lister {
    pub(super) fn new(web: Arc<dyn Web>) -> Self {
        Self {
            voucher: None,
            wanted_since: None,
            web,
            sent: None,
            reply: None,
            round_trip: None,
            outage: Outage::default(),
        }
    }

    /// Gives the room that the server sends a seeker to.
    pub(super) fn tick(
        &mut self,
        room: &Room,
        invite: Option<&Invite>,
        seeking: Option<&Seeking>,
        now: Duration,
    ) -> Result<Option<Code>, Warning> {
        if let Some(reply) = &mut self.reply {
            return poll_json(reply).map_or(Ok(None), |advice| self.hear(advice, now));
        }
        let is_due = |gap| self.sent.as_ref().is_none_or(|it| now >= it.2 + gap);
        if !is_due(LEAST_GAP) {
            return Ok(None);
        }
        match invite.and_then(|it| Some((self.advert(room, it, seeking)?, it.server()?))) {
            None => self.withdraw(),
            Some(_)
                if self.voucher.is_none()
                    && now < *self.wanted_since.get_or_insert(now) + VOUCHER_WAIT => {}
            Some((advert, server)) => {
                if self.sent.as_ref().map(|it| &it.0) != Some(&advert) || is_due(ADVERTISE_EVERY) {
                    self.send(&advert, &server);
                    self.sent = Some((advert, server, now));
                }
            }
        }
        Ok(None)
    }

    /// Takes the room off the list, if it was on it.
    pub(super) fn withdraw(&mut self) {
        (self.voucher, self.wanted_since) = (None, None);
        if let Some((last, server, _)) = self.sent.take() {
            self.send(&Advert { is_withdrawn: true, ..last }, &server);
        }
    }

    fn send(&mut self, advert: &Advert, server: &Url) {
        self.reply =
            Some(self.web.request(&listing::list_url(server), serde_json::to_vec(advert).ok()));
    }

    fn advert(&self, room: &Room, invite: &Invite, seeking: Option<&Seeking>) -> Option<Advert> {
        let roster = room.roster().filter(|_| room.is_host())?;
        let RoomSettings { options, .. } =
            Some(roster.settings()).filter(|it| it.wants_listing())?;
        let listed = Listed {
            room: Line::new(&invite.room),
            host: roster.member(roster.controller())?.name.clone(),
            game: Line::new(&options.game),
            mode: Line::new(&options.mode),
            rules: Line::new(&options.rules),
            custom: !options.values.is_empty() || options.own_map.is_some(),
            people: (roster.players().count() + roster.queue().len()) as u8,
            seats: seats_for_people(roster) as u8,
            queue: roster.has_room_to_wait(),
            playing: roster.in_match(),
            ping_ms: self.round_trip.map_or(0, |it| it.as_millis().try_into().unwrap_or(u16::MAX)),
        };
        Some(Advert { voucher: self.voucher, listed, is_withdrawn: false, seeks: seeking.cloned() })
    }

    fn hear(
        &mut self,
        advice: Result<Advice, WebError>,
        now: Duration,
    ) -> Result<Option<Code>, Warning> {
        self.reply = None;
        match advice {
            Ok(Advice { join }) => {
                let took = self.sent.as_ref().map(|it| now - it.2);
                self.round_trip = self.round_trip.into_iter().chain(took).min();
                self.outage.end();
                Ok(join)
            }
            Err(fault) => {
                let is_plain = matches!(fault, WebError::Refused { status, .. } if ![403, 409].contains(&status));
                let is_news =
                    self.outage.is_news(now, if is_plain { Duration::ZERO } else { WARN_AFTER });
                if is_news { Err(Warning::NotListed(fault)) } else { Ok(None) }
            }
        }
    }
}

fn seats_for_people(roster: &Roster) -> usize {
    match *roster.format() {
        Format::SignUp { entrants: Some(entrants), .. } => entrants.into(),
        _ => roster.players().count() + roster.capacity() - roster.table().seats().len(),
    }
}
