use super::notation::{layer, tune};
use super::tone::{SAMPLES_A_SECOND, Voice};
use super::*;
use crate::games::TABLE;

const FULL: Volumes = Volumes { effects: 100, music: 100 };

fn render(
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

fn peak(samples: &[[f32; 2]]) -> f32 {
    assert!(samples.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    samples.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn libraries() -> impl Iterator<Item = &'static library::Library> {
    TABLE.iter().map(|game| game.looks.sounds).chain([&HOUSE_SOUNDS]).map(Sounds::library)
}

fn effects() -> Vec<Effect> {
    let all = libraries().flat_map(|library| &library.effects);
    all.map(|(&name, tones)| (name.into(), tones.as_slice())).collect()
}

#[test]
fn every_effect_is_heard_and_ends_within_three_seconds() {
    for effect @ (Sound { name, .. }, _) in effects() {
        let samples = render(&[effect], None, FULL, 3.0);
        assert!(peak(&samples) > 0.02, "{name}");
        assert_eq!(samples.last(), Some(&[0.0; 2]), "{name}");
    }
}

#[test]
fn every_tune_plays_and_goes_round() {
    for (name, tune) in libraries().map(|library| library.tune.as_ref().unwrap()).enumerate() {
        let seconds = tune.step_seconds * tune.steps.len() as f32;
        let samples = render(&[], Some(tune), FULL, seconds + 1.0);
        assert!(samples.rchunks_exact(24_000).all(|part| peak(part) > 0.02), "{name}");
    }
}

#[test]
fn each_volume_silences_its_own_kind() {
    let play = |sounds: &[Effect], music, effects, tunes| {
        peak(&render(sounds, music, Volumes { effects, music: tunes }, 0.5))
    };
    let (everything, menu) = (effects(), HOUSE_SOUNDS.library().tune.as_ref());
    assert_eq!(play(&everything, menu, 0, 0), 0.0);
    assert_eq!(play(&everything, None, 0, 100), 0.0);
    assert_eq!(play(&[], menu, 100, 0), 0.0);
    assert!(play(&everything, None, 20, 0) < play(&everything, None, 100, 0));
}

#[test]
fn a_note_has_its_pitch_in_every_wave() {
    for wave in ["square", "pulse", "triangle", "saw", "sine"] {
        let mut samples = vec![[0.0; 2]; SAMPLES_A_SECOND as usize];
        let tone = layer(&format!("{wave} A3 A3 1000 50")).unwrap();
        Voice::new(tone, 1.0, 2.0, 0.0).add_to(&mut samples);
        let cycles =
            samples.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
        assert!(cycles.abs_diff(440) <= 1, "{wave}: {cycles}");
    }
}

#[test]
fn a_bar_of_the_wrong_length_is_named() {
    let problem = tune(&["tempo 120", "chords C", "voice lead sine 9 99 4 0", "lead C4 D4"]).err();
    assert_eq!(problem.as_deref(), Some("a wrong bar for lead: C4 D4"));
}
