use super::notation::{layer, tune};
use super::testing::{peak, render};
use super::tone::{SAMPLES_A_SECOND, Voice};
use super::*;

#[test]
fn the_menus_sounds_are_heard() {
    HOUSE_SOUNDS.assert_heard();
}

#[test]
fn each_volume_silences_its_own_kind() {
    let play = |sounds: &[Effect], music, effects, tunes| {
        peak(&render(sounds, music, Volumes { effects, music: tunes }, 0.5))
    };
    let (everything, menu) = (HOUSE_SOUNDS.effects(), HOUSE_SOUNDS.library().tune.as_ref());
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
