//! The self-check: every frame is rolled back and played again, and must give the same state.

use std::collections::VecDeque;
use std::fmt;

use super::InputSource;
use crate::replay::Replay;
use crate::sim::{Cues, FieldDifference, Input, Inputs, State, differences};

/// How far each rollback goes.
const ROLLBACK_FRAMES: usize = 7;
/// In words, the rest are only counted.
const FIELDS_SHOWN: usize = 20;

/// The first frame at which two simulations of one match differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub frame: u32,
    /// Empty if a state could not be read back from its own bytes.
    pub fields: Vec<FieldDifference>,
}

impl Mismatch {
    pub(crate) fn check(first: &State, second: &State) -> Result<(), Self> {
        if first.to_bytes() == second.to_bytes() { Ok(()) } else { Err(Self::of(first, second)) }
    }

    fn of(first: &State, second: &State) -> Self {
        Self { frame: first.frame(), fields: differences(&first.to_json(), &second.to_json()) }
    }

    /// Going through the bytes shows any field that the checksum leaves out.
    pub(crate) fn restore(state: &State) -> Result<State, Self> {
        state.with_bytes(&state.to_bytes()).ok_or(Self { frame: state.frame(), fields: Vec::new() })
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "differs at frame {}:", self.frame)?;
        for field in self.fields.iter().take(FIELDS_SHOWN) {
            write!(f, "\n  {}: {}, then {}", field.path, field.ours, field.theirs)?;
        }
        match self.fields.len() {
            0 => write!(
                f,
                "\n  its bytes cannot be read back, or their order is not fixed, as in a hash map"
            ),
            count if count > FIELDS_SHOWN => write!(f, "\n  and {} more", count - FIELDS_SHOWN),
            _ => Ok(()),
        }
    }
}

/// A frame as it was first played.
struct Played {
    inputs: Inputs,
    state: State,
    bytes: Vec<u8>,
}

/// Plays up to frame `frames`, or to the end of the match, and gives the last state.
pub fn synctest(mut state: State, frames: u32, source: InputSource) -> Result<State, Mismatch> {
    let (mut oldest, mut recent, mut cues) = (state.clone(), VecDeque::new(), Cues::default());
    while state.frame() < frames && !state.has_ended() {
        let inputs: Inputs =
            (0..state.seats()).map(|seat| state.axes().keep(source(seat, &state))).collect();
        state.step(&inputs, &mut cues);
        recent.push_back(Played { inputs, state: state.clone(), bytes: state.to_bytes() });
        let mut again = Mismatch::restore(&oldest)?;
        for played in &recent {
            again.step(&played.inputs, &mut cues);
            if again.to_bytes() != played.bytes {
                return Err(Mismatch::of(&played.state, &again));
            }
        }
        if recent.len() == ROLLBACK_FRAMES {
            oldest = recent.pop_front().map_or(oldest, |played| played.state);
        }
    }
    Ok(state)
}

impl Replay {
    /// Rolls back through every frame of this match, and gives the last state.
    pub fn synctest(&self) -> Result<State, Mismatch> {
        let mut recorded = |seat: u8, state: &State| {
            self.inputs(state.frame()).map_or(Input::NONE, |inputs| inputs[usize::from(seat)])
        };
        synctest(self.first_state.clone(), self.frames(), &mut recorded)
    }
}
