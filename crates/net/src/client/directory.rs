//! Reads a server's list of rooms, again and again.

use std::sync::Arc;
use std::time::Duration;

use url::Url;

use crate::transport::listing::{self, ADVERTISE_EVERY, List, Listed};
use crate::transport::{Reply, Web, WebError, poll_json};

const MAX_SHOWN: usize = 1000;

pub struct Directory {
    url: Url,
    web: Arc<dyn Web>,
    asked_at: Duration,
    reply: Option<Reply>,
    answers: u32,
    round_trip: Duration,
}

impl Directory {
    pub fn of(server: &Url, web: Arc<dyn Web>) -> Self {
        let (url, round_trip) = (listing::list_url(server), Duration::MAX);
        Self { url, web, asked_at: Duration::ZERO, reply: None, answers: 0, round_trip }
    }

    /// A new list when one has come: those with a seat first, and the nearest first among them.
    /// Its pings are by way of the server, so a direct route may be quicker.
    pub fn poll(&mut self, now: Duration) -> Option<Result<Vec<Listed>, WebError>> {
        let Some(reply) = &mut self.reply else {
            if self.answers < 2 || now >= self.asked_at + ADVERTISE_EVERY {
                (self.reply, self.asked_at) = (Some(self.web.request(&self.url, None)), now);
            }
            return None;
        };
        let answer = poll_json(reply)?;
        (self.reply, self.answers) = (None, self.answers.saturating_add(1));
        let List { mut rooms } = match answer {
            Ok(list) => list,
            Err(fault) => return Some(Err(fault)),
        };
        self.round_trip = self.round_trip.min(now - self.asked_at);
        let own = u16::try_from(self.round_trip.as_millis()).unwrap_or(u16::MAX);
        rooms.retain(|room| room.room.as_str().parse::<crate::transport::RoomCode>().is_ok());
        rooms.truncate(MAX_SHOWN);
        rooms.iter_mut().for_each(|room| room.ping_ms = room.ping_ms.saturating_add(own));
        rooms.sort_by_key(|room| (room.people >= room.seats, room.ping_ms / 50));
        // The first answer had to wait for a connection, which is no part of a ping.
        (self.answers > 1).then_some(Ok(rooms))
    }
}
