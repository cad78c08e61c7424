//! A guest's end of a hub. Its rollback takes the host for the remote end of every other seat, and
//! its log takes the host's rows, never its own inputs.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::hub::{GAP_TICKS, RowPacket, STALE_FRAMES};
use super::rollback::{Advance, InputSource, Lineup, Rollback, RollbackFault};
use super::rows::{self, Run};
use super::{ConfirmedLog, CueFilter, Offset, TICK, Violation};
use crate::sim::{FRAMES_PER_SECOND, Inputs, SeatSet};

pub(super) const MOST_COPIES: u8 = 6;
/// A guest that lacks more rows than this fetches the log instead.
const LOST_FRAMES: u32 = 15 * FRAMES_PER_SECOND;
/// While inputs do not change.
const QUIET_TICKS: u8 = 6;
/// With the rest of the packet, they fit a datagram.
const RUN_BYTES: usize = 1024;
/// The slowest trip of this long sets the lead, unless it is far slower than the latest few.
const TRIP_MEMORY: Duration = Duration::from_secs(5);
const LATEST_TRIPS: usize = 4;
const JITTER_FRAMES: i64 = 10;
/// Further behind than this, a guest jumps ahead. Pacing closes a smaller gap.
const JUMP_FRAMES: i64 = 2;
/// A loss counts for this long.
const LOSS_MEMORY: Duration = Duration::from_secs(10);
/// A fifth of the packets of that time.
const HEAVY_LOSSES: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GuestPacket {
    /// How many rows the guest holds, and the end of those after them that it has missed.
    pub(crate) has: u32,
    pub(super) gap_end: Option<u32>,
    /// In how many packets it wants each row.
    pub(super) copies: u8,
    /// It has no time to wait for copies, unless a packet comes in every tick.
    pub(super) is_far: bool,
    pub(super) is_losing: bool,
    /// Its own clock in ticks, while it plays.
    pub(super) stamp: Option<u32>,
    /// The inputs of its seats that the host has not acknowledged.
    pub(super) run: Run,
}

pub(crate) struct Uplink {
    lineup: Lineup,
    seats: SeatSet,
    /// How many rows have been read, and the last of them.
    has: u32,
    last_row: Inputs,
    /// Those that are not in the log yet, and how many of them the rollback has.
    rows: VecDeque<Inputs>,
    delivered: usize,
    /// Those that came after a gap.
    early: BTreeMap<u32, Vec<u8>>,
    /// How many the host is known to have closed.
    closed: Option<u32>,
    /// Our own inputs up to `given_end`, and how many frames of them the host has.
    given: VecDeque<Inputs>,
    given_end: u32,
    heard: u32,
    /// Play is under way, so that a jump means that we were late.
    is_in_step: bool,
    /// The frames before this have been counted as late already.
    missed_end: u32,
    /// The host's first open frame less our clock, as our packets found it.
    offsets: VecDeque<(Duration, i64)>,
    serial: Option<u8>,
    losses: VecDeque<Duration>,
    began_at: Duration,
    quiet_ticks: u8,
    owed_copies: u8,
}

fn ticks(now: Duration) -> i64 {
    (now.as_nanos() / TICK.as_nanos()) as i64
}

impl Uplink {
    pub(crate) fn new(lineup: Lineup, log: &mut ConfirmedLog, now: Duration) -> Self {
        // Handovers may have come ahead of their rows.
        log.take_back(log.frames());
        let seats = (0..).zip(&lineup.owners).filter(|it| *it.1 == Some(lineup.me));
        let (rows, early, given, offsets, losses) = Default::default();
        Self {
            seats: seats.map(|it| it.0).collect(),
            lineup,
            has: log.frames(),
            last_row: log.row_before(log.frames()),
            rows,
            delivered: 0,
            early,
            closed: None,
            given,
            given_end: log.frames(),
            heard: 0,
            is_in_step: false,
            missed_end: 0,
            offsets,
            serial: None,
            losses,
            began_at: now,
            quiet_ticks: 0,
            owed_copies: 0,
        }
    }

    /// Whether the rows that we lack are too old for the host to have at hand.
    pub(crate) fn is_lost(&self) -> bool {
        self.closed.is_some_and(|closed| closed.saturating_sub(self.has) > LOST_FRAMES)
    }

    pub(crate) fn receive(
        &mut self,
        packet: RowPacket,
        log: &mut ConfirmedLog,
        now: Duration,
    ) -> Result<(), Violation> {
        self.closed = self.closed.max(Some(packet.run.end()));
        self.heard = self.heard.max(packet.heard);
        self.offsets.extend(packet.offset.filter(|_| self.is_in_step).map(|it| (now, it.into())));
        packet.serial.inspect(|&serial| self.count_losses(serial, now));
        let wanted = self.has..log.frames() + 2 * LOST_FRAMES;
        let run = (packet.run.first..u32::MAX).zip(packet.run.rows);
        self.early.extend(run.filter(|(frame, _)| wanted.contains(frame)));
        let axes = log.state().axes();
        while let Some(bytes) = self.early.remove(&self.has) {
            let hand_over = |seat, to| log.hand_over(self.has, seat, to);
            self.last_row = rows::decode(axes, &self.last_row, &bytes, hand_over)?;
            self.rows.push_back(self.last_row.clone());
            self.has += 1;
        }
        Ok(())
    }

    fn count_losses(&mut self, serial: u8, now: Duration) {
        match serial.wrapping_sub(self.serial.unwrap_or(serial.wrapping_sub(1))).cast_signed() {
            // It was overtaken, and taken for lost.
            -16..0 => return self.losses.truncate(self.losses.len().saturating_sub(1)),
            // A longer burst is an outage, which says little of the next packets.
            step => self.losses.extend((1..step.min(6)).map(|_| now)),
        }
        self.serial = Some(serial);
        self.losses.drain(..self.losses.len().saturating_sub(2 * HEAVY_LOSSES));
    }

    /// Enough that all are seldom lost. A link is not trusted until it has been seen.
    fn copies(&self, now: Duration) -> u8 {
        match self.losses.len() {
            0 if now >= self.began_at + LOSS_MEMORY / 2 => 2,
            ..3 => 4,
            3..12 => 5,
            _ => MOST_COPIES,
        }
    }

    /// The host's, the newest first.
    fn offsets(&self) -> impl Iterator<Item = i64> {
        self.offsets.iter().rev().map(|it| it.1)
    }

    /// How many frames of input we should have given by now, for them to arrive in time.
    fn due(&self, now: Duration) -> Option<i64> {
        let quickest = self.offsets().take(LATEST_TRIPS).min()?;
        let offset = self.offsets().max()?.min(quickest + JITTER_FRAMES);
        // Each copy of an input leaves a tick after the last.
        Some(ticks(now) + offset + 1 + i64::from(self.copies(now).min(4)))
    }

    pub(crate) fn offset(&self, now: Duration) -> Offset {
        let ahead = self.due(now).map_or(0, |due| i64::from(self.given_end) - due);
        Offset { milliframes_ahead: ahead.clamp(-60, 60) as i32 * 1000, trip_frames: 0 }
    }

    /// Plays a frame, and any more that we are behind by.
    pub(crate) fn advance(
        &mut self,
        rollback: &mut Rollback,
        source: InputSource,
        (log, cues): (&mut ConfirmedLog, &mut CueFilter),
        (now, round_trip): (Duration, Duration),
    ) -> Result<Advance, RollbackFault> {
        let Some(closed) = self.closed else { return Ok(Advance::default()) };
        self.offsets.retain(|&(at, _)| now < at + TRIP_MEMORY && self.is_in_step);
        if self.offsets.is_empty() {
            let open = i64::from(closed) + ticks(round_trip) + i64::from(GAP_TICKS);
            self.offsets.push_back((now, open - ticks(now)));
        }
        let late_frames = self.take_rows(rollback, log, cues)?;
        let mut advance = Advance { late_frames, ..Advance::default() };
        if log.state().has_ended() || !self.is_in_step && self.has < closed {
            return Ok(advance);
        }
        // A jump must leave room in the window for this tick's own frame.
        let reach = i64::from(self.has) + i64::from(self.lineup.window_frames) - 4;
        let behind = self.due(now).unwrap_or(0).min(reach) - 1 - i64::from(self.given_end);
        if behind > JUMP_FRAMES || !self.is_in_step {
            advance.late_frames += self.jump(behind, now);
        }
        let unplayed = self.given_end.saturating_sub(rollback.sampled_frames()) as usize;
        self.given.range(self.given.len() - unplayed..).for_each(|it| rollback.preload(it));
        for _ in 0..=unplayed {
            let step = rollback.advance(source, log, cues)?;
            advance.stalled = step.stalled;
            advance.rollback_frames = advance.rollback_frames.max(step.rollback_frames);
            if step.stalled || rollback.sampled_frames() > self.given_end {
                break;
            }
        }
        (self.given_end..rollback.sampled_frames()).for_each(|it| self.give(rollback.own(it)));
        self.is_in_step = true;
        Ok(advance)
    }

    /// Counts the frames that no input of ours could have reached. A thawed process jumps before
    /// it has read the rows that would show them.
    fn jump(&mut self, frames: i64, now: Duration) -> u32 {
        let open = ticks(now) + self.offsets().min().unwrap_or_default();
        let missed = (open - i64::from(self.given_end)).min(frames).max(0) as u32;
        if missed > 0 {
            self.missed_end = self.given_end + missed;
        }
        (0..frames).for_each(|_| self.give(self.held()));
        self.if_playing(missed)
    }

    fn if_playing(&self, late_frames: u32) -> u32 {
        if self.is_in_step && !self.seats.is_empty() { late_frames } else { 0 }
    }

    /// For a tick in which play is held. The rows that were on their way still reach the log.
    pub(crate) fn rest(
        &mut self,
        rollback: &mut Rollback,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) -> Result<(), RollbackFault> {
        (self.offsets, self.is_in_step) = Default::default();
        if self.has > log.frames() && !log.state().has_ended() {
            self.restart(rollback, log, cues)?;
            let unplayed = self.given_end.saturating_sub(log.frames()) as usize;
            for inputs in self.given.range(self.given.len() - unplayed..) {
                rollback.preload(inputs);
                rollback.step(log, cues)?;
            }
        }
        Ok(())
    }

    /// Hands the rollback the new rows, and counts those that have replaced an input of ours.
    fn take_rows(
        &mut self,
        rollback: &mut Rollback,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) -> Result<u32, RollbackFault> {
        self.forget_committed(log);
        let new = (log.frames()..).zip(&self.rows).skip(self.delivered);
        let is_replaced = |(frame, row): &(u32, &Inputs)| {
            let own = self.seats.iter().map(|seat| row[usize::from(seat)]);
            self.given_at(*frame).is_none_or(|given| !own.eq(given.iter().copied()))
        };
        let mut replaced = new.clone().filter(is_replaced);
        let late = replaced.clone().filter(|it| it.0 >= self.missed_end).count() as u32;
        if replaced.next().is_some() || self.has > rollback.sampled_frames() {
            self.restart(rollback, log, cues)?;
        } else {
            rollback.hear_rows(new.map(|(_, row)| row));
            self.delivered = self.rows.len();
        }
        Ok(self.if_playing(late))
    }

    fn forget_committed(&mut self, log: &ConfirmedLog) {
        let uncommitted = self.has.saturating_sub(log.frames()) as usize;
        let committed = self.rows.len().saturating_sub(uncommitted);
        self.rows.drain(..committed);
        self.delivered = self.delivered.saturating_sub(committed);
    }

    /// ggrs cannot take back a local input, so a new session starts from the last row.
    fn restart(
        &mut self,
        rollback: &mut Rollback,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) -> Result<(), RollbackFault> {
        self.forget_committed(log);
        self.rows.iter().for_each(|row| log.append_with_cues(row, cues));
        self.forget_committed(log);
        (self.given_end..log.frames()).for_each(|_| self.give(self.held()));
        self.delivered = 0;
        rollback.restart(&self.lineup, log)
    }

    fn given_at(&self, frame: u32) -> Option<&Inputs> {
        self.given.iter().nth_back(self.given_end.checked_sub(frame + 1)? as usize)
    }

    fn held(&self) -> Inputs {
        self.given.back().map_or_else(|| rows::idle(self.seats.len()), |it| rows::sustained(it))
    }

    fn give(&mut self, inputs: Inputs) {
        if inputs != self.held() {
            self.owed_copies = self.copies(self.began_at + LOSS_MEMORY).min(4);
        }
        self.given.push_back(inputs);
        self.given_end += 1;
        let kept = super::MAX_SPREAD_FRAMES + STALE_FRAMES;
        self.given.drain(..self.given.len().saturating_sub(kept as usize));
    }

    /// What to send, if anything, `elapsed` ticks after this was last asked.
    pub(crate) fn packet(
        &mut self,
        log: &ConfirmedLog,
        elapsed: u8,
        now: Duration,
    ) -> Option<GuestPacket> {
        self.losses.retain(|&at| now < at + LOSS_MEMORY);
        let gap_end = self.early.keys().next().copied().or(self.closed).filter(|&it| it > self.has);
        self.quiet_ticks = self.quiet_ticks.saturating_add(elapsed);
        let copies = self.copies(now);
        let gap = if gap_end.is_some() || copies > 2 { QUIET_TICKS / 2 } else { QUIET_TICKS };
        if self.owed_copies == 0 && self.quiet_ticks < gap {
            return None;
        }
        (self.owed_copies, self.quiet_ticks) = (self.owed_copies.saturating_sub(1), 0);
        let oldest = self.given_end - self.given.len() as u32;
        let first = self.heard.max(self.has.saturating_sub(STALE_FRAMES));
        let first = first.clamp(oldest, self.given_end);
        let (axes, idle) = (log.state().axes(), rows::idle(self.seats.len()));
        let mut before = &idle[..];
        let unheard = self.given.range((first - oldest) as usize..);
        let rows = unheard.map(|row| rows::encode(axes, std::mem::replace(&mut before, row), row));
        let lead = self.given_end.saturating_sub(self.has) + u32::from(GAP_TICKS * copies);
        // On a clean and near link, there is time to ask for a row that is lost after all.
        let can_ask = copies == 2 && 2 * lead < self.lineup.window_frames.into();
        Some(GuestPacket {
            has: self.has,
            gap_end,
            copies: if can_ask { 1 } else { copies },
            is_far: copies > 2 && lead + 6 > self.lineup.window_frames.into(),
            is_losing: self.losses.len() >= HEAVY_LOSSES,
            stamp: self.is_in_step.then_some(ticks(now) as u32),
            run: Run::within(RUN_BYTES, first, rows),
        })
    }
}
