use super::{Axes, AxesSet, Button, Input, Rng};

/// Works buttons and axes at random, which reaches corners that a bot avoids.
pub struct Monkey {
    rng: Rng,
    buttons: Button,
    axes: AxesSet,
    last: Input,
}

impl Monkey {
    /// One frame in this many changes a button.
    const PATIENCE: u32 = 4;

    #[doc(hidden)]
    pub fn new(seed: u64, seat: u8, buttons: usize, axes: &[Axes]) -> Self {
        let (rng, axes) = (Rng::new(seed, seat.into()), AxesSet::of(axes));
        Self { rng, buttons: buttons as Button, axes, last: Input::NONE }
    }

    #[doc(hidden)]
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
        for axes in self.axes.iter() {
            if self.rng.below(Self::PATIENCE) == 0 {
                let [across, down] = match axes {
                    Axes::Pointer => [[0, 1280], [0, 720]],
                    _ => [[-Axes::FULL_TILT, Axes::FULL_TILT].map(i32::from); 2],
                };
                self.last.analog[axes as usize] =
                    [across, down].map(|[low, high]| self.rng.between(low, high) as i16);
            }
        }
        self.last
    }
}
