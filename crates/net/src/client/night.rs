//! A client's part in a queue or a tournament: it tells how things stand, and keeps them moving.

use std::time::Duration;

use tandem_core::netplay::MemberId;
use tandem_core::room::{BoutId, Bracket, Format, Manner, Room, Roster};
use tandem_core::sim::Name;

use super::ClientEvent;
use crate::store::standings::{AbandonedBout, BoutRecord, How, StandingRecord, Standings};

/// For the last result to be read, before the next match starts by itself.
const INTERMISSION: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queue {
    pub seated: Vec<Name>,
    /// The next first.
    pub waiting: Vec<Name>,
}

/// What the shell was last told.
#[derive(Default)]
pub(super) struct Night {
    queue: Queue,
    /// With whether its standings are final.
    bracket: Option<(Bracket, bool)>,
    ready: Option<(Pairing, Duration)>,
}

/// Who plays next, and in which bout of a tournament.
type Pairing = (Vec<MemberId>, Option<BoutId>);

impl Night {
    pub(super) fn news(&mut self, roster: &Roster) -> Option<ClientEvent> {
        if let Format::Queue { .. } = roster.format() {
            let name = |&id| Some(roster.member(id)?.name.clone());
            let queue = Queue {
                seated: roster.lineup().into_iter().map(|seat| seat.name).collect(),
                waiting: roster.queue().iter().filter_map(name).collect(),
            };
            return (std::mem::replace(&mut self.queue, queue.clone()) != queue)
                .then_some(ClientEvent::Queue(queue));
        }
        let now = roster.tournament().map(|it| (it.bracket(), it.is_final()));
        if now == self.bracket.as_ref().map(|it| (&it.0, it.1)) {
            return None;
        }
        self.bracket = now.map(|(bracket, is_final)| (bracket.clone(), is_final));
        // The last bout is told of with the signatures that follow it.
        now.filter(|(bracket, is_final)| bracket.is_finished() == *is_final)?;
        standings(roster).map(ClientEvent::Standings)
    }

    /// For the host. The players have said that they are ready, and should not wait on an onlooker's key.
    pub(super) fn is_start_due(&mut self, room: &Room, now: Duration) -> bool {
        let ready = room.roster().filter(|roster| {
            *roster.format() != Format::Fixed
                && room.is_host()
                && roster.seat_of(roster.controller()).is_none()
                && roster.players().count() > 1
                && room.check_start().is_ok()
        });
        self.ready = ready.map(|roster| {
            let players = roster.players().map(|it| it.id).collect();
            let pairing = (players, roster.tournament().and_then(|it| it.on_stage()));
            self.ready.take().filter(|it| it.0 == pairing).unwrap_or((pairing, now))
        });
        self.ready.as_ref().is_some_and(|(_, since)| now >= *since + INTERMISSION)
    }
}

pub(super) fn standings(roster: &Roster) -> Option<Standings> {
    let tournament = roster.tournament()?;
    let (bracket, name) = (tournament.bracket(), |seed| tournament.name(seed).clone());
    let places = bracket.standings().into_iter().map(|it| StandingRecord {
        place: it.place,
        name: name(it.seed),
        wins: it.wins,
        losses: it.losses,
    });
    let (mut bouts, mut abandoned) = (Vec::new(), Vec::new());
    for (bout, decision) in bracket.decided() {
        let (stage, round) = (bout.stage.to_string(), bout.round);
        let (winner, loser) = (name(decision.winner), name(decision.loser));
        let how = match decision.manner {
            Manner::Played(_) => How::Played,
            Manner::Seed(_) => How::Seed,
            Manner::Absence => How::Absence,
            Manner::Desync => How::Desync,
            Manner::ByHand => How::Hand,
            Manner::BothLeft => {
                abandoned.push(AbandonedBout { stage, round, losers: [winner, loser] });
                continue;
            }
        };
        let series = decision.first_match.map(|first| roster.series_id(first, Some(bout.id)));
        bouts.push(BoutRecord {
            stage,
            round,
            winner,
            loser,
            score: decision.score(),
            how,
            series,
            replays: Vec::new(),
        });
    }
    Some(Standings {
        finished: tournament.is_final(),
        standings: places.collect(),
        bouts,
        abandoned,
    })
}
