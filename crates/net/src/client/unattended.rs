//! Does what a person would do between matches, for a client that nobody is sitting at.

use std::time::Duration;

use tandem_core::room::{Closed, Command, Farewell, Format, Refusal, Roster, Tournament};
use tandem_core::sim::Outcome;

use super::phase::Phase;
use super::{Client, Stop};

const ASK_AGAIN: Duration = Duration::from_secs(1);
/// A series goes on with fewer people once nobody has sat down for this long.
const BREAK: Duration = Duration::from_secs(3);
/// Beyond the room's wait, for somebody who comes back in its last second.
const LAST_CALL: Duration = Duration::from_secs(15);
/// How long to stay after the end for those who are still being fed the match.
const FEED_PATIENCE: Duration = Duration::from_secs(3);

/// It plays one match or, in a room that has one, a series, a queue's turns or a tournament.
#[derive(Default)]
pub struct Unattended {
    asked_at: Option<Duration>,
    /// Since when no match has been going on, once there has been one or the first host has gone.
    idle_since: Option<Duration>,
    /// Since when the tournament has stood still.
    stuck_since: Option<Duration>,
    ended_at: Option<Duration>,
}

impl Unattended {
    /// Call it after each tick. Says whether there is more to do.
    pub fn step(&mut self, client: &mut Client) -> Result<bool, Refusal> {
        let now = client.now;
        let Some((room, roster)) = client.room().zip(client.roster()) else {
            return Ok(client.stopped().is_none());
        };
        // Whoever has been passed the host's job, with no seat, keeps it for as long as the owner stays.
        let takes_part = roster.seat_of(room.me()).is_some() || roster.is_waiting(room.me());
        if room.is_host() && !room.has_controls() && !takes_part && self.ended_at.is_none() {
            return Ok(client.stopped().is_none());
        }
        let is_idle = !roster.in_match() && !room.is_in_live_match();
        let standstill = roster.tournament().and_then(Tournament::standstill);
        let lasted = |since: &mut Option<Duration>, holds| {
            *since = since.or(Some(now)).filter(|_| holds);
            since.map_or(Duration::ZERO, |since| now - since)
        };
        let idle_for = lasted(&mut self.idle_since, is_idle && !roster.is_untouched());
        let patience = roster.settings().wait() + LAST_CALL;
        let is_stuck = lasted(&mut self.stuck_since, standstill.is_some()) >= patience;
        let is_abandoned = idle_for >= patience && *roster.format() == Format::Fixed;
        // The rest of a match that we watched never comes if those who had it have left.
        let delay = Duration::from_secs(roster.settings().spectator_delay_seconds.into());
        if self.ended_at.is_some()
            || roster.is_finished() && idle_for >= patience + delay
            || has_played_all(client, roster)
            || is_abandoned && client.summary().is_some()
        {
            let lingered = now >= *self.ended_at.get_or_insert(now) + FEED_PATIENCE;
            let has_told_room = room.has_told_all();
            let has_told_all =
                client.source.online_mut().is_none_or(|it| it.studio.sign_off()) && has_told_room;
            return Ok(client.stopped().is_none() && !lingered && !has_told_all);
        }
        let is_unready = roster.players().any(|member| member.id == room.me() && !member.ready);
        if let Some(standstill) = standstill.filter(|_| is_stuck) {
            client.halt(Stop::Standstill(standstill));
        } else if is_abandoned && room.is_host() {
            client.halt(Stop::Room(Closed::HostGone(Farewell::Silent)));
        } else if room.has_controls() && room.check_start().is_ok() {
            let is_short = roster.has_seat_for_peer();
            let goes_ahead =
                roster.last_match().is_some() && roster.players().count() > 1 && idle_for >= BREAK;
            // The next match would cut the feed of the last one short.
            let is_seen_out = room.feed_is_delivered() || idle_for >= FEED_PATIENCE;
            if is_seen_out && (!is_short || goes_ahead) {
                // Somebody may have gone since the roster last said so.
                client.start().or_else(|it| {
                    if matches!(it, Refusal::Away(_) | Refusal::Connecting(_)) {
                        Ok(())
                    } else {
                        Err(it)
                    }
                })?;
            }
        } else if is_unready && is_idle && self.asked_at.is_none_or(|at| now >= at + ASK_AGAIN) {
            self.asked_at = Some(now);
            client.command(Command::Ready(true)).ok();
        }
        Ok(client.stopped().is_none())
    }
}

fn has_played_all(client: &Client, roster: &Roster) -> bool {
    if *roster.format() != Format::Fixed {
        return roster.is_finished() && !matches!(client.phase, Phase::Live(_));
    }
    client.summary().is_some_and(|summary| {
        roster.settings().first_to == 0
            || matches!(client.phase, Phase::Finished { has_told_series: true, .. })
            || summary.result.outcome == Outcome::Desync
    })
}
