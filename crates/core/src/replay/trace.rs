//! A replay's checksum at every frame, by which two builds find where they part.

use serde::{Deserialize, Serialize};

use super::Replay;
use crate::sim::{Cues, State};

/// What one build makes of a replay, whatever its digests say.
#[derive(Debug, Serialize, Deserialize)]
pub struct Trace {
    /// Checksums can be compared only where this is the same.
    layout: Option<u32>,
    /// Four bytes for each frame, from frame 0.
    #[serde(with = "hex")]
    checksums: Vec<u8>,
}

impl Trace {
    /// Simulates the replay to its end.
    pub fn of(replay: &Replay) -> Self {
        let mut checksums = Vec::new();
        replay.simulate(u32::MAX, |state| {
            checksums.extend((state.checksum().0 as u32).to_le_bytes())
        });
        Self { layout: replay.first_state.layout(), checksums }
    }

    /// Whether the two can be compared.
    pub fn has_layout_of(&self, other: &Self) -> bool {
        self.layout.is_some() && self.layout == other.layout
    }

    /// The first frame that differs, or that only one of the two gets to.
    pub fn first_difference(&self, other: &Self) -> Option<u32> {
        let frames = self.checksums.chunks(4).zip(other.checksums.chunks(4));
        let same = frames.take_while(|(ours, theirs)| ours == theirs).count();
        (self.checksums != other.checksums).then_some(same as u32)
    }
}

impl Replay {
    /// Plays up to `frame` with no check, or until the match ends here. `visit` sees each state.
    pub fn simulate(&self, frame: u32, mut visit: impl FnMut(&State)) -> State {
        let (mut state, mut cues) = (self.first_state.clone(), Cues::default());
        visit(&state);
        while let Some(inputs) =
            self.inputs(state.frame()).filter(|_| state.frame() < frame && !state.has_ended())
        {
            state.step(&inputs, &mut cues);
            visit(&state);
        }
        state
    }
}
