use super::{Button, Input, Rng};

/// Presses and releases buttons at random, which reaches corners that a bot avoids.
pub struct Monkey {
    rng: Rng,
    buttons: Button,
    last: Input,
}

impl Monkey {
    /// One frame in this many changes a button.
    const PATIENCE: u32 = 4;

    pub(crate) fn new(seed: u64, seat: u8, buttons: usize) -> Self {
        Self { rng: Rng::new(seed, seat.into()), buttons: buttons as Button, last: Input::NONE }
    }

    pub fn input(&mut self) -> Input {
        self.last = self.last.sustained();
        if self.rng.below(Self::PATIENCE) == 0 {
            let button = self.rng.below(self.buttons.into()) as Button;
            self.last = if self.last.is_held(button) {
                self.last.release(button)
            } else {
                self.last.press(button)
            };
        }
        self.last
    }
}
