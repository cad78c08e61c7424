use twox_hash::XxHash3_64;

use super::Rng;

/// The hash that replays store. A game feeds it a frozen list of facts (generator, scores, cells,
/// positions) instead of its memory layout, so the state can be refactored and old files still verify.
#[derive(Debug, Default)]
pub struct Digest(Vec<u8>);

impl Digest {
    /// Every number counts as 64 bits, so widening a field changes nothing.
    pub fn number(&mut self, value: impl Into<i128>) {
        self.0.extend((value.into() as u64).to_le_bytes());
    }

    /// Adds a float by its bits.
    pub fn float(&mut self, value: f32) {
        self.number(value.to_bits());
    }

    /// Adds every field of a value. The digest then changes with that value's layout.
    pub fn whole(&mut self, value: &impl serde::Serialize) {
        self.0.extend(super::state::encode(value));
    }

    /// Adds a generator's state.
    pub fn rng(&mut self, rng: &Rng) {
        self.number(rng.state);
        self.number(rng.stream);
    }

    pub(crate) fn finish(&self) -> u64 {
        XxHash3_64::oneshot(&self.0)
    }
}
