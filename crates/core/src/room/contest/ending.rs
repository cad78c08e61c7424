//! How a match ends: on a result that every voter has confirmed, on a desync, interrupted, or by leaving it.

use std::time::Duration;

use super::{Contest, Phase};
use crate::netplay::{DesyncReport, MemberId};
use crate::replay::{Credit, DepartureReason, PlayedBy};
use crate::room::Conclusion;
use crate::room::epoch::Sitter;
use crate::room::links::{AWAY_AFTER, Links};
use crate::room::message::{Ending, PlayMessage};
use crate::room::roster::End;
use crate::sim::{Input, Outcome, SeatSet, State, Verdict};

/// After this, a desync is reported with the states that have come.
pub(super) const EVIDENCE_LIMIT: Duration = Duration::from_secs(5);

impl Contest {
    pub(super) fn look_for_ending(&mut self, links: &mut Links) {
        if !self.is_live() || self.is_disqualified() {
            return;
        }
        if self.logs_rows() {
            let state = self.journal.log.state();
            self.journal.is_behind |= self.standing_ending().is_some_and(|it| !it.is_of(state));
        }
        if self.has_desynced() {
            self.gather_evidence(links);
        } else if self.journal.log.state().has_ended() && self.has_newest_log() {
            match self.logs_rows() {
                true => self.close_hub(links),
                false => self.agree_on_ending(links),
            }
        }
    }

    /// Whether a desync ends the match here.
    pub(super) fn has_desynced(&self) -> bool {
        self.is_disqualified() || self.desync_watch.reached_difference(&self.journal.log).is_some()
    }

    /// Leaves the match to those whose states agree.
    pub(super) fn withdraw(&mut self, report: DesyncReport, links: &mut Links) {
        if self.is_live() {
            self.conclude(Verdict::without_winner(Outcome::Desync), None, Some(report), links);
        }
    }

    fn gather_evidence(&mut self, links: &mut Links) {
        let pieces = self.desync_watch.evidence(&self.journal.log);
        if let Some(first) = pieces.first() {
            if self.hub().is_some() {
                self.tell_guests(PlayMessage::Deadlock(first.frame), links);
            }
            self.clock.note_move();
        }
        if self.pledge.epoch().voters.contains(&self.me) {
            pieces.into_iter().for_each(|it| self.tell_table(PlayMessage::Evidence(it), links));
        }
        let is_in =
            |&mate: &MemberId| self.desync_watch.their_bytes(mate).is_some() || !links.has(mate);
        if self.takes_rows(self.me)
            || self.table_mates().iter().all(is_in)
            || self.clock.now >= self.clock.moved_at + EVIDENCE_LIMIT
        {
            self.interrupt(links);
        }
    }

    /// Packets keep going out until everyone has confirmed, since the others may lack our last inputs.
    fn agree_on_ending(&mut self, links: &mut Links) {
        let ending = Ending::of(self.journal.log.state());
        // Until then, our own state may turn out to be the wrong one.
        let is_judged = !self.journal.log.is_held || self.desync_watch.judged() >= ending.frames;
        if let (Phase::Playing, Some(play)) = (&self.phase, &mut self.play)
            && is_judged
            && play.confirmed.replace(ending).is_none()
        {
            self.tell_table(PlayMessage::Confirm(ending), links);
            self.journal.log.flush();
            self.clock.note_move();
        }
        let confirmed: Option<Vec<_>> =
            self.table_mates().iter().map(|mate| self.participants[mate].confirmed).collect();
        let confirmed =
            confirmed.filter(|_| self.play.as_ref().is_some_and(|it| it.confirmed.is_some()));
        let stands_elsewhere =
            self.participants.values().any(|participant| participant.over == Some(Some(ending)));
        let vacant = self.seats_played_by(PlayedBy::Nobody);
        match (confirmed, self.journal.log.state().verdict_without(vacant)) {
            (Some(theirs), _) if theirs.iter().any(|&end| end != ending) => {
                self.desync_watch.suspect(ending.frames)
            }
            (confirmed, Some(verdict))
                if (confirmed.is_some() || stands_elsewhere) && !self.has_lost_seat() =>
            {
                if stands_elsewhere || !self.may_have_walked_out(verdict.winners, ending) {
                    self.conclude(verdict, Some(ending), None, links)
                } else if self.clock.still_for() >= AWAY_AFTER {
                    // By now any voter who did hear the winner confirm has said that it is over.
                    self.interrupt(links)
                }
            }
            _ => {}
        }
    }

    /// Whether one of `winners` went missing before confirming. They may have recorded the win, or
    /// have left a moment before it and recorded a loss.
    fn may_have_walked_out(&self, winners: SeatSet, ending: Ending) -> bool {
        let is_unheard = |seat: u8| match self.pledge.epoch().seats[usize::from(seat)] {
            Sitter::Person(member) => {
                self.participants.get(&member).is_some_and(|it| it.confirmed != Some(ending))
            }
            _ => false,
        };
        self.pledge.has_winner && winners.iter().any(is_unheard)
    }

    pub(super) fn seats_played_by(&self, who: PlayedBy) -> SeatSet {
        let seats = 0..self.pledge.start.owners.len() as u8;
        match self.is_hub() {
            true => seats.filter(|&seat| self.journal.log.player_of(seat) == who).collect(),
            false => self.pledge.epoch().record().seats_played_by(who),
        }
    }

    /// Ends the match here with no winner.
    pub(in crate::room) fn interrupt(&mut self, links: &mut Links) {
        if self.is_live() {
            let report = self
                .desync_watch
                .reached_difference(&self.journal.log)
                .map(|frame| self.desync_report(frame));
            let outcome = if report.is_some() { Outcome::Desync } else { Outcome::Interrupted };
            self.conclude(Verdict::without_winner(outcome), None, report, links);
        }
    }

    /// Whoever leaves a match that is being played has lost it. One that is stopped, or whose
    /// ending may already stand elsewhere, is only interrupted.
    pub(in crate::room) fn leave(&mut self, links: &mut Links) {
        let (own, state) = (self.seats_of(self.me), self.journal.log.state().clone());
        let seats = 0..self.pledge.start.owners.len() as u8;
        let is_in_play = matches!(self.phase, Phase::Playing) && !self.has_desynced();
        if !is_in_play || state.has_ended() || self.has_reached_end || self.has_dropped_in() {
            self.interrupt(links);
        } else if self.participants.is_empty() {
            // With nobody to agree with, giving up takes one more frame, as it does by `resign`.
            let input = |seat| if own.contains(seat) { Input::DEPARTED } else { Input::NONE };
            self.journal.log.append(&seats.map(input).collect::<Vec<_>>());
            self.record_departures();
            let verdict = self.journal.log.state().verdict();
            self.conclude(
                verdict.unwrap_or(Verdict::without_winner(Outcome::Forfeit)),
                None,
                None,
                links,
            );
        } else {
            self.pledge.say_goodbye(&self.identity);
            self.end_log(false);
            let state = self.journal.log.state().clone();
            for seat in own.iter().filter(|&seat| !state.departed().contains(seat)) {
                self.journal.record_departure(seat, DepartureReason::Left);
            }
            // Who wins is not ours to say: the last one left may be leaving too.
            self.conclude(Verdict::without_winner(Outcome::Forfeit), None, None, links);
        }
    }

    /// For a match that has just been left, so that its result counts nowhere.
    pub(in crate::room) fn call_off(&mut self) {
        self.conclusion.iter_mut().for_each(|it| it.end = End::CalledOff);
    }

    fn desync_report(&self, frame: u32) -> DesyncReport {
        let theirs =
            self.table_mates().into_iter().map(|it| (it, self.desync_watch.their_bytes(it)));
        self.report_on(frame, self.desync_watch.our_state(&self.journal.log), theirs)
    }

    /// Of a host's rows, only final ones reach a replay or a result.
    fn end_log(&mut self, is_final: bool) {
        if !is_final && self.logs_rows() {
            self.journal.log.take_back(0);
        }
        self.journal.log.settle(u32::MAX);
        self.record_departures();
    }

    pub(super) fn conclude(
        &mut self,
        verdict: Verdict,
        ending: Option<Ending>,
        desync: Option<DesyncReport>,
        links: &mut Links,
    ) {
        self.phase = Phase::Over { ending, has_played_in_epoch: self.play.is_some() };
        self.send_last_rows(links);
        // The session holds a window of states, which nobody needs between matches.
        self.play = None;
        self.close_inquiries(links);
        self.end_log(ending.is_some());
        (self.pledge.is_closed, self.is_unsaved) = (true, true);
        let result = self.journal.log.finish(verdict);
        self.journal.pass_on(self.clock.now, links);
        self.journal.feed.finish();
        self.brief_participants(links);
        links.end_inputs();
        let mut company = self.table_mates();
        if self.takes_rows(self.me) {
            company = vec![self.pledge.epoch().host];
        } else if company.is_empty() {
            company.extend(self.participants.keys());
        }
        let stood_in =
            self.pledge.ancestry().map(|epoch| epoch.record().seats_played_by(PlayedBy::StandIn));
        let stood_in = stood_in.chain([self.journal.log.stood_in()]);
        let vacant = self.seats_played_by(PlayedBy::Nobody);
        // A winner may skip the closing moments. At one machine, people can give up only to bots.
        let (setup, own) = (&self.header().setup, self.seats_of(self.me));
        let faces_bot = |seat| {
            let mut others = (0..setup.seats.len() as u8).filter(|&other| !own.contains(other));
            own.contains(seat) && others.any(|other| setup.side(other) != setup.side(seat))
        };
        let has_left = |&seat: &u8| match self.participants.is_empty() {
            true => faces_bot(seat) && !verdict.winners.contains(seat),
            false => setup.has_teams() || !verdict.winners.contains(seat),
        };
        let left: SeatSet =
            self.journal.departures().iter().filter(has_left).chain(vacant.iter()).collect();
        let away = self.seats_played_by(PlayedBy::StandIn);
        let (absent, stood_in) =
            (left.iter().chain(away.iter()).collect(), stood_in.flat_map(SeatSet::iter).collect());
        let credit = Credit::new(&result, self.journal.log.state().is_versus(), absent, stood_in);
        let end = match verdict.outcome {
            // The others go on.
            Outcome::Desync if self.is_disqualified() => End::Interrupted,
            Outcome::Desync => {
                let peers = [self.me].into_iter().chain(self.table_mates());
                End::Desync {
                    alone: desync.as_ref().and_then(|it| peers.clone().nth(it.odd_one_out()?)),
                }
            }
            Outcome::Interrupted => End::Interrupted,
            // Whoever walks out does not know how it ends.
            _ if ending.is_none() && !self.participants.is_empty() => End::Interrupted,
            _ => End::Played {
                winners: credit.winners,
                // Playing it again would not mend a slow link.
                is_whole: stood_in.iter().all(|seat| self.stalls.slow_seats.contains(seat))
                    && self.pledge.ancestry().all(|it| !it.by_evidence),
            },
        };
        self.conclusion = self.journal.is_shown().then(|| Conclusion {
            header: self.header().clone(),
            shown_setup: self.shown_setup(),
            result,
            end,
            state: State::clone(self.journal.log.state()),
            own_seats: self.seats_of(self.me),
            people: self.people.clone(),
            has_dropped_in: self.has_dropped_in(),
            left,
            away,
            credit,
            peers: company.into_iter().filter_map(|member| links.peer_of(member)).collect(),
            stats: self.stats,
            desync,
        });
    }
}
