//! The host's end of a hub. It gives its guests' seats whatever has come in time, and sends every
//! guest the rows of its log.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::confirmed_log::KEPT_FRAMES;
use super::rows::{self, Run};
use super::uplink::{GuestPacket, MOST_COPIES};
use super::{Channel, ConfirmedLog, MAX_SPREAD_FRAMES, MemberId, TICK, Violation};
use crate::sim::{AxesSet, Button, FRAMES_PER_SECOND, Input, SeatSet};

/// A late seat keeps its held buttons for this long. It covers two lost packets.
const HOLD_FRAMES: u32 = 20;
/// An older press is dropped, so that a thawed player does not bury themselves.
pub(super) const STALE_FRAMES: u32 = FRAMES_PER_SECOND / 2;
const SILENT_FRAMES: u32 = 3 * FRAMES_PER_SECOND;
/// Rows go 30 times a second.
pub(super) const GAP_TICKS: u8 = 2;
/// With the rest of the packet, they fit a datagram and a reliable message.
const DATAGRAM_BYTES: usize = 1024;
const MESSAGE_BYTES: usize = 24 * 1024;
/// Before a gap is filled again.
const DATAGRAM_PATIENCE: Duration = TICK.saturating_mul(4);
const MESSAGE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RowPacket {
    /// Counts the packets with the newest rows, so that a loss shows. One that fills a gap has none.
    pub(super) serial: Option<u8>,
    /// How many frames of the guest's inputs have come.
    pub(super) heard: u32,
    /// The first open frame as a packet came, less that packet's stamp.
    pub(super) offset: Option<i32>,
    pub(super) run: Run,
}

#[derive(Default)]
struct Guest {
    hands: BTreeMap<u8, Hand>,
    heard: u32,
    /// It has been on time since it was last silent.
    is_present: bool,
    /// Its last word, with no inputs.
    latest: Option<(GuestPacket, Duration)>,
    offset: Option<i32>,
    serial: u8,
    quiet_ticks: u8,
    /// Where each of the last packets ended, the newest first.
    ends: VecDeque<u32>,
    /// The end of the last gap that was filled, and when to try it again.
    filled: (u32, Duration),
}

/// What one seat has sent and no row has yet.
#[derive(Default)]
struct Hand {
    /// Only those that differ from the prediction.
    inputs: VecDeque<(u32, Input)>,
    newest: Input,
    held: Input,
    presses: VecDeque<(u32, Button)>,
}

impl Hand {
    fn hear(&mut self, frame: u32, input: Input) {
        if input != self.newest.sustained() && !self.newest.has_departed() {
            self.inputs.push_back((frame, input));
            self.newest = input;
        }
    }

    fn close(&mut self, frame: u32, is_overdue: bool) -> Input {
        while let Some((made_at, input)) = self.inputs.pop_front_if(|it| it.0 <= frame) {
            let is_as_sent = made_at == frame && self.presses.is_empty();
            self.held = input.sustained();
            if is_as_sent {
                return input;
            }
            self.presses.extend(input.pressed().map(|button| (made_at, button)));
        }
        self.presses.retain(|&(made_at, _)| made_at + STALE_FRAMES >= frame);
        let presses = self.presses.drain(..self.presses.len().min(4));
        let presses = presses.fold(Input::NONE, |all, (_, button)| all.press(button)).presses;
        if is_overdue && !self.held.has_departed() {
            // A pointer stays where it is.
            let [.., pointer] = self.held.analog;
            return Input { held: 0, presses, analog: [[0; 2], [0; 2], pointer] };
        }
        Input { presses, ..self.held }
    }
}

pub(crate) struct Hub {
    axes: AxesSet,
    /// The log's last rows, as they are sent.
    first: u32,
    rows: VecDeque<Vec<u8>>,
    guests: BTreeMap<MemberId, Guest>,
    /// The first frame that still takes inputs.
    open: u32,
}

impl Hub {
    pub(crate) fn new(log: &ConfirmedLog) -> Self {
        let (rows, guests) = Default::default();
        Self { axes: log.state().axes(), first: 0, rows, guests, open: log.frames() }
    }

    /// Whoever `is_expected` has a moment to be heard before a stand-in plays.
    pub(crate) fn seat(&mut self, member: MemberId, seats: SeatSet, is_expected: bool) {
        let hands = seats.iter().map(|seat| (seat, Hand::default())).collect();
        let guest = Guest { hands, heard: self.open, is_present: is_expected, ..Guest::default() };
        self.guests.entry(member).or_insert(guest);
    }

    pub(crate) fn unseat(&mut self, member: MemberId) {
        self.guests.remove(&member);
    }

    pub(crate) fn receive(
        &mut self,
        from: MemberId,
        mut packet: GuestPacket,
        now: Duration,
    ) -> Result<(), Violation> {
        let Some(guest) = self.guests.get_mut(&from) else { return Ok(()) };
        let run = std::mem::take(&mut packet.run);
        packet.has = packet.has.min(self.open);
        if run.end() > self.open + MAX_SPREAD_FRAMES {
            return Err(Violation::ImpossibleFrames);
        }
        let mut row = rows::idle(guest.hands.len());
        for (frame, bytes) in (run.first..).zip(&run.rows) {
            row = rows::decode(self.axes, &row, bytes, |_, _| ())?;
            if frame >= guest.heard {
                guest.hands.values_mut().zip(row.iter()).for_each(|it| it.0.hear(frame, *it.1));
            }
        }
        guest.heard = guest.heard.max(run.end());
        guest.is_present |= packet.stamp.is_some() && run.end() + STALE_FRAMES > self.open;
        let offset = packet.stamp.map(|stamp| self.open.wrapping_sub(stamp).cast_signed());
        guest.offset = guest.offset.max(offset);
        guest.latest = Some((packet, now));
        Ok(())
    }

    /// Closes `frame`, and gives the input of each guest's seat: none if that guest is silent.
    pub(crate) fn close(&mut self, frame: u32) -> Vec<(MemberId, u8, Option<Input>)> {
        self.open = frame + 1;
        let mut closed = Vec::new();
        for (&member, guest) in &mut self.guests {
            guest.is_present &= frame < guest.heard + SILENT_FRAMES;
            for (&seat, hand) in &mut guest.hands {
                let input = hand.close(frame, frame >= guest.heard + HOLD_FRAMES);
                let counts = guest.is_present || input.has_departed();
                closed.push((member, seat, counts.then_some(input)));
            }
        }
        closed
    }

    pub(crate) fn is_open(&self, frame: u32) -> bool {
        frame >= self.open
    }

    /// A guess at the next row, by seat.
    pub(crate) fn held(&self) -> BTreeMap<u8, Input> {
        let hands = self.guests.values().filter(|it| it.is_present).flat_map(|it| &it.hands);
        hands.map(|(&seat, hand)| (seat, hand.held)).collect()
    }

    /// Whether `member` is in step with the rows.
    pub(crate) fn is_following(&self, member: MemberId, now: Duration) -> bool {
        let latest = self.guests.get(&member).and_then(|it| it.latest.as_ref());
        latest.is_some_and(|(packet, at)| {
            now < *at + Duration::from_secs(1) && packet.has + MAX_SPREAD_FRAMES >= self.end()
        })
    }

    /// Whether most guests lose many packets, which points at the host's own line.
    pub(crate) fn is_overloaded(&self) -> bool {
        let heard = self.guests.values().filter(|it| it.is_present).flat_map(|it| &it.latest);
        let losing = heard.clone().filter(|(packet, _)| packet.is_losing).count();
        losing >= 3 && 2 * losing > heard.count()
    }

    fn end(&self) -> u32 {
        self.first + self.rows.len() as u32
    }

    fn follow(&mut self, log: &ConfirmedLog) {
        if self.end() < log.oldest_frame() {
            (self.first, self.rows) = (log.oldest_frame(), VecDeque::new());
        }
        for frame in self.end()..log.frames() {
            let mut bytes =
                rows::encode(self.axes, &log.row_before(frame), &log.row_before(frame + 1));
            bytes.extend(log.handovers_at(frame).flat_map(|it| rows::handover(it.seat, it.to)));
            self.rows.push_back(bytes);
        }
        let surplus = self.rows.len().saturating_sub(KEPT_FRAMES);
        self.rows.drain(..surplus);
        self.first += surplus as u32;
    }

    /// What to send, `ticks` after this was last asked.
    pub(crate) fn packets(
        &mut self,
        log: &ConfirmedLog,
        ticks: u8,
        now: Duration,
    ) -> Vec<(MemberId, Channel, RowPacket)> {
        if self.guests.is_empty() {
            return Vec::new();
        }
        self.follow(log);
        // More copies would only choke the line further.
        let most_copies = if self.is_overloaded() { 2 } else { MOST_COPIES };
        let (end, mut packets) = (self.end(), Vec::new());
        let run = |from: u32, to: u32, bytes| {
            let from = from.clamp(self.first, end);
            let range = (from - self.first) as usize..(to.clamp(from, end) - self.first) as usize;
            Run::within(bytes, from, self.rows.range(range).cloned())
        };
        for (&member, guest) in &mut self.guests {
            let asked = guest.latest.as_ref().map(|it| it.0.clone()).unwrap_or_default();
            let mut send = |serial, offset, run: Run| {
                let fits = run.bytes() <= DATAGRAM_BYTES;
                let channel = if fits { Channel::Unreliable } else { Channel::Reliable };
                packets.push((
                    member,
                    channel,
                    RowPacket { serial, heard: guest.heard, offset, run },
                ));
                fits
            };
            if let Some(gap_end) = guest.latest.as_mut().and_then(|it| it.0.gap_end.take())
                && asked.has >= self.first
                && (asked.has >= guest.filled.0 || now >= guest.filled.1)
            {
                let run = run(asked.has, gap_end, MESSAGE_BYTES);
                let (end, fits) = (run.end(), send(None, None, run));
                guest.filled = (end, now + if fits { DATAGRAM_PATIENCE } else { MESSAGE_PATIENCE });
            }
            guest.quiet_ticks = guest.quiet_ticks.saturating_add(ticks);
            if guest.quiet_ticks >= GAP_TICKS || asked.is_far && most_copies > 2 {
                let copies = usize::from(asked.copies.clamp(1, most_copies));
                let starts = guest.ends.iter().take(copies).rev();
                let mut runs = starts.map(|&from| run(from.max(asked.has), end, MESSAGE_BYTES));
                let newest = || run(guest.ends.front().map_or(end, |&it| it), end, MESSAGE_BYTES);
                let run = runs.find(|it| it.bytes() <= DATAGRAM_BYTES).unwrap_or_else(newest);
                (guest.serial, guest.quiet_ticks) = (guest.serial.wrapping_add(1), 0);
                guest.ends.push_front(run.end());
                guest.ends.truncate(MOST_COPIES.into());
                send(Some(guest.serial), guest.offset.take(), run);
            }
        }
        packets
    }

    /// The rows that `member` is not known to have, for when no more will follow.
    pub(crate) fn rest(&mut self, member: MemberId, log: &ConfirmedLog) -> Option<RowPacket> {
        self.follow(log);
        let guest = self.guests.get(&member)?;
        let has = guest.latest.as_ref()?.0.has;
        let rows = self.rows.iter().skip(has.checked_sub(self.first)? as usize).cloned();
        let run = Run::within(MESSAGE_BYTES, has, rows);
        Some(RowPacket { serial: None, heard: guest.heard, offset: None, run })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_presses_go_into_the_next_rows_in_order_unless_they_are_stale() {
        let mut hand = Hand::default();
        let taps = |buttons: &[u8]| buttons.iter().fold(Input::NONE, |all, &it| all.tap(it));
        hand.hear(60, taps(&[9]));
        hand.hear(80, taps(&[1, 2, 3]));
        hand.hear(90, taps(&[4]).press(5));
        hand.hear(101, Input::NONE.press(5).sustained().tap(6));
        let rows = [100, 101, 102].map(|frame| hand.close(frame, false));
        assert_eq!(rows.map(|it| Vec::from_iter(it.pressed())), [&[1, 2, 3, 4][..], &[5, 6], &[]]);
        assert!(rows.iter().all(|it| it.is_held(5)));
        assert_eq!(hand.close(130, true), Input::NONE);
        hand.hear(131, Input::DEPARTED);
        assert!(hand.close(900, true).has_departed());
    }
}
