//! Hands each message and datagram to the part of the room that it concerns.

use super::*;

impl Room {
    pub(crate) fn receive(&mut self, now: Duration, from: PeerId, channel: Channel, bytes: &[u8]) {
        self.links.set_time(now);
        let Some(member) = self.links.member_at(from) else {
            if channel == Channel::Reliable && self.door.holds(from) {
                self.answer_door(from, bytes);
            }
            return;
        };
        let handled =
            self.links.admit(member, channel, bytes.len()).and_then(|admitted| match channel {
                _ if !admitted => Ok(()),
                Channel::Reliable => match Message::decode(bytes)? {
                    message if self.is_in_gallery(from) && !message.is_for_watching() => Ok(()),
                    message => self.handle(member, message),
                },
                Channel::Unreliable => self.handle_datagram(member, &Datagram::decode(bytes)?),
            });
        if let Err(nonsense) = handled {
            self.links.strike(member, nonsense);
        }
        self.settle();
    }

    fn answer_door(&mut self, from: PeerId, bytes: &[u8]) {
        let mut arrival = self.arrival.clone();
        if let Some(roster) = &self.roster {
            let plays = roster.is_waiting(self.me) || roster.seat_of(self.me).is_some();
            arrival.wish = if plays { Wish::Play { ready: false } } else { Wish::Watch };
        }
        let room = self.roster.as_ref().map(|roster| roster.room);
        let ours =
            Introduction { credential: self.identity.credential, run: self.run, room, arrival };
        match self.door.hear(from, Message::decode(bytes), (&self.identity, ours), &mut self.links)
        {
            Knock::Waiting => {}
            Knock::Entered(theirs, games, handshake) => {
                let member = self.links.open(from, *theirs, games, handshake);
                self.succession.departed.remove(&member);
                self.review_at = Duration::ZERO;
            }
            Knock::Refused(Farewell::Left | Farewell::Silent) => {}
            Knock::Refused(farewell) if self.roster.is_none() => {
                self.close(Closed::Removed(farewell))
            }
            Knock::Refused(farewell) if self.is_host() => {
                self.links.tell(RoomEvent::Notice(Notice::TurnedAway(farewell)))
            }
            Knock::Refused(_) => {}
        }
    }

    fn handle_datagram(&mut self, from: MemberId, datagram: &Datagram) -> Result<(), Nonsense> {
        self.links.hear_clock(from, datagram);
        match (&mut self.contest, &datagram.inputs) {
            (Some(contest), Some((epoch, packet))) => contest.hear_inputs(from, *epoch, packet),
            _ => Ok(()),
        }
    }

    fn handle(&mut self, from: MemberId, message: Message) -> Result<(), Nonsense> {
        if !matches!(message, Message::Match(_, message::MatchMessage::During(..))) {
            tracing::trace!(?from, "{:.300}", format!("{message:?}"));
            self.review_at = Duration::ZERO;
        }
        match message {
            Message::Hello { .. } | Message::Proof(..) => return Err(Nonsense::NotAllowed),
            Message::Goodbye(farewell) => self.links.hear_goodbye(from, farewell),
            Message::Allegiance(theirs) => {
                self.links.get_mut(from).into_iter().for_each(|link| link.allegiance = Some(theirs))
            }
            Message::Roster(roster) => self.hear_roster(from, *roster)?,
            Message::HostIsAt(peer) => {
                if self.links.member_at(peer).is_none() && self.referrals.allow(self.links.now()) {
                    self.links.call(peer);
                }
            }
            Message::Chat(_) | Message::RelayedChat { .. } => self.handle_chat(from, message)?,
            Message::BroadcastKey(key) => self.hear_key(key),
            Message::Start(start) => self.hear_start(from, start)?,
            Message::Match(id, message) => self.hear_of_match(from, id, message)?,
            Message::Parted(member, farewell) => self.hear_parting(from, member, farewell),
            Message::Update(person) => {
                if let Some(roster) = self.roster.as_mut().filter(|_| self.host.is_some()) {
                    roster.rename(from, &person.name);
                }
                if let Some(link) = self.links.get_mut(from) {
                    link.introduction.arrival.person = person;
                }
            }
            // While the host changes, a guest may take us for it a moment too long.
            message => {
                if let (Some(host), Some(roster)) = (&mut self.host, &mut self.roster) {
                    host.handle(from, message, roster)?;
                }
            }
        }
        Ok(())
    }

    fn hear_parting(&mut self, from: MemberId, id: MemberId, farewell: Farewell) {
        let roster = self
            .roster
            .as_ref()
            .filter(|roster| roster.host == from && id != from && id != self.me);
        let Some(member) = roster.and_then(|roster| roster.member(id)) else { return };
        if let Some(contest) = self.contest.as_mut().filter(|_| farewell.is_for_misconduct()) {
            contest.bar(id);
        }
        self.links.tell(RoomEvent::Notice(Notice::Parted(member.name.clone(), farewell)));
    }
}
