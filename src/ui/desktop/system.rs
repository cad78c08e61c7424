//! macOS and the rest: a key's legend is learnt when it is first pressed.

use super::System;
use crate::ui::input::{InputEvent, legends};
use crate::ui::widgets::WHEEL_NOTCH;

pub(in crate::ui) struct Desktop;

impl Desktop {
    pub(in crate::ui) fn attach() -> Self {
        Self
    }
}

impl System for Desktop {
    /// macOS gives the distance in points, so a page keeps pace with the fingers.
    const NOTCH: f32 = WHEEL_NOTCH;

    fn follow_layout(&mut self, events: &[InputEvent]) {
        use InputEvent::{Char, Press};
        if let [Press(press), Char(typed)] | [Char(typed), Press(press)] = events
            && !press.shift
            && !press.control.name().starts_with("Kp")
        {
            legends::learn(press.control, *typed);
        }
    }
}
