//! In menus a tap clicks, an upright swipe scrolls, and a level one drags.

use crate::gfx::Vec2;
use crate::ui::input::{InputEvent, Press, Touch, TouchPhase};
use crate::ui::widgets::WHEEL_NOTCH;

/// A finger that strays less than this has tapped.
const TAP_SLACK: f32 = 10.0;
/// How fast a flung page slows down, in e-folds a second.
const FRICTION: f32 = 4.0;
/// In units a second.
const SLOWEST_GLIDE: f32 = 60.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gesture {
    Tap,
    Drag,
    Scroll,
}

#[derive(Clone, Copy)]
struct Finger {
    id: u64,
    start: Vec2,
    at: Vec2,
    gesture: Gesture,
}

#[derive(Default)]
pub(in crate::ui) struct Gestures {
    finger: Option<Finger>,
    /// Since the last frame.
    scrolled: f32,
    speed: f32,
}

impl Gestures {
    /// What a mouse would have done.
    pub(in crate::ui) fn handle(
        &mut self,
        Touch { finger: id, phase, at }: Touch,
    ) -> Vec<InputEvent> {
        let click = Press::of_key("MouseLeft");
        let (down, up) =
            (InputEvent::Press(click), InputEvent::Release(click.device, click.control));
        if phase == TouchPhase::Started {
            // The newest finger counts, since a screen may have kept the end of an older one.
            self.finger = Some(Finger { id, start: at, at, gesture: Gesture::Tap });
            self.speed = 0.0;
            return Vec::new();
        }
        let Some(finger) = self.finger.as_mut().filter(|finger| finger.id == id) else {
            return Vec::new();
        };
        let (Finger { start, gesture, .. }, step) =
            (*finger, at - std::mem::replace(&mut finger.at, at));
        let (offset, is_lifted) = (at - start, phase != TouchPhase::Moved);
        let events = match gesture {
            Gesture::Tap if phase == TouchPhase::Ended => {
                vec![InputEvent::Pointer(start), down, up]
            }
            _ if is_lifted => vec![up],
            Gesture::Tap if offset.length() <= TAP_SLACK => Vec::new(),
            Gesture::Tap if offset.x.abs() > offset.y.abs() => {
                finger.gesture = Gesture::Drag;
                vec![InputEvent::Pointer(start), InputEvent::Grab]
            }
            Gesture::Tap => {
                finger.gesture = Gesture::Scroll;
                vec![InputEvent::Pointer(start), InputEvent::Wheel(offset.y / WHEEL_NOTCH)]
            }
            Gesture::Drag => vec![InputEvent::Pointer(at)],
            Gesture::Scroll => {
                self.scrolled += step.y;
                vec![InputEvent::Wheel(step.y / WHEEL_NOTCH)]
            }
        };
        self.finger.take_if(|_| is_lifted);
        events
    }

    /// Once a frame: a page that was flung goes on for a moment.
    pub(in crate::ui) fn glide(&mut self, seconds: f32) -> Option<InputEvent> {
        let scrolled = std::mem::take(&mut self.scrolled);
        if self.finger.is_some() {
            self.speed = (self.speed + scrolled / seconds.max(0.004)) / 2.0;
            return None;
        }
        self.speed *= (-FRICTION * seconds).exp();
        (self.speed.abs() > SLOWEST_GLIDE)
            .then(|| InputEvent::Wheel(self.speed * seconds / WHEEL_NOTCH))
    }
}
