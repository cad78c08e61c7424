//! Playing one epoch.

use std::time::Duration;

use super::hosting::Hosting;
use super::{Contest, Phase};
use crate::netplay::{
    Advance, Glance, InputSource, MAX_DELAY_FRAMES, MAX_UNSETTLED_FRAMES, MemberId, Offset,
    Outlook, Rollback, RollbackFault, Uplink, Violation, delay_for,
};
use crate::room::Farewell;
use crate::room::epoch::{EpochTag, Sitter};
use crate::room::links::{Links, MISSED_AFTER, Serial};
use crate::room::message::{Ending, Packet};
use crate::sim::{Input, Moment, State};

/// For a member that answers pings but holds the match up.
const STALL_LIMIT: Duration = Duration::from_secs(20);
/// The others give the host this much longer, since its verdict keeps them together.
const HOST_HEAD_START: Duration = Duration::from_secs(10);

/// This peer's part in one epoch.
pub(super) struct Play {
    pub(super) rollback: Rollback,
    pub(super) post: Post,
    outlook: Outlook,
    is_stalled: bool,
    /// The input delay that suits our links, once one has been chosen.
    suited_delay: Option<u8>,
    pub(super) tag: EpochTag,
    /// The link to each other voter of a mesh. Another link may have lost messages, so it takes another epoch.
    pub(super) links: Vec<(MemberId, Option<Serial>)>,
    /// The length of the log as this epoch left it.
    committed: u32,
    pub(super) confirmed: Option<Ending>,
    /// What a hub's host has been told of the end of our log.
    pub(super) reached: Option<Ending>,
    /// Those whom it has been waiting for long enough to show it.
    pub(super) awaited: Vec<MemberId>,
}

pub(super) enum Post {
    /// In a mesh.
    Peer,
    Host(Hosting),
    Guest(Box<Uplink>),
}

impl Post {
    pub(super) fn hosting(&mut self) -> Option<&mut Hosting> {
        if let Self::Host(hosting) = self { Some(hosting) } else { None }
    }
}

impl Play {
    pub(super) fn newest(&self) -> &State {
        self.rollback.newest()
    }

    /// Whether `inputs` give our seats what we gave them in `frame`.
    pub(super) fn vouches_for(&self, frame: u32, inputs: &[Input]) -> bool {
        self.rollback.vouches_for((frame - self.committed) as usize, inputs)
    }
}

impl Contest {
    /// The log is the newest epoch's. A voter's stands at its first frame, unless it takes rows.
    pub(super) fn play_epoch(&mut self, links: &Links) -> Result<(), RollbackFault> {
        let (epoch, window_frames) = (self.pledge.epoch(), self.header().setup.window_frames);
        let is_in_mesh = !self.logs_rows();
        let lineup = match is_in_mesh {
            true => epoch.lineup(self.me, window_frames),
            false => epoch.hub_lineup(self.me, self.seats_of(self.me)),
        };
        let rollback = Rollback::new(&lineup, &self.journal.log)?;
        let post = match lineup.takes_rows {
            true => Post::Guest(Uplink::new(lineup, &mut self.journal.log, self.clock.now).into()),
            false if epoch.host == self.me => Post::Host(self.begin_hosting()),
            false => Post::Peer,
        };
        let mates = self.table_mates().into_iter().filter(|_| is_in_mesh);
        self.play = Some(Play {
            rollback,
            post,
            outlook: Outlook::default(),
            is_stalled: false,
            suited_delay: None,
            tag: self.pledge.reign().tag(),
            links: mates.map(|mate| (mate, links.serial(mate))).collect(),
            committed: self.journal.log.frames(),
            confirmed: None,
            reached: None,
            awaited: Vec::new(),
        });
        self.participants.values_mut().for_each(|participant| participant.owe_hold());
        self.begin_confirming();
        self.journal.log.is_held = self.is_hub() || self.desync_watch.can_outvote();
        (self.phase, self.has_restarted) = (Phase::Playing, false);
        self.clock.moved_at = self.clock.moved_at.max(self.clock.now);
        Ok(())
    }

    pub(in crate::room) fn hear_packet(
        &mut self,
        from: MemberId,
        (tag, packet): (EpochTag, Packet),
        links: &Links,
    ) -> Result<(), Violation> {
        self.clock.set(links.now());
        let is_playing = matches!(self.phase, Phase::Playing);
        match (packet, self.play.as_mut().filter(|play| is_playing && play.tag == tag)) {
            (Packet::Rows(packet), _) => self.hear_rows(from, tag, packet),
            (Packet::Inputs(packet), Some(play)) => play.rollback.receive(from, &packet),
            (Packet::Guest(packet), Some(_)) => self.hear_guest(from, packet),
            (_, None) => Ok(()),
        }
    }

    pub(super) fn play(
        &mut self,
        source: InputSource,
        links: &mut Links,
    ) -> Result<(), RollbackFault> {
        let mut ticks = 0;
        while self.pacer.take_tick(self.clock.now) {
            ticks += 1;
            if self.may_advance() {
                self.advance(source, links)?;
            } else {
                self.rest()?;
                self.pacer.observe(Offset::default());
            }
        }
        if matches!(self.phase, Phase::Playing) {
            if ticks > 0 {
                self.send_inputs(ticks, links);
                self.send_rows(ticks, links);
            }
            self.watch_for_stalling(links);
        }
        Ok(())
    }

    /// For a tick with no new frame.
    pub(super) fn rest(&mut self) -> Result<(), RollbackFault> {
        let Some(Play { rollback, post: Post::Guest(uplink), .. }) = &mut self.play else {
            return Ok(());
        };
        uplink.rest(rollback, &mut self.journal.log, &mut self.cues)
    }

    /// `chosen` is the person's own setting.
    pub(in crate::room) fn choose_delay(&mut self, chosen: Option<u8>, links: &Links) {
        let (Phase::Playing, Some(play)) = (&self.phase, &mut self.play) else { return };
        let game = self.catalogue.find(&self.pledge.start.header.setup.options.game);
        let host = matches!(play.post, Post::Guest(_)).then_some(self.pledge.epoch().host);
        let others = || play.links.iter().map(|&(mate, _)| mate).chain(host);
        let (round_trip, is_alone) =
            (others().filter_map(|it| links.ping(it)).max(), others().count() == 0);
        play.suited_delay = round_trip.map(|it| delay_for(it, play.suited_delay));
        let has_delay = game.is_ok_and(|game| game.delays_input) && !is_alone;
        let frames = chosen.or(play.suited_delay).filter(|_| has_delay).unwrap_or(0);
        self.stats.delay_frames = frames.min(MAX_DELAY_FRAMES);
        play.rollback.set_delay(self.stats.delay_frames);
    }

    /// Brings [`moment`](Self::moment) up to the last tick, for a picture. `peek` gives what a local
    /// seat would do if a frame were played now, and must take nothing.
    pub fn look_ahead(&mut self, peek: InputSource) {
        let (now, people, is_moving) = (self.clock.now, self.seats_of(self.me), self.may_advance());
        let guests = self.hub().map(|hub| hub.held()).unwrap_or_default();
        let peek = &mut |seat, state: &State| {
            guests.get(&seat).copied().unwrap_or_else(|| peek(seat, state))
        };
        let Some(play) = &mut self.play else { return };
        let fraction = if play.is_stalled { 1.0 } else { self.pacer.fraction(now) };
        let glance = Glance { now, fraction: is_moving.then_some(fraction), people };
        play.outlook.update(glance, peek, &play.rollback, &mut self.journal.log, &mut self.cues);
    }

    /// What to draw.
    pub fn moment(&self) -> Moment<'_> {
        match &self.play {
            Some(play) if !self.journal.log.state().has_ended() => {
                play.outlook.moment(play.newest(), self.journal.log.state())
            }
            _ => Moment::at(self.journal.log.state()),
        }
    }

    fn send_inputs(&mut self, ticks: u8, links: &mut Links) {
        let Some(play) = &mut self.play else { return };
        for (member, mut packet) in play.rollback.packets(ticks) {
            packet.finds_slow = self.stalls.is_slow(member, self.clock.now);
            links.send_datagram(member, Some((play.tag, Packet::Inputs(packet))));
        }
        if let Post::Guest(uplink) = &mut play.post
            && let Some(packet) = uplink.packet(&self.journal.log, ticks, self.clock.now)
        {
            links.send_datagram(self.pledge.epoch().host, Some((play.tag, Packet::Guest(packet))));
        }
    }

    fn may_advance(&self) -> bool {
        let unsettled = self.journal.log.frames() - self.journal.log.settled().frame();
        matches!(self.phase, Phase::Playing)
            && (unsettled < MAX_UNSETTLED_FRAMES || self.takes_rows(self.me))
            && !self.is_disqualified()
            && !self.journal.log.state().has_ended()
            && self.desync_watch.reached_difference(&self.journal.log).is_none()
            && !self.pauses.holds_play(self.clock.now)
    }

    fn advance(&mut self, source: InputSource, links: &Links) -> Result<(), RollbackFault> {
        let guests = self.close_frame();
        let Some(play) = &mut self.play else { return Ok(()) };
        let (resigning, epoch, now) = (self.resigning, self.pledge.epoch(), self.clock.now);
        let mut source = |seat: u8, state: &State| match epoch.seats[usize::from(seat)] {
            _ if resigning.contains(seat) => Input::DEPARTED,
            Sitter::Away { gives_up_at, .. } if state.frame() >= gives_up_at => Input::DEPARTED,
            _ => guests.get(&seat).copied().unwrap_or_else(|| source(seat, state)),
        };
        let (log, cues) = (&mut self.journal.log, &mut self.cues);
        let (began_at, before) = (self.pledge.reign_began_at(), log.frames());
        let (advance, offset) = match &mut play.post {
            Post::Guest(uplink) => {
                let time = (now, links.ping(epoch.host).unwrap_or_default());
                (
                    uplink.advance(&mut play.rollback, &mut source, (log, cues), time)?,
                    uplink.offset(now),
                )
            }
            _ => (play.rollback.advance(&mut source, log, cues)?, play.rollback.offset()),
        };
        let Advance { stalled, rollback_frames, late_frames } = advance;
        play.committed = self.journal.log.frames();
        if began_at > 0 && (before..play.committed).contains(&began_at) {
            tracing::debug!(epoch = epoch.number, "play goes on");
        }
        self.pacer.observe(offset);
        self.stats.late_frames += late_frames;
        play.is_stalled = stalled;
        if stalled {
            play.rollback.awaited_peers().for_each(|peer| self.stalls.charge(peer, self.clock.now));
            self.stats.stalled_ticks += 1;
        } else {
            self.clock.note_move();
        }
        if rollback_frames > 0 {
            self.stats.rollbacks += 1;
            self.stats.rolled_back_frames += u64::from(rollback_frames);
            self.stats.max_rollback = self.stats.max_rollback.max(rollback_frames);
            self.stats.last_rollback = rollback_frames;
        }
        Ok(())
    }

    fn watch_for_stalling(&mut self, links: &mut Links) {
        let Some(play) = &mut self.play else { return };
        if self.pauses.holds_play(self.clock.now) {
            self.clock.note_move();
        }
        let mates = || play.links.iter().map(|&(member, _)| member);
        play.awaited = mates().filter(|&mate| links.silence(mate) >= MISSED_AFTER).collect();
        let is_guest = matches!(play.post, Post::Guest(_));
        if is_guest && self.clock.now >= self.clock.served_at + MISSED_AFTER {
            play.awaited.push(self.pledge.epoch().host);
        }
        let waited = self.clock.still_for();
        if waited < MISSED_AFTER {
            return;
        }
        let holding_up = match self.journal.log.state().has_ended() {
            true => mates().filter(|mate| self.participants[mate].confirmed.is_none()).collect(),
            false => Vec::from_iter(play.rollback.slowest_peer()),
        };
        let host = self.pledge.epoch().host;
        if waited >= STALL_LIMIT + if self.me == host { Duration::ZERO } else { HOST_HEAD_START } {
            for &member in &holding_up {
                // A host that has slept may start a match with somebody who has gone on without it.
                if links.follows(member, host) {
                    links.part(member, Farewell::Stalling);
                } else {
                    links.drop(member);
                }
            }
        }
        if play.awaited.is_empty() {
            play.awaited = holding_up;
        }
        // The wait may end in a crash, and the replay should have all that was played.
        self.journal.log.flush();
    }
}
