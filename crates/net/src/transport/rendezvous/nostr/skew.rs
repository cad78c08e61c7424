//! How far a relay's clock is from ours, found from its refusals. strfry sends no `Date`, and a page
//! could not read one.

use std::time::Duration;

/// Half of what strfry accepts, which is from 60 s behind to 900 s ahead.
const FIRST_STEP_SECONDS: i64 = 480;
/// Enough for a clock that is decades out.
const MAX_TRIES: u32 = 48;

/// What a relay holds against an event's date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Misdated {
    Early,
    Late,
}

/// What is known of this machine's clock, once a relay has taken an event with another date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::transport) struct WrongClock {
    pub(in crate::transport) is_slow: bool,
    pub(in crate::transport) by_more_than: Duration,
}

#[derive(Default)]
pub(super) struct Skew {
    /// Added to our clock. The others are earlier values that the relay refused.
    pub(super) seconds: i64,
    too_early: Option<i64>,
    too_late: Option<i64>,
    tries: u32,
}

impl Skew {
    /// Strides until the refusals turn round, and then halves. Says whether there is more to try.
    pub(super) fn correct(&mut self, fault: Misdated) -> bool {
        let stride = FIRST_STEP_SECONDS << self.tries.min(MAX_TRIES / 2);
        let (bound, stride) = match fault {
            Misdated::Early => (&mut self.too_early, stride),
            Misdated::Late => (&mut self.too_late, -stride),
        };
        *bound = Some(self.seconds);
        let between = self.too_early.zip(self.too_late).map(|(early, late)| early.midpoint(late));
        let before = self.seconds;
        self.seconds = between.unwrap_or(before + stride);
        self.tries += 1;
        self.seconds != before && self.tries <= MAX_TRIES
    }

    /// The relay has taken an event. Our clock may yet be set right, so a later search starts afresh.
    pub(super) fn settle(&mut self) -> Option<WrongClock> {
        let is_slow = self.seconds > 0;
        let bound = if is_slow { self.too_early } else { self.too_late };
        *self = Self { seconds: self.seconds, ..Self::default() };
        bound.map(|it| WrongClock { is_slow, by_more_than: Duration::from_secs(it.unsigned_abs()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many refusals it takes at a relay that is this far ahead of us, and what is learnt.
    fn search(skew: &mut Skew, ahead: i64) -> (u32, Option<WrongClock>) {
        while !(ahead - 60..=ahead + 900).contains(&skew.seconds) {
            let fault = if skew.seconds < ahead { Misdated::Early } else { Misdated::Late };
            assert!(skew.correct(fault), "{ahead}");
        }
        (skew.tries, skew.settle())
    }

    #[test]
    fn finds_any_clock_in_a_few_tries_and_never_overstates_its_error() {
        const YEAR: i64 = 365 * 86_400;
        for (ahead, most) in [(90, 1), (3600, 6), (-3600, 3), (-50_400, 12), (57 * YEAR, 44)] {
            let mut skew = Skew::default();
            let (tries, Some(clock)) = search(&mut skew, ahead) else { panic!("{ahead}") };
            assert!(tries <= most, "{ahead}: {tries}");
            assert_eq!(clock.is_slow, ahead > 0);
            assert!(clock.by_more_than.as_secs() < ahead.unsigned_abs());
            assert_eq!(search(&mut skew, ahead), (0, None));
            search(&mut skew, 0);
        }
    }

    #[test]
    fn gives_up_on_a_relay_that_takes_no_date() {
        for faults in [[Misdated::Early; 2], [Misdated::Late, Misdated::Early]] {
            let mut skew = Skew::default();
            assert!(faults.into_iter().cycle().take(99).any(|fault| !skew.correct(fault)));
        }
    }
}
