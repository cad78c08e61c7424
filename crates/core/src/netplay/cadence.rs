//! How often inputs go to a peer while they do not change. Headers are most of a datagram, so the
//! fewer the better, until a gap and a loss would stall the receiver.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::TICK;

const LONGEST_GAP_TICKS: u8 = 8;
/// In play, the next datagram comes within this time.
pub const LONGEST_GAP: Duration = TICK.saturating_mul(LONGEST_GAP_TICKS as u32 + 1);
/// Each loss adds this much strain and each tick takes one away, so one in two seconds keeps it up.
const STRAIN_PER_LOSS: u16 = 120;
/// Each step of it asks for one more packet before a stall.
const STRAIN_STEP: u16 = 2 * STRAIN_PER_LOSS;
const MAX_STRAIN: u16 = 4 * STRAIN_STEP - 1;
/// A packet that is this many behind the newest was overtaken. Further back, the count has wrapped.
const OVERTAKEN_PACKETS: u8 = 16;

/// What each packet says of the cadence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Beat {
    /// Counts packets, wrapping, so that a loss shows.
    serial: u8,
    /// The longest that the receiver should leave between its own packets.
    wanted_gap_ticks: u8,
    /// Packets are being lost, so the receiver should send its news twice.
    wants_echo: bool,
}

#[derive(Default)]
pub(super) struct Cadence {
    sent: Beat,
    heard: Beat,
    quiet_ticks: u8,
    owes_echo: bool,
    strain: u16,
}

impl Cadence {
    /// Says whether the packet is the newest so far.
    pub(super) fn hear(&mut self, beat: Beat) -> bool {
        let step = beat.serial.wrapping_sub(self.heard.serial);
        if step > u8::MAX - OVERTAKEN_PACKETS {
            // It was taken for lost.
            self.strain = self.strain.saturating_sub(STRAIN_PER_LOSS);
            return false;
        } else if step == 0 {
            return false;
        }
        // Until both have begun the epoch, packets are dropped on purpose. A burst counts once,
        // since more packets would be lost in it too.
        if step > 1 && self.heard != Beat::default() {
            self.strain = (self.strain + STRAIN_PER_LOSS).min(MAX_STRAIN);
        }
        self.heard = beat;
        true
    }

    /// What to say if a packet is due, `ticks` after this was last asked. After a packet of theirs,
    /// we can play `spare_frames` before we stall.
    pub(super) fn take_beat(
        &mut self,
        ticks: u8,
        spare_frames: u8,
        has_news: bool,
    ) -> Option<Beat> {
        self.strain = self.strain.saturating_sub(ticks.into());
        let tries = 2 + (self.strain / STRAIN_STEP) as u8;
        let wanted_gap_ticks = (spare_frames / tries).clamp(1, LONGEST_GAP_TICKS);
        self.quiet_ticks = self.quiet_ticks.saturating_add(ticks);
        let is_echo = std::mem::replace(&mut self.owes_echo, has_news && self.heard.wants_echo);
        let is_due = has_news
            || is_echo
            || self.quiet_ticks >= self.heard.wanted_gap_ticks.min(LONGEST_GAP_TICKS);
        is_due.then(|| {
            self.quiet_ticks = 0;
            self.sent = Beat {
                serial: self.sent.serial.wrapping_add(1),
                wanted_gap_ticks,
                wants_echo: self.strain >= STRAIN_STEP,
            };
            self.sent
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many packets the sender makes in the last two of twenty seconds.
    fn rate(has_news: bool, receivers_spare: u8, is_lost: fn(u32) -> bool) -> usize {
        let (mut sender, mut receiver) = (Cadence::default(), Cadence::default());
        let mut count = 0;
        let sends = (0..1200).filter(|_| {
            receiver.take_beat(1, receivers_spare, false).map(|it| sender.hear(it));
            let Some(beat) = sender.take_beat(1, 16, has_news) else { return false };
            count += 1;
            if !is_lost(count) {
                receiver.hear(beat);
            }
            true
        });
        sends.filter(|&tick| tick >= 1080).count()
    }

    #[test]
    fn news_leaves_at_once_and_the_rest_as_often_as_the_receiver_needs() {
        assert_eq!(rate(false, 16, |_| false), 15);
        assert_eq!(rate(true, 16, |_| false), 120);
        assert_eq!(rate(false, 6, |_| false), 40);
        assert_eq!(rate(false, 0, |_| false), 120);
        assert_eq!(rate(false, 16, |count| count % 5 == 0), 40);
        assert_eq!(rate(false, 16, |count| (100..110).contains(&count)), 15);
    }
}
