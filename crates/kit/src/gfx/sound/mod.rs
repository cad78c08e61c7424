//! Effects and music, synthesised from text.

mod library;
mod mixer;
mod notation;
#[cfg(any(test, feature = "testing"))]
mod testing;
#[cfg(test)]
mod tests;
mod tone;

pub(crate) use library::HOUSE_SOUNDS;
pub use library::Sounds;
pub use mixer::{Mixer, Request};
pub(super) use notation::Tune;
use tone::Tone;

/// An effect's name and how to play it.
///
/// ```
/// # use tandem_kit::gfx::Sound;
/// let far_left = Sound::new("bounce").volume(0.4).pan(-1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub(super) name: &'static str,
    volume: f32,
    semitones: f32,
    pan: f32,
}

impl Sound {
    /// At full volume, in the middle.
    pub fn new(name: &'static str) -> Self {
        Self { name, volume: 1.0, semitones: 0.0, pan: 0.0 }
    }

    /// From 0 to 1.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume: volume.clamp(0.0, 1.0), ..self }
    }

    /// Raises its pitch, or lowers it by a negative number.
    pub fn higher(self, semitones: f32) -> Self {
        Self { semitones, ..self }
    }

    /// From -1, left, to 1, right.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan: pan.clamp(-1.0, 1.0), ..self }
    }
}

impl From<&'static str> for Sound {
    fn from(name: &'static str) -> Self {
        Self::new(name)
    }
}

/// A sound and the tones that its name stands for.
pub(super) type Effect = (Sound, &'static [Tone]);

/// Each in per cent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Volumes {
    #[doc(hidden)]
    pub effects: u8,
    #[doc(hidden)]
    pub music: u8,
}
