//! Reads effects and tunes. `docs/adding-a-game.md` gives the format.

use super::tone::{Tone, Wave};

pub(super) const STEPS_A_BAR: usize = 16;
/// A note with no length of its own is an eighth.
const DEFAULT_STEPS: usize = 2;

/// What starts on each sixteenth, with its pan.
pub struct Tune {
    pub(super) step_seconds: f32,
    pub(super) steps: Vec<Vec<(Tone, f32)>>,
}

/// In semitones above C.
#[derive(Clone, Copy)]
struct Chord {
    root: i32,
    third: i32,
}

/// `WAVE FROM TO MS VOLUME [DELAY_MS]`.
pub(super) fn layer(line: &str) -> Option<Tone> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [wave_name, from, to, milliseconds, volume, delay @ ..] = words.as_slice() else {
        return None;
    };
    let pitch = |word: &str| word.parse().ok().or_else(|| note_hz(word)).filter(|&hz| hz > 0.0);
    let seconds = number(milliseconds)? / 1000.0;
    Some(Tone {
        wave: wave(wave_name)?,
        from_hz: pitch(from)?,
        to_hz: pitch(to)?,
        delay_seconds: delay.first().map_or(Some(0.0), |word| number(word))? / 1000.0,
        seconds,
        fade_seconds: seconds,
        volume: number(volume)? / 100.0,
    })
}

/// A tune is as long as its chords, one a bar. Each voice repeats its bars to fill it.
pub(super) fn tune(lines: &[&str]) -> Result<Tune, String> {
    let after = |word: &str| -> Vec<&str> {
        lines.iter().filter_map(|line| line.strip_prefix(word)?.strip_prefix(' ')).collect()
    };
    let tempo = number(after("tempo").concat().trim()).ok_or("no tempo")?;
    let chords = after("chords").into_iter().flat_map(str::split_whitespace);
    let chords: Vec<_> = chords.map(chord).collect::<Option<_>>().ok_or("a wrong chord")?;
    let steps = vec![Vec::new(); chords.len() * STEPS_A_BAR];
    let mut tune = Tune { step_seconds: 60.0 / tempo / 4.0, steps };
    for line in after("voice") {
        let (name, instrument) = Instrument::read(line).ok_or(format!("a wrong voice: {line}"))?;
        let bars = after(name).into_iter().flat_map(|line| line.split('|')).cycle();
        for ((bar, &chord), steps) in bars.zip(&chords).zip(tune.steps.chunks_mut(STEPS_A_BAR)) {
            let played = instrument.play(bar, chord, tune.step_seconds, steps);
            played.ok_or(format!("a wrong bar for {name}: {bar}"))?;
        }
    }
    Ok(tune)
}

struct Instrument {
    wave: Wave,
    volume: f32,
    fade_seconds: f32,
    octave: i32,
    pan: f32,
}

impl Instrument {
    /// `NAME WAVE VOLUME FADE_MS OCTAVE PAN`.
    fn read(line: &str) -> Option<(&str, Self)> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [name, wave_name, volume, fade, octave, pan] = words.try_into().ok()?;
        let instrument = Self {
            wave: wave(wave_name)?,
            volume: number(volume)? / 100.0,
            fade_seconds: number(fade)? / 1000.0,
            octave: octave.parse().ok()?,
            pan: number(pan)? / 100.0,
        };
        Some((name, instrument))
    }

    fn play(
        &self,
        bar: &str,
        chord: Chord,
        step_seconds: f32,
        steps: &mut [Vec<(Tone, f32)>],
    ) -> Option<()> {
        let mut step = 0;
        for word in bar.split_whitespace() {
            let (note, length) = match word.split_once(':') {
                Some((note, length)) => (note, length.parse().ok()?),
                None => (word, DEFAULT_STEPS),
            };
            if note != "." {
                let tone = self.tone(note, chord, length as f32 * step_seconds)?;
                steps.get_mut(step)?.push((tone, self.pan));
            }
            step += length;
        }
        (step == STEPS_A_BAR).then_some(())
    }

    fn tone(&self, note: &str, chord: Chord, seconds: f32) -> Option<Tone> {
        let of_chord = |semitones| hz(self.octave, chord.root + semitones);
        let drum =
            |line| layer(line).map(|tone| Tone { volume: tone.volume * self.volume, ..tone });
        let from_hz = match note {
            "k" => return drum("sine 170 40 130 100"),
            "s" => return drum("noise 9000 3500 120 48"),
            "h" => return drum("noise 22000 18000 30 20"),
            "1" => of_chord(0),
            "3" => of_chord(chord.third),
            "5" => of_chord(7),
            "8" => of_chord(12),
            "10" => of_chord(12 + chord.third),
            _ => note_hz(note)?,
        };
        let Self { wave, volume, fade_seconds, .. } = *self;
        Some(Tone {
            wave,
            from_hz,
            to_hz: from_hz,
            delay_seconds: 0.0,
            seconds,
            fade_seconds,
            volume,
        })
    }
}

fn number(word: &str) -> Option<f32> {
    word.parse().ok()
}

fn wave(name: &str) -> Option<Wave> {
    Some(match name {
        "square" => Wave::Square,
        "pulse" => Wave::Pulse,
        "triangle" => Wave::Triangle,
        "saw" => Wave::Saw,
        "sine" => Wave::Sine,
        "noise" => Wave::Noise,
        _ => return None,
    })
}

/// The semitones above C of a leading `C`, `F#` or `Bb`, and what follows it.
fn pitch_class(word: &str) -> Option<(i32, &str)> {
    let (letter, rest) = word.split_at_checked(1)?;
    let natural = "C D EF G A B".find(letter)? as i32;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

fn chord(word: &str) -> Option<Chord> {
    let (root, third) = match pitch_class(word)? {
        (root, "") => (root, 4),
        (root, "m") => (root, 3),
        _ => return None,
    };
    // Roots from G up drop an octave, which keeps a bass line together.
    Some(Chord { root: if root >= 7 { root - 12 } else { root }, third })
}

fn note_hz(word: &str) -> Option<f32> {
    let (semitones, octave) = pitch_class(word)?;
    Some(hz(octave.parse().ok()?, semitones))
}

fn hz(octave: i32, semitones: i32) -> f32 {
    const A4: i32 = 4 * 12 + 9;
    440.0 * ((octave * 12 + semitones - A4) as f32 / 12.0).exp2()
}
