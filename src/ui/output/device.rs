//! The audio device, through miniaudio. Nothing else in the program knows how sound gets out.

use std::sync::mpsc::{Sender, channel};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::gfx::Mixer;

/// Without JACK, which prints when it has no server, and the null backend, which mixes for nobody.
const BACKENDS: [Backend; 5] =
    [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa, Backend::Sndio];

/// Plays until it is dropped.
pub(super) struct Device {
    _keep_open: Sender<()>,
}

impl Device {
    /// Opens it on a thread, since a sound server can take seconds to answer.
    pub(super) fn open(mixer: Mixer) -> Self {
        let (keep_open, closed) = channel();
        std::thread::spawn(move || {
            #[cfg(target_os = "linux")]
            let _alsa = quiet_alsa();
            match start(mixer) {
                Ok(_device) => closed.iter().for_each(drop),
                Err(error) => tracing::debug!("no sound: {error}"),
            }
        });
        Self { _keep_open: keep_open }
    }
}

fn start(mut mixer: Mixer) -> MaResult<maudio::device::Device<f32>> {
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, samples| mixer.fill(samples.as_chunks_mut().0))?;
    device.device_start()?;
    Ok(device)
}

/// ALSA prints to standard error about each device that it cannot open, unless it has a handler.
/// The handler stays set while the returned library is loaded.
#[cfg(target_os = "linux")]
fn quiet_alsa() -> Result<libloading::Library, libloading::Error> {
    extern "C" fn ignore() {}
    type SetHandler = unsafe extern "C" fn(extern "C" fn()) -> std::ffi::c_int;
    // SAFETY: miniaudio loads this same library. `snd_lib_error_set_handler` takes one function
    // pointer, and under the C calling convention that function may ignore its arguments.
    unsafe {
        let alsa = libloading::Library::new("libasound.so.2")?;
        alsa.get::<SetHandler>(b"snd_lib_error_set_handler")?(ignore);
        Ok(alsa)
    }
}
