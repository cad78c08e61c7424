//! One seat's buttons and axes for one frame.

use std::collections::VecDeque;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Axes, MAX_SEATS, Rng};

/// A button's number, 0 to 14: its place in the game's list of buttons.
pub type Button = u8;

/// One seat's buttons and axes for one frame. Any bit pattern is valid, so a peer cannot send one that a
/// game must refuse.
///
/// ```
/// # use tandem_core::sim::Input;
/// let input = Input::NONE.press(0).tap(4);
/// assert!(input.is_held(0) && input.was_pressed(4) && !input.is_held(4));
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Input {
    /// Bit `b` is set if button `b` is down at the end of the frame. Bit 15 marks a departure.
    pub held: u16,
    /// Up to four presses in the order made, a nibble each from the lowest, as `button + 1`.
    /// A bare bitmask would lose that order, and taps shorter than a frame.
    pub presses: u16,
    /// Each of [`Axes::ALL`](super::Axes::ALL). Those that the game has not declared are zero.
    pub analog: [[i16; 2]; 3],
}

impl Input {
    pub(crate) const BUTTONS: Button = 15;
    /// No button down, and none pressed.
    pub const NONE: Self = Self { held: 0, presses: 0, analog: [[0; 2]; 3] };
    /// The seat gives up the match. As an input, a departure is part of the log like any move.
    pub const DEPARTED: Self = Self { held: 1 << Self::BUTTONS, ..Self::NONE };

    /// Whether the button is down at the end of the frame.
    #[inline]
    pub fn is_held(self, button: Button) -> bool {
        self.held & (1 << button) != 0
    }

    #[doc(hidden)]
    #[inline]
    pub fn has_departed(self) -> bool {
        self.is_held(Self::BUTTONS)
    }

    /// The buttons pressed in this frame, in order. A peer may send numbers that the game has no button for.
    #[inline]
    pub fn pressed(self) -> impl Iterator<Item = Button> {
        (0..4).map_while(move |slot| ((self.presses >> (4 * slot)) as u8 & 0xF).checked_sub(1))
    }

    /// Whether the button went down in this frame, however briefly.
    #[inline]
    pub fn was_pressed(self, button: Button) -> bool {
        self.pressed().any(|pressed| pressed == button)
    }

    /// Whether it holds four presses, and so takes no more.
    #[inline]
    pub fn is_full(self) -> bool {
        self.pressed().count() == 4
    }

    /// Adds a press and leaves the button down. A fifth press only holds it.
    #[must_use]
    #[inline]
    pub fn press(mut self, button: Button) -> Self {
        if !self.is_full() {
            self.presses |= u16::from(button + 1) << (4 * self.pressed().count());
        }
        self.held |= 1 << button;
        self
    }

    /// Lets the button go.
    #[must_use]
    #[inline]
    pub fn release(mut self, button: Button) -> Self {
        self.held &= !(1 << button);
        self
    }

    /// Presses the button if `is_down`, for controls that are polled.
    #[must_use]
    #[inline]
    pub fn press_if(self, button: Button, is_down: bool) -> Self {
        if is_down { self.press(button) } else { self }
    }

    /// Any bits at all, as a peer might send them, but no departure.
    pub fn noise(rng: &mut Rng) -> Self {
        bytemuck::cast::<_, Self>([(); 4].map(|()| rng.next_u32())).release(Self::BUTTONS)
    }

    /// A press that ends within the frame.
    #[must_use]
    #[inline]
    pub fn tap(self, button: Button) -> Self {
        self.press(button).release(button)
    }

    /// The next frame if no finger moves: the same buttons down and the same axes, nothing pressed anew.
    #[must_use]
    #[inline]
    pub fn sustained(self) -> Self {
        Self { presses: 0, ..self }
    }

    /// The next frame with exactly the buttons of `held` down, pressing those that were up.
    #[must_use]
    #[inline]
    pub fn then_holding(self, held: u16) -> Self {
        let kept = Self { held: self.held & held, ..self.sustained() };
        (0..Self::BUTTONS)
            .filter(|&button| held & !self.held & (1 << button) != 0)
            .fold(kept, Self::press)
    }
}

/// One frame's inputs, by seat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs(SmallVec<[Input; 8]>);

impl Inputs {
    #[inline]
    pub(crate) fn refill(&mut self, inputs: impl Iterator<Item = Input>) {
        self.0.clear();
        self.0.extend(inputs.take(MAX_SEATS));
    }
}

/// Seats past [`MAX_SEATS`] are left out.
impl FromIterator<Input> for Inputs {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        Self(inputs.into_iter().take(MAX_SEATS).collect())
    }
}

impl std::ops::Deref for Inputs {
    type Target = [Input];

    #[inline]
    fn deref(&self) -> &[Input] {
        &self.0
    }
}

impl std::ops::DerefMut for Inputs {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Input] {
        &mut self.0
    }
}

/// Turns key events, whenever they come, into one `Input` a frame without losing a press.
#[derive(Debug, Default)]
pub struct InputQueue {
    last: Input,
    changes: VecDeque<(Button, bool)>,
}

impl InputQueue {
    /// More presses than this wait only while the match stands still, and would land as a burst.
    const MAX_WAITING: usize = 32;

    #[doc(hidden)]
    pub fn set(&mut self, button: Button, down: bool) {
        let latest = self.changes.iter().rev().find(|change| change.0 == button);
        let was_down = latest.map_or(self.last.is_held(button), |change| change.1);
        if down != was_down && (!down || self.changes.len() < Self::MAX_WAITING) {
            self.changes.push_back((button, down));
        }
    }

    /// Takes the controls as they are now. A button that `input` presses and does not hold is a tap.
    pub fn follow(&mut self, input: Input) {
        for button in input.pressed() {
            self.set(button, true);
            self.set(button, input.is_held(button));
        }
        (0..Input::BUTTONS).for_each(|button| self.set(button, input.is_held(button)));
        self.last.analog = input.analog;
    }

    /// Sets a stick or the pointer for the frames to come.
    pub fn set_axes(&mut self, axes: Axes, value: [f32; 2]) {
        self.last = self.last.with_axes(axes, value);
    }

    /// For a key that went down while the match was not listening. It makes no press.
    pub fn hold(&mut self, button: Button) {
        self.changes.retain(|&(changed, down)| changed != button || down);
        self.last.held |= 1 << button;
    }

    #[doc(hidden)]
    pub fn release_all(&mut self) {
        (0..Input::BUTTONS).for_each(|button| self.set(button, false));
        self.set_axes(Axes::LeftStick, [0.0; 2]);
        self.set_axes(Axes::RightStick, [0.0; 2]);
    }

    /// The next frame's input. Presses past the fourth wait for the frame after.
    pub fn take(&mut self) -> Input {
        let (input, changes) = self.next();
        self.changes.drain(..changes);
        self.last = input;
        input
    }

    /// What `take` would give now.
    pub fn peek(&self) -> Input {
        self.next().0
    }

    fn next(&self) -> (Input, usize) {
        let mut input = self.last.sustained();
        for (taken, &(button, down)) in self.changes.iter().enumerate() {
            if down && input.is_full() {
                return (input, taken);
            }
            input = if down { input.press(button) } else { input.release(button) };
        }
        (input, self.changes.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tapped(buttons: &[Button]) -> InputQueue {
        let mut queue = InputQueue::default();
        for &button in buttons {
            queue.set(button, true);
            queue.set(button, false);
        }
        queue
    }

    #[test]
    fn a_tap_shorter_than_a_frame_counts() {
        let input = tapped(&[3]).take();
        assert!(input.was_pressed(3) && !input.is_held(3));
    }

    #[test]
    fn presses_keep_their_order_and_a_fifth_waits_a_frame() {
        let mut queue = tapped(&[14, 0, 14, 2, 7]);
        assert_eq!(queue.take().pressed().collect::<Vec<_>>(), [14, 0, 14, 2]);
        assert_eq!(queue.take().pressed().collect::<Vec<_>>(), [7]);
        assert_eq!(queue.take(), Input::NONE);
    }

    #[test]
    fn polled_controls_press_once_and_lose_no_tap_between_frames() {
        let mut queue = InputQueue::default();
        let down = Input::NONE.press(1).with_axes(Axes::Pointer, [3.0, 4.0]);
        [down.tap(2), down, down].into_iter().for_each(|input| queue.follow(input));
        assert_eq!(queue.take(), down.tap(2));
        queue.follow(down);
        assert_eq!(queue.take(), down.sustained());
        queue.follow(Input::DEPARTED);
        assert_eq!(queue.take(), Input::NONE);
    }

    #[test]
    fn key_repeat_is_not_a_press_and_release_all_lets_go() {
        let mut queue = InputQueue::default();
        queue.set(1, true);
        assert_eq!(queue.take(), Input::NONE.press(1));
        queue.set(1, true);
        assert_eq!(queue.take(), Input::NONE.press(1).sustained());
        queue.release_all();
        assert_eq!(queue.take(), Input::NONE);
    }
}
