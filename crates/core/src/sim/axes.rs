//! Analog input: two sticks and a pointer, as whole numbers.

use super::Input;

/// A pair of analog axes that a game may declare. `x` grows to the right and `y` downwards.
///
/// ```
/// # use tandem_core::sim::{Axes, Input};
/// let input = Input::NONE.with_axes(Axes::LeftStick, [0.0, -1.0]).with_axes(Axes::Pointer, [64.3, 8.0]);
/// assert_eq!(input.axes(Axes::LeftStick), [0.0, -1.0]);
/// assert_eq!(input.whole_axes(Axes::Pointer), [64, 8]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    /// From -1 to 1 each way, in 127 steps.
    LeftStick,
    /// The same.
    RightStick,
    /// A place in whole units, from -32,768 to 32,767. In the arcade they are the view's.
    Pointer,
}

impl Axes {
    /// In the order of [`Input::analog`].
    pub const ALL: [Self; 3] = [Self::LeftStick, Self::RightStick, Self::Pointer];
    /// What [`Input::whole_axes`] gives for a stick that is tilted all the way.
    pub const FULL_TILT: i16 = 127;
}

impl Input {
    /// Sets a stick or the pointer, rounded to the whole numbers that travel.
    #[must_use]
    pub fn with_axes(mut self, axes: Axes, value: impl Into<[f32; 2]>) -> Self {
        self.analog[axes as usize] = value.into().map(|along| match axes {
            Axes::Pointer => along.round() as i16,
            _ => (along.clamp(-1.0, 1.0) * f32::from(Axes::FULL_TILT)).round() as i16,
        });
        self
    }

    /// The same on every machine. A stick's length is at most 1, whatever a peer has sent.
    #[inline]
    pub fn axes(self, axes: Axes) -> [f32; 2] {
        let [x, y] = self.whole_axes(axes).map(f32::from);
        let unit = match axes {
            Axes::Pointer => 1.0,
            _ => (x * x + y * y).sqrt().max(Axes::FULL_TILT.into()),
        };
        [x / unit, y / unit]
    }

    /// For a game with no floats. Each axis of a stick is within [`Axes::FULL_TILT`] of 0.
    #[inline]
    pub fn whole_axes(self, axes: Axes) -> [i16; 2] {
        self.analog[axes as usize].map(|along| match axes {
            Axes::Pointer => along,
            _ => along.clamp(-Axes::FULL_TILT, Axes::FULL_TILT),
        })
    }
}

/// An input's buttons, or one pair of its axes.
pub(crate) type Word = [u16; 2];

/// The axes that a game has declared. Only those are sent and stored, so a game with none pays nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AxesSet(pub(crate) u8);

impl AxesSet {
    pub(crate) fn of(declared: &[Axes]) -> Self {
        Self(declared.iter().fold(0, |bits, &axes| bits | 1 << axes as u8))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Axes> {
        Axes::ALL.into_iter().filter(move |&axes| self.0 >> axes as u8 & 1 == 1)
    }

    pub(crate) fn words_a_seat(self) -> usize {
        1 + self.0.count_ones() as usize
    }

    pub(crate) fn pack(self, input: Input) -> impl Iterator<Item = Word> {
        let analog = self.iter().map(move |axes| bytemuck::cast(input.analog[axes as usize]));
        [[input.held, input.presses]].into_iter().chain(analog)
    }

    /// `words` are one seat's.
    #[inline]
    pub(crate) fn unpack(self, words: &[Word]) -> Input {
        let [held, presses] = words[0];
        let mut input = Input { held, presses, ..Input::NONE };
        for (&word, axes) in words[1..].iter().zip(self.iter()) {
            input.analog[axes as usize] = bytemuck::cast(word);
        }
        input
    }

    /// The input as the other peers will have it.
    pub(crate) fn keep(self, input: Input) -> Input {
        let mut kept = Input { analog: Input::NONE.analog, ..input };
        self.iter().for_each(|axes| kept.analog[axes as usize] = input.analog[axes as usize]);
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_tilts_a_stick_too_far() {
        let wild = Input { analog: [[i16::MIN, i16::MAX]; 3], ..Input::NONE };
        let [x, y] = wild.axes(Axes::LeftStick);
        assert!(x < 0.0 && x == -y && (x.hypot(y) - 1.0).abs() < 1e-6);
        assert_eq!(wild.whole_axes(Axes::RightStick), [-127, 127]);
        assert_eq!(wild.axes(Axes::Pointer), [-32768.0, 32767.0]);
        let odd = [f32::NAN, f32::INFINITY];
        assert_eq!(Input::NONE.with_axes(Axes::LeftStick, odd).analog[0], [0, 127]);
        assert_eq!(Input::NONE.with_axes(Axes::Pointer, odd).analog[2], [0, i16::MAX]);
    }

    #[test]
    fn only_declared_axes_are_packed() {
        let input = Input { analog: [[1, 2], [3, 4], [-5, 6]], ..Input::NONE.press(2) };
        let set = AxesSet::of(&[Axes::Pointer, Axes::LeftStick]);
        let words = Vec::from_iter(set.pack(input));
        assert_eq!((words.len(), set.unpack(&words)), (3, set.keep(input)));
        assert_eq!(set.keep(input).analog, [[1, 2], [0, 0], [-5, 6]]);
        assert_eq!(AxesSet::default().pack(input).count(), 1);
    }
}
