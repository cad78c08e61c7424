//! Effects and music, synthesised from text.

#[cfg_attr(target_family = "wasm", path = "web_audio.rs")]
mod device;
mod library;
mod mixer;
mod notation;
#[cfg(test)]
mod tests;
mod tone;

use std::sync::mpsc::{SyncSender, sync_channel};

pub(crate) use library::HOUSE_SOUNDS;
pub use library::Sounds;
use mixer::{Mixer, Request};
pub(super) use notation::Tune;
use tone::Tone;

/// Past this many frames' requests that no device has taken, more are dropped.
const MAX_WAITING: usize = 16;

/// An effect's name and how to play it.
///
/// ```
/// # use tandem::gfx::Sound;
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
pub(crate) struct Volumes {
    pub(crate) effects: u8,
    pub(crate) music: u8,
}

pub(super) struct Speaker {
    requests: SyncSender<Request>,
    _device: device::Device,
}

impl Speaker {
    /// Returns at once. With no audio device it stays silent.
    pub(super) fn open() -> Self {
        let (requests, received) = sync_channel(MAX_WAITING);
        Self { requests, _device: device::Device::open(Mixer::new(received)) }
    }

    pub(super) fn play(&self, sounds: &[Effect], music: Option<&'static Tune>, volumes: Volumes) {
        let _ = self.requests.try_send(Request { sounds: sounds.to_vec(), music, volumes });
    }
}
