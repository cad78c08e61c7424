//! A member's part in a room, as its host or as a guest.

use std::collections::BTreeSet;

use super::attendance::{Attendance, View};
use super::ballot::Ballots;
use super::broadcast::Keyholder;
use super::guest::Guest;
use super::host::Host;
use super::links::Parting;
use super::local::Local;
use super::matches::Matches;
use super::message::{Allegiance, Message};
use super::roster::End;
use super::succession::{Succession, Verdict, is_hosting};
use super::{Access, Closed, Edit, Farewell, Notice, Refusal, Roster, builds};
use crate::netplay::MemberId;
use crate::replay::Replay;

pub(super) struct Inside {
    pub(super) roster: Roster,
    role: Role,
    pub(super) succession: Succession,
    pub(super) attendance: Attendance,
    pub(super) key: Keyholder,
    /// The members whose games we have compared with ours.
    compared: BTreeSet<MemberId>,
}

enum Role {
    Host(Host),
    Guest(Guest),
}

impl Inside {
    pub(super) fn hosting(roster: Roster) -> Self {
        let (succession, attendance, key, compared) = Default::default();
        Self { role: Role::Host(Host::new(&roster)), roster, succession, attendance, key, compared }
    }

    pub(super) fn following(roster: Roster, local: &mut Local) -> Self {
        local.is_unsaved = true;
        Guest::link_up(None, &roster, local);
        Self { role: Role::Guest(Guest::default()), ..Self::hosting(roster) }
    }

    pub(super) fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    /// Whether the roster's host is there and acts as one.
    fn has_host(&self, local: &Local) -> bool {
        let host = self.roster.host();
        self.is_host() || local.links.answers(host) && local.links.get(host).is_some_and(is_hosting)
    }

    pub(super) fn has_published(&self) -> bool {
        !matches!(&self.role, Role::Host(host) if !host.has_published())
    }

    pub(super) fn publish(&mut self, local: &mut Local) {
        if let Role::Host(host) = &mut self.role {
            host.publish(&self.roster, local);
        }
    }

    /// For the next match, if this member starts it.
    pub(super) fn window_frames(&self, local: &Local) -> u8 {
        match &self.role {
            Role::Host(host) => host.window_frames(&self.roster, &local.links),
            Role::Guest(_) => local.links.window_for([]),
        }
    }

    /// The replay and the frame that the next match goes on from.
    pub(super) fn resumed(&self) -> Option<(&Replay, u32)> {
        let Role::Host(host) = &self.role else { return None };
        Some((host.replay.as_deref()?, self.roster.table().resumption()?.frame))
    }

    /// The attendance, with the room as it needs to see it.
    pub(super) fn attendance<'a>(
        &'a mut self,
        matches: &'a Matches,
        local: &Local,
    ) -> (&'a mut Attendance, View<'a>) {
        let (is_host, has_host) = (self.is_host(), self.has_host(local));
        let (roster, contest, departed) =
            (&self.roster, matches.contest.as_ref(), &self.succession.departed);
        let (council, me) = (roster.council(), local.me);
        (&mut self.attendance, View { roster, contest, departed, council, me, is_host, has_host })
    }

    /// An edit of our own. A guest tries it on a copy, so that most refusals come at once.
    pub(super) fn submit(&mut self, edit: Edit, local: &mut Local) -> Result<(), Refusal> {
        builds::check_edit(&self.roster, &edit, local)?;
        match &mut self.role {
            Role::Host(host) => return host.commit(&mut self.roster, local.me, edit, local),
            Role::Guest(_) => self.roster.clone().apply(local.catalogue, local.me, &edit)?,
        }
        self.send_to_host(&Message::Request(edit), local)
    }

    /// For an edit that is due for as long as the roster lacks it.
    fn insist(&mut self, edit: Edit, local: &mut Local) {
        if let Role::Guest(guest) = &mut self.role
            && guest.has_asked(&edit)
        {
            return;
        }
        self.submit(edit, local).ok();
    }

    fn send_to_host(&self, message: &Message, local: &mut Local) -> Result<(), Refusal> {
        let host = self.roster.host();
        if !self.has_host(local) {
            return Err(Refusal::Away(
                self.roster.member(host).map(|it| it.name.clone()).unwrap_or_default(),
            ));
        }
        local.links.send(host, message);
        Ok(())
    }

    pub(super) fn ask_for_start(
        &mut self,
        seed: u64,
        started_at: i64,
        local: &mut Local,
    ) -> Result<(), Refusal> {
        if self.roster.controller() != local.me {
            return Err(Refusal::NotOwner);
        } else if let Role::Guest(guest) = &mut self.role
            && !guest.starts.allow(local.links.now())
        {
            return Ok(());
        }
        self.send_to_host(&Message::Begin { after: self.roster.matches(), seed, started_at }, local)
    }

    pub(super) fn resume(
        &mut self,
        edit: Edit,
        replay: Replay,
        local: &mut Local,
    ) -> Result<(), Refusal> {
        if !self.is_host() {
            let mut trial = self.roster.clone();
            trial.apply(
                local.catalogue,
                local.me,
                &Edit::TakeOver { has_mandate: true, nonce: 0 },
            )?;
            trial.apply(local.catalogue, local.me, &edit)?;
            self.take_over(true, local);
        }
        self.submit(edit, local)?;
        if let Role::Host(host) = &mut self.role {
            host.replay = Some(Box::new(replay));
        }
        Ok(())
    }

    /// A message that only a host heeds. While the host changes, a guest may take us for it too long.
    pub(super) fn hear_guest(
        &mut self,
        from: MemberId,
        message: Message,
        matches: &Matches,
        local: &mut Local,
    ) {
        let Role::Host(host) = &mut self.role else { return };
        match message {
            Message::FetchRoster => host.owe_roster(from),
            Message::Mesh(linked, window_frames) => host.hear_mesh(from, linked, window_frames),
            Message::Request(Edit::TakeOver { .. }) => {}
            // We will see that result for ourselves.
            Message::Request(Edit::End(..)) if matches.live().is_some() => {}
            // The guest saw room for it, but someone may have been quicker.
            Message::Request(edit) if builds::check_edit(&self.roster, &edit, local).is_ok() => {
                host.commit(&mut self.roster, from, edit, local).ok();
            }
            _ => {}
        }
    }

    pub(super) fn hear_roster(&mut self, from: MemberId, new: Roster, local: &mut Local) {
        match new.host() {
            host if host != from || new.room() != self.roster.room() => {}
            host if host == self.roster.host() => {
                // The gallery gets no edits, which would say why.
                let is_watcher =
                    new.member(local.me).is_some_and(|it| it.access == Access::WatchOnly);
                for gone in self
                    .roster
                    .members()
                    .iter()
                    .filter(|it| is_watcher && new.member(it.id).is_none())
                {
                    local.notify(Notice::Parted(gone.name.clone(), Farewell::Left));
                }
                self.follow(new, local);
            }
            _ => drop(self.succession.offers.insert(from, new)),
        }
    }

    pub(super) fn hear_edits(
        &mut self,
        from: MemberId,
        (before, edits): (u128, Vec<(MemberId, Edit)>),
        matches: &mut Matches,
        local: &mut Local,
    ) -> Result<(), Closed> {
        self.succession.offers.remove(&from);
        if self.is_host() || from != self.roster.host() {
            return Ok(());
        }
        let (mut roster, mut notices) = (self.roster.clone(), Vec::new());
        let mut apply = |(actor, edit): &(MemberId, Edit)| {
            notices.extend(Notice::of(edit, &roster).map(|notice| (notice, edit.clone())));
            roster.apply(local.catalogue, *actor, edit).is_ok()
        };
        if before != self.roster.hash() || !edits.iter().all(&mut apply) {
            local.links.send(from, &Message::FetchRoster);
            return Ok(());
        }
        roster.member(local.me).ok_or(Closed::Removed(Farewell::Kicked))?;
        for (notice, edit) in notices {
            local.notify(notice);
            if let Edit::Remove(member, farewell) = edit {
                matches.bar(member, &farewell);
            }
        }
        self.follow(roster, local);
        // Whoever kicks the host has its job, and so has whoever it is passed to.
        if self.roster.host() == local.me {
            self.become_host(from, local);
        }
        Ok(())
    }

    fn follow(&mut self, new: Roster, local: &mut Local) {
        let old = std::mem::replace(&mut self.roster, new);
        local.notify_of(&old, &self.roster);
        Guest::link_up(Some(&old), &self.roster, local);
        self.succession.offers.remove(&self.roster.host());
        self.succession.departed.retain(|&id| self.roster.member(id).is_some());
        match &mut self.role {
            Role::Guest(guest) if old.host() == self.roster.host() => guest.forget_requests(),
            role => *role = Role::Guest(Guest::default()),
        }
    }

    fn take_over(&mut self, has_mandate: bool, local: &mut Local) {
        let (old, nonce) = (self.roster.clone(), local.door.nonce() as u64);
        if self
            .roster
            .apply(local.catalogue, local.me, &Edit::TakeOver { has_mandate, nonce })
            .is_err()
        {
            return;
        }
        local.notify_of(&old, &self.roster);
        self.become_host(old.host(), local);
    }

    fn become_host(&mut self, former: MemberId, local: &mut Local) {
        let old = self.roster.clone();
        for member in std::mem::take(&mut self.succession.departed) {
            self.roster
                .apply(local.catalogue, local.me, &Edit::Remove(member, Farewell::Left))
                .ok();
        }
        local.notify_of(&old, &self.roster);
        for member in self.roster.members().iter().filter(|it| it.id != local.me) {
            if let Some(peer) =
                member.peer.filter(|_| member.id != former && !local.links.has(member.id))
            {
                local.links.expect(member.id, peer);
                local.links.call(peer);
            }
        }
        self.role = Role::Host(Host::new(&self.roster));
    }

    pub(super) fn hear_parting(
        &mut self,
        parting: Parting,
        matches: &Matches,
        local: &mut Local,
    ) -> Result<(), Closed> {
        let Parting { member, farewell, we_were_dropped, allegiance } = parting;
        let outranks = |it: Allegiance| {
            it.is_hosting && it.room == self.roster.room() && it.rank > self.roster.rank()
        };
        // The part of a split room that stands has no place for us.
        if we_were_dropped && allegiance.is_some_and(outranks) && matches.live().is_none() {
            return Err(Closed::Removed(farewell));
        }
        match &mut self.role {
            Role::Host(host) => {
                if we_were_dropped {
                    host.search_for(member, &self.roster, &local.links);
                }
                // What a guest holds against the host would read as the host's own verdict.
                let farewell = if we_were_dropped { Farewell::Disconnected } else { farewell };
                host.commit(&mut self.roster, local.me, Edit::Remove(member, farewell), local).ok();
            }
            Role::Guest(_) if member == self.roster.host() && we_were_dropped => {
                return Err(Closed::Removed(farewell));
            }
            Role::Guest(_) if member == self.roster.host() => {
                self.succession.departed.insert(member);
                Notice::of(&Edit::Remove(member, farewell), &self.roster)
                    .into_iter()
                    .for_each(|it| local.notify(it));
            }
            Role::Guest(_)
                if farewell == Farewell::Left && self.roster.member(member).is_some() =>
            {
                self.succession.departed.insert(member);
            }
            Role::Guest(_) => {}
        }
        Ok(())
    }

    pub(super) fn review(
        &mut self,
        matches: &mut Matches,
        ballots: &mut Ballots,
        local: &mut Local,
    ) -> Result<(), Closed> {
        if self.roster.member(local.me).is_none() {
            self.publish(local);
            return Err(Closed::Removed(Farewell::Kicked));
        }
        matches.follow(&self.roster, local);
        self.settle_hosting(matches, local)?;
        self.speak_up(matches, ballots, local);
        // A roster is taken only from somebody who is known to host.
        let is_settled = self.has_host(local) || matches.live().is_some();
        self.succession.announce(&self.roster, self.is_host(), is_settled, &mut local.links);
        let absences =
            matches.live().map(|contest| contest.absences(&local.witnesses, &local.links));
        let has_host = self.has_host(local);
        let searches = match &mut self.role {
            Role::Host(host) => {
                builds::turn_away_others(&self.roster, matches.live(), local);
                host.review(
                    &mut self.roster,
                    matches.live(),
                    absences.as_deref().unwrap_or_default(),
                    local,
                );
                if host.has_published() {
                    matches.feed_spectators(&self.roster, &local.links);
                }
                host.searches(&local.links)
            }
            Role::Guest(guest) => {
                guest.report(&self.roster, &mut local.links);
                matches.watching.ask_for_rest(&self.roster, &mut local.links);
                self.succession.refer_strays(&self.roster, has_host, &mut local.links);
                false
            }
        };
        self.key.share(&self.roster, &mut local.links);
        builds::tell_of_unshared(&self.roster, &mut self.compared, local);
        let (attendance, view) = self.attendance(matches, local);
        attendance.take(&view, absences, local);
        view.drop_strays(&mut local.links);
        attendance.update_presence(&view, searches, local);

        Ok(())
    }

    fn settle_hosting(&mut self, matches: &Matches, local: &mut Local) -> Result<(), Closed> {
        let view = (self.is_host(), self.has_host(local));
        if let Some(better) = self.succession.best_offer(&self.roster, view, matches.live(), local)
        {
            self.follow(better, local);
        }
        if self.is_host() && self.roster.host() != local.me {
            self.publish(local);
            self.role = Role::Guest(Guest::default());
        }
        let record = self.roster.last_match().map(|it| (it.id, it.epoch));
        if let Some(contest) =
            matches.contest.as_ref().filter(|it| Some(it.id()) == record.map(|it| it.0))
        {
            let epoch = contest.pledge().epoch();
            if epoch.host != local.me {
                if contest.is_live() && self.is_host() {
                    self.role = Role::Guest(Guest::default());
                }
            } else if Some(epoch.number) > record.map(|it| it.1) && contest.has_played_in_epoch() {
                if !self.is_host() {
                    self.take_over(true, local);
                }
                self.submit(Edit::Epoch(epoch.number), local).ok();
            }
        }
        let is_orphan = !self.has_host(local) && matches.live().is_none();
        match self.succession.decide(&self.roster, is_orphan, matches, local) {
            Verdict::Wait => {}
            Verdict::TakeOver { has_mandate } => self.take_over(has_mandate, local),
            Verdict::GiveUp(why) => return Err(Closed::HostGone(why)),
        }
        Ok(())
    }

    /// Tells the roster what we know and it does not: a result, our address, our vote.
    fn speak_up(&mut self, matches: &Matches, ballots: &mut Ballots, local: &mut Local) {
        self.report_result(matches, local);
        let own = self.roster.member(local.me);
        if let Some(listener) =
            local.listener.clone().filter(|_| own.is_some_and(|it| it.listener != local.listener))
        {
            self.insist(Edit::Listen(listener), local);
        }
        for edit in ballots.votes(&self.roster, local) {
            self.insist(edit, local);
        }
    }

    fn report_result(&mut self, matches: &Matches, local: &mut Local) {
        let Some(record) = self.roster.last_match().filter(|_| matches.live().is_none()) else {
            return;
        };
        let own = matches.result.filter(|it| it.0 == record.id).map(|it| it.1);
        match (record.end, own) {
            (None | Some(End::Interrupted), Some(end @ End::Played { .. })) => {
                self.insist(Edit::End(record.id, end), local)
            }
            (None, own) if self.is_host() => {
                self.insist(Edit::End(record.id, own.unwrap_or(End::Interrupted)), local)
            }
            _ => {}
        }
    }

    /// Says our last words, and gives the roster as we leave it.
    pub(super) fn leave(
        mut self,
        why: &Closed,
        matches: &Matches,
        ballots: &mut Ballots,
        local: &mut Local,
    ) -> Roster {
        // A match that we walk out of may go on without us.
        if matches.result.is_some_and(|it| matches!(it.1, End::Played { .. })) {
            self.report_result(matches, local);
        }
        let roster = self.roster.clone();
        if *why == Closed::Left
            && let Some(goodbye) = ballots.say_goodbye(&roster, local)
        {
            self.submit(goodbye, local).ok();
        }
        self.publish(local);
        local.is_unsaved = true;
        roster
    }
}
