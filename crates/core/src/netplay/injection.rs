//! Desyncs on purpose, to test their detection.

use crate::sim::{Cues, Input, Inputs, Rng, State};

/// What goes wrong on one peer whenever a frame is played.
pub struct Injection {
    frame: u32,
    fault: Fault,
}

enum Fault {
    /// Of the number at this JSON pointer.
    FlipBit(String),
    /// From that frame on, since any one input may have no effect.
    Misplay,
}

impl Injection {
    /// Flips a bit of a score. Any other number might be an index, and make the game panic, so a game
    /// with no score gets wrong inputs.
    pub fn harmless(frame: u32, state: &State) -> Self {
        match state.with_bit_flipped("") {
            Some(_) => Self::flipping(frame, String::new()),
            None => Self { frame, fault: Fault::Misplay },
        }
    }

    /// Flips a bit of the number at a JSON pointer.
    pub fn flipping(frame: u32, pointer: String) -> Self {
        Self { frame, fault: Fault::FlipBit(pointer) }
    }

    pub(super) fn step(&self, state: &mut State, inputs: &[Input], cues: &mut Cues) {
        let frame = state.frame() + 1;
        match &self.fault {
            Fault::FlipBit(pointer) if frame == self.frame && !state.has_ended() => {
                state.step(inputs, cues);
                if let Some(flipped) = state.with_bit_flipped(pointer) {
                    *state = flipped;
                }
            }
            Fault::Misplay if frame >= self.frame => {
                let (mut rng, axes) = (Rng::new(frame.into(), 0), state.axes());
                let wrong = |&input: &Input| match input.has_departed() {
                    true => input,
                    false => axes.keep(Input::noise(&mut rng)),
                };
                state.step(&inputs.iter().map(wrong).collect::<Inputs>(), cues);
            }
            _ => state.step(inputs, cues),
        }
    }
}
