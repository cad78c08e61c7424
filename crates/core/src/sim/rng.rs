//! The only source of randomness in a match.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use serde::{Deserialize, Serialize};

/// PCG32 as plain data. Range and shuffle are ours because `rand` has changed its own,
/// which would break old replays.
///
/// ```
/// # use tandem_core::sim::Rng;
/// let mut dice = Rng::new(42, 54);
/// assert_eq!(dice.between(1, 6), 4);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng {
    pub(super) state: u64,
    pub(super) stream: u64,
}

impl Rng {
    /// Generators with one seed and different streams are independent.
    #[inline]
    pub fn new(seed: u64, stream: u64) -> Self {
        let pcg = Pcg32::new(seed, stream);
        Self { state: pcg.state(), stream: pcg.stream() }
    }

    /// Any 32 bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let mut pcg = Pcg32::from_state(self.state, self.stream);
        let value = pcg.next_u32();
        self.state = pcg.state();
        value
    }

    /// A number in `0..bound`, or 0 if that is empty. The bias is under `bound / 2^32`.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// A number in `low..=high`.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below(high.abs_diff(low) + 1) as i32
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first outputs of the PCG reference demo, seed 42 and stream 54.
    const REFERENCE: [u32; 4] = [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330, 0x83d2_f293];

    #[test]
    fn follows_the_reference_generator() {
        let mut rng = Rng::new(42, 54);
        assert_eq!(REFERENCE.map(|_| rng.next_u32()), REFERENCE);
    }

    #[test]
    fn range_and_shuffle_are_pinned() {
        let mut rng = Rng::new(42, 54);
        assert_eq!([rng.below(10), rng.below(10), rng.below(0)], [6, 4, 0]);
        assert_eq!(rng.between(-5, 5), 0);
        let mut items = [0, 1, 2, 3, 4];
        Rng::new(42, 54).shuffle(&mut items);
        assert_eq!(items, [0, 4, 2, 1, 3]);
    }
}
