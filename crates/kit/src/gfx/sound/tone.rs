//! One oscillator with a slide and a fade: what every effect and note is made of.

use std::f32::consts::TAU;

pub(super) const SAMPLES_A_SECOND: f32 = 48_000.0;
/// Every tone swells and ends over this many samples, or it would click.
const RAMP_SAMPLES: f32 = 120.0;
/// What is left of a tone after its `fade_seconds`.
const FADED: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wave {
    Square,
    Pulse,
    Triangle,
    Saw,
    Sine,
    Noise,
}

#[derive(Clone, Copy, Debug)]
pub struct Tone {
    pub(super) wave: Wave,
    pub(super) from_hz: f32,
    pub(super) to_hz: f32,
    pub(super) delay_seconds: f32,
    pub(super) seconds: f32,
    pub(super) fade_seconds: f32,
    pub(super) volume: f32,
}

/// A tone being played.
pub(super) struct Voice {
    wave: Wave,
    /// Cycles a sample, and what that is multiplied by each sample.
    step: f32,
    slide: f32,
    level: f32,
    fade: f32,
    sides: [f32; 2],
    /// In samples; negative during the delay.
    age: f32,
    length: f32,
    phase: f32,
    noise: u32,
}

impl Voice {
    /// `pitch` multiplies its frequency, and `pan` runs from -1 to 1.
    pub(super) fn new(tone: Tone, volume: f32, pitch: f32, pan: f32) -> Self {
        let length = tone.seconds * SAMPLES_A_SECOND;
        Self {
            wave: tone.wave,
            step: tone.from_hz * pitch / SAMPLES_A_SECOND,
            slide: (tone.to_hz / tone.from_hz).powf(length.recip()),
            level: tone.volume * volume,
            fade: FADED.powf((tone.fade_seconds * SAMPLES_A_SECOND).recip()),
            sides: [(1.0 - pan).min(1.0), (1.0 + pan).min(1.0)],
            age: -tone.delay_seconds * SAMPLES_A_SECOND,
            length,
            phase: 0.0,
            noise: tone.from_hz.to_bits(),
        }
    }

    /// Adds itself to `out`, and says whether it goes on.
    pub(super) fn add_to(&mut self, out: &mut [[f32; 2]]) -> bool {
        for [left, right] in out {
            self.age += 1.0;
            let ramp = (self.age.min(self.length - self.age) / RAMP_SAMPLES).min(1.0);
            if ramp > 0.0 {
                let sample = self.oscillate() * self.level * ramp;
                *left += sample * self.sides[0];
                *right += sample * self.sides[1];
                self.level *= self.fade;
                self.step *= self.slide;
            }
        }
        self.age < self.length
    }

    fn oscillate(&mut self) -> f32 {
        self.phase += self.step;
        if self.phase >= 1.0 {
            self.phase = self.phase.fract();
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
        let pulse = |width: f32| {
            let lagging = if self.phase < width { 1.0 } else { 0.0 } + self.phase - width;
            0.6 * (self.saw(lagging) - self.saw(self.phase))
        };
        match self.wave {
            Wave::Square => pulse(0.5),
            Wave::Pulse => pulse(0.25),
            Wave::Triangle => 4.0 * (self.phase - 0.5).abs() - 1.0,
            Wave::Saw => 0.7 * self.saw(self.phase),
            Wave::Sine => (self.phase * TAU).sin(),
            Wave::Noise => self.noise.cast_signed() as f32 / i32::MAX as f32,
        }
    }

    /// Its jump is rounded over two samples (PolyBLEP), which keeps high notes from aliasing.
    fn saw(&self, phase: f32) -> f32 {
        let after = (1.0 - phase / self.step).max(0.0);
        let before = (1.0 - (1.0 - phase) / self.step).max(0.0);
        2.0 * phase - 1.0 + after * after - before * before
    }
}
