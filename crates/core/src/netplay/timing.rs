//! How a round trip decides the rollback window and the input delay.

use std::time::Duration;

use crate::sim::Setup;

/// The most that a person may choose.
pub const MAX_DELAY_FRAMES: u8 = 6;
const MAX_AUTOMATIC_DELAY_FRAMES: u128 = 3;
const MILLIS_PER_DELAY_FRAME: u128 = 50;
/// A round trip that wavers by this much around a step changes nothing.
const WAVER_MILLIS: u128 = 15;

/// It leaves at least six frames for jitter and the gaps between packets, up to a second's round trip.
pub(crate) fn window_for(round_trip: Duration) -> u8 {
    match round_trip.as_millis() {
        ..=350 => Setup::USUAL_WINDOW_FRAMES,
        351..=750 => 32,
        _ => Setup::WIDEST_WINDOW_FRAMES,
    }
}

/// The delay that suits a peer's worst round trip, given the one that it has.
pub(crate) fn delay_for(round_trip: Duration, present: Option<u8>) -> u8 {
    let frames =
        |millis: u128| (millis / MILLIS_PER_DELAY_FRAME).min(MAX_AUTOMATIC_DELAY_FRAMES) as u8;
    let millis = round_trip.as_millis();
    let (least, most) =
        (frames(millis.saturating_sub(WAVER_MILLIS)), frames(millis + WAVER_MILLIS));
    present.filter(|it| (least..=most).contains(it)).unwrap_or(frames(millis))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_delay_follows_the_round_trip_but_not_its_wavering() {
        let mut delay = None;
        let delays = [10, 60, 75, 45, 95, 105, 400, 140, 20]
            .map(|millis| *delay.insert(delay_for(Duration::from_millis(millis), delay)));
        assert_eq!(delays, [0, 0, 1, 1, 1, 1, 3, 3, 0]);
    }
}
