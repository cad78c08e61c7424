//! What follows from a match: the score, who makes way, the next game and the next bout.

use super::score::champions;
use super::table::Seating;
use super::tournament::Series;
use super::*;
use crate::room::epoch::MatchId;
use crate::sim::{Options, SeatSet};

/// After this many matches in a row without a winner, as under a frame limit, a series ends without one.
const MAX_UNDECIDED: u8 = 3;
/// A match that stops for a desync with nobody to blame is played once more.
const MAX_DESYNCS: u8 = 2;

impl Roster {
    /// Brings the seats into line with whatever an edit has changed.
    pub(super) fn settle(&mut self) {
        if let Format::SignUp { entrants: Some(entrants), .. } = self.format
            && self.signed_up().iter().filter(|it| it.away.is_none()).count() >= entrants.into()
            && !self.in_match()
        {
            self.draw().ok();
        }
        match self.format {
            Format::Tournament(_) => self.run_tournament(),
            Format::Queue { .. } if !self.in_match() => self.queue_the_surplus(),
            _ => {}
        }
        // Companions who have gone leave seats for the queue, and new players may bring their own.
        self.seat_couches();
        for id in self.present_queue() {
            if !self.has_seat_for_peer() {
                break;
            }
            self.queue.retain(|&it| it != id);
            self.tables[0].seat(Holder::Member(id), &self.members);
        }
        self.seat_couches();
        self.seat_newcomers();
    }

    fn seat_couches(&mut self) {
        let seated = self.table().seated();
        for member in &mut self.members {
            // A queue and a tournament count members, and would leave companions behind.
            if self.format != Format::Fixed || !seated.contains(member.id) {
                member.couch.clear();
            }
        }
        if !self.in_match() {
            self.tables[0].seat_couches(&self.members);
        }
    }

    /// Those who are away keep their place, and are passed over.
    pub(super) fn present_queue(&self) -> Vec<MemberId> {
        let away = Ids::from_iter(self.members.iter().filter_map(|it| it.away.map(|_| it.id)));
        self.queue.iter().copied().filter(|&id| !away.contains(id)).collect()
    }

    /// Whoever sat down last, and has no seat under the limit, is next in the queue.
    fn queue_the_surplus(&mut self) {
        let limit = self.table().seating().max_seats.min(self.settings.max_players.into());
        let surplus = Vec::from_iter(self.table().by_seniority().into_iter().skip(limit));
        surplus.iter().for_each(|&id| self.tables[0].unseat(id));
        self.queue.splice(..0, surplus);
    }

    pub(super) fn unready_all(&mut self) {
        self.members.iter_mut().for_each(|member| member.ready = false);
    }

    pub(super) fn reset_score(&mut self) {
        self.score.reset();
        self.tables[0].last.iter_mut().for_each(|last| last.champions = None);
    }

    /// Whether somebody has changed sides since the last match. Wins belong to a line-up, so the
    /// next match starts a new series, unless they change back first.
    pub(super) fn has_new_teams(&self) -> bool {
        let Some(last) = self.last_match().filter(|it| it.end.is_some()) else { return false };
        let mut seats = self.table().seats().iter().zip(self.table().teams());
        // A party's score is each person's, whatever the teams, and a bout's too.
        self.settings.playlist.is_empty()
            && self.tournament().is_none()
            && seats.any(|(place, team)| {
                last.seats.iter().any(|old| old.player == place.player() && old.team != team)
            })
    }

    /// Only most of its players may carry a series on, or two parts of a room could each finish it.
    pub(super) fn starts_afresh(&self) -> bool {
        let players = &self.score.players;
        let staying = players.iter().filter(|&&it| self.seat_of(it).is_some()).count();
        let is_elsewhere = |&id| self.member(id).is_none_or(|member| member.away.is_some());
        self.last_match().is_some_and(|it| it.champions.is_some())
            || self.score.is_closed
            || self.has_new_teams()
            || 2 * staying <= players.len() && players.iter().any(is_elsewhere)
    }

    pub(super) fn begin_match(&mut self, catalogue: &Catalogue, id: MatchId) {
        if self.starts_afresh() {
            self.score.reset();
        }
        if self.score.rounds == 0 {
            self.score.first_match = self.matches;
        }
        self.score.players = self.table().by_seniority();
        self.score.rounds = self.score.rounds.saturating_add(1);
        let bout = self.tournament_mut().ok().and_then(Tournament::begin_match);
        self.tables[0].settle_teams();
        self.tables[0].last = None;
        let (seats, edition) = (self.contestants(), self.edition);
        let (open_seats, newcomers) = (self.open_seats(catalogue), Vec::new());
        let record = MatchRecord {
            id,
            edition,
            epoch: 0,
            bout,
            seats,
            open_seats,
            newcomers,
            end: None,
            champions: None,
        };
        self.tables[0].last = Some(record);
        self.tables[0].forget_resumption();
        if self.settings.lock == Lock::AtFirstMatch {
            self.settings.lock = Lock::Locked;
        }
        (self.matches, self.term.has_mandate) = (self.matches.saturating_add(1), true);
        // Now, so that a rematch asked for before the host has seen the end still counts.
        self.unready_all();
    }

    /// The match is being played in that epoch, though the last host may have given up on it.
    pub(super) fn go_on_in(&mut self, epoch: u32) -> Result<(), Refusal> {
        self.reopen_match();
        self.tables[0].last.as_mut().ok_or(Refusal::NotPlaying)?.epoch = epoch;
        Ok(())
    }

    /// An interruption contradicts nothing, so word of a result takes its place.
    fn reopen_match(&mut self) {
        let is_current = self.score.rounds > 0 && !self.score.is_closed;
        let last = self.tables[0].last.as_mut().filter(|_| is_current);
        if let Some(last) = last.filter(|it| it.end == Some(End::Interrupted)) {
            (last.end, last.champions) = (None, None);
            self.score.undecided =
                self.score.undecided.saturating_sub((self.format == Format::Fixed).into());
        }
    }

    /// Counts a match once, however many of its players report it.
    pub(super) fn end_match(
        &mut self,
        catalogue: &Catalogue,
        id: MatchId,
        end: End,
    ) -> Result<(), Refusal> {
        if matches!(end, End::Played { .. }) {
            self.reopen_match();
        }
        let live = self.table().live().filter(|it| it.id == id).ok_or(Refusal::NotPlaying)?;
        let mut record = MatchRecord { end: Some(end), ..live.clone() };
        let winners = record.winners();
        for (_, seat) in (0..).zip(&record.seats).filter(|(seat, _)| winners.contains(*seat)) {
            self.score.add(seat.player, 1);
        }
        // Where seats or bouts are at stake, only a match that was played out is a draw.
        let is_drawn = match end {
            End::CalledOff => false,
            _ if self.format == Format::Fixed => winners.is_empty(),
            _ => end == End::Played { winners: SeatSet::EMPTY, is_whole: true },
        };
        let before = if winners.is_empty() { self.score.undecided } else { 0 };
        self.score.undecided = before.saturating_add(is_drawn.into());
        let leaders = champions(&record.seats_after(), &self.settings, 0);
        let is_over = !leaders.is_empty() || self.score.undecided >= MAX_UNDECIDED;
        record.champions = Some(leaders).filter(|_| is_over && self.settings.first_to > 0);
        self.tables[0].last = Some(record.clone());
        match end {
            End::Played { is_whole, .. } => {
                self.score.desyncs = 0;
                let is_turn = self.settings.first_to == 0 && (is_whole || !winners.is_empty());
                if let Some(winners) = record.champions.or(is_turn.then_some(winners)) {
                    self.end_turn(&record, winners, is_whole);
                }
                self.settle();
                self.follow_playlist(catalogue);
            }
            End::Desync { alone } => self.blame(&record, alone),
            End::Interrupted => self.unready_all(),
            End::CalledOff => self.score.rounds = self.score.rounds.saturating_sub(1),
        }
        Ok(())
    }

    fn end_turn(&mut self, record: &MatchRecord, winners: SeatSet, is_whole: bool) {
        let has_won = |id| record.seat_of(id).is_some_and(|seat| winners.contains(seat as u8));
        let mut played = self.table().by_seniority();
        played.retain(|&id| record.seat_of(id).is_some());
        match &mut self.format {
            Format::Queue { rotation, .. } => {
                // Where everybody at the table has won together, nobody has earned the seat.
                let is_shared = played.len() > 1 && played.iter().all(|&id| has_won(id));
                let winners_stay = *rotation == Rotation::WinnerStays && !is_shared;
                played.retain(|&id| !(winners_stay && has_won(id)));
                self.make_way(played);
            }
            Format::Tournament(it) => it.end_series(record, self.score.first_match, is_whole),
            Format::Fixed | Format::SignUp { .. } => {}
        }
    }

    /// A desync never pays: whoever stands alone loses the turn or the bout.
    fn blame(&mut self, record: &MatchRecord, alone: Option<MemberId>) {
        let culprit = alone.filter(|&id| record.seat_of(id).is_some());
        self.score.desyncs = self.score.desyncs.saturating_add(1);
        match (&mut self.format, culprit) {
            (Format::Fixed | Format::SignUp { .. }, _) => return,
            (_, None) if self.score.desyncs < MAX_DESYNCS => return,
            (Format::Tournament(it), _) => it.blame(record, culprit, self.score.first_match),
            (Format::Queue { .. }, _) => {
                let mut leaving = self.table().by_seniority();
                leaving.retain(|&id| {
                    record.seat_of(id).is_some() && culprit.is_none_or(|it| it == id)
                });
                self.make_way(leaving);
            }
        }
        (self.score.desyncs, self.score.is_closed) = (0, self.settings.first_to > 0);
    }

    /// Ends a queue's turn. As many of `leaving` go to its end as are waiting for their seats.
    fn make_way(&mut self, leaving: Vec<MemberId>) {
        if let Format::Queue { turns_left: Some(left), .. } = &mut self.format {
            *left = left.saturating_sub(1);
        }
        for (leaving, next) in leaving.into_iter().zip(self.present_queue()) {
            let Some(seat) = self.seat_of(leaving) else { continue };
            self.tables[0].hand_over(seat, Holder::Member(next));
            self.tables[0].unseat(leaving);
            self.queue.retain(|&it| it != next);
            self.queue.push(leaving);
        }
    }

    /// A game that cannot seat everybody, or has no winner for a tournament, is passed over.
    /// Everybody has seen the list, so whoever is ready stays so.
    fn follow_playlist(&mut self, catalogue: &Catalogue) {
        let RoomSettings { options, playlist, .. } = &self.settings;
        let after = playlist.iter().position(|it| it == options).map_or(0, |at| at + 1);
        let playable = |options: &Options| {
            let game = catalogue.find(&options.game).ok()?;
            let fits = match self.format.system() {
                Some(_) => game.has_duels(options),
                None => game.check_seats(options, self.table().seats().len()).is_ok(),
            };
            fits.then(|| (Seating::of(game, options), options.clone()))
        };
        let next = playlist.iter().cycle().skip(after).take(playlist.len()).find_map(playable);
        if let Some((seating, options)) = next {
            self.tables[0].set_seating(seating);
            self.settings.options = options;
        }
    }

    pub(super) fn tournament_mut(&mut self) -> Result<&mut Tournament, Refusal> {
        if let Format::Tournament(it) = &mut self.format { Ok(it) } else { Err(Refusal::NotDrawn) }
    }

    /// The bout whose series has begun and is not over.
    pub(super) fn bout_under_way(&self) -> Option<BoutId> {
        let last =
            self.last_match().filter(|it| it.champions.is_none() && !self.score.is_closed)?;
        last.bout.filter(|&bout| self.tournament().and_then(Tournament::on_stage) == Some(bout))
    }

    pub(super) fn draw(&mut self) -> Result<(), Refusal> {
        let (system, entrants) = match (&self.format, self.signed_up()) {
            (Format::Tournament(_), _) => return Err(Refusal::InTournament),
            (Format::SignUp { .. }, few) if few.len() < 2 => return Err(Refusal::TooFewEntrants),
            (Format::SignUp { system, .. }, entrants) => (*system, entrants),
            _ => return Err(Refusal::OutOfRange),
        };
        let tournament = Tournament::new(self.hash(), system, &entrants, self.steps, self.host());
        self.format = Format::Tournament(Box::new(tournament));
        self.settings.first_to = self.settings.first_to.max(1);
        self.score.is_closed = true;
        self.tables[0].forget_resumption();
        self.tables[0].vacate(|_, place| !matches!(place.holder, Holder::Member(_)));
        Ok(())
    }

    pub(super) fn award(&mut self, bout: BoutId, winner: Seed) -> Result<(), Refusal> {
        let begun = self.bout_under_way().filter(|&it| it == bout).map(|_| self.score.first_match);
        let (id, host) = (self.hash(), self.host());
        let Format::Tournament(tournament) = &mut self.format else {
            return Err(Refusal::NotDrawn);
        };
        tournament.award(bout, winner, begun)?;
        tournament.start_afresh(id, &self.members, host);
        Ok(())
    }

    /// Takes the step that is due, if it is signed, and seats the next bout.
    fn run_tournament(&mut self) {
        let series = |roster: &Self| match roster.bout_under_way() {
            _ if roster.in_match() => Series::InMatch,
            Some(_) => Series::UnderWay,
            None => Series::NotBegun,
        };
        let before = series(self);
        let Format::Tournament(tournament) = &mut self.format else { return };
        tournament.advance(&self.members, (self.term.host, self.term.nonce), before);
        self.steps = self.steps.max(tournament.step().number);
        let (series, Format::Tournament(tournament)) = (series(self), &mut self.format) else {
            return;
        };
        if series == Series::InMatch {
            return;
        }
        self.score.is_closed |= series == Series::NotBegun;
        let Some(pair) = tournament.stage_next(&self.members, series) else { return };
        let before = self.table().by_seniority();
        self.tables[0].seat_pair(pair);
        self.queue.retain(|id| !pair.contains(id));
        self.queue.extend(before.into_iter().filter(|id| !pair.contains(id)));
        let entrants = self.members.iter_mut().filter(|it| pair.contains(&it.id));
        entrants.for_each(|it| it.access = Access::Plays);
    }
}
