//! What sets the levels apart.

use crate::blocks::engine::Beam;

pub(in crate::blocks) const TOP_LEVEL: u8 = 6;

#[derive(Clone, Copy, Debug)]
pub(in crate::blocks) struct Skill {
    /// Frames from a piece's entry to its first key, over which the search is spread.
    pub(super) think_frames: u32,
    pub(super) frames_per_key: u32,
    pub(in crate::blocks) beam: Beam,
    pub(in crate::blocks) uses_hold: bool,
    /// It has the tuned weights, and watches its rivals.
    pub(in crate::blocks) is_expert: bool,
    /// The most by which it misjudges a move, in thousandths of a line.
    pub(in crate::blocks) blur: u32,
    /// Misdrops in 1,000 pieces, and how many more for each unit of pressure.
    pub(super) slips: u32,
    pub(super) slips_under_pressure: u32,
}

impl Skill {
    pub(in crate::blocks) fn at(level: u8) -> Self {
        let (think_frames, frames_per_key, depth, width, blur, slips, slips_under_pressure) =
            match level {
                ..=1 => (55, 9, 1, 1, 2000, 60, 13),
                2 => (32, 5, 2, 4, 1000, 30, 13),
                3 => (13, 3, 4, 12, 400, 2, 13),
                4 => (13, 2, 5, 30, 200, 2, 1),
                5 => (12, 1, 6, 60, 40, 0, 0),
                TOP_LEVEL.. => (10, 1, 7, 80, 10, 0, 0),
            };
        Self {
            think_frames,
            frames_per_key,
            beam: Beam { depth, width, needs_value: false },
            uses_hold: level > 1,
            is_expert: level >= TOP_LEVEL,
            blur,
            slips,
            slips_under_pressure,
        }
    }

    /// How many positions to expand in a frame so as to finish in `frames`, within a bound that
    /// keeps the frame short.
    pub(super) fn positions_per_frame(&self, frames: u32) -> usize {
        const MOST: usize = 100;
        (self.beam.width * (self.beam.depth - 1)).div_ceil(frames.max(1) as usize).min(MOST)
    }
}
