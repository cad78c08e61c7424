//! How often inputs go to a peer while they do not change. Headers are most of a datagram, so the
//! fewer the better, until a gap and a loss or two would stall the receiver.

use serde::{Deserialize, Serialize};

use super::WINDOW_FRAMES;

const USUAL_GAP_TICKS: u8 = 4;
const LOSSY_GAP_TICKS: u8 = 2;
const LOSS_MEMORY_TICKS: u16 = 600;
/// Each loss adds this much strain and each tick takes one away, so two a second keep it up.
const STRAIN_PER_LOSS: u16 = 30;
const TIGHT_STRAIN: u16 = 2 * STRAIN_PER_LOSS;
const MAX_STRAIN: u16 = 6 * STRAIN_PER_LOSS;
/// Running this far past a peer's inputs leaves no room for a gap.
const TIGHT_LEAD_FRAMES: i8 = (WINDOW_FRAMES - 4) as i8;

/// What each packet says of the cadence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Beat {
    /// Counts packets, wrapping, so that a loss shows.
    serial: u8,
    /// The longest that the receiver should leave between its own packets.
    wanted_gap_ticks: u8,
}

#[derive(Default)]
pub(super) struct Cadence {
    sent: Beat,
    heard: Beat,
    quiet_ticks: u8,
    lossy_ticks: u16,
    strain: u16,
}

impl Cadence {
    pub(super) fn hear(&mut self, beat: Beat) {
        // One that is doubled or overtaken says nothing new, unless so many were lost.
        let step = beat.serial.wrapping_sub(self.heard.serial);
        if step == 0 || step > u8::MAX - WINDOW_FRAMES as u8 {
            return;
        }
        // Until both have begun the epoch, packets are dropped on purpose.
        if step > 1 && self.heard != Beat::default() {
            self.lossy_ticks = LOSS_MEMORY_TICKS;
            self.strain = (self.strain + STRAIN_PER_LOSS * u16::from(step - 1)).min(MAX_STRAIN);
        }
        self.heard = beat;
    }

    /// What to say if a packet is due, `ticks` after this was last asked.
    pub(super) fn take_beat(&mut self, ticks: u8, lead_frames: i8, has_news: bool) -> Option<Beat> {
        self.lossy_ticks = self.lossy_ticks.saturating_sub(ticks.into());
        self.strain = match lead_frames {
            TIGHT_LEAD_FRAMES.. => MAX_STRAIN,
            _ => self.strain.saturating_sub(ticks.into()),
        };
        let wanted_gap_ticks = match (self.strain, self.lossy_ticks) {
            (TIGHT_STRAIN.., _) => 1,
            (_, 1..) => LOSSY_GAP_TICKS,
            _ => USUAL_GAP_TICKS,
        };
        self.quiet_ticks = self.quiet_ticks.saturating_add(ticks);
        let is_due = has_news
            || wanted_gap_ticks < self.sent.wanted_gap_ticks
            || self.quiet_ticks >= self.heard.wanted_gap_ticks.min(USUAL_GAP_TICKS);
        is_due.then(|| {
            self.quiet_ticks = 0;
            self.sent = Beat { serial: self.sent.serial.wrapping_add(1), wanted_gap_ticks };
            self.sent
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many packets the sender makes in the last of twenty seconds.
    fn rate(has_news: bool, receivers_lead: i8, is_lost: fn(u32) -> bool) -> usize {
        let (mut sender, mut receiver) = (Cadence::default(), Cadence::default());
        let mut count = 0;
        let sends = (0..1200).filter(|_| {
            receiver.take_beat(1, receivers_lead, false).into_iter().for_each(|it| sender.hear(it));
            let Some(beat) = sender.take_beat(1, 3, has_news) else { return false };
            count += 1;
            if !is_lost(count) {
                receiver.hear(beat);
            }
            true
        });
        sends.filter(|&tick| tick >= 1140).count()
    }

    #[test]
    fn news_leaves_at_once_and_the_rest_as_often_as_the_receiver_needs() {
        assert_eq!(rate(false, 3, |_| false), 15);
        assert_eq!(rate(true, 3, |_| false), 60);
        assert_eq!(rate(false, TIGHT_LEAD_FRAMES, |_| false), 60);
        assert_eq!(rate(false, 3, |count| count % 100 == 50), 30);
        assert_eq!(rate(false, 3, |count| count % 10 == 5), 60);
        assert_eq!(rate(false, 3, |count| (20..30).contains(&count)), 15);
    }
}
