//! Hands what the network brings to the part of the room that it concerns.

use std::time::Duration;

use super::door::Knock;
use super::links::SILENCE_LIMIT;
use super::message::{Datagram, Introduction, MatchMessage, Message};
use super::{Closed, Farewell, Notice, Room, RoomState, Roster, Wish};
use crate::netplay::{Binding, Channel, MemberId, PeerId, Testimony, Violation, Witness};

/// For a host that has restarted, and whose first link may be to a newcomer.
const REOPEN_AFTER: Duration = Duration::from_secs(4);

/// The room's own meeting place, or the host's second one for those with a watch link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    Main,
    Gallery,
}

impl Room {
    pub fn linked(&mut self, now: Duration, peer: PeerId, binding: Binding, entrance: Entrance) {
        self.unlinked(now, peer);
        let local = &mut self.local;
        match &mut self.state {
            RoomState::Closed { .. } => return,
            RoomState::Joining { deadline, saved } => {
                let has_hosted = saved.as_ref().is_some_and(|it| it.host() == local.me);
                deadline.get_or_insert(now + if has_hosted { REOPEN_AFTER } else { SILENCE_LIMIT });
            }
            RoomState::Member(_) => {}
        }
        local.door.greet(peer, binding, local.catalogue.fingerprints(), &mut local.links);
        local.links.gallery.extend((entrance == Entrance::Gallery).then_some(peer));
    }

    pub fn unlinked(&mut self, now: Duration, peer: PeerId) {
        self.local.links.set_time(now);
        self.local.door.forget(peer);
        self.local.links.lose(peer);
        self.local.links.gallery.remove(&peer);
    }

    pub fn entrance_of(&self, peer: PeerId) -> Entrance {
        if self.local.links.gallery.contains(&peer) { Entrance::Gallery } else { Entrance::Main }
    }

    /// When this peer no longer hosts.
    pub fn empty_gallery(&mut self, now: Duration) {
        self.local.links.gallery.clone().into_iter().for_each(|peer| self.unlinked(now, peer));
    }

    pub fn testified(&mut self, now: Duration, witness: Witness, testimony: Testimony) {
        self.local.witnesses.hear(now, witness, testimony);
    }

    /// Somebody has spoken at a meeting place. `note` is from a beacon.
    pub fn heard(&mut self, now: Duration, peer: PeerId, note: Option<&[u8]>, entrance: Entrance) {
        self.local.links.set_time(now);
        let Ok(inside) = self.state.inside_mut() else { return };
        let (attendance, view) = inside.attendance(&self.matches, &self.local);
        if attendance.hear(&view, (peer, note), entrance, &mut self.local.links) {
            self.local.links.gallery.extend((entrance == Entrance::Gallery).then_some(peer));
            self.local.links.call(peer);
        }
    }

    pub fn receive(&mut self, now: Duration, from: PeerId, channel: Channel, bytes: &[u8]) {
        self.local.links.set_time(now);
        let Some(member) = self.local.links.member_at(from) else {
            if channel == Channel::Reliable && self.local.door.holds(from) {
                self.answer_door(from, bytes);
            }
            return;
        };
        let is_watcher = self.entrance_of(from) == Entrance::Gallery;
        let admitted = self.local.links.admit(member, channel, bytes.len());
        let handled = admitted.and_then(|admitted| match channel {
            _ if !admitted => Ok(()),
            Channel::Reliable => match Message::decode(bytes)? {
                message if is_watcher && !message.is_for_watching() => Ok(()),
                message => self.handle(member, message),
            },
            Channel::Unreliable => self.handle_datagram(member, Datagram::decode(bytes)?),
        });
        handled.unwrap_or_else(|violation| self.local.links.strike(member, violation));
        self.settle_partings();
    }

    fn answer_door(&mut self, from: PeerId, bytes: &[u8]) {
        let (local, roster) = (&mut self.local, self.state.inside().map(|it| &it.roster));
        let (mut arrival, room) = (local.arrival.clone(), roster.map(Roster::room));
        if let Some(roster) = roster {
            let plays = roster.is_waiting(local.me) || roster.seat_of(local.me).is_some();
            arrival.wish = if plays { Wish::Play { ready: false } } else { Wish::Watch };
        }
        let alias = local.links.gallery.contains(&from).then(|| local.identity.alias());
        let identity = alias.as_ref().unwrap_or(&local.identity);
        let ours = Introduction { credential: identity.credential, run: local.run, room, arrival };
        match local.door.hear(from, Message::decode(bytes), (identity, ours), &mut local.links) {
            Knock::Entered(entrant) => {
                let member = local.links.open(from, *entrant);
                self.state
                    .inside_mut()
                    .into_iter()
                    .for_each(|it| _ = it.succession.departed.remove(&member));
                self.review_at = Duration::ZERO;
            }
            Knock::Waiting | Knock::Refused(Farewell::Left | Farewell::Silent) => {}
            Knock::Refused(farewell) => match self.state.inside() {
                None => self.close(Closed::Removed(farewell)),
                Some(inside) if inside.is_host() => local.notify(Notice::TurnedAway(farewell)),
                Some(_) => {}
            },
        }
    }

    fn handle_datagram(&mut self, from: MemberId, datagram: Datagram) -> Result<(), Violation> {
        self.local.links.hear_clock(from, &datagram);
        match (self.matches.live_mut(), datagram.inputs) {
            (Some(contest), Some(packet)) => contest.hear_packet(from, packet, &self.local.links),
            _ => Ok(()),
        }
    }

    fn handle(&mut self, from: MemberId, message: Message) -> Result<(), Violation> {
        if !matches!(message, Message::Match(_, MatchMessage::During(..) | MatchMessage::Rows(..)))
        {
            // Its fields may hold chat, keys and codes.
            tracing::trace!(
                ?from,
                "{}",
                format!("{message:?}").split(['(', ' ']).next().unwrap_or_default()
            );
            self.review_at = Duration::ZERO;
        }
        let (local, matches) = (&mut self.local, &mut self.matches);
        match (message, self.state.inside_mut().ok()) {
            (Message::Hello { .. } | Message::Proof(..), _) => return Err(Violation::NotAllowed),
            (Message::Goodbye(farewell), _) => local.links.hear_goodbye(from, farewell),
            (Message::Allegiance(theirs), _) => {
                local.links.get_mut(from).into_iter().for_each(|it| it.allegiance = Some(theirs))
            }
            (Message::Update(person), _) => local
                .links
                .get_mut(from)
                .into_iter()
                .for_each(|it| it.introduction.arrival.person = person.clone()),
            (Message::HostIsAt(peer), _) => local.door.follow_referral(peer, &mut local.links),
            (Message::Start(start), inside) => {
                matches.hear_start(from, start, inside.map(|it| &it.roster), local)?
            }
            (Message::Match(id, message), inside) => {
                matches.hear(from, id, message, inside.map(|it| &it.roster), local)?
            }
            (Message::Roster(roster), _)
                if !roster.is_valid(local.catalogue) || roster.member(local.me).is_none() =>
            {
                return Err(Violation::OutOfRange);
            }
            // Any member may tell somebody who has restarted where things stand.
            (Message::Roster(roster), None) => self.enter(*roster),
            // The host may greet a guest before its first roster has gone out.
            (_, None) => {}
            (Message::Roster(roster), Some(inside)) => inside.hear_roster(from, *roster, local),
            (Message::Edits(before, edits), Some(inside)) => {
                let heard = inside.hear_edits(from, (before, edits), matches, local);
                heard.unwrap_or_else(|why| self.close(why));
            }
            (Message::Chat(line, reached), Some(inside)) => {
                self.chat.hear(from, (line, reached), &inside.roster, matches.live_mut(), local)?
            }
            (Message::ChatHistory(lines), Some(inside)) => {
                self.chat.hear_history(from, lines, &inside.roster, local)?
            }
            (Message::BroadcastKey(key), Some(inside)) => inside.key.hear(key, &inside.roster),
            (Message::Begin { after, seed, started_at }, Some(inside)) => {
                if inside.is_host()
                    && (from, after) == (inside.roster.controller(), inside.roster.matches())
                {
                    self.start(self.local.links.now(), seed, started_at).ok();
                }
            }
            (message, Some(inside)) => inside.hear_guest(from, message, matches, local),
        }
        Ok(())
    }
}
