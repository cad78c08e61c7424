//! Turns one seat's cues into sounds and passing effects.

use tandem_kit::gfx::{Burst, Canvas, Effects, Sound, theme, vec2};
use tandem_kit::view::Scene;

use super::WORDS;
use super::attacks::top_of_meter;
use super::callout::Callout;
use super::{Station, color_of};
use crate::blocks::board::{VISIBLE_ROWS, WIDTH};
use crate::blocks::cue_kind::CueKind;
use crate::blocks::piece::Piece;
use crate::blocks::rotation::Spin;
use crate::blocks::scoring::Clear;

const MARK_SECONDS: f32 = 0.24;
/// How far a hard drop pushes the well down.
const DIP_UNITS: f32 = 4.0;
/// A combo climbs this scale.
const COMBO_SEMITONES: [f32; 8] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0];

/// Something in the well that fades.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Lock(Piece),
    Trail { piece: Piece, rows: u8 },
    Row(i8),
}

#[derive(Default)]
pub(super) struct Reactions {
    pub(super) effects: Effects,
    /// Each with its strength, which falls from 1 to 0.
    pub(super) marks: Vec<(Mark, f32)>,
    pub(super) callout: Callout,
    pub(super) seconds_out: f32,
    dip: f32,
    was_in_danger: bool,
}

impl Reactions {
    /// What happened before the first look, as after a seek, is over already.
    pub(super) fn new(station: &Station<'_>) -> Self {
        Self { seconds_out: 60.0, was_in_danger: station.is_in_danger(), ..Self::default() }
    }

    pub(super) fn advance(
        &mut self,
        canvas: &Canvas<'_>,
        station: &Station<'_>,
        scene: &Scene<'_>,
    ) {
        let seconds = scene.elapsed;
        self.effects.advance(seconds);
        self.marks.retain_mut(|(_, strength)| {
            *strength -= seconds / MARK_SECONDS;
            *strength > 0.0
        });
        self.callout.seconds_left -= seconds;
        self.dip *= (-14.0 * seconds).exp();
        self.seconds_out = if station.is_out() { self.seconds_out + seconds } else { 0.0 };
        let was_in_danger = std::mem::replace(&mut self.was_in_danger, station.is_in_danger());
        if station.is_watched && self.was_in_danger && !was_in_danger {
            canvas.play("blocks-danger");
        }
        for event in
            scene.cues.iter().filter(|cue| cue.seat == station.seat).filter_map(CueKind::of)
        {
            self.show(canvas, station, event);
            let is_rival = !station.is_watched && !scene.viewer.seats().is_empty();
            play(canvas, station, event, if is_rival { 0.4 } else { 1.0 });
        }
    }

    /// The canvas for the well, which shakes and dips.
    pub(super) fn moved<'a>(&self, canvas: &Canvas<'a>) -> Canvas<'a> {
        let dip = if canvas.look().shake { self.dip } else { 0.0 };
        self.effects.shaken(canvas).shifted(vec2(0.0, dip))
    }

    fn show(&mut self, canvas: &Canvas<'_>, station: &Station<'_>, event: CueKind) {
        let layout = station.layout;
        let sparks = Burst { speed: 8.0 * layout.cell, size: layout.cell / 4.0, ..Burst::SPARKS };
        match event {
            CueKind::HardDrop { piece, rows } => {
                self.marks.push((Mark::Trail { piece, rows }, 1.0));
                self.dip = DIP_UNITS;
                let dust = Burst {
                    count: 2,
                    speed: 3.0 * layout.cell,
                    drift: vec2(0.0, -130.0),
                    ..sparks
                };
                self.burst_from(canvas, station, piece, dust);
            }
            CueKind::Turn(Spin::Mini | Spin::Full) => {
                if let Some(falling) = station.player.falling {
                    self.burst_from(canvas, station, falling.piece, Burst { count: 4, ..sparks });
                }
            }
            CueKind::Lock(piece) => self.marks.push((Mark::Lock(piece), 0.8)),
            CueKind::Clear { clear, lowest_row, rows } => {
                let cleared = (0..4).filter(|row| rows >> row & 1 != 0);
                cleared.for_each(|row| self.shatter(canvas, station, lowest_row as i8 + row));
                self.effects.shake(f32::from(clear.attack().min(7)));
                self.callout = Callout::new(clear);
            }
            CueKind::Attack { lines, .. } => {
                self.effects.word(format!("+{lines}"), layout.well.center(), theme::GOLD);
            }
            CueKind::Cancel { .. } | CueKind::Arrive { lines: 0, .. } => {
                self.effects.burst(top_of_meter(station), theme::ACCENT, sparks);
            }
            CueKind::Arrive { .. } => {
                self.effects.burst(top_of_meter(station), theme::DANGER, sparks)
            }
            CueKind::Garbage { lines } => {
                self.forget_lock();
                self.effects.shake(2.0 + f32::from(lines));
            }
            CueKind::Surge { lines } => {
                let text = WORDS.format("surge", &[("lines", lines.into())]);
                self.effects.word(text, layout.row(14).center(), theme::WARNING);
                self.effects.shake(8.0);
            }
            CueKind::KnockOut { .. } => {
                self.effects.word(WORDS.get("knock-out"), layout.row(12).center(), theme::GOLD);
            }
            CueKind::Fault => self.effects.shake(4.0),
            CueKind::LevelUp => {
                self.effects.word(WORDS.get("level-up"), layout.row(12).center(), theme::ACCENT);
            }
            CueKind::TopOut | CueKind::Finish | CueKind::Sweep => {
                (0..VISIBLE_ROWS).step_by(4).for_each(|row| self.shatter(canvas, station, row));
                self.effects.shake(if event == CueKind::TopOut { 14.0 } else { 0.0 });
            }
            CueKind::Shift | CueKind::Turn(Spin::None) | CueKind::Hold => {}
        }
    }

    fn burst_from(
        &mut self,
        canvas: &Canvas<'_>,
        station: &Station<'_>,
        piece: Piece,
        burst: Burst,
    ) {
        for at in piece.cells() {
            let center = station.layout.cell_at(at).center();
            self.effects.burst(center, color_of(canvas, piece.shape), burst);
        }
    }

    fn shatter(&mut self, canvas: &Canvas<'_>, station: &Station<'_>, y: i8) {
        let (cell, colors) = (station.layout.cell, canvas.look().palette.colors);
        self.forget_lock();
        self.marks.push((Mark::Row(y), 1.0));
        for (x, &color) in (0..WIDTH as i8).zip(colors.iter().cycle().skip(y as usize)) {
            let drift = vec2((f32::from(x) - 4.5) * 1.6, -6.0) * cell;
            let shards =
                Burst { count: 3, speed: 8.0 * cell, size: cell / 2.6, drift, ..Burst::DEBRIS };
            self.effects.burst(station.layout.cell_at((x, y)).center(), color, shards);
        }
    }

    /// Its cells have moved from under the flash.
    fn forget_lock(&mut self) {
        self.marks.retain(|(mark, _)| !matches!(mark, Mark::Lock(_)));
    }
}

fn play(canvas: &Canvas<'_>, station: &Station<'_>, event: CueKind, volume: f32) {
    let sound = match event {
        CueKind::Clear { clear, .. } => clear_sound(clear),
        CueKind::Attack { .. } => Sound::new("blocks-attack"),
        CueKind::Surge { .. } => Sound::new("blocks-perfect").higher(-5.0),
        CueKind::TopOut => Sound::new("blocks-top-out"),
        CueKind::Finish => Sound::new("blocks-finish"),
        _ if volume < 1.0 => return,
        CueKind::HardDrop { .. } => Sound::new("blocks-drop"),
        CueKind::Lock(_) => Sound::new("blocks-lock"),
        CueKind::Garbage { .. } | CueKind::Sweep => Sound::new("blocks-garbage"),
        CueKind::Cancel { .. } | CueKind::Arrive { lines: 0, .. } => Sound::new("blocks-cancel"),
        CueKind::Arrive { .. } | CueKind::Fault => Sound::new("blocks-arrive"),
        CueKind::LevelUp | CueKind::KnockOut { .. } => Sound::new("blocks-level"),
        _ if !station.is_watched => return,
        CueKind::Shift => Sound::new("blocks-shift"),
        CueKind::Turn(Spin::None) => Sound::new("blocks-turn"),
        CueKind::Turn(_) => Sound::new("blocks-spin"),
        CueKind::Hold => Sound::new("blocks-hold"),
    };
    canvas.play(sound.volume(volume).pan(station.layout.well.center().x / canvas.area().w - 0.5));
}

fn clear_sound(clear: Clear) -> Sound {
    let name = match clear {
        Clear { is_perfect: true, .. } => "blocks-perfect",
        Clear { spin: Spin::Mini | Spin::Full, .. } => "blocks-spin-clear",
        Clear { lines: 4, .. } => "blocks-quad",
        _ => "blocks-clear",
    };
    Sound::new(name)
        .higher(COMBO_SEMITONES[usize::from(clear.combo).min(COMBO_SEMITONES.len() - 1)])
}
