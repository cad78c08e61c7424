//! The input packet, and the checks that it passes before ggrs hears of it.
//!
//! ggrs's own packets can ask it for a terabyte or disconnect a third player. This one has no run
//! lengths and no flags to abuse, and is about a third of the size.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::cadence::{Beat, Cadence};
use super::ggrs_socket::Deltas;
use super::{Violation, reach_frames};
use crate::sim::Word;

/// With the rest of the packet, they fit an unreliable datagram.
const MAX_CHANGES_BYTES: usize = 1024;

/// Every frame that the receiver has not acknowledged, so a lost packet needs no repeat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InputPacket {
    /// How many of the receiver's frames the sender holds.
    pub(super) acknowledged: u32,
    /// How far the sender's inputs were past those when they came.
    pub(super) lead_frames: i8,
    /// The receiver has been holding the sender up.
    pub(crate) finds_slow: bool,
    pub(super) beat: Beat,
    pub(super) start_frame: u32,
    pub(super) frames: u8,
    /// The deltas that are not zero, frame by frame and seat by seat, each after so many zeros.
    pub(super) changes: Vec<(u16, Word)>,
}

/// The exchange of inputs with one peer. Frames count from the start of the epoch.
pub(super) struct Exchange {
    /// In each of their frames.
    their_words: usize,
    window_frames: u8,
    pub(super) received: u32,
    acknowledged: u32,
    /// Taken as each packet comes, so the gaps between packets do not count.
    pub(super) lead_frames: i8,
    pub(super) their_lead_frames: i8,
    pub(super) finds_us_slow: bool,
    unacknowledged: VecDeque<Deltas>,
    cadence: Cadence,
}

impl Exchange {
    pub(super) fn new(their_words: usize, window_frames: u8) -> Self {
        Self {
            their_words,
            window_frames,
            received: 0,
            acknowledged: 0,
            lead_frames: 0,
            their_lead_frames: 0,
            finds_us_slow: false,
            unacknowledged: VecDeque::new(),
            cadence: Cadence::default(),
        }
    }

    fn sent(&self) -> u32 {
        self.acknowledged + self.unacknowledged.len() as u32
    }

    pub(super) fn queue(&mut self, frame: Deltas) {
        self.unacknowledged.push_back(frame);
    }

    pub(super) fn due_packet(
        &mut self,
        ticks: u8,
        delay_frames: u8,
        has_news: bool,
    ) -> Option<InputPacket> {
        let spare = (self.window_frames + delay_frames - 1).saturating_sub_signed(self.lead_frames);
        self.cadence.take_beat(ticks, spare, has_news).map(|beat| self.packet(beat))
    }

    fn packet(&self, beat: Beat) -> InputPacket {
        let mut packet = InputPacket {
            acknowledged: self.received,
            lead_frames: self.lead_frames,
            finds_slow: false,
            beat,
            start_frame: self.acknowledged,
            frames: 0,
            changes: Vec::new(),
        };
        let (mut zeros, mut bytes) = (0, 0);
        for frame in self.unacknowledged.iter().take(u8::MAX.into()) {
            let earlier = packet.changes.len();
            for &delta in frame {
                match delta {
                    [0, 0] => zeros += 1,
                    _ => packet.changes.push((std::mem::take(&mut zeros), delta)),
                }
            }
            let size = |change| postcard::experimental::serialized_size(change).unwrap_or(0);
            bytes += packet.changes[earlier..].iter().map(size).sum::<usize>();
            if bytes > MAX_CHANGES_BYTES {
                packet.changes.truncate(earlier);
                break;
            }
            packet.frames += 1;
        }
        packet
    }

    /// The packet's frames that are new to us, which follow those received before.
    pub(super) fn accept(&mut self, packet: &InputPacket) -> Result<Vec<Deltas>, Violation> {
        let end_frame = self.check(packet)?;
        let mut deltas = vec![[0; 2]; usize::from(packet.frames) * self.their_words];
        let mut places = deltas.iter_mut();
        for &(zeros, delta) in &packet.changes {
            *places.nth(zeros.into()).ok_or(Violation::OutOfRange)? = delta;
        }
        if self.cadence.hear(packet.beat) {
            let lead = i64::from(self.sent()) - i64::from(end_frame);
            self.lead_frames = lead.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            (self.their_lead_frames, self.finds_us_slow) = (packet.lead_frames, packet.finds_slow);
        }
        self.unacknowledged.drain(..packet.acknowledged.saturating_sub(self.acknowledged) as usize);
        self.acknowledged = self.acknowledged.max(packet.acknowledged);
        let known = (self.received - packet.start_frame) as usize;
        self.received = self.received.max(end_frame);
        Ok(deltas.chunks(self.their_words).skip(known).map(<[Word]>::to_vec).collect())
    }

    /// Gives the frame after the packet's last.
    fn check(&self, packet: &InputPacket) -> Result<u32, Violation> {
        let end_frame = packet.start_frame.saturating_add(packet.frames.into());
        let possible = packet.start_frame <= self.received
            && packet.acknowledged <= self.sent()
            // Nobody can play far past the inputs that they hold. This also keeps ggrs's queues of
            // 128 frames from filling.
            && end_frame <= packet.acknowledged + reach_frames(self.window_frames);
        if possible { Ok(end_frame) } else { Err(Violation::ImpossibleFrames) }
    }
}
