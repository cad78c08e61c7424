//! The audio device of a page, through `web/speaker.js`.

use wasm_bindgen::prelude::*;

use crate::gfx::Mixer;

type Fill = Closure<dyn FnMut(usize) -> Vec<f32>>;

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    fn play(sample_rate: f32, fill: &Fill);
}

/// Plays for as long as the page is open, from the first key press or tap.
pub(super) struct Device;

impl Device {
    pub(super) fn open(mut mixer: Mixer) -> Self {
        let fill = Fill::new(move |length| {
            let mut samples = vec![[0.0; 2]; length];
            mixer.fill(&mut samples);
            samples.into_flattened()
        });
        play(Mixer::SAMPLE_RATE, &fill);
        fill.forget();
        Self
    }
}
