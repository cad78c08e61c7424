//! The changes that a roster takes, and who may make each.

use serde::{Deserialize, Serialize};

use super::member::TakenNames;
use super::score::Player;
use super::table::{Resumption, Seating};
use super::*;
use crate::room::Farewell;
use crate::room::epoch::MatchId;
use crate::sim::{Name, Options};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    // What any member says for itself.
    /// For the rules of this edition, or not at all.
    Ready(Option<u32>),
    /// Takes a seat or a place in the queue, or gives it up to watch.
    Sit(bool),
    /// Moves to a seat that is vacant.
    TakeSeat(usize),
    /// Of one's own seat, or with the controls of any.
    SetTeam {
        seat: usize,
        team: u8,
    },
    Rename(Name),
    Listen(Listener),
    /// An entrant's word in the tournament of that id.
    Vote(u128, Vote),
    /// Made by the new host on its own copy, and never asked of another.
    TakeOver {
        has_mandate: bool,
        nonce: u64,
    },

    // For whoever has the controls.
    Configure(Box<RoomSettings>),
    SetFormat(Format),
    AddBot {
        level: u8,
    },
    /// Adds bots of that level, or removes the last, until there are so many.
    SetBots {
        count: u8,
        level: u8,
    },
    /// Removes a bot, or makes a member watch.
    ClearSeat(usize),
    SwapSeats(usize, usize),
    Kick(MemberId),
    /// Draws the tournament with those who have come so far.
    Draw,
    /// Gives a bout to an entrant, whoever won it, and whether it has been played or not.
    Award {
        bout: BoutId,
        winner: Seed,
    },
    /// Forgets the bracket, so that people can sign up for another.
    EndTournament,
    Broadcast(Option<BroadcastId>),
    /// For the owner alone: makes it somebody else's room.
    HandOver(MemberId),

    // What the host sees happen.
    /// A newcomer, or a member on a new link. Unless it `is_fresh`, it has been in the room all along.
    Arrive {
        member: Box<Member>,
        is_fresh: bool,
    },
    Away(MemberId, Option<Away>),
    Connected(MemberId, bool),
    Couch(MemberId, Vec<Name>),
    Remove(MemberId, Farewell),
    /// The next match goes on from a replay, with its rules and its seats.
    Resume(Box<(Options, Resumption)>),
    Begin(MatchId),
    Epoch(u32),
    /// A player may say this too, to a host that has not seen the result.
    End(MatchId, End),
    Listed,

    /// For the host, or whoever has the controls: gives that member the host's job.
    PassHost(MemberId),
}

impl Roster {
    /// Makes the edit and all that follows from it. If it is refused, nothing changes.
    pub(in crate::room) fn apply(
        &mut self,
        catalogue: &Catalogue,
        actor: MemberId,
        edit: &Edit,
    ) -> Result<(), Refusal> {
        self.after(catalogue, actor, edit).map(|next| *self = next)
    }

    fn after(&self, catalogue: &Catalogue, actor: MemberId, edit: &Edit) -> Result<Self, Refusal> {
        self.authorise(actor, edit)?;
        let mut next = self.clone();
        next.change(catalogue, actor, edit)?;
        next.settle();
        Some(next).filter(|it| it.is_valid(catalogue)).ok_or(Refusal::OutOfRange)
    }

    /// Whether `apply` would take it, for a screen to offer only what can be done.
    pub(in crate::room) fn allows(
        &self,
        catalogue: &Catalogue,
        actor: MemberId,
        edit: &Edit,
    ) -> bool {
        self.after(catalogue, actor, edit).is_ok()
    }

    fn authorise(&self, actor: MemberId, edit: &Edit) -> Result<(), Refusal> {
        use Edit::*;
        self.member(actor).ok_or(Refusal::NotInRoom)?;
        let only = |who, refusal| if actor == who { Ok(()) } else { Err(refusal) };
        let has_played = self.last_match().is_some_and(|it| it.seat_of(actor).is_some());
        match edit {
            Ready(_) | Sit(_) | TakeSeat(_) | Rename(_) | Listen(_) | Vote(..) => Ok(()),
            TakeOver { .. } => self.may_host(actor).then_some(()).ok_or(Refusal::NotHost),
            SetTeam { seat, .. } if self.table().owners().get(*seat) == Some(&Some(actor)) => {
                Ok(())
            }
            End(_, super::End::Played { .. }) if has_played => Ok(()),
            PassHost(_) if actor == self.host() => Ok(()),
            HandOver(_) => only(self.owner.id, Refusal::NotOwner),
            // Standing in for the owner must not be a way to win.
            Award { winner, .. }
                if self.tournament().and_then(|it| it.seed_of(actor)) == Some(*winner) =>
            {
                only(self.owner.id, Refusal::NotOwner)
            }
            SetTeam { .. }
            | Configure(_)
            | SetFormat(_)
            | AddBot { .. }
            | SetBots { .. }
            | ClearSeat(_)
            | SwapSeats(..)
            | Kick(_)
            | Draw
            | PassHost(_)
            | Award { .. }
            | EndTournament
            | Broadcast(_) => only(self.controller(), Refusal::NotOwner),
            Resume(_) => {
                only(self.controller(), Refusal::NotOwner).and(only(self.host(), Refusal::NotHost))
            }
            Arrive { .. }
            | Away(..)
            | Connected(..)
            | Couch(..)
            | Remove(..)
            | Begin(_)
            | Epoch(_)
            | Listed
            | End(..) => only(self.host(), Refusal::NotHost),
        }
    }

    fn change(
        &mut self,
        catalogue: &Catalogue,
        actor: MemberId,
        edit: &Edit,
    ) -> Result<(), Refusal> {
        use Edit::*;
        match edit {
            Ready(seen) => self.member_mut(actor)?.ready = *seen == Some(self.edition),
            Sit(wanted) => self.change_seat(actor, *wanted)?,
            Rename(name) => self.member_mut(actor)?.name = self.name_for(actor, name),
            Listen(listener) => self.member_mut(actor)?.listener = Some(listener.clone()),
            Vote(tournament, vote) => {
                let voter = self.member_mut(actor)?.clone();
                self.tournament_mut()?.hear(&voter, *tournament, vote)?
            }
            &TakeOver { has_mandate, nonce } => self.begin_term(actor, has_mandate, nonce),
            Configure(settings) => self.configure(catalogue, settings)?,
            Kick(member) => self.kick(actor, *member)?,
            &Award { bout, winner } => self.award(bout, winner)?,
            Broadcast(id) => self.broadcast = *id,
            HandOver(heir) => match *self.member_mut(*heir)? {
                Member { access: Access::WatchOnly, .. } => return Err(Refusal::WatchOnly),
                Member { id, key, .. } => self.owner = Owner { id, key },
            },
            Arrive { member, is_fresh } => {
                self.let_in(Member::clone(member), *is_fresh).map_err(Refusal::TurnedAway)?
            }
            Away(member, away) => self.member_mut(*member)?.away = *away,
            Connected(member, is_connected) => {
                self.member_mut(*member)?.is_connected = *is_connected
            }
            Couch(member, names) => self.member_mut(*member)?.couch.clone_from(names),
            Remove(member, farewell) => self.remove(*member, farewell)?,
            Listed => self.was_listed = true,
            Begin(id) => self.begin_match(catalogue, *id),
            Epoch(number) => self.go_on_in(*number)?,
            End(id, end) => self.end_match(catalogue, *id, *end)?,

            _ if self.in_match() => return Err(Refusal::InMatch),
            PassHost(heir) => self.pass_host(*heir)?,
            Draw => self.draw()?,
            EndTournament => {
                let system = self.tournament_mut()?.bracket().system;
                // With a number of entrants, the same people would at once be in another.
                self.format = Format::SignUp { system, entrants: None };
            }
            SwapSeats(one, other) => self.tables[0].swap(*one, *other)?,

            _ if self.tournament().is_some() => return Err(Refusal::InTournament),
            SetFormat(Format::Tournament(_)) => return Err(Refusal::OutOfRange),
            SetFormat(format) => {
                format.check(&self.settings, catalogue)?;
                self.format = format.clone();
            }
            TakeSeat(seat) => self.move_to(actor, *seat)?,
            SetTeam { seat, team } => self.tables[0].set_team(*seat, *team)?,
            ClearSeat(seat) => self.clear_seat(*seat)?,
            &SetBots { count, .. } if usize::from(count) <= self.table().bots() => {
                self.tables[0].keep_bots(count.into())
            }

            _ if self.format.system().is_some() => return Err(Refusal::InTournament),
            &AddBot { level } => self.add_bot(level)?,
            &SetBots { count, level } => {
                (self.table().bots()..count.into()).try_for_each(|_| self.add_bot(level))?
            }
            Resume(from) => {
                self.set_options(catalogue.find(&from.0.game)?, &from.0);
                self.tables[0].resume(&from.1, &self.members);
            }
        }
        Ok(())
    }

    fn member_mut(&mut self, id: MemberId) -> Result<&mut Member, Refusal> {
        self.members.iter_mut().find(|member| member.id == id).ok_or(Refusal::OutOfRange)
    }

    /// Two members never share a name, so that nobody can chat as someone else.
    fn name_for(&self, id: MemberId, wanted: &Name) -> Name {
        TakenNames::of(self.members.iter().filter(|it| it.id != id)).take(wanted)
    }

    pub(super) fn admit(&mut self, member: Member) {
        self.score.add(Player::Person(member.id, 0), 0);
        self.members.push(Member { name: self.name_for(member.id, &member.name), ..member });
    }

    fn let_in(&mut self, member: Member, is_fresh: bool) -> Result<(), Farewell> {
        let Member { id, key, access, .. } = member;
        let is_owner_there = self.member(self.owner.id).is_some_and(|it| it.away.is_none());
        if access == Access::WatchOnly && (self.takes_part(id) || self.has_entered(id)) {
            return Err(Farewell::WatchOnly);
        } else if access != Access::WatchOnly && key == self.owner.key && !is_owner_there {
            self.owner.id = id;
        }
        let name = self.name_for(id, &member.name);
        if let Ok(known) = self.member_mut(id) {
            let is_limited = [access, known.access].contains(&Access::WatchOnly);
            (known.peer, known.is_connected) = (member.peer, false);
            known.access = if is_limited { access } else { known.access };
            if is_fresh {
                (known.name, known.ready, known.listener) = (name, member.ready, None);
            }
            return Ok(());
        }
        let waits = self.place_for(&member, is_fresh)?;
        self.queue.extend(waits.then_some(id));
        self.admit(member);
        Ok(())
    }

    /// Says whether a newcomer waits for a seat, rather than just watching.
    fn place_for(&self, member: &Member, is_fresh: bool) -> Result<bool, Farewell> {
        let (id, is_owner) = (member.id, member.id == self.owner.id);
        // A place is kept for the owner.
        let others = self.members.iter().filter(|it| it.id != self.owner.id).count();
        let has_room =
            self.members.len() < Self::MAX_MEMBERS && (is_owner || others + 1 < Self::MAX_MEMBERS);
        let may_watch = has_room && (is_owner || self.has_room_to_watch());
        let may_get_seat =
            !is_fresh || self.knows(id) || self.players().any(|it| it.away.is_some());
        let may_wait = match self.tournament() {
            Some(_) => self.has_entered(id),
            None => {
                self.has_seat_for_peer()
                    || self.has_room_to_wait()
                    || self.has_seat_in_match()
                    || may_watch && may_get_seat
            }
        };
        match member.access {
            _ if self.kicked.contains(&member.key) && !is_owner => Err(Farewell::Kicked),
            _ if self.settings.lock == Lock::Locked && !self.knows(id) && !is_owner => {
                Err(Farewell::Locked)
            }
            Access::Plays if has_room && may_wait => Ok(true),
            // Whoever is late for a tournament watches it.
            Access::Plays if may_watch && (is_owner || self.tournament().is_some()) => Ok(false),
            Access::Plays => Err(Farewell::Full),
            _ if may_watch => Ok(false),
            _ if !self.settings.spectators => Err(Farewell::NoSpectators),
            _ => Err(Farewell::AudienceFull),
        }
    }

    /// Whether the code alone gets somebody in, if only to watch.
    pub(in crate::room) fn takes_newcomers(&self) -> bool {
        self.settings.lock != Lock::Locked
            && (self.has_seat_for_peer() || self.has_room_to_wait() || self.has_room_to_watch())
    }

    fn has_room_to_watch(&self) -> bool {
        self.settings.spectators
            && self.spectators().count() < self.queue.len() + Self::MAX_SPECTATORS
    }

    fn remove(&mut self, id: MemberId, farewell: &Farewell) -> Result<(), Refusal> {
        self.member_mut(id)?;
        self.stand_up(id);
        self.members.retain(|member| member.id != id);
        // Somebody who is merely out of reach may be carrying the series on elsewhere.
        self.score.players.retain(|&player| player != id || *farewell == Farewell::Silent);
        Ok(())
    }

    fn kick(&mut self, actor: MemberId, id: MemberId) -> Result<(), Refusal> {
        let key = self.member_mut(id)?.key;
        // It would be a way to win.
        if self.table().live().is_some_and(|it| it.seat_of(id).is_some() || id == self.host()) {
            return Err(Refusal::InMatch);
        } else if id == actor {
            return Err(Refusal::OutOfRange);
        } else if id == self.host() {
            self.begin_term(actor, true, self.hash() as u64);
        }
        // A second window on one data folder has the same key, which cannot be banned.
        if key != self.owner.key && key != self.member_mut(actor)?.key {
            self.kicked.insert(0, key);
            self.kicked.truncate(MAX_KICKS);
        }
        self.remove(id, &Farewell::Kicked)
    }

    /// One that only came to watch keeps watching, but can host again after a restart.
    fn pass_host(&mut self, heir: MemberId) -> Result<(), Refusal> {
        let (host, nonce) = (self.host(), self.hash() as u64);
        match self.member_mut(heir)? {
            Member { access: Access::WatchOnly, .. } => return Err(Refusal::WatchOnly),
            Member { away: Some(_), name, .. } => return Err(Refusal::Away(name.clone())),
            _ if heir == host => return Err(Refusal::OutOfRange),
            member => member.access = Access::Plays,
        }
        self.begin_term(heir, true, nonce);
        Ok(())
    }

    fn begin_term(&mut self, host: MemberId, has_mandate: bool, nonce: u64) {
        let number = self.term.number.saturating_add(has_mandate.into());
        self.term = Term { host, number, has_mandate: has_mandate && self.term.has_mandate, nonce };
        // Only the last host had the replay.
        self.tables[0].forget_resumption();
        for member in &mut self.members {
            member.away.take_if(|_| member.id == host);
            member.is_connected = false;
        }
    }

    fn configure(&mut self, catalogue: &Catalogue, new: &RoomSettings) -> Result<(), Refusal> {
        let game = new.check(catalogue)?;
        self.format.check(new, catalogue)?;
        let series = |it: &RoomSettings| (it.first_to, it.win_by_two);
        let has_new_series = series(new) != series(&self.settings);
        if has_new_series || new.options != self.settings.options {
            if self.in_match() {
                return Err(Refusal::InMatch);
            } else if self.bout_under_way().is_some() {
                return Err(Refusal::InBout);
            }
            self.set_options(game, &new.options);
        }
        if has_new_series {
            self.reset_score();
        }
        self.settings = new.clone();
        Ok(())
    }

    /// Nobody stays ready for rules that they have not seen.
    fn set_options(&mut self, game: &GameEntry, options: &Options) {
        if self.settings.options.game != options.game && self.settings.playlist.is_empty() {
            self.reset_score();
        }
        if self.settings.options != *options {
            self.tables[0].set_seating(Seating::of(game, options));
        }
        (self.settings.options, self.edition) = (options.clone(), self.edition.wrapping_add(1));
        self.unready_all();
    }

    fn stand_up(&mut self, id: MemberId) {
        self.queue.retain(|&it| it != id);
        self.tables[0].unseat(id);
    }

    fn change_seat(&mut self, id: MemberId, wanted: bool) -> Result<(), Refusal> {
        let (is_seated, is_waiting) = (self.seat_of(id).is_some(), self.is_waiting(id));
        let Member { access, away, .. } = *self.member_mut(id)?;
        let may_watch = [self.host(), self.owner.id].contains(&id) || self.has_room_to_watch();
        match wanted {
            true if access == Access::WatchOnly => return Err(Refusal::WatchOnly),
            _ if self.tournament().is_some() => return Err(Refusal::InTournament),
            _ if wanted == (is_seated || is_waiting) => {}
            _ if self.in_match() && is_seated => return Err(Refusal::InMatch),
            true if !self.has_seat_for_peer()
                && !self.has_room_to_wait()
                && !self.has_seat_in_match() =>
            {
                return Err(Refusal::NoFreeSeat);
            }
            true => {
                self.member_mut(id)?.access = Access::Plays;
                self.queue.push(id);
            }
            // A seat that is only being kept can always be freed.
            false if !may_watch && away.is_none() => return Err(Refusal::NoRoomToWatch),
            false => self.stand_up(id),
        }
        Ok(())
    }

    fn move_to(&mut self, id: MemberId, seat: usize) -> Result<(), Refusal> {
        if !self.table().is_open(seat) {
            return Err(Refusal::NoFreeSeat);
        }
        self.change_seat(id, true)?;
        self.settle();
        match self.seat_of(id) {
            Some(own) if own == seat => Ok(()),
            Some(own) if self.table().is_open(seat) => self.tables[0].swap(own, seat),
            _ => Err(Refusal::NoFreeSeat),
        }
    }

    fn add_bot(&mut self, level: u8) -> Result<(), Refusal> {
        if !self.table().has_free_seat() {
            return Err(Refusal::NoFreeSeat);
        }
        self.tables[0].seat(Holder::Bot { level }, &self.members);
        Ok(())
    }

    fn clear_seat(&mut self, seat: usize) -> Result<(), Refusal> {
        let place = self.table().seats().get(seat).ok_or(Refusal::OutOfRange)?.clone();
        match place.holder {
            Holder::Member(member) => self.change_seat(member, false)?,
            Holder::Bot { .. } => self.tables[0].vacate(|_, it| it.player() == place.player()),
            Holder::Companion { .. } | Holder::Vacant => return Err(Refusal::OutOfRange),
        }
        Ok(())
    }
}
