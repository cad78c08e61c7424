//! Turns each frame's requests into samples, on the audio thread.

use std::ptr;
use std::sync::mpsc::Receiver;

use super::notation::Tune;
use super::tone::{SAMPLES_A_SECOND, Voice};
use super::{Effect, Sound, Volumes};

/// Past this many, the oldest voices of effects stop.
const MAX_VOICES: usize = 64;
/// Leaves room for many voices at once.
const HEADROOM: f32 = 0.7;
/// The music echoes after a dotted eighth, on the other side.
const ECHO_STEPS: usize = 3;
const ECHO_VOLUME: f32 = 0.22;

#[doc(hidden)]
pub struct Request {
    pub(crate) sounds: Vec<Effect>,
    pub(crate) music: Option<&'static Tune>,
    pub(crate) volumes: Volumes,
}

#[doc(hidden)]
pub struct Mixer {
    requests: Receiver<Request>,
    volumes: Volumes,
    effects: Vec<Voice>,
    band: Option<Band>,
}

impl Mixer {
    /// Samples a second in each channel.
    pub const SAMPLE_RATE: f32 = super::tone::SAMPLES_A_SECOND;

    #[doc(hidden)]
    pub fn new(requests: Receiver<Request>) -> Self {
        Self { requests, volumes: Volumes::default(), effects: Vec::new(), band: None }
    }

    /// Writes the next samples, left and right, at `SAMPLES_A_SECOND`.
    pub fn fill(&mut self, out: &mut [[f32; 2]]) {
        while let Ok(request) = self.requests.try_recv() {
            self.take(request);
        }
        out.fill([0.0; 2]);
        if let Some(band) = self.band.as_mut().filter(|_| self.volumes.music > 0) {
            band.play(out, loudness(self.volumes.music));
        }
        self.effects.retain_mut(|voice| voice.add_to(out));
        for sample in out.as_flattened_mut() {
            // A soft limit, so that a pile of explosions does not crackle.
            *sample /= (1.0 + *sample * *sample).sqrt();
        }
    }

    fn take(&mut self, Request { mut sounds, music, volumes }: Request) {
        self.volumes = volumes;
        if music.map(ptr::from_ref) != self.band.as_ref().map(|band| ptr::from_ref(band.tune)) {
            self.band = music.map(Band::new);
        }
        // Copies that start together would only add up, so the loudest stands for them.
        sounds.sort_by(|(a, _), (b, _)| a.name.cmp(b.name).then(b.volume.total_cmp(&a.volume)));
        sounds.dedup_by_key(|(sound, _)| sound.name);
        for (Sound { volume, semitones, pan, .. }, tones) in sounds {
            let (volume, pitch) = (volume * loudness(volumes.effects), (semitones / 12.0).exp2());
            self.effects.extend(tones.iter().map(|&tone| Voice::new(tone, volume, pitch, pan)));
        }
        self.effects.drain(..self.effects.len().saturating_sub(MAX_VOICES));
    }
}

/// The ear hears this curve as an even rise.
fn loudness(percent: u8) -> f32 {
    HEADROOM * (f32::from(percent.min(100)) / 100.0).powf(1.5)
}

/// Plays one tune round and round.
struct Band {
    tune: &'static Tune,
    next_step: usize,
    samples_to_step: usize,
    voices: Vec<Voice>,
    echo: Vec<[f32; 2]>,
    echo_at: usize,
}

impl Band {
    fn new(tune: &'static Tune) -> Self {
        let echo = vec![[0.0; 2]; ECHO_STEPS * step_samples(tune)];
        Self { tune, next_step: 0, samples_to_step: 0, voices: vec![], echo, echo_at: 0 }
    }

    fn play(&mut self, out: &mut [[f32; 2]], volume: f32) {
        let mut rest = &mut *out;
        while !rest.is_empty() {
            if self.samples_to_step == 0 {
                let notes = self.tune.steps[self.next_step].iter();
                self.voices.extend(notes.map(|&(tone, pan)| Voice::new(tone, volume, 1.0, pan)));
                self.next_step = (self.next_step + 1) % self.tune.steps.len();
                self.samples_to_step = step_samples(self.tune);
            }
            let (now, later) = rest.split_at_mut(self.samples_to_step.min(rest.len()));
            self.voices.retain_mut(|voice| voice.add_to(now));
            self.samples_to_step -= now.len();
            rest = later;
        }
        for [left, right] in out {
            let [old_left, old_right] =
                std::mem::replace(&mut self.echo[self.echo_at], [*left, *right]);
            *left += ECHO_VOLUME * old_right;
            *right += ECHO_VOLUME * old_left;
            self.echo_at = (self.echo_at + 1) % self.echo.len();
        }
    }
}

fn step_samples(tune: &Tune) -> usize {
    (tune.step_seconds * SAMPLES_A_SECOND) as usize
}
