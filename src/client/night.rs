//! A client's part in a queue or a tournament: it tells how things stand, and keeps them moving.

use std::time::Duration;

use super::{Client, ClientEvent};
use crate::room::{Bracket, Format, Roster};
use crate::sim::Name;
use crate::store::standings::{BoutRecord, StandingRecord, Standings};

/// For the last result to be read, before a host who is not playing starts the next match.
const INTERMISSION: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Queue {
    pub(crate) seated: Vec<Name>,
    /// The next first.
    pub(crate) waiting: Vec<Name>,
}

/// What the shell was last told.
#[derive(Default)]
pub(super) struct Night {
    queue: Queue,
    bracket: Option<Bracket>,
    ready_since: Option<Duration>,
}

impl Client {
    pub(super) fn follow_night(&mut self) {
        let Some(roster) = self.room.roster().filter(|it| it.settings.format != Format::Fixed)
        else {
            return;
        };
        let name = |&id| Some(roster.member(id)?.name.clone());
        let queue = Queue {
            seated: roster.lineup().into_iter().map(|seat| seat.name).collect(),
            waiting: roster.queue().iter().filter_map(name).collect(),
        };
        if !roster.settings.format.is_tournament() && queue != self.night.queue {
            self.night.queue.clone_from(&queue);
            self.events.push_back(ClientEvent::Queue(queue));
        }
        let bracket = roster.tournament().map(|it| &it.bracket);
        if bracket != self.night.bracket.as_ref() {
            self.night.bracket = bracket.cloned();
            self.events.extend(standings(roster).map(ClientEvent::Standings));
        }
        // The players have said that they are ready, and should not wait on an onlooker's key.
        let is_due = roster.seat_of(self.room.me()).is_none()
            && roster.players().count() > 1
            && !roster.in_match()
            && self.room.check_start().is_ok();
        self.night.ready_since = self.night.ready_since.or(Some(self.now)).filter(|_| is_due);
        if self.night.ready_since.is_some_and(|since| self.now >= since + INTERMISSION) {
            self.start().ok();
        }
    }

    /// Those of the room's tournament, once it is drawn.
    pub(crate) fn standings(&self) -> Option<Standings> {
        standings(self.room.roster()?)
    }

    /// A zip file of the standings, and of their replays that this machine has.
    pub(crate) fn export_standings(&self) -> Option<std::io::Result<Vec<u8>>> {
        Some(self.standings()?.archive(&self.config.data_dir, self.config.catalogue))
    }
}

fn standings(roster: &Roster) -> Option<Standings> {
    let tournament = roster.tournament()?;
    let (bracket, name) = (&tournament.bracket, |seed| tournament.name(seed).clone());
    let places = bracket.standings().into_iter().map(|it| StandingRecord {
        place: it.place,
        name: name(it.seed),
        wins: it.wins,
        losses: it.losses,
    });
    let bouts = bracket.bouts().into_iter().filter_map(|bout| {
        let decision = bout.decision?;
        Some(BoutRecord {
            stage: bout.stage.to_string(),
            round: bout.round,
            winner: name(decision.winner),
            loser: name(decision.loser),
            score: decision.score,
            series: roster.series_of(decision),
            replays: Vec::new(),
        })
    });
    Some(Standings {
        finished: bracket.is_finished(),
        standings: places.collect(),
        bouts: bouts.collect(),
    })
}
