//! Says when a tick is due: 60 a second whatever the display does, bent slightly to keep peers level.

use std::time::Duration;

use crate::sim::FRAMES_PER_SECOND;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);

/// After a longer hitch the rest is dropped, so that play does not leap ahead.
const MAX_CATCH_UP_TICKS: u32 = 12;
/// A frame takes a further tick only when it is this late. Ticks that fall due just as frames begin
/// would otherwise come two in one frame and none in the next, which shows as judder.
const FRAME_JITTER: Duration = Duration::from_millis(5);
/// Each frame ahead lengthens a tick by this many thousandths, shared out over the frames that it takes
/// to see the effect. More would swing.
const GAIN: i32 = 400;
/// The gap between packets and the smoothing, beside the trip itself.
const FRAMES_TO_NOTICE: i32 = 11;
const STRETCH_PER_MILLE: (i32, i32) = (-50, 150);
const SMOOTHING_TICKS: i32 = 8;

/// How a peer stands to the others, on average.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offset {
    pub(super) milliframes_ahead: i32,
    /// Half the round trip.
    pub(super) trip_frames: i32,
}

pub(crate) struct Pacer {
    next_tick: Duration,
    /// Of the tick before it.
    length: Duration,
    ticked_at: Option<Duration>,
    stretch_per_mille: i32,
}

impl Pacer {
    pub(crate) fn starting_at(first_tick: Duration) -> Self {
        Self { next_tick: first_tick, length: TICK, ticked_at: None, stretch_per_mille: 0 }
    }

    /// Takes one tick if it is due.
    pub(crate) fn take_tick(&mut self, now: Duration) -> bool {
        let grace = if self.ticked_at == Some(now) { FRAME_JITTER } else { Duration::ZERO };
        if now < self.next_tick + grace {
            return false;
        }
        self.ticked_at = Some(now);
        let earliest = now.saturating_sub(TICK * MAX_CATCH_UP_TICKS);
        self.length = TICK * (1000 + self.stretch_per_mille) as u32 / 1000;
        self.next_tick = self.next_tick.max(earliest) + self.length;
        true
    }

    /// How far `now` is from the last tick to the next. It passes 1 while a tick waits for the next frame.
    pub(crate) fn fraction(&self, now: Duration) -> f32 {
        let since = (now + self.length).saturating_sub(self.next_tick);
        let since = since.min(self.length + FRAME_JITTER);
        self.ticked_at.map_or(0.0, |_| since.div_duration_f32(self.length))
    }

    pub(crate) fn observe(&mut self, Offset { milliframes_ahead, trip_frames }: Offset) {
        // Peers that are behind speed up, so that noise in the estimate does not slow the match.
        let wanted = milliframes_ahead * GAIN / (FRAMES_TO_NOTICE + trip_frames.max(0)) / 1000;
        let change =
            wanted.clamp(STRETCH_PER_MILLE.0, STRETCH_PER_MILLE.1) - self.stretch_per_mille;
        self.stretch_per_mille += change.signum() + change / SMOOTHING_TICKS;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;

    #[test]
    fn a_minute_has_3600_ticks_at_any_refresh_rate() {
        for hertz in [30.0, 59.94, 144.0, 240.0] {
            let mut pacer = Pacer::starting_at(TICK / 2);
            let draws = (1..).map(|draw| Duration::from_secs_f64(f64::from(draw) / hertz));
            let minute = Duration::from_secs(60);
            let times = draws.take_while(|&now| now < minute).chain([minute]);
            let ticks: usize =
                times.map(|now| (0..99).take_while(|_| pacer.take_tick(now)).count()).sum();
            assert_eq!(ticks, 3600, "at {hertz} Hz");
        }
    }

    #[test]
    fn an_unsteady_60_hertz_display_gets_one_tick_a_frame() {
        let mut rng = Rng::new(1, 0);
        for first_tick in (0..17).map(Duration::from_millis) {
            let mut pacer = Pacer::starting_at(first_tick);
            let uneven_frames = (1..=600).filter(|&draw| {
                let now = TICK * draw + Duration::from_micros(rng.below(4000).into());
                (0..99).take_while(|_| pacer.take_tick(now)).count() != 1
            });
            // One may be needed to move the ticks clear of the frames.
            assert!(uneven_frames.count() <= 1, "with the first tick at {first_tick:?}");
        }
    }

    #[test]
    fn a_long_hitch_is_not_made_up_for() {
        let mut pacer = Pacer::starting_at(Duration::ZERO);
        assert_eq!((0..99).take_while(|_| pacer.take_tick(Duration::from_secs(5))).count(), 12);
    }
}
