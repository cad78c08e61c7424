//! The sound and the effect of each event.

use tandem_core::sim::Cue;
use tandem_kit::gfx::{Canvas, theme};

use super::WORDS;
use super::{PlanesView, SKY};
use crate::action_view::{Blast, place_of, sound_at};
use crate::planes::combat::Cargo;
use crate::planes::cue_kind::CueKind;
use crate::planes::game::Planes;

/// An enemy worth this many points goes up in a large blast.
const LARGE_POINTS: u64 = 250;

const SOUNDS: [(CueKind, &str); 13] = [
    (CueKind::Shot, "planes-shot"),
    (CueKind::EnemyShot, "planes-enemy-shot"),
    (CueKind::EnemyHit, "planes-hit"),
    (CueKind::EnemyDestroyed, "planes-blast"),
    (CueKind::BossDestroyed, "planes-big-blast"),
    (CueKind::FighterDestroyed, "planes-big-blast"),
    (CueKind::Out, "planes-out"),
    (CueKind::PickedUp, "planes-pickup"),
    (CueKind::Bomb, "planes-bomb"),
    (CueKind::StageBegun, "planes-stage"),
    (CueKind::BossWarning, "planes-warning"),
    (CueKind::Victory, "planes-stage"),
    (CueKind::Revived, "planes-pickup"),
];

impl PlanesView {
    pub(super) fn present(&mut self, canvas: &Canvas<'_>, game: &Planes, cue: &Cue) {
        let Some(&(event, sound)) = SOUNDS.iter().find(|(event, _)| *event as u8 == cue.kind)
        else {
            return;
        };
        let (at, color) = (place_of(cue), canvas.look().palette.seat(cue.seat));
        canvas.play(sound_at(sound, cue, SKY.w));
        let fireworks = &mut self.fireworks;
        match event {
            CueKind::Shot | CueKind::EnemyShot => {}
            CueKind::EnemyHit => fireworks.hit(cue.detail, at),
            CueKind::EnemyDestroyed | CueKind::BossDestroyed => {
                let blast = match cue.detail {
                    _ if event == CueKind::BossDestroyed => Blast::Huge,
                    LARGE_POINTS.. => Blast::Large,
                    _ => Blast::Small,
                };
                fireworks.explode(blast, at, theme::MUTED);
                fireworks.points(cue.detail, at, SKY.w);
            }
            CueKind::FighterDestroyed => {
                fireworks.explode(Blast::Large, at, color);
                fireworks.effects.flash(theme::DANGER.alpha(0.3));
            }
            CueKind::Out if game.has_bailed_out(cue.seat) => {
                fireworks.effects.word(WORDS.get("bailed-out"), at, color)
            }
            CueKind::Out => fireworks.effects.word(WORDS.get("out"), at, theme::DANGER),
            CueKind::Revived => {
                fireworks.shockwave(at, 70.0, color);
                fireworks.effects.word(WORDS.get("revived"), at, theme::GOOD);
            }
            CueKind::PickedUp => {
                let is_bomb = cue.detail == Cargo::Bomb as u64;
                let name = if is_bomb { "button-bomb" } else { "double-shot" };
                fireworks.shockwave(at, 44.0, theme::GOOD);
                fireworks.effects.word(WORDS.get(name), at, theme::GOOD);
            }
            CueKind::Bomb => {
                fireworks.shockwave(at, SKY.h, theme::TEXT);
                fireworks.shockwave(at, SKY.h / 2.0, color);
                fireworks.effects.flash(theme::TEXT.alpha(0.7));
                fireworks.effects.shake(12.0);
            }
            CueKind::StageBegun => self
                .banner
                .show(WORDS.format("stage", &[("number", cue.serial.into())]), theme::ACCENT),
            CueKind::BossWarning => self.banner.show(WORDS.get("warning"), theme::DANGER),
            CueKind::Victory => self.banner.show(WORDS.get("victory"), theme::GOLD),
        }
    }
}
