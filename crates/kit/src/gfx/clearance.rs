//! What a player needs to see, so that the layout check can tell when something hides it.
//!
//! Without the feature `testing`, nothing is noted.

use super::{Canvas, Rect};

/// An area in pixels, and the quads that may not touch it.
#[cfg(feature = "testing")]
pub(super) struct Clearance {
    what: &'static str,
    pub(super) rect: Rect,
    pub(super) quads: std::ops::Range<usize>,
}

#[cfg_attr(not(feature = "testing"), allow(unused_variables))]
impl Canvas<'_> {
    /// From here to the frame's end nothing may be drawn on `rect`, such as a next queue or the
    /// player's own figure. Only [`cover`](Self::cover) may hide it, as a dialog does.
    pub fn keep_clear(&self, what: &'static str, rect: Rect) {
        #[cfg(feature = "testing")]
        self.note_clearance(what, rect, self.frame.quads.borrow().len()..usize::MAX);
    }

    /// The same for `draw` alone: for an area too large to stay clear of everything.
    pub fn keep_clear_of(&self, what: &'static str, rect: Rect, draw: impl FnOnce()) {
        #[cfg(feature = "testing")]
        let first = self.frame.quads.borrow().len();
        draw();
        #[cfg(feature = "testing")]
        self.note_clearance(what, rect, first..self.frame.quads.borrow().len());
    }

    #[cfg(feature = "testing")]
    fn note_clearance(&self, what: &'static str, rect: Rect, quads: std::ops::Range<usize>) {
        let rect = self.to_pixels(rect).overlap(self.clip);
        self.frame.clearances.borrow_mut().push(Clearance { what, rect, quads });
    }
}

#[cfg(feature = "testing")]
impl super::Frame {
    /// Each area that was to stay clear: its name, its pixels, and the first thing drawn on it.
    pub fn kept_clear(&self) -> Vec<(&'static str, Rect, Option<Rect>)> {
        let quads = self.quads.borrow();
        let judged = |it: &Clearance| {
            let mut later = quads.iter().take(it.quads.end).skip(it.quads.start);
            let intruder = later.find(|quad| quad.target.crosses(it.rect.inset(1.0)));
            (it.what, it.rect, intruder.map(|quad| quad.target))
        };
        self.clearances.borrow().iter().map(judged).collect()
    }
}
