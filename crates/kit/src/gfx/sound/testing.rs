//! Plays a library with no device.

use std::sync::mpsc::sync_channel;

use super::tone::SAMPLES_A_SECOND;
use super::*;

const FULL: Volumes = Volumes { effects: 100, music: 100 };

pub(super) fn render(
    sounds: &[Effect],
    music: Option<&'static Tune>,
    volumes: Volumes,
    seconds: f32,
) -> Vec<[f32; 2]> {
    let (requests, received) = sync_channel(1);
    requests.send(Request { sounds: sounds.to_vec(), music, volumes }).unwrap();
    let mut mixer = Mixer::new(received);
    let mut samples = vec![[1.0; 2]; (seconds * SAMPLES_A_SECOND) as usize];
    samples.chunks_mut(441).for_each(|period| mixer.fill(period));
    samples
}

pub(super) fn peak(samples: &[[f32; 2]]) -> f32 {
    assert!(samples.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    samples.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

impl Sounds {
    pub(super) fn effects(&'static self) -> Vec<Effect> {
        let all = self.library().effects.iter();
        all.map(|(&name, tones)| (name.into(), tones.as_slice())).collect()
    }

    /// Every effect must be heard and end within three seconds, and the tune must go round.
    pub fn assert_heard(&'static self) {
        for effect @ (Sound { name, .. }, _) in self.effects() {
            let samples = render(&[effect], None, FULL, 3.0);
            assert!(peak(&samples) > 0.02, "{name}");
            assert_eq!(samples.last(), Some(&[0.0; 2]), "{name}");
        }
        let tune = self.library().tune.as_ref().unwrap();
        let seconds = tune.step_seconds * tune.steps.len() as f32;
        let samples = render(&[], Some(tune), FULL, seconds + 1.0);
        assert!(samples.rchunks_exact(24_000).all(|part| peak(part) > 0.02));
    }
}
