//! The links to members: who answers, how far away, and whether they behave. All output passes through here.

use std::cell::LazyCell;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::door::Entrant;
use super::epoch::EpochTag;
use super::message::{Allegiance, Datagram, Introduction, Message, Packet, encode};
use super::{Farewell, Output, RoomEvent};
use crate::catalogue::Fingerprint;
use crate::limiter::Limiter;
use crate::netplay::{Binding, Channel, LONGEST_GAP, MemberId, PeerId, Violation, window_for};

/// Somebody who has answered no ping for this long is away.
pub(super) const AWAY_AFTER: Duration = Duration::from_secs(3);
/// From then on the room looks for them at the meeting place.
pub(super) const MISSED_AFTER: Duration = Duration::from_secs(1);
/// For those whose place is not kept: spectators, and peers that are not in the room.
pub(super) const SILENCE_LIMIT: Duration = Duration::from_secs(15);
/// Between two ticks, this long means that the process stood still.
pub(super) const FREEZE: Duration = Duration::from_millis(1500);
/// How long a first call may take before its peer counts as silent.
const CALL_TIME: Duration = Duration::from_secs(7);
const PING_INTERVAL: Duration = Duration::from_millis(400);
/// On an idle link of a hub's guest. Its silence counts from that much later, to allow for one loss.
pub const IDLE_PING_INTERVAL: Duration = Duration::from_millis(800);
/// While an answer is overdue, so that heavy loss is not taken for silence.
const URGENT_PING_INTERVAL: Duration = Duration::from_millis(100);
const ANSWER_OVERDUE: Duration = Duration::from_millis(600);
/// An answer that was held up for longer says nothing of the present.
const MAX_ROUND_TRIP_MILLIS: i16 = 10_000;

/// The bursts cover what piles up in a long blackout.
const MESSAGES: Limiter = Limiter::new(1000, Duration::from_millis(10));
const DATAGRAMS: Limiter = Limiter::new(1200, Duration::from_millis(4));
const CHAT_LINES: Limiter = Limiter::new(30, Duration::from_millis(500));
const STRIKES: Limiter = Limiter::new(10, Duration::from_secs(10));

/// Tells a link from an earlier one to the same member, on which messages may have been lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Serial(u64);

pub(super) struct Link {
    pub(super) peer: PeerId,
    pub(super) binding: Binding,
    pub(super) serial: Serial,
    pub(super) opened_at: Duration,
    pub(super) introduction: Introduction,
    pub(super) games: Vec<Fingerprint>,
    /// The room that they are in. They say so first thing, unless they are in none.
    pub(super) allegiance: Option<Allegiance>,
    next_ping: Duration,
    /// Until then, pings and answers wait to ride with inputs.
    next_inputs_by: Duration,
    /// Their clock, and ours when we heard it.
    owed_pong: Option<(u16, Duration)>,
    round_trip: Option<Duration>,
    messages: Limiter,
    datagrams: Limiter,
    chat_lines: Limiter,
    strikes: Limiter,
}

/// The last signs of a member, which outlast its link.
#[derive(Clone, Copy)]
struct Trace {
    peer: PeerId,
    /// Only an answer shows that the link works both ways.
    answered_at: Duration,
    heard_at: Duration,
}

/// A link that one end has closed for a reason.
pub(super) struct Parting {
    pub(super) member: MemberId,
    pub(super) farewell: Farewell,
    /// The other end closed it, and `farewell` is what it holds against us.
    pub(super) we_were_dropped: bool,
    /// What it last said of its room, if it closed the link.
    pub(super) allegiance: Option<Allegiance>,
}

#[derive(Default)]
pub(super) struct Links {
    /// The peers that are linked, or being called, under the code of the watch link.
    pub(super) gallery: std::collections::BTreeSet<PeerId>,
    /// We play as a hub's guest, whose idle links would cost more than its inputs. So they carry
    /// fewer pings, and an answer waits for our next.
    pub(super) is_thrifty: bool,
    now: Duration,
    slept: Duration,
    open: BTreeMap<MemberId, Link>,
    serials: u64,
    traces: BTreeMap<MemberId, Trace>,
    partings: VecDeque<Parting>,
    outputs: VecDeque<Output>,
}

impl Links {
    pub(super) fn now(&self) -> Duration {
        self.now
    }

    pub(super) fn set_time(&mut self, now: Duration) {
        let gap = now.saturating_sub(self.now);
        self.slept += if gap >= FREEZE { gap } else { Duration::ZERO };
        self.now += gap;
    }

    /// The time for which this process has been running. Its own sleep counts towards nobody's wait.
    pub(super) fn awake(&self) -> Duration {
        self.now - self.slept
    }

    pub(super) fn call(&mut self, peer: PeerId) {
        self.outputs.push_back(Output::Link(peer));
    }

    /// A link to `member` is on its way, from one end or the other.
    pub(super) fn expect(&mut self, member: MemberId, peer: PeerId) {
        let trace = Trace { peer, answered_at: self.now + CALL_TIME, heard_at: self.now };
        self.traces.entry(member).or_insert(trace);
    }

    /// Takes the place of any older link to that member.
    pub(super) fn open(&mut self, peer: PeerId, entrant: Entrant) -> MemberId {
        let Entrant { introduction, games, binding, handshake } = entrant;
        let member = introduction.credential.id();
        if self.get(member).is_some_and(|old| old.introduction.run != introduction.run) {
            self.send(member, &Message::Goodbye(Farewell::Replaced));
        }
        self.drop(member);
        self.serials += 1;
        let link = Link {
            peer,
            binding,
            serial: Serial(self.serials),
            opened_at: self.now,
            introduction,
            games,
            allegiance: None,
            next_ping: self.now,
            next_inputs_by: self.now,
            owed_pong: None,
            round_trip: None,
            messages: MESSAGES,
            datagrams: DATAGRAMS,
            chat_lines: CHAT_LINES,
            strikes: STRIKES,
        };
        self.open.insert(member, link);
        let answered_at = self.now + handshake.min(CALL_TIME);
        self.traces.insert(member, Trace { peer, answered_at, heard_at: self.now });
        member
    }

    pub(super) fn get(&self, member: MemberId) -> Option<&Link> {
        self.open.get(&member)
    }

    pub(super) fn get_mut(&mut self, member: MemberId) -> Option<&mut Link> {
        self.open.get_mut(&member)
    }

    pub(super) fn has(&self, member: MemberId) -> bool {
        self.open.contains_key(&member)
    }

    pub(super) fn serial(&self, member: MemberId) -> Option<Serial> {
        self.get(member).map(|link| link.serial)
    }

    /// In the order in which their links opened.
    pub(super) fn members(&self) -> Vec<MemberId> {
        let mut members: Vec<_> = self.open.keys().copied().collect();
        members.sort_by_key(|member| self.open[member].serial.0);
        members
    }

    /// Those whose links are not in `told`, which then has just the open ones.
    pub(super) fn untold(&self, told: &mut Vec<Serial>, members: Vec<MemberId>) -> Vec<MemberId> {
        let linked = members.into_iter().filter_map(|id| Some((id, self.serial(id)?)));
        let (members, serials): (Vec<_>, Vec<_>) = linked.unzip();
        let before = std::mem::replace(told, serials);
        members.into_iter().zip(told).filter(|it| !before.contains(it.1)).map(|it| it.0).collect()
    }

    /// Whether a member goes by the roster of `host`.
    pub(super) fn follows(&self, member: MemberId, host: MemberId) -> bool {
        self.get(member).and_then(|link| link.allegiance).is_some_and(|it| it.rank.host == host)
    }

    pub(super) fn member_at(&self, peer: PeerId) -> Option<MemberId> {
        self.open.iter().find(|(_, link)| link.peer == peer).map(|(&member, _)| member)
    }

    /// Where a member is or, if its link has closed, was.
    pub(super) fn peer_of(&self, member: MemberId) -> Option<PeerId> {
        self.traces.get(&member).map(|trace| trace.peer)
    }

    /// How long a member has answered no ping; for ever, if we never expected it to.
    pub(super) fn silence(&self, member: MemberId) -> Duration {
        self.traces.get(&member).map_or(Duration::MAX, |it| self.now.saturating_sub(it.answered_at))
    }

    /// When a member last gave any sign, here or at the meeting place.
    pub(super) fn heard_at(&self, member: MemberId) -> Option<Duration> {
        self.traces.get(&member).map(|trace| trace.heard_at)
    }

    pub(super) fn note_sign(&mut self, peer: PeerId, member: Option<MemberId>) {
        let signed =
            self.traces.iter_mut().filter(|(id, it)| it.peer == peer || Some(**id) == member);
        signed.for_each(|(_, trace)| trace.heard_at = self.now);
    }

    pub(super) fn forget_traces(&mut self, is_kept: impl Fn(MemberId) -> bool) {
        self.traces.retain(|member, _| self.open.contains_key(member) || is_kept(*member));
    }

    pub(super) fn answers(&self, member: MemberId) -> bool {
        self.has(member) && self.silence(member) < AWAY_AFTER
    }

    pub(super) fn ping(&self, member: MemberId) -> Option<Duration> {
        self.get(member)?.round_trip
    }

    /// The rollback window that the slowest link to `members` needs.
    pub(super) fn window_for(&self, members: impl IntoIterator<Item = MemberId>) -> u8 {
        window_for(members.into_iter().filter_map(|it| self.ping(it)).max().unwrap_or_default())
    }

    /// Whether to read what has arrived. A datagram too many is dropped like a lost one.
    pub(super) fn admit(
        &mut self,
        from: MemberId,
        channel: Channel,
        length: usize,
    ) -> Result<bool, Violation> {
        let Some(link) = self.open.get_mut(&from) else { return Ok(false) };
        self.traces.entry(from).and_modify(|trace| trace.heard_at = self.now);
        match channel {
            _ if length > channel.max_bytes() => Err(Violation::TooLarge),
            Channel::Unreliable => Ok(link.datagrams.allow(self.now)),
            Channel::Reliable => {
                link.messages.allow(self.now).then_some(true).ok_or(Violation::TooFast)
            }
        }
    }

    pub(super) fn admit_chat(&mut self, from: MemberId) -> Result<(), Violation> {
        let allowed = self.open.get_mut(&from).is_some_and(|link| link.chat_lines.allow(self.now));
        allowed.then_some(()).ok_or(Violation::TooFast)
    }

    /// A forgery is no accident, so it gets no second try.
    pub(super) fn strike(&mut self, member: MemberId, violation: Violation) {
        let is_forged = matches!(
            violation,
            Violation::ForgedLog | Violation::ForgedEpoch | Violation::WrongKey
        );
        if self.open.get_mut(&member).is_some_and(|link| is_forged || !link.strikes.allow(self.now))
        {
            self.part(member, Farewell::Violation(violation));
        }
    }

    /// Resets a link's limits, and says whether it is open.
    #[cfg(test)]
    pub(super) fn pardon(&mut self, peer: PeerId) -> bool {
        let reset = |link: &mut Link| {
            (link.messages, link.datagrams, link.strikes) = (MESSAGES, DATAGRAMS, STRIKES)
        };
        self.open.values_mut().find(|link| link.peer == peer).map(reset).is_some()
    }

    /// Closes the link, if it is open, and tells the member why.
    pub(super) fn part(&mut self, member: MemberId, farewell: Farewell) {
        tracing::debug!(?member, %farewell, "parting");
        self.send(member, &Message::Goodbye(farewell.clone()));
        self.drop(member);
        self.partings.push_back(Parting {
            member,
            farewell,
            we_were_dropped: false,
            allegiance: None,
        });
    }

    pub(super) fn hear_goodbye(&mut self, member: MemberId, farewell: Farewell) {
        let allegiance = self.get(member).and_then(|link| link.allegiance);
        self.drop(member);
        let we_were_dropped = farewell != Farewell::Left;
        self.partings.push_back(Parting { member, farewell, we_were_dropped, allegiance });
    }

    /// Closes a link without a word. Its member may come back.
    pub(super) fn drop(&mut self, member: MemberId) {
        self.outputs.extend(self.open.remove(&member).map(|link| Output::Unlink(link.peer)));
    }

    /// The network has closed it, and may already have a new link to that peer.
    pub(super) fn lose(&mut self, peer: PeerId) {
        self.open.retain(|_, link| link.peer != peer);
        let is_for_it = |output: &Output| matches!(*output, Output::Send { to, .. } | Output::Unlink(to) if to == peer);
        self.outputs.retain(|output| !is_for_it(output));
    }

    /// Closes a link whose peer has not become a member.
    pub(super) fn turn_away(&mut self, peer: PeerId, farewell: Farewell) {
        self.send_to_peer(peer, &Message::Goodbye(farewell));
        self.outputs.push_back(Output::Unlink(peer));
    }

    pub(super) fn close_all(&mut self) {
        self.members().into_iter().for_each(|member| self.part(member, Farewell::Left));
        self.partings.clear();
    }

    pub(super) fn next_parting(&mut self) -> Option<Parting> {
        self.partings.pop_front()
    }

    pub(super) fn send_to_peer(&mut self, to: PeerId, message: &Message) {
        self.outputs.push_back(Output::Send {
            to,
            channel: Channel::Reliable,
            bytes: encode(message),
        });
    }

    pub(super) fn send(&mut self, to: MemberId, message: &Message) {
        self.send_to_all([to], message);
    }

    pub(super) fn send_to_all(
        &mut self,
        members: impl IntoIterator<Item = MemberId>,
        message: &Message,
    ) {
        let (whole, shown) = (encode(message), LazyCell::new(|| message.encode_for_gallery()));
        for to in members.into_iter().filter_map(|member| Some(self.open.get(&member)?.peer)) {
            let bytes = if self.gallery.contains(&to) { shown.as_ref() } else { Some(&whole) };
            let send = |bytes| Output::Send { to, channel: Channel::Reliable, bytes };
            self.outputs.extend(bytes.cloned().map(send));
        }
    }

    /// Pings ride along with the inputs, so that a tick costs one datagram.
    pub(super) fn send_datagram(&mut self, to: MemberId, inputs: Option<(EpochTag, Packet)>) {
        let silence = self.silence(to);
        let Some(link) = self.open.get_mut(&to) else { return };
        let pong = link
            .owed_pong
            .take()
            .map(|(ping, heard_at)| ping.wrapping_add(wrapping_millis(self.now - heard_at)));
        // A match does not start without a first answer.
        let is_urgent =
            link.round_trip.is_none() || (ANSWER_OVERDUE..AWAY_AFTER).contains(&silence);
        let ping = (self.now >= link.next_ping || is_urgent && inputs.is_some()).then(|| {
            link.next_ping = self.now
                + match inputs {
                    _ if is_urgent => URGENT_PING_INTERVAL,
                    None if self.is_thrifty => IDLE_PING_INTERVAL,
                    _ => PING_INTERVAL,
                };
            wrapping_millis(self.now)
        });
        if inputs.is_some() {
            link.next_inputs_by = self.now + LONGEST_GAP;
        }
        let datagram = Datagram { ping, pong, inputs };
        if datagram != Datagram::default() {
            let (to, bytes) = (link.peer, encode(&datagram));
            self.outputs.push_back(Output::Send { to, channel: Channel::Unreliable, bytes });
        }
    }

    /// Messages wait to ride with a datagram, so once no more inputs follow, a ping goes at once.
    pub(super) fn end_inputs(&mut self) {
        for link in self.open.values_mut().filter(|link| link.next_inputs_by > self.now) {
            (link.next_inputs_by, link.next_ping) = (self.now, self.now);
        }
    }

    /// Sends the pings and answers that have no input packet to wait for.
    pub(super) fn send_heartbeats(&mut self) {
        let overdue = |link: &Link| {
            let owes_pong = link.owed_pong.is_some() && !self.is_thrifty;
            self.now >= link.next_inputs_by && (owes_pong || self.now >= link.next_ping)
        };
        let members: Vec<_> =
            self.open.iter().filter(|(_, link)| overdue(link)).map(|(&member, _)| member).collect();
        members.into_iter().for_each(|member| self.send_datagram(member, None));
    }

    pub(super) fn hear_clock(&mut self, from: MemberId, datagram: &Datagram) {
        let was_away = self.silence(from) >= AWAY_AFTER;
        let Some(link) = self.open.get_mut(&from) else { return };
        // Whoever asks twice is in a hurry.
        let is_pressed = was_away || self.is_thrifty && link.owed_pong.is_some();
        link.owed_pong = datagram.ping.map(|ping| (ping, self.now)).or(link.owed_pong);
        if is_pressed && datagram.ping.is_some() {
            link.next_ping = link.next_ping.min(self.now);
        }
        let Some(pong) = datagram.pong else { return };
        // Rounding, or a clock that runs fast, can put an answer just ahead of us.
        let millis = wrapping_millis(self.now).wrapping_sub(pong).cast_signed();
        if millis.unsigned_abs() <= MAX_ROUND_TRIP_MILLIS.unsigned_abs() {
            let sample = Duration::from_millis(millis.max(0).unsigned_abs().into());
            link.round_trip = Some(link.round_trip.map_or(sample, |mean| (mean * 3 + sample) / 4));
            let is_idle = self.is_thrifty && self.now >= link.next_inputs_by;
            let counts_from = self.now + if is_idle { IDLE_PING_INTERVAL } else { Duration::ZERO };
            self.traces.entry(from).and_modify(|trace| trace.answered_at = counts_from);
        }
    }

    pub(super) fn tell(&mut self, event: RoomEvent) {
        self.outputs.push_back(Output::Event(event));
    }

    pub(super) fn ask_network(&mut self, output: Output) {
        self.outputs.push_back(output);
    }

    pub(super) fn next_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }
}

fn wrapping_millis(time: Duration) -> u16 {
    time.as_millis() as u16
}
