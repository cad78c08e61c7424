//! Hides rollback corrections: a thing that jumps is shown gliding to its new place.

use std::collections::BTreeMap;

use tandem_core::motion::{PIXEL, Point};
use tandem_kit::gfx::Vec2;
use tandem_kit::view::Scene;

use super::place;

/// A correction shrinks to a third in this time.
const EASE_SECONDS: f32 = 0.07;
/// A longer jump is a respawn or a seek, and is shown as it is.
const LONGEST_EASED: f32 = 120.0;

#[derive(Default)]
pub(crate) struct Easing {
    tracks: BTreeMap<u32, Track>,
    frame: u32,
}

struct Track {
    frame: u32,
    at: Vec2,
    /// From where it is to where it is shown.
    lag: Vec2,
}

impl Easing {
    /// Call it once for each scene, before any `place`.
    pub(crate) fn begin(&mut self, scene: &Scene<'_>) {
        self.advance(scene.state.frame(), scene.elapsed);
    }

    fn advance(&mut self, frame: u32, seconds: f32) {
        let left = (-seconds / EASE_SECONDS).exp();
        self.tracks.retain(|_, track| {
            track.lag *= left;
            track.frame == self.frame
        });
        self.frame = frame;
    }

    /// Where to draw the thing with this id. Movement within `top_speed` is never delayed.
    pub(crate) fn place(&mut self, id: impl Into<u32>, at: Point, top_speed: i32) -> Vec2 {
        let (frame, at) = (self.frame, place(at));
        let track = self.tracks.entry(id.into()).or_insert(Track { frame, at, lag: Vec2::ZERO });
        let reach = top_speed as f32 / PIXEL as f32 * frame.saturating_sub(track.frame) as f32;
        let moved = at - track.at;
        let lag = track.lag - (moved - moved.clamp_length_max(reach));
        *track =
            Track { frame, at, lag: if lag.length() > LONGEST_EASED { Vec2::ZERO } else { lag } };
        at + track.lag
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a thing that can move 2 pixels a frame is shown, frame by frame.
    fn shown(path: &[i32]) -> Vec<f32> {
        let mut easing = Easing::default();
        let show = |(frame, &x)| {
            easing.advance(frame, 1.0 / 60.0);
            easing.place(7u8, Point::pixels(x, 0), 2 * PIXEL).x.round()
        };
        (1..).zip(path).map(show).collect()
    }

    #[test]
    fn ordinary_movement_and_respawns_are_shown_at_once() {
        assert_eq!(shown(&[0, 2, 4, 2, 500]), [0.0, 2.0, 4.0, 2.0, 500.0]);
    }

    #[test]
    fn a_correction_glides_and_arrives() {
        let path = shown(&[&[0][..], &[30; 20]].concat());
        assert!(path.windows(2).all(|pair| (0.0..=7.0).contains(&(pair[1] - pair[0]))), "{path:?}");
        assert_eq!(path.last(), Some(&30.0));
    }
}
