//! Reads one finger's drags, flicks and taps.

use crate::catalogue::Swipe;
use crate::gfx::{Rect, Vec2};

/// About a cell of a board on an upright phone.
const STEP: f32 = 26.0;
/// A finger that strays less than this, and lifts as soon as this, has tapped.
const TAP_SLACK: f32 = 10.0;
const TAP_SECONDS: f32 = 0.4;
/// The way that a finger has gone fades in about this time.
const MEMORY_SECONDS: f32 = 0.08;
/// So a flick is faster than 500 units a second.
const FLICK: f32 = 40.0;

/// What swipes are measured by.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    middle: f32,
    step: f32,
}

impl Ruler {
    pub(super) fn new(screen: Rect, size: f32) -> Self {
        Self { middle: screen.center().x, step: size * STEP }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    ruler: Ruler,
    start: Vec2,
    /// How long it has been down, for as long as it may yet be a tap.
    tap_seconds: Option<f32>,
    /// The way that has not made a step yet.
    unspent: Vec2,
    recent: Vec2,
}

impl Stroke {
    pub(super) fn new(ruler: Ruler, start: Vec2) -> Self {
        Self { ruler, start, tap_seconds: Some(0.0), unspent: Vec2::ZERO, recent: Vec2::ZERO }
    }

    pub(super) fn age(&mut self, seconds: f32) {
        self.recent *= (-seconds / MEMORY_SECONDS).exp();
        self.tap_seconds = self.tap_seconds.map(|it| it + seconds).filter(|&it| it < TAP_SECONDS);
    }

    /// Gives a drag and its number of steps. Only the finger's main direction counts, so a flick
    /// that slants moves nothing sideways.
    pub(super) fn slide(&mut self, way: Vec2, at: Vec2) -> (Swipe, usize) {
        self.tap_seconds.take_if(|_| at.distance(self.start) > TAP_SLACK);
        self.recent += way;
        let axis = usize::from(way.y.abs() > way.x.abs());
        self.unspent[axis] += way[axis];
        self.unspent.y = self.unspent.y.max(0.0);
        let steps = (self.unspent[axis] / self.ruler.step).trunc();
        self.unspent[axis] -= steps * self.ruler.step;
        let drag = match axis {
            0 if steps < 0.0 => Swipe::DragLeft,
            0 => Swipe::DragRight,
            _ => Swipe::DragDown,
        };
        (drag, steps.abs() as usize)
    }

    pub(super) fn lift(self) -> Option<Swipe> {
        let Vec2 { x, y } = self.recent;
        match self.tap_seconds {
            Some(_) if self.start.x < self.ruler.middle => Some(Swipe::TapLeft),
            Some(_) => Some(Swipe::TapRight),
            None if y.abs() < FLICK.max(x.abs()) => None,
            None if y > 0.0 => Some(Swipe::FlickDown),
            None => Some(Swipe::FlickUp),
        }
    }
}
